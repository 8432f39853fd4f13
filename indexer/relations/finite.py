"""Find the clause and the subject of a finite verb."""

import re

from licet.indexer.relations.actors import actor_at
from licet.indexer.relations.attachment import inverted_subject, joined_clause, waiting_clause
from licet.indexer.relations.lexicon import HAPPENINGS, NOUNLIKE_VERBS, SAYING
from licet.indexer.relations.outline import Outline
from licet.indexer.relations.structure import NOWHERE, Clause, Span, Verb
from licet.indexer.relations.subjects import (
    NOUN_PHRASE_WITH_PREPOSITIONS,
    antecedent,
    find_subject,
    holds_subject,
)

FINITE_VERB = re.compile("[Mzdbeho]")
_THEN = re.compile("[^;:.I]{0,60}Y")
_RULINGS = frozenset(["grant", "permit", "prohibit"])
_PHRASE_AND_SUBJECT = re.compile("[^,]+,(?:O|D?Z+)")


def place_finite(outline: Outline, verb: Verb) -> None:
    if outline.clause.head:
        _choose_clause(outline, verb)
    elif _leaves_verbless_condition(outline, verb):
        outline.return_to_main(outline.codes.rindex(",", 0, verb.start))
    elif _interrupts_subject(outline, verb):
        _open_contact_clause(outline, verb.start - 1)
    clause = verb.clause = outline.clause
    verb.depth = clause.depth
    if clause.head:
        _share_subject(outline, verb)
    else:
        _head_clause(outline, verb)
    outline.join_series(verb)
    if not verb.form and (inverted := inverted_subject(outline.wording, verb)):
        verb.subject, verb.source, verb.role = inverted, "own", "finite"
    clause.last_subject = verb.subject


def _share_subject(outline: Outline, verb: Verb) -> None:
    clause = outline.clause
    verb.subject, verb.source = clause.last_subject, "shared"
    if _is_added_command(outline, verb):
        verb.subject, verb.role = NOWHERE, "imperative"
    outline.close(verb.start, clause.depth)
    if clause.series:
        earlier = clause.series[-1]
        if earlier.end - earlier.stop <= 2 and earlier.form:
            earlier.following = verb
        if (earlier.modal, earlier.negated) != (verb.modal, verb.negated):
            clause.series = []  # In "may copy but may not sell unless", only selling is limited.


def _is_added_command(outline: Outline, verb: Verb) -> bool:
    """Whether this is the second verb of "You can use it, but don't sell it"."""
    head = outline.clause.head
    follows_rule = outline.clause.kind == "main" and bool(head and head.modal)
    is_command = verb.negated and "do" in outline.wording.lower[verb.start : verb.stop]
    return follows_rule and is_command and verb.word in NOUNLIKE_VERBS


def _head_clause(outline: Outline, verb: Verb) -> None:
    clause = outline.clause
    clause.head = verb
    verb.subject, verb.source = _first_subject(outline, verb)
    start = verb.subject[0]
    if verb.source == "own" and _is_independent(outline, verb):
        clause.kind, clause.parent, clause.within = "main", None, None
    if verb.source == "own" and clause.outer and clause.kind in ("main", "proviso"):
        clause.host = None  # Nothing in an item with its own subject continues the lead-in.
    is_just_before = verb.source == "own" and (not outline.verbs or start >= outline.verbs[-1].stop)
    outline.close(start if is_just_before else verb.start, clause.depth)
    if clause.conditions and (condition := clause.conditions[-1]).start < start:
        condition.end = min(condition.end, start)
    if verb.subject == NOWHERE and verb.form == "b" and not verb.modal:
        verb.role = "imperative"


def _is_independent(outline: Outline, verb: Verb) -> bool:
    """Whether a clause that began as subordinate turns out to be a rule of its own."""
    clause = outline.clause
    if clause.kind in ("main", "proviso"):
        return False
    if clause.outer and clause.outer.head and (verb.modal or verb.word in _RULINGS):
        return True  # "terms which apply to it: (a) you may"
    is_after_comma = outline.codes.endswith(",", 0, verb.subject[0])
    is_rule = verb.modal in ("may", "must") and outline.codes[verb.subject[0]] == "O"
    return clause.kind == "condition" and is_rule and is_after_comma  # "if so, you may"


def _first_subject(outline: Outline, verb: Verb) -> tuple[Span, str]:
    wording, clause = outline.wording, outline.clause
    subject = find_subject(wording, clause, verb.start)
    if subject != NOWHERE:
        return subject, "own"
    if clause.antecedent != NOWHERE:
        return clause.antecedent, "antecedent"
    could_be_command = verb.form == "b" and not verb.modal
    if clause.outer and not clause.outer.head:
        subject = find_subject(wording, clause.outer, clause.outer.end or clause.start)
        if not could_be_command or actor_at(wording, subject).is_person:
            return subject, "shared"
    if clause.anchor and not could_be_command:
        return clause.anchor.subject, "shared"
    return NOWHERE, "none"


def _leaves_verbless_condition(outline: Outline, verb: Verb) -> bool:
    """Whether this is the main verb of "To the extent possible, you must"."""
    clause = outline.clause
    if clause.kind != "condition" or not (clause.parent and clause.parent.fronted):
        return False
    before = outline.codes[max(clause.start, verb.start - 40) : verb.start]
    binds = bool(verb.modal) or verb.word in ("agree", "grant")
    return binds and bool(_PHRASE_AND_SUBJECT.fullmatch(before))


def _interrupts_subject(outline: Outline, verb: Verb) -> bool:
    """Whether this is the "make" of "Copies you make must"."""
    return (
        _follows_noun_and_pronoun(outline, verb)
        and not (verb.modal and verb.word not in HAPPENINGS)
        and holds_subject(outline.wording, outline.clause, verb.start - 1)
        and bool(FINITE_VERB.search(outline.codes, verb.stop, verb.stop + 40))
    )


def _follows_noun_and_pronoun(outline: Outline, verb: Verb) -> bool:
    return outline.codes.endswith(("NO", "ZO"), 0, verb.start) and not outline.wording.lower[
        verb.start - 1
    ].endswith(("self", "selves"))


def _open_contact_clause(outline: Outline, start: int) -> None:
    """Open a relative clause that has no "that"."""
    noun = antecedent(outline.wording, start)
    outline.push("relative", start, loose=False, start=start).antecedent = noun


def _begin_next_clause(outline: Outline, start: int, cut: int) -> None:
    outline.begin_sibling(joined_clause(outline.clause, set_off=True), start, cut)


def _choose_clause(outline: Outline, verb: Verb) -> None:
    """Find the clause of a finite verb, when the present clause has one already."""
    codes, last = outline.codes, outline.clause.last or verb
    waiting = waiting_clause(outline.clause)
    start = outline.wording.start_of(NOUN_PHRASE_WITH_PREPOSITIONS, verb.start, last.stop)
    if codes[verb.start - 1] == "O" and verb.start > last.stop and codes[verb.start - 2] != "f":
        start = verb.start - 1
    gerund = codes[last.start - 1 : last.stop] if last.role == "participle" else ""
    follows_gerund = gerund == "&g" or (gerund == ",g" and last.stop == verb.start)
    if follows_gerund and not waiting and "," not in codes[last.stop : verb.start]:
        _begin_next_clause(outline, last.start, last.start)  # "but changing it is not allowed"
    elif start == verb.start:
        _after_no_noun(outline, verb, waiting, last)
    elif codes.endswith(("&", "&R"), 0, start):
        _after_conjoined_noun(outline, waiting, last.stop, start)
    elif waiting and waiting.fronted and not verb.modal and _precedes_then(outline, verb):
        outline.begin_sibling(outline.clause, start, start)
    elif waiting and (verb.modal or not _follows_noun_and_pronoun(outline, verb)):
        outline.clause = waiting
    else:
        _after_new_subject(outline, verb, last, start)


def _precedes_then(outline: Outline, verb: Verb) -> bool:
    """Whether a later "then" shows that the condition has not ended."""
    return bool(_THEN.match(outline.codes, verb.stop))


def _after_no_noun(outline: Outline, verb: Verb, waiting: Clause | None, last: Verb) -> None:
    codes, floor, start = outline.codes, last.stop, verb.start
    if waiting and codes[start - 1] != "&":
        outline.clause = waiting  # "The file, which is free, must"
    elif codes[start - 1] == "," and (joint := codes.rfind(",&", floor, start - 1)) >= 0:
        _begin_next_clause(outline, joint + 2, joint)  # ", and Acme, its owner, may"
    elif not _stays_subordinate(outline.clause, verb, last):
        set_off = "," in codes[start - 2 : start] or outline.wording.lower[start - 1] == "but"
        outline.clause = joined_clause(outline.clause, set_off=set_off)  # "and may sell"


def _stays_subordinate(clause: Clause, verb: Verb, last: Verb) -> bool:
    """Whether this is the "is" of "may not pick a name that offends, is taken, or may mislead"."""
    if clause.kind == "complement" and verb.modal == "may":
        return bool(clause.head and clause.head.modal == "may")  # "that it may fail, and may"
    if clause.kind != "relative" or not clause.host or not clause.host.modal:
        return False
    return (verb.form == "z" and not verb.modal) or (last.source == "shared" and not last.first)


def _after_conjoined_noun(outline: Outline, waiting: Clause | None, floor: int, start: int) -> None:
    """Tell "and the vendor may" from the end of a subject such as "A and B may"."""
    codes, clause = outline.codes, outline.clause
    set_off = "," in codes[start - 3 : start]
    if codes[start] != "O":
        if waiting and (not waiting.fronted or (not set_off and "," in codes[floor:start])):
            outline.clause = waiting
            return
        if (joint := codes.rfind(",&", floor, start)) >= 0:
            start, set_off = joint + 2, True
        elif codes[start] in "NJ" and (joint := codes.rfind("&D", floor, start)) >= 0:
            start = joint + 1
    model = clause if waiting else joined_clause(clause, set_off=set_off)
    outline.begin_sibling(model, start, start - 1).conditions = model.conditions[:]


def _after_new_subject(outline: Outline, verb: Verb, last: Verb, start: int) -> None:
    codes = outline.codes
    before, joint = codes[start - 1], codes.rfind(",&", last.stop, start)
    if before in ",-":
        start = joint + 2 if joint >= 0 else start
        _begin_next_clause(outline, start, start - 1)
    elif last.word in SAYING and start - last.stop <= 1:
        outline.push("complement", start, loose=False, start=start)  # "agree you will"
    elif joint >= 0 and not _follows_noun_and_pronoun(outline, verb):
        _begin_next_clause(outline, joint + 2, joint)  # ", and in that case we may"
    elif before == "P" and last.form in "dn" and start - last.stop == 1:
        return  # A participle passed for the main verb: "No copy made by you may"
    elif before in "RP" and codes[start - 2] == ",":
        _begin_next_clause(outline, start, start - 2)  # ", however you may"
    elif before in "NZ":
        _open_contact_clause(outline, start)
    else:
        outline.push("complement", start, loose=False, start=start)
