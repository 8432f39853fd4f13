"""Find the noun phrase that a verb speaks of."""

import re

from licet.indexer.records import Span
from licet.indexer.relations.structure.lexicon import PEOPLE
from licet.indexer.relations.structure.parts import NOWHERE, ClauseNode
from licet.indexer.relations.structure.words import LONGEST_PART, Words

# These read right to left, from the last word of a phrase.
_BASE = r"(?:[NZCJ](?:[NZCJS]|(?<=J)[R&](?=[JD])|(?<=J),(?=J))*D{0,2}|O|D)"
NOUN_PHRASE_WITH_OF = re.compile(rf"R?{_BASE}(?:f{_BASE})*")
NOUN_PHRASE_WITH_PREPOSITIONS = re.compile(rf"R?{_BASE}(?:[fP]{_BASE})*")

# The words between two commas, where they open with a noun phrase.
_PIECE = re.compile(
    r"(?:^|,)[&RY!\-i]*?((?=[DONZC]|J+[&,]?J*[NZC]|[gn][NZ&,]|g(?:[DOefP]|$))[^,]+)"
)
_HAS_STRUCTURE = re.compile(r"[&WtTbzdngehoMi]")
_FIRST_NOUN = re.compile(r"(?:[DNC]f(?=[DO]))?[&Ri]?(D{0,2})(?:O|[JCNZS]{0,9}[NZ])?")
_AGENT_NOUN = re.compile(r"\w{2}(?:[eo]r|ee|ant|ient|ist|ian)s?$")


def noun_phrases(words: Words, clause: ClauseNode, end: int) -> list[Span]:
    """Return the stretches between commas that can be the subject of a verb at `end`."""
    floor = max(clause.floor, clause.start, end - LONGEST_PART)
    found = _PIECE.finditer(words.codes[floor:end])
    return [
        (floor + piece.start(1), floor + piece.end())
        for piece in found
        if not clause.fronted or piece[0][0] == ","
    ]


def find_subject(words: Words, clause: ClauseNode, end: int) -> Span:
    """Return the subject of a clause's first verb, past any phrases fronted before it."""
    codes = words.codes
    floor = max(clause.floor, clause.start, end - LONGEST_PART)
    if codes[floor:end] == "O" or codes.endswith((",O", "NO", "ZO", "RO", "YO"), floor, end):
        return end - 1, end
    phrases = noun_phrases(words, clause, end)
    if not phrases:
        start = words.start_of(NOUN_PHRASE_WITH_OF, end, floor)
        return (start, end) if start < end else NOWHERE
    first = phrases[-1][0]
    if phrases[-1][1] < end:
        return phrases[0]  # "Acme, a Dutch firm,"
    if "&" in codes[first - 1 : end]:  # "A, B and C"
        while len(phrases) > 1 and first - phrases[-2][1] <= 2:
            phrases.pop()
            first = phrases[-1][0]
    elif not _HAS_STRUCTURE.search(codes, first, end):
        start = words.start_of(NOUN_PHRASE_WITH_PREPOSITIONS, end, first)
        first = start if start < end else first
    return first, end


def can_act(words: Words, phrase: Span) -> bool:
    """Whether a noun phrase names a person or a body: "you", "the tenant", "Acme"."""
    match = _FIRST_NOUN.match(words.codes, *phrase)
    if not match or not match[0]:
        return False
    head = words.lower[match.end() - 1]
    if head in PEOPLE or head.removesuffix("s") in PEOPLE or _AGENT_NOUN.search(head[-7:]):
        return True
    is_bare = not match[1] or words.lower[match.start(1)] == "neither"
    return is_bare and match[0][-1] == "Z" and "S" not in match[0] and not head.endswith("s")


def antecedent(words: Words, end: int) -> Span:
    """Return the noun phrase that a relative clause or participle at `end` describes."""
    while end and words.codes[end - 1] in ",Pf-":
        end -= 1
    start = words.start_of(NOUN_PHRASE_WITH_OF, end)
    return (start, end) if start < end else NOWHERE
