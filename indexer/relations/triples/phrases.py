"""Put a verb's relation phrase together from the words that it shares with other verbs."""

from licet.indexer.records import Span
from licet.indexer.relations.structure import LONGEST_PART, Verb, Words, lexicon
from licet.indexer.relations.triples.actors import actor_of
from licet.indexer.relations.triples.negation import BINDING

_LONGEST_GAP = 10  # In words, between a governor and its infinitive within one relation phrase.
_LONGEST_PHRASE = 120  # In characters. A relation phrase takes in no more governors after that.


def settle_infinitive(words: Words, verb: Verb) -> None:
    """Decide whether an infinitive is an act of its own, and whether its governor still is."""
    governor, lead = verb.ruler, verb.lead
    is_stranded = lead.is_waiting and words.codes.startswith(",&", lead.stop)  # "changes to, or"
    if is_stranded or verb.silent or (governor and _is_purpose(lead, governor)):
        verb.silent = True
    elif governor and verb is lead and not _continues_phrase(verb, governor):
        cut = verb.withheld if verb.withheld >= 0 else verb.start
        governor.cut = governor.cut or (cut if verb.governor else governor.end)
    elif governor and verb is lead and not _stands_alone(verb, governor):
        governor.silent, governor.chained = True, governor.chained or verb


def _is_purpose(lead: Verb, governor: Verb) -> bool:
    """Whether an infinitive is just part of an object: "use it to build a rival"."""
    if lead.trigger >= 0 or (lead.stance, governor.stance) == ("must-not", "may"):
        return False
    is_series = not lead.form or lead.following or lead.clause is not governor.clause
    is_act = governor.stop == lead.start or (is_series and governor.stance in BINDING)
    return not is_act or (governor.silent and not governor.chained)


def _stands_alone(verb: Verb, governor: Verb) -> bool:
    """Whether a governor says enough before its infinitive to keep a triple of its own."""
    is_turn = verb.trigger < 0 and governor.stance != verb.stance  # "may use it, but not to"
    return verb.start - governor.stop > (0 if is_turn else _LONGEST_GAP) and bool(verb.form)


def _continues_phrase(verb: Verb, governor: Verb) -> bool:
    """Whether the relation reads on from the governor: "reserve the right to suspend"."""
    if not verb.governor or not verb.follows_noun:
        return bool(verb.governor)
    is_near = max(verb.trigger, verb.withheld) - governor.stop < _LONGEST_GAP
    is_granted = governor.word in lexicon.GRANTING and verb.stance == "may"
    is_held = governor.role != "infinitive" or governor.word in lexicon.HOLDING
    return is_near and is_held and not is_granted and verb.withheld <= governor.stop + 1


def phrase_of(words: Words, verb: Verb) -> tuple[Span, str]:
    """Return a verb's first argument, and its words with those that it shares or continues."""
    lead, phrase = verb.lead, words.phrase(verb.start, verb.stop)
    if verb is not lead and "T" not in words.codes[verb.start : verb.stop]:
        phrase = f"{_auxiliaries(words, lead, verb)} {phrase}".lstrip()
    if verb.role != "infinitive":
        return verb.subject, f"{_negation_before(words, lead)} {phrase}".lstrip()
    subject, before = _introduction(words, lead)
    return subject, f"{before} {phrase}".lstrip()


def _negation_before(words: Words, lead: Verb) -> str:
    """Return the "nor" or the distant "in no event" that a phrase would mislead without."""
    opening = min(lead.start, lead.subject[0]) if lead.source == "own" else lead.start
    if opening and words.lower[opening - 1] == "nor" and not lead.negated:
        return words.word(opening - 1)
    if lead.subject[0] <= lead.start:
        return ""
    place = words.codes.rfind("!", max(lead.start - LONGEST_PART, 0), lead.start)
    return words.word(place) if place >= 0 and words.lower[place] != "not" else ""


def _auxiliaries(words: Words, lead: Verb, verb: Verb) -> str:
    codes = words.codes[lead.start : lead.stop - bool(lead.form)].rstrip("R")
    if verb.form == "b" or words.codes[verb.start] == "e":
        codes = codes.rstrip("ehR")
    if lead.negated and not verb.negated:
        codes = codes.partition("!")[0]
    shared = words.phrase(lead.start, lead.start + len(codes))
    is_unsaid = "!" not in words.codes[verb.start : verb.stop] and not lead.negated
    return f"{shared} not" if verb.negated and is_unsaid else shared


def _introduction(words: Words, lead: Verb) -> tuple[Span, str]:
    """Return an infinitive's first argument, and the words that its relation starts with."""
    governor = lead.ruler
    right = words.span(
        lead.withheld if lead.withheld >= 0 else max(lead.trigger, 0), lead.trigger + 1
    )
    if not governor or not _continues_phrase(lead, governor):
        return actor_of(words, lead), right
    subject, phrase = phrase_of(words, governor)
    end = min(lead.start, governor.end)
    if end - governor.stop <= _LONGEST_GAP or not lead.follows_noun:
        right = words.span(governor.stop, min(end, governor.stop + _LONGEST_GAP))
    return subject, phrase if len(phrase) > _LONGEST_PHRASE else f"{phrase} {right}".rstrip()
