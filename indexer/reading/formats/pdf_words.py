"""The words of a PDF page with their places, in rows as the file stores them."""

import ctypes
import math
import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

import pypdfium2 as pdfium
from pypdfium2 import raw

from licet.indexer.reading.formats.pdf_drawing import Box, Drawing, address
from licet.indexer.reading.markers import BULLET
from licet.indexer.reading.signs import raised

# PDFium joins a line that ends in a hyphen to the next, and leaves one of two codes there. It
# ends other lines with both of "\r\n"; Word for Mac puts a lone "\r" in every space.
_TOKEN = re.compile(
    r"(?P<end>\r\n)|[^\s\x02\ufffe]++(?P<cut>[\x02\ufffe])?|(?P<hyphen>[\x02\ufffe])"
)
_MAY_BE_RAISED = re.compile(r"[\d*†‡]")
_ANGLES_SAMPLED = 20
_MOST_SHAPES_A_ROW = 200
_LONGEST_MARK = 9  # Letters.
# As shares of the height of a line:
_RAISED_BY = 0.15
_SMALL_LETTERS = 0.1, 0.5  # Above the baseline.
_OVERHANG = 3  # A line that runs on further past the text is a border.


class PdfWord(NamedTuple):
    text: str
    left: float
    right: float
    bottom: float
    height: float
    glued: bool = False  # No space parts it from the word before.


Row = list[PdfWord]


class _Token(NamedTuple):
    word: PdfWord
    start: int  # In the page's text.


class PageWords:
    """Reads one page, turned so that most of its text runs from left to right."""

    def __init__(self, text_page: pdfium.PdfTextPage, drawing: Drawing) -> None:
        self._page, self._drawing = text_page.raw, drawing
        self._rect = raw.FS_RECTF()
        count = text_page.count_chars()
        # One unit of text for each that PDFium counts: the halves of a wide character stay apart.
        units = text_page.get_text_range().encode("utf-16-le")
        self._text = "".join(map(chr, memoryview(units).cast("H")))
        self._is_indexed_alike = count == len(self._text)
        sampled = range(0, count, count // _ANGLES_SAMPLED + 1)
        turns = Counter(
            round(raw.FPDFText_GetCharAngle(self._page, at) * 2 / math.pi) % 4 for at in sampled
        )
        self._turns = turns.most_common(1)[0][0] if turns else 0
        self._strokes, self._struck, self._bullets = (
            sorted(
                ((box.bottom + box.top) / 2, box.left, box.right)
                for box in map(self.upright, boxes)
                if boxes is not drawing.strokes or box.right - box.left > box.top - box.bottom
            )
            for boxes in (drawing.strokes, drawing.struck, drawing.bullets)
        )
        self.unseen: list[str] = []  # The words that are white on white, or not painted.

    def upright(self, box: Box) -> Box:
        for _ in range(self._turns):
            box = Box(-box.top, box.left, -box.bottom, box.right)
        return box

    def rows(self) -> list[Row]:
        """Return what shows, without what is struck out, and with the values of its fields."""
        rows = [row for tokens in self._stored_rows() if (row := self._shown(tokens))]
        for text, box in self._drawing.filled_in:
            if text.strip():
                _insert(rows, " ".join(text.split()), self.upright(box))
        return rows

    def _stored_rows(self) -> Iterator[list[_Token]]:
        row: list[_Token] = []
        ended = cut = False
        for found in _TOKEN.finditer(self._text):
            if found.lastgroup == "end":
                ended = True
                continue
            start, end = found.span()
            if self._drawing.hidden and self._is_hidden(start):
                self.unseen.append(_whole(found[0]))
                continue
            first, last = self._box(start), self._box(end - 1)
            text = found[0][:-1] + "-" if found.lastgroup else found[0]
            height = first.top - first.bottom
            word = PdfWord(text, first.left, max(first.right, last.right), first.bottom, height)
            if row and (ended or cut):
                if cut or not _continues(row[-1].word, word):
                    yield row
                    row = []
                elif word.left - row[-1].word.right < 0.1 * height:  # It only changes its level.
                    word = word._replace(glued=self._text[start - 3 : start - 2].strip() != "")
            ended, cut = False, found.lastgroup is not None
            uneven = abs(last.top - last.bottom - height) > 0.1 * height
            if text.isdecimal() and last.top < first.bottom + height / 2:
                # PDFium takes the numbers down a margin for one word that is written downwards.
                for digit in self._letters(_Token(word, start)):
                    if row and not _continues(row[-1].word, digit.word):
                        yield row
                        row = []
                    row.append(digit)
            elif len(text) > 1 and (uneven or _MAY_BE_RAISED.search(text)):
                row += self._letters(_Token(word, start))
            else:
                row.append(_Token(word, start))
        if row:
            yield row

    def _letters(self, token: _Token) -> list[_Token]:
        letters = []
        for place, letter in enumerate(token.word.text, token.start):
            box, glued = self._box(place), token.word.glued or place > token.start
            word = PdfWord(letter, box.left, box.right, box.bottom, box.top - box.bottom, glued)
            letters.append(_Token(word, place))
        return letters

    def _shown(self, tokens: list[_Token]) -> Row:
        by_size = sorted(tokens, key=lambda token: (round(token.word.height), -token.word.bottom))
        usual = by_size[len(tokens) * 3 // 4]
        height, baseline = usual.word.height, self._baseline(usual.start)
        left, right, reach = tokens[0].word.left, tokens[-1].word.right, _OVERHANG * height
        struck = _level_with(self._struck, baseline, height) + [
            (start, end)
            for start, end in _level_with(self._strokes, baseline, height)
            if start > left - reach and end < right + reach
        ]
        row = _glue(self._lowered(self._without(tokens, struck) if struck else tokens, usual))
        for start, end in _level_with(self._bullets, baseline, height):
            if row and left - 1.5 * height < end < left:
                return [row[0]._replace(text=BULLET, left=start, right=end), *row]
        return row

    def _lowered(self, tokens: list[_Token], usual: _Token) -> Iterator[PdfWord]:
        """Yield a row's words, with what is raised written as such."""
        bottom, height = usual.word.bottom, usual.word.height

        def is_raised(token: _Token) -> bool:
            word = token.word
            if word.bottom <= bottom + _RAISED_BY * height or word.height > height * 1.01:
                return False
            rise = self._baseline(token.start) - self._baseline(usual.start)
            return _RAISED_BY * height < rise < 0.7 * height

        for is_mark, group in groupby(tokens, is_raised):
            words = [token.word for token in group]
            if is_mark and len(words) <= _LONGEST_MARK:
                text = "".join(" " * (not word.glued) + word.text for word in words).lstrip()
                yield PdfWord(
                    raised(text), words[0].left, words[-1].right, bottom, height, words[0].glued
                )
            else:
                yield from words

    def _without(self, tokens: list[_Token], spans: list[tuple[float, float]]) -> list[_Token]:
        kept: list[_Token] = []
        spaced = False  # A space stood before what was dropped.
        for letter in (letter for token in tokens for letter in self._letters(token)):
            middle = (letter.word.left + letter.word.right) / 2
            if any(start <= middle <= end for start, end in spans):
                spaced = spaced or not letter.word.glued
                continue
            word = letter.word
            if spaced or not word.glued:
                word = word._replace(
                    glued=bool(kept) and spaced and word.glued and word.text in ".,;:"
                )
            kept.append(_Token(word, letter.start))
            spaced = False
        return kept

    def _index(self, place: int) -> int:
        if self._is_indexed_alike:
            return place
        return max(0, int(raw.FPDFText_GetCharIndexFromTextIndex(self._page, place)))

    def _box(self, place: int) -> Box:
        rect = self._rect
        raw.FPDFText_GetLooseCharBox(self._page, self._index(place), rect)
        return self.upright(Box(rect.left, rect.bottom, rect.right, rect.top))

    def _baseline(self, place: int) -> float:
        x, y = ctypes.c_double(), ctypes.c_double()
        raw.FPDFText_GetCharOrigin(self._page, self._index(place), x, y)
        return self.upright(Box(x.value, y.value, x.value, y.value)).bottom

    def _is_hidden(self, place: int) -> bool:
        return (
            address(raw.FPDFText_GetTextObject(self._page, self._index(place)))
            in self._drawing.hidden
        )


def _level_with(
    shapes: list[tuple[float, float, float]], baseline: float, height: float
) -> list[tuple[float, float]]:
    """Return the ends of the shapes, sorted by level, that lie across a row's small letters."""
    first, last = (bisect_left(shapes, (baseline + share * height,)) for share in _SMALL_LETTERS)
    return [shape[1:] for shape in shapes[first : min(last, first + _MOST_SHAPES_A_ROW)]]


def _glue(words: Iterator[PdfWord]) -> Row:
    parts: list[list[PdfWord]] = []
    for word in words:
        if not (parts and word.glued):
            parts.append([])
        parts[-1].append(word)
    return [
        first if text == first.text else first._replace(text=text, right=[first, *rest][-1].right)
        for first, *rest in parts
        if (text := _whole(first.text + "".join(word.text for word in rest)))
    ]


def _whole(text: str) -> str:
    return (
        text
        if text.isascii()
        else text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    )


def _continues(before: PdfWord, word: PdfWord) -> bool:
    """Whether a word stands next to another on its line, if perhaps a little higher or lower."""
    shared = min(before.bottom + before.height, word.bottom + word.height) - max(
        before.bottom, word.bottom
    )
    return (
        shared > min(before.height, word.height) / 3
        and word.left > before.right - before.height / 2
    )


def _insert(rows: list[Row], text: str, box: Box) -> None:
    """Put a field's value into the row that it stands in, or into one of its own."""
    for row in rows:
        level = row[0].bottom + row[0].height / 2
        is_near = (
            row[0].left - 3 * row[0].height < box.right
            and box.left < row[-1].right + 10 * row[0].height
        )
        if box.bottom <= level <= box.top < box.bottom + 3 * row[0].height and is_near:
            place = sum(word.left < box.left for word in row)
            row.insert(place, row[0]._replace(text=text, left=box.left, right=box.right))
            return
    height = min(box.top - box.bottom, 12)
    above = [index for index, row in enumerate(rows, 1) if row[0].bottom > box.top - height]
    place = min(above, key=lambda index: (rows[index - 1][0].bottom, -index), default=0)
    rows.insert(place, [PdfWord(text, box.left, box.right, box.top - height, height)])
