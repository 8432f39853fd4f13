"""Sentences with their sections and lead-ins."""

import re

from licet.indexer.reading.boundaries import CLOSERS
from licet.indexer.reading.cells import with_typed_tables
from licet.indexer.reading.content import flatten
from licet.indexer.reading.headings import MAX_TITLE_LENGTH, gives_verdict, is_operative, is_title
from licet.indexer.reading.layout import Layout
from licet.indexer.reading.listings import without_line_numbers
from licet.indexer.reading.markers import Marker, ends_item
from licet.indexer.reading.numbering import Item, Numbering
from licet.indexer.reading.pieces import Piece, cut_pieces
from licet.indexer.reading.signs import UNTICKED, is_unticked
from licet.indexer.reading.vocabulary import ACTS, DANGLING, OPENERS, ends_in_answer, word_set
from licet.indexer.records import Sentence

_MAX_LEAD_INS = 8
_ANNOUNCEMENTS = ("the following", "as follows", "listed below", " out below", "forth below")
_WANTS_AN_ACT = re.compile(r"(?i)\b(?:may|must|shall|will|can|cannot|not|to|following)\b")
_OPEN_END = re.compile(r"(?:[-:,;–—…]| [a-z]+)$")
_AFTER_A_NOUN = word_set("of is are shall may must will fees not")  # As in "Use of the Tool".
_SUBJECTS_OF_CLAUSES = word_set("you we the this these it there if licensee licensor customer")


def split_text(text: str) -> tuple[Sentence, ...]:
    """Split plain text into sentences, list items and headings, in reading order.

    Section numbers, list markers and comment markers move out of the text; no word is lost.
    Blank text gives an empty tuple.
    """
    return split_layout(Layout.from_text(text))


def split_layout(layout: Layout) -> tuple[Sentence, ...]:
    """Split a document of any format."""
    layout = with_typed_tables(without_line_numbers(layout).as_typed()).undecorated()
    pieces = cut_pieces(layout)
    outline = _Outline(layout)
    for index, piece in enumerate(pieces, 1):
        outline.add(piece, pieces[index] if index < len(pieces) else None)
    return tuple(outline.sentences)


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
        self._after_item = False
        self._stands_alone = False  # The last sentence is a whole paragraph, with no marker.
        self._opens_cell = False
        self._unticked = False  # The paragraph starts with an empty box.

    def add(self, piece: Piece, following: Piece | None) -> None:
        text = piece.text.replace("\n", " ").strip()  # Cleaning left no other kind of space.
        text = flatten(text) if "  " in text else text
        column = self._layout.lead_ins.get(piece.row, "")
        self._opens_cell = bool(column) and piece.opens and piece.row in self._layout.starts
        if self._opens_cell:
            self._owed = self._unmarked = ""
            self._numbering.leave_lists(-1)
        if piece.markers:
            title = self._start_item(piece, text, following)
        elif piece.opens:
            title = not column and self._start_paragraph(piece, text, following)
        else:
            title = piece.block.styled and self._after_title
            if self._unmarked and self.sentences[-1].lead_in and _starts_with_act(text):
                self._owed = self._unmarked
        self._paragraph += piece.opens
        heading = title and not column and not is_operative(text)
        line = self._layout.numbers[piece.row]
        page, section = self._layout.pages.get(line), self._numbering.section
        lead_in = "" if heading else self._owed
        if not lead_in.startswith(column):
            lead_in = f"{column}\n{lead_in}".rstrip()
        if piece.opens:
            self._unticked = is_unticked(text[:3])
        elif self._unticked:  # The box holds for the whole option.
            lead_in = f"{UNTICKED}\n{lead_in}".rstrip()
        self.sentences.append(
            Sentence(text, line, page, section, lead_in, self._paragraph, heading)
        )
        self._after_title, self._after_item = title, bool(piece.markers or lead_in)
        self._stands_alone = piece.opens and (title or not self._after_item)
        if not title:
            self._owed = ""

    def _start_item(self, piece: Piece, text: str, following: Piece | None) -> bool:
        """Open a section or list item, and say whether `text` is its title."""
        lead_in, self._unmarked = self._introduction(text), ""
        own_sentence = lead_in.endswith(":") and not (self._after_item or self._after_title)
        insists = own_sentence and (text[0].islower() or _is_unfinished(lead_in))
        if not self._opens_cell and self._is_under_verdict(text, piece.markers[0]):
            lead_in, insists = lead_in or self.sentences[-1].text, True
        for marker in piece.markers:
            item = Item(marker, piece.block.indent, text[0].islower(), text.endswith(":"))
            level = self._numbering.enter(item, lead_in, insists=insists)
            lead_in = level.lead_in
        titled = following is not None and _is_item_title(piece, text, following, lead_in)
        # "3. Termination." after "You may not: 1. copy; 2. sell." only shares its numbering.
        if titled and not level.titled and level.position[1] > 1 and _is_unfinished(lead_in):
            level.lead_in = ""
        level.titled = titled
        self._owed = "" if titled and level.lead_in.endswith(".") else level.lead_in
        return titled

    def _is_under_verdict(self, item: str, marker: Marker) -> bool:
        """Whether an item opens the list under a line such as "Not allowed" or "You can't"."""
        if not self._stands_alone or (last := self.sentences[-1]).heading:
            return False
        if len(last.text) > MAX_TITLE_LENGTH or last.text.rstrip(CLOSERS).endswith((".", "!", ":")):
            return False
        is_clause = item.partition(" ")[0].lower() in _SUBJECTS_OF_CLAUSES
        is_listed = _starts_with_act(item) or not (marker.label or is_clause)
        return is_listed and marker.first and gives_verdict(last.text)

    def _start_paragraph(self, piece: Piece, text: str, following: Piece | None) -> bool:
        """Open a paragraph that has no marker, and say whether `text` is a title."""
        self._unmarked = "" if piece.block.styled else self._lead_in_without_marker(text)
        if self._unmarked:
            self._owed = self._unmarked
            return False
        if following is None or not self._is_title(piece, text, following):
            if not self._after_title:
                self._numbering.leave_lists(piece.block.indent)
            return False
        self._owed = ""
        if not (self._after_title and (self._numbering.section or " ")[0].isdigit()):
            self._numbering.start_titled_section(text)
        return True

    def _is_title(self, piece: Piece, text: str, following: Piece) -> bool:
        if len(text) > MAX_TITLE_LENGTH:
            return False
        if following.opens:
            expected = text[-1] not in ".:" and (text.isupper() or not self.sentences)
        else:
            expected = " " in text and text[0].isalpha() and not text.isupper()
        return piece.block.styled or is_title(text, expected=expected)

    def _introduction(self, item: str) -> str:
        """Return the lead-in that the last sentence would give to a list that starts here."""
        if not self.sentences or self._opens_cell:
            return ""
        last = self.sentences[-1]
        ending = last.text.rstrip(CLOSERS)
        if last.heading:
            if not (ending.endswith(":") and (item[0].islower() or _starts_with_act(item))):
                return self._owed
        elif ending.endswith((".", "!", "?")):
            if not any(map(ending.lower().__contains__, _ANNOUNCEMENTS)):
                return ""
        else:
            leads_on = item[0].islower() or _is_unfinished(ending) or _OPEN_END.search(ending[-30:])
            if not leads_on or (last.lead_in and ends_item(ending)):
                return ""
        outer = last.lead_in or self._owed
        nested = outer and outer.count("\n") < _MAX_LEAD_INS
        return f"{outer}\n{last.text}" if nested else last.text

    def _lead_in_without_marker(self, text: str) -> str:
        """Return the lead-in of a paragraph that is an item of a list whose bullets were lost."""
        last = self.sentences[-1].text if self.sentences else ""
        opens_list = last.endswith(":") or (_is_unfinished(last) and not self._unmarked)
        lead_in = self._introduction(text) if opens_list else self._unmarked
        if not lead_in or "://" in text[:10]:
            return ""
        if text[0].islower() or (_starts_with_act(text) and _WANTS_AN_ACT.search(lead_in[-80:])):
            return lead_in
        new_clause = text.partition(" ")[0].lower() in OPENERS and not opens_list
        if new_clause and (text.endswith(":") or last[0].islower()):
            return ""
        return lead_in if ends_item(text) or (ends_item(last) and not opens_list) else ""


def _is_item_title(piece: Piece, text: str, following: Piece, lead_in: str) -> bool:
    if len(text) > MAX_TITLE_LENGTH:
        return False
    if piece.block.styled:
        return True
    marker = piece.markers[-1]
    if following.markers and not following.markers[0].first:
        return False  # It has no body.
    if following.opens and (
        not marker.label or _is_unfinished(lead_in) or _is_listed_act(text, lead_in)
    ):
        return False
    return is_title(text, expected=bool(marker.label))


def _is_listed_act(text: str, lead_in: str) -> bool:
    return bool(lead_in) and _starts_with_act(text)


def _starts_with_act(text: str) -> bool:
    first, second, *_ = *text[:40].lower().split(), "", ""
    return (
        first.rstrip(",;") in ACTS
        and second not in _AFTER_A_NOUN
        and (bool(second) or text[-1] in ";,")
    )


def _is_unfinished(lead_in: str) -> bool:
    """Whether a lead-in stops in the middle of a clause, as "You must not:" does."""
    last = lead_in[-20:].rstrip(":,…-–— ").rpartition(" ")[2]
    return last.lower() in DANGLING and not ends_in_answer(lead_in)
