"""Word documents, read as they stand with their tracked changes accepted.

The XML is read directly, because the libraries each lose something that a license turns on:
python-docx drops tracked insertions, and docx2python renumbers "7.2" as "2)".
"""

import email
import io
import math
import posixpath
import re
import zipfile
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import cast
from xml.etree.ElementTree import Element, ParseError, fromstring, iterparse

from licet.indexer.reading import limits
from licet.indexer.reading.cells import MAX_COLUMNS, Cell, add_table
from licet.indexer.reading.content import require_unpacked_size
from licet.indexer.reading.formats.choice import find_format, lay_out
from licet.indexer.reading.formats.word_formatting import Formatting, is_set, value_at, whole_number
from licet.indexer.reading.layout import Layout
from licet.indexer.reading.signs import TICKED, UNTICKED, in_font, join_runs

_GONE = {"del", "moveFrom", "Fallback"}
_UNREAD = {*_GONE, "pPr", "rPr", "txbxContent"}
_CHARACTERS = {"tab": "\t", "ptab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
_DAMAGE = (
    zipfile.BadZipFile,
    zlib.error,
    ParseError,
    RuntimeError,
    EOFError,
    ValueError,
    LookupError,
)
_SLASH = fromstring("<r><t>/</t></r>")
_EMUS_A_POINT = 12_700
_MAX_EMBEDDING = 2  # Documents inside documents.


def read(data: bytes, path: Path | str, *, depth: int = 0) -> Layout:
    """Lay out the body, then the notes and diagrams. A line is a paragraph."""
    limits.require_nesting(path, depth, _MAX_EMBEDDING)
    require_unpacked_size(data, path)
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            return _Package(archive, path, depth).lay_out()
    except _DAMAGE as error:
        raise limits.damaged(path, "a Word document", error) from error


class _Package:
    def __init__(self, archive: zipfile.ZipFile, path: Path | str, depth: int) -> None:
        self._archive, self._path, self._depth = archive, path, depth
        self._formatting = Formatting(self._part("styles"), self._part("numbering"))
        links = self._part(r"_rels/document\d*", ".xml.rels")
        self._targets = {link.get("Id"): link.get("Target", "") for link in links}
        self._embedded: set[str] = set()
        self._layout = Layout()
        self._number = 0
        self._carried = ""

    def lay_out(self) -> Layout:
        if not len(body := self._part("document")):
            reason = "is an archive, but not a Word document"
            raise limits.UnreadableFile(
                self._path, reason, "Save it as DOCX, PDF, RTF, HTML or text."
            )
        for part in (body, *self._parts("footnotes|endnotes|diagrams/data")):
            self._add_blocks(part)
        if self._carried:
            self._layout.add_paragraph(self._carried, self._number)
        for part in self._parts("header|footer|comments"):
            for paragraph in part.iter("p"):
                self._layout.set_aside(self._text(paragraph), 1)
        return self._layout

    def _part(self, name: str, suffix: str = ".xml") -> Element:
        return next(self._parts(name, suffix), Element("none"))

    def _parts(self, names: str, suffix: str = ".xml") -> Iterator[Element]:
        """Parse parts without their namespaces, which differ between editions of the format."""
        for wanted in names.split("|"):
            pattern = re.compile(rf"word/{wanted}\d*{re.escape(suffix)}")
            for name in sorted(set(filter(pattern.fullmatch, self._archive.namelist()))):
                depth = 0
                for event, root in iterparse(self._archive.open(name), ("start", "end")):
                    depth += 1 if event == "start" else -1
                    if event == "start":
                        limits.require_nesting(self._path, depth)
                    else:
                        root.tag = root.tag.rpartition("}")[2]
                        root.attrib = {key.rpartition("}")[2]: value for key, value in root.items()}
                yield root

    def _add_blocks(self, element: Element) -> None:
        for child in element:
            if child.tag in _GONE or (child.tag == "tr" and child.find("trPr/del") is not None):
                continue
            if child.tag == "tbl" and child.find(".//tbl") is None:  # Or it only lays out the page.
                self._add_table(child)
                continue
            if child.tag == "p":
                self._add_paragraph(child)
            elif child.tag == "altChunk" or child.get("ProgID") == "Word.Document.12":
                self._add_embedded(self._targets.get(child.get("id"), ""))
            elif child.tag in ("docPr", "textpath"):  # Alt text, and WordArt.
                self._layout.set_aside(child.get("descr") or child.get("string", ""), self._number)
            elif child.tag in ("inline", "anchor") and child.get("behindDoc") not in ("1", "true"):
                extent = child.find("extent")
                if extent is not None and child.find("graphic/graphicData/pic") is not None:
                    self._layout.note_picture(whole_number(extent.get("cy"), 0) / _EMUS_A_POINT)
            self._add_blocks(child)  # Text boxes hold paragraphs too.

    def _add_paragraph(self, paragraph: Element) -> None:
        self._number += 1
        text, mark = self._carried + self._text(paragraph), paragraph.find("pPr")
        # Where the paragraph mark itself is deleted or hidden, the text runs on.
        hidden = mark is not None and self._formatting.is_on("vanish", mark, paragraph)
        if hidden or paragraph.find("pPr/rPr/del") is not None:
            self._carried = text
        else:
            self._carried, marker = "", self._formatting.marker(paragraph)
            heading = self._formatting.is_heading(paragraph)
            self._layout.add_paragraph(
                marker + text if text.strip() else "", self._number, heading=heading
            )

    def _add_table(self, table: Element) -> None:
        rows: list[list[Cell]] = []
        headers = set()
        for row in _below(table, "tr"):
            if row.find("trPr/del") is None:
                if is_set(row.find("trPr/tblHeader")) or (not rows and self._is_bold(row)):
                    headers.add(len(rows))
                rows.append([])
                for cell in _below(row, "tc"):
                    start = len(self._layout.lines)
                    self._add_blocks(cell)
                    width = min(whole_number(value_at(cell, "tcPr/gridSpan"), 1), MAX_COLUMNS)
                    rows[-1] += [self._layout.take(start), *[[]] * (width - 1)]
        add_table(self._layout, rows, headers)

    def _is_bold(self, row: Element) -> bool:
        runs = ((run, it) for it in row.iter("p") for run in it.iter("r") if run.findtext("t"))
        return all(self._formatting.is_on("b", run, paragraph) for run, paragraph in runs)

    def _add_embedded(self, target: str) -> None:
        """Append a file that Word shows in this place."""
        name = posixpath.normpath(posixpath.join("word", target)).lstrip("/")
        if name in self._embedded:
            return
        self._embedded.add(name)
        data, label = self._archive.read(name), f"{self._path}:{name}"
        if name.endswith((".mht", ".mhtml")):
            pages = (
                it
                for it in email.message_from_bytes(data).walk()
                if it.get_content_type() == "text/html"
            )
            data = b"".join(cast(bytes, page.get_payload(decode=True)) for page in pages)
            label += ".html"
        is_word = find_format(data, label) == "docx"
        inner = read(data, label, depth=self._depth + 1) if is_word else lay_out(data, label)
        self._number += 1
        self._layout.put(line._replace(number=self._number) for line in inner.lines_from(0))
        self._layout.add("", self._number)
        for _ in inner.unread_pages:
            self._layout.note_picture(math.inf)
        for text in inner.asides:
            self._layout.set_aside(text, self._number)

    def _text(self, paragraph: Element) -> str:
        runs = self._runs(paragraph, paragraph)
        return join_runs((self._formatting.is_raised(run), _run_text(run)) for run in runs)

    def _runs(self, element: Element, paragraph: Element) -> Iterator[Element]:
        for child in element:
            if child.tag == "den":  # Of a fraction in an equation.
                yield _SLASH
            if child.tag == "r":
                switches = ("vanish", "strike", "dstrike")
                if not any(self._formatting.is_on(name, child, paragraph) for name in switches):
                    yield child
            elif child.tag not in _UNREAD:
                yield from self._runs(child, paragraph)


def _below(element: Element, tag: str) -> Iterator[Element]:
    """Yield a table's rows or a row's cells, which content controls may wrap."""
    for child in element:
        if child.tag == tag:
            yield child
        elif child.tag not in _GONE:
            yield from _below(child, tag)


def _run_text(element: Element) -> str:
    parts = []
    for child in element:
        if child.tag == "t":
            font = element.find("rPr/rFonts")
            parts.append(in_font(child.text or "", "" if font is None else font.get("ascii", "")))
        elif child.tag == "sym":
            sign = in_font(chr(int(child.get("char", "20")[-4:], 16)), child.get("font", ""))
            parts.append(sign)
        elif child.tag == "checkBox":
            state = child.find("checked")
            parts.append(
                TICKED if is_set(child.find("default") if state is None else state) else UNTICKED
            )
        elif child.tag == "ddList":
            chosen = whole_number(value_at(child, "result") or value_at(child, "default"), 0)
            parts += [
                entry.get("val", "") for entry in child.findall("listEntry")[chosen : chosen + 1]
            ]
        elif child.tag in _CHARACTERS:
            parts.append(_CHARACTERS[child.tag])
        elif child.tag not in _UNREAD:
            parts.append(_run_text(child))
    return "".join(parts)
