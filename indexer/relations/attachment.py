"""Decide which earlier verb or clause a verb belongs to."""

import re
from collections.abc import Iterator

from licet.indexer.relations.lexicon import (
    BASE_FORMS,
    CAUSING,
    FORBIDDING,
    GRANTING,
    OBLIGATIONS,
    OBLIGING,
    PERMITTING,
    REFRAINING,
    RIGHTS,
)
from licet.indexer.relations.structure import Clause, Span, Verb
from licet.indexer.relations.wording import LONGEST_PART, Wording

_GOVERNING_VERBS = PERMITTING | OBLIGING | FORBIDDING
_GOVERNING_NOUNS = RIGHTS | OBLIGATIONS
_TAKES_OBJECT_AND_INFINITIVE = (PERMITTING | FORBIDDING | CAUSING | {"require", "oblige"}) - {
    "free"
}
_INVERTED_SUBJECT = re.compile(r"[DONZ][DONZCJSf&,PRgn\-]{0,90}?(?=[R!]*[beh])")
_MAIN_CLAUSE = re.compile(r"Y|,[DOZ][DJNZ]*[Mzeh]")
_GIVING_OR_HOLDING = GRANTING | {"accept", "have", "receive", "reserve"}
_PREVENTING = FORBIDDING | {"prevent"}
_WITHOUT = frozenset(["without", "no", "not", "excluding", "neither"])
_LONGEST_CLIMB = 8


def _enclosing(verb: Verb | None) -> Iterator[Verb]:
    """Yield `verb` and those in whose objects it stands, innermost first."""
    for _ in range(_LONGEST_CLIMB):
        if not verb:
            return
        yield verb
        verb = verb.governor or verb.clause.host


def _earlier_verbs(clause: Clause) -> Iterator[Verb]:
    """Yield the verbs that an infinitive may depend on; in an item, those of the lead-in too."""
    yield from _enclosing(clause.last)
    if not clause.head:
        yield from _enclosing(clause.anchor)


def waiting_clause(clause: Clause) -> Clause | None:
    """Return the nearest enclosing clause that still lacks its verb."""
    parent = clause.parent
    while parent and parent.head:
        parent = parent.parent
    return parent


def joined_clause(clause: Clause, *, set_off: bool) -> Clause:
    """Return the clause that "and" continues; after a comma it leaves a subordinate one."""
    while set_off and clause.parent and clause.parent.head and clause.kind != "proviso":
        if clause.head and not clause.head.form:
            break  # "that you will not, and will not allow others to,"
        clause = clause.parent
    return clause


def inverted_subject(wording: Wording, verb: Verb) -> Span | None:
    """Return the subject that follows its modal: "in no event shall the authors be"."""
    if verb.form or not verb.modal:
        return None
    match = _INVERTED_SUBJECT.match(wording.codes, verb.stop)
    return match.span() if match else None


def continued_verb(wording: Wording, clause: Clause, verb: Verb, form: str) -> Verb | None:
    """Return the verb whose auxiliaries `verb` shares, as "sell" does in "may copy or sell"."""
    codes = wording.codes
    before = codes[verb.start - 1] if verb.start else "."
    last = clause.last
    if not last or (form == "b" and is_fresh_item(clause)):
        if not clause.anchor or not _opens_item(codes, clause, verb):
            return None
        if form != "b" and before in "NZ":
            return None
        if clause.kind != "main" and clause.outer and not clause.outer.head:
            return None
        last, before = clause.anchor, "L"
    elif form == "b" and not last.form and (before != "O" or last.subject[1] == verb.start):
        return _first_awaiting(last)
    elif before not in ",&-":
        awaiting = clause.head and not clause.head.form and not clause.head.following
        return clause.head if form == "b" and awaiting and before != "O" else None
    if form == "b" and not last.form:
        return _first_awaiting(last)
    if form == "b" and before == ",":
        for host in _enclosing(last.clause.host):
            if _awaits_verb(host):
                return host  # "may not, unless we agree, sell"
    candidates = [each for each in _enclosing(last) if _agrees(each, verb, form, before)]
    if "o" in codes[verb.start : verb.stop - 1]:  # "do not restrict" shares no modal.
        candidates = [each for each in candidates if not each.modal and each.role != "infinitive"]
    if len(candidates) < 2:
        return candidates[0] if candidates else None
    if wording.lower[verb.start - 1] in ("but", "except") and candidates[-1].word == "do":
        return candidates[-1]  # "may do anything you want but sell it"
    set_off = "," in codes[verb.start - 2 : verb.start]
    for candidate in candidates:
        if not _is_left_behind(wording, candidate, verb, set_off and before != "L"):
            return candidate
    return candidates[0]


def _awaits_verb(verb: Verb) -> bool:
    return (
        bool(verb.modal) and not verb.form and not verb.following and verb.subject[0] < verb.start
    )


def is_fresh_item(clause: Clause) -> bool:
    """Whether a list item has had no verb yet, but for one like that of "except as permitted,"."""
    last = clause.last
    if not clause.anchor or not last:
        return bool(clause.anchor)
    is_fronted = last.role == "participle" and not clause.anchor.form  # "for code having X, copy"
    return not clause.head and (is_fronted or (last.form == "n" and not last.governor))


def _first_awaiting(last: Verb) -> Verb:
    """Prefer "may not" in "may not, and may not permit others to, copy"."""
    head = last.clause.head
    if head and not head.form and not last.modal and head.negated:
        return head
    return last


def _opens_item(codes: str, clause: Clause, verb: Verb) -> bool:
    """Whether nothing but adverbs or a fronted phrase stands before the item's first verb."""
    before = codes[max(clause.start, verb.start - LONGEST_PART) : verb.start].strip("&RY-")
    return not before or (before[0] in "PiI," and (before[-1] == "," or before[0] == "P"))


def _agrees(earlier: Verb, verb: Verb, form: str, before: str) -> bool:
    if form == "b":
        lead = earlier.lead
        bare = bool(lead.modal) or lead.form in ("b", "")
        return bare or (lead.role == "infinitive" and lead.form != "g")
    if form == "g":
        return earlier.form == "g" and (before == "&" or verb.start - earlier.stop < 3)
    if form in "nd" and earlier.passive:
        adjacent = verb.start - earlier.stop < 3 and (form == "n" or bool(earlier.modal))
        return adjacent or (form == "n" and before != ",") or bool(earlier.first and earlier.modal)
    if form == "n":
        return (earlier.form == "n" and before != ",") or (not earlier.form and before != "&")
    return False


def _is_left_behind(wording: Wording, earlier: Verb, verb: Verb, set_off: bool) -> bool:
    """Whether a list of verbs has moved on from `earlier`, which was only part of one member."""
    if not set_off:
        return False
    governor = earlier.governor
    if governor and governor.first and governor.stop == earlier.start and not earlier.first:
        return earlier.trigger < 0 or governor.word in CAUSING  # "use, offer to sell, sell"
    if verb.start - earlier.stop < 3 and earlier.clause.kind != "condition":
        return (
            earlier.clause.kind == "relative"
            and wording.codes[verb.start - 1] == "&"
            and not earlier.first
        )
    if earlier.role == "infinitive":
        return not earlier.first and (earlier.trigger < 0 or earlier.clause.kind == "relative")
    parent = earlier.clause.parent
    return bool(parent and parent.head) and earlier.clause.kind not in (
        "proviso",
        "complement",
    )


def is_command_after_condition(wording: Wording, clause: Clause, verb: Verb) -> bool:
    """Whether a base verb is the main one, as in "If you disagree, do not use it"."""
    codes = wording.codes
    waiting = waiting_clause(clause) if codes[verb.start - 1] == "," else None
    if not waiting or not waiting.fronted:
        return False
    if not clause.last:  # "must: (a) to the extent practicable, keep"
        return bool(waiting.anchor) and clause.kind == "condition"
    if not clause.last.form:
        return False
    if verb.word in REFRAINING:
        return True
    if "o" in codes[verb.start : verb.stop - 1] or wording.lower[verb.start] == "please":
        return not _MAIN_CLAUSE.search(codes, verb.stop, verb.stop + LONGEST_PART)
    has_object = verb.start - clause.last.stop > 1
    return has_object and not re.search("[MY]|,[DOZ]", codes[verb.stop : verb.stop + LONGEST_PART])


def is_bare_infinitive(clause: Clause, verb: Verb) -> bool:
    """Whether a base verb with no "to" depends on the last: "let others copy it"."""
    last = clause.last
    if last and last.word == "agree":
        return verb.start == last.stop  # "agree not use": the "to" is often left out.
    return bool(last and last.word in ("let", "help") and verb.start - last.stop < 6)


def continued_infinitive(wording: Wording, clause: Clause, verb: Verb) -> Verb | None:
    """Return the infinitive that "and to sell" continues, preferring one that a right governs."""
    if clause.last:
        if wording.codes[verb.start - 1] not in ",&":
            return None
    elif not (clause.anchor and _opens_item(wording.codes, clause, verb)):
        return None
    found = [
        each for each in _earlier_verbs(clause) if each.role == "infinitive" and each.form != "g"
    ]
    if wording.codes[verb.start - 1] != "&" and _open_grant(wording, clause, verb)[0]:
        # "a license, without the right to sublicense, to use"
        found = [each for each in found if withholding_word(wording, each) < 0]
    governed = [each for each in found if each.trigger >= 0]
    if not governed and _open_grant(wording, clause, verb)[0]:
        return None
    return next(iter(governed or found), None)


def governor(wording: Wording, clause: Clause, verb: Verb) -> tuple[Verb | None, int]:
    """Return the verb that an infinitive depends on, and the word that sets its stance, or -1."""
    last = clause.last or clause.anchor
    place = verb.start - 1
    while place > 0 and wording.codes[place] in "R,:L":
        place -= 1
    if place < 0:
        return last, -1
    word = wording.lower[place]
    is_named = wording.lower[place - 1] in ("this", "these")  # "in this License to distribute"
    if word in _GOVERNING_NOUNS and wording.codes[place] in "NZ" and not is_named:
        while last and last.role == "participle":
            last = last.governor
        return last or clause.anchor, place
    if BASE_FORMS.get(word, word) in _GOVERNING_VERBS and last and place - last.stop < 3:
        return last, place
    for each in _enclosing(last):
        if each.word in _TAKES_OBJECT_AND_INFINITIVE and not each.passive:
            is_near = verb.start - each.stop < 12 and "," not in wording.codes[each.stop : place]
            is_in_reach = is_near or (each.word == "cause" and verb.start - each.stop < 50)
            if is_in_reach and each.role != "participle":
                return each, each.stop - 1
        elif each.role != "participle" and each.clause.kind != "relative":
            break
    if last and last.word == "exercise" and last.trigger >= 0 and not verb.form:
        return last.governor, last.trigger  # "a license to exercise these rights to:"
    grant, noun = _open_grant(wording, clause, verb)
    if noun >= 0:
        return grant, noun
    if last and last.word in _GOVERNING_VERBS and last.passive:
        return last, last.stop - 1  # "is required by law to"
    if (
        last
        and "," in wording.codes[last.stop : verb.start][:40]
        and withholding_word(wording, last) >= 0
    ):
        return last.governor, -1
    return last, -1


def _open_grant(wording: Wording, clause: Clause, verb: Verb) -> tuple[Verb | None, int]:
    """Find a grant whose acts stand far from it: "Permission is granted, free of charge, to"."""
    for each in _earlier_verbs(clause):
        if withholding_word(wording, each) >= 0:
            continue
        if each.role == "infinitive" and each.word not in GRANTING:
            if each.trigger >= 0:
                break
        elif each.role != "participle" and each.word in _GIVING_OR_HOLDING:
            stop = min(verb.start, each.stop + LONGEST_PART)
            places = [*(range(*each.subject)[:12] if each.passive else ()), *range(each.stop, stop)]
            for place in places:
                is_right = wording.lower[place] in RIGHTS and wording.codes[place] in "NZ"
                if is_right and wording.lower[place - 1] not in ("this", "without"):
                    return each, place
            if each.word == "grant":
                return each, each.stop - 1
        elif each.word in ("license", "licence") and each.role == "finite":
            return each, each.stop - 1
    return None, -1


def withholding_word(wording: Wording, verb: Verb) -> int:
    """Return the place of "without" in "without the right to", or of the like, or -1."""
    if verb.trigger < 0 or wording.codes[verb.trigger] not in "NZ":
        return -1
    for place in range(verb.trigger - 1, max(verb.trigger - 7, -1), -1):
        if wording.lower[place] in _WITHOUT:
            return place
        if wording.codes[place] not in "DJN&f" and wording.lower[place] != "including":
            break
    return -1


def gerund_trigger(wording: Wording, clause: Clause, verb: Verb) -> int:
    """Return the word that governs a gerund, as "prohibited" does in "from copying", or -1."""
    last = clause.last
    if verb.form != "g" or not last or wording.lower[verb.start - 1] not in ("from", "for", "of"):
        return -1
    if wording.lower[verb.start - 1] == "of":  # "have the option of following"
        is_held = last.word == "have" and wording.lower[verb.start - 2] in _GOVERNING_NOUNS
        return verb.start - 2 if is_held else -1
    if wording.lower[verb.start - 1] == "for":
        return verb.start - 2 if wording.lower[verb.start - 2] == "responsible" else -1
    return last.stop - 1 if last.word in _PREVENTING else -1
