"""Web pages: the text that a reader sees, without the site around it."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from selectolax.lexbor import LexborHTMLParser, LexborNode

from licet.indexer.reading import limits
from licet.indexer.reading.content import decode
from licet.indexer.reading.layout import CELL_SEPARATOR, INDENT, Layout
from licet.indexer.reading.markers import BULLET, MARKER, write_number
from licet.indexer.reading.vocabulary import word_set

_HEADINGS = word_set("h1 h2 h3 h4 h5 h6")
_LISTS = word_set("ol ul menu dir")
_VERBATIM = word_set("pre textarea")
_BLOCKS = (_HEADINGS | _LISTS | _VERBATIM) | word_set("""
    address article aside blockquote body caption center dd details div dl dt fieldset figcaption
    figure footer form header hr legend li main p section summary table tr
""")
_UNSEEN = word_set("""
    audio canvas del head iframe nav noscript object s script select strike style svg template title
    video
""")
TAGS = (_BLOCKS | _UNSEEN) | word_set("""
    a abbr b big br cite code em font html i img ins kbd mark picture q small source span strong sub
    sup tbody td tfoot th thead tt u var
""")
_SITE_ROLES = word_set("navigation banner contentinfo search menu menubar")
_SITE_NAMES = re.compile(
    r"(?i)(?<![\w-])(?:(?:site|main|top|page)[-_]?)?"
    r"(?:nav|navbar|navigation|menu|breadcrumbs?|footer|sidebar|toc|cookie-banner)(?![\w-])"
)
_SITE_TAGS = word_set("header footer aside")
_BINDING = re.compile(r"(?i)\b(?:may|must|shall|agree|not|warrant\w+|liable|prohibited)\b")
_TAG = re.compile(r"<(/?)([a-zA-Z][a-zA-Z0-9]*)(?=[\s>])|\n")
_NESTING_TAGS = (TAGS - word_set("p li dd dt tr td th br hr img source a font")) | {"font"}
_MAX_DEPTH = 1_000  # Old pages nest hundreds deep by leaving tags open.
_LINE = "data-licet-line"
_LIST_STYLE = re.compile(r"list-style(?:-type)?\s*:\s*(lower|upper)-(alpha|latin|roman)")


def read(data: bytes, path: Path | str) -> Layout:
    """Lay out a page. One that shows nothing gives its comments."""
    source = decode(data, path)
    layout = Layout()
    add_html(layout, source, path)
    if not any(map(str.strip, layout.lines)):
        from licet.indexer.reading.formats.source import lay_out_comments

        return lay_out_comments(source, "page.xml")
    return layout


def add_html(layout: Layout, source: str, path: Path | str, *, first_line: int = 1) -> None:
    """Append what `source` shows."""
    root = LexborHTMLParser(_number_tags(source, path, first_line)).root
    if root is not None and root.parent is not None:
        _Writer(layout, first_line).write(root.parent)


def _number_tags(source: str, path: Path | str, line: int) -> str:
    """Write each tag's line into it, because the parser keeps no positions."""
    unclosed: Counter[str] = Counter()

    def number(found: re.Match[str]) -> str:
        nonlocal line
        if found[0] == "\n":
            line += 1
            return found[0]
        name = found[2].lower()
        if name in _NESTING_TAGS:  # The parser's time grows with the square of the depth.
            unclosed[name] = max(0, unclosed[name] + (-1 if found[1] else 1))
            limits.require_nesting(path, unclosed[name], _MAX_DEPTH)
        return found[0] if found[1] or name not in TAGS else f'{found[0]} {_LINE}="{line}"'

    return _TAG.sub(number, re.sub(r"\r\n?", "\n", source))


def _is_site(node: LexborNode, tag: str, attributes: dict[str, str | None]) -> bool:
    """Whether an element is a menu, banner or footer with no terms in it."""
    names = f"{attributes.get('class') or ''} {attributes.get('id') or ''}"
    if attributes.get("title") in ("header", "footer"):  # A word processor's running lines.
        return True
    if tag in _SITE_TAGS or attributes.get("role") in _SITE_ROLES or _SITE_NAMES.search(names):
        titled = tag == "header" and node.parent is not None and node.parent.tag != "body"
        return not titled and tag != "body" and not _BINDING.search(node.text(separator=" "))
    return tag == "button" and (node.parent is None or node.parent.tag not in _HEADINGS)


@dataclass
class _List:
    style: str | None  # None for bullets.
    count: int


class _Writer:
    """Walks the tree without recursion, gathering one line of text at a time."""

    def __init__(self, layout: Layout, line: int) -> None:
        self._layout = layout
        self._line = line  # In the source.
        self._parts: list[str] = []
        self._start = line  # Where the gathered text starts.
        self._flowing = False
        self._marker = ""  # Waits for the item's first words.
        self._lists: list[_List] = []
        self._heading_depth = 0

    def write(self, body: LexborNode) -> None:
        stack: list[tuple[str, Iterator[LexborNode]]] = [("", body.iter(include_text=True))]
        while stack:
            node = next(stack[-1][1], None)
            if node is None:
                self._close(stack.pop()[0])
            elif node.is_text_node:
                self._add_text(node.text_content or "")
            elif node.is_comment_node:
                self._layout.set_aside(node.comment_content or "", self._line)
            elif node.is_element_node and self._open(node, tag := node.tag or ""):
                stack.append((tag, node.iter(include_text=True)))

    def _open(self, node: LexborNode, tag: str) -> bool:
        """Start an element, and say whether to go into it."""
        attributes = node.attributes
        line = _integer(attributes.get(_LINE), self._line)
        self._layout.set_aside(attributes.get("alt") or "", line)
        if tag in _UNSEEN:
            return False
        if _is_site(node, tag, attributes):
            self._layout.set_aside(node.text(separator=" "), line)
            return False
        if tag in _BLOCKS:
            self._end_paragraph()
        self._line = line
        if tag in _VERBATIM:
            self._add_verbatim(node)
            return False
        if tag == "br":
            self._end_line(flowing=False, keep_empty=not self._flowing)
        elif tag in _HEADINGS:
            self._heading_depth += 1
        elif tag in _LISTS:
            style = _list_style(attributes) if tag == "ol" else None
            self._lists.append(_List(style, _integer(attributes.get("start"), 1) - 1))
        elif tag == "li":
            self._marker = self._next_marker(attributes)
        elif tag in ("td", "th") and self._parts:
            self._parts.append(CELL_SEPARATOR)
        return True

    def _close(self, tag: str) -> None:
        if tag in _BLOCKS:
            self._end_paragraph()
        if tag in _HEADINGS:
            self._heading_depth -= 1
        elif tag in _LISTS:
            self._lists.pop()
        elif tag == "li":
            self._marker = ""

    def _next_marker(self, attributes: dict[str, str | None]) -> str:
        if not self._lists or (current := self._lists[-1]).style is None:
            return BULLET
        current.count = _integer(attributes.get("value"), current.count + 1)
        number = write_number(current.count, current.style)
        return f"{number}." if number.isdecimal() else f"({number})"

    def _add_text(self, text: str) -> None:
        for index, part in enumerate(text.split("\n")):
            if index:
                self._end_line(flowing=self._flowing or bool(self._parts))
                self._line += 1
            if not self._parts:
                part, self._start = part.lstrip(), self._line
            if part:
                self._parts.append(part)

    def _add_verbatim(self, node: LexborNode) -> None:
        for line_break in node.css("br"):
            line_break.replace_with("\n")
        self._layout.add_text(node.text(), self._line)
        self._layout.add("", self._line)

    def _end_line(self, *, flowing: bool, keep_empty: bool = False) -> None:
        """Write the gathered text. `flowing` says that a browser would not break the line here."""
        if self._parts:
            text = "".join(self._parts)
            if not self._flowing:
                # A typed "(a)" stands in for the list's own marker, which a style sheet hides.
                marker = "" if MARKER.match(text) and text[0] == "(" else self._marker
                depth = len(self._lists) - bool(self._marker)
                text, self._marker = f"{INDENT * min(depth, 20)}{marker} {text}", ""
                text = text.removeprefix(" ") if not marker else text
            heading = self._heading_depth > 0
            self._layout.add(text, self._start, heading=heading, flowing=self._flowing)
        elif keep_empty:
            self._layout.add("", self._line)
        self._parts, self._flowing = [], flowing

    def _end_paragraph(self) -> None:
        self._end_line(flowing=False)
        if self._layout.lines and self._layout.lines[-1]:
            self._layout.add("", self._line)


def _list_style(attributes: dict[str, str | None]) -> str:
    if found := _LIST_STYLE.search(attributes.get("style") or ""):
        style = "i" if found[2] == "roman" else "a"
        return style.upper() if found[1] == "upper" else style
    return attributes.get("type") or "1"


def _integer(text: str | None, default: int) -> int:
    return int(text) if text and text.isdecimal() and len(text) < 10 else default
