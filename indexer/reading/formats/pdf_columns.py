"""The order in which a person reads a PDF page: column by column, past the margin's numbers."""

from collections import Counter
from collections.abc import Iterator
from itertools import groupby, pairwise
from operator import attrgetter
from statistics import median

from licet.indexer.reading.cells import heads_columns
from licet.indexer.reading.formats.pdf_words import PdfWord, Row
from licet.indexer.reading.layout import CELL_SEPARATOR
from licet.indexer.reading.markers import MARKER
from licet.indexer.reading.signs import TICKED, UNTICKED

_GUTTER = 0.8  # The narrowest, as a share of the height of a line.
_CELL_GAP = 1.5
_TYPED_WIDTH = 0.6  # Of a typewriter's letter, as a share of its font's size.
_BELOW_TABLE = 4
_NARROWEST_COLUMN = 50  # Points.
_GUTTERS_TRIED = 8
_MAX_COLUMNS = 5
_FEWEST_NUMBERS = 3
_SHORTEST_SENTENCE = 3  # Words.
_BORDERS = ("*", "#", "|")  # Of a typed box.


def in_reading_order(rows: list[Row]) -> list[Row]:
    """Reorder only what must be: most files store their text in the order in which it is read."""
    return _by_column(_without_numbers(_without_numbers(rows, 0), -1), _MAX_COLUMNS)


def write_rows(rows: list[Row]) -> Iterator[str]:
    """Yield each row's text, with a bar in each wide gap that it shares with a neighbor."""
    gaps = [[], *(_gaps(row, _CELL_GAP) for row in rows), []]
    for index, row in enumerate(rows, 1):
        near = gaps[index - 1][:50] + gaps[index + 1][:50]
        bars = {
            before
            for before, after in gaps[index]
            if before.text not in _BORDERS and after.text not in _BORDERS
            if any(before.right < end.left and start.right < after.left for start, end in near)
        }
        if any(map(attrgetter("ruled"), row)):
            bars |= {before for before, after in pairwise(row) if after.ruled}
        if bars:  # "Sell it. | No" has one, but two sentences do not.
            bars -= {word for word in row[:-_SHORTEST_SENTENCE] if word.text[-1] == "."}
        if (
            MARKER.fullmatch(f"{row[0].text} ")
            or row[0].text.isdecimal()
            or row[0].text in (TICKED, UNTICKED)
        ):
            bars.discard(row[0])
        yield "".join(
            [word.text + (CELL_SEPARATOR if bars and word in bars else " ") for word in row]
        ).rstrip()


def _gaps(row: Row, least: float) -> list[tuple[PdfWord, PdfWord]]:
    """Some files give a typewriter font so little height that its every space would be a gap."""
    return [
        (one, other)
        for one, other in pairwise(row)
        if (gap := other.left - one.right) > least * one.height
        and gap * _TYPED_WIDTH > least * min(_letter_width(one), _letter_width(other))
    ]


def _letter_width(word: PdfWord) -> float:
    return (word.right - word.left) / len(word.text)


def _without_numbers(rows: list[Row], side: int) -> list[Row]:
    """Drop the line numbers of the left margin (0) or the right one (-1)."""
    numbered = {
        at for at, row in enumerate(rows) if row[side].text.isdecimal() and len(row[side].text) < 6
    }
    if len(numbered) < _FEWEST_NUMBERS:
        return rows
    bare = [
        (row[:-1] if side else row[1:]) if at in numbered else row for at, row in enumerate(rows)
    ]
    # Measured outwards. A few lines, such as a footer, may reach into the margin.
    edges = sorted(row[-1].right if side else -row[0].left for row in bare if row)
    edge = edges[len(edges) * 8 // 10] if edges else 0
    outside = [
        at for at in numbered if (rows[at][-1].left if side else -rows[at][0].right) > edge + 2
    ]
    outside.sort(key=lambda at: -rows[at][side].bottom)
    steps = [
        (
            int(rows[below][side].text) - int(rows[above][side].text),
            below - above,
            rows[above][side].bottom - rows[below][side].bottom,
        )
        for above, below in pairwise(outside)
    ]
    if len(steps) < _FEWEST_NUMBERS - 1:
        return rows
    pitch = median(drop / (rise or 1) for rise, _, drop in steps)
    regular = sum(
        rise > 0 and (rise == lines or abs(drop - rise * pitch) < 1) for rise, lines, drop in steps
    )
    # The numbers of sections and items also stand in the margin, but never inside a sentence.
    interrupts = any(
        not bare[at] or (at and bare[at - 1] and _wraps(bare[at - 1], bare[at])) for at in outside
    )
    if regular < 0.7 * len(steps) or not interrupts:
        return rows
    dropped = set(outside)
    return [kept for at, row in enumerate(rows) if (kept := bare[at] if at in dropped else row)]


def _wraps(above: Row, below: Row) -> bool:
    """Whether a sentence plainly runs on from one row into the next."""
    last, first = above[-1].text, below[0].text
    is_open = (
        len(above) > 2
        and last[-1] not in ".:;"
        and not (above[-2].text[-1] == ";" and len(last) < 4)
    )
    return (
        is_open
        and (first[0].islower() or (first.isupper() and last.isupper()))
        and not MARKER.fullmatch(f"{first} ")
    )


def _by_column(rows: list[Row], most: int) -> list[Row]:
    starts = Counter(
        round(word.left)
        for row in rows
        for word in (row[0], *(after for _, after in _gaps(row, _GUTTER)))
    )
    least = min(starts, default=0) + _NARROWEST_COLUMN
    common = starts.most_common()
    gutters = [start - 1 for start, count in common if start > least and count > 1][:_GUTTERS_TRIED]
    return _parted_at(rows, sorted(gutters), most) if most > 1 else rows


def _parted_at(rows: list[Row], gutters: list[int], most: int) -> list[Row]:
    """Part the stretches that have the first gutter, and try the others on what is left."""
    if not gutters or len(rows) < 2:
        return rows
    ordered: list[Row] = []
    left_over: list[Row] = []
    for run in _runs(rows, gutters[0]):
        columns, rest = _part(run, gutters[0], most)
        if columns:
            ordered += [*_parted_at(left_over, gutters[1:], most), *columns]
            left_over = []
        left_over += rest
    return ordered + _parted_at(left_over, gutters[1:], most)


def _runs(rows: list[Row], gutter: float) -> Iterator[list[Row]]:
    """Cut the rows at each one that crosses the gutter, and before each table's header."""
    run: list[Row] = []
    for row in rows:
        if (crosses := _crosses(row, gutter)) or _is_header(row, gutter):
            yield run
            run = []
        run.append(row)
        if crosses:
            yield run
            run = []
    yield run


def _is_header(row: Row, gutter: float) -> bool:
    sides = groupby(row, lambda word: word.left >= gutter)
    texts = [" ".join(word.text for word in words) for _, words in sides]
    return len(texts) == 2 and heads_columns(texts)


def _crosses(row: Row, gutter: float) -> bool:
    if row[0].left >= gutter or row[-1].right <= gutter:
        return False
    return not any(before.right <= gutter <= after.left for before, after in _gaps(row, _GUTTER))


def _part(run: list[Row], gutter: float, most: int) -> tuple[list[Row], list[Row]]:
    """Return the left side and then the right, if they are columns, and the rows left over."""
    left, right, switches = _sides(run, gutter)
    if min(len(left), len(right)) < 2 or not _side_by_side(left, right):
        return [], run
    if _is_header(run[0], gutter):
        end = _end_of_table(run, right[0][0].bottom)
    elif 3 < switches < min(len(left), len(right)):
        return [], run  # A table, which is stored cell by cell.
    elif _is_prose(left) and _is_prose(right):
        lowest = min(row[0].bottom for row in run[:-1])
        end = len(run) - (run[-1][0].bottom < lowest - 2 * run[-1][0].height)  # The next title.
    else:
        return [], run
    left, right, _ = _sides(run[:end], gutter)
    shift = gutter - min((row[0].left for row in left), default=0)
    moved = [
        [word._replace(left=word.left - shift, right=word.right - shift) for word in row]
        for row in right
    ]
    return [*left, *_by_column(moved, most - 1)], run[end:]


def _sides(run: list[Row], gutter: float) -> tuple[list[Row], list[Row], int]:
    """Return the rows of each side, and how often the file goes from one side to the other."""
    halves = [
        (is_right, list(words))
        for row in run
        for is_right, words in groupby(row, lambda word: word.left >= gutter)
    ]
    left, right = ([row for is_right, row in halves if is_right == side] for side in (False, True))
    return left, right, sum(one[0] != other[0] for one, other in pairwise(halves))


def _end_of_table(run: list[Row], top: float) -> int:
    """Return the index of the first row that stands well below all of a table."""
    lowest = top
    for index, (first, *_) in enumerate(run):
        if first.bottom < lowest - _BELOW_TABLE * first.height:
            return index
        lowest = min(lowest, first.bottom)
    return len(run)


def _side_by_side(left: list[Row], right: list[Row]) -> bool:
    levels = [[row[0].bottom for row in side] for side in (left, right)]
    return min(map(max, levels)) > max(map(min, levels))


def _is_prose(rows: list[Row]) -> bool:
    """Whether lines are filled, and sentences wrap from one to the next."""
    width = max(row[-1].right for row in rows) - min(row[0].left for row in rows)
    wraps = sum(
        _wraps(above, below) and above[-1].right - above[0].left > 0.6 * width
        for above, below in pairwise(rows)
    )
    return wraps * 5 >= len(rows)
