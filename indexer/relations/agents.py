"""Work out who may or must act, which is often not the verb's subject."""

import re
from dataclasses import replace

from licet.indexer.records import Stance
from licet.indexer.relations import lexicon
from licet.indexer.relations.actors import (
    LICENSEE,
    LICENSOR,
    NOBODY,
    Actor,
    actor_at,
    opens_with_act,
)
from licet.indexer.relations.rulings import is_grant
from licet.indexer.relations.stance import BINDING, governing_verb
from licet.indexer.relations.structure import Verb
from licet.indexer.relations.subjects import NOUN_PHRASE
from licet.indexer.relations.wording import Wording

_RECIPIENT = re.compile(r"P?(O|D?[JNZ]*?[NZ](?=[D,&PiT]|J))")
_LICENSEE_VERBS = lexicon.LICENSED_ACTS | lexicon.DUTIES
_RULINGS = lexicon.PERMITTING | lexicon.FORBIDDING | {"be", "require"}
_RULE_MAKING = frozenset(["allow", "ban", "disallow", "forbid", "permit", "prohibit"])
_USERS_OWN = frozenset(["your", "data", "information", "cookies"])


def agent_of(wording: Wording, verb: Verb, stance: Stance) -> Actor:
    actor = _agent(wording, verb, depth=0)
    if stance not in BINDING:
        return NOBODY if verb.passive or verb.role == "imperative" else actor
    if actor.head == "contributor" and verb.word in _LICENSEE_VERBS and stance != "need-not":
        return LICENSEE  # One who passes the work on does so under the license.
    if actor.head in ("contributor", "contributors") and stance == "must-not":
        return LICENSEE if verb.word in lexicon.NOUNLIKE_VERBS else actor
    if actor.party == "licensor" and _lays_down_a_rule(verb):
        return LICENSEE
    if stance == "must-not" and not verb.passive and opens_with_act(wording, verb.subject):
        return LICENSEE
    if actor.party:
        return actor
    if stance == "may" and wording.lower[verb.stop : verb.stop + 2] == ["free", "for"]:
        return LICENSEE
    if stance == "may" and actor.is_name and _changes_the_terms(wording, verb):
        return replace(actor, party="licensor")
    if stance == "may" and actor.is_name and _is_reserved(wording, verb, actor):
        return replace(actor, party="licensor")
    if stance == "need-not" and actor.name and not actor.is_person and _excuses(wording, verb):
        return replace(actor, party="licensor")
    if actor.can_act and not _is_acted_on(verb, actor):
        return actor
    if stance == "may" and actor.name and verb.governor and verb.governor.word == "have":
        return actor  # "Acme has the right to": only the document can tell who Acme is.
    return replace(LICENSEE, name=actor.name) if _binds_licensee(wording, verb) else actor


def _lays_down_a_rule(verb: Verb) -> bool:
    """Whether the subject makes the rule for others: "we prohibit resale", "we allow linking"."""
    if verb.form == "g" and verb.trigger < 0 and verb.governor:
        verb = verb.governor
    return verb.word in _RULE_MAKING and verb.role == "finite" and not (verb.modal or verb.passive)


def _changes_the_terms(wording: Wording, verb: Verb) -> bool:
    """Whether this is the verb of "this agreement may be modified by Acme"."""
    is_by_agent = verb.passive and wording.lower[verb.stop : verb.stop + 1] == ["by"]
    return is_by_agent and actor_at(wording, verb.subject).head in ("agreement", "eula", "terms")


def _is_reserved(wording: Wording, verb: Verb, subject: Actor) -> bool:
    """Whether one name keeps the act for itself: "only Acme may", but not "only Admins may"."""
    start = verb.subject[0]
    is_sole = "only" in wording.lower[max(start - 1, 0) : start + 1]
    return is_sole and not verb.passive and not subject.head.endswith("s")


def _is_acted_on(verb: Verb, subject: Actor) -> bool:
    """Whether the subject is no agent, as in "Resale prohibited" or "Acme is used to endorse"."""
    if verb.role == "infinitive" and verb.trigger < 0 and verb.governor:
        return verb.passive or (verb.governor.passive and not subject.is_person)
    return verb.passive or (verb.form == "n" and not verb.perfect)


def _excuses(wording: Wording, verb: Verb) -> bool:
    """Whether a verb denies a liability, which a license does for its licensor."""
    return not lexicon.LIABILITIES.isdisjoint(wording.lower[max(verb.start - 1, 0) : verb.stop + 4])


def _agent(wording: Wording, verb: Verb, depth: int) -> Actor:
    if verb.role == "imperative":
        return LICENSEE
    if verb.role == "infinitive":
        return _controller(wording, verb, depth)
    if verb.word in lexicon.GRANTING and verb.stance == "may" and not verb.modal:
        return grantee(wording, verb) if is_grant(wording, verb) else NOBODY
    subject = actor_at(wording, verb.subject)
    if verb.passive and not subject.is_person:
        following = wording.lower[verb.stop : min(verb.end, verb.stop + 8)]
        if (
            "by" in following
            and "n" not in wording.codes[verb.stop : verb.stop + following.index("by")]
        ):
            agent = actor_at(wording, (verb.stop + following.index("by") + 1, verb.end))
            return agent if agent.can_act else NOBODY
    if subject.head in ("it", "they", "he", "she") and verb.clause.host and depth < 4:
        return _agent(wording, verb.clause.host, depth + 1)
    return subject


def _controller(wording: Wording, verb: Verb, depth: int) -> Actor:
    """Return who does what an infinitive names."""
    governor = governing_verb(verb)
    if not governor or depth > 4:
        return NOBODY
    if governor.word in lexicon.GRANTING:
        if governor.stance == "must-not" and not governor.passive:
            return _agent(wording, governor, depth + 1)  # "You may not give anyone the right to"
        return grantee(wording, governor)
    if verb.trigger == governor.stop - 1 and not governor.passive:
        named = actor_at(wording, (governor.stop, verb.lead.start))
        if named.party or (named.is_name and not governor.modal):
            return named
        if not governor.modal and governor.word in lexicon.PERMITTING | lexicon.FORBIDDING:
            return LICENSEE if governor.role == "finite" else _agent(wording, governor, depth + 1)
    if verb.trigger > 0 and wording.codes[verb.trigger] in "NZ":
        if holder := _possessor(wording, verb.trigger):
            return holder
        if governor.word == "reserve" and governor.passive:
            return LICENSOR
        if governor.word == "reserve":
            keeper = actor_at(wording, governor.subject)
            return keeper if keeper.party else replace(keeper, party="licensor")
    return _agent(wording, governor, depth + 1)


def _possessor(wording: Wording, noun: int) -> Actor | None:
    """Return whose right it is in "your right" or "Acme's right"."""
    if wording.lower[noun] in lexicon.APPROVALS:
        return None  # "Our permission" is one that we give.
    if wording.codes[noun - 1] == "S":
        return actor_at(wording, (wording.start_of(NOUN_PHRASE, noun - 1), noun - 1))
    return {"your": LICENSEE, "our": LICENSOR}.get(wording.lower[noun - 1])


def grantee_span(wording: Wording, grant: Verb) -> tuple[int, int]:
    """Return the words that name who receives a grant; the span is empty if none do."""
    if grant.passive and actor_at(wording, grant.subject).is_person:
        return grant.subject
    match = _RECIPIENT.match(wording.codes, grant.stop, grant.end)
    if match and wording.lower[grant.stop] != "by" and actor_at(wording, match.span(1)).can_act:
        return match.span(1)
    for place in range(grant.stop, min(grant.end, grant.stop + 20)):
        match = _RECIPIENT.match(wording.codes, place) if wording.lower[place] == "to" else None
        if match and actor_at(wording, match.span(1)).is_person:
            return match.span(1)
    return 0, 0


def grantee(wording: Wording, grant: Verb) -> Actor:
    named = actor_at(wording, grantee_span(wording, grant))
    giver = grant.governor.subject if grant.governor else grant.subject
    if not grant.passive and actor_at(wording, giver).party == "licensee":
        return NOBODY if named.party != "licensor" and named.is_person else LICENSOR
    return named if named.party else replace(LICENSEE, name=named.name)


def _binds_licensee(wording: Wording, verb: Verb) -> bool:
    """Whether a rule that names nobody is plainly the licensee's: "copies must keep this"."""
    source = governing_verb(verb) if verb.role == "infinitive" else verb
    subject = wording.lower[slice(*source.subject)][:4] if source else []
    is_users_own = verb.passive and not _USERS_OWN.isdisjoint(subject)
    is_ban = verb.stance == "must-not" and verb.modal in ("may", "must")
    if is_users_own and not is_ban and verb.word not in _RULINGS:
        return False
    if "you" in wording.lower[verb.stop : min(verb.stop + 2, verb.end)]:
        return False
    if verb.word == "be" and verb.stance == "need-not":
        return False
    return (
        verb.word in _LICENSEE_VERBS
        or verb.word in _RULINGS
        or verb.clause.kind == "proviso"
        or verb.stance == "must-not"
        or (source or verb).modal == "must"
        or (subject == ["it"] and verb.stance == "may" and verb.role == "infinitive")
        or (verb.word == "make" and not lexicon.ACT_NOUNS.isdisjoint(subject))
    )
