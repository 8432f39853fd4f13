"""Find where a verb's second argument starts and ends."""

import re

from licet.indexer.relations.fragments import is_a_ban
from licet.indexer.relations.lexicon import SAYING
from licet.indexer.relations.stance import BINDING
from licet.indexer.relations.structure import NOWHERE, Clause, Span, Verb
from licet.indexer.relations.wording import LONGEST_PART, Wording

_EXCEPTION = re.compile(r"i|&!")
_KEPT_LIMITS = frozenset(["only", "solely", "for", "no"])
_FRONTED_PHRASE = re.compile(r"[&R,]*?(R*[Pf][^iI]*[^iI,]|[RDJC]+N[^iI,]*(?=,))")
_DEADLINES = frozenset(["after", "before", "during", "on", "upon", "within"])
_LONGEST_CLIMB = 10


def settle_objects(wording: Wording, verbs: list[Verb]) -> None:
    """Give each verb its own object, and the one that it shares with the verbs after it."""
    for verb in reversed(verbs):
        if verb.chained:
            verb.own, verb.shared = verb.chained.own, verb.chained.shared
            continue
        end = min(verb.end, verb.cut) if verb.cut else verb.end
        verb.own = verb.stop, end
        if later := verb.following:
            own = wording.codes[verb.stop : end].rstrip(",&.;:-R!")
            if not own.strip("p,") or own[-1] in "Pf":
                verb.own = verb.stop, verb.stop + len(own)
                start, end = later.own if later.shared == NOWHERE else later.shared
                verb.shared = start + wording.codes.startswith("f", start, end), end  # "dispose of"


def earlier_object(wording: Wording, verb: Verb) -> Span:
    """Find an object that precedes its verb: "the copies you make", "It is free, he said"."""
    if verb.clause.kind == "relative":
        return verb.clause.antecedent if verb.source != "antecedent" else NOWHERE
    start = verb.subject[0]
    is_quoting = verb.word in SAYING and verb.source == "own" and not verb.passive
    if is_quoting and start < LONGEST_PART and wording.codes.endswith(",", 0, start):
        return 0, start
    return NOWHERE


def without_exception(wording: Wording, span: Span) -> Span:
    """Cut "except for backup" off an object, where it would mislead about the topic."""
    for match in _EXCEPTION.finditer(wording.codes, span[0], min(span[1], span[0] + LONGEST_PART)):
        if wording.lower[match.start()] not in _KEPT_LIMITS:
            return span[0], match.start()
    return span


def fronted_phrase(wording: Wording, verb: Verb) -> str:
    """Return the "Upon termination" of "Upon termination, you must destroy it"."""
    lead = verb.first or verb
    if lead.role == "infinitive" and lead.governor:
        lead = lead.governor
    clause = lead.clause
    if lead.role != "finite" or not clause.head or clause.kind == "relative":
        return ""
    end = clause.head.subject[0]
    if not 0 < end - clause.start < LONGEST_PART:
        return ""
    match = _FRONTED_PHRASE.match(wording.codes, clause.start, end)
    # Before a rule, most such phrases only link it to the text: "For the avoidance of doubt".
    if match and (verb.stance not in BINDING or wording.lower[match.start(1)] in _DEADLINES):
        return wording.span(*match.span(1))
    return ""


def awaits_list(wording: Wording, verb: Verb) -> bool:
    """Whether only the list after a colon says what is permitted or forbidden."""
    end = max(verb.own[1], verb.shared[1])
    if ":" not in wording.codes[end - 1 : end + 1]:
        return False
    words = wording.codes[verb.stop : min(end, verb.stop + LONGEST_PART)].rstrip(":,")
    if not words or verb.word == "do":
        return True
    if verb.stance == "may":
        return words[-1] in "PT" and not verb.passive
    return verb.stance == "must-not" and "i" not in words


def completed_verb(wording: Wording, item: Clause) -> Verb | None:
    """Return the verb whose object a list item finishes, as in "may not use it for: war"."""
    outer, verb = item.outer, item.anchor
    if not outer or not verb or not wording.codes[item.start : item.end].strip(",&.;:"):
        return None
    if is_a_ban(wording, item):
        return None
    if item.head and (item.kind == "main" or item.head.first or outer.head):
        return None
    if item.kind in ("condition", "proviso", "complement") and not outer.head:
        return None
    limit = wording.codes.find("i", max(verb.stop, verb.end - 6), verb.end)
    if limit >= 0 and wording.lower[limit] not in _KEPT_LIMITS:
        return None  # "subject to these conditions:"
    for _ in range(_LONGEST_CLIMB):
        above = verb.governor or verb.clause.host
        is_minor = verb.silent or verb.role == "participle" or not verb.form
        if above and "following" in wording.lower[above.stop : above.stop + 2]:
            return above  # "may not use the following, even if it is offered:"
        if not above or not (is_minor or verb.clause.kind == "relative"):
            break
        verb = above
    reaches_list = not outer.end or verb.end >= outer.end - 1
    return verb if verb.form and reaches_list else None
