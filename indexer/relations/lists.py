"""Keep track of the lists that are open in a sentence."""

import re
from dataclasses import dataclass

from licet.indexer.relations.structure import Clause, Verb

_DEEPEST = 6


@dataclass(slots=True)
class OpenList:
    outer: Clause  # The clause that introduces the items.
    anchor: Verb | None  # The verb that they may continue.
    marker: str = ""  # The latest one, without brackets; empty for items between semicolons.


class Lists:
    def __init__(self) -> None:
        self.open: list[OpenList] = []

    def begin(self, outer: Clause, anchor: Verb | None, marker: str = "") -> OpenList:
        del self.open[_DEEPEST:]
        self.open.append(OpenList(outer, anchor, marker))
        return self.open[-1]

    def resume(self, marker: str) -> OpenList | None:
        """Return the list that `marker` continues, and close those inside it."""
        for level in reversed(range(len(self.open))):
            found = self.open[level]
            if _follows(marker, found.marker):
                del self.open[level + 1 :]
                found.marker = marker
                return found
        return None


def _follows(marker: str, earlier: str) -> bool:
    if not earlier:
        return False
    if len(marker) == len(earlier) == 1 and ord(marker) == ord(earlier) + 1:
        return True
    return marker not in ("a", "i", "1") and _style(marker) == _style(earlier)


def _style(marker: str) -> str:
    if marker.isdigit():
        return "number"
    return "roman" if re.fullmatch("[ivx]+", marker) else "letter" if marker.isalpha() else marker
