"""Find the noun phrase that a verb speaks of."""

import re

from licet.indexer.relations.structure import NOWHERE, Clause, Span
from licet.indexer.relations.wording import LONGEST_PART, Wording

# These read right to left, from the last word of a phrase.
_BASE = r"(?:[NZCJ](?:[NZCJS]|(?<=J)[R&](?=[JD])|(?<=J),(?=J))*D{0,2}|O|D)"
NOUN_PHRASE = re.compile(rf"R?{_BASE}")
NOUN_PHRASE_WITH_OF = re.compile(rf"R?{_BASE}(?:f{_BASE})*")
NOUN_PHRASE_WITH_PREPOSITIONS = re.compile(rf"R?{_BASE}(?:[fP]{_BASE})*")
_WHOLE_SUBJECT = re.compile(rf"R?{_BASE}(?:[fP&]{_BASE})*")

_STARTS_NOUN_PHRASE = re.compile(r"[&RY!\-i]*?(?=[DONZC]|J+[&,]?J*[NZC]|[gn][NZ&,]|g[DOefPM])")
_HAS_STRUCTURE = re.compile(r"[&WtTbzdngehoMi]")


def find_subject(wording: Wording, clause: Clause, verb_start: int) -> Span:
    """Return the subject of a clause's first verb, past any phrases fronted before it."""
    codes = wording.codes
    floor = max(clause.floor, clause.start, verb_start - LONGEST_PART)
    pieces = _between_commas(codes, floor, verb_start)
    phrases = [_noun_phrase_in(wording, piece) for piece in pieces]
    if clause.fronted:
        phrases[0] = None
    last = phrases[-1]
    if verb_start > floor and codes[verb_start - 1] == "O":
        is_alone = verb_start - 1 == pieces[-1][0] or codes[verb_start - 2] in "NZRY"
        if is_alone and not wording.lower[verb_start - 1].endswith(("self", "selves")):
            return verb_start - 1, verb_start
    if last and (len(pieces) == 1 or "&" not in codes[pieces[-1][0] : verb_start]):
        if _HAS_STRUCTURE.search(codes, *last):
            return last
        start = wording.start_of(NOUN_PHRASE_WITH_PREPOSITIONS, verb_start, last[0])
        return (start, verb_start) if start < verb_start else last
    if last:
        return _list_ending_with(phrases, len(phrases) - 1)
    for number, phrase in enumerate(phrases):
        if phrase:
            return _list_starting_with(codes, pieces, phrases, number)
    start = wording.start_of(NOUN_PHRASE_WITH_OF, verb_start, floor)
    wider = wording.start_of(_WHOLE_SUBJECT, verb_start, floor)
    if not clause.fronted and wider < start and codes[start - 1] == "&":
        start = wording.start_of(NOUN_PHRASE_WITH_OF, start - 1, floor)
    return (start, verb_start) if start < verb_start else NOWHERE


def holds_subject(wording: Wording, clause: Clause, end: int) -> bool:
    """Whether a clause that has no verb yet has named its subject before `end`."""
    floor = max(clause.floor, clause.start, end - LONGEST_PART)
    pieces = _between_commas(wording.codes, floor, end)
    return any(_noun_phrase_in(wording, piece) for piece in pieces[clause.fronted :])


def antecedent(wording: Wording, end: int) -> Span:
    """Return the noun phrase that a relative clause or participle at `end` describes."""
    while end and wording.codes[end - 1] in ",Pf-":
        end -= 1
    start = wording.start_of(NOUN_PHRASE_WITH_OF, end)
    return (start, end) if start < end else NOWHERE


def _between_commas(codes: str, start: int, end: int) -> list[Span]:
    pieces = []
    for piece in codes[start:end].split(","):
        pieces.append((start, start + len(piece)))
        start += len(piece) + 1
    return pieces


def _noun_phrase_in(wording: Wording, piece: Span) -> Span | None:
    match = _STARTS_NOUN_PHRASE.match(wording.codes, piece[0], piece[1] + 1)
    return (match.end(), piece[1]) if match and match.end() < piece[1] else None


def _list_ending_with(phrases: list[Span | None], last: int) -> Span:
    spans = [phrase for phrase in phrases[: last + 1] if phrase]
    gaps = [number for number in range(last) if not phrases[number]]
    run = last - gaps[-1] if gaps else last + 1
    return spans[-run][0], spans[-1][1]


def _list_starting_with(
    codes: str, pieces: list[Span], phrases: list[Span | None], first: int
) -> Span:
    """Return "A, B and C" from "A, B and C, which", but only "A" from "A, a firm,"."""
    start, end = phrases[first] or NOWHERE
    for piece, phrase in zip(pieces[first + 1 :], phrases[first + 1 :], strict=True):
        if not phrase or phrase[1] - phrase[0] > 6:
            break
        if "&" in codes[piece[0] : piece[0] + 3]:
            return start, phrase[1]
    return start, end
