"""Follow a sentence's clauses and lists as they open and close."""

import re
from bisect import bisect_left

from licet.indexer.relations import attachment
from licet.indexer.relations.lexicon import SAYING
from licet.indexer.relations.lists import Lists, OpenList
from licet.indexer.relations.structure import NOWHERE, Clause, Condition, Kind, Verb
from licet.indexer.relations.subjects import antecedent, holds_subject
from licet.indexer.relations.wording import Wording

DEEPEST = 16  # Deeper clauses and verbs count as siblings, which keeps every climb short.
_CLOSING_LIMIT = re.compile(r"i[^;:.L(IM,]{1,40}(?=[;:.L(]|$)")
_LIMITING_ASIDE = re.compile(r"\(&?[iI]")
_CONDITION_AND_RULE = re.compile("I[^;:.L(]{1,60},(?:O|D?[NZ]{1,3})M")
_LIMIT = re.compile("[ir]|&!")
_BARE_VERB = re.compile("&?R?b")
_PROVISO_OPENERS = frozenset(["provided", "providing", "as", "so", "on", "under", "with", "only"])
_SUPPOSING = frozenset(["as", "before", "even", "so", "until", "whether"])
_MOST_CONDITIONS = 3


class Outline:
    """The verbs of one sentence in order, its list items, and its main clauses."""

    def __init__(self, wording: Wording) -> None:
        self.wording = wording
        self.codes = wording.codes
        self.verbs: list[Verb] = []
        self.items: list[Clause] = []
        self.clause = Clause("main", 0)  # The one being read.
        self.roots = [self.clause]
        self.is_limited = bool(_LIMIT.search(self.codes))  # Whether any verb can have a condition.
        self._open: list[Verb] = []  # Verbs whose objects are still being read.
        self._lists = Lists()
        self._last_marker = self.codes.rfind("L")

    def add(self, verb: Verb) -> None:
        """Record a verb of the present clause, whose object starts here."""
        self.verbs.append(verb)
        self._open.append(verb)
        clause = self.clause
        clause.last = verb
        parent = clause.parent
        if parent and parent.fronted and clause.kind != "relative" and verb.role == "finite":
            parent.floor = verb.stop

    def release(self) -> None:
        """Cut the cycles between verbs and clauses, which would cost a tenth more to collect."""
        for verb in self.verbs:
            del verb.clause, verb.following, verb.chained

    def join_series(self, verb: Verb) -> None:
        """Let the next condition limit `verb`."""
        self.clause.series.append(verb)
        if self.clause.outer:
            self.clause.outer.series.append(verb)

    def read_edge(self, code: str, place: int) -> None:
        match code:
            case "I":
                self._open_condition(place)
            case "i":
                self._read_closing_limit(place)
            case "Y":
                self.return_to_main(place)
            case "U":
                is_supposed = self.wording.lower[place] in _SUPPOSING
                kind: Kind = "condition" if is_supposed else "adverbial"
                self.push(kind, place, loose=self._set_off(place))
            case "W" | "t":
                self._open_relative(place)
            case "L":
                self._read_marker(place)
            case ":":
                self._read_colon(place)
            case ";" if self._ends_clause(place):
                self._read_semicolon(place)
            case "." if self._ends_sentence(place):
                self._lists.open.clear()
                self._begin_root(place)
            case "(":
                self._open_aside(place)

    def _ends_clause(self, place: int) -> bool:
        """Whether a semicolon has neither a list marker nor its own clause's condition after it."""
        if self.codes.startswith("I", place + 1):
            is_proviso = self.wording.lower[place + 1] in _PROVISO_OPENERS
            return not is_proviso and bool(_CONDITION_AND_RULE.match(self.codes, place + 1))
        return "L" not in self.codes[place + 1 : place + 3]

    def _ends_sentence(self, place: int) -> bool:
        """Whether a period has a sentence after it, as in a table's row, and is no abbreviation."""
        if self.codes[place + 1 : place + 2] in ",;" or self.wording.word(place + 1).islower():
            return False
        return bool(self.clause.head) or self.wording.lower[self.clause.start] != "neither"

    def _set_off(self, place: int) -> bool:
        return self.codes[place - 1 : place] in (",", ";", "-")

    def close(self, place: int, depth: int = 0) -> None:
        """End, at `place`, the objects of the verbs that are `depth` deep or deeper."""
        while self._open and self._open[-1].depth >= depth:
            verb = self._open.pop()
            verb.end = max(place, verb.stop)
            if verb.clause.within:
                verb.clause.within.end = max(verb.clause.within.end, verb.end)

    def push(self, kind: Kind, place: int, *, loose: bool, start: int | None = None) -> Clause:
        """Open a subordinate clause. A loose one is no part of the object before it."""
        parent = self.clause
        if parent.depth > DEEPEST and parent.parent:
            parent, loose = parent.parent, True
        if not parent.head and not holds_subject(self.wording, parent, place):
            parent.fronted = True
        if loose:
            self.close(place)
        depth = (parent.last or parent).depth + 1
        start = place + 1 if start is None else start
        self.clause = Clause(kind, start, depth, parent, parent.last, within=parent.within)
        return self.clause

    def _open_condition(self, place: int) -> None:
        while self.clause.parent and self.clause.head and self._ends_before_condition(place):
            self.clause = self.clause.parent
        limited, self.is_limited = self.clause, True
        word = self.wording.lower[place]
        kind: Kind = "proviso" if word in _PROVISO_OPENERS else "condition"
        if word == "if" and limited.head and "following" in self.wording.lower[place : place + 9]:
            kind = "proviso" if "you" in self.wording.lower[place : place + 3] else kind
        before = self.codes[max(place - 3, 0) : place]
        start = place - len(before) + len(before.rstrip("i&")) if before.endswith("i") else place
        condition = Condition(start, place)  # It takes in the "except" of "except to the extent".
        if not limited.head:
            limited.conditions = [*limited.conditions, condition][:_MOST_CONDITIONS]
        else:
            ends_list = place > self._last_marker and self._set_off(place)
            if limited.outer and ends_list and kind == "proviso":
                _limit_series(limited.outer, condition)
            _limit_series(limited, condition)
        if word == "except" and self.codes[place + 1 : place + 2] in ("O", "D", "Z", "N", "P"):
            kind = "adverbial"  # "except that you may keep one copy" permits it.
        loose = word != "when" or self._set_off(place)
        self.push(kind, place, loose=loose).within = condition

    def _read_closing_limit(self, place: int) -> None:
        """Let ", subject to these terms" limit every verb of the list that it follows."""
        match = _CLOSING_LIMIT.match(self.codes, place)
        if match and self.clause.head:
            limited = attachment.joined_clause(self.clause, set_off=True)
            _limit_series(limited, Condition(*match.span()))

    def return_to_main(self, place: int) -> None:
        waiting = attachment.waiting_clause(self.clause)
        if waiting and waiting.fronted and (self.clause.head or self.codes[place] == ","):
            self.close(place)
            if self.clause.within:
                self.clause.within.end = max(self.clause.within.end, place)
            self.clause, waiting.floor, waiting.fronted = waiting, place + 1, False

    def _ends_before_condition(self, place: int) -> bool:
        """Whether a condition at `place` limits the parent instead of the present clause."""
        if self.clause.kind == "relative":
            return bool(self.clause.parent and self.clause.parent.head)
        return self.clause.kind != "complement" and self.codes[place - 1] in ",;&"

    def _open_relative(self, place: int) -> None:
        before = self.codes[place - 1] if place else "."
        last = self.clause.last
        if self.wording.lower[place] == "how":
            self.push("relative", place, loose=False)  # "explains how it may be used"
        elif self.codes[place] == "t" and before in "&," and self.clause.kind == "complement":
            self.begin_sibling(self.clause, place + 1, place)
        elif self._adds_to_proviso(place) and (proviso := self._open_proviso()):
            self.begin_sibling(proviso, place + 1, place)  # "provided that A, and that B"
        elif before in "NZCDO,PfR" and not (
            self.codes[place] == "t" and _reports(last, place, before)
        ):
            noun = antecedent(self.wording, place)
            if noun == NOWHERE and self.clause.kind == "relative":
                noun = self.clause.antecedent
            start = place - (before in "Pf")
            self.push("relative", start, loose=self._set_off(start), start=place + 1)
            self.clause.antecedent = noun
        elif before == "&" and self.clause.kind == "relative":
            self.begin_sibling(self.clause, place + 1, place)
        elif self.wording.lower[place] == "where" and not last:
            self._open_condition(place)
        else:
            self.push("complement", place, loose=False)

    def _adds_to_proviso(self, place: int) -> bool:
        """Whether this is an "and that" which follows no other "that", as "a notice that" is."""
        follows_that = self.clause.kind == "relative" and self.codes[self.clause.start - 1] == "t"
        is_added = self.codes[place] == "t" and self.wording.lower[place - 1] == "and"
        return is_added and not follows_that

    def _open_proviso(self) -> Clause | None:
        """Return the proviso that is being read, perhaps from within one of its own clauses."""
        clause = self.clause
        while clause.kind in ("relative", "complement") and clause.parent:
            clause = clause.parent
        return clause if clause.kind == "proviso" else None

    def begin_sibling(self, model: Clause, start: int, cut: int) -> Clause:
        self.close(cut, model.depth)
        self.clause = Clause(model.kind, start, model.depth, model.parent, model.host)
        self.clause.antecedent, self.clause.within = model.antecedent, model.within
        return self.clause

    def _begin_root(self, place: int) -> None:
        self.end_item(place)
        self.clause = Clause("main", place + 1)
        self.roots.append(self.clause)

    def _read_marker(self, place: int) -> None:
        marker = self.wording.lower[place].strip("()")
        # "may (a) copy it, but may not (b) sell it" numbers on, under a new verb.
        is_new = self.codes.endswith(("!", "!:", "!T", "!T:"), 0, place)
        found = None if is_new else self._lists.resume(marker)
        if not found and self.codes[place - 1] == "," and self.clause.head:
            self.return_to_main(place - 1)
        self._begin_item(found or self._lists.begin(self.clause, self.clause.last, marker), place)

    def _read_colon(self, place: int) -> None:
        if self.codes[place - 1] in "NZO,R":
            self.return_to_main(place)  # "If you distribute it: (a) you must"
        if self.codes[place + 1 : place + 2] != "L":
            self._begin_item(self._lists.begin(self.clause, self.clause.last), place)

    def _read_semicolon(self, place: int) -> None:
        if self._lists.open:
            head = self.items[-1].head
            self._begin_item(self._lists.open[-1], place)
            if head and not head.first and head.role == "finite":
                self.clause.anchor = head  # The item was a sentence of its own, which goes on.
                self.clause.outer = head.clause
            return
        proviso = self._open_proviso()
        if proviso and proviso.head and _BARE_VERB.match(self.codes, place + 1):
            # "provided that you publish this; keep that; and give"
            self._begin_item(self._lists.begin(proviso, proviso.head), place)
            return
        if proviso and self.codes.startswith(("&", "t"), place + 1):
            self.begin_sibling(proviso, place + 1, place)
            return
        root = self.roots[-1]
        self._begin_root(place)
        self.clause.anchor = self._latest_ban(root.start) or root.head or root.anchor

    def _latest_ban(self, start: int) -> Verb | None:
        """Return the "may not" that "; rent it" continues in "may copy it but may not sell it"."""
        for verb in reversed(self.verbs[-DEEPEST:]):
            if verb.start >= start and verb.clause.kind == "main" and verb.lead.modal:
                return verb.lead if verb.lead.negated else None
        return None

    def end_item(self, place: int) -> None:
        self.close(place)
        for clause in (*self.items[-1:], self.roots[-1]):
            clause.end = clause.end or place

    def _begin_item(self, found: OpenList, place: int) -> None:
        self.end_item(place)
        outer = found.outer
        item = self.begin_sibling(outer, place + 1, place)
        item.outer, item.anchor = outer, found.anchor or outer.anchor
        if outer.kind == "relative":
            item.anchor = item.anchor or outer.host
        self.items.append(item)

    def _open_aside(self, place: int) -> None:
        self._lists.open.clear()
        self.end_item(place)
        self.clause = Clause("main", place + 1)
        index = bisect_left(self.verbs, self.wording.asides[place], key=lambda verb: verb.start)
        if index:
            host = self.clause.anchor = self.verbs[index - 1]
            if _LIMITING_ASIDE.match(self.codes, place) and len(host.conditions) < _MOST_CONDITIONS:
                limit = Condition(place + 1, self.wording.end_of_aside(place))
                host.conditions.append(limit)


def _limit_series(clause: Clause, condition: Condition) -> None:
    for verb in clause.series:
        if condition not in verb.conditions:
            verb.conditions.append(condition)
    clause.series = [verb for verb in clause.series if len(verb.conditions) < _MOST_CONDITIONS]


def _reports(verb: Verb | None, place: int, before: str) -> bool:
    """Whether "that" opens what `verb` reports, as in "tell users that"."""
    return before in "OR," or bool(verb and verb.word in SAYING and place - verb.stop < 5)
