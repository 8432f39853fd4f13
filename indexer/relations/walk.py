"""Walk a sentence once, left to right, and tie each verb to its clause, subject and governor."""

import re
from bisect import bisect_left

from licet.indexer.relations import attachment
from licet.indexer.relations.actors import actor_at
from licet.indexer.relations.lexicon import BASE_FORMS, SAYING
from licet.indexer.relations.lists import Lists, OpenList
from licet.indexer.relations.structure import NOWHERE, Clause, Condition, Kind, Role, Span, Verb
from licet.indexer.relations.subjects import (
    NOUN_PHRASE_WITH_PREPOSITIONS,
    antecedent,
    find_subject,
    holds_subject,
)
from licet.indexer.relations.wording import Wording

_ADVERBS = "[Rr!]{0,5}"
# ReVerb's V, with its auxiliaries; a modal or "to" whose verbs come later; or a clause's edge.
_EVENT = re.compile(
    rf"""(?=[^NZDJPfO,&C])(?:
    (?P<verb> (?!o![:L]) {_ADVERBS} (?:[MT]{_ADVERBS})? (?:o{_ADVERBS}(?=[bho]))? (?:h{_ADVERBS}(?=[endh]))?
        (?P<be>(?:e{_ADVERBS}(?=[engd]|(?<=R)b)){{1,2}})? (?P<main>[bzdngeho]) (?:(?<=[eho])R?!)? )
    | (?P<awaiting> {_ADVERBS} (?:M{_ADVERBS} | o! | T(?=[R!]{{0,2}}(?:[,:L(Pi]|$))) )
    | [IUWtY;:L.(] | (?<=,)i | (?<=,&)i )""",
    re.VERBOSE,
)
_CLOSING_LIMIT = re.compile(r"i[^;:.L(IM,]{1,40}(?=[;:.L(]|$)")
_FINITE_VERB = re.compile("[Mzdbeho]")
_PROVISO_OPENERS = frozenset(["provided", "providing", "as", "so", "on", "under", "with", "only"])
_MOST_CONDITIONS = 3
_DEEPEST = 16  # Deeper clauses count as siblings, which keeps every climb short.


class Walk:
    """The verbs of one sentence in order, its list items, and its main clauses."""

    def __init__(self, wording: Wording) -> None:
        self.wording = wording
        self.codes = wording.codes
        self.verbs: list[Verb] = []
        self.items: list[Clause] = []
        self.clause = Clause(Kind.MAIN, 0)
        self.roots = [self.clause]
        self._open: list[Verb] = []  # Verbs whose objects are still being read.
        self._lists = Lists()
        self._last_marker = self.codes.rfind("L")
        for event in _EVENT.finditer(self.codes):
            if event.lastgroup:
                self._read_verb(event)
            else:
                self._read_edge(event[0], event.start())
        self._end_item(len(self.codes))

    # Clauses

    def _read_edge(self, code: str, place: int) -> None:
        after = self.codes[place + 1 : place + 2]
        match code:
            case "I":
                self._open_condition(place)
            case "i":
                self._read_closing_limit(place)
            case "Y":
                self._return_to_main(place)
            case "U":
                is_supposed = self.wording.lower[place] in ("even", "whether", "until", "as")
                kind = Kind.CONDITION if is_supposed else Kind.ADVERBIAL
                self._push(kind, place, loose=self._set_off(place))
            case "W" | "t":
                self._open_relative(place)
            case "L":
                self._read_marker(place)
            case ":":
                self._read_colon(place)
            case ";" if after != "I" and "L" not in self.codes[place + 1 : place + 3]:
                self._read_semicolon(place)
            case "." if after and not self.wording.span(place + 1, place + 2).islower():
                self._lists.open.clear()
                self._begin_root(place)
            case "(":
                self._open_aside(place)

    def _set_off(self, place: int) -> bool:
        return self.codes[place - 1 : place] in (",", ";", "-")

    def _close(self, place: int, depth: int = 0) -> None:
        """End, at `place`, the objects of the verbs that are `depth` deep or deeper."""
        while self._open and self._open[-1].depth >= depth:
            verb = self._open.pop()
            verb.end = max(place, verb.stop)
            if verb.clause.within:
                verb.clause.within.end = max(verb.clause.within.end, verb.end)

    def _push(self, kind: Kind, place: int, *, loose: bool, start: int | None = None) -> Clause:
        """Open a subordinate clause. A loose one is no part of the object before it."""
        parent = self.clause
        if parent.depth > _DEEPEST and parent.parent:
            parent, loose = parent.parent, True
        if not parent.head and not holds_subject(self.wording, parent, place):
            parent.fronted = True
        if loose:
            self._close(place)
        depth = (parent.last or parent).depth + 1
        start = place + 1 if start is None else start
        self.clause = Clause(kind, start, depth, parent, parent.last, within=parent.within)
        return self.clause

    def _open_condition(self, place: int) -> None:
        while self.clause.parent and self.clause.head and self._ends_before_condition(place):
            self.clause = self.clause.parent
        limited = self.clause
        word = self.wording.lower[place]
        kind = Kind.PROVISO if word in _PROVISO_OPENERS else Kind.CONDITION
        if word == "if" and limited.head and "following" in self.wording.lower[place : place + 9]:
            kind = Kind.PROVISO if "you" in self.wording.lower[place : place + 3] else kind
        before = self.codes[max(place - 3, 0) : place]
        start = place - len(before) + len(before.rstrip("i&")) if before.endswith("i") else place
        condition = Condition(start, place)  # It takes in the "except" of "except to the extent".
        if not limited.head:
            limited.conditions.append(condition)
        else:
            ends_list = place > self._last_marker and self._set_off(place)
            if limited.outer and ends_list and kind is Kind.PROVISO:
                _limit_series(limited.outer, condition)
            _limit_series(limited, condition)
        if word == "except" and self.codes[place + 1 : place + 2] in ("O", "D", "Z", "N", "P"):
            kind = Kind.ADVERBIAL  # "except that you may keep one copy" permits it.
        loose = word != "when" or self._set_off(place)
        self._push(kind, place, loose=loose).within = condition

    def _read_closing_limit(self, place: int) -> None:
        """Let ", subject to these terms" limit every verb of the list that it follows."""
        match = _CLOSING_LIMIT.match(self.codes, place)
        if match and self.clause.head:
            limited = attachment.joined_clause(self.clause, True)
            _limit_series(limited, Condition(*match.span()))

    def _return_to_main(self, place: int) -> None:
        waiting = attachment.waiting_clause(self.clause)
        if waiting and waiting.fronted and (self.clause.head or self.codes[place] == ","):
            self._close(place)
            if self.clause.within:
                self.clause.within.end = max(self.clause.within.end, place)
            self.clause, waiting.floor, waiting.fronted = waiting, place + 1, False

    def _ends_before_condition(self, place: int) -> bool:
        """Whether a condition at `place` limits the parent instead of the present clause."""
        if self.clause.kind is Kind.RELATIVE:
            return bool(self.clause.parent and self.clause.parent.head)
        return self.clause.kind is not Kind.COMPLEMENT and self.codes[place - 1] in ",;&"

    def _open_relative(self, place: int) -> None:
        before = self.codes[place - 1] if place else "."
        last = self.clause.last
        if self.codes[place] == "t" and before in "&," and self.clause.kind is Kind.COMPLEMENT:
            self._begin_sibling(self.clause, place + 1, place)
        elif before in "NZCDO,PfR" and not (self.codes[place] == "t" and _reports(last, before)):
            noun = antecedent(self.wording, place)
            if noun == NOWHERE and self.clause.kind is Kind.RELATIVE:
                noun = self.clause.antecedent
            start = place - (before in "Pf")
            self._push(Kind.RELATIVE, start, loose=self._set_off(start), start=place + 1)
            self.clause.antecedent = noun
        elif before == "&" and self.clause.kind is Kind.RELATIVE:
            self._begin_sibling(self.clause, place + 1, place)
        elif self.wording.lower[place] == "where" and not last:
            self._open_condition(place)
        else:
            self._push(Kind.COMPLEMENT, place, loose=False)

    def _begin_sibling(self, model: Clause, start: int, cut: int) -> Clause:
        self._close(cut, model.depth)
        self.clause = Clause(model.kind, start, model.depth, model.parent, model.host)
        self.clause.antecedent, self.clause.within = model.antecedent, model.within
        return self.clause

    def _begin_root(self, place: int) -> None:
        self._end_item(place)
        self.clause = Clause(Kind.MAIN, place + 1)
        self.roots.append(self.clause)

    # Lists

    def _read_marker(self, place: int) -> None:
        marker = self.wording.lower[place].strip("()")
        found = self._lists.resume(marker)
        if not found and self.codes[place - 1] == "," and self.clause.head:
            self._return_to_main(place - 1)
        self._begin_item(found or self._lists.begin(self.clause, self.clause.last, marker), place)

    def _read_colon(self, place: int) -> None:
        if self.codes[place - 1] in "NZO,R":
            self._return_to_main(place)  # "If you distribute it: (a) you must"
        if self.codes[place + 1 : place + 2] != "L":
            self._begin_item(self._lists.begin(self.clause, self.clause.last), place)

    def _read_semicolon(self, place: int) -> None:
        if self._lists.open:
            head = self.items[-1].head
            self._begin_item(self._lists.open[-1], place)
            if head and not head.first and head.role is Role.FINITE:
                self.clause.anchor = head  # The item was a sentence of its own, which goes on.
                self.clause.outer = head.clause
            return
        proviso = self.clause
        if proviso.kind is Kind.PROVISO and self.codes[place + 1 : place + 2] == "&":
            self._begin_sibling(proviso, place + 1, place)
            return
        root = self.roots[-1]
        self._begin_root(place)
        self.clause.anchor = root.head or root.anchor

    def _end_item(self, place: int) -> None:
        self._close(place)
        for clause in (*self.items[-1:], self.roots[-1]):
            clause.end = clause.end or place

    def _begin_item(self, found: OpenList, place: int) -> None:
        self._end_item(place)
        outer = found.outer
        item = self._begin_sibling(outer, place + 1, place)
        item.outer, item.anchor = outer, found.anchor or outer.anchor
        if outer.kind is Kind.RELATIVE:
            item.anchor = item.anchor or outer.host
        self.items.append(item)

    def _open_aside(self, place: int) -> None:
        self._lists.open.clear()
        self._end_item(place)
        self.clause = Clause(Kind.MAIN, place + 1)
        index = bisect_left(self.verbs, self.wording.asides[place], key=lambda verb: verb.start)
        if index:
            self.clause.anchor = self.verbs[index - 1]

    # Verbs

    def _read_verb(self, group: re.Match[str]) -> None:
        start, stop = group.span()
        letters, lower = group[0], self.wording.lower
        verb = Verb(start, stop, "", "", self.clause)
        if (main := group.start("main")) >= 0:
            verb.form, verb.word = self._form(main), BASE_FORMS.get(lower[main], lower[main])
        verb.negated = "!" in letters
        verb.passive = bool(group["be"]) and verb.form != "g"
        verb.perfect = "h" in letters[:-1] and verb.form != "b"
        opening = start + len(letters) - len(letters.lstrip("Rr!"))
        form = self._form(opening)
        if form == "M":
            is_open_question = "or may not" in self.wording.span(start, stop)
            verb.modal = "might" if is_open_question else lower[opening]
        if form == "T":
            self._add_infinitive(verb)
        elif form == "M" or not self._add_without_subject(verb, form):
            self._add_finite(verb)
        self.verbs.append(verb)
        self._open.append(verb)
        clause = self.clause
        clause.last = verb
        is_fronted = clause.parent and clause.parent.fronted and clause.kind is not Kind.RELATIVE
        if clause.parent and is_fronted and verb.role is Role.FINITE:
            clause.parent.floor = stop

    def _form(self, place: int) -> str:
        code = self.codes[place]
        if code not in "eho":
            return code
        return attachment.AUXILIARY_FORMS.get(self.wording.lower[place], "z")

    def _add_without_subject(self, verb: Verb, form: str) -> bool:
        """Place a verb that continues or depends on an earlier one, if this is such a verb."""
        if form == "b" and attachment.is_command_after_condition(self.wording, self.clause, verb):
            self._return_to_main(verb.start - 1)
            return False
        earlier = attachment.continued_verb(self.wording, self.clause, verb, form)
        if earlier:
            self._coordinate(verb, earlier)
        elif form in "ng" and not self._is_really_finite(verb, form):
            self._add_participle(verb)
        elif form == "b" and attachment.is_bare_infinitive(self.wording, self.clause, verb):
            self._add_infinitive(verb)
        else:
            return False
        return True

    def _is_really_finite(self, verb: Verb, form: str) -> bool:
        """Catch a past tense tagged as a participle, and "Commercial use prohibited"."""
        before, head = self.codes[verb.start - 1 : verb.start], self.clause.head
        if form != "n" or self.wording.lower[verb.stop : verb.stop + 1] == ["by"]:
            return False
        if head:
            return before == "&" and head.form == "d"
        if self.clause.outer or before not in ("N", "Z", "O", "W"):
            return False
        later = _FINITE_VERB.search(self.codes, verb.stop, verb.stop + 60)
        return before in "OW" or not later or self.codes[later.start() - 1] in "&TW"

    def _coordinate(self, verb: Verb, earlier: Verb) -> None:
        lead = verb.first = earlier.lead
        item = self.clause if self.clause.anchor and not self.clause.last else None
        self._close(verb.start, 0 if item else earlier.depth)
        if not item:
            earlier.following = verb
            if (last := self.clause.last) and last.governor is earlier and not last.following:
                last.following = verb
            self.clause = earlier.clause
            if earlier.conditions:
                self.clause.series = []
        verb.clause = self.clause
        self.clause.head = self.clause.head or (verb if item else None)
        verb.role, verb.depth, verb.subject = lead.role, lead.depth, lead.subject
        verb.governor, verb.trigger, verb.modal = lead.governor, lead.trigger, lead.modal
        verb.passive = verb.passive or (lead.passive and verb.form in "nd")
        before = self.wording.lower[verb.start - 1]
        if before == "but" and lead.modal:
            verb.negated = verb.negated or (lead.negated and verb.form != "b")
        elif (
            lead.modal or lead.role is not Role.FINITE or "o" in self.codes[lead.start : lead.stop]
        ):
            verb.negated = verb.negated or lead.negated or before == "nor"
        elif verb.passive:
            verb.negated = verb.negated or lead.negated
        verb.source = "shared"
        self._join_series(verb)

    def _join_series(self, verb: Verb) -> None:
        self.clause.series.append(verb)
        if self.clause.outer:
            self.clause.outer.series.append(verb)

    def _add_infinitive(self, verb: Verb) -> None:
        earlier = attachment.continued_infinitive(self.wording, self.clause, verb)
        if earlier:
            self._coordinate(verb, earlier)
            return
        verb.role = Role.INFINITIVE
        verb.governor, verb.trigger = attachment.governor(self.wording, self.clause, verb)
        governor = verb.governor
        if governor and governor.clause is not self.clause and not self.clause.anchor:
            self.clause = verb.clause = governor.clause
        verb.depth = min((governor or self.clause).depth + 1, 2 * _DEEPEST)
        self._close(verb.start, verb.depth)
        if self.clause.anchor and not self.clause.head and verb.trigger >= 0:
            self.clause.head = verb
        self._join_series(verb)

    def _add_participle(self, verb: Verb) -> None:
        verb.trigger = attachment.gerund_trigger(self.wording, self.clause, verb)
        verb.governor = last = self.clause.last
        verb.depth = min((verb.governor or self.clause).depth + 1, 2 * _DEEPEST)
        before = self.codes[verb.start - 1] if verb.start else "."
        if verb.trigger >= 0 or (last and last.stop == verb.start and verb.form == "g"):
            verb.role = Role.INFINITIVE
            self._join_series(verb)
            return
        verb.role = Role.PARTICIPLE
        if before == "," and verb.form == "g" and self.clause.head:
            verb.subject, verb.source = self.clause.head.subject, "shared"
        elif before in "NZC,":
            verb.subject = antecedent(self.wording, verb.start)
            verb.source = "set off" if before == "," else "antecedent"
        self._close(verb.start, 0 if before == "," and verb.form == "g" else verb.depth)

    def _add_finite(self, verb: Verb) -> None:
        if self.clause.head:
            self._choose_clause(verb)
        elif self._leaves_verbless_condition(verb):
            self._return_to_main(verb.start - 2)
        elif self._starts_contact_clause(verb.start) and (
            holds_subject(self.wording, self.clause, verb.start - 1)
            and _FINITE_VERB.search(self.codes, verb.stop, verb.stop + 40)
        ):
            self._open_contact_clause(verb.start - 1)
        clause = verb.clause = self.clause
        verb.depth = clause.depth
        if clause.head:
            verb.subject, verb.source = (clause.last_subject, "shared")
            self._close(verb.start, clause.depth)
            earlier = clause.series[-1] if clause.series else None
            if earlier and (earlier.modal, earlier.negated) != (verb.modal, verb.negated):
                clause.series = []
            if earlier and earlier.end - earlier.stop <= 2 and earlier.form:
                earlier.following = verb
        else:
            clause.head = verb
            verb.subject, verb.source = self._first_subject(verb)
            follows = not self.verbs or verb.subject[0] >= self.verbs[-1].stop
            cut = verb.subject[0] if verb.source == "own" and follows else verb.start
            self._close(cut, clause.depth)
            for condition in clause.conditions[-1:]:
                if condition.start < verb.subject[0]:
                    condition.end = min(condition.end, verb.subject[0])
            if verb.subject == NOWHERE and verb.form == "b" and not verb.modal:
                verb.role = Role.IMPERATIVE
        clause.last_subject = verb.subject
        self._join_series(verb)
        inverted = attachment.inverted_subject(self.wording, verb)
        if inverted:
            verb.subject = clause.last_subject = inverted
            verb.source, verb.role = "own", Role.FINITE

    def _leaves_verbless_condition(self, verb: Verb) -> bool:
        """Whether this is the main verb of "To the extent possible, you must"."""
        clause = self.clause
        if clause.kind is not Kind.CONDITION or not (clause.parent and clause.parent.fronted):
            return False
        before = self.codes[max(clause.start, verb.start - 40) : verb.start]
        return (
            before.endswith((",O", ",Z"))
            and before.count(",") == 1
            and bool(verb.modal or verb.word == "agree")
        )

    def _first_subject(self, verb: Verb) -> tuple[Span, str]:
        clause = self.clause
        subject = find_subject(self.wording, clause, verb.start)
        if subject != NOWHERE:
            return subject, "own"
        if clause.antecedent != NOWHERE:
            return clause.antecedent, "antecedent"
        if clause.outer and not clause.outer.head:
            outer = clause.outer
            subject = find_subject(self.wording, outer, outer.end or clause.start)
            if verb.modal or verb.form != "b" or actor_at(self.wording, subject).is_person:
                return subject, "shared"
        if clause.anchor and (verb.modal or verb.form != "b"):
            return clause.anchor.subject, "shared"
        return NOWHERE, "none"

    def _starts_contact_clause(self, place: int) -> bool:
        """Whether the verb at `place` is like that of "the copies you make"."""
        return self.codes[max(place - 2, 0) : place] in ("NO", "ZO") and (
            self.wording.lower[place - 1] not in ("itself", "themselves", "himself", "yourself")
        )

    def _open_contact_clause(self, start: int) -> None:
        noun = antecedent(self.wording, start)
        self._push(Kind.RELATIVE, start, loose=False, start=start).antecedent = noun

    def _choose_clause(self, verb: Verb) -> None:
        """Find the clause of a finite verb, when the present clause has one already."""
        codes, clause = self.codes, self.clause
        waiting = attachment.waiting_clause(clause)
        floor = (clause.last or verb).stop
        start = self.wording.start_of(NOUN_PHRASE_WITH_PREPOSITIONS, verb.start, floor)
        if codes[verb.start - 1] == "O" and verb.start > floor:
            start = verb.start - 1
        before = codes[start - 1]
        last = clause.last
        if last and last.role is Role.PARTICIPLE and codes[last.start - 1 : last.stop] == "&g":
            if not waiting and "," not in codes[floor : verb.start]:  # "but changing it is"
                self._begin_sibling(attachment.joined_clause(clause, True), last.start, last.start)
                return
        if start == verb.start:
            if waiting and before != "&":
                self.clause = waiting
            elif before == "," and (joint := codes.rfind(",&", floor, start - 1)) >= 0:
                self._begin_sibling(attachment.joined_clause(clause, True), joint + 2, joint)
            else:
                set_off = "," in codes[start - 2 : start] or self.wording.lower[start - 1] == "but"
                self.clause = attachment.joined_clause(clause, set_off)
        elif before == "&" or (before == "R" and codes[start - 2] == "&"):
            self._read_conjoined_subject(waiting, floor, start)
        elif waiting and not (self._starts_contact_clause(verb.start) and not verb.modal):
            self.clause = waiting
        elif before in ",-":
            joint = codes.rfind(",&", floor, start)
            start = joint + 2 if joint >= 0 else start
            self._begin_sibling(attachment.joined_clause(clause, True), start, start - 1)
        elif clause.last and clause.last.word in SAYING and start - floor <= 1:
            self._push(Kind.COMPLEMENT, start, loose=False, start=start)
        elif (joint := codes.rfind(",&", floor, start)) >= 0 and not self._starts_contact_clause(
            verb.start
        ):
            self._begin_sibling(attachment.joined_clause(clause, True), joint + 2, joint)
        elif before in "RP" and codes[start - 2] == ",":
            self._begin_sibling(attachment.joined_clause(clause, True), start, start - 2)
        elif before in "NZ":
            self._open_contact_clause(start)
        else:
            self._push(Kind.COMPLEMENT, start, loose=False, start=start)

    def _read_conjoined_subject(self, waiting: Clause | None, floor: int, start: int) -> None:
        """Tell "and the vendor may" from the end of a subject such as "A and B may"."""
        codes, clause = self.codes, self.clause
        set_off = "," in codes[start - 3 : start]
        if waiting and not set_off and codes[start] != "O" and "," in codes[floor:start]:
            self.clause = waiting
            return
        if waiting and not waiting.fronted and codes[start] != "O":
            self.clause = waiting
            return
        joint = codes.rfind(",&", floor, start)
        if joint >= 0 and codes[start] != "O":
            start, set_off = joint + 2, True
        elif codes[start] in "NJ" and (joint := codes.rfind("&D", floor, start)) >= 0:
            start = joint + 1
        model = clause if waiting else attachment.joined_clause(clause, set_off)
        self._begin_sibling(model, start, start - 1).conditions = model.conditions[:]


def _limit_series(clause: Clause, condition: Condition) -> None:
    for verb in clause.series:
        if condition not in verb.conditions:
            verb.conditions.append(condition)
    clause.series = [verb for verb in clause.series if len(verb.conditions) < _MOST_CONDITIONS]


def _reports(verb: Verb | None, before: str) -> bool:
    """Whether "that" opens what `verb` reports, as in "tell users that"."""
    return before in "OR," or bool(verb and verb.word in SAYING)
