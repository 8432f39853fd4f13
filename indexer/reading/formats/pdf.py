"""PDF: lines with their positions, from which paragraphs and running footers are worked out."""

import re
from collections import Counter
from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path

import pypdfium2 as pdfium

from licet.indexer.reading import limits
from licet.indexer.reading.content import flatten
from licet.indexer.reading.layout import FULL, Layout
from licet.indexer.reading.limits import UnreadableFile
from licet.indexer.reading.markers import MARKER

# PDFium joins a line that ends in a hyphen to the next, and leaves one of two codes there.
_LINE = re.compile(r"[^\r\n\x02\ufffe]+[\x02\ufffe]?")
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


def read(data: bytes, path: Path | str) -> Layout:
    """Lay out every page. Lines are counted through the document, without headers and footers."""
    try:
        with closing(pdfium.PdfDocument(data)) as document:
            pages, scans = _read_pages(document, path)
    except pdfium.PdfiumError as error:
        raise limits.damaged(path, "a PDF", error) from error
    pitch = _usual_pitch(pages)
    whole_pages, pages = pages, _without_running_lines(pages, pitch)
    margin = min((line.left for page in pages for line in page), default=0)
    layout = Layout(unread_pages=scans)
    number = 0
    for page_number, page in enumerate(pages, 1):
        body = set(page)
        for line in whole_pages[page_number - 1]:
            if line not in body and not _PAGE_NUMBER.fullmatch(line.text):
                layout.set_aside(line.text, number + 1, page_number)
        for index, line in enumerate(page):
            number += 1
            if _is_gap(page[index - 1], line, pitch) if index else _ends_paragraph(layout, line):
                layout.add("", number)
            indent = min(round((line.left - margin) / _POINTS_PER_SPACE), 80)
            layout.add(" " * indent + line.text, number)
            layout.pages[number] = page_number
    return layout


def _read_pages(
    document: pdfium.PdfDocument, path: Path | str
) -> tuple[list[list[_Line]], tuple[int, ...]]:
    if len(document) > limits.MAX_PAGES:
        reason = f"is over the limit of {limits.MAX_PAGES:,} pages"
        raise UnreadableFile(path, reason, "Split it into smaller files.")
    pages, scans, size = [], [], 0
    for number, page in enumerate(document, 1):
        with closing(page):
            pages.append(list(_read_lines(page)))
            length = sum(len(line.text) for line in pages[-1])
            if length < _STAMP_LENGTH and _is_picture(page):
                scans.append(number)
        size += length
        limits.require_size(path, size, limits.MAX_TEXT_BYTES, what="holds text")
    remedy = "Run it through OCR, for example with `ocrmypdf`."
    unmapped = sum(len(_UNMAPPED.findall(line.text)) for page in pages for line in page)
    if len(scans) == len(pages) or unmapped * 2 >= size:
        raise UnreadableFile(path, "has no text, only pictures of it", remedy)
    # A cover or a signature page may be a picture. Any other would be terms left unread.
    if len(scans) * 2 >= len(pages) or set(scans) - {1, len(pages)}:
        listed = ", ".join(map(str, scans[:10]))
        raise UnreadableFile(path, f"has scanned pages with no text ({listed})", remedy)
    return pages, tuple(scans)


def _read_lines(page: pdfium.PdfPage) -> Iterator[_Line]:
    height = page.get_height()
    with closing(page.get_textpage()) as text_page:
        text = text_page.get_text_range()
        offset = end = 0  # PDFium counts in UTF-16 units.
        for found in _LINE.finditer(text):
            written = found[0].strip()
            start = found.end() - len(found[0].lstrip())
            offset, end = offset + len(text[end:start].encode("utf-16-le")) // 2, start
            if written:
                index = pdfium.raw.FPDFText_GetCharIndexFromTextIndex(text_page, offset)
                left, bottom, _, _ = text_page.get_charbox(max(index, 0), loose=True)
                written = re.sub("[\x02\ufffe]", "-", written)
                in_margin = not _MARGIN * height < bottom < (1 - _MARGIN) * height
                yield _Line(written, left, bottom, in_margin)


def _is_picture(page: pdfium.PdfPage) -> bool:
    """Whether pictures cover most of the page."""
    images = page.get_objects(filter=[pdfium.raw.FPDF_PAGEOBJ_IMAGE])
    boxes = (image.get_bounds() for image in images)
    covered = sum((right - left) * (top - bottom) for left, bottom, right, top in boxes)
    return bool(covered * 2 > page.get_width() * page.get_height())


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
    """Whether a page break, which hides any gap, comes after the last line of a paragraph."""
    above = layout.lines[-5:] or [""]
    short = len(above[-1]) < FULL * max(map(len, above))
    return short and above[-1].endswith(".") and first.text[0].isupper()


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
