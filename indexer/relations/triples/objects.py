"""Find where a verb's second argument starts and ends."""

import re

from licet.indexer.records import Span
from licet.indexer.relations.structure import LONGEST_PART, NOWHERE, ClauseNode, Verb, Words
from licet.indexer.relations.structure.lexicon import SAYING
from licet.indexer.relations.triples.negation import BINDING
from licet.indexer.relations.triples.verbless import notice_stance

_EXCEPTION = re.compile(r"i|&!")
_KEPT_LIMITS = frozenset(["only", "solely", "no"])
_FRONTED_PHRASE = re.compile(r"[&R,]*?(R*[Pf][^iI]*[^iI,]|[RDJC]+N[^iI,]*(?=,))")
_DEADLINES = frozenset(["after", "before", "during", "on", "upon", "within"])


def settle_objects(words: Words, verbs: list[Verb]) -> None:
    """Give each verb its own object, and the one that it shares with the verbs after it."""
    for verb in reversed(verbs):
        if verb.chained:
            verb.own, verb.shared = verb.chained.own, verb.chained.shared
            continue
        end = min(verb.end, verb.cut) if verb.cut else verb.end
        verb.own = verb.stop, end
        if later := verb.following:
            own = words.codes[verb.stop : end].rstrip(",&.;:-R!")
            if not own.strip("p,") or own[-1] in "Pf" or own == "PN":  # "offer for sale"
                verb.own = verb.stop, verb.stop + len(own)
                verb.shared = later.own if later.shared == NOWHERE else later.shared


def earlier_object(words: Words, verb: Verb) -> Span:
    """Find an object that precedes its verb: "the copies you make", "It is free, he said"."""
    if verb.clause.kind == "relative":
        return verb.clause.antecedent if verb.source != "antecedent" else NOWHERE
    start = verb.subject[0]
    is_quoting = verb.word in SAYING and verb.source == "own" and not verb.passive
    if is_quoting and start < LONGEST_PART and words.codes.endswith(",", 0, start):
        return 0, start
    return NOWHERE


def without_exception(words: Words, span: Span) -> Span:
    """Cut "except for backup" off an object, where it would mislead about the topic."""
    for match in _EXCEPTION.finditer(words.codes, span[0], min(span[1], span[0] + LONGEST_PART)):
        if words.lower[match.start()] not in _KEPT_LIMITS:
            return span[0], match.start()
    return span


def fronted_phrase(words: Words, verb: Verb) -> str:
    """Return the "Upon termination" of "Upon termination, you must destroy it"."""
    clause = verb.lead.clause
    if verb.role == "participle" or not clause.head or clause.kind == "relative":
        return ""
    end = min(clause.head.subject[0], clause.start + LONGEST_PART)
    match = _FRONTED_PHRASE.match(words.codes, clause.start, end)
    # Before a rule, most such phrases only link it to the text: "For the avoidance of doubt".
    if match and (verb.stance not in BINDING or words.lower[match.start(1)] in _DEADLINES):
        return words.span(*match.span(1))
    return ""


def awaits_list(words: Words, verb: Verb) -> bool:
    """Whether only the list after a colon says what is permitted or forbidden."""
    end = max(verb.own[1], verb.shared[1])
    if ":" not in words.codes[end - 1 : end + 1]:
        return False
    codes = words.codes[verb.stop : min(end, verb.stop + LONGEST_PART)].rstrip(":,")
    if not codes or verb.word == "do":
        return True
    is_open = codes[-1] in "PT" or (verb.stance != "must" and words.announces_list(verb.stop))
    return verb.stance in BINDING and is_open and "i" not in codes and codes[-2:] != ",P"


def completed_verb(words: Words, item: ClauseNode) -> Verb | None:
    """Return the verb whose object a list item finishes, as in "may not use it for: war"."""
    outer, verb = item.outer, item.anchor
    if not outer or not verb or not words.codes[item.start : item.end].strip(",&.;:"):
        return None
    if item.head and (item.kind == "main" or item.head.first or outer.head):
        return None
    is_limit = "i" in words.codes[max(verb.stop, verb.end - 6) : verb.end]  # "subject to these:"
    if is_limit or notice_stance(words, item.start, item.end) == "must-not":
        return None
    for each in verb.enclosing():
        is_minor = each.silent or each.role == "participle" or each.clause.kind == "relative"
        if each.form and not is_minor:
            return each if words.announces_list(each.stop) or each.end >= outer.end - 1 else None
    return None
