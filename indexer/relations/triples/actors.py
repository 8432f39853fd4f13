"""Find who may or must act, which is often not the verb's subject."""

import re

from licet.indexer.records import Span
from licet.indexer.relations.structure import NOWHERE, Verb, Words, lexicon
from licet.indexer.relations.structure.subjects import NOUN_PHRASE_WITH_OF, can_act
from licet.indexer.relations.triples.negation import BINDING

_PERSON = re.compile(r"O|D?(?:[JNZ]{1,4}S)?[JNZ]{0,4}?(?:Z{1,4}|N{1,3}(?!Z)|D(?=[DT]))")
_RULINGS = lexicon.ALLOWING | lexicon.FORBIDDING | {"be", "require"}
_BEFORE_AGENT = re.compile(r"[^nzdbgMIW;:,]{0,7}")


def actor_of(words: Words, verb: Verb) -> Span:
    """Return who is bound or permitted; of a mere statement, the active subject."""
    if verb.passive or (verb.form == "n" and not verb.perfect):
        is_ruled = verb.word in lexicon.GOVERNING
        is_bound = verb.stance in BINDING and (is_ruled or verb.word == "hold")
        if is_bound and can_act(words, verb.subject):
            return subject_of(words, verb)  # "You are required", "You are held responsible"
        return by_agent(words, verb) if verb.stance in BINDING else NOWHERE
    if verb.role == "infinitive":
        return _controller(words, verb)
    is_ruling = verb.stance in BINDING and not verb.modal and verb.clause.kind != "proviso"
    if is_ruling and verb.word in _RULINGS:
        is_bound = verb.word == "be" and can_act(words, verb.subject)
        return verb.subject if is_bound else NOWHERE  # "We prohibit resale" does not bind us.
    return subject_of(words, verb)


def subject_of(words: Words, verb: Verb) -> Span:
    """Return the subject, which is Acme for the second verb of "Acme agrees that it will pay"."""
    start, end = verb.subject
    host = verb.clause.host or verb.lead.clause.host
    if host and end == start + 1 and words.lower[start] in ("it", "they", "he", "she"):
        return host.subject if can_act(words, host.subject) and not host.passive else verb.subject
    return verb.subject


def by_agent(words: Words, verb: Verb) -> Span:
    """Return who acts in "is paid monthly by the tenant"; "by check" names nobody."""
    start, end = verb.shared if verb.shared != NOWHERE else (verb.stop, verb.end)
    reach = _BEFORE_AGENT.match(words.codes, start, end)
    return _person_after(words, "by", start, reach.end() if reach else start)


def _controller(words: Words, verb: Verb) -> Span:
    """Return who does what an infinitive names."""
    for _ in verb.enclosing():
        if not (governor := verb.ruler):
            break
        is_bound = governor.stance in BINDING and (governor.modal or governor.role != "finite")
        if verb.follows_noun and words.codes[verb.trigger - 1] == "S":  # "Acme's right to"
            return words.start_of(NOUN_PHRASE_WITH_OF, verb.trigger - 1), verb.trigger - 1
        if verb.follows_noun and words.lower[verb.trigger - 1] == "your":
            return verb.trigger - 1, verb.trigger
        if governor.word in lexicon.GRANTING and governor.stance != "must-not":
            return _recipient(words, governor)
        if verb.trigger == governor.stop - 1 and not (governor.passive or is_bound):
            named = _PERSON.match(words.codes, governor.stop, verb.lead.start)
            if named:  # "allows you to", but not "you may not allow others to"
                return named.span()
        if governor.passive or governor.word == "be":
            is_person = can_act(words, governor.subject) and verb.governor
            return subject_of(words, governor) if is_person else by_agent(words, governor)
        if governor.role != "infinitive":
            return subject_of(words, governor)
        verb = governor
    return NOWHERE


def _recipient(words: Words, grant: Verb) -> Span:
    if grant.passive and can_act(words, grant.subject):
        return grant.subject
    named = _PERSON.match(words.codes, grant.stop, grant.end)
    if named and can_act(words, named.span()):
        return named.span()
    return _person_after(words, "to", grant.stop, min(grant.end, grant.stop + 20))


def _person_after(words: Words, preposition: str, start: int, end: int) -> Span:
    for place in range(start, end):
        named = words.lower[place] == preposition and _PERSON.match(words.codes, place + 1)
        if named and can_act(words, named.span()):
            return named.span()
    return NOWHERE
