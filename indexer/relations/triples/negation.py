"""Find the negation that reaches a verb, and turn a stance by it."""

import re

from licet.indexer.records import Stance
from licet.indexer.relations.structure import LONGEST_PART, Verb, Words
from licet.indexer.relations.structure.lexicon import ALLOWING, NEGATIVE_DETERMINERS

BINDING = frozenset(["may", "must", "must-not", "need-not"])
NEGATIVE = frozenset(["must-not", "need-not", "denies"])
_NEGATION: dict[Stance, Stance] = {"may": "must-not", "must": "must-not", "states": "denies"}
_INVERTED_MODAL = re.compile("M(?=[DONZ])")
_CLOSING_NEGATION = re.compile(r"[DJNZOSCRPfp&]*(?<!&)!(?=R?(?:[.;(]|,?[iI]|,&|$))")
# "For no fee" and "for no reason" forbid nothing.
_FOR_NOTHING = re.compile(r"(?<!, )\b(?:to (?:no one|nobody)|for no (?:\S+ )?purposes?)\b")
_LONGEST_SERIES = 16


def with_negation(stance: Stance, negated: bool) -> Stance:
    return _NEGATION.get(stance, stance) if negated else stance


def is_negated(words: Words, verb: Verb) -> bool:
    """Whether a finite verb is negated, from within its own words or from outside them."""
    lead, (start, end) = verb.lead, verb.subject
    if verb.negated or (start < end and words.lower[start] in NEGATIVE_DETERMINERS):
        return True
    if "nor" in (words.lower[lead.start - 1], words.lower[start - 1] if start else ""):
        return True
    return _opens_with_negation(words, verb) or is_negated_afterwards(words, verb)


def _opens_with_negation(words: Words, verb: Verb) -> bool:
    """Find "in no event" or "neither" before a verb, however much stands between them."""
    lead, floor = verb.lead, max(verb.start - LONGEST_PART, 0)
    if lead.subject[0] > lead.start or words.lower[verb.start] in ("be", "have"):
        # A modal that comes before its subject: "In no event will A, or anyone who does B, be".
        for modal in _INVERTED_MODAL.finditer(words.codes, floor, verb.start):
            if "!" in words.codes[floor : modal.end()] or "no" in words.lower[floor : modal.end()]:
                return True
    start = max(lead.clause.start, floor)
    if lead is not lead.clause.head or start >= lead.start:
        return False
    if words.lower[start] in NEGATIVE_DETERMINERS:
        return words.codes[start] not in "PRi"  # Not "no matter" or "no later than".
    return words.codes[start] == "!" or words.codes.endswith(("!", "!,"), start, lead.subject[0])


def is_negated_afterwards(words: Words, verb: Verb) -> bool:
    """Find a negation in the verb's object, or in the one that it shares with the next verbs."""
    if has_negative_object(words, verb):
        return True
    if not verb.modal and verb.role != "infinitive" and verb.word not in ALLOWING:
        return False
    for _ in range(_LONGEST_SERIES):
        later = verb.following
        if not later or later.negated or words.codes[verb.stop : later.start].strip(",&"):
            break
        verb = later
    named = words.lower[verb.stop : min(verb.end, verb.stop + 10)]
    if ("no" in named or "nobody" in named) and _FOR_NOTHING.search(" ".join(named)):
        return True
    match = _CLOSING_NEGATION.match(words.codes, verb.stop, verb.stop + LONGEST_PART)
    return bool(match and words.lower[match.end() - 1] in ("at", "by", "in", "on", "under"))


def has_negative_object(words: Words, verb: Verb) -> bool:
    """Find "make no copies", and "do none of the following:" for each verb of its list."""
    if verb.lead.word == "do":
        verb = verb.lead
    for place in range(verb.stop, min(verb.stop + 3, verb.end)):
        if words.lower[place] in NEGATIVE_DETERMINERS:
            return words.codes[place] not in "!R"
        if words.codes[place] not in "OZ" and words.lower[place] not in ("under", "absolutely"):
            break
    return False
