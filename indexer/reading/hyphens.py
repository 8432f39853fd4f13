"""Words that a line end cut in two."""

import re
from functools import cached_property

from licet.indexer.reading.content import SOFT_HYPHEN
from licet.indexer.reading.vocabulary import known_words, word_set

WORD_OR_COMPOUND = re.compile(r"[^\W\d_]+(?:-[^\W\d_]+)*")
_BREAK = re.compile(rf"([-{SOFT_HYPHEN}])(?<=\S.)(\n+)(\S*[^-{SOFT_HYPHEN}\s]|(?=\S))")
_OLD_BREAK = re.compile(r"- (?<=[A-Za-z]{2}- )(?=([A-Za-z]{2,}))")
_LETTERS = re.compile(r"[^\W\d_]*")
_ADDRESS = re.compile(r"://|www\.|@")
_LONGEST_WORD = 60
_PREFIXES = word_set("non self cross third royalty well")
_SUSPENDED = word_set("and or and/or nor")  # As in "pre- and post-release".


class Mender:
    """Joins the cut words of one document, whose own spelling settles the doubtful ones."""

    def __init__(self, lines: list[str]) -> None:
        self._lines = lines

    @cached_property
    def _own_words(self) -> frozenset[str]:
        return frozenset(WORD_OR_COMPOUND.findall("\n".join(self._lines).lower()))

    def mend(self, text: str) -> str:
        """Move each line break that cuts a word to the end of that word."""
        if "-\n" in text or SOFT_HYPHEN in text:
            text = _BREAK.sub(self._join, text).replace(SOFT_HYPHEN, "")
        return _OLD_BREAK.sub(_close_gap, text) if "- " in text else text

    def _join(self, cut: re.Match[str]) -> str:
        hyphen, breaks, tail = cut.groups()
        head = cut.string[max(0, cut.start() - _LONGEST_WORD) : cut.start()].split()[-1]
        if hyphen == SOFT_HYPHEN:
            return tail + breaks
        suspended = tail.lower() in _SUSPENDED and head[-1] != "-"
        if not head.strip("-") or (suspended and (head + tail).lower() not in known_words()):
            return cut[0]
        return ("-" if self._keeps_hyphen(head, tail) else "") + tail + breaks

    def _keeps_hyphen(self, head: str, tail: str) -> bool:
        left, right = _leading_letters(head[::-1])[::-1], _leading_letters(tail)
        if len(left) < 2 or len(right) < 2 or _ADDRESS.search(head + tail):
            return True
        if left[-1].isupper() != right[0].isupper():
            return True
        left, right = left.lower(), right.lower()
        solid, compound, known = left + right, f"{left}-{right}", known_words()
        if left in _PREFIXES:
            return True
        if (solid in self._own_words) != (compound in self._own_words):
            return compound in self._own_words
        if compound in known:
            return True
        return solid not in known and left in known and (right in known or len(left) > 5)


def _close_gap(gap: re.Match[str]) -> str:
    """Mend "non- exclusive", which is left where text was unwrapped carelessly."""
    left = _leading_letters(gap.string[max(0, gap.start() - _LONGEST_WORD) : gap.start()][::-1])
    left, right, known = left[::-1].lower(), gap[1].lower(), known_words()
    if right in _SUSPENDED or gap.string[gap.start() - 1].isupper() != gap[1][0].isupper():
        return gap[0]
    if left == "non" or f"{left}-{right}" in known:
        return "-"
    return "" if left + right in known and not {left, right} <= known else gap[0]


def _leading_letters(text: str) -> str:
    return text[: found.end()] if (found := _LETTERS.match(text)) else ""
