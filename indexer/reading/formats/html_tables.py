"""A web page's tables: their headers, spanned cells and icons."""

import re
from dataclasses import dataclass, field
from itertools import islice

from selectolax.lexbor import LexborNode

from licet.indexer.reading.cells import MAX_COLUMNS, Cell
from licet.indexer.reading.headings import MAX_TITLE_LENGTH
from licet.indexer.reading.layout import Layout
from licet.indexer.reading.vocabulary import word_set

Attributes = dict[str, str | None]

CELLS = word_set("td th")
_ICON = re.compile(r"\b(?:fa|bi|icon|glyphicon|lucide)-(check|times|xmark|x|ban|close|remove)\b")


@dataclass
class HtmlTable:
    rows: list[list[Cell]] = field(default_factory=list)
    headers: set[int] = field(default_factory=set)
    _spanned: dict[int, tuple[int, Cell]] = field(default_factory=dict)  # To which row, by column.
    _cell: tuple[int, Attributes] = (0, {})

    def start_row(self, row: LexborNode) -> None:
        in_head = row.parent is not None and row.parent.tag == "thead"
        if in_head or all(
            cell.tag != "td" or (not self.rows and _is_bold(cell)) for cell in row.iter()
        ):
            self.headers.add(len(self.rows))
        self.rows.append([])

    def start_cell(self, attributes: Attributes, first_line: int) -> None:
        self._cell = first_line, attributes

    def end_cell(self, layout: Layout) -> None:
        first_line, attributes = self._cell
        if not self.rows:  # SVG and MathML take any tag anywhere.
            return
        row, cell = self.rows[-1], layout.take(first_line)
        while (span := self._spanned.get(len(row))) and span[0] >= len(self.rows):
            row.append(span[1])
        if len(row) < MAX_COLUMNS:
            last_row = len(self.rows) + integer(attributes.get("rowspan"), 1) - 1
            is_label = sum(len(line.text) for line in cell) <= MAX_TITLE_LENGTH and len(cell) < 4
            self._spanned[len(row)] = last_row, cell if is_label else []
        width = min(integer(attributes.get("colspan"), 1), MAX_COLUMNS - len(row))
        row += [cell, *[[]] * (width - 1)]


def icon_text(node: LexborNode, tag: str, attributes: Attributes) -> str:
    """Return what a picture says that is all of its cell, such as "yes" or "no"."""
    if tag not in ("i", "img", "span", "svg") or (parent := node.parent) is None:
        return ""
    # Only the first in a cell is asked for the cell's text, or a cell of many would take ages.
    before = node.prev.prev if node.prev and node.prev.is_text_node else node.prev
    if parent.tag == "p" and parent.parent is not None and parent.prev is None:
        parent = parent.parent
    if parent.tag not in CELLS or before is not None:
        return ""
    title = node.text().strip() if tag == "svg" else ""
    if parent.text().strip() != title:
        return ""
    named = _ICON.search(attributes.get("class") or "")
    sign = named and ("✓" if named[1] == "check" else "✗")
    labels = (attributes.get(name) for name in ("alt", "aria-label", "title"))
    return next(filter(None, (*labels, title, sign)), "")


def holds_table(table: LexborNode) -> bool:
    return any(node.tag == "table" for node in islice(table.traverse(), 1, None))


def _is_bold(cell: LexborNode) -> bool:
    """Whether an ordinary cell is set as a column's heading."""
    text = cell.text().strip()
    bold = cell.css_first("b, strong")
    return not text or (bold is not None and bold.text().strip() == text)


def integer(text: str | None, default: int) -> int:
    return int(text) if text and text.isdecimal() and len(text) < 10 else default
