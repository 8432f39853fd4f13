"""Decide whether a verb permits, demands, forbids, excuses, states or denies."""

import re

from licet.indexer.records import Stance
from licet.indexer.relations import lexicon
from licet.indexer.relations.actors import Actor, actor_at
from licet.indexer.relations.attachment import withholding_word
from licet.indexer.relations.fragments import heading_stance
from licet.indexer.relations.structure import NOWHERE, Verb
from licet.indexer.relations.wording import LONGEST_PART, Wording

BINDING = frozenset(["may", "must", "must-not", "need-not"])
NEGATIVE = frozenset(["must-not", "need-not", "denies"])
_NEGATION: dict[Stance, Stance] = {"may": "must-not", "must": "must-not", "states": "denies"}
_CONSTRUING = frozenset(["construe", "deem", "interpret", "imply", "constitute", "create", "be"])
_RULE_MAKERS = frozenset(["agreement", "eula", "it", "licence", "license", "terms", "this"])
_AGREEING = frozenset(["acknowledge", "agree", "understand"])
_BANNED = frozenset(["forbidden", "prohibited"])
_ATTESTING = lexicon.PROMISING | {"certify", "confirm"}
_COMMANDS = (lexicon.DUTIES - lexicon.LICENSED_ACTS) | lexicon.ENSURING
_NO_ACTS = lexicon.PASSIVE_HAPPENINGS | lexicon.SAYING
_ALLOWED = frozenset(["allow", "authorise", "authorize", "entitle", "permissible", "permit"])
_RULINGS = (_ALLOWED | lexicon.FORBIDDING | {"necessary", "require"}) - {"restrict"}
_NO_ADVICE = lexicon.HAPPENINGS | lexicon.LEGAL_EFFECTS
_SUPPLYING = frozenset(["offer", "provide", "release", "support"])
_POSSIBLE = frozenset(["can", "could", "may", "might"])
_FRONTED_NEGATION = re.compile(r"!,?$")
_COMPLEMENT = re.compile(r"(?:R|P(?=D))*(?:O|PO)?D?[RJ,&]*")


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


def _plain(negated: bool) -> Stance:
    return "denies" if negated else "states"


def _negated(stance: Stance, negated: bool) -> Stance:
    return _NEGATION.get(stance, stance) if negated else stance


def _decide(wording: Wording, verb: Verb, subject: Actor) -> Stance:
    if verb.role == "participle":
        return _plain(verb.negated)
    if verb.role == "infinitive":
        stance = governed_stance(wording, verb) or _plain(verb.negated)
    elif verb.role == "imperative":
        stance = _imperative(wording, verb)
    else:
        negated = _is_negated(wording, verb, subject)
        stance = _by_meaning(wording, verb, subject, negated) or _by_modal(verb, subject, negated)
    clause = verb.clause
    if clause.kind == "main":
        return stance
    is_supposed = "condition" in (clause.kind, clause.parent and clause.parent.kind)
    if is_supposed and not (clause.outer and verb.modal in ("must", "shall")):
        return _plain(stance in NEGATIVE)
    if clause.kind == "complement" and clause.host:
        return _reported(wording, verb, stance, clause.host)
    if clause.kind == "proviso" and stance not in BINDING and _names_an_act(wording, verb):
        return "must-not" if stance == "denies" and verb.word != "disclaim" else "must"
    if clause.kind == "relative" and stance in BINDING and not _is_rule(wording, verb, stance):
        return _plain(stance in NEGATIVE)
    return stance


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
    if verb.role != "finite" or verb.modal:
        return False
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
        return _negated("must", stance == "denies")
    return stance


def _is_negated(wording: Wording, verb: Verb, subject: Actor) -> bool:
    if verb.negated or subject.negated:
        return True
    lower, lead = wording.lower, verb.lead
    if lead.start and lower[lead.start - 1] == "nor":
        return True
    if not lead.form and wording.codes.startswith(",!,", lead.stop):
        return True
    if (lead is lead.clause.head or lead.subject[0] > lead.start) and _opens_with_negation(
        wording, lead
    ):
        return True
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


def _by_meaning(wording: Wording, verb: Verb, subject: Actor, negated: bool) -> Stance | None:
    """Return the stance of a verb that is itself about rights: "is prohibited", "is liable"."""
    word = verb.word
    if word == "disclaim":
        return "states" if negated else _disclaimer(wording, verb, subject)
    if (word == "be" or word in lexicon.ASSUMING) and _names_liability(wording, verb, subject):
        return "need-not" if negated else "states" if verb.modal in _POSSIBLE else "must"
    if word in lexicon.GRANTING and is_grant(wording, verb):
        is_grant_now = not verb.modal or verb.passive or not subject.party
        return ("denies" if negated else "may") if is_grant_now else None
    if word in lexicon.PROMISING and negated and verb.modal in ("can", "ca"):
        return "denies"
    if word in ("be", "include") and _lists_bans(wording, verb):
        return "must-not"
    return _ruling(wording, verb, subject, negated)


def _disclaimer(wording: Wording, verb: Verb, subject: Actor) -> Stance:
    named = {*wording.lower[verb.stop : min(verb.end, verb.stop + 12)], subject.head}
    return (
        "need-not" if named & lexicon.LIABILITIES and not named & lexicon.WARRANTIES else "denies"
    )


def _names_liability(wording: Wording, verb: Verb, subject: Actor) -> bool:
    match = _COMPLEMENT.match(wording.codes, verb.stop, verb.end)
    named = wording.lower[verb.stop : match.end() + 2] if match else []
    return not lexicon.LIABILITIES.isdisjoint([*named, subject.head] if verb.passive else named)


def _lists_bans(wording: Wording, verb: Verb) -> bool:
    """Whether this is the verb of "Prohibited uses include:"."""
    return wording.codes.startswith(":", verb.end) and not _BANNED.isdisjoint(
        wording.lower[slice(*verb.subject)][:4]
    )


def _ruling(wording: Wording, verb: Verb, subject: Actor, negated: bool) -> Stance | None:
    """Return the stance of "is permitted", "is required" and "this license forbids"."""
    word, is_passive = verb.word, verb.passive or verb.form == "n"
    if word == "be" and verb.end > verb.stop:
        place = min(verb.stop + (wording.codes[verb.stop] == "R"), verb.end - 1)
        word, is_passive = lexicon.BASE_FORMS.get(wording.lower[place], wording.lower[place]), True
    if word not in _RULINGS:
        return None
    makes_rules = not verb.modal and (subject.head in _RULE_MAKERS or subject.party == "licensor")
    if not (is_passive or makes_rules):
        return None
    if word in lexicon.FORBIDDING:
        is_act = subject.head == "it" or subject.head in lexicon.ACT_NOUNS
        if word in ("illegal", "unlawful") and not is_act:
            return None
        return "denies" if negated else "states" if verb.modal == "may" else "must-not"
    if verb.modal in ("may", "might"):
        return "must-not" if negated and word in _ALLOWED else None
    if word in _ALLOWED:
        return _negated("may", negated)
    if is_passive and (negated or word == "require"):
        return "need-not" if negated else "must"
    return None


def is_grant(wording: Wording, verb: Verb) -> bool:
    """Whether a verb of giving gives a right or a license."""
    reach = 30 if verb.word == "grant" else 4
    named = wording.lower[verb.stop : min(verb.end, verb.stop + reach)]
    if verb.passive:
        named += wording.lower[verb.subject[0] : verb.subject[1]][:12]
    return not lexicon.RIGHTS.isdisjoint(named) and "title" not in named


def _by_modal(verb: Verb, subject: Actor, negated: bool) -> Stance:
    is_definition = verb.modal == "shall" and verb.lead.word == "include" and negated
    if not verb.passive and (
        subject.head == "nothing" or (is_definition and not subject.is_person)
    ):
        return _plain(negated)  # "Nothing here shall modify", "Works shall not include"
    match verb.modal:
        case "must":
            return _negated("must", negated)
        case "need":
            return "need-not"
        case "may" | "can" | "ca" if _binds(verb, subject, negated):
            return _negated("may", negated)
        case "shall" | "should" | "sha" if _binds(verb, subject, negated) or _directs_a_thing(
            verb, negated
        ):
            return _negated("must", negated)
        case "will" | "wo" | "'ll" | "’ll" if subject.is_person and _binds(verb, subject, negated):
            return _plain(negated) if verb.passive else _negated("must", negated)
    return _plain(negated)


def _directs_a_thing(verb: Verb, negated: bool) -> bool:
    """Whether "shall" or "should" binds whoever makes the subject: "copies shall bear this"."""
    if verb.word in lexicon.DUTIES or (
        verb.word == "refer" and (negated or verb.modal == "should")
    ):
        return True
    return verb.modal == "should" and not verb.passive and verb.word not in _NO_ADVICE


def _binds(verb: Verb, subject: Actor, negated: bool) -> bool:
    """Whether a modal binds someone, rather than saying what can happen."""
    if not verb.form:
        return True
    if verb.perfect or verb.subject == NOWHERE:
        return False
    if verb.passive:
        return verb.word not in lexicon.PASSIVE_HAPPENINGS
    if negated:
        if _is_a_forecast(verb, subject):
            return False
        if verb.word in lexicon.STATES_OF_BEING:
            return False
        if verb.word in lexicon.LEGAL_EFFECTS:
            return subject.is_person
        return subject.can_act or verb.word in lexicon.NOUNLIKE_VERBS
    if verb.word in lexicon.HAPPENINGS:
        return verb.word in lexicon.CHOICES and subject.is_person
    return subject.can_act or (verb.word in lexicon.LICENSED_ACTS and subject.head in ("it", ""))


def _is_a_forecast(verb: Verb, subject: Actor) -> bool:
    """Whether "we may not provide support" warns, and does not forbid."""
    return verb.modal == "may" and subject.party == "licensor" and verb.word in _SUPPLYING


def _imperative(wording: Wording, verb: Verb) -> Stance:
    outer = verb.clause.outer or verb.lead.clause.outer
    if outer and not outer.head and (stance := heading_stance(wording, outer)):
        return _negated(stance, verb.negated)
    if verb.negated:
        return "must-not"
    # A bare "copy the software" may be a prohibition that has lost its lead-in.
    is_duty = verb.word in _COMMANDS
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
    negated = verb.negated
    if trigger and wording.codes[verb.trigger] in "NZ":
        if trigger in lexicon.OBLIGATIONS:
            return _obligation(wording, verb, governor, said)
        if trigger in lexicon.RIGHTS:
            stance = _right(wording, verb, governor, said)
            return "need-not" if negated and stance == "may" else stance
    if not governor or (governor.role == "participle" and verb.trigger >= 0):
        return None
    word = lexicon.BASE_FORMS.get(trigger, trigger)
    is_possible = governor.modal in ("may", "might", "could", "would")
    if word in lexicon.CAUSING and said in ("must-not", "may") and governor.modal:
        return said
    if word in lexicon.PERMITTING or word in ("grant", "license", "licence"):
        if said in NEGATIVE:
            return "must-not"
        if said == "must" and not governor.passive:
            return "must"
        if governor.role == "infinitive" and said == "states" and not governor.passive:
            return None
        return "states" if is_possible else "need-not" if negated else "may"
    if word in lexicon.FORBIDDING:
        if governor.word == "refrain" or (said == "must-not" and governor.passive):
            return "must-not"
        return "may" if said == "denies" else "must-not" if said == "states" else said
    if word in lexicon.OBLIGING:
        if said == "must-not" or is_possible:
            return said if said == "must-not" else _plain(said in NEGATIVE)
        if said in NEGATIVE:
            return "denies" if word == "agree" else "need-not"
        return _negated("must", negated)
    if negated and said == "may":
        return "need-not"
    if governor.word == "be" and governor.stop == verb.lead.start and not governor.modal:
        is_ban = negated or said == "denies"  # "is not to be sold"
        if is_ban and verb.word not in _NO_ACTS:
            return "must-not"
    return _negated(said, negated)


def _obligation(wording: Wording, verb: Verb, governor: Verb | None, said: Stance) -> Stance | None:
    if withholding_word(wording, verb) >= 0:
        return "need-not"
    if not governor or not (governor.word in lexicon.ASSUMING or governor.word in _CONSTRUING):
        return None
    return "need-not" if said in NEGATIVE else _negated("must", verb.negated)


def _right(wording: Wording, verb: Verb, governor: Verb | None, said: Stance) -> Stance | None:
    if withholding_word(wording, verb) >= 0:
        return "must-not"
    if not governor:
        return None
    word, is_negative = governor.word, said in NEGATIVE
    if word in lexicon.GIVING_UP:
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
