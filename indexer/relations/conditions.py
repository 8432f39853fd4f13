"""Collect the words that limit a verb: "unless we agree", "only for testing"."""

import re

from licet.indexer.relations.stance import governing_verb
from licet.indexer.relations.structure import Clause, Span, Verb
from licet.indexer.relations.wording import LONGEST_PART, Wording

_LIMIT = re.compile(r"i|&!(?=[Pf])")
_PHRASE_END = re.compile(r",(?=[DOM!TR&]|[JNZ]+[MzdbeR])|[;:.L(]")


def condition_of(wording: Wording, verb: Verb, item: Clause | None) -> str | None:
    texts, covered = [], 0
    spans = condition_spans(wording, verb, item)
    for start, end in sorted(spans, key=lambda span: (span[0], -span[1])):
        if start >= covered:
            texts.append(wording.span(start, end))
            covered = end
    return "; ".join(filter(None, texts)) or None


def condition_spans(wording: Wording, verb: Verb, item: Clause | None) -> list[Span]:
    """Return the conditions on `verb`, on what governs it, and in the item that completes it."""
    spans = _conditions_on(wording, verb, max(verb.own[1], verb.shared[1]))
    while verb.role == "infinitive" and (governor := governing_verb(verb)):
        # What follows "a license to" limits the acts there, and not all that the license covers.
        has_own_acts = verb.governor and verb.trigger >= 0
        has_only = "r" in wording.codes[governor.start : governor.stop]  # "is only allowed to"
        end = min(verb.lead.start, governor.end) if has_own_acts and not has_only else governor.end
        spans += _conditions_on(wording, governor, end)
        if not verb.governor:
            break
        verb = governor
    if item and (place := wording.codes.find("i", item.start, item.end)) >= 0:
        spans.append((place, item.end))
    return spans


def _conditions_on(wording: Wording, verb: Verb, end: int) -> list[Span]:
    lead, clause = verb.first or verb, verb.clause
    spans = _limit_in_object(wording, verb, lead, end)
    conditions = verb.conditions + clause.conditions
    if lead is not verb:
        # An aside limits every verb after it: "may not (except here) copy or sell".
        conditions += [each for each in lead.conditions if each.start > wording.main_length]
    if lead.role != "participle":
        if clause is not lead.clause:
            conditions += lead.clause.conditions + lead.conditions
            opening = (clause.head or verb).start
            spans += _limit_before(wording, clause.start, opening, opening)
            clause = lead.clause if lead.role == "finite" else clause
        if clause.outer and not clause.outer.head:
            conditions += clause.outer.conditions
        if (head := clause.head) and head.start <= lead.start:
            spans += _limit_before(wording, clause.start, head.start, head.subject[0])
        if not lead.form and lead.following:
            spans += _limit_before(wording, lead.stop, lead.following.start, lead.following.start)
    return spans + [(each.start, each.end) for each in conditions]


def _limit_in_object(wording: Wording, verb: Verb, lead: Verb, end: int) -> list[Span]:
    """Find "may only use it here", "use it only here" and "use it here only"."""
    codes = wording.codes
    for each in (verb, lead):
        if (place := codes.find("r", each.start, each.stop)) >= 0:
            return [(place, end)]
    if verb.word == "require" and verb.stance == "must-not" and not verb.modal:
        return [(verb.start, end)]  # "Resale requires our consent."
    limit = _LIMIT.search(codes, verb.stop, min(end, verb.stop + LONGEST_PART))
    if not limit:
        return []
    start = limit.end() - 1
    if wording.lower[start] == "only" and codes[start + 1 : start + 2] in ",.;&":
        start = max(codes.rfind("P", verb.stop, start), verb.stop)
    return [(start, end)]


def _limit_before(wording: Wording, start: int, end: int, subject: int) -> list[Span]:
    """Find a limit that stands before the verb: "Subject to these terms, you may"."""
    place = wording.codes.find("i", max(start, end - LONGEST_PART), end)
    if place < 0:
        return []
    if place < subject < end and (subject > place + 2 or wording.lower[place] != "only"):
        end = subject  # But "only members may" is limited by its subject.
    stop = _PHRASE_END.search(wording.codes, place, end)
    return [(place, stop.start() if stop else end)]
