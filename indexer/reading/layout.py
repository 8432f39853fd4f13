"""Lines of plain text with their places: what every format is turned into."""

import math
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from itertools import pairwise
from pathlib import PurePosixPath
from typing import NamedTuple
from urllib.parse import unquote

from licet.indexer.reading.comments import strip_decoration
from licet.indexer.reading.content import clean
from licet.indexer.reading.signs import BOXES, as_answered, bullet_signs

NARROWEST_WRAP = 40
WIDEST_WRAP = 135  # A longer line was not wrapped.
FULL = 0.7  # The share of the width from which a line may have ended for lack of room.
INDENT = "    "
CELL_SEPARATOR = " | "
_PAGE_OF_PICTURE = 500  # Points high.
_PAGE_OF_TEXT = 3_000  # Characters.
_MOST_PICTURES = 100


class Line(NamedTuple):
    """One line of a layout, with all that is known of it."""

    text: str
    number: int
    heading: bool = False
    flowing: bool = False
    starts: bool = False
    lead_in: str = ""


@dataclass
class Layout:
    """A document as a typist would set it out, with a blank line between paragraphs."""

    lines: list[str] = field(default_factory=list)
    numbers: list[int] = field(default_factory=list)  # Each line's place in the source, from 1.
    pages: dict[int, int] = field(default_factory=dict)  # By line number.
    headings: set[int] = field(default_factory=set)  # Indexes of the lines styled as headings.
    flowing: set[int] = field(default_factory=set)  # Indexes of lines that cannot start anything.
    starts: set[int] = field(default_factory=set)  # Indexes of the lines that open a table's cell.
    lead_ins: dict[int, str] = field(default_factory=dict)  # A cell's column heading, by index.
    # What stands outside the running text, each with the line and page where it is first found.
    asides: dict[str, tuple[int, int | None]] = field(default_factory=dict)
    unread_pages: tuple[int, ...] = ()

    @classmethod
    def from_text(cls, text: str) -> "Layout":
        """Lay out plain text."""
        lines = clean(text.replace("\t", INDENT), keep_breaks=True).split("\n")
        return cls(lines, list(range(1, len(lines) + 1)))

    def add(self, text: str, number: int, *, heading: bool = False, flowing: bool = False) -> None:
        """Append text that stands on one line of the source."""
        for line in clean(text.replace("\t", INDENT) + "\n", keep_breaks=True).split("\n")[:-1]:
            if heading:
                self.headings.add(len(self.lines))
            if flowing:
                self.flowing.add(len(self.lines))
            self.lines.append(line)
            self.numbers.append(number)

    def add_text(self, text: str, first_number: int) -> None:
        """Append plain text that starts on this line of the source."""
        lines = Layout.from_text(text).lines
        self.lines += lines
        self.numbers += range(first_number, first_number + len(lines))

    def add_paragraph(self, text: str, number: int, *, heading: bool = False) -> None:
        """Append a word processor's paragraph."""
        self.add(text, number, heading=heading)
        self.add("", number)

    def lines_from(self, start: int) -> list[Line]:
        """Return the lines from this index on."""
        return [
            Line(
                self.lines[index],
                self.numbers[index],
                index in self.headings,
                index in self.flowing,
                index in self.starts,
                self.lead_ins.get(index, ""),
            )
            for index in range(start, len(self.lines))
        ]

    def take(self, start: int) -> list[Line]:
        """Remove the lines from this index on, and return them."""
        taken = self.lines_from(start)
        for index in range(start, len(self.lines)):
            for marked in (self.headings, self.flowing, self.starts):
                marked.discard(index)
            self.lead_ins.pop(index, None)
        del self.lines[start:], self.numbers[start:]
        return taken

    def put(self, lines: Iterable[Line], *, lead_in: str = "") -> None:
        """Append lines that came from a layout, under a column heading if one is given."""
        for index, line in enumerate(lines, len(self.lines)):
            self.lines.append(line.text)
            self.numbers.append(line.number)
            if line.heading:
                self.headings.add(index)
            if line.flowing:
                self.flowing.add(index)
            if line.starts:
                self.starts.add(index)
            if lead_in or line.lead_in:
                self.lead_ins[index] = line.lead_in or lead_in

    def set_aside(self, text: str, number: int, page: int | None = None) -> None:
        """Keep a footer, a comment or the like, unless it has no word."""
        if any(map(str.isalpha, text)):
            self.asides.setdefault(text.strip(), (number, page))

    def set_aside_picture(self, address: str, number: int) -> None:
        """Keep the name of a picture that has no alt text, since a badge's name is its words."""
        if not address.startswith("data:"):
            name = PurePosixPath(unquote(address.partition("?")[0])).stem
            self.set_aside(" ".join(name.replace("-", " ").replace("_", " ").split()), number)

    def note_picture(self, height_points: float) -> None:
        """Report a picture that fills a page, in a format whose pages can only be estimated."""
        if height_points >= _PAGE_OF_PICTURE and len(self.unread_pages) < _MOST_PICTURES:
            written = math.ceil(sum(map(len, self.lines)) / _PAGE_OF_TEXT)
            self.unread_pages += (written + len(self.unread_pages) + 1,)

    def as_typed(self) -> "Layout":
        """Undo double spacing, which a word processor gives to wrapped text that is pasted in."""
        lines = self.lines
        if any(above.strip() and below.strip() for above, below in pairwise(lines)):
            return self
        written = [line.rstrip() for line in lines if line.strip()]
        width = sorted(map(len, written))[len(written) * 9 // 10] if written else 0
        cut = sum(len(line) > FULL * width and line[-1] not in ".:;" for line in written)
        if not NARROWEST_WRAP <= width <= WIDEST_WRAP or cut < max(3, len(written) / 3):
            return self
        typed = Layout(pages=self.pages)
        above = ["", *lines]
        typed.put(line for at, line in enumerate(self.lines_from(0)) if not above[at].strip())
        return typed

    def undecorated(self) -> "Layout":
        """Return the layout without comment markers and boxes."""
        if not self.lines:
            return self
        lines = strip_decoration(text := "\n".join(self.lines))
        if any(box in text for box in BOXES):
            lines = list(map(as_answered, lines))
        return replace(self, lines=bullet_signs(lines))
