"""Lines of plain text with their places: what every format is turned into."""

from dataclasses import dataclass, field, replace
from itertools import pairwise

from licet.indexer.reading.comments import strip_decoration
from licet.indexer.reading.content import clean

NARROWEST_WRAP = 40
WIDEST_WRAP = 135  # A longer line was not wrapped.
FULL = 0.7  # The share of the width from which a line may have ended for lack of room.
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

    def set_aside(self, text: str, number: int, page: int | None = None) -> None:
        """Keep a footer, a comment or the like, unless it has no word."""
        if any(map(str.isalpha, text)):
            self.asides.setdefault(text.strip(), (number, page))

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
        kept = [index for index in range(len(lines)) if not index or not lines[index - 1].strip()]
        return Layout(
            [lines[index] for index in kept],
            [self.numbers[index] for index in kept],
            self.pages,
            {new for new, old in enumerate(kept) if old in self.headings},
        )

    def undecorated(self) -> "Layout":
        """Return the layout without comment markers and boxes."""
        return replace(self, lines=strip_decoration("\n".join(self.lines))) if self.lines else self
