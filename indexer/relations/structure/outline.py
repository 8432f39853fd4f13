"""Follow a sentence's clauses and lists as they open and close."""

import re
from bisect import bisect_left

from licet.indexer.relations.structure import attachment
from licet.indexer.relations.structure.lexicon import SAYING
from licet.indexer.relations.structure.parts import ClauseNode, ConditionSpan, Kind, Verb
from licet.indexer.relations.structure.subjects import antecedent, noun_phrases
from licet.indexer.relations.structure.words import Words

DEEPEST = 16  # Deeper clauses and verbs count as siblings, which keeps every climb short.
_CLOSING_LIMIT = re.compile(r"i[^;:.L(IM,]{1,40}(?=[;:.L(]|$)")
_LIMITING_ASIDE = re.compile(r"\(&?[iI][^(]*")
# After a semicolon: a list marker, or a condition with no rule of its own after it.
_GOES_ON = re.compile(".?L|[iI](?![^;:.L(]{1,60},(?:O|D?[NZ]{1,3})M)")
_LIMIT = re.compile("[ir]|&!")
_BARE_VERB = re.compile("&?R?b")
_PROVISO_OPENERS = frozenset(["provided", "providing", "as", "so", "on", "under", "with", "only"])
_SUPPOSING = frozenset(["as", "before", "even", "so", "until", "whether"])
_MOST_CONDITIONS = 3
_DEEPEST_LIST = 6


class Outline:
    """The verbs of one sentence in order, its list items, and its main clauses."""

    def __init__(self, words: Words) -> None:
        self.words = words
        self.codes = words.codes
        self.verbs: list[Verb] = []
        self.items: list[ClauseNode] = []
        self.clause = ClauseNode("main", 0)  # The one being read.
        self.roots = [self.clause]
        self.is_limited = bool(_LIMIT.search(self.codes))  # Whether any verb can have a condition.
        self._open: list[Verb] = []  # Verbs whose objects are still being read.
        self._lists: list[ClauseNode] = []  # The latest item of each open list.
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
                is_supposed = self.words.lower[place] in _SUPPOSING
                kind: Kind = "condition" if is_supposed else "adverbial"
                self.push(kind, place, loose=self._set_off(place))
            case "W" | "t":
                self._open_relative(place)
            case "L":
                self._read_marker(place)
            case ":":
                self._read_colon(place)
            case ";" if not _GOES_ON.match(self.codes, place + 1):
                self._read_semicolon(place)
            case "." if self._ends_sentence(place):
                self._lists.clear()
                self._begin_root(place)
            case "(":
                self._open_aside(place)

    def _ends_sentence(self, place: int) -> bool:
        """Whether a period has a sentence after it, as in a table's row, and is no abbreviation."""
        goes_on = self.codes[place + 1 : place + 2] in ",;" or self.words.word(place + 1).islower()
        is_name = not self.clause.head and self.words.lower[self.clause.start] == "neither"
        return not goes_on and not is_name

    def _set_off(self, place: int) -> bool:
        return self.codes[place - 1 : place] in (",", ";", "-")

    def close(self, place: int, depth: int = 0) -> None:
        """End, at `place`, the objects of the verbs that are `depth` deep or deeper."""
        while self._open and self._open[-1].depth >= depth:
            verb = self._open.pop()
            verb.end = max(place, verb.stop)
            if verb.clause.within:
                verb.clause.within.end = max(verb.clause.within.end, verb.end)

    def push(self, kind: Kind, place: int, *, loose: bool, start: int | None = None) -> ClauseNode:
        """Open a subordinate clause. A loose one is no part of the object before it."""
        parent = self.clause
        if parent.depth > DEEPEST and parent.parent:
            parent, loose = parent.parent, True
        if not parent.head and not noun_phrases(self.words, parent, place):
            parent.fronted = True
        if loose:
            self.close(place)
        depth = (parent.last or parent).depth + 1
        start = place + 1 if start is None else start
        self.clause = ClauseNode(kind, start, depth, parent, parent.last, within=parent.within)
        return self.clause

    def _open_condition(self, place: int) -> None:
        while self.clause.parent and self.clause.head and self._ends_before_condition(place):
            self.clause = self.clause.parent
        limited, self.is_limited = self.clause, True
        word = self.words.lower[place]
        kind: Kind = "proviso" if word in _PROVISO_OPENERS else "condition"
        condition = ConditionSpan(place - self.codes.endswith("i", 0, place), place)  # "except if"
        if not limited.head:
            limited.conditions = [*limited.conditions, condition][:_MOST_CONDITIONS]
        else:
            self._limit(limited, condition, is_proviso=kind == "proviso")
        if word == "except" and self.codes[place + 1 : place + 2] in ("O", "D", "Z", "N", "P"):
            kind = "adverbial"  # "except that you may keep one copy" permits it.
        loose = word != "when" or self._set_off(place)
        self.push(kind, place, loose=loose).within = condition

    def _read_closing_limit(self, place: int) -> None:
        """Let ", subject to these terms" limit every verb of the list that it follows."""
        match = _CLOSING_LIMIT.match(self.codes, place)
        if match and self.clause.head:
            self._limit(self.clause.joined(), ConditionSpan(*match.span()))

    def _limit(self, clause: ClauseNode, limit: ConditionSpan, *, is_proviso: bool = False) -> None:
        """Limit the clause's latest verbs, or a whole list if the limit stands apart after it."""
        before = self.words.text[self.words.ends[limit.start - 2] : self.words.starts[limit.start]]
        is_apart = ";" in before or "each case" in before or (is_proviso and "," in before)
        limited = (is_apart and limit.start > self._last_marker and clause.outer) or clause
        for verb in limited.series:
            verb.conditions.append(limit)
        limited.series = [it for it in limited.series if len(it.conditions) < _MOST_CONDITIONS]

    def return_to_main(self, place: int) -> None:
        waiting = self.clause.waiting_parent()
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
        last, is_that = self.clause.last, self.codes[place] == "t"
        reports = before in "OR," or (last and last.word in SAYING and place - last.stop < 5)
        if is_that and before in "&," and self.clause.kind == "complement":
            self.begin_sibling(self.clause, place + 1, place)
        elif is_that and before == "&" and (proviso := self._open_proviso()):
            self.begin_sibling(proviso, place + 1, place)  # "provided that A, and that B"
        elif before in "NZCDO,PfR" and not (is_that and reports):
            start = place - (before in "Pf")
            self.push("relative", start, loose=self._set_off(start), start=place + 1)
            self.clause.antecedent = antecedent(self.words, place)
        elif before == "&" and self.clause.kind == "relative":
            self.begin_sibling(self.clause, place + 1, place)
        elif self.words.lower[place] == "where" and not last:
            self._open_condition(place)
        else:
            self.push("complement", place, loose=False)

    def _open_proviso(self) -> ClauseNode | None:
        """Return the proviso that is being read, perhaps from within one of its own clauses."""
        clause = self.clause
        while clause.kind in ("relative", "complement") and clause.parent:
            clause = clause.parent
        return clause if clause.kind == "proviso" else None

    def begin_sibling(self, model: ClauseNode, start: int, cut: int) -> ClauseNode:
        self.close(cut, model.depth)
        self.clause = ClauseNode(model.kind, start, model.depth, model.parent, model.host)
        self.clause.antecedent, self.clause.within = model.antecedent, model.within
        return self.clause

    def _begin_root(self, place: int) -> None:
        self.end_item(place)
        self.clause = ClauseNode("main", place + 1)
        self.roots.append(self.clause)

    def _read_marker(self, place: int) -> None:
        marker = self.words.lower[place].strip("()")
        # "may (a) copy it, but may not (b) sell it" numbers on, under a new verb.
        is_new = self.codes.endswith(("!", "!:", "!T", "!T:"), 0, place)
        for level, item in reversed([*enumerate([] if is_new else self._lists)]):
            if _follows(marker, item.marker):
                del self._lists[level:]
                self._begin_item(place, item.outer or item, item.anchor).marker = marker
                return
        if self.codes[place - 1] == ",":
            self.return_to_main(place - 1)  # "If you leave, (a) you must"
        self._begin_item(place, self.clause, self.clause.last).marker = marker

    def _read_colon(self, place: int) -> None:
        if self.codes[place - 1] in "NZO,R":
            self.return_to_main(place)  # "If you sublet it: (a) you must"
        if anchor := attachment.announcing_verb(self.words, self.verbs, place):
            self.close(place)
            self.clause, anchor.clause.last = anchor.clause, anchor
        if self.codes[place + 1 : place + 2] != "L":
            self._begin_item(place, self.clause, self.clause.last)

    def _read_semicolon(self, place: int) -> None:
        proviso, root = self._open_proviso(), self.roots[-1]
        if self._lists:
            item = self._lists.pop()
            self._begin_item(place, item.outer or item, item.anchor).marker = item.marker
        elif proviso and proviso.head and _BARE_VERB.match(self.codes, place + 1):
            self._begin_item(place, proviso, proviso.head)  # "provided that you pay; keep it; and"
        else:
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

    def _begin_item(self, place: int, outer: ClauseNode, anchor: Verb | None) -> ClauseNode:
        self.end_item(place)
        item = self.begin_sibling(outer, place + 1, place)
        item.outer, item.anchor = outer, anchor or outer.anchor
        outer.list_start = outer.list_start or place
        self.items.append(item)
        self._lists[_DEEPEST_LIST:] = [item]
        return item

    def _open_aside(self, place: int) -> None:
        self._lists.clear()
        self.end_item(place)
        self.clause = ClauseNode("main", place + 1)
        index = bisect_left(self.verbs, self.words.asides[place], key=lambda verb: verb.start)
        if index:
            host = self.clause.anchor = self.verbs[index - 1]
            limit = _LIMITING_ASIDE.match(self.codes, place)
            if limit and len(host.conditions) < _MOST_CONDITIONS:
                host.conditions.append(ConditionSpan(place + 1, limit.end()))


def _follows(marker: str, earlier: str) -> bool:
    """Whether two markers belong to one list, as (b) and (a) do, or (iv) and (ii)."""
    if len(marker) == len(earlier) == 1 and ord(marker) == ord(earlier) + 1:
        return True
    styles = {(each.isdigit(), each.isalpha(), not each.strip("ivx")) for each in (marker, earlier)}
    return marker not in ("a", "i", "1") and len(styles) == 1
