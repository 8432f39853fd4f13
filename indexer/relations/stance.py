"""Decide whether a verb permits, demands, forbids, excuses, states or denies."""

from licet.indexer.records import Stance
from licet.indexer.relations import lexicon
from licet.indexer.relations.actors import Actor, actor_at
from licet.indexer.relations.attachment import withholding_word
from licet.indexer.relations.fragments import heading_stance
from licet.indexer.relations.modals import WILL, by_modal
from licet.indexer.relations.negation import (
    has_negative_object,
    is_declined,
    is_negated,
    is_negated_afterwards,
    plain,
    with_negation,
)
from licet.indexer.relations.rulings import by_meaning
from licet.indexer.relations.structure import Verb
from licet.indexer.relations.wording import Wording

BINDING = frozenset(["may", "must", "must-not", "need-not"])
NEGATIVE = frozenset(["must-not", "need-not", "denies"])
_CONSTRUING = frozenset(["construe", "deem", "interpret", "imply", "constitute", "create", "be"])
_AGREEING = frozenset(["acknowledge", "agree", "understand"])
_ATTESTING = lexicon.PROMISING | {"certify", "confirm"}
_UNDERTAKING = lexicon.PROMISING | {"agree", "certify", "covenant", "undertake"}
_COMMANDS = (lexicon.DUTIES - lexicon.LICENSED_ACTS) | lexicon.ENSURING | {"contribute"}
_COMMANDS_WITH_ALL = frozenset(["delete", "erase", "license", "publish", "release", "uninstall"])
_NO_ACTS = lexicon.PASSIVE_HAPPENINGS | lexicon.SAYING


def stance_of(wording: Wording, verb: Verb) -> Stance:
    if not verb.stance:
        verb.stance = "states"  # A verb can depend on a later one, which must not loop back.
        verb.stance = _decide(wording, verb, actor_at(wording, verb.subject))
    return verb.stance


def stance_as_party(wording: Wording, verb: Verb) -> Stance | None:
    """Return the stance that holds if the document shows an unknown subject to be a party."""
    subject = actor_at(wording, verb.subject)
    if verb.role == "finite" and subject.name and not subject.party:
        return _decide(wording, verb, Actor(is_person=True, negated=subject.negated))
    return None


def _decide(wording: Wording, verb: Verb, subject: Actor) -> Stance:
    if verb.role == "participle":
        return plain(verb.negated)
    if verb.role == "infinitive":
        stance = governed_stance(wording, verb) or plain(verb.negated)
    elif verb.role == "imperative":
        stance = _imperative(wording, verb)
    else:
        negated = is_negated(wording, verb, subject)
        stance = by_meaning(wording, verb, subject, negated) or by_modal(
            wording, verb, subject, negated
        )
    clause = verb.clause
    if clause.kind == "main":
        return stance
    is_supposed = "condition" in (clause.kind, clause.parent and clause.parent.kind)
    is_listed_duty = clause.outer and verb.modal in ("must", "shall")
    if is_supposed and not (is_listed_duty or _is_outright(wording, verb)):
        return plain(stance in NEGATIVE)
    if clause.kind == "complement" and clause.host:
        return _reported(wording, verb, stance, clause.host)
    if clause.kind == "proviso" and stance not in BINDING and _names_an_act(wording, verb):
        return "must-not" if stance == "denies" and verb.word != "disclaim" else "must"
    if clause.kind == "relative" and stance in BINDING and not _is_rule(wording, verb, stance):
        return plain(stance in NEGATIVE)
    return stance


def _is_outright(wording: Wording, verb: Verb) -> bool:
    """Whether a "must" binds although it seems supposed. Only "if you must" really is."""
    follows_opener = wording.codes.endswith(("I", "U"), 0, verb.subject[0])
    return verb.modal == "must" and (verb.negated or not follows_opener)


def _is_rule(wording: Wording, verb: Verb, stance: Stance) -> bool:
    """Tell "which you may not sell" from "software that may be distributed", which describes."""
    while verb.role == "infinitive" and verb.governor:
        verb = verb.governor
    is_party = bool(actor_at(wording, verb.subject).party) and verb.source != "antecedent"
    is_ban = is_party or (verb.modal == "may" and verb.word in lexicon.LICENSED_ACTS)
    is_set_off = wording.codes[max(verb.clause.start - 2, 0)] == ","
    is_duty = verb.modal in ("must", "shall") and verb.word not in ("remain", "survive")
    return is_duty or is_set_off or (is_ban and stance == "must-not")


def _names_an_act(wording: Wording, verb: Verb) -> bool:
    if verb.role != "finite":
        return False
    if verb.modal:
        return verb.modal in WILL and verb.word in lexicon.NOUNLIKE_VERBS
    if verb.word == "provide" and "as is" in wording.span(verb.stop, verb.end).lower():
        return False  # A disclaimer that is numbered among the conditions.
    if verb.passive:
        return verb.word not in lexicon.PASSIVE_HAPPENINGS
    return (
        verb.word not in lexicon.HAPPENINGS or verb.word in lexicon.DUTIES or verb.word == "remain"
    )


def _reported(wording: Wording, verb: Verb, stance: Stance, host: Verb) -> Stance:
    """Return the stance of what follows "ensure that", "does not mean that" and the like."""
    said = stance_of(wording, host)
    if said in NEGATIVE and stance not in NEGATIVE:
        return "denies"
    if stance == "may" and host.word in _ATTESTING:
        return "states"
    ensures = host.word in lexicon.ENSURING or wording.lower[verb.clause.start - 2] == "sure"
    if ensures and said == "must" and stance not in BINDING:
        return with_negation("must", stance == "denies")
    if stance not in BINDING and said not in NEGATIVE and _is_undertaken(wording, verb, host):
        return with_negation("must", stance == "denies")
    return stance


def _is_undertaken(wording: Wording, verb: Verb, host: Verb) -> bool:
    """Whether this is the act of "agrees that it will not be sold" or "we ask that you do not"."""
    if verb.role != "finite" or verb.word not in lexicon.NOUNLIKE_VERBS:
        return False
    subject = actor_at(wording, verb.subject)
    if host.word in lexicon.ASKING:
        return verb.negated and subject.party == "licensee"
    is_by_host = (
        (verb.negated and verb.word in lexicon.LICENSED_ACTS)
        if verb.passive
        else subject.head == "it"
    )
    return host.word in _UNDERTAKING and verb.modal in WILL and is_by_host


def _imperative(wording: Wording, verb: Verb) -> Stance:
    outer = verb.clause.outer or verb.lead.clause.outer
    if outer and not outer.head and (stance := heading_stance(wording, outer)):
        return with_negation(stance, verb.negated)
    if outer and outer.head and outer.head.negated and outer.head.word in ("allow", "permit"):
        return "must-not"  # "What is not allowed: sell it"
    if verb.negated:
        return "must-not"
    # A bare "copy the software" may be a prohibition that has lost its lead-in. Those speak of
    # "any" copy, and duties of "all".
    after = wording.lower[verb.stop : verb.stop + 2]
    is_about_all = after[:1] == ["all"] and "or" not in after and verb.word in _COMMANDS_WITH_ALL
    is_duty = verb.word in _COMMANDS or after[:1] == ["sure"] or is_about_all
    return "must" if is_duty else "states"


def governing_verb(verb: Verb) -> Verb | None:
    """Return an infinitive's governor, which comes later in "permission to copy is granted"."""
    head = verb.lead.clause.head
    is_subject = head and verb.trigger >= 0 and head.start > verb.lead.start
    return verb.governor or (head if is_subject else None)


def governed_stance(wording: Wording, verb: Verb) -> Stance | None:
    """Return the stance that an infinitive takes from its governor, if it takes one."""
    governor = governing_verb(verb)
    said = stance_of(wording, governor) if governor else "states"
    trigger = wording.lower[verb.trigger] if verb.trigger >= 0 else ""
    if trigger and wording.codes[verb.trigger] in "NZ":
        if trigger in lexicon.OBLIGATIONS:
            return _obligation(wording, verb, governor, said)
        if trigger in lexicon.RIGHTS:
            stance = _right(wording, verb, governor, said)
            return _permission(wording, verb) if stance == "may" else stance
    if not governor:
        return "must-not" if verb.negated and verb.lead.start == 0 else None  # "Not to be sold."
    if governor.role == "participle" and verb.trigger >= 0:
        return None
    word = lexicon.BASE_FORMS.get(trigger, trigger)
    if word in lexicon.CAUSING and said in ("must-not", "may") and governor.modal:
        return said
    if word in lexicon.PERMITTING or word in ("grant", "license", "licence"):
        return _permitted(wording, verb, governor, said)
    if governor.word in lexicon.REFRAINING and (said == "must" or word in lexicon.FORBIDDING):
        return "need-not" if said == "may" else "must-not"
    if word in lexicon.FORBIDDING or (word == "prevent" and said == "denies"):
        is_lifted = said == "denies" or (governor.passive and governor.negated)
        return "may" if is_lifted else "must-not" if said == "states" else said
    if word in lexicon.OBLIGING:
        return _obliged(wording, verb, governor, said, word)
    return _carried_over(wording, verb, governor, said)


def _is_possible(verb: Verb) -> bool:
    return verb.modal in ("may", "might", "could", "would")


def _permission(wording: Wording, verb: Verb) -> Stance:
    if not verb.negated:
        return with_negation("may", is_negated_afterwards(wording, verb))
    return "need-not" if is_declined(wording, verb) else "must-not"


def _permitted(wording: Wording, verb: Verb, governor: Verb, said: Stance) -> Stance | None:
    """Return the stance of what follows "allows you to" or "is free to"."""
    if said in NEGATIVE:
        is_guess = said == "denies" and governor.modal in ("may", "might") and not governor.passive
        return "denies" if is_guess else "must-not"  # "The law may not allow you to"
    if said == "must" and not governor.passive:
        return "must"
    if governor.role == "infinitive" and said == "states" and not governor.passive:
        return None
    is_advice = governor.word in lexicon.URGING and verb.word not in lexicon.LICENSED_ACTS
    if is_advice or _is_possible(governor):
        return "states"
    return _permission(wording, verb)


def _obliged(wording: Wording, verb: Verb, governor: Verb, said: Stance, word: str) -> Stance:
    """Return the stance of what follows "agrees to" or "is required to"."""
    if said == "must-not":
        return said
    if _is_possible(governor):
        return plain(said in NEGATIVE)
    if said in NEGATIVE:
        return "denies" if word == "agree" else "need-not"
    return with_negation("must", verb.negated or has_negative_object(wording, verb))


def _carried_over(wording: Wording, verb: Verb, governor: Verb, said: Stance) -> Stance:
    """Return the stance of an infinitive whose governor is no word of permission or duty."""
    if said == "may":
        return _permission(wording, verb)
    if (
        said == "must-not"
        and governor.word in lexicon.FAILING
        and governor.negated
        and not governor.first
    ):
        return "must"
    if verb.negated and governor.word in lexicon.ASKING:
        return "must-not"
    if governor.word == "be" and governor.stop == verb.lead.start and not governor.modal:
        if (verb.negated or said == "denies") and verb.word not in _NO_ACTS:
            return "must-not"  # "is not to be sold"
        if verb.passive and verb.word in lexicon.DUTIES and governor.clause.kind == "main":
            return "must"
    return with_negation(said, verb.negated)


def _obligation(wording: Wording, verb: Verb, governor: Verb | None, said: Stance) -> Stance | None:
    if withholding_word(wording, verb) >= 0:
        return "need-not"
    if not governor or not (governor.word in lexicon.ASSUMING or governor.word in _CONSTRUING):
        return None
    return "need-not" if said in NEGATIVE else with_negation("must", verb.negated)


def _right(wording: Wording, verb: Verb, governor: Verb | None, said: Stance) -> Stance | None:
    if withholding_word(wording, verb) >= 0:
        return "must-not"
    if not governor:
        return None
    word, is_negative = governor.word, said in NEGATIVE
    if word in lexicon.GRANTING and verb.governor and _is_excepted(wording, verb):
        return "may" if is_negative else "must-not"
    if word in lexicon.GIVING_UP or (word in lexicon.WITHHOLDING and not governor.modal):
        return None if is_negative else "must-not"
    if word in lexicon.FORBIDDING and governor.passive and said == "must-not":
        return "must-not"
    if word in lexicon.LIMITING:
        return "may" if is_negative else None
    if word in lexicon.HOLDING or (word in _CONSTRUING and word != "be"):
        if is_negative:
            return "must-not"
        host = governor.clause.host
        if governor.clause.kind == "complement" and host and host.word not in _AGREEING:
            return None
        is_prospect = governor.modal in ("may", "must", "can", "should") or said == "must"
        if governor.role == "infinitive" and governor.trigger < 0:
            return None
        return None if is_prospect and word not in lexicon.GRANTING else "may"
    introduction = wording.lower[max(verb.trigger - 4, 0) : verb.trigger]
    return "may" if said == "may" and {"including", "with"} & set(introduction) else None


def _is_excepted(wording: Wording, verb: Verb) -> bool:
    """Whether the right is the one of "all rights except the right to sell"."""
    start = max(verb.trigger - 2, 0)
    return wording.codes.startswith("iD", start) and wording.lower[start] in ("except", "other")
