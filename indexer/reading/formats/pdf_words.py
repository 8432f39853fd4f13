"""The words of a PDF page with their places, in rows as the file stores them."""

import ctypes
import math
import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator
from functools import cached_property
from itertools import groupby, pairwise
from typing import NamedTuple

import pypdfium2 as pdfium
from pypdfium2 import raw

from licet.indexer.reading.formats.pdf_boxes import Checkbox, find_checkboxes
from licet.indexer.reading.formats.pdf_drawing import Box, Drawing, address
from licet.indexer.reading.markers import BULLET
from licet.indexer.reading.signs import TICKED, UNTICKED, raised

# PDFium joins a line that ends in a hyphen to the next, and leaves one of two codes there. It
# ends other lines with both of "\r\n"; Word for Mac puts a lone "\r" in every space.
_TOKEN = re.compile(
    r"(?P<end>\r\n)|[^\s\x02\ufffe]++(?P<cut>[\x02\ufffe])?|(?P<hyphen>[\x02\ufffe])"
)
_MAY_BE_RAISED = re.compile(r"[\d*†‡]")
_WIDE = re.compile("[\U00010000-\U0010ffff]")
_ANGLES_SAMPLED = 20
_MOST_SHAPES_A_ROW = 200
_MOST_RULES = 1_000
_WATERMARK_SLANT = 20  # Degrees from the diagonal. Slanted italics are further off.
_LONGEST_MARK = 9  # Letters.
# As shares of the height of a line:
_RAISED_BY = 0.15
_SMALL_LETTERS = 0.1, 0.5  # Above the baseline.
_SMALLEST_CHECKBOX = 0.45  # A smaller ring or square is a bullet.
_OVERHANG = 3  # A line that runs on further past the text is a border.


class PdfWord(NamedTuple):
    text: str
    left: float
    right: float
    bottom: float
    height: float
    start: int = 0  # In the page's text.
    glued: bool = False  # No space parts it from the word before.
    ruled: bool = False  # A table's rule parts it from the word before.


Row = list[PdfWord]


class PageWords:
    """Reads one page, turned so that most of its text runs from left to right."""

    def __init__(self, text_page: pdfium.PdfTextPage, drawing: Drawing, sheet: Box) -> None:
        self._page, self._drawing = text_page.raw, drawing
        self._rect = raw.FS_RECTF()
        self._rect_pointer = ctypes.byref(self._rect)
        count = text_page.count_chars()
        # One unit of text for each that PDFium counts: the halves of a wide character stay apart.
        self._text = _WIDE.sub(_halves, text_page.get_text_range())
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
                if boxes is not drawing.strokes or box.width > box.height
            )
            for boxes in (drawing.strokes, drawing.struck, drawing.bullets)
        )
        upright = map(self.upright, drawing.strokes)
        self._rules = [it for it in upright if it.height > it.width][:_MOST_RULES]
        self._covers = [(self.upright(box), under) for box, under in drawing.covers]
        self.sheet = self.upright(sheet)
        # Watermarks, and the words that are white on white, unpainted, covered or off the page.
        self.unseen: list[str] = []

    def upright(self, box: Box) -> Box:
        for _ in range(self._turns):
            box = Box(-box.top, box.left, -box.bottom, box.right)
        return box

    def rows(self) -> list[Row]:
        """Return what shows, without what is struck out, and with the values of its fields."""
        seen = filter(None, map(self._seen, self._stored_rows()))
        rows = list(filter(None, map(self._shown, seen)))
        for text, box in self._drawing.filled_in:
            if text.strip():
                _insert(rows, " ".join(text.split()), self.upright(box))
        for checkbox in find_checkboxes(self._drawing.small):
            _insert_checkbox(rows, checkbox._replace(box=self.upright(checkbox.box)))
        return [self._with_rules(row) for row in rows] if self._rules else rows

    def _stored_rows(self) -> Iterator[Row]:
        row: Row = []
        ended = cut = False
        hidden, sides, edge = self._drawing.hidden, self._sides, self.sheet.right
        for found in _TOKEN.finditer(self._text):
            if (ending := found.lastgroup) == "end":
                ended = True
                continue
            start, end = found.span()
            if hidden and self._object(start) in hidden:
                self.unseen.append(_whole(found[0]))
                continue
            left, bottom, right, top = sides(start)
            _, last_bottom, last_right, last_top = sides(end - 1)
            climbs = abs(last_bottom - bottom) > (top - bottom) / 3
            if left > edge or (climbs and self._is_diagonal(start)):
                self.unseen.append(_whole(found[0]))
                continue
            text = found[0][:-1] + "-" if ending else found[0]
            height = top - bottom
            word = PdfWord(
                text, left, last_right if last_right > right else right, bottom, height, start
            )
            if row and (ended or cut):
                if cut or not _continues(row[-1], word):
                    yield row
                    row = []
                elif left - row[-1].right < 0.1 * height:  # It only changes its level.
                    word = word._replace(glued=self._text[start - 3 : start - 2].strip() != "")
            ended, cut = False, ending is not None
            if last_top < bottom + height / 2 and text.isdecimal():
                # PDFium takes the numbers down a margin for one word that is written downwards.
                for digit in self._letters(word):
                    if row and not _continues(row[-1], digit):
                        yield row
                        row = []
                    row.append(digit)
            elif len(text) > 1 and (
                abs(last_top - last_bottom - height) > 0.1 * height
                or (not text.isalpha() and _MAY_BE_RAISED.search(text))
            ):
                row += self._letters(word)
            else:
                row.append(word)
        if row:
            yield row

    def _letters(self, word: PdfWord) -> Iterator[PdfWord]:
        for place, letter in enumerate(word.text, word.start):
            left, bottom, right, top = self._sides(place)
            glued = word.glued or place > word.start
            yield PdfWord(letter, left, right, bottom, top - bottom, place, glued)

    def _seen(self, row: Row) -> Row:
        first, sheet = row[0], self.sheet
        level = first.bottom + first.height / 2
        is_off = row[-1].right < sheet.left or not sheet.bottom < level < sheet.top
        if is_off or self._is_diagonal(first.start):
            unseen = row
        elif covers := [it for it in self._covers if it[0].bottom < level < it[0].top]:
            unseen = [word for word in row if self._is_covered(word, covers)]
        else:
            return row
        self.unseen += [word.text for word in _glue(unseen)]
        starts = {word.start for word in unseen}
        return [word for word in row if word.start not in starts]

    def _is_diagonal(self, place: int) -> bool:
        slant = math.degrees(raw.FPDFText_GetCharAngle(self._page, self._index(place))) % 90
        return abs(slant - 45) < _WATERMARK_SLANT

    def _is_covered(self, word: PdfWord, covers: list[tuple[Box, int]]) -> bool:
        middle, slack = (word.left + word.right) / 2, word.height / 2
        return any(
            self._order.get(self._object(word.start), under) < under
            for box, under in covers
            if box.left < middle < box.right and box.height > slack
            if box.left - slack < word.left and word.right < box.right + slack
        )

    @cached_property
    def _order(self) -> dict[int, int]:
        return {address(text): place for place, text in enumerate(self._drawing.texts)}

    def _shown(self, words: Row) -> Row:
        by_size = sorted(words, key=lambda word: (round(word.height), -word.bottom))
        usual = by_size[len(words) * 3 // 4]
        height, baseline = usual.height, self._baseline(usual.start)
        left, right, reach = words[0].left, words[-1].right, _OVERHANG * height
        struck = _level_with(self._struck, baseline, height) + [
            (start, end)
            for start, end in _level_with(self._strokes, baseline, height)
            if start > left - reach and end < right + reach
        ]
        row = self._without(words, struck) if struck else words
        if max([word.bottom for word in words]) > usual.bottom + _RAISED_BY * height:
            row = list(self._lowered(row, usual))
        row = _glue(row)
        for start, end in _level_with(self._bullets, baseline, height):
            if row and left - 1.5 * height < end < left:
                return [row[0]._replace(text=BULLET, left=start, right=end), *row]
        return row

    def _with_rules(self, row: Row) -> Row:
        level = row[0].bottom + row[0].height / 2
        rules = sorted(it.left for it in self._rules if it.bottom < level < it.top)
        ruled = row[:1]
        for before, word in pairwise(row):
            is_ruled = bisect_left(rules, before.right - 1) < bisect_left(rules, word.left + 1)
            is_frame = not {before.text, word.text}.isdisjoint((TICKED, UNTICKED))
            ruled.append(word._replace(ruled=True) if is_ruled and not is_frame else word)
        return ruled

    def _lowered(self, row: Row, usual: PdfWord) -> Iterator[PdfWord]:
        """Yield a row's words, with what is raised written as such."""
        bottom, height = usual.bottom, usual.height

        def is_raised(word: PdfWord) -> bool:
            if word.bottom <= bottom + _RAISED_BY * height or word.height > height * 1.01:
                return False
            rise = self._baseline(word.start) - self._baseline(usual.start)
            return _RAISED_BY * height < rise < 0.7 * height

        for is_mark, group in groupby(row, is_raised):
            words = list(group)
            if is_mark and len(words) <= _LONGEST_MARK:
                text = "".join(" " * (not word.glued) + word.text for word in words).lstrip()
                yield words[0]._replace(
                    text=raised(text), right=words[-1].right, bottom=bottom, height=height
                )
            else:
                yield from words

    def _without(self, row: Row, spans: list[tuple[float, float]]) -> Row:
        kept: Row = []
        spaced = False  # A space stood before what was dropped.
        for letter in (letter for word in row for letter in self._letters(word)):
            middle = (letter.left + letter.right) / 2
            if any(start <= middle <= end for start, end in spans):
                spaced = spaced or not letter.glued
                continue
            if spaced or not letter.glued:
                glued = bool(kept) and spaced and letter.glued and letter.text in ".,;:"
                letter = letter._replace(glued=glued)
            kept.append(letter)
            spaced = False
        return kept

    def _index(self, place: int) -> int:
        if self._is_indexed_alike:
            return place
        return max(0, int(raw.FPDFText_GetCharIndexFromTextIndex(self._page, place)))

    def _sides(self, place: int) -> tuple[float, float, float, float]:
        """Return a letter's box. This runs twice for each word, so it builds nothing."""
        rect = self._rect
        index = place if self._is_indexed_alike else self._index(place)
        raw.FPDFText_GetLooseCharBox(self._page, index, self._rect_pointer)
        sides = rect.left, rect.bottom, rect.right, rect.top
        return self.upright(Box(*sides)) if self._turns else sides

    def _baseline(self, place: int) -> float:
        x, y = ctypes.c_double(), ctypes.c_double()
        raw.FPDFText_GetCharOrigin(self._page, self._index(place), x, y)
        return self.upright(Box(x.value, y.value, x.value, y.value)).bottom

    def _object(self, place: int) -> int:
        return address(raw.FPDFText_GetTextObject(self._page, self._index(place)))


def _level_with(
    shapes: list[tuple[float, float, float]], baseline: float, height: float
) -> list[tuple[float, float]]:
    """Return the ends of the shapes, sorted by level, that lie across a row's small letters."""
    first, last = (bisect_left(shapes, (baseline + share * height,)) for share in _SMALL_LETTERS)
    return [shape[1:] for shape in shapes[first : min(last, first + _MOST_SHAPES_A_ROW)]]


def _glue(words: Row) -> Row:
    row: Row = []
    first = 0
    for end, word in enumerate(words, 1):
        if end < len(words) and words[end].glued:
            continue
        if end - first > 1 or not word.text.isascii():
            text = _whole("".join([part.text for part in words[first:end]]))
            word = words[first]._replace(text=text, right=word.right)
        if word.text:
            row.append(word)
        first = end
    return row


def _halves(wide: re.Match[str]) -> str:
    return "".join(map(chr, memoryview(wide[0].encode("utf-16-le")).cast("H")))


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


def _insert_checkbox(rows: list[Row], checkbox: Checkbox) -> None:
    """Write a drawn box into the row beside it, in place of a cross that is typed in it."""
    box = checkbox.box
    level = [row for row in rows if box.bottom < row[0].bottom + row[0].height / 2 < box.top + 2]
    inside = [
        word
        for row in level
        for word in row
        if word.left < box.right - 1 and word.right > box.left + 1
    ]
    if inside[2:] or any(
        len(it.text) > 1 or (it.text.isalnum() and it.text not in "xX") for it in inside
    ):
        return  # It frames a number, or lies under the text.
    is_ticked = checkbox.is_marked or any(it.text != UNTICKED for it in inside)
    beside = [
        (min(abs(word.left - box.right) for word in others), index)
        for index, row in enumerate(level)
        if (others := [word for word in row if word not in inside])
        if box.height > _SMALLEST_CHECKBOX * others[0].height
        if others[0].left - box.right < _OVERHANG * others[0].height
    ]
    if beside:
        for row in level:
            row[:] = [word for word in row if word not in inside]
        rows[:] = filter(None, rows)
        _insert_into(level[min(beside)[1]], TICKED if is_ticked else UNTICKED, box)


def _insert_into(row: Row, text: str, box: Box) -> None:
    place = sum(word.left < box.left for word in row)
    row.insert(place, row[0]._replace(text=text, left=box.left, right=box.right))


def _insert(rows: list[Row], text: str, box: Box) -> None:
    """Put a field's value into the row that it stands in, or into one of its own."""
    for row in rows:
        level = row[0].bottom + row[0].height / 2
        is_near = (
            row[0].left - 3 * row[0].height < box.right
            and box.left < row[-1].right + 10 * row[0].height
        )
        if box.bottom <= level <= box.top < box.bottom + 3 * row[0].height and is_near:
            _insert_into(row, text, box)
            return
    height = min(box.top - box.bottom, 12)
    above = [index for index, row in enumerate(rows, 1) if row[0].bottom > box.top - height]
    place = min(above, key=lambda index: (rows[index - 1][0].bottom, -index), default=0)
    rows.insert(place, [PdfWord(text, box.left, box.right, box.top - height, height)])
