"""Collect the words that limit a verb: "unless we agree", "only for testing"."""

import re

from licet.indexer.relations.stance import governing_verb
from licet.indexer.relations.structure import Role, Span, Verb
from licet.indexer.relations.wording import LONGEST_PART, Wording

_LIMIT = re.compile(r"i|&!(?=[Pf])")
_PHRASE_END = re.compile(r",(?=[DOM!TR&]|[JNZ]+[MzdbeR])|[;:.L(]")
_LONGEST_CLIMB = 6


def condition_of(wording: Wording, verb: Verb, reach: int, asides: dict[Verb, Span]) -> str | None:
    """Return the conditions on `verb` and on what governs it, in the sentence's order.

    `reach` is where its object ends, which is past later verbs if it shares theirs.
    """
    spans: set[Span] = set()
    end = reach
    current: Verb | None = verb
    for _ in range(_LONGEST_CLIMB):
        if not current:
            break
        spans.update(_own_conditions(wording, current, end, asides))
        governor = governing_verb(current) if current.role is Role.INFINITIVE else None
        if governor:
            has_own_acts = current.governor and current.trigger >= 0
            end = min(current.lead.start, governor.end) if has_own_acts else governor.end
        current = governor
    texts, covered = [], 0
    for start, stop in sorted(spans, key=lambda span: (span[0], -span[1])):
        if start >= covered:
            texts.append(wording.span(start, stop))
            covered = stop
    return "; ".join(filter(None, texts)) or None


def _own_conditions(wording: Wording, verb: Verb, end: int, asides: dict[Verb, Span]) -> list[Span]:
    codes, lead = wording.codes, verb.lead
    clauses = [*verb.conditions, *verb.clause.conditions]
    spans = [asides[each] for each in (verb, lead) if each in asides]
    if lead.role is not Role.PARTICIPLE:
        clause = lead.clause if lead.role is Role.FINITE else verb.clause
        if verb.clause is not lead.clause:
            clauses += lead.clause.conditions + lead.conditions
            spans += _fronted(wording, verb.clause.start, verb.start, verb.start)
        if clause.outer and not clause.outer.head:
            clauses += clause.outer.conditions
        if clause.head and clause.head.start <= lead.start:
            spans += _fronted(wording, clause.start, clause.head.start, clause.head.subject[0])
        if not lead.form and lead.following:
            spans += _fronted(wording, lead.stop, lead.following.start, lead.following.start)
    if "r" in codes[lead.start : lead.stop] + codes[verb.start : verb.stop]:
        place = codes.find("r", verb.start, verb.stop)
        spans.append((place if place >= 0 else codes.find("r", lead.start), end))
    elif limit := _LIMIT.search(codes, verb.stop, min(end, verb.stop + LONGEST_PART)):
        start = limit.start()
        if (
            wording.lower[start] == "only" and codes[start + 1 : start + 2] in ",.;&"
        ):  # "for tests only"
            start = max(codes.rfind("P", verb.stop, start), verb.stop)
        spans.append((start + (limit[0] != "i"), end))
    return spans + [(each.start, each.end) for each in clauses]


def _fronted(wording: Wording, start: int, end: int, subject: int) -> list[Span]:
    """Find a limit that stands before the verb: "Subject to these terms, you may"."""
    place = wording.codes.find("i", max(start, end - LONGEST_PART), end)
    if place < 0:
        return []
    end = subject if place < subject else end
    stop = _PHRASE_END.search(wording.codes, place, end)
    return [(place, stop.start() if stop else end)]
