"""Markdown, which in a license file is often just plain text."""

import re
from pathlib import Path

from markdown_it import MarkdownIt
from markdown_it.token import Token

from licet.indexer.reading import limits
from licet.indexer.reading.comments import is_all_comment, strip_boxes
from licet.indexer.reading.content import decode
from licet.indexer.reading.formats.html import TAGS, add_html
from licet.indexer.reading.formats.source import lay_out_comments
from licet.indexer.reading.layout import CELL_SEPARATOR, INDENT, Layout
from licet.indexer.reading.markers import BULLET

_MAX_NESTING = 50
_FRONT_MATTER = re.compile(r"\A---\n\w[\w-]*:.*?\n---$", re.DOTALL | re.MULTILINE)
_TAG_NAME = re.compile(r"\s*</?([a-zA-Z][a-zA-Z0-9]*|!)")


def read(data: bytes, path: Path | str) -> Layout:
    """Lay out Markdown as it renders, keeping placeholders such as `<year>`."""
    source = strip_boxes(re.sub(r"\r\n?", "\n", decode(data, path)))
    if source.strip().count("\n") and is_all_comment(source) and source.lstrip()[0] not in "|>":
        return Layout.from_text(source)
    source = _FRONT_MATTER.sub(lambda found: "\n" * found[0].count("\n"), source)
    # The parser silently drops what lies past its own limit, so ours is lower.
    parser = MarkdownIt("commonmark", {"maxNesting": _MAX_NESTING + 5})
    writer = _Writer(path)
    for token in parser.enable(["table", "strikethrough"]).parse(source):
        limits.require_nesting(path, token.level, _MAX_NESTING)
        writer.add(token)
    shows_text = any(map(str.strip, writer.layout.lines))
    return writer.layout if shows_text else lay_out_comments(source, "page.xml")


def _is_markup(html: str) -> bool:
    found = _TAG_NAME.match(html)
    return found is not None and (found[1] == "!" or found[1].lower() in TAGS)


def _inline_text(inline: Token) -> str:
    parts = []
    struck = 0
    for token in inline.children or ():
        if token.tag == "s":
            struck += token.nesting
        elif token.type in ("softbreak", "hardbreak"):
            parts.append("\n")
        elif token.type == "html_inline" and _is_markup(token.content):
            parts.append(" " * token.content.lower().startswith("<br"))
        elif token.type != "image" and not struck:
            parts.append(token.content)
    return "".join(parts)


class _Writer:
    def __init__(self, path: Path | str) -> None:
        self.layout = Layout()
        self._path = path
        self._line = 1
        self._end = 0  # The last line of the source that has been written.
        self._marker = ""  # Waits for the item's first words.
        self._lists: list[tuple[str, int]] = []  # The last number as typed, and as it counts.
        self._heading = False
        self._cells: list[str] | None = None

    def add(self, token: Token) -> None:
        if token.map:
            self._line = token.map[0] + 1
        for child in token.children or ():
            if child.type == "image":
                self.layout.set_aside(child.content, self._line)
            elif child.type == "html_inline" and child.content.startswith("<!--"):
                self.layout.set_aside(child.content[4:-3], self._line)
        if token.type == "inline" and self._cells is not None:
            self._cells.append(_inline_text(token))
        elif token.type == "inline":
            self._add_paragraph(_inline_text(token))
        elif token.type == "tr_open":
            self._cells = []
        elif token.type == "tr_close":
            self.layout.add_paragraph(CELL_SEPARATOR.join(self._cells or ()), self._line)
            self._cells = None
        elif token.type.startswith("heading_"):
            self._heading = token.nesting > 0
        elif token.type.endswith("_list_open"):
            self._lists.append(("", 0))
        elif token.type.endswith("_list_close"):
            self._lists.pop()
        elif token.type == "list_item_open":
            self._marker += f"{self._next_marker(token)} "
        elif token.type == "html_block" and _is_markup(token.content):
            add_html(self.layout, token.content, self._path, first_line=self._line)
        elif token.content:  # Code, which in a license is indented text.
            self.layout.add("", self._line)
            self.layout.add_text(token.content, self._line + (token.type == "fence"))

    def _next_marker(self, item: Token) -> str:
        if not item.info:
            return BULLET
        typed, count = self._lists[-1]
        count = count + 1 if item.info == typed else int(item.info)  # "1." for every item counts.
        self._lists[-1] = item.info, count
        return f"{count}{item.markup}"

    def _add_paragraph(self, text: str) -> None:
        # No gap is added where the source has none: a wrapped line may only look like an item.
        if self._line > self._end + 1 or self._heading:
            self.layout.add("", self._line)
        indent = INDENT * (len(self._lists) - bool(self._marker))
        for number, line in enumerate(text.split("\n"), self._line):
            self.layout.add(f"{indent}{self._marker}{line}", number, heading=self._heading)
            self._marker, self._end = "", number
