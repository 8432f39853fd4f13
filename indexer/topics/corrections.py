"""Read a table of labels, which may be a sample of predictions that someone has corrected."""

from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path

from licet.indexer.errors import LicetError
from licet.indexer.reading import TableRow, read_table
from licet.indexer.reading.grids import column_key
from licet.indexer.topics.model import text_key

SAMPLE_COLUMNS = ("labels", "predicted", "text", "score", "doc", "line", "drawn", "id", "sample")
HOW_TO_CORRECT = (
    "In `labels`, write `ok` if the prediction is right, or the right label, or `none`."
)
_RIGHT = frozenset({"ok", "okay", "y", "yes", "true", "right", "correct", "✓", "✔"})
# Each of these would become a topic, and none says which one is right.
_UNCLEAR = frozenset({"n", "no", "false", "wrong", "x", "?", "-", "0", "1", "✗"})


def sentence_id(text: str) -> str:
    """Name a sentence in a way that a spreadsheet takes for no number, date or formula."""
    return f"s{text_key(text):016x}"


def cell(row: TableRow, column: str) -> str:
    """Return a cell's text, less the apostrophe that kept it from being a formula."""
    value = row.cells.get(column)
    return "" if value is None else str(value).strip().removeprefix("'")


def is_sampled(row: TableRow) -> bool:
    return bool(cell(row, "predicted") and (cell(row, "sample") or cell(row, "drawn")))


def read_labels(
    path: Path | str,
    *,
    text_column: str | None = None,
    label_column: str | None = None,
    spellings: Mapping[str, str] | None = None,
) -> list[TableRow]:
    """Return every row. In a sample, "ok" stands for the row's prediction.

    `spellings` gives the topics' ids, by the words that may stand for them in any letter case.
    """
    rows = read_table(path, text_column=text_column, label_column=label_column).rows
    predicted = {cell(row, "predicted") for row in rows if is_sampled(row)}
    known = {_plain(word): topic for word, topic in (spellings or {}).items()}
    known = {_plain(topic): topic for topic in sorted(predicted)} | known
    respelled = (_with_known_prediction(row, known) for row in rows)
    return [replace(it, labels=_labels(it, known, path)) if it.labels else it for it in respelled]


def with_indexed_text(row: TableRow, texts: Mapping[str, str]) -> TableRow:
    """Undo what a spreadsheet did to a sampled sentence. `texts` are by `sentence_id`."""
    return replace(row, text=texts.get(cell(row, "id"), row.text)) if is_sampled(row) else row


def _with_known_prediction(row: TableRow, known: Mapping[str, str]) -> TableRow:
    if not is_sampled(row):
        return row
    return replace(row, cells={**row.cells, "predicted": known[_plain(cell(row, "predicted"))]})


def _labels(row: TableRow, known: Mapping[str, str], path: Path | str) -> tuple[str, ...]:
    def topic(label: str) -> str:
        plain = _plain(label)
        if plain in known or not is_sampled(row):
            return known.get(plain, label)
        if plain in _UNCLEAR:
            raise LicetError(
                f"The label {label!r} in row {row.line} of {path} is not clear.",
                HOW_TO_CORRECT,
            )
        return cell(row, "predicted") if plain in _RIGHT else label

    labels = row.labels or ()
    whole = ", ".join(labels)  # One label may hold a comma.
    return tuple(dict.fromkeys(map(topic, [whole] if _plain(whole) in known else labels)))


def _plain(label: str) -> str:
    return column_key(label).removeprefix("'").removesuffix(".")
