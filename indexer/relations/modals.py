"""Decide whether a modal binds someone, or only says what can happen."""

from licet.indexer.records import Stance
from licet.indexer.relations import lexicon
from licet.indexer.relations.actors import Actor, actor_at
from licet.indexer.relations.negation import plain, with_negation
from licet.indexer.relations.structure import NOWHERE, Verb
from licet.indexer.relations.wording import Wording

WILL = frozenset(["will", "wo", "'ll", "’ll"])
_NO_ADVICE = lexicon.HAPPENINGS | lexicon.LEGAL_EFFECTS
_REDRESS = lexicon.LIABILITIES | {"claim", "claims", "damages", "recovery", "remedy"}
_EXERTIONS = frozenset(["efforts", "endeavors", "endeavours", "measures", "precautions", "steps"])
_DEEDS = lexicon.NOUNLIKE_VERBS - lexicon.PASSIVE_HAPPENINGS


def by_modal(wording: Wording, verb: Verb, subject: Actor, negated: bool) -> Stance:
    is_definition = verb.modal == "shall" and verb.lead.word == "include" and negated
    if not verb.passive and (
        subject.head == "nothing" or (is_definition and not subject.is_person)
    ):
        return plain(negated)  # "Nothing here shall modify", "Works shall not include"
    if negated and _is_a_warning(wording, verb, subject):
        return "denies"
    if negated and _sets_a_ceiling(wording, verb):
        return "must-not"
    if (verb.modal == "shall" or verb.modal in WILL) and _asks_for_conduct(wording, verb):
        return with_negation("must", negated)
    match verb.modal:
        case "must":
            return with_negation("must", negated)
        case "need":
            return "need-not"
        case "may" | "can" | "ca" if _binds(verb, subject, negated):
            return with_negation("may", negated)
        case "shall" | "should" | "sha" | "ought" if _binds(
            verb, subject, negated
        ) or _directs_a_thing(verb, negated):
            return with_negation("must", negated)
        case modal if modal in WILL and _is_a_promise(wording, verb, subject, negated):
            return with_negation("must", negated)
    return plain(negated)


def _asks_for_conduct(wording: Wording, verb: Verb) -> bool:
    """Whether the object makes a duty, whatever the subject: "take steps", "be in writing"."""
    named = wording.lower[verb.stop : min(verb.end, verb.stop + 4)]
    if verb.word == "be":
        return verb.modal == "shall" and named[:2] == ["in", "writing"]
    return verb.word in ("make", "take", "use") and not _EXERTIONS.isdisjoint(named)


def _sets_a_ceiling(wording: Wording, verb: Verb) -> bool:
    """Tell "copies shall not exceed ten" from a cap on liability, which forbids nothing."""
    is_ceiling = verb.word == "exceed" and verb.modal in ("shall", "may")
    return is_ceiling and _REDRESS.isdisjoint(wording.lower)


def _is_a_promise(wording: Wording, verb: Verb, subject: Actor, negated: bool) -> bool:
    """Whether a party does what "will" announces: "we will pay", "it will be paid by us"."""
    if not verb.passive:
        return subject.is_person and _binds(verb, subject, negated)
    has_agent = wording.lower[verb.stop : verb.stop + 1] == ["by"]
    return (
        has_agent
        and verb.word in _DEEDS
        and bool(actor_at(wording, (verb.stop + 1, verb.end)).party)
    )


def _directs_a_thing(verb: Verb, negated: bool) -> bool:
    """Whether "shall" or "should" binds whoever makes the subject: "copies shall bear this"."""
    if verb.word in lexicon.DUTIES or (
        verb.word == "refer" and (negated or verb.modal == "should")
    ):
        return True
    return verb.modal == "should" and not verb.passive and verb.word not in _NO_ADVICE


def _binds(verb: Verb, subject: Actor, negated: bool) -> bool:
    if not verb.form:
        return True
    if verb.perfect:
        return False
    if verb.subject == NOWHERE:  # "May not be resold." A lost subject may have held a "no".
        return verb.word in lexicon.LICENSED_ACTS and (negated or verb.lead.start == 0)
    if verb.passive:
        is_severed = subject.head == "provision" and verb.modal == "shall" and not negated
        return verb.word not in lexicon.PASSIVE_HAPPENINGS and not is_severed
    if negated:
        if verb.word in lexicon.STATES_OF_BEING:
            return False
        if verb.word in lexicon.LEGAL_EFFECTS:
            return subject.is_person
        return subject.can_act or verb.word in lexicon.NOUNLIKE_VERBS
    if verb.word in lexicon.HAPPENINGS:
        return verb.word in lexicon.CHOICES and subject.is_person
    return subject.can_act or (verb.word in lexicon.LICENSED_ACTS and subject.head in ("it", ""))


def _is_a_warning(wording: Wording, verb: Verb, subject: Actor) -> bool:
    """Whether a supplier only says what not to expect: "Acme may not provide support"."""
    if verb.modal not in ("may", "can", "ca") or verb.passive or not subject.can_act:
        return False
    if subject.party in ("licensee", "either"):
        return False
    named = wording.lower[verb.start : min(verb.end, verb.stop + 4)]
    if verb.word in lexicon.SUPPLYING:
        return subject.party == "licensor" or not lexicon.SUPPLIES.isdisjoint(named)
    is_beyond_it = verb.word in lexicon.OVERSEEING or not lexicon.WARRANTIES.isdisjoint(named)
    return verb.modal != "may" and is_beyond_it
