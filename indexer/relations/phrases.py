"""Put a verb's relation phrase together from the words that it shares with other verbs."""

import re

from licet.indexer.relations import lexicon
from licet.indexer.relations.agents import grantee_span
from licet.indexer.relations.attachment import withholding_word
from licet.indexer.relations.outline import Outline
from licet.indexer.relations.stance import BINDING, governed_stance, governing_verb
from licet.indexer.relations.structure import NOWHERE, Span, Verb
from licet.indexer.relations.wording import LONGEST_PART, Wording

_LONGEST_GAP = 10  # In words, between a governor and its infinitive within one relation phrase.
_LONGEST_PHRASE = 120  # In characters. A relation phrase takes in no more governors after that.
_NOUN_PHRASE = re.compile(r"P?[DJNZOS&]{0,6}")


def settle_infinitives(outline: Outline) -> None:
    """Decide whether each infinitive is an act of its own, and whether its governor still is."""
    wording = outline.wording
    absorbed: set[Verb] = set()  # Infinitives that are only part of an object.
    for verb in outline.verbs:
        if verb.role != "infinitive":
            continue
        governor, lead = governing_verb(verb), verb.lead
        is_stranded = not lead.form and not lead.following
        if is_stranded and wording.codes.startswith("," if lead.trigger < 0 else ",&", lead.stop):
            verb.silent = True  # "additions to, or changes of,"
        elif governed_stance(wording, verb) is None or _is_purpose(lead, governor, absorbed):
            verb.silent = True
            absorbed.add(verb)
        elif governor and verb is lead:
            _settle_governor(wording, governor, verb)


def _is_purpose(lead: Verb, governor: Verb | None, absorbed: set[Verb]) -> bool:
    """Whether an infinitive is just part of an object: "use it to build a rival"."""
    if lead.trigger >= 0 or not governor:
        return False
    if governor in absorbed:
        return True
    if lead.stance == "must-not" and governor.stance == "may":
        return False  # "may use it, but not to build a rival"
    is_series = not lead.form or lead.following or lead.clause is not governor.clause
    return governor.stop != lead.start and not (is_series and governor.stance in BINDING)


def _settle_governor(wording: Wording, governor: Verb, verb: Verb) -> None:
    if not _continues_phrase(wording, verb, governor):
        withheld = withholding_word(wording, verb)
        cut = withheld if withheld >= 0 else verb.start
        governor.cut = governor.cut or (cut if verb.governor else governor.end)
    elif not _stands_alone(wording, governor, verb):
        governor.silent = True
        governor.chained = governor.chained or verb


def _stands_alone(wording: Wording, governor: Verb, verb: Verb) -> bool:
    """Whether a governor says enough before its infinitive to keep a relation of its own."""
    if verb.trigger < 0 and wording.codes[verb.start - 1] == "&":
        return True  # "may not use it for spam or to harass"
    if verb.trigger < 0 and (governor.stance, verb.stance) == ("may", "must-not"):
        return True  # "may use it, not to exceed ten copies"
    is_right = _follows_noun(wording, verb) and verb.stance == "may"
    return verb.start - governor.stop > _LONGEST_GAP and bool(verb.form) and not is_right


def _follows_noun(wording: Wording, verb: Verb) -> bool:
    return verb.trigger >= 0 and wording.codes[verb.trigger] in "NZ"


def _continues_phrase(wording: Wording, verb: Verb, governor: Verb) -> bool:
    """Whether the relation reads on from the governor: "reserve the right to suspend"."""
    if not verb.governor:
        return False
    if not _follows_noun(wording, verb):
        return governor.word != "grant" or verb.stance != "may"
    if verb.stance == "may" and governor.word in lexicon.GRANTING:
        return False
    is_near = verb.trigger - governor.stop < _LONGEST_GAP
    if (withheld := withholding_word(wording, verb)) >= 0:
        is_held = governor.role != "infinitive" or governor.word in lexicon.HOLDING
        return is_near and is_held and wording.lower[withheld] == "no"
    return governor.role != "infinitive" or (is_near and governor.word in lexicon.HOLDING)


def phrase_of(wording: Wording, verb: Verb) -> tuple[Span, str]:
    """Return a verb's first argument, and its words with those that it shares or continues."""
    lead = verb.first or verb
    subject, words = verb.subject, wording.phrase(verb.start, verb.stop)
    if verb is not lead and "T" not in wording.codes[verb.start : verb.stop]:
        words = f"{_auxiliaries(wording, lead, verb)} {words}".lstrip()
    if verb.role == "infinitive":
        lead.introduction = lead.introduction or _introduction(wording, lead)
        subject, before = lead.introduction
        return subject, f"{before} {words}".lstrip()
    if lead.modal and lead.start and not lead.negated:
        return subject, f"{_negation_before(wording, lead)} {words}".lstrip()
    if subject[0] and wording.lower[subject[0] - 1] == "nor":  # "nor are you allowed"
        return subject, f"{wording.word(subject[0] - 1)} {words}"
    return subject, words


def _negation_before(wording: Wording, lead: Verb) -> str:
    """Return the "nor" or the distant "in no event" that a modal's phrase would mislead without."""
    if wording.lower[lead.start - 1] == "nor":
        return wording.word(lead.start - 1)
    place = wording.codes.rfind("!", max(lead.start - LONGEST_PART, 0), lead.start)
    if lead.subject[0] < lead.start or place < 0 or wording.lower[place] not in ("in", "under"):
        return ""
    start = wording.starts[place]
    return " ".join(wording.text[start : start + 40].split()[:3]).rstrip(",")


def _auxiliaries(wording: Wording, lead: Verb, verb: Verb) -> str:
    codes = wording.codes[lead.start : lead.stop - bool(lead.form)].rstrip("R")
    if verb.form == "b" or wording.codes[verb.start] == "e":
        codes = codes.rstrip("ehR")
    if lead.negated and not verb.negated:
        codes = codes.partition("!")[0]
    shared = wording.phrase(lead.start, lead.start + len(codes))
    is_unsaid = "!" not in wording.codes[verb.start : verb.stop] and not lead.negated
    return f"{shared} not" if verb.negated and is_unsaid else shared


def _introduction(wording: Wording, lead: Verb) -> tuple[Span, str]:
    """Return an infinitive's first argument, and the words that its relation starts with."""
    governor = governing_verb(lead)
    if not governor:
        return NOWHERE, _right_named(wording, lead)
    if _continues_phrase(wording, lead, governor):
        subject, phrase = phrase_of(wording, governor)
        if len(phrase) > _LONGEST_PHRASE:
            return subject, phrase
        return subject, f"{phrase} {_words_between(wording, governor, lead)}".rstrip()
    if governor.word in lexicon.GRANTING:
        return grantee_span(wording, governor), _right_named(wording, lead)
    return phrase_of(wording, governor)[0] if lead.governor else NOWHERE, _right_named(
        wording, lead
    )


def _words_between(wording: Wording, governor: Verb, lead: Verb) -> str:
    end = min(lead.start, governor.end)
    is_far = end - governor.stop > _LONGEST_GAP
    if is_far and lead.trigger >= governor.stop:
        return _right_named(wording, lead)
    if is_far or wording.codes[end - 1] == "&":
        return _noun_phrase_at(wording, governor.stop)
    return wording.span(governor.stop, end)


def _noun_phrase_at(wording: Wording, start: int) -> str:
    match = _NOUN_PHRASE.match(wording.codes, start)
    return wording.span(*match.span()) if match else ""


def _right_named(wording: Wording, lead: Verb) -> str:
    """Return "patent license", or "without the right", for the acts that follow it."""
    if lead.trigger < 0:
        return ""
    start = withholding_word(wording, lead)
    if start < 0:
        start = lead.trigger
        is_compound = wording.codes.endswith(("NN", "ZZ", "ZN"), 0, start + 1)
        start -= is_compound and wording.lower[start - 1] not in lexicon.LICENSEES
    named = wording.span(start, lead.trigger + 1)
    # Only these words make "a license under its patents to sell" a patent grant.
    first = max(lead.trigger, lead.clause.start)
    between = wording.lower[first : min(lead.start, first + 30)]
    if "under" in between and any(word.startswith("patent") for word in between):
        start = first + between.index("under")
        last = next(at for at, word in enumerate(between, first) if word.startswith("patent"))
        return (
            f"{named} {wording.span(start, last + 1 + (wording.codes[last + 1] in 'NZ'))}".strip()
        )
    return named
