"""Web pages: the text that a reader sees, without the site around it."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from selectolax.lexbor import LexborHTMLParser, LexborNode

from licet.indexer.reading import limits
from licet.indexer.reading.cells import add_table
from licet.indexer.reading.content import decode
from licet.indexer.reading.formats.furniture import is_edge, says_something
from licet.indexer.reading.formats.html_tables import (
    CELLS,
    Attributes,
    HtmlTable,
    holds_table,
    icon_text,
    integer,
)
from licet.indexer.reading.formats.styles import Styles
from licet.indexer.reading.layout import INDENT, Layout
from licet.indexer.reading.markers import BULLET, MARKER, write_number
from licet.indexer.reading.signs import TICKED, UNTICKED, raised
from licet.indexer.reading.vocabulary import word_set

_NO_VALUE = word_set("button hidden image password reset submit")
_HEADINGS = word_set("h1 h2 h3 h4 h5 h6")
_LISTS = word_set("ol ul menu dir")
_VERBATIM = word_set("pre textarea")
_BLOCKS = (_HEADINGS | _LISTS | _VERBATIM) | word_set("""
    address article aside blockquote body caption center dd details dialog div dl dt fieldset
    figcaption figure footer form header hr legend li main p section summary table tr
""")
_UNSEEN = word_set("audio canvas del iframe object s script strike style template video")
_APART = word_set("nav noscript svg title")
TAGS = (_BLOCKS | _UNSEEN | _APART) | word_set("""
    button head input label option select
    a abbr b big br cite code em font html i img ins kbd mark picture q small source span strong sub
    sup tbody td tfoot th thead tt u var
""")
_CONTAINERS = word_set("article aside dd div dl fieldset ol section table tbody ul")
_OPENERS = _HEADINGS | word_set("a button dt label summary")  # What a click on may show the next.
_MAX_EDGES = 5  # A sidebar inside so many others is not judged again.
_TAG = re.compile(r"<(/?)([a-zA-Z][\w:-]*+)(?=[\s>/])(?=((?:\"[^\"<]*+\"|[^<>])*+))|\n")
_NEED_NO_END = word_set("""
    a area base br col dd dt embed hr img input li link meta option p param script source style td
    textarea th tr track wbr
""")
_QUOTED = re.compile(r"\"[^\"]*+\"|'[^']*+'")
_MAX_ATTRIBUTES = 1_000
_MAX_DEPTH = 3_000  # Old pages nest hundreds deep by leaving tags open.
_LINE = "data-licet-line"
_MAX_FRAMES = 10  # Pages inside pages.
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


def add_html(
    layout: Layout, source: str, path: Path | str, *, first_line: int = 1, depth: int = 0
) -> None:
    """Append what `source` shows."""
    tree = LexborHTMLParser(_number_tags(source, path, first_line))
    if tree.root is not None and tree.root.parent is not None:
        _HtmlWriter(layout, first_line, Styles(tree, path), path, depth).write(tree.root.parent)


def _number_tags(source: str, path: Path | str, line: int) -> str:
    """Write each tag's line into it, because the parser keeps no positions.

    The number has no quotes, since the tag may itself stand in an attribute's.
    """
    unclosed: Counter[str] = Counter()
    depth, code = 0, ""

    def number(found: re.Match[str]) -> str:
        nonlocal line, depth, code
        if found[0] == "\n":
            line += 1
            return found[0]
        name = found[2].lower()
        if code:  # In a script, "<" is a sign.
            code = "" if found[1] and name == code else code
            return found[0]
        if name in ("script", "style", "textarea") and not found[1] and not found[3].endswith("/"):
            code = name
        # The parser's time grows with the square of the depth, and of a tag's attributes.
        closes_itself = found[3].endswith("/") and (unclosed["svg"] or unclosed["math"])
        if name not in _NEED_NO_END and not closes_itself:
            step = -bool(unclosed[name]) if found[1] else 1
            unclosed[name] += step
            depth += step
            limits.require_nesting(path, depth, _MAX_DEPTH)
        if (
            len(found[3]) > _MAX_ATTRIBUTES
            and len(_QUOTED.sub("", found[3]).split()) > _MAX_ATTRIBUTES
        ):
            raise limits.tangled(path, "HTML")
        return found[0] if found[1] or name not in TAGS else f"{found[0]} {_LINE}={line} "

    return _TAG.sub(number, re.sub(r"\r\n?", "\n", source))


@dataclass
class _List:
    style: str | None  # None for bullets.
    count: int


class _HtmlWriter:
    """Walks the tree without recursion, gathering one line of text at a time."""

    def __init__(
        self, layout: Layout, line: int, styles: Styles, path: Path | str, depth: int
    ) -> None:
        self._layout, self._path, self._depth = layout, path, depth
        self._styles = styles
        self._edges = 0  # The open sidebars and the like.
        self._table: HtmlTable | None = None
        self._line = line  # In the source.
        self._parts: list[str] = []
        self._start = line  # Where the gathered text starts.
        self._flowing = False
        self._marker = ""  # Waits for the item's first words.
        self._lists: list[_List] = []
        self._heading_depth = 0

    def write(self, document: LexborNode) -> None:
        stack: list[Iterator[LexborNode]] = [document.iter(include_text=True)]
        opened: list[tuple[str, bool, str]] = [("", False, "")]
        while stack:
            node = next(stack[-1], None)
            if node is None:
                stack.pop()
                self._close(*opened.pop())
            elif node.is_text_node:
                self._add_text(node.text_content or "")
            elif node.is_comment_node:
                self._layout.set_aside(node.comment_content or "", self._line)
            elif node.is_element_node:
                tag, attributes = node.tag or "", node.attributes
                at_edge = self._edges < _MAX_EDGES and is_edge(node, tag, attributes)
                if self._shows(node, tag, attributes, at_edge) and self._open(
                    node, tag, attributes
                ):
                    self._edges += at_edge
                    stack.append(node.iter(include_text=True))
                    opened.append((tag, at_edge, self._styles.generated(node, "after")))
                    self._add_text(self._styles.generated(node, "before"))
        self._end_paragraph()

    def _shows(self, node: LexborNode, tag: str, attributes: Attributes, at_edge: bool) -> bool:
        """Say whether an element is running text. If not, put it where it belongs."""
        line = integer(attributes.get(_LINE), self._line)
        effects = self._styles.effects(node, attributes)
        if tag in _UNSEEN or "struck" in effects:
            if not effects:
                self._add_framed(node, attributes, line)
            return False
        if self._table and (answer := icon_text(node, tag, attributes)):
            self._add_text(answer)
            return False
        hidden = "hidden" in effects and not _can_be_opened(node, tag, attributes)
        if (
            hidden
            or "off-screen" in effects
            or _is_apart(node, tag, attributes)
            or (at_edge and not says_something(node))
        ):
            node.strip_tags(["script", "style"])
            self._layout.set_aside(node.text(separator=" "), line)
            return False
        if (tag == "sup" or "raised" in effects) and tag not in _BLOCKS:
            self._add_text(raised(node.text()))
            return False
        return True

    def _add_framed(self, node: LexborNode, attributes: Attributes, line: int) -> None:
        """Read the page inside a frame or a shadow root. Of one kept elsewhere, keep the name."""
        is_shadow = "shadowrootmode" in attributes
        source = (node.html or "").partition(">")[2] if is_shadow else attributes.get("srcdoc")
        if source:
            self._end_paragraph()
            limits.require_nesting(self._path, self._depth + 1, _MAX_FRAMES)
            add_html(self._layout, source, self._path, first_line=line, depth=self._depth + 1)
        elif node.tag in ("iframe", "object"):
            self._layout.set_aside_picture(
                attributes.get("src") or attributes.get("data") or "", line
            )

    def _open(self, node: LexborNode, tag: str, attributes: Attributes) -> bool:
        """Start an element, and say whether to go into it."""
        if tag in _BLOCKS or tag in CELLS:
            self._end_paragraph()
        self._line = integer(attributes.get(_LINE), self._line)
        for name in ("alt", "title"):
            self._layout.set_aside(attributes.get(name) or "", self._line)
        if tag == "img" and "alt" not in attributes:
            self._layout.set_aside_picture(attributes.get("src") or "", self._line)
        if tag in _VERBATIM:
            self._add_verbatim(node)
            return False
        if tag in ("input", "select"):
            self._add_text(_value(node, tag, attributes))
            return False
        if tag == "br":
            self._end_line(flowing=False, keep_empty=not self._flowing)
        elif tag in _HEADINGS:
            self._heading_depth += 1
        elif tag in _LISTS:
            style = _list_style(attributes) if tag == "ol" else None
            self._lists.append(_List(style, integer(attributes.get("start"), 1) - 1))
        elif tag == "li":
            self._marker = self._next_marker(attributes)
        elif tag == "table":  # One that holds another only lays out the page.
            self._table = None if holds_table(node) else HtmlTable()
        elif self._table and tag == "tr":
            self._table.start_row(node)
        elif self._table and tag in CELLS:
            self._table.start_cell(attributes, len(self._layout.lines))
        elif attributes.get("role") in ("checkbox", "radio") and next(node.iter(), None) is None:
            self._add_text(f"{TICKED if attributes.get('aria-checked') == 'true' else UNTICKED} ")
        return True

    def _close(self, tag: str, at_edge: bool, generated: str) -> None:
        self._add_text(generated)
        self._edges -= at_edge
        if tag in _BLOCKS or tag in CELLS:
            self._end_paragraph()
        if tag in _HEADINGS:
            self._heading_depth -= 1
        elif tag in _LISTS:
            self._lists.pop()
        elif tag == "li":
            self._marker = ""
        elif self._table and tag in CELLS:
            self._table.end_cell(self._layout)
        elif self._table and tag == "table":
            add_table(self._layout, self._table.rows, self._table.headers)
            self._table = None

    def _next_marker(self, attributes: Attributes) -> str:
        if not self._lists or (current := self._lists[-1]).style is None:
            return BULLET
        current.count = integer(attributes.get("value"), current.count + 1)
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
        for struck in reversed(node.css("del, s, strike")):
            struck.replace_with("\n" * struck.text().count("\n"))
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


def _is_apart(node: LexborNode, tag: str, attributes: Attributes) -> bool:
    if attributes.get("title") in ("header", "footer"):  # A word processor's running lines.
        return True
    if tag == "button":
        in_heading = node.parent is not None and node.parent.tag in _HEADINGS
        return not in_heading and "aria-expanded" not in attributes
    return tag in _APART or "cookie-banner" in (attributes.get("class"), attributes.get("id"))


def _can_be_opened(node: LexborNode, tag: str, attributes: Attributes) -> bool:
    """Whether a hidden element is a collapsed section or a tab, which a click would show."""
    if tag in ("html", "body", "main") or attributes.get("hidden") == "until-found":
        return True
    if attributes.get("id") or (tag in _CONTAINERS and attributes.keys() & {"class", "role"}):
        return True
    before = node.prev.prev if node.prev and node.prev.is_text_node else node.prev
    return tag in _CONTAINERS and before is not None and before.tag in _OPENERS


def _value(node: LexborNode, tag: str, attributes: Attributes) -> str:
    """Return what a form's field shows."""
    if tag == "select":
        chosen = node.css("option[selected]") or node.css("option")[:1]
        return ", ".join(option.text() for option in chosen)
    kind = (attributes.get("type") or "text").lower()
    if kind in ("checkbox", "radio"):
        return f"{TICKED if 'checked' in attributes else UNTICKED} "
    return "" if kind in _NO_VALUE else attributes.get("value") or ""


def _list_style(attributes: Attributes) -> str:
    if found := _LIST_STYLE.search(attributes.get("style") or ""):
        style = "i" if found[2] == "roman" else "a"
        return style.upper() if found[1] == "upper" else style
    return attributes.get("type") or "1"
