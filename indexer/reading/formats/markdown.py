"""Markdown, which in a license file is often just plain text."""

import re
from collections.abc import Iterator
from html import escape
from pathlib import Path

from markdown_it import MarkdownIt
from markdown_it.token import Token

from licet.indexer.reading import limits
from licet.indexer.reading.cells import Cell, add_table
from licet.indexer.reading.comments import is_all_comment, strip_boxes
from licet.indexer.reading.content import clean, decode, flatten
from licet.indexer.reading.formats.html import TAGS, add_html
from licet.indexer.reading.formats.source import lay_out_comments
from licet.indexer.reading.layout import INDENT, Layout, Line
from licet.indexer.reading.markers import BULLET
from licet.indexer.reading.signs import TICKED, UNTICKED

_MAX_NESTING = 50
_STEPS_A_CHARACTER, _SPARE_STEPS = 3, 10_000  # Real files take well under one step a character.
_FRONT_MATTER = re.compile(r"\A\s*+---[ \t]*+\n\w[\w-]*:.*?\n---[ \t]*+$", re.DOTALL | re.MULTILINE)
_ENTRY = re.compile(r"(?m)^.*+(?:\n .*+)*+")  # A key, and the indented lines of its value.
_NOTE = re.compile(r"(?m)^\[\^([\w-]{1,30})\]: ?")
_NOTE_MARK = re.compile(r"\[\^([\w-]{1,30})\]")
_LINE_BREAK = re.compile(r"(?i)<br\b[^<>]*>")
_BOXES = {"[ ] ": UNTICKED, "[x] ": TICKED}
_UNSHOWN = re.compile(r"""<(del|s|strike)>|<(\w+) (?:hidden|style=["']display: ?none;?["'])>""")
_EMOJI = re.compile(r"(?<!\S):(?:(white_check_mark|heavy_check_mark)|x|no_entry|no_entry_sign):")
_TAG_NAME = re.compile(r"\s*</?([a-zA-Z][a-zA-Z0-9]*|!)")


def read(data: bytes, path: Path | str) -> Layout:
    """Lay out Markdown as it renders, keeping placeholders such as `<year>`."""
    source = strip_boxes(re.sub(r"\r\n?", "\n", decode(data, path).replace("\0", "")))
    if source.strip().count("\n") and is_all_comment(source) and source.lstrip()[0] not in "|>":
        return Layout.from_text(source)
    writer = _MarkdownWriter(path)
    if front_matter := _FRONT_MATTER.match(source):
        line = 0
        for entry in _ENTRY.finditer(front_matter[0]):
            writer.layout.set_aside(entry[0], line := line + 1)
            line += entry[0].count("\n")
        source = "\n" * front_matter[0].count("\n") + source[front_matter.end() :]
    # The parser silently drops what lies past its own limit, so ours is lower.
    options = {"maxNesting": _MAX_NESTING + 5, "inline_definitions": True}
    parser = MarkdownIt("commonmark", options).enable(["table", "strikethrough"])
    _limit_steps(parser, len(source), path)
    for token in _shown(parser.parse(_without_note_marks(source)), writer.layout):
        limits.require_nesting(path, token.level, _MAX_NESTING)
        writer.add(token)
    shows_text = any(map(str.strip, writer.layout.lines))
    return writer.layout if shows_text else lay_out_comments(source, "page.xml")


def _shown(tokens: list[Token], layout: Layout) -> Iterator[Token]:
    """Leave out the paragraphs between two blocks of HTML that strike or hide them."""
    last = {
        it.content.strip().lower(): at for at, it in enumerate(tokens) if it.type == "html_block"
    }
    closer, is_struck = "", False
    for at, token in enumerate(tokens):
        html = token.content.strip().lower() if token.type == "html_block" else None
        if closer:
            closer = "" if html == closer else closer
            if token.type == "inline" and token.map and not is_struck:
                layout.set_aside(token.content, token.map[0] + 1)
            if token.content:
                continue
        elif html and (tag := _UNSHOWN.fullmatch(html)):
            end = f"</{tag[1] or tag[2]}>"
            closer, is_struck = end if last.get(end, 0) > at else "", bool(tag[1])
        yield token


def _without_note_marks(source: str) -> str:
    """Remove the marks of the footnotes that there are. Any other "[^a]" is a pattern in code."""
    notes = {mark[1] for mark in _NOTE.finditer(source)}
    source = _NOTE.sub("", source)
    return _NOTE_MARK.sub(lambda it: "" if it[1] in notes or it[1].isdecimal() else it[0], source)


def _limit_steps(parser: MarkdownIt, length: int, path: Path | str) -> None:
    """Some runs of quotes and brackets make the parser look at each character again and again."""
    steps = iter(range(_STEPS_A_CHARACTER * length + _SPARE_STEPS))

    def count(*_: object) -> bool:
        if next(steps, None) is None:
            raise limits.tangled(path, "Markdown")
        return False

    ends = ["paragraph", "reference", "blockquote", "list"]
    parser.block.ruler.before("table", "count", count, {"alt": ends})
    parser.inline.ruler.before("text", "count", count)


def _is_markup(html: str) -> bool:
    found = _TAG_NAME.match(html)
    return found is not None and (found[1] == "!" or found[1].lower() in TAGS)


class _MarkdownWriter:
    def __init__(self, path: Path | str) -> None:
        self.layout = Layout()
        self._path = path
        self._line = 1
        self._end = 0  # The last line of the source that has been written.
        self._marker = ""  # Waits for the item's first words.
        self._lists: list[tuple[str, int]] = []  # The last number as typed, and as it counts.
        self._heading = False
        self._rows: list[list[Cell]] | None = None

    def add(self, token: Token) -> None:
        if token.map:
            self._line = token.map[0] + 1
        if token.type == "inline" and self._rows is not None:
            self._rows[-1].append([Line(clean(flatten(self._inline_text(token))), self._line)])
        elif token.type == "inline":
            self._add_paragraph(self._inline_text(token))
        elif token.type == "tr_open":
            self._rows = self._rows or []
            self._rows.append([])
        elif token.type == "table_close":
            add_table(self.layout, self._rows or [], headers=[0])
            self._rows = None
        elif token.type.startswith("heading_"):
            self._heading = token.nesting > 0
        elif token.type.endswith("_list_open"):
            self._lists.append(("", 0))
        elif token.type.endswith("_list_close"):
            self._lists.pop()
        elif token.type == "list_item_open":
            self._marker += f"{self._next_marker(token)} "
        elif token.type == "definition":  # As in "[//]: # (a comment)" and "[a comment]: #".
            is_comment = token.meta["url"] in ("", "#") and not token.meta["title"]
            self.layout.set_aside(token.meta["label" if is_comment else "title"], self._line)
        elif token.type == "html_block" and _is_markup(token.content):
            add_html(self.layout, token.content, self._path, first_line=self._line)
        elif token.content:  # Code, which in a license is indented text.
            self.layout.add("", self._line)
            self.layout.add_text(token.content, self._line + (token.type == "fence"))

    def _inline_text(self, inline: Token) -> str:
        parts = []
        for token in inline.children or ():
            if token.type in ("image", "link_open"):
                self.layout.set_aside(f"{token.content} {token.attrGet('title') or ''}", self._line)
                if token.type == "image" and not token.content:
                    self.layout.set_aside_picture(str(token.attrGet("src")), self._line)
            elif token.tag == "s":
                parts.append(("<s>" if token.nesting > 0 else "</s>", True))
            elif token.type == "text":
                parts.append((_EMOJI.sub(lambda it: "✅" if it[1] else "❌", token.content), False))
            elif token.type in ("softbreak", "hardbreak"):
                parts.append(("\n", False))
            else:
                is_markup = token.type == "html_inline" and _is_markup(token.content)
                parts.append(
                    (_LINE_BREAK.sub(" ", token.content) if is_markup else token.content, is_markup)
                )
        if not any(is_markup for _, is_markup in parts):
            return "".join(text for text, _ in parts)
        shown = Layout(asides=self.layout.asides)
        html = "".join(text if is_markup else escape(text) for text, is_markup in parts)
        add_html(shown, f"<body>{html}", self._path, first_line=self._line)
        return "\n".join(filter(None, shown.lines))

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
        if self._marker and (box := _BOXES.get(text[:4].lower())):
            text = f"{box} {text[4:]}"
        indent = INDENT * (len(self._lists) - bool(self._marker))
        for number, line in enumerate(text.split("\n"), self._line):
            self.layout.add(f"{indent}{self._marker}{line}", number, heading=self._heading)
            self._marker, self._end = "", number
