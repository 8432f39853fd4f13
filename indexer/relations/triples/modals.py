"""The stance of a finite verb, from its modal or from its own meaning."""

import re

from licet.indexer.records import Stance
from licet.indexer.relations.structure import NOWHERE, Verb, Words, lexicon
from licet.indexer.relations.structure.subjects import can_act
from licet.indexer.relations.triples.actors import by_agent, subject_of
from licet.indexer.relations.triples.negation import is_negated, with_negation

POSSIBLE = frozenset(["can", "could", "may", "might", "would"])
WILL = frozenset(["will", "wo", "'ll", "’ll"])
_MODALS: dict[str, Stance] = {
    **dict.fromkeys(["must", "shall", "sha", "should", "ought", *WILL], "must"),
    **dict.fromkeys(["may", "can", "ca"], "may"),
    "need": "need-not",
}
_DEMANDED = frozenset(["due", "mandatory", "payable", "require"])
_BEYOND_POWER = lexicon.PROMISING | {"control", "determine", "ensure", "predict", "verify"}
_TAKING_EFFECT = frozenset(["effect", "place", "precedence"])
_HELD = lexicon.RIGHTS | {"ownership", "title"}
_COMPLEMENT = re.compile(r"(?:R|P(?=D))*(?:O|PO)?D?[RJ,&]*")


def finite_stance(words: Words, verb: Verb) -> Stance:
    negated = is_negated(words, verb)
    if stance := _by_meaning(words, verb, negated):
        return stance
    binds = verb.modal in _MODALS and _binds(words, verb, negated)
    return with_negation(_MODALS[verb.modal] if binds else "states", negated)


def _binds(words: Words, verb: Verb, negated: bool) -> bool:
    """Whether a modal binds someone, or only says what can happen or what holds."""
    if verb.modal in ("must", "need") or not verb.form:
        return True
    subject = words.lower[slice(*verb.subject)][:4]
    after = words.lower[verb.stop : verb.stop + 2]
    if verb.perfect or lexicon.LIABILITIES & {*subject} or _TAKING_EFFECT & {*after[:1]}:
        return False
    is_heeded = verb.modal in WILL and verb.word in lexicon.HEEDING
    if verb.passive:
        if verb.modal in WILL and not is_heeded and by_agent(words, verb) == NOWHERE:
            return negated and verb.word not in lexicon.PASSIVE_HAPPENINGS | lexicon.EFFECTS
        return verb.word not in lexicon.PASSIVE_HAPPENINGS
    if subject[:1] == ["nothing"] or (verb.modal in ("can", "ca") and verb.word in _BEYOND_POWER):
        return False
    is_person = can_act(words, subject_of(words, verb))
    is_rule = verb.modal in ("shall", "should") or (negated and verb.modal not in WILL)
    if verb.word in ("be", "contain"):
        return is_rule and (verb.word == "contain" or after == ["in", "writing"])
    if verb.word in lexicon.HAPPENINGS:
        return (
            is_rule
            and is_person
            and negated
            and (bool(verb.first) or verb.word in ("fail", "have"))
        )
    is_effect = verb.word in lexicon.EFFECTS and verb.modal != "should"
    is_effect |= verb.word in lexicon.ALLOWING and verb.modal != "shall"
    could_be_name = len(subject) == 1 and subject[0][-1] != "s" and verb.source != "antecedent"
    return is_person or is_heeded or ((is_rule or could_be_name) and not is_effect)


def _by_meaning(words: Words, verb: Verb, negated: bool) -> Stance | None:
    """Return the stance of a verb that is itself a ruling: "is prohibited", "is responsible"."""
    if (verb.word == "be" or verb.word in lexicon.HOLDING) and _names_liability(words, verb):
        return "need-not" if negated else "states" if verb.modal in POSSIBLE else "must"
    named = {*words.lower[verb.stop : min(verb.end, verb.stop + 5)]}
    if verb.word in lexicon.HOLDING and named & _HELD and verb.modal != "must":
        return with_negation("states", negated)  # "shall retain all rights" is no duty.
    word, is_passive = _predicate(words, verb)
    if word == "require" and not is_passive:
        needs_consent = named & lexicon.CONSENTS and not verb.modal
        return "must-not" if needs_consent and not negated else None
    if negated and word.endswith("able") and by_agent(words, verb) != NOWHERE:
        return "must-not"  # "is not assignable by you"
    if word in _DEMANDED and is_passive and verb.modal not in POSSIBLE:
        is_cause = words.lower[verb.stop + 1 : verb.stop + 2] == ["to"] and word == "due"
        return None if is_cause else "need-not" if negated else "must"
    if word not in lexicon.ALLOWING and word not in lexicon.FORBIDDING:
        return None
    is_the_text = words.lower[verb.subject[0]] in ("nothing", "these", "this")
    if not is_passive and (verb.modal or not (is_the_text or can_act(words, verb.subject))):
        return None  # Unlike "we prohibit", "some countries do not allow" makes no rule.
    if word in lexicon.FORBIDDING:
        return "denies" if negated else "states" if verb.modal in POSSIBLE else "must-not"
    return "states" if verb.modal in POSSIBLE and not negated else with_negation("may", negated)


def _predicate(words: Words, verb: Verb) -> tuple[str, bool]:
    """Return the word that says most, "illegal" in "is illegal", and whether it is passive."""
    if verb.word != "be" or verb.end == verb.stop:
        return verb.word, verb.passive or (verb.form == "n" and not verb.perfect)
    place = verb.stop + words.codes.startswith("R", verb.stop, verb.end - 1)
    return lexicon.BASE_FORMS.get(words.lower[place], words.lower[place]), True


def _names_liability(words: Words, verb: Verb) -> bool:
    match = _COMPLEMENT.match(words.codes, verb.stop, verb.end)
    return bool(match and lexicon.LIABILITIES & {*words.lower[verb.stop : match.end() + 2]})
