"""Sentences with their sections and lead-ins."""

import re
from dataclasses import dataclass

from licet.indexer.reading.blocks import ITEM_END, Block, close_up, find_blocks
from licet.indexer.reading.boundaries import CLOSERS, sentence_starts
from licet.indexer.reading.content import flatten
from licet.indexer.reading.headings import MAX_TITLE_LENGTH, is_operative, is_title
from licet.indexer.reading.layout import Layout
from licet.indexer.reading.markers import MARKER, Marker, Position, is_believable, parse_marker
from licet.indexer.reading.numbering import Numbering
from licet.indexer.reading.vocabulary import ACTS, DANGLING, OPENERS
from licet.indexer.records import Sentence

_MAX_STACKED_MARKERS = 3  # As in "7. (a) (i) copy it".
_MAX_ITEM_SENTENCES = 6
_ANNOUNCES = re.compile(r"(?i)\b(?:the following|as follows|(?:listed|out|forth) below)\b")
_WANTS_AN_ACT = re.compile(
    r"(?i)\b(?:may|must|shall|will|can|cannot|not|to|following)\b[^.]{0,60}$"
)
_RUN_IN_TITLE = re.compile(r"([^:.]{3,60}?)(:| -{1,2}| [–—]) +(?=([A-Z][A-Za-z]*) \w)")
_NOT_SUBJECTS = ("not", "no", "none", "only", "for", "with", "without", "subject", "see", "all")
_COLON = re.compile(r": +")


@dataclass(slots=True)
class _Piece:
    """A sentence whose role is not known yet."""

    text: str  # As written, with its line breaks.
    row: int  # The index in the layout of its first line.
    block: Block
    opens: bool  # Whether it starts a paragraph or an item.
    markers: tuple[Marker, ...] = ()


def split_text(text: str) -> tuple[Sentence, ...]:
    """Split plain text into sentences, list items and headings, in reading order.

    Section numbers, list markers and comment markers move out of the text; no word is lost.
    Text with no words gives an empty tuple.
    """
    return split_layout(Layout.from_text(text))


def split_layout(layout: Layout) -> tuple[Sentence, ...]:
    """Split a document of any format."""
    layout = close_up(layout)
    pieces = _cut(layout)
    outline = _Outline(layout)
    for index, piece in enumerate(pieces, 1):
        outline.add(piece, pieces[index] if index < len(pieces) else None)
    return tuple(outline.sentences)


def _cut(layout: Layout) -> list[_Piece]:
    pieces: list[_Piece] = []
    seen: set[Position] = set()
    for block in find_blocks(layout):
        text, row = block.text, block.index_in_layout
        starts = (
            sentence_starts(text.replace("\n", " "))
            if "." in text[:-1] or not text.isascii() or "?" in text or "!" in text
            else [0]
        )
        for start, end in zip(starts, [*starts[1:], len(text)], strict=True):
            piece = _Piece(text[start:end], row, block, opens=not start)
            row += piece.text.count("\n")
            if MARKER.match(piece.text):
                _free_first_item(pieces, piece, seen)
                _take_markers(piece, seen)
            if piece.opens and (title := _take_run_in_title(piece)):
                pieces.append(title)
            pieces.append(piece)
    return pieces


def _take_markers(piece: _Piece, seen: set[Position]) -> None:
    while len(piece.markers) < _MAX_STACKED_MARKERS and (found := MARKER.match(piece.text)):
        marker, rest = parse_marker(found[0]), piece.text[found.end() :]
        stacked = piece.markers and not (marker.first and not marker.bare)
        if not rest or stacked or not is_believable(marker, rest, seen):
            return
        seen.update(marker.positions)
        if marker.label or not piece.markers:  # "1. - Title" has a dash, not a bullet.
            piece.markers += (marker,)
        piece.text, piece.opens = rest, True
        piece.row += found[0].count("\n")


def _free_first_item(pieces: list[_Piece], second: _Piece, seen: set[Position]) -> None:
    """Where a list's second item stands alone, cut the first from the lead-in that it follows."""
    found = MARKER.match(second.text)
    marker = parse_marker(found[0]) if found else None
    for index in reversed(range(max(0, len(pieces) - _MAX_ITEM_SENTENCES), len(pieces))):
        piece = pieces[index]
        if marker is None or any(marker.follows(own.positions) for own in piece.markers):
            return
        for colon in _COLON.finditer(flat := piece.text.replace("\n", " ")):
            if (found := MARKER.match(flat, colon.end())) and marker.follows(
                parse_marker(found[0]).positions
            ):
                item = _cut_at(piece, colon.end())
                _take_markers(item, seen)
                pieces.insert(index + 1, item)
                return
        if piece.opens:
            return


def _cut_at(piece: _Piece, offset: int) -> _Piece:
    """Shorten `piece` to `offset`, and return the rest."""
    head, rest = piece.text[:offset], piece.text[offset:]
    piece.text = head
    return _Piece(rest, piece.row + head.count("\n"), piece.block, opens=False)


def _take_run_in_title(piece: _Piece) -> _Piece | None:
    """Cut "Termination:" off a sentence that is whole without it."""
    found = _RUN_IN_TITLE.match(piece.text[:90].replace("\n", " "))
    if not found or found[3].lower() not in OPENERS or found[3].lower() in _NOT_SUBJECTS:
        return None
    if not is_title(found[1], expected=bool(piece.markers)):
        return None
    rest = _cut_at(piece, found.end())
    title = _Piece(piece.text.rstrip(" \n-–—"), piece.row, piece.block, True, piece.markers)
    piece.text, piece.row, piece.opens, piece.markers = rest.text, rest.row, False, ()
    return title


class _Outline:
    """Gives each piece its role, from what came before it and the piece after it."""

    def __init__(self, layout: Layout) -> None:
        self.sentences: list[Sentence] = []
        self._layout = layout
        self._numbering = Numbering()
        self._paragraph = -1
        self._owed = ""  # The lead-in that waits, past a title, for an item's first clause.
        self._unmarked = ""  # The lead-in of an open list that has no markers.
        self._after_title = False

    def add(self, piece: _Piece, following: _Piece | None) -> None:
        text = flatten(piece.text)
        title = False
        if piece.opens:
            self._paragraph += 1
            if piece.markers:
                title = self._start_item(piece, text, following)
            else:
                title = self._start_paragraph(piece, text, following)
        elif piece.block.styled:
            title = self._after_title
        elif self._unmarked and _starts_with_act(text) and self.sentences[-1].lead_in:
            self._owed = self._unmarked
        heading = title and not is_operative(text)
        line = self._layout.numbers[piece.row]
        lead_in = "" if heading else self._owed
        if not title:
            self._owed = ""
        self._after_title = title
        page, section = self._layout.pages.get(line), self._numbering.section
        self.sentences.append(
            Sentence(text, line, page, section, lead_in, self._paragraph, heading)
        )

    def _start_item(self, piece: _Piece, text: str, following: _Piece | None) -> bool:
        lower_case, lead_in = text[0].islower(), self._introduction(text)
        self._unmarked = ""
        for marker in piece.markers:
            level = self._numbering.enter(marker, piece.block.indent, lower_case, lead_in)
            lead_in = level.lead_in or None
        level.titled = self._is_item_title(piece, text, following, level.lead_in)
        if level.titled and not level.marker.first and _is_unfinished(level.lead_in):
            level.lead_in = level.lead_in if self._titles_in_list else ""
        if level.marker.first:
            self._titles_in_list = level.titled
        self._owed = level.lead_in
        return level.titled

    _titles_in_list = False

    def _is_item_title(
        self, piece: _Piece, text: str, following: _Piece | None, lead_in: str
    ) -> bool:
        if following is None or len(text) > MAX_TITLE_LENGTH:
            return False
        if piece.block.styled:
            return True
        marker = piece.markers[-1]
        if following.markers and not following.markers[0].first:
            return False  # It has no body.
        if following.opens and (not marker.label or _is_unfinished(lead_in)):
            return False
        return is_title(text, expected=bool(marker.label))

    def _start_paragraph(self, piece: _Piece, text: str, following: _Piece | None) -> bool:
        if not piece.block.styled and (lead_in := self._lead_in_without_marker(text)):
            self._owed = self._unmarked = lead_in
            return False
        self._unmarked = ""
        if following is not None and len(text) <= MAX_TITLE_LENGTH:
            alone = following.opens and not text.endswith((".", ":"))
            if piece.block.styled or is_title(
                text, expected=alone and (text.isupper() or not self.sentences)
            ):
                self._owed = ""
                if not (
                    self._after_title
                    and self._numbering.section
                    and self._numbering.section[0].isdigit()
                ):
                    self._numbering.start_titled_section(text)
                return True
        if not self._after_title:
            self._numbering.leave_lists(piece.block.indent)
        return False

    def _introduction(self, item: str) -> str | None:
        """Return the lead-in that the last sentence would give to a list that starts here."""
        if not self.sentences:
            return None
        last = self.sentences[-1]
        ending = last.text.rstrip(CLOSERS)
        if last.heading:
            introduces = ending.endswith(":") and (item[0].islower() or _starts_with_act(item))
            if not introduces:
                return self._owed or None
        elif ITEM_END.search(ending[-12:]) and last.lead_in:
            return None
        elif ending.endswith((".", "!", "?")):
            if not _ANNOUNCES.search(ending):
                return None
        elif not (_is_unfinished(ending) or ending.endswith((":", ",", ";", "-", "–", "—"))):
            if not item[0].islower() or last.lead_in:
                return None
        return f"{last.lead_in}\n{last.text}" if last.lead_in else last.text

    def _lead_in_without_marker(self, text: str) -> str:
        """Return the lead-in of a paragraph that is an item of a list whose bullets were lost."""
        if not self.sentences:
            return ""
        last = self.sentences[-1]
        if last.text.endswith(":"):
            lead_in = self._introduction(text) or ""
            if self._unmarked and last.lead_in.count("\n") > _MAX_STACKED_MARKERS:
                lead_in = self._unmarked
        elif not (lead_in := self._unmarked):
            return ""
        elif ITEM_END.search(last.text[-12:]):
            return lead_in
        if text[0].islower() or ITEM_END.search(text[-12:]):
            return lead_in if "://" not in text[:10] else ""
        return lead_in if _starts_with_act(text) and _WANTS_AN_ACT.search(lead_in[-80:]) else ""


def _starts_with_act(text: str) -> bool:
    first, _, rest = text[:40].lower().partition(" ")
    noun = rest.startswith(("of ", "is ", "and ", "shall ", "may ", "must ", "fees ", "not "))
    return (
        first.rstrip(",") in ACTS
        and not noun
        and not (len(text) < 30 and text.istitle() and text[-1] not in ".;" and not rest)
    )


def _is_unfinished(lead_in: str) -> bool:
    """Whether a lead-in stops in the middle of a clause, as "You must not:" does."""
    return lead_in[-20:].rstrip(":,.…-–— ").rpartition(" ")[2].lower() in DANGLING
