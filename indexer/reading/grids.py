"""The raw records of CSV, JSON and spreadsheet files."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from pathlib import Path

from licet.indexer.reading import limits
from licet.indexer.reading.content import clean, decode, flatten, require_unpacked_size
from licet.indexer.reading.limits import UnreadableFile

Record = tuple[int, dict[str, object]]  # A line, and its cells by column.
_GridRow = tuple[int, Sequence[object]]

_SEPARATORS = ",;\t|"
_NO_SEPARATOR = "\x1f"
_FILLED_CELL = re.compile(rb'c r="([A-Z]{1,3})(\d{1,9})"[^<>/]*>')
_FENCE = re.compile(r"```\w*")
_HEADER_WITHIN = 50  # Rows.


def column_key(name: object) -> str:
    """Return the form in which column names and labels are compared."""
    return flatten(unicodedata.normalize("NFKC", clean(str(name)))).casefold()


def missing_column(
    path: Path | str, wanted: str, found: Iterable[object], option: str
) -> UnreadableFile:
    """Describe a column that is not there."""
    names = ", ".join(name[:30] for name in islice(filter(None, map(column_key, found)), 12))
    reason = f"has no `{wanted}` column (it has: {names or 'none'})"
    return UnreadableFile(path, reason, f"Add a header row, or name the column with {option}.")


def separated_records(data: bytes, path: Path | str, text_column: str) -> Iterator[Record]:
    """Read CSV or TSV. The separator is the one that best splits the header."""
    text = _decode(data, path).replace("\0", "")
    csv.field_size_limit(limits.MAX_FILE_BYTES)
    widths = {}
    for separator in _SEPARATORS:
        top = list(islice(_split(text, separator, strict=False), _HEADER_WITHIN))
        if (at := _find_header(top, text_column)) is not None:
            widths[separator] = len(top[at][1])
    if not widths:
        first = text.lstrip().partition("\n")[0]
        found = first.replace('"', "").split(max(_SEPARATORS, key=first.count))
        raise missing_column(path, text_column, found, "--text-column")
    separator = max(widths, key=widths.__getitem__)
    if widths[separator] == 1:
        separator = _NO_SEPARATOR  # With one column, a comma is part of the text.
    rows: list[_GridRow] = []
    try:
        rows.extend(_split(text, separator, strict=True))
    except csv.Error as error:
        if separator not in ("\t", _NO_SEPARATOR):
            reason = (
                f"has a stray or unclosed quotation mark after line {rows[-1][0] if rows else 0}"
            )
            remedy = "Put the whole cell in quotes and double the quotes inside it."
            raise UnreadableFile(path, reason, remedy) from error
        # Tab-separated files often have no quoting, and clauses often start with a quote.
        lines = enumerate(io.StringIO(text, newline=None), 1)
        rows = [(number, line.rstrip("\n").split(separator)) for number, line in lines]
    return _records(rows, path, text_column, ragged_is_error=True)


def _decode(data: bytes, path: Path | str) -> str:
    """Return a table's text, without the code fence that comes along from a chat or a README."""
    text = decode(data, path)
    if fence := _FENCE.match(text):
        return text[fence.end() :].rstrip().removesuffix("```")
    return text


def _split(text: str, separator: str, *, strict: bool) -> Iterator[_GridRow]:
    lines = io.StringIO(text, newline="")
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=strict)
    line = 1
    for cells in reader:
        yield line, cells
        line = reader.line_num + 1


def sheet_records(data: bytes, path: Path | str, text_column: str) -> Iterator[Record]:
    """Read the one visible sheet of a workbook that has the text column."""
    import python_calamine as calamine

    require_unpacked_size(data, path)
    _require_few_cells(data, path)
    sheets: dict[str, list[_GridRow]] = {}
    try:
        book = calamine.CalamineWorkbook.from_filelike(io.BytesIO(data))
        for about in book.sheets_metadata:
            if about.visible == calamine.SheetVisibleEnum.Visible:
                sheet = book.get_sheet_by_name(about.name, load_merged_cells=True)
                grid = sheet.to_python(skip_empty_area=False)
                for (top, left), (bottom, _) in sheet.merged_cell_ranges:
                    # A label merged down several rows is the label of each.
                    for row in grid[top + 1 : bottom + 1]:
                        if left < len(row):
                            row[left] = grid[top][left]
                sheets[about.name] = list(enumerate(grid, 1))
    except calamine.CalamineError as error:
        raise limits.damaged(path, "a workbook", error) from error
    usable = [name for name in sheets if _find_header(sheets[name], text_column) is not None]
    if len(usable) > 1:
        reason = f"has a `{text_column}` column on several sheets ({', '.join(usable)})"
        raise UnreadableFile(path, reason, "Hide the other sheets, or save one as its own file.")
    rows = sheets[usable[0]] if usable else next(iter(sheets.values()), [])
    return _records(rows, path, text_column, ragged_is_error=False)


def _require_few_cells(data: bytes, path: Path | str) -> None:
    """A sheet is loaded as a full rectangle, so one far-off cell could exhaust the memory."""
    import zipfile
    import zlib

    try:
        archive = zipfile.ZipFile(io.BytesIO(data))
        sheets = [archive.read(name) for name in archive.namelist() if "/worksheets/" in name]
    except (zipfile.BadZipFile, zlib.error, RuntimeError, EOFError, ValueError) as error:
        raise limits.damaged(path, "a workbook", error) from error
    for sheet in sheets:
        width = height = 0
        for cell in _FILLED_CELL.finditer(sheet):
            column = sum((code - 64) * 26**place for place, code in enumerate(cell[1][::-1]))
            width, height = max(width, column), max(height, int(cell[2]))
        if width * height > limits.MAX_CELLS:
            reason = f"has a sheet that spans over the limit of {limits.MAX_CELLS:,} cells"
            raise UnreadableFile(path, reason, "Delete its stray cells, or save it as CSV.")


def _find_header(rows: Sequence[_GridRow], text_column: str) -> int | None:
    """Return the first of the widest top rows that name the text column."""
    widths = {}
    for index, (_, cells) in enumerate(rows[:_HEADER_WITHIN]):
        names = [column_key(cell) for cell in cells if len(str(cell)) < 200]
        if text_column in names:
            widths[index] = sum(map(bool, names))
    return max(widths, key=widths.__getitem__, default=None)


def _records(
    rows: list[_GridRow], path: Path | str, text_column: str, *, ragged_is_error: bool
) -> Iterator[Record]:
    at = _find_header(rows, text_column)
    if at is None:
        first = next((cells for _, cells in rows if any(cells)), ())
        raise missing_column(path, text_column, first, "--text-column")
    header = rows[at][1]
    names = [column_key(cell) for cell in header]
    for name in {text_column, "label", "labels", "doc"}:
        if names.count(name) > 1:
            raise UnreadableFile(path, f"has two `{name}` columns", "Rename or remove one.")
    for line, cells in rows[at + 1 :]:
        if ragged_is_error and any(str(cell).strip() for cell in cells[len(names) :]):
            reason = f"has {len(cells)} cells on line {line}, but {len(names)} columns"
            raise UnreadableFile(path, reason, "Put quotes around a cell that holds the separator.")
        if cells != header:  # Joined exports repeat it.
            record: dict[str, object] = dict.fromkeys(names, "")
            record.update(zip(names, cells, strict=False))
            record.pop("", None)
            yield line, record


def json_records(data: bytes, path: Path | str, text_column: str) -> Iterator[Record]:
    """Read JSON Lines, or one JSON value, whose records are then numbered from 1."""
    import msgspec

    text = _decode(data, path)
    try:
        try:
            values = list(enumerate(_json_rows(msgspec.json.decode(text), text_column), 1))
        except msgspec.DecodeError as error:
            if text.lstrip().partition("\n")[0].strip() == "{" or text.lstrip().startswith("["):
                raise UnreadableFile(path, f"is not valid JSON ({error})", "Correct it.") from error
            values = list(_json_lines(text, path))
    except RecursionError as error:
        raise UnreadableFile(path, "is nested too deeply", "Give one flat object a row.") from error
    keys: dict[str, str] = {}
    for line, value in values:
        if isinstance(value, str):
            value = {text_column: value}
        if not isinstance(value, dict):
            reason = f"has a record that is not an object (number {line})"
            raise UnreadableFile(path, reason, f'Write each as {{"{text_column}": "..."}}.')
        keys.update((key, column_key(key)) for key in value.keys() - keys.keys())
        yield line, {keys[key]: cell for key, cell in value.items()}


def _json_lines(text: str, path: Path | str) -> Iterator[tuple[int, object]]:
    import msgspec

    for number, line in enumerate(io.StringIO(text, newline=None), 1):
        if not line.isspace():
            try:
                yield number, msgspec.json.decode(line)
            except msgspec.DecodeError as error:
                reason = f"is not valid JSON on line {number} ({error})"
                raise UnreadableFile(path, reason, "Write one JSON object a line.") from error


def _json_rows(value: object, text_column: str) -> list[object]:
    """Find the rows in a list, under a wrapper's one key, or in pandas' columns."""
    if not isinstance(value, dict):
        return value if isinstance(value, list) else [value]
    texts = next((cell for key, cell in value.items() if column_key(key) == text_column), None)
    if isinstance(texts, dict) and all(isinstance(cell, dict) for cell in value.values()):
        return [{key: column.get(row) for key, column in value.items()} for row in texts]
    lists = [c for c in value.values() if isinstance(c, list) and c and isinstance(c[0], dict)]
    return lists[0] if texts is None and len(lists) == 1 else [value]
