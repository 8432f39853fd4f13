"""Collect the words that limit a verb: "unless we agree", "only for testing"."""

import re

from licet.indexer.records import Span
from licet.indexer.relations.structure import LONGEST_PART, ClauseNode, Verb, Words

_LIMIT = re.compile(r"i|&!(?=[Pf])")
_PHRASE_END = re.compile(r",(?=[DOM!TR&]|[JNZ]+[MzdbeR])|[;:.L(]")


def conditions_of(words: Words, verb: Verb, item: ClauseNode | None) -> list[Span]:
    """Return the conditions on `verb`, on what governs it, and in the item that completes it."""
    spans = _conditions_on(words, verb, max(verb.own[1], verb.shared[1]))
    while verb.role == "infinitive" and (governor := verb.ruler):
        # What follows "a right to" limits the acts there, and not all that the right covers.
        has_own_acts = verb.governor and verb.trigger >= 0
        has_only = "r" in words.codes[governor.start : governor.stop]  # "is only allowed to"
        end = min(verb.lead.start, governor.end) if has_own_acts and not has_only else governor.end
        spans += _conditions_on(words, governor, end)
        if not verb.governor:
            break
        verb = governor
    if item and (place := words.codes.find("i", item.start, item.end)) >= 0:
        spans.append((place, item.end))
    outermost: list[Span] = []
    for start, end in sorted(spans, key=lambda span: (span[0], -span[1])):
        if start < end and (not outermost or start >= outermost[-1][1]):
            outermost.append((start, end))
    return outermost


def _conditions_on(words: Words, verb: Verb, end: int) -> list[Span]:
    lead, clause = verb.lead, verb.clause
    spans = _limit_in_object(words, verb, end)
    conditions = verb.conditions + clause.conditions
    if lead is not verb:
        # An aside limits every verb after it: "may not (except here) copy or sell".
        conditions += [each for each in lead.conditions if each.start > words.main_length]
    if lead.role != "participle":
        if clause is not lead.clause:
            conditions += lead.clause.conditions + lead.conditions
            opening = (clause.head or verb).start
            spans += _limit_before(words, clause.start, opening, opening)
            spans += _limit_in_object(words, lead, lead.end) if lead.word == "do" else []
            clause = lead.clause if lead.role == "finite" else clause
        if clause.outer and not clause.outer.head:
            conditions += clause.outer.conditions
        if (head := clause.head) and head.start <= lead.start:
            spans += _limit_before(words, clause.start, head.start, head.subject[0])
        if not lead.form:  # "may not, without consent:"
            spans += _limit_before(words, lead.stop, lead.end, lead.end)
    return spans + [(each.start, each.end) for each in conditions]


def _limit_in_object(words: Words, verb: Verb, end: int) -> list[Span]:
    """Find "may only use it here", "use it only here" and "use it here only"."""
    codes = words.codes
    for each in (verb, verb.lead):
        if (place := codes.find("r", each.start, each.stop)) >= 0:
            return [(place, end)] if each is verb else [(place, place + 1), (verb.start, end)]
    limit = _LIMIT.search(codes, verb.stop, min(end, verb.stop + LONGEST_PART))
    if not limit:
        return []
    start = limit.end() - 1
    if words.lower[start] == "only" and codes[start + 1 : start + 2] in ",.;&":
        start = max(codes.rfind("P", verb.stop, start), verb.stop)
    return [(start, end)]


def _limit_before(words: Words, start: int, end: int, subject: int) -> list[Span]:
    """Find a limit that stands before the verb: "Subject to these terms, you may"."""
    place = words.codes.find("i", max(start, end - LONGEST_PART), end)
    if place < 0:
        return []
    if place < subject < end and (subject > place + 2 or words.lower[place] != "only"):
        end = subject  # But "only members may" is limited by its subject.
    stop = _PHRASE_END.search(words.codes, place, end)
    return [(place, stop.start() if stop else end)]
