"""Tables of text, with their labels."""

import re
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from licet.indexer.reading import grids
from licet.indexer.reading.content import clean, flatten, read_bytes
from licet.indexer.reading.grids import column_key
from licet.indexer.reading.limits import UnreadableFile

_READERS = {
    **dict.fromkeys((".csv", ".tsv"), grids.separated_records),
    **dict.fromkeys((".json", ".jsonl", ".ndjson"), grids.json_records),
    **dict.fromkeys((".xlsx", ".xlsm"), grids.sheet_records),
}
_NO_TOPIC = "none"
_LIST_ITEM = re.compile(r"""\s*(?:"([^"]*)"|'([^']*)'|([^,]+))""")


@dataclass(frozen=True)
class TableRow:
    """A row that has text."""

    text: str  # With its line breaks, if it has any.
    line: int  # Where it starts; in a sheet its row, and in a JSON array its place, from 1.
    doc: str | None
    labels: tuple[str, ...] | None  # None is "not labelled"; empty is "belongs to no topic".
    cells: Mapping[str, object]  # Every column, by its name in lower case.


@dataclass(frozen=True)
class Table:
    """A table's rows in file order, without those that have no text."""

    rows: tuple[TableRow, ...]
    columns: tuple[str, ...]  # In lower case, without stray spaces.


def is_table(path: Path | str) -> bool:
    """Whether the file's extension is a table's."""
    return Path(path).suffix.lower() in _READERS


def read_table(
    path: Path | str, *, text_column: str | None = None, label_column: str | None = None
) -> Table:
    """Read a table. One with no text at all, or an ambiguous one, is an `UnreadableFile`.

    Labels that differ only in case, spaces or a final full stop take their commonest spelling.
    A file with no table's extension, such as a pipe, is JSON if it starts like JSON, else CSV.
    """
    text_key = column_key(text_column or "text")
    data = read_bytes(path)
    guess = grids.json_records if data.lstrip()[:1] in b"[{" else grids.separated_records
    records = list(_READERS.get(Path(path).suffix.lower(), guess)(data, path, text_key))
    columns = tuple({name: None for _, cells in records for name in cells})
    if records and text_key not in columns:
        raise grids.missing_column(path, text_key, columns, "--text-column")
    label_key = column_key(label_column) if label_column else None
    if records and label_key and label_key not in columns:
        raise grids.missing_column(path, label_key, columns, "--label-column")

    found = []
    for line, cells in records:
        if isinstance(cell := cells.get(text_key), list | dict):
            reason = f"has a list or object as the `{text_key}` of record {line}"
            raise UnreadableFile(path, reason, "Give each row one string.")
        if text := _cell_text(cell):
            found.append((text, line, _labels(cells, label_key), cells))
    if not found:
        raise UnreadableFile(path, "has no rows with text", f"Fill its `{text_key}` column.")
    spelling = _spellings(Counter(label for _, _, labels, _ in found for label in labels or ()))
    rows = []
    for text, line, labels, cells in found:
        if labels:
            labels = tuple(dict.fromkeys(filter(None, map(spelling.get, labels))))
        rows.append(
            TableRow(text, line, flatten(_cell_text(cells.get("doc"))) or None, labels, cells)
        )
    return Table(tuple(rows), columns)


def parse_list(cell: object) -> tuple[str, ...]:
    """Return the items of a cell that holds a list.

    It may be a JSON list, `["a", "b"]` or `['a', 'b']` as text, or items parted by semicolons,
    bars or line breaks, or failing those by commas.
    """
    if isinstance(cell, list | tuple):
        items = [_cell_text(item) for item in cell]
    elif _is_bracketed(text := _cell_text(cell)):
        import msgspec

        try:
            items = [_cell_text(item) for item in msgspec.json.decode(text)]
        except (msgspec.DecodeError, RecursionError):
            items = ["".join(groups) for groups in _LIST_ITEM.findall(text[1:-1])]
    else:
        items = re.split(r"[;|\n]" if re.search(r"[;|\n]", text) else ",", text)
    return tuple(filter(None, map(flatten, items)))


def _is_bracketed(text: str) -> bool:
    return text.startswith("[") and text.endswith("]")


def _cell_text(cell: object) -> str:
    if isinstance(cell, float) and cell.is_integer():
        cell = int(cell)  # A spreadsheet stores 7 as 7.0.
    return "" if cell is None else clean(str(cell)).strip()


def _labels(cells: Mapping[str, object], label_key: str | None) -> tuple[str, ...] | None:
    keys = (label_key,) if label_key else ("labels", "label")
    for key in keys:
        cell = cells.get(key, "")
        if isinstance(cell, list):
            return parse_list(cell)
        if text := _cell_text(cell):
            # A lone label may hold a comma, which the `label` column then shows.
            several = key == "labels" and text != _cell_text(cells.get("label"))
            return parse_list(cell) if several or _is_bracketed(text) else (flatten(text),)
    return () if any(cells.get(key, "") is None for key in keys) else None


def _spellings(counts: Counter[str]) -> dict[str, str]:
    """Map each label to its commonest spelling, and `none` to nothing."""
    chosen = {_NO_TOPIC: ""}
    return {
        label: chosen.setdefault(column_key(label).removesuffix("."), label)
        for label, _ in counts.most_common()
    }
