"""Undo hard wrapping: decide which line breaks are meant."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from licet.indexer.reading.boundaries import CLOSERS, ends_between
from licet.indexer.reading.headings import is_title
from licet.indexer.reading.hyphens import Mender
from licet.indexer.reading.layout import Layout
from licet.indexer.reading.markers import MARKER, Marker, Position, is_believable, parse_marker
from licet.indexer.reading.vocabulary import ACTS, DANGLING, OPENERS, word_set

_RULE = " -=_*~#+/\\|.^—–─━═│║┌┐└┘╔╗╚╝"
_WIDEST_WRAP = 135  # A longer line was not wrapped.
_FULL = 0.7  # The share of the width from which a line may have ended for lack of room.
_LOOK_AROUND = 30  # Lines in which to look for the rest of an inline list.
ITEM_END = re.compile(r"(?:;|[;,] (?i:and|or|and/or|nor),?)$")
_INLINE_MARKER = re.compile(r"(?<=\S) +(\(?\w{1,5}\)|\w{1,2}\.)(?= |$)", re.MULTILINE)
_LOWER_CASE_WORD = re.compile(r"[(\"“]?[^\W\d_A-Z][^\W\d_]*+(?!:/|[.@]\w)")
_COPYRIGHT = re.compile(r"(?i)(?:portions )?(?:copyright\b.{0,8}(?:©|\(c\)|\d{4})|©|\(c\) \d{4})")
_REFERRING = word_set("""
    section sections subsection subsections clause clauses paragraph paragraphs article version
    item items
""")


class Block(NamedTuple):
    """A paragraph, list item or title."""

    text: str  # It keeps one line break for each line that it runs over.
    line: int
    indent: int
    styled: bool  # The format marks it as a heading.
    index_in_layout: int


def find_blocks(layout: Layout) -> Iterator[Block]:
    """Yield the blocks of `layout` in order."""
    lines = [line.strip() if line.strip(_RULE) else "" for line in layout.lines]
    mender = Mender(lines)
    for start, end in _Unwrapper(layout, lines).spans():
        written = layout.lines[start]
        yield Block(
            mender.mend("\n".join(lines[start:end])),
            layout.numbers[start],
            len(written) - len(written.lstrip()),
            start in layout.headings,
            start,
        )


def close_up(layout: Layout) -> Layout:
    """Undo double spacing, which a word processor gives to wrapped text that is pasted in."""
    lines = layout.lines
    if any(above.strip() and below.strip() for above, below in pairwise(lines)):
        return layout
    written = [line.rstrip() for line in lines if line.strip()]
    width = sorted(map(len, written))[len(written) * 9 // 10] if written else 0
    cut = sum(len(line) > _FULL * width and line[-1] not in ".:;" for line in written)
    if not 40 <= width <= _WIDEST_WRAP or cut < max(3, len(written) / 3):
        return layout
    return layout.select([i for i in range(len(lines)) if i == 0 or not lines[i - 1].strip()])


def _first_word(line: str) -> str:
    return line[:40].partition(" ")[0].strip('"“”,.:;()').lower()


def _last_word(line: str) -> str:
    return line[-40:].rpartition(" ")[2].lower()


class _Unwrapper:
    def __init__(self, layout: Layout, lines: list[str]) -> None:
        self.layout = layout
        self.lines = lines
        self.seen: set[Position] = set()  # Of the markers that have started a block.
        self.start = 0  # Of the open block.
        self.marker: Marker | None = None  # Of the open block.
        self.listed = False  # Whether the open block is an item, with or without a marker.

    def spans(self) -> Iterator[tuple[int, int]]:
        """Yield the range of lines of each block."""
        lines, headings, flowing = self.lines, self.layout.headings, self.layout.flowing
        blanks = [-1, *(index for index, line in enumerate(lines) if not line), len(lines)]
        last = -1
        for before, end in pairwise(blanks):
            if end == before + 1:
                continue
            paragraph = lines[before + 1 : end]
            width = max(map(len, paragraph))
            full = _FULL * min(width, _WIDEST_WRAP)
            one_a_line = len(paragraph) > 1 and _is_one_a_line(paragraph)
            for index, line in enumerate(paragraph, before + 1):
                marker = self._marker(line) if MARKER.match(line) else None
                above = lines[last]
                if last < 0:
                    breaks = True
                elif index in flowing:
                    breaks = False
                elif headings and (index in headings) != (last in headings):
                    breaks = True
                elif index > last + 1:
                    breaks = marker is not None or not self._runs_over_gap(last, line)
                elif marker:
                    breaks = self._starts_item(index, end, marker, len(above) < full)
                elif line[0].islower():
                    breaks = False
                elif len(above) < full or len(above) > _WIDEST_WRAP:
                    breaks = self._is_meant(index, full)
                else:
                    breaks = one_a_line or (last == self.start and _is_notice(above, line))
                if breaks:
                    if last >= 0:
                        yield self.start, last + 1
                    self._open(index, marker, above if last >= 0 else "")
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
        continued = self.listed and self.lines[index][0].islower()
        self.listed = marker is not None or above.endswith(":") or continued
        self.start, self.marker = index, marker
        if marker:
            self.seen.update(marker.positions)

    def _is_title(self, index: int, *, expected: bool = False) -> bool:
        """Whether this line is all of the open block, and a title."""
        line = self.lines[index]
        if self.marker and (found := MARKER.match(line)):
            line = line[found.end() :]
        return index == self.start and is_title(line, expected=expected or bool(self.marker))

    def _runs_over_gap(self, last: int, line: str) -> bool:
        """Whether a sentence goes on after a blank line, as it does after a page break."""
        above = self.lines[last]
        if above.rstrip(CLOSERS).endswith((".", ":", "?", "!")) or last in self.layout.headings:
            return False
        if self.marker and last == self.start and MARKER.fullmatch(above):
            return True
        item_end = ITEM_END.search(above[-12:])
        if self.listed and (item_end or _first_word(line) in ACTS):
            return _last_word(above) in DANGLING and not item_end
        if _LOWER_CASE_WORD.match(line) and line.lstrip('("“')[:1].islower():
            return not self._is_title(last) and not _COPYRIGHT.match(above)
        word = _last_word(above)
        return word in DANGLING and len(word) > 1 and not item_end

    def _starts_item(self, index: int, end: int, marker: Marker, after_short_line: bool) -> bool:
        """Whether a marker starts its line by design, and not because wrapping put it there."""
        above, line = self.lines[index - 1], self.lines[index]
        if _last_word(above) in _REFERRING and not self._is_title(index - 1):
            return False
        if ends_between(above, line):
            return True
        punctuated = above.endswith((":", ";")) or ITEM_END.search(above[-12:]) is not None
        sibling = self.marker is not None and marker.follows(self.marker.positions)
        if not marker.label:
            if line[0] not in "-–—*+o" or sibling or above.endswith(":"):
                return True
            below = self.lines[index + 1 : min(end, index + 4)]
            return punctuated or after_short_line or any(b[:2] == line[:2] for b in below)
        if self._is_inline(index, end, marker):
            return False
        if sibling or self._is_title(index - 1):
            return True
        if marker.bare:
            return False
        if after_short_line or len(above) > _WIDEST_WRAP:
            return True
        if marker.first and not punctuated:  # "provided that" and a list, or "one (1) copy".
            below = self.lines[index + 1 : min(end, index + _LOOK_AROUND)]
            found = filter(None, map(MARKER.match, below))
            return any(parse_marker(other[0]).follows(marker.positions) for other in found)
        return punctuated and (marker.first or marker.follows(self.seen) or "." in marker.label)

    def _is_inline(self, index: int, end: int, marker: Marker) -> bool:
        """Whether the marker before or after this one stands in the middle of a line."""
        above = "\n".join(self.lines[max(self.start, index - _LOOK_AROUND) : index])
        if self.marker and marker.follows(self.marker.positions):
            return False
        if any(marker.follows(other.positions) for other in _inline_markers(above)):
            return True
        if not marker.first:
            return False
        for line in self.lines[index : min(end, index + _LOOK_AROUND)]:
            if (found := MARKER.match(line)) and parse_marker(found[0]).follows(marker.positions):
                continue_at = self.lines.index(line, index)
                return self._has_inline_successor(continue_at, end, parse_marker(found[0]))
            if any(other.follows(marker.positions) for other in _inline_markers(line)):
                return True
        return False

    def _has_inline_successor(self, index: int, end: int, marker: Marker) -> bool:
        for line in self.lines[index : min(end, index + _LOOK_AROUND)]:
            if (found := MARKER.match(line)) and parse_marker(found[0]).follows(marker.positions):
                marker = parse_marker(found[0])
            if any(other.follows(marker.positions) for other in _inline_markers(line)):
                return True
            if line.endswith("."):
                break
        return False

    def _is_meant(self, index: int, full: float) -> bool:
        """Whether the line before `index`, which did not end for lack of room, ends a block."""
        above, line = self.lines[index - 1], self.lines[index]
        if len(above) <= _WIDEST_WRAP and len(above) + len(line.partition(" ")[0]) > full / _FULL:
            return False
        if self.marker and index - 1 == self.start and MARKER.fullmatch(above):
            return False
        if above.endswith(":") or ends_between(above, line):
            return True
        if self.listed and _first_word(line) in ACTS and ITEM_END.search(above[-12:]):
            return True
        if above.endswith((",", ";", "-")) or _last_word(above) in DANGLING:
            return False
        if line.isupper() and _first_word(line) not in OPENERS - DANGLING | {"this", "no", "the"}:
            return self._is_title(index - 1) and self.marker is not None
        if index - 1 == self.start:
            return (
                line[0] not in "("
                and not above.isupper()
                or self._is_title(index - 1, expected=True)
            )
        return (
            _first_word(line) in OPENERS
            and _first_word(line) not in ("you", "your", "licensor", "licensee", "customer")
            and not line.isupper()
        )


def _inline_markers(text: str) -> Iterator[Marker]:
    for found in _INLINE_MARKER.finditer(text):
        cited = _last_word(text[max(0, found.start() - 12) : found.start()]) in _REFERRING
        if not cited and MARKER.fullmatch(found[1]):
            yield parse_marker(found[1])


def _is_one_a_line(paragraph: list[str]) -> bool:
    """Whether these are statements or names, one a line, that were typed without full stops."""
    return all(
        line[0].isupper()
        and not line.isupper()
        and not line.endswith((",", ";", "-", "."))
        and _last_word(line) not in DANGLING
        for line in paragraph
    )


def _is_notice(above: str, line: str) -> bool:
    """Whether `above` is a copyright notice that ends, without a full stop, before `line`."""
    if not _COPYRIGHT.match(above) or _last_word(above) in DANGLING:
        return False
    return _first_word(line) in OPENERS or _COPYRIGHT.match(line) is not None
