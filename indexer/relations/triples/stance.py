"""Decide whether a verb permits, demands, forbids, excuses, states or denies."""

from licet.indexer.records import Stance
from licet.indexer.relations.structure import Verb, Words, lexicon
from licet.indexer.relations.structure.subjects import can_act
from licet.indexer.relations.triples.infinitives import governed_stance
from licet.indexer.relations.triples.modals import WILL, finite_stance
from licet.indexer.relations.triples.negation import BINDING, NEGATIVE, with_negation
from licet.indexer.relations.triples.verbless import title_stance


def stance_of(words: Words, verb: Verb) -> Stance:
    if not verb.stance:
        verb.stance = "states"  # A verb can depend on a later one, which must not loop back.
        stance = _by_itself(words, verb)
        verb.stance = stance if verb.clause.kind == "main" else _in_clause(words, verb, stance)
    return verb.stance


def _by_itself(words: Words, verb: Verb) -> Stance:
    if verb.role == "finite":
        return finite_stance(words, verb)
    if verb.role == "imperative":
        return _command(words, verb)
    if verb.role == "infinitive":
        said = stance_of(words, governor) if (governor := verb.ruler) else "states"
        if stance := governed_stance(words, verb, said):
            return stance
        verb.silent = True
    return with_negation("states", verb.negated)


def _command(words: Words, verb: Verb) -> Stance:
    """A bare "copy the key" only states, as it may be a ban that has lost its lead-in."""
    if stance := title_stance(words, verb.clause) or title_stance(words, verb.lead.clause):
        return with_negation(stance, verb.negated)
    if verb.negated:
        return "must-not"
    is_duty = verb.word in lexicon.HEEDING or words.lower[verb.stop : verb.stop + 1] == ["sure"]
    return "must" if is_duty else "states"


def _in_clause(words: Words, verb: Verb, stance: Stance) -> Stance:
    """Return what is left of a stance in a subordinate clause, or what that clause adds."""
    clause, plain = verb.clause, with_negation("states", stance in NEGATIVE)
    if "condition" in (clause.kind, clause.parent and clause.parent.kind):
        # Only "if you must" is really supposed. Any other "must" there is a misplaced main verb.
        is_supposed = words.codes.endswith(("I", "U"), 0, verb.subject[0]) and not verb.negated
        if (
            verb.modal not in ("must", "shall")
            or is_supposed
            or not (clause.outer or verb.modal == "must")
        ):
            return plain
    if (
        stance not in BINDING
        and verb.role in ("finite", "imperative")
        and _is_demanded(words, verb)
    ):
        return with_negation("must", stance == "denies")
    if clause.kind == "complement" and clause.host:
        if stance_of(words, clause.host) in NEGATIVE and stance not in NEGATIVE:
            return "denies"  # "does not mean that you may"
        return "states" if stance == "may" and clause.host.word in lexicon.PROMISING else stance
    return plain if clause.kind == "relative" and not _is_rule(words, verb, stance) else stance


def _is_demanded(words: Words, verb: Verb) -> bool:
    """Whether a clause calls for its act: "provided that you pay", "ensure that it is paid"."""
    clause, host = verb.clause, verb.clause.host
    if verb.perfect or (verb.modal and verb.modal not in WILL):
        return False
    if clause.kind == "proviso":
        happenings = lexicon.PASSIVE_HAPPENINGS if verb.passive else lexicon.HAPPENINGS
        return verb.word not in happenings
    if verb.source == "own" and words.lower[verb.start + verb.negated] == "be":
        is_optional = host and stance_of(words, host) in ("may", "denies")
        return words.lower[clause.start - 1] == "that" and not is_optional  # "that it be paid"
    if clause.kind != "complement" or not host:
        return False
    if host.word == "ensure" or words.lower[clause.start - 2] == "sure":
        return stance_of(words, host) == "must"
    return host.word in ("ask", "request") and verb.negated and not host.modal


def _is_rule(words: Words, verb: Verb, stance: Stance) -> bool:
    """Tell "which you may not sell" from "goods that may be sold", which describes."""
    while verb.role == "infinitive" and verb.governor:
        verb = verb.governor
    is_ban = stance == "must-not" and verb.source != "antecedent" and can_act(words, verb.subject)
    is_set_off = words.codes[max(verb.clause.start - 2, 0)] == ","
    return is_ban or is_set_off or verb.modal in ("must", "shall")
