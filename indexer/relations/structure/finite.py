"""Find the clause and the subject of a finite verb."""

import re

from licet.indexer.records import Span
from licet.indexer.relations.structure import lexicon, subjects
from licet.indexer.relations.structure.outline import Outline
from licet.indexer.relations.structure.parts import NOWHERE, ClauseNode, Verb

FINITE_VERB = re.compile("[Mzdbeho]")
_INVERTED_SUBJECT = re.compile(r"[DONZ][DONZCJSf&,PRgn\-]{0,90}?(?=[R!]*[behW])")
_RULINGS = lexicon.ALLOWING | lexicon.FORBIDDING | {"grant"}


def place_finite(outline: Outline, verb: Verb) -> None:
    if outline.clause.head:
        _choose_clause(outline, verb)
    elif _interrupts_subject(outline, verb):
        _open_contact_clause(outline, verb.start - 1)
    clause = verb.clause = outline.clause
    verb.depth = clause.depth
    if clause.head:
        _share_subject(outline, verb)
    else:
        _head_clause(outline, verb)
    outline.join_series(verb)
    if not verb.form and (inverted := _INVERTED_SUBJECT.match(outline.codes, verb.stop)):
        verb.subject, verb.source = inverted.span(), "own"  # "nor may you"
    clause.last_subject = verb.subject
    is_dont = verb.negated and "do" in outline.words.lower[verb.start : verb.stop - 1]
    follows_rule = clause.kind == "main" and clause.head and (clause.head.modal or clause.outer)
    is_added = is_dont and follows_rule and verb.source == "shared"  # "You can, but don't sell"
    if is_added or (verb.subject == NOWHERE and verb.form == "b" and not verb.modal):
        verb.subject, verb.role = NOWHERE, "imperative"


def _share_subject(outline: Outline, verb: Verb) -> None:
    clause = outline.clause
    verb.subject, verb.source = clause.last_subject, "shared"
    outline.close(verb.start, clause.depth)
    for earlier in clause.series[-1:]:
        if earlier.end - earlier.stop <= 2 and earlier.form:
            earlier.following = verb
        if (earlier.modal, earlier.negated) != (verb.modal, verb.negated):
            clause.series = []  # In "may copy but may not sell unless", only selling is limited.


def _head_clause(outline: Outline, verb: Verb) -> None:
    clause = outline.clause
    clause.head = verb
    verb.subject, verb.source = _first_subject(outline, verb)
    start = verb.subject[0]
    if verb.source == "own" and _is_independent(outline, verb):
        clause.kind, clause.parent, clause.within = "main", None, None
    is_just_before = verb.source == "own" and (not outline.verbs or start >= outline.verbs[-1].stop)
    outline.close(start if is_just_before else verb.start, clause.depth)
    if clause.conditions and (condition := clause.conditions[-1]).start < start:
        condition.end = min(condition.end, start)


def _is_independent(outline: Outline, verb: Verb) -> bool:
    """Whether a clause that began as subordinate turns out to be a rule of its own."""
    clause = outline.clause
    if clause.outer and clause.outer.head and (verb.modal or verb.word in _RULINGS):
        return clause.kind != "proviso"  # "terms which apply to it: (a) you may"
    is_rule = verb.modal in ("may", "must") and outline.codes.endswith(",O", 0, verb.start)
    return clause.kind == "condition" and is_rule  # "if so, you may"


def _first_subject(outline: Outline, verb: Verb) -> tuple[Span, str]:
    words, clause = outline.words, outline.clause
    if (subject := subjects.find_subject(words, clause, verb.start)) != NOWHERE:
        return subject, "own"
    if clause.antecedent != NOWHERE:
        return clause.antecedent, "antecedent"
    could_be_command = verb.form == "b" and not verb.modal
    if clause.outer and not clause.outer.head:
        subject = subjects.find_subject(words, clause.outer, clause.outer.end or clause.start)
        if not could_be_command or subjects.can_act(words, subject):
            return subject, "shared"
    if clause.anchor and not could_be_command:
        return clause.anchor.subject, "shared"
    return NOWHERE, "none"


def _interrupts_subject(outline: Outline, verb: Verb) -> bool:
    """Whether this is the "make" of "Copies you make must"."""
    return bool(
        outline.codes.endswith(("NO", "ZO"), 0, verb.start)
        and not (verb.modal and verb.word not in lexicon.HAPPENINGS)
        and subjects.noun_phrases(outline.words, outline.clause, verb.start - 1)
        and FINITE_VERB.search(outline.codes, verb.stop, verb.stop + 40)
    )


def _open_contact_clause(outline: Outline, start: int) -> None:
    """Open a relative clause that has no "that"."""
    noun = subjects.antecedent(outline.words, start)
    outline.push("relative", start, loose=False, start=start).antecedent = noun


def _choose_clause(outline: Outline, verb: Verb) -> None:
    """Find the clause of a finite verb, when the present clause has one already."""
    codes, clause = outline.codes, outline.clause
    last, waiting = clause.last or verb, clause.waiting_parent()
    start = outline.words.start_of(subjects.NOUN_PHRASE_WITH_PREPOSITIONS, verb.start, last.stop)
    if codes[verb.start - 1] == "O" and verb.start > last.stop and codes[verb.start - 2] != "f":
        start = verb.start - 1
    before, joint = codes[start - 1], codes.rfind(",&", max(last.stop, start - 30), start)
    is_gerund = last.role == "participle" and codes[last.start - 1 : last.stop] == "&g"
    if is_gerund and not waiting and not {",", "&"} & {*codes[last.stop : verb.start][:30]}:
        outline.begin_sibling(clause.joined(), last.start, last.start)  # "but selling it is"
    elif start == verb.start:
        set_off = "," in codes[start - 2 : start] or outline.words.lower[start - 1] == "but"
        if waiting and before != "&":
            outline.clause = waiting  # "The file, which is free, must"
        elif set_off and not (clause.kind == "relative" and verb.form == "z"):
            outline.clause = clause.joined()  # ", and may sell"
    elif codes.endswith(("&", "&R"), 0, start):
        _after_conjoined_noun(outline, waiting, last.stop, start)
    elif waiting and (verb.modal or not codes.endswith(("NO", "ZO"), 0, verb.start)):
        outline.clause = waiting
    elif before in ",-" or (before in "RP" and codes[start - 2] == ","):
        start = joint + 2 if joint >= 0 else start  # ", and in that case, we may"
        model, cut = clause.joined(), start - 1 - (codes[start - 1] in "RP")
        outline.begin_sibling(model, start, cut).conditions = model.conditions[:]
    elif before in "NZ":
        _open_contact_clause(outline, start)
    elif before != "P" or last.form not in "dn" or start > last.stop + 1:
        # Otherwise a participle has passed for the main verb: "No copy made by you may".
        outline.push("complement", start, loose=False, start=start)  # "agree you will"


def _after_conjoined_noun(
    outline: Outline, waiting: ClauseNode | None, floor: int, start: int
) -> None:
    """Tell "and the seller may" from the end of a subject such as "A and B may"."""
    codes, clause = outline.codes, outline.clause
    set_off = codes.endswith((",&", ",&R"), 0, start)
    if codes[start] != "O":
        if waiting and (not waiting.fronted or (not set_off and "," in codes[floor:start])):
            outline.clause = waiting
            return
        if (joint := codes.rfind(",&", floor, start)) >= 0:
            start, set_off = joint + 2, True
    model = clause.joined() if set_off and not waiting else clause
    outline.begin_sibling(model, start, start - 1).conditions = model.conditions[:]
