"""Blocks cut into sentences, with their markers taken off."""

import re
from dataclasses import dataclass

from licet.indexer.reading.blocks import Block, find_blocks
from licet.indexer.reading.boundaries import sentence_starts
from licet.indexer.reading.headings import is_title
from licet.indexer.reading.layout import Layout
from licet.indexer.reading.markers import (
    MARKER,
    Marker,
    Position,
    inline_markers,
    is_believable,
    parse_marker,
)
from licet.indexer.reading.vocabulary import OPENERS, word_set

_MAX_STACKED_MARKERS = 3  # As in "7. (a) (i) copy it".
_MAX_ITEM_SENTENCES = 6
_RUN_IN_TITLE = re.compile(r"([^:.]{3,60}?)(?::|\s-{1,2}|\s[–—])\s+(?=([A-Z][A-Za-z]*)\s\w)")
# "Commercial use: Not allowed" needs its first words.
_SUBJECTS = OPENERS - word_set("not no none only for with without subject see all by on upon")


@dataclass(slots=True)
class Piece:
    """A sentence whose role is not known yet."""

    text: str  # As written, with its line breaks.
    row: int  # The index in the layout of its first line.
    block: Block
    opens: bool  # Whether it starts a paragraph or an item.
    markers: tuple[Marker, ...] = ()

    def cut(self, offset: int) -> "Piece":
        """Shorten this piece to `offset`, and return the rest."""
        self.text, rest = self.text[:offset], self.text[offset:]
        return Piece(rest, self.row + self.text.count("\n"), self.block, opens=False)


def cut_pieces(layout: Layout) -> list[Piece]:
    """Return the pieces of a document in order."""
    pieces: list[Piece] = []
    seen: set[Position] = set()
    for block in find_blocks(layout):
        text, row = block.text, block.row
        starts = sentence_starts(text.replace("\n", " "))
        for start, end in zip(starts, [*starts[1:], len(text)], strict=True):
            piece = Piece(text[start:end], row, block, not start)
            row += piece.text.count("\n")
            if found := MARKER.match(piece.text):
                lower_case = piece.text[found.end() : found.end() + 1].islower()
                _free_earlier_items(pieces, parse_marker(found[0]), lower_case, seen)
                _take_markers(piece, seen)
            pieces.append(piece)
            if piece.opens and (rest := _cut_run_in_title(piece)):
                pieces.append(rest)
    return pieces


def _take_markers(piece: Piece, seen: set[Position]) -> None:
    while len(piece.markers) < _MAX_STACKED_MARKERS and (found := MARKER.match(piece.text)):
        marker, rest = parse_marker(found[0]), piece.text[found.end() :]
        out_of_turn = piece.markers and (marker.bare or not (marker.first or marker.follows(seen)))
        if not rest or out_of_turn or not is_believable(marker, rest, seen):
            return
        seen.update(marker.positions)
        if marker.label or not piece.markers:  # "1. - Title" has a dash, not a bullet.
            piece.markers += (marker,)
        piece.text, piece.opens = rest, True
        piece.row += found[0].count("\n")


def _free_earlier_items(
    pieces: list[Piece], marker: Marker, lower_case: bool, seen: set[Position]
) -> None:
    """Where an item stands alone but its list began inside a sentence, cut that list up too.

    Otherwise the item would have no lead-in, and "You must not: (a) copy it. (b) sell it." would
    forbid only the first.
    """
    if marker.label and marker.first:
        return
    oldest = len(pieces) - 1
    while oldest > max(0, len(pieces) - _MAX_ITEM_SENTENCES) and not pieces[oldest].opens:
        oldest -= 1
    if oldest < 0 or any(marker.follows(own.positions) for own in pieces[oldest].markers):
        return
    for index in reversed(range(oldest, len(pieces))):
        piece = pieces[index]
        offsets = _earlier_items(piece.text.replace("\n", " "), marker)
        after_colon = len(offsets) == 1 and piece.text[: offsets[0]].rstrip().endswith(":")
        if after_colon or (offsets and lower_case and marker.label):
            items = [piece.cut(offset) for offset in offsets][::-1]
            for item in items:
                _take_markers(item, seen)
            pieces[index + 1 : index + 1] = items
            return


def _earlier_items(text: str, marker: Marker) -> list[int]:
    """Return the offsets in `text` of all the items before `marker`, last first, or none."""
    offsets = []
    for offset, other in reversed(list(inline_markers(text))):
        if marker.follows(other.positions):
            marker = other
            offsets.append(offset)
            if other.first:
                return offsets
    return []


def _cut_run_in_title(piece: Piece) -> Piece | None:
    """Leave "Termination:" in `piece`, and return the sentence that is whole without it."""
    found = _RUN_IN_TITLE.match(piece.text)
    if not found or found[2].lower() not in _SUBJECTS:
        return None
    if not is_title(found[1], expected=bool(piece.markers)):
        return None
    rest = piece.cut(found.end())
    piece.text = piece.text.rstrip(" \n-–—")
    return rest
