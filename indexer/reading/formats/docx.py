"""Word documents, read as they stand with their tracked changes accepted.

The XML is read directly, because the libraries each lose something that a license turns on:
python-docx drops tracked insertions, and docx2python renumbers "7.2" as "2)".
"""

import io
import re
import zipfile
import zlib
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from xml.etree.ElementTree import Element, ParseError, iterparse

from licet.indexer.reading import limits
from licet.indexer.reading.content import require_unpacked_size
from licet.indexer.reading.layout import INDENT, Layout
from licet.indexer.reading.markers import BULLET, MARKER, write_number

_UNREAD = {"del", "moveFrom", "pPr", "rPr", "Fallback", "txbxContent"}
_CHARACTERS = {"tab": "\t", "ptab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
_STYLES = {"lowerLetter": "a", "upperLetter": "A", "lowerRoman": "i", "upperRoman": "I"}
_HEADING_STYLE = re.compile(r"(?i)heading ?\d|title")
_MAX_STYLE_CHAIN = 20
_LEVELS = 9


def read(data: bytes, path: Path | str) -> Layout:
    """Lay out the body, then the notes, without headers or footers. A line is a paragraph."""
    require_unpacked_size(data, path)
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            body, footnotes, endnotes, styles, numbering = (
                _parse(archive, name, path)
                for name in ("document", "footnotes", "endnotes", "styles", "numbering")
            )
    except (
        zipfile.BadZipFile,
        zlib.error,
        ParseError,
        RuntimeError,
        EOFError,
        ValueError,
    ) as error:
        raise limits.damaged(path, "a Word document", error) from error
    if not len(body):
        reason = "is an archive, but not a Word document"
        raise limits.UnreadableFile(path, reason, "Save it as DOCX, PDF, RTF, HTML or text.")
    formatting = _Formatting(styles, numbering)
    layout = Layout()
    carried = ""
    paragraphs = (found for part in (body, footnotes, endnotes) for found in _paragraphs(part))
    for number, paragraph in enumerate(paragraphs, 1):
        text = carried + "".join(_text(paragraph))
        # Where the paragraph mark itself is deleted, the text runs on.
        if paragraph.find("pPr/rPr/del") is not None:
            carried = text
        else:
            carried, marker = "", formatting.marker(paragraph)
            heading = formatting.is_heading(paragraph)
            layout.add_paragraph(marker + text if text.strip() else "", number, heading=heading)
    if carried:
        layout.add_paragraph(carried, number)
    return layout


def _parse(archive: zipfile.ZipFile, part: str, path: Path | str) -> Element:
    """Parse one part without its namespaces, which differ between editions of the format."""
    root = Element(part)
    names = [name for name in archive.namelist() if re.fullmatch(rf"word/{part}\d*\.xml", name)]
    if names:
        depth = 0
        for event, root in iterparse(archive.open(min(names)), ("start", "end")):
            depth += 1 if event == "start" else -1
            if event == "start":
                limits.require_nesting(path, depth)
            else:
                root.tag = root.tag.rpartition("}")[2]
                root.attrib = {key.rpartition("}")[2]: value for key, value in root.items()}
    return root


def _paragraphs(element: Element) -> Iterator[Element]:
    for child in element:
        if child.tag == "p":
            yield child
        if child.tag not in ("del", "moveFrom", "Fallback") and child.find("trPr/del") is None:
            yield from _paragraphs(child)  # Tables and text boxes hold paragraphs too.


def _text(element: Element) -> Iterator[str]:
    for child in element:
        if child.tag == "t":
            yield child.text or ""
        elif child.tag in _CHARACTERS:
            yield _CHARACTERS[child.tag]
        elif child.tag not in _UNREAD and not _is_invisible(child):
            yield from _text(child)


def _is_invisible(run: Element) -> bool:
    switches = (run.find(f"rPr/{name}") for name in ("vanish", "strike", "dstrike"))
    return any(on is not None and on.get("val") not in ("0", "false", "off") for on in switches)


def _value(element: Element | None, where: str) -> str | None:
    found = None if element is None else element.find(where)
    return None if found is None else found.get("val")


def _number(text: str | None, default: int) -> int:
    return int(text) if text and text.isdecimal() and len(text) < 10 else default


class _Formatting:
    """Works out the numbers that Word would show (ECMA-376, part 1, 17.9)."""

    def __init__(self, styles: Element, numbering: Element) -> None:
        self._styles = {style.get("styleId"): style for style in styles.iter("style")}
        self._lists = {entry.get("numId"): entry for entry in numbering.iter("num")}
        self._definitions = {
            entry.get("abstractNumId"): entry for entry in numbering.iter("abstractNum")
        }
        self._counts: dict[str | None, dict[int, int]] = defaultdict(dict)
        self._started: set[tuple[str | None, int]] = set()

    def is_heading(self, paragraph: Element) -> bool:
        style = self._styles.get(_value(paragraph, "pPr/pStyle"))
        return _HEADING_STYLE.fullmatch(_value(style, "name") or "") is not None

    def marker(self, paragraph: Element) -> str:
        """Return the paragraph's indented number or bullet, and count it."""
        list_id = self._inherited(paragraph, "pPr/numPr/numId")
        depth = min(_number(self._inherited(paragraph, "pPr/numPr/ilvl"), 0), _LEVELS)
        level = self._level(list_id, depth)
        if level is None or _value(level, "numFmt") == "none":
            return ""
        if _value(level, "numFmt") == "bullet":
            return f"{INDENT * depth}{BULLET} "
        entry = self._lists[list_id]
        counts = self._counts[_value(entry, "abstractNumId")]
        restart = _value(entry, f"lvlOverride[@ilvl='{depth}']/startOverride")
        if restart and (list_id, depth) not in self._started:
            counts[depth] = _number(restart, 1) - 1
        self._started.add((list_id, depth))
        counts[depth] = counts.get(depth, _number(_value(level, "start"), 1) - 1) + 1
        for deeper in range(depth + 1, _LEVELS + 1):
            counts.pop(deeper, None)

        def spell(placeholder: re.Match[str]) -> str:
            outer = self._level(list_id, at := int(placeholder[1]) - 1)
            style = _STYLES.get(_value(outer, "numFmt") or "", "1")
            count = counts.get(at, _number(_value(outer, "start"), 1))
            return write_number(count, style if level.find("isLgl") is None else "1")

        label = re.sub(r"%([1-9])", spell, (_value(level, "lvlText") or "")[:60]).strip()
        if label.isalnum() and not MARKER.fullmatch(f"{label} "):
            label += "."
        return f"{INDENT * depth}{label} "

    def _inherited(self, paragraph: Element, where: str) -> str | None:
        value, style_id = _value(paragraph, where), _value(paragraph, "pPr/pStyle")
        for _ in range(_MAX_STYLE_CHAIN):
            if value is not None or style_id is None:
                break
            style = self._styles.get(style_id)
            value, style_id = _value(style, where), _value(style, "basedOn")
        return value

    def _level(self, list_id: str | None, depth: int) -> Element | None:
        entry = self._lists.get(list_id)
        definition = self._definitions.get(_value(entry, "abstractNumId"))
        if entry is None or definition is None:
            return None
        override = entry.find(f"lvlOverride/lvl[@ilvl='{depth}']")
        return definition.find(f"lvl[@ilvl='{depth}']") if override is None else override
