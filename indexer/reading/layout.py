"""Lines of plain text with their places: what every format is turned into."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from licet.indexer.reading.comments import strip_decoration
from licet.indexer.reading.content import clean

INDENT = "    "
CELL_SEPARATOR = " | "


@dataclass
class Layout:
    """A document as a typist would set it out, with a blank line between paragraphs."""

    lines: list[str] = field(default_factory=list)
    numbers: list[int] = field(default_factory=list)  # Each line's place in the source, from 1.
    pages: dict[int, int] = field(default_factory=dict)  # By line number.
    headings: set[int] = field(default_factory=set)  # Indexes of the lines styled as headings.
    flowing: set[int] = field(default_factory=set)  # Indexes of lines that cannot start anything.

    @classmethod
    def from_text(cls, text: str) -> "Layout":
        """Lay out plain text, without the comment markers or box around it."""
        text = clean(text.replace("\t", INDENT), keep_breaks=True)
        lines = strip_decoration(text)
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

    def select(self, indexes: Sequence[int]) -> "Layout":
        """Return the layout of just these lines."""
        return Layout(
            [self.lines[index] for index in indexes],
            [self.numbers[index] for index in indexes],
            self.pages,
            {new for new, old in enumerate(indexes) if old in self.headings},
            {new for new, old in enumerate(indexes) if old in self.flowing},
        )
