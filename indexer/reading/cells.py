"""A table inside a document, written out so that each cell keeps what it is read with."""

import re
from collections.abc import Collection, Iterator
from itertools import groupby, pairwise

from licet.indexer.reading.content import flatten
from licet.indexer.reading.headings import MAX_TITLE_LENGTH, gives_verdict
from licet.indexer.reading.layout import CELL_SEPARATOR, Layout, Line
from licet.indexer.reading.markers import BULLET, MARKER

Cell = list[Line]

MAX_COLUMNS = 50  # A wider table is read row by row.
_SHORT_WORDS = 4
_HEADING_WORDS = 6
_LONGEST_ROW_HEADING = 300
_ANSWER = re.compile(r"(?i)(?:yes|no|n/a|[xyn])?[\W\d]*")
_TYPED_RULE = re.compile(r" *+\|?+(?: *+:?-++:? *+\|)++(?: *+:?-++:?)? *+")


def add_table(layout: Layout, rows: list[list[Cell]], headers: Collection[int] = ()) -> None:
    """Append a table. `headers` are the rows that the format marks as holding column headings."""
    rows = [[_trimmed(cell) for cell in row] for row in rows]
    tops = [at for at, row in enumerate(rows) if _is_header(row, at in headers, first=at == 0)]
    for start, end in pairwise([-1, *tops, len(rows)]):
        header, body = rows[start] if start >= 0 else [], rows[start + 1 : end]
        for cell, lead_in in _arrange(header, body):
            if cell:
                layout.add("", cell[0].number)
                layout.put([cell[0]._replace(starts=True), *cell[1:]], lead_in=lead_in)
    if layout.lines:
        layout.add("", layout.numbers[-1])


def heads_columns(texts: list[str]) -> bool:
    """Whether a row that nothing marks as a header is one, like "You may | You may not"."""
    named = texts if len(texts) == 2 else texts[1:]
    return bool(named) and all(map(heads_column, named)) and len(set(named)) == len(named)


def heads_column(text: str) -> bool:
    return len(text.split()) <= _HEADING_WORDS and gives_verdict(text) and not text.endswith(".")


def with_typed_tables(layout: Layout) -> Layout:
    """Read the tables that are typed with bars, and a rule under their header, as in Markdown."""
    lines = layout.lines
    rules = [at for at, line in enumerate(lines) if "|" in line and _TYPED_RULE.fullmatch(line)]
    if not rules:
        return layout
    written, result, done = layout.lines_from(0), Layout(pages=layout.pages), 0
    for rule in rules:
        if rule > done and "|" in lines[rule - 1].strip(" |"):
            end = rule + 1
            while end < len(lines) and "|" in lines[end]:
                end += 1
            rows = [
                [
                    [Line(text, line.number)]
                    for text in line.text.strip().removeprefix("|").split("|")
                ]
                for line in written[rule - 1 : end]
                if not _TYPED_RULE.fullmatch(line.text)
            ]
            result.put(written[done : rule - 1])
            add_table(result, rows, headers=[0])
            done = end
    result.put(written[done:])
    return result


def arrange_answers(layout: Layout) -> None:
    """Find the tables of answers among rows whose format marks no cells, and read them as such."""
    written = [
        (at, line.split(CELL_SEPARATOR)) for at, line in enumerate(layout.lines) if line.strip()
    ]
    tables, above = [], (0, [""])
    for width, group in groupby(written, lambda row: _count_answers(row[1])):
        rows, header = list(group), above[1]
        if (
            width
            and len(header) > 1
            and len(header) - width in (0, 1)
            and not _count_answers(header)
        ):
            corner = [""] * (width + 1 - len(header))
            tables.append([(above[0], corner + header), *rows])
        above = rows[-1]
    lines, done = layout.take(0) if tables else [], 0
    for rows in tables:
        layout.put(lines[done : rows[0][0]])
        cells = [[[Line(text, lines[at].number)] for text in texts] for at, texts in rows]
        add_table(layout, cells, headers=[0])
        done = rows[-1][0] + 1
    layout.put(lines[done:])


def _count_answers(row: list[str]) -> int:
    """Count the cells after the first, if any is a yes, a no or a sign and all are short."""
    is_answered = any(_is_answer(it) and not any(map(str.isdigit, it)) for it in row[1:])
    return len(row) - 1 if is_answered and all(map(_is_short, row[1:])) else 0


def _arrange(header: list[Cell], body: list[list[Cell]]) -> Iterator[tuple[Cell, str]]:
    """Yield what is read as one, each with the column heading that it is read under."""
    names = [_text(cell) for cell in header]
    values = [_text(cell) for row in body for cell in row[1:] if cell]
    fits = names and all(not any(row[MAX_COLUMNS:]) for row in body)
    answered = sum(map(_is_answer, values)) * 2 > len(values)
    has_lists = any(_is_list(row[0]) for row in body if row)
    if fits and not answered and (gives_verdict(names[0]) or has_lists):
        name = ""
        for column in range(min(max(map(len, [header, *body])), MAX_COLUMNS)):
            if column < len(names) and names[column]:  # Otherwise the one before spans it.
                name = names[column]
                yield header[column], ""
            yield from ((row[column], name) for row in body if column < len(row))
        return
    is_matrix = sum(map(bool, names[1:])) > 1 and all(map(_is_short, values))
    by_cell = fits and (is_matrix or any(map(gives_verdict, names[1:])))
    yield from ((part, "") for part in _join(header))
    for row in body:
        filled = [column for column, cell in enumerate(row) if column and cell]
        if not by_cell or not filled:
            yield from ((part, "") for part in _join(row))
            continue
        repeats = len(_text(row[0])) <= _LONGEST_ROW_HEADING
        for column in filled:
            parts = _join([row[0] if repeats or column == filled[0] else [], row[column]])
            yield from ((part, "") for part in parts[:-1])
            yield parts[-1], names[column] if column < len(names) else ""


def _join(row: list[Cell]) -> list[Cell]:
    """Put on one line the cells that say something only together."""
    parts: list[list[Cell]] = []
    for cell in filter(None, row):
        parts += [] if parts and _runs_on(parts[-1][-1], cell) else [[]]
        parts[-1].append(cell)
    return [part[0] if len(part) == 1 else _on_one_line(part) for part in parts]


def _runs_on(left: Cell, right: Cell) -> bool:
    if not _is_paragraph(left) or not _is_paragraph(right):
        return False
    is_whole = left[-1].text.rstrip().endswith((".", "!")) and not MARKER.fullmatch(_text(left))
    return not is_whole or _is_short(_text(right))


def _on_one_line(cells: list[Cell]) -> Cell:
    lines: list[tuple[Line, list[str]]] = []
    for first, *others in cells:
        if lines:
            lines[-1][1].append(first.text)
        lines += [(line, [line.text]) for line in (others if lines else [first, *others])]
    return [
        Line(CELL_SEPARATOR.join(map(str.strip, texts)), line.number, flowing=index > 0)
        for index, (line, texts) in enumerate(lines)
    ]


def _is_header(row: list[Cell], marked: bool, *, first: bool) -> bool:
    if not (marked or first) or not 0 < len(row) <= MAX_COLUMNS:
        return False
    texts = [_text(cell) for cell in row]
    if not any(texts) or any(
        len(text) > MAX_TITLE_LENGTH or (text and _is_answer(text)) for text in texts
    ):
        return False
    return marked or heads_columns(texts) or (len(texts) > 2 and not texts[0] and all(texts[1:]))


def _is_answer(text: str) -> bool:
    return _ANSWER.fullmatch(text) is not None


def _is_short(text: str) -> bool:
    return len(text.split()) <= _SHORT_WORDS


def _is_list(cell: Cell) -> bool:
    return any(line.text.lstrip().startswith(BULLET) for line in cell)


def _is_paragraph(cell: Cell) -> bool:
    return all(line.text.strip() for line in cell) and not _is_list(cell)


def _text(cell: Cell) -> str:
    return flatten(" ".join(line.text for line in cell))


def _trimmed(cell: Cell) -> Cell:
    written = [index for index, line in enumerate(cell) if line.text.strip()]
    return cell[written[0] : written[-1] + 1] if written else []
