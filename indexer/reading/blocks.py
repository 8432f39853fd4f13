"""Undo hard wrapping: decide which line breaks are meant."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from licet.indexer.reading.boundaries import CLOSERS, ends_between
from licet.indexer.reading.headings import is_title
from licet.indexer.reading.hyphens import Mender
from licet.indexer.reading.layout import CELL_SEPARATOR, FULL, NARROWEST_WRAP, WIDEST_WRAP, Layout
from licet.indexer.reading.markers import (
    MARKER,
    Marker,
    Position,
    ends_item,
    inline_markers,
    is_believable,
    parse_marker,
)
from licet.indexer.reading.signs import UNTICKED
from licet.indexer.reading.vocabulary import (
    ACTS,
    DANGLING,
    OPENERS,
    REFERRING,
    ends_in_answer,
    word_set,
)

_RULE = " -=_*~#+/\\|.^—–─━═│║┌┐└┘╔╗╚╝\xad"
_LOOK_AROUND = 30  # Lines in which to look for the rest of an inline list.
_NUMBER_WORDS = "one two three four five six seven eight nine ten eleven twelve"
_NUMERALS = {word: str(number) for number, word in enumerate(_NUMBER_WORDS.split(), 1)}
_DASH_LIKE = "-–—*+o"  # Bullets that also occur in running text.
# Parties and defined terms are capitalised in the middle of a sentence too.
_STARTERS = OPENERS - word_set("a i you your licensee licensor licensed customer use subject")
_LOWER_CASE_WORD = re.compile(r"[(\"“]?[^\W\d_A-Z][^\W\d_]*+(?!:/|[.@]\w)")
_PLAIN_TITLE = re.compile(r"(?:\S{1,6} +)?(?:What|How|Who|Why)\b[^,;]{0,50}")
_COPYRIGHT = re.compile(r"(?i)(?:portions )?(?:copyright\b.{0,8}(?:©|\(c\)|\d{4})|©|\(c\) \d{4})")


class Block(NamedTuple):
    """A paragraph, list item or title."""

    text: str  # It keeps one line break for each line that it runs over.
    row: int  # The index in the layout of its first line.
    indent: int
    styled: bool  # The format marks it as a heading.


def find_blocks(layout: Layout) -> Iterator[Block]:
    """Yield the blocks of `layout` in order."""
    lines = [line.strip() if line.strip(_RULE) else "" for line in layout.lines]
    mender = Mender(lines)
    for start, end in _Unwrapper(layout, lines).spans():
        written = layout.lines[start]
        text = mender.mend("\n".join(lines[start:end]))
        yield Block(text, start, len(written) - len(written.lstrip()), start in layout.headings)


def _first_word(line: str) -> str:
    return line[:40].partition(" ")[0].strip('"“”,.:;()').lower()


def _last_word(line: str) -> str:
    return line[-40:].rpartition(" ")[2].lower()


def _dangles(line: str) -> bool:
    """Whether no sentence could end here. The "A" of "Exhibit A" is no article."""
    if _last_word(line) not in DANGLING or ends_in_answer(line):
        return False
    return not line.endswith(" A") or line.isupper()


class _Unwrapper:
    """Walks the lines once, deciding at each whether a new block starts."""

    def __init__(self, layout: Layout, lines: list[str]) -> None:
        self.layout = layout
        self.lines = lines
        self.seen: set[Position] = set()  # Of the markers that have started a block.
        # Of the open block:
        self.start = 0
        self.marker: Marker | None = None
        self.only_marker = False  # Its first line holds nothing but the marker.
        self.unmarked = False  # It may be an item of a list that has no markers.
        # Of the run of lines between two blank ones:
        self.end = 0
        self.width = 0
        self.one_a_line = False

    def spans(self) -> Iterator[tuple[int, int]]:
        """Yield the range of lines of each block."""
        lines, headings, flowing = self.lines, self.layout.headings, self.layout.flowing
        blanks = [-1, *(index for index, line in enumerate(lines) if not line), len(lines)]
        last = -1
        for before, self.end in pairwise(blanks):
            paragraph = lines[before + 1 : self.end]
            if len(paragraph) > 1:
                # A few short lines do not show how much room there was.
                least = NARROWEST_WRAP if len(paragraph) < 5 else 0
                self.width = min(max(least, *map(len, paragraph)), WIDEST_WRAP)
                self.one_a_line = _is_one_a_line(paragraph)
            for index, line in enumerate(paragraph, before + 1):
                marker = self._marker(line) if MARKER.match(line) else None
                if last < 0:
                    breaks = True
                elif index in flowing or (last == self.start and self.only_marker):
                    breaks = False
                elif index in self.layout.starts or (
                    headings and (index in headings) != (last in headings)
                ):
                    breaks = True
                elif index > last + 1:
                    breaks = not (self._cites(last) if marker else self._runs_over_gap(last, line))
                elif marker:
                    breaks = self._starts_item(index, marker)
                elif line[0].islower():
                    breaks = lines[last][-1] in ":;." or self.unmarked
                    breaks = breaks and self._starts_unmarked_item(index)
                else:
                    breaks = self._starts_paragraph(index)
                if breaks:
                    if last >= 0:
                        yield self.start, last + 1
                    self._open(index, marker, lines[last] if last >= 0 else "")
                last = index
        if last >= 0:
            yield self.start, last + 1

    def _marker(self, line: str) -> Marker | None:
        if found := MARKER.match(line):
            marker = parse_marker(found[0])
            if is_believable(marker, line[found.end() :], self.seen):
                return marker
        return None

    def _open(self, index: int, marker: Marker | None, above: str) -> None:
        line = self.lines[index]
        continued = self.unmarked and (line[0].islower() or _first_word(line) in ACTS)
        self.unmarked = marker is None and (above.endswith(":") or continued)
        self.only_marker = marker is not None and MARKER.fullmatch(line) is not None
        self.start, self.marker = index, marker
        if marker:
            self.seen.update(marker.positions)

    def _is_title(self, index: int, *, expected: bool = False) -> bool:
        """Whether this line is all of the open block, and a title."""
        line = self.lines[index]
        if self.marker and (found := MARKER.match(line)):
            line = line[found.end() :]
        return index == self.start and is_title(line, expected=expected or bool(self.marker))

    def _cites(self, index: int) -> bool:
        """Whether this line ends in "Section" or the like, so that a number must follow."""
        line = self.lines[index]
        if _last_word(line) not in REFERRING or index in self.layout.headings:
            return False
        is_short_section = self.marker and index == self.start and len(line) < NARROWEST_WRAP
        ends_title = self._is_title(index) and not line.rpartition(" ")[0].endswith(".")
        return not (is_short_section or ends_title)

    def _follows_typed_break(self, index: int) -> bool:
        """Whether the line above did not end for lack of room."""
        length = len(self.lines[index - 1])
        if length >= FULL * self.width:
            return length > WIDEST_WRAP
        return length + len(self.lines[index].partition(" ")[0]) < self.width

    def _runs_over_gap(self, last: int, line: str) -> bool:
        """Whether a sentence goes on after a blank line, as it does after a page break."""
        above = self.lines[last]
        if above.rstrip(CLOSERS).endswith((".", ":", "?", "!")) or last in self.layout.headings:
            return False
        if CELL_SEPARATOR in above or (_PLAIN_TITLE.fullmatch(above) and line[0].isupper()):
            return False  # A row that ends in "No", or "What you can do", only seems unfinished.
        item_end = ends_item(above)
        if (self.marker or self.unmarked) and (item_end or _first_word(line) in ACTS):
            return _dangles(above) and not item_end
        if _LOWER_CASE_WORD.match(line) and line.lstrip('("“')[:1].islower():
            return not self._is_title(last) and not _COPYRIGHT.match(above)
        return _dangles(above) and not item_end

    def _starts_paragraph(self, index: int) -> bool:
        """Whether a line that has no marker and starts with a capital starts a block."""
        above, line = self.lines[index - 1], self.lines[index]
        alone = index - 1 == self.start
        if self.one_a_line or (alone and _is_notice(above, line)):
            return True
        if CELL_SEPARATOR in line and (CELL_SEPARATOR in above or ends_between(above, line)):
            return True
        if (
            alone
            and UNTICKED in above
            and len(above) < NARROWEST_WRAP
            and ends_between(above, line)
        ):
            return True  # Or the empty box would cancel the next sentence too.
        if not self._follows_typed_break(index):
            return False
        if ends_in_answer(above):
            return True
        if above.endswith(":") or ends_between(above, line):
            return True
        word = _first_word(line)
        if ends_item(above):
            return self.unmarked and word in ACTS
        if above.endswith((",", "-")) or _dangles(above) or line[0] == "(":
            return False
        if line.isupper():  # Here a title and the start of a sentence look alike.
            opens = word in _STARTERS or self.marker is not None
            return opens and self._is_title(index - 1)
        if self._is_title(index - 1, expected=True):
            return not (self.marker and line.partition(" ")[0].endswith("."))  # A title's end.
        if alone and not above.rpartition(" ")[2].istitle():
            return word in OPENERS or len(above) < FULL * FULL * self.width or self.unmarked
        return word in _STARTERS

    def _starts_unmarked_item(self, index: int) -> bool:
        above = self.lines[index - 1]
        if _first_word(self.lines[index]) not in ACTS:
            return False
        if above.endswith(":"):
            return self._follows_typed_break(index)
        if not self.unmarked or not self.lines[self.start][0].islower():
            return False
        if (ends_item(above) and ";" in above[-8:]) or above.endswith("."):
            return True
        return not _dangles(above) and self._follows_typed_break(index)

    def _starts_item(self, index: int, marker: Marker) -> bool:
        """Whether a marker starts its line by design, and not because wrapping put it there."""
        above, line = self.lines[index - 1], self.lines[index]
        if self._cites(index - 1) or _repeats_number(above, marker):
            return False
        if _first_word(line) in REFERRING and _dangles(above) and not ends_item(above):
            return False  # "as described in", and then "Section III."
        sibling = self.marker is not None and marker.follows(self.marker.positions)
        if sibling and not marker.bare and not self._has_inline_predecessor(index, marker):
            return True
        if ends_between(above, line):
            return True
        punctuated = above.endswith(":") or ends_item(above)
        below = self.lines[index : min(self.end, index + _LOOK_AROUND)]
        if not marker.label:
            if line[0] not in _DASH_LIKE or punctuated or self._follows_typed_break(index):
                return True
            return any(other[:2] == line[:2] for other in below[1:4])
        if self._has_inline_predecessor(index, marker) or _has_inline_successor(marker, below):
            return False
        if self._is_title(index - 1):
            return True
        if marker.bare:
            return False
        if self._follows_typed_break(index):
            return True
        if marker.first and not punctuated:  # "provided that" and a list, or "one (1) copy".
            found = filter(None, map(MARKER.match, below))
            return any(parse_marker(other[0]).follows(marker.positions) for other in found)
        return punctuated and (marker.first or marker.follows(self.seen) or "." in marker.label)

    def _has_inline_predecessor(self, index: int, marker: Marker) -> bool:
        """Whether the open block holds, before this marker, the one that comes before it."""
        above = " ".join(self.lines[max(self.start, index - _LOOK_AROUND) : index])
        if above.endswith("."):
            return False
        return any(marker.follows(other.positions) for _, other in inline_markers(above))


def _repeats_number(above: str, marker: Marker) -> bool:
    """Whether the marker is the "(2)" of "two (2) years"."""
    return marker.bracketed and _NUMERALS.get(_last_word(above)) == marker.label


def _has_inline_successor(marker: Marker, lines: list[str]) -> bool:
    """Whether, before its sentence ends, the list that `marker` opens goes on inside a line."""
    if not marker.first:
        return False
    for index, line in enumerate(lines):
        if index and (found := MARKER.match(line)):
            if (leading := parse_marker(found[0])) == marker:
                break
            marker = leading if leading.follows(marker.positions) else marker
        if any(other.follows(marker.positions) for _, other in inline_markers(line)):
            return True
        if line.endswith("."):
            break
    return False


def _is_one_a_line(paragraph: list[str]) -> bool:
    """Whether these are statements or names, one a line, that were typed without full stops."""
    if not all(line[0].isupper() for line in paragraph):
        return False
    width = max(map(len, paragraph))
    if width > NARROWEST_WRAP and all(len(line) >= FULL * width for line in paragraph[:-1]):
        return False
    return not any(line.isupper() or line[-1] in ",;-." or _dangles(line) for line in paragraph)


def _is_notice(above: str, line: str) -> bool:
    """Whether `above` is a copyright notice that ends, without a full stop, before `line`."""
    if not _COPYRIGHT.match(above) or _dangles(above):
        return False
    return _first_word(line) in _STARTERS or _COPYRIGHT.match(line) is not None
