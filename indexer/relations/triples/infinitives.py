"""The stance that an infinitive or a gerund takes from the word that governs it."""

from licet.indexer.records import Stance
from licet.indexer.relations.structure import Verb, Words, lexicon
from licet.indexer.relations.structure.subjects import can_act
from licet.indexer.relations.triples.modals import POSSIBLE
from licet.indexer.relations.triples.negation import NEGATIVE, is_negated_afterwards, with_negation

_CONFERRING = lexicon.GRANTING | lexicon.HOLDING | {"construe", "create", "deem", "imply"}


def governed_stance(words: Words, verb: Verb, said: Stance) -> Stance | None:
    """Return the stance of `verb`, if it takes one from its governor, whose stance is `said`."""
    governor = verb.ruler
    if verb.follows_noun:
        return _after_noun(words, verb, said)
    if not governor:
        return "must-not" if verb.negated and verb.lead.start == 0 else None  # "Not to be sold."
    if governor.role == "participle" and verb.trigger >= 0:
        return None
    trigger = words.lower[verb.trigger] if verb.trigger >= 0 else ""
    word = lexicon.BASE_FORMS.get(trigger, trigger)
    if word in lexicon.CAUSING and said in ("must-not", "may") and governor.modal:
        return said
    if word in lexicon.PERMITTING:
        return _permitted(words, verb, governor, said)
    if governor.word in lexicon.REFRAINING and verb.form == "g":
        return "must-not" if said == "must" or governor.role == "imperative" else said
    if word in lexicon.LIMITING:
        if said == "denies" or (governor.passive and governor.negated):
            return "may"  # "Nothing prevents you from selling it"
        is_ban = word in lexicon.FORBIDDING or (governor.passive and word == "restrict")
        return (
            "must-not" if said == "states" and is_ban and governor.modal not in POSSIBLE else said
        )
    if word in lexicon.OBLIGING:
        return _obliged(words, verb, governor, said)
    return _carried_over(words, verb, governor, said)


def _permission(words: Words, verb: Verb) -> Stance:
    """Tell "free not to sell", which leaves a choice, from "free to lend but not to sell"."""
    if not verb.negated:
        return with_negation("may", is_negated_afterwards(words, verb))
    lead = verb.lead
    is_choice = words.lower[lead.start - 1] not in ("but", "and", ",")
    return "need-not" if is_choice and "not" in words.lower[lead.start : lead.stop] else "must-not"


def _permitted(words: Words, verb: Verb, governor: Verb, said: Stance) -> Stance | None:
    """Return the stance of what follows "allows you to" or "is free to"."""
    if said in NEGATIVE:
        is_guess = said == "denies" and governor.modal in ("may", "might") and not governor.passive
        return "denies" if is_guess else "must-not"  # "The law may not allow you to"
    if said == "must" and not governor.passive:
        return "must"
    return "states" if governor.modal in POSSIBLE else _permission(words, verb)


def _obliged(words: Words, verb: Verb, governor: Verb, said: Stance) -> Stance:
    """Return the stance of what follows "agrees to" or "is required to"."""
    is_asked = governor.passive and can_act(words, governor.subject)
    is_past = governor.form == "d" and not governor.passive
    if governor.modal in POSSIBLE or is_past or (governor.word == "expect" and not is_asked):
        return with_negation("states", said in NEGATIVE)
    if said in NEGATIVE:
        return said if governor.word == "agree" or said == "must-not" else "need-not"
    return with_negation("must", verb.negated or is_negated_afterwards(words, verb))


def _carried_over(words: Words, verb: Verb, governor: Verb, said: Stance) -> Stance:
    """Return the stance of an infinitive whose governor is no word of permission or duty."""
    if said == "may":
        return _permission(words, verb)
    if said == "must-not" and governor.word == "fail" and not governor.first:
        return "must"
    if verb.negated and governor.word in lexicon.ASKING:
        return "must-not"
    is_ordained = governor.word == "be" and governor.stop == verb.lead.start and not governor.modal
    if is_ordained and verb.word not in lexicon.PASSIVE_HAPPENINGS:  # "is not to be sold"
        negated = verb.negated or said == "denies"
        if negated or verb.passive or can_act(words, governor.subject):
            return with_negation("must", negated)
    return with_negation(said, verb.negated)


def _after_noun(words: Words, verb: Verb, said: Stance) -> Stance | None:
    """Return the stance of what follows "the right to" or "no duty to"."""
    governor, is_negative = verb.ruler, said in NEGATIVE
    is_duty = words.lower[verb.trigger] in lexicon.OBLIGATIONS
    if verb.withheld >= 0:
        return "need-not" if is_duty else "must-not"
    if not governor:
        return None
    if is_duty:
        is_owed = governor.word == "be" or governor.word in _CONFERRING
        return (
            "need-not" if is_negative else with_negation("must", verb.negated) if is_owed else None
        )
    if words.codes.startswith("iD", max(verb.trigger - 2, 0)):  # "all rights except the right to"
        is_negative ^= words.lower[verb.trigger - 2] in ("except", "excluding", "other")
    gives_up = governor.word in lexicon.GIVING_UP or words.codes.startswith("p", governor.stop)
    if gives_up or (governor.passive and said == "must-not"):
        return None if said == "denies" else "must-not"
    if governor.word in lexicon.LIMITING:
        return "may" if is_negative else None
    if governor.word in _CONFERRING:
        host = governor.clause.host if governor.clause.kind == "complement" else None
        is_claimed = host and host.word in lexicon.PROMISING  # "You warrant that you have"
        is_sought = said in ("may", "must") and governor.word not in lexicon.GRANTING
        return (
            "must-not"
            if is_negative
            else None
            if is_claimed or is_sought
            else _permission(words, verb)
        )
    is_included = "including" in words.lower[max(verb.trigger - 4, 0) : verb.trigger]
    return "may" if said == "may" and is_included else None
