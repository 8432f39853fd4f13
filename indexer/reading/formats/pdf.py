"""PDF: lines with their positions, from which paragraphs and running footers are worked out."""

import re
import threading
from collections import Counter
from contextlib import closing
from dataclasses import dataclass
from itertools import filterfalse, pairwise
from pathlib import Path

import pypdfium2 as pdfium

from licet.indexer.reading import limits
from licet.indexer.reading.cells import arrange_answers, heads_column
from licet.indexer.reading.content import flatten
from licet.indexer.reading.formats.pdf_columns import in_reading_order, write_rows
from licet.indexer.reading.formats.pdf_drawing import Box, read_drawing
from licet.indexer.reading.formats.pdf_words import PageWords
from licet.indexer.reading.layout import FULL, Layout
from licet.indexer.reading.limits import UnreadableFile
from licet.indexer.reading.markers import MARKER

_PDFIUM = threading.Lock()  # PDFium allows one call at a time, even on different documents.
_PAGE_NUMBER = re.compile(
    r"(?i)[-–—\[ ]*(?:page )?(?:\d{1,4}|[ivx]{1,5})(?: ?(?:of|/) ?\d+)?[-–—\] ]*"
)
_EDGE_LINES = 3  # The most that a header or a footer has.
_LONGEST_FOOTER = 300
_MARGIN = 0.08  # Of the page's height.
_PARAGRAPH_GAP = 1.25  # Times the usual distance between lines.
_MIN_PITCH, _DEFAULT_PITCH, _MAX_PITCH = 4, 14, 32  # Points from one line to the next.
_POINTS_PER_SPACE = 6
_STAMP_LENGTH = 100  # Characters that a scanner may add to a page.
_UNMAPPED = re.compile("[\x00-\x08\x0e-\x1f\ue000-\uf8ff\ufffd]")


@dataclass(frozen=True)
class _Line:
    text: str
    left: float
    bottom: float
    in_margin: bool


@dataclass(frozen=True)
class _Page:
    lines: list[_Line]
    asides: list[str]
    is_scan: bool  # Pictures cover most of it, and it has next to no text.
    is_pictured: bool  # One picture covers half of it, with next to no text on top.
    has_picture: bool  # One that is large enough to show words.


def read(data: bytes, path: Path | str) -> Layout:
    """Lay out every page. Lines are counted through the document, without headers and footers."""
    try:
        with _PDFIUM, closing(pdfium.PdfDocument(data)) as document:
            pages = _read_pages(document, path)
    except pdfium.PdfiumError as error:
        raise limits.damaged(path, "a PDF", error) from error
    pitch = _usual_pitch([page.lines for page in pages])
    bodies = _without_running_lines([page.lines for page in pages], pitch)
    margin = min((line.left for body in bodies for line in body), default=0)
    layout = Layout()
    number = 0
    for page_number, (page, body) in enumerate(zip(pages, bodies, strict=True), 1):
        if page.is_scan or page.is_pictured or (page.has_picture and not body):
            layout.unread_pages += (page_number,)
        kept = set(body)
        running = [line.text for line in page.lines if line not in kept]
        for text in (*filterfalse(_PAGE_NUMBER.fullmatch, running), *page.asides):
            layout.set_aside(text, number + 1, page_number)
        for index, line in enumerate(body):
            number += 1
            at_top = not index or body[index - 1].bottom < line.bottom - pitch / 2
            if _ends_paragraph(layout, line) if at_top else _is_gap(body[index - 1], line, pitch):
                layout.add("", number)
            indent = min(round((line.left - margin) / _POINTS_PER_SPACE), 80)
            layout.add(" " * indent + line.text, number)
            layout.pages[number] = page_number
    arrange_answers(layout)
    return layout


def _read_pages(document: pdfium.PdfDocument, path: Path | str) -> list[_Page]:
    if document.get_formtype() == pdfium.raw.FORMTYPE_XFA_FULL:
        reason = "is a form that only Adobe's programs can show (XFA)"
        raise UnreadableFile(path, reason, "Print it to a new PDF from one of them.")
    if document.get_formtype() == pdfium.raw.FORMTYPE_ACRO_FORM:
        document.init_forms()
    if len(document) > limits.MAX_PAGES:
        reason = f"is over the limit of {limits.MAX_PAGES:,} pages"
        raise UnreadableFile(path, reason, "Split it into smaller files.")
    pages, size = [], 0
    for page in document:
        with closing(page):
            pages.append(_read_page(page, path))
        size += sum(len(line.text) for line in pages[-1].lines)
        limits.require_size(path, size, limits.MAX_TEXT_BYTES, what="holds text")
    remedy = "Run it through OCR, for example with `ocrmypdf`."
    scans = [number for number, page in enumerate(pages, 1) if page.is_scan]
    unmapped = sum(len(_UNMAPPED.findall(line.text)) for page in pages for line in page.lines)
    if len(scans) == len(pages) or unmapped * 2 >= size:
        raise UnreadableFile(path, "has no text, only pictures of it", remedy)
    # A cover or a signature page may be a picture. Any other would be terms left unread.
    if len(scans) * 2 >= len(pages) or set(scans) - {1, len(pages)}:
        listed = ", ".join(map(str, scans[:10]))
        raise UnreadableFile(path, f"has scanned pages with no text ({listed})", remedy)
    return pages


def _read_page(page: pdfium.PdfPage, path: Path | str) -> _Page:
    drawing = read_drawing(page)
    if len(drawing.filled_in) > limits.MAX_FIELDS_A_PAGE:
        reason = f"has a page with over {limits.MAX_FIELDS_A_PAGE:,} form fields"
        raise UnreadableFile(path, reason, "Print it to a new PDF.")
    with closing(page.get_textpage()) as text_page:
        words = PageWords(text_page, drawing, Box(*page.get_bbox()))
        rows = in_reading_order(words.rows())
    sheet = words.sheet
    margin = _MARGIN * (sheet.top - sheet.bottom)
    lines = [
        _Line(
            text,
            first.left,
            first.bottom,
            not margin < first.bottom - sheet.bottom < sheet.top - sheet.bottom - margin,
        )
        for text, (first, *_) in zip(write_rows(rows), rows, strict=True)
    ]
    half = sheet.width * sheet.height / 2
    is_covered = drawing.pictured > half
    large = [words.upright(it) for it in drawing.pictures if it.width * it.height > half][:1]
    is_pictured = any(
        sum(len(it.text) for it in lines if box.bottom < it.bottom < box.top and not it.in_margin)
        < _STAMP_LENGTH
        for box in large
    )
    is_scan = is_covered and sum(len(line.text) for line in lines) < _STAMP_LENGTH
    asides = [*drawing.comments, " ".join(words.unseen)]
    return _Page(lines, asides, is_scan, is_pictured, drawing.may_picture_text)


def _usual_pitch(pages: list[list[_Line]]) -> float:
    """Return the commonest distance, in points, between two lines of one sentence."""
    pitches = Counter(
        round(above.bottom - below.bottom)
        for page in pages
        for above, below in pairwise(page)
        if below.text[0].islower() and _MIN_PITCH < above.bottom - below.bottom < _MAX_PITCH
        if not MARKER.match(below.text) and above.text[-1] not in ":;"
    )
    return pitches.most_common(1)[0][0] if pitches else _DEFAULT_PITCH


def _is_gap(above: _Line, below: _Line, pitch: float) -> bool:
    return above.bottom - below.bottom > _PARAGRAPH_GAP * pitch


def _ends_paragraph(layout: Layout, first: _Line) -> bool:
    """Whether the end of a page or a column, which hides any gap, ends a paragraph."""
    above = layout.lines[-5:] or [""]
    short = len(above[-1]) < FULL * max(map(len, above))
    return first.text[0].isupper() and (
        (short and above[-1].endswith(".")) or heads_column(first.text)
    )


def _without_running_lines(pages: list[list[_Line]], pitch: float) -> list[list[_Line]]:
    """Drop page numbers, and lines that repeat apart from the body at the top or bottom."""
    edges = [
        {line: _running_keys(line, number) for line in _edge_lines(page, pitch)}
        for number, page in enumerate(pages)
    ]
    counts = Counter(key for edge in edges for key in set().union(*edge.values()))
    often = max(2, min(len(pages) // 3, 4))
    kept = []
    for page, edge in zip(pages, edges, strict=True):
        running = {
            line
            for line, keys in edge.items()
            if _PAGE_NUMBER.fullmatch(line.text) or any(counts[key] >= often for key in keys)
        }
        kept.append([line for line in page if line not in running])
    return kept if any(kept) else pages


def _edge_lines(page: list[_Line], pitch: float) -> set[_Line]:
    ordered = sorted(page, key=lambda line: -line.bottom)
    gaps = [index for index, pair in enumerate(pairwise(ordered), 1) if _is_gap(*pair, pitch)]
    top = max((index for index in gaps if index <= _EDGE_LINES), default=0)
    bottom = min((index for index in gaps if index >= len(page) - _EDGE_LINES), default=len(page))
    return {*ordered[:top], *ordered[bottom:], *(line for line in page if line.in_margin)}


def _running_keys(line: _Line, page_number: int) -> set[str]:
    """Return the ways in which a line can recur: unchanged, or with a number that counts pages."""
    text, height = flatten(line.text)[:_LONGEST_FOOTER], round(line.bottom / 4)
    counting = (
        f"{text[: found.start()]}{int(found[0]) - page_number:+}{text[found.end() :]}"
        for found in re.finditer(r"\d+", text)
    )
    return {f"{height} {form}" for form in (text, *counting)}
