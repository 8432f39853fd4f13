"""Decide which earlier verb or clause a verb belongs to."""

import re

from licet.indexer.relations.structure import lexicon
from licet.indexer.relations.structure.parts import LONGEST_CLIMB, ClauseNode, Verb
from licet.indexer.relations.structure.words import LONGEST_PART, Words

_GOVERNING_NOUNS = lexicon.RIGHTS | lexicon.OBLIGATIONS
_TAKING_OBJECTS = lexicon.CAUSING | lexicon.FORBIDDING | {"let", "require", "oblige"}
_GIVING_OR_HOLDING = lexicon.GRANTING | {"accept", "have", "receive", "reserve"}
_PREVENTING = lexicon.LIMITING | lexicon.REFRAINING
_WITHOUT = frozenset(["without", "no", "not", "excluding", "neither"])
_MAIN_CLAUSE = re.compile(r"Y|,[DOZ][DJNZ]*[Mzeh]")


def _earlier_verbs(clause: ClauseNode) -> list[Verb]:
    """Return the verbs that an infinitive may depend on; in an item, those of the lead-in too."""
    latest = clause.last, None if clause.head else clause.anchor
    return [each for verb in latest if verb for each in verb.enclosing()]


def announcing_verb(words: Words, verbs: list[Verb], colon: int) -> Verb | None:
    """Return the verb that a list continues, which is not the last in "may not, if we ask:"."""
    for verb in reversed(verbs[-LONGEST_CLIMB:]):
        if words.codes[colon - 1] in "MT!OPf" or words.codes.find(":", verb.stop, colon) >= 0:
            break
        if words.announces_list(verb.stop) or (verb.modal and verb.is_waiting):
            return verb
    return None


def continued_verb(words: Words, clause: ClauseNode, verb: Verb, form: str) -> Verb | None:
    """Return the verb whose auxiliaries `verb` shares, as "sell" does in "may copy or sell"."""
    before, last = words.codes[verb.start - 1] if verb.start else ".", clause.last
    if not last or (form == "b" and clause.is_fresh_item):
        if not _opens_item(words.codes, clause, verb):
            return None
        last, before = clause.anchor, "L"
    enclosing = last.enclosing() if last else []
    if form == "b" and last and (before != "O" or last.subject[1] == verb.start):
        ban = clause.head if clause.head and clause.head.negated else None
        for each in (ban, last, clause.head, *(enclosing if before == "," else ())):
            if each and each.is_waiting and (each.modal or each is last):
                return each  # "may not, unless we agree, sell"
    if before not in ",&-L":
        return None
    candidates = [each for each in enclosing if _agrees(each, verb, form, before)]
    if "o" in words.codes[verb.start : verb.stop - 1]:  # "do not restrict" shares no modal.
        plain = [each for each in candidates if not each.modal and each.role != "infinitive"]
        candidates = [] if before == "L" else plain
    if words.lower[verb.start - 1] in ("but", "except"):
        candidates.sort(key=lambda each: each.word != "do")  # "may do anything you want but sell"
    elif before != "L" and "," in words.codes[verb.start - 2 : verb.start]:
        candidates.sort(key=lambda each: _is_left_behind(each, verb))
    return next(iter(candidates), None)


def _opens_item(codes: str, clause: ClauseNode, verb: Verb) -> bool:
    """Whether nothing but adverbs or a fronted phrase stands before the item's first verb."""
    before = codes[max(clause.start, verb.start - LONGEST_PART) : verb.start].strip("&RY-")
    is_fronted = before.startswith(("P", "i", "I", ",")) and before[-1] == ","
    return bool(clause.anchor) and (
        not before or is_fronted or (before[0], verb.form) == ("P", "b")
    )


def _agrees(earlier: Verb, verb: Verb, form: str, before: str) -> bool:
    lead, is_near = earlier.lead, verb.start - earlier.stop < 3
    if form == "b":
        is_bare = lead.modal or lead.form in ("b", "")
        return bool(is_bare) or (lead.role == "infinitive" and lead.form != "g")
    if form == "g":
        return earlier.form == "g" and (before == "&" or is_near)
    if earlier.passive and earlier.modal and (is_near or earlier.first):
        return True
    return form == "n" and earlier.form in ("n", "") and (before != "," or is_near)


def _is_left_behind(earlier: Verb, verb: Verb) -> bool:
    """Whether a list of verbs has moved on from `earlier`, which was only part of one member."""
    clause = earlier.clause
    if earlier.role == "infinitive":
        is_aim = earlier.trigger < 0 and verb.start - earlier.stop > 2
        return not earlier.first and (is_aim or clause.kind == "relative")
    is_listed = earlier.first and verb.start - earlier.stop < 3
    is_inner = clause.parent and clause.parent.head and clause.kind not in ("proviso", "complement")
    return bool(is_inner and not is_listed)


def is_command_after_condition(words: Words, clause: ClauseNode, verb: Verb) -> bool:
    """Whether a base verb is the main one, as in "If you disagree, do not use it"."""
    waiting = clause.waiting_parent() if words.codes[verb.start - 1] == "," else None
    if not waiting or not waiting.fronted:
        return False
    rest = words.codes[verb.stop : verb.stop + LONGEST_PART]
    if "o" in words.codes[verb.start : verb.stop - 1] or not clause.last:
        return not _MAIN_CLAUSE.search(rest)
    return verb.start - clause.last.stop > 1 and not re.search("[MY]|,[DOZ]", rest)


def continued_infinitive(words: Words, clause: ClauseNode, verb: Verb) -> Verb | None:
    """Return the infinitive that "and to sell" continues, preferring one that a right governs."""
    before = words.codes[verb.start - 1]
    if not (before in ",&" if clause.last else _opens_item(words.codes, clause, verb)):
        return None
    earlier = _earlier_verbs(clause)
    found = [each for each in earlier if each.role == "infinitive" and each.form != "g"]
    # In "leave, without the right to sell, to use", the last act is not withheld.
    governed = [
        each for each in found if each.trigger >= 0 and (before == "&" or each.withheld < 0)
    ]
    has_grant = _open_grant(words, clause, verb)[1] >= 0
    return next(iter(governed if governed or has_grant else found), None)


def governor(words: Words, clause: ClauseNode, verb: Verb) -> tuple[Verb | None, int]:
    """Return the verb that an infinitive depends on, and the word that sets its stance, or -1."""
    last, place = clause.last or clause.anchor, max(verb.start - 1, 0)
    while place and words.codes[place] in "R,:L":
        place -= 1
    word = words.lower[place]
    is_noun = words.codes[place] in "NZ" and words.lower[place - 1] not in ("this", "these")
    if word in _GOVERNING_NOUNS and is_noun:
        for each in _earlier_verbs(clause):  # "gives anyone who asks the right to"
            is_inner = each.clause.kind == "relative" and each.word not in _GIVING_OR_HOLDING
            if each.role != "participle" and not is_inner:
                return each, place
        return None, place
    if lexicon.BASE_FORMS.get(word, word) in lexicon.GOVERNING and last and place - last.stop < 3:
        return last, place
    for each in last.enclosing() if last else ():
        if each.word in _TAKING_OBJECTS and each.role != "participle":
            if verb.start - each.stop < 12 and "," not in words.codes[each.stop : place]:
                return each, each.stop - 1  # "allows you to", "is required by law to"
        elif each.role != "participle" and each.clause.kind != "relative":
            break
    grant, noun = _open_grant(words, clause, verb)
    return grant or last, noun


def _open_grant(words: Words, clause: ClauseNode, verb: Verb) -> tuple[Verb | None, int]:
    """Find a right whose acts stand far from it: "Permission is given, until May, to"."""
    for each in _earlier_verbs(clause):
        is_aside = each.withheld >= 0 and words.codes[verb.start - 1] == ","
        if each.trigger >= 0 and not is_aside and each.word not in lexicon.GRANTING:
            break
        if each.role != "participle" and each.word in _GIVING_OR_HOLDING:
            named = range(each.stop, min(verb.start, each.stop + LONGEST_PART))
            for place in (*range(*each.subject)[:12], *named) if each.passive else named:
                is_right = words.lower[place] in lexicon.RIGHTS and words.codes[place] in "NZ"
                if is_right and words.lower[place - 1] not in ("this", "without"):
                    return each, place
    return None, -1


def withholding_word(words: Words, noun: int) -> int:
    """Return the place of "without" in "without the right to", or of the like, or -1."""
    for place in range(noun - 1, max(noun - 7, -1), -1):
        if words.lower[place] in _WITHOUT:
            return place
        if words.codes[place] not in "DJN&f" and words.lower[place] != "including":
            break
    return -1


def gerund_trigger(words: Words, last: Verb, verb: Verb) -> int:
    """Return the word that governs a gerund, as "prohibited" does in "from copying", or -1."""
    before = words.lower[max(verb.start - 2, 0) : verb.start]
    if before in (["responsible", "for"], ["option", "of"]):
        return verb.start - 2
    is_governed = before[-1] == "from" or last.stop == verb.start
    return last.stop - 1 if is_governed and last.word in _PREVENTING else -1
