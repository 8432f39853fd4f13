"""Find the negation that reaches a verb, and turn a stance by it."""

import re

from licet.indexer.records import Stance
from licet.indexer.relations import lexicon
from licet.indexer.relations.actors import Actor
from licet.indexer.relations.structure import Verb
from licet.indexer.relations.wording import LONGEST_PART, Wording

_NEGATION: dict[Stance, Stance] = {"may": "must-not", "must": "must-not", "states": "denies"}
_FRONTED_NEGATION = re.compile(r"!,?$")
_NO_ONE = re.compile(r"(?<![&,R])P(?=DJ?N|N)")
_CLOSING_NEGATION = re.compile(r"[DJNZOSCRPfp&]*(?<!&)!(?=R?(?:[.;(]|,?[iI]|,&|$))")
_ALLOWING = lexicon.PERMITTING - {"free"} | {"grant", "license"}
_LONGEST_SERIES = 16
_EXCLUDING_ALL = frozenset(["circumstances", "one", "party", "purpose", "purposes"])


def plain(negated: bool) -> Stance:
    return "denies" if negated else "states"


def with_negation(stance: Stance, negated: bool) -> Stance:
    return _NEGATION.get(stance, stance) if negated else stance


def is_negated(wording: Wording, verb: Verb, subject: Actor) -> bool:
    if verb.negated or subject.negated:
        return True
    lower, lead = wording.lower, verb.lead
    opening = min(lead.subject[0], lead.start) if lead.source == "own" else lead.start
    if "nor" in (lower[lead.start - 1], lower[opening - 1]) and lead.start:
        return True
    if not lead.form and wording.codes.startswith(",!,", lead.stop):
        return True
    if (lead is lead.clause.head or lead.subject[0] > lead.start) and _opens_with_negation(
        wording, lead
    ):
        return True
    return is_negated_afterwards(wording, verb)


def is_negated_afterwards(wording: Wording, verb: Verb) -> bool:
    """Find a negation in the verb's object, or in the one that it shares with the next verbs."""
    if has_negative_object(wording, verb):
        return True
    is_rule = bool(verb.modal) or verb.role == "infinitive" or verb.word in _ALLOWING
    for _ in range(_LONGEST_SERIES):
        if not verb.following or wording.codes[verb.stop : verb.following.start].strip(",&"):
            break
        if verb.following.negated or "but" in wording.lower[verb.stop : verb.following.start]:
            break
        verb = verb.following
    return _ends_in_never(wording, verb) or (is_rule and _is_for_nothing(wording, verb))


def has_negative_object(wording: Wording, verb: Verb) -> bool:
    """Find "make no copies", and "do none of the following:" for each verb of its list."""
    lower = wording.lower
    if verb.first and verb.first.word == "do":
        verb = verb.first
    for place in range(verb.stop, min(verb.stop + 3, verb.end)):
        if wording.codes[place] == "!":
            break
        if lower[place] in lexicon.NEGATIVE_DETERMINERS:
            return True
        if wording.codes[place] != "O" and lower[place] not in ("under", "absolutely", "licensee"):
            break
    return False


def _opens_with_negation(wording: Wording, head: Verb) -> bool:
    """Find "in no event" or "neither" before a verb, however much stands between them."""
    start = max(head.clause.start, head.start - LONGEST_PART)
    subject = min(head.subject[0], head.start)
    if head.subject[0] > head.start:  # Only a negation puts a modal before its subject.
        earlier = max(head.start - LONGEST_PART, 0)
        return (
            "!" in wording.codes[earlier : head.start]
            or "no" in wording.lower[earlier : head.start]
        )
    if head.clause.start == head.start or start >= head.start:
        return False
    if (
        wording.lower[start] in lexicon.NEGATIVE_DETERMINERS
        and wording.codes[start + 1] not in "Rx"
    ):
        return wording.codes[start] != "P"
    if "neither" in wording.lower[start : head.start] and not head.clause.fronted:
        return True
    return bool(_FRONTED_NEGATION.search(wording.codes, start, max(subject, start))) or (
        wording.codes[start] == "!"
    )


def _ends_in_never(wording: Wording, verb: Verb) -> bool:
    """Find the last words of "is permitted under no circumstances"."""
    match = _CLOSING_NEGATION.match(wording.codes, verb.stop, verb.stop + LONGEST_PART)
    if not match or "but" in wording.lower[verb.stop : match.end()]:
        return False
    return wording.lower[match.end() - 1] in ("at", "by", "in", "on", "under")


def _is_for_nothing(wording: Wording, verb: Verb) -> bool:
    """Find "use it for no commercial purpose" and "show it to nobody"."""
    lower, end = wording.lower, min(verb.end, verb.stop + 10)
    if "no" not in lower[verb.stop : end] and "nobody" not in lower[verb.stop : end]:
        return False
    match = _NO_ONE.search(wording.codes, verb.stop, end)
    words = lower[match.end() : match.end() + 3] if match else []
    if words[:1] == ["no"]:  # "For no fee" and "for no reason" forbid nothing.
        return not _EXCLUDING_ALL.isdisjoint(words)
    return words[:1] == ["nobody"]


def is_declined(wording: Wording, verb: Verb) -> bool:
    """Tell "free not to sell", which leaves a choice, from "free to lend but not to sell"."""
    lower, lead = wording.lower, verb.lead
    if "not" in lower[lead.start : lead.stop]:
        return lower[lead.start - 1] not in ("but", "and", ",")
    return lower[verb.start - 1] == "or" and "not" in lower[verb.start : verb.stop]
