"""CSV and JSON Lines: one row for each relation, each claim or each document."""

import codecs
from collections.abc import Iterable, Sequence
from typing import IO, Literal, TextIO, cast

import msgspec

from licet.retrieval.exporting.rows import ClaimRow, RelationRow, Selection, count_claims, form_of
from licet.retrieval.saving import write_csv

RowUnit = Literal["relation", "claim", "document"]


def write_table(selection: Selection, stream: IO[bytes], by: RowUnit) -> None:
    header, rows = _table(selection, by)
    cells = (
        ["; ".join(map(form_of, cell)) if isinstance(cell, tuple) else cell for cell in row]
        for row in rows
    )
    write_csv(cast(TextIO, codecs.getwriter("utf-8")(stream)), header, cells)


def write_lines(selection: Selection, stream: IO[bytes], by: RowUnit) -> None:
    header, rows = _table(selection, by)
    encode = msgspec.json.Encoder().encode
    stream.writelines(encode(dict(zip(header, row, strict=True))) + b"\n" for row in rows)


def _table(selection: Selection, by: RowUnit) -> tuple[Sequence[str], Iterable[Sequence[object]]]:
    documents = selection.documents()
    if by == "relation":
        return RelationRow._fields, (row for each in documents for row in selection.rows(each))
    if by == "claim":
        return ClaimRow._fields, (row for each in documents for row in selection.claim_rows(each))
    counts = {each.entry.name: count_claims(each) for each in documents}
    forms = sorted({form for found in counts.values() for form in found})
    return ["document", *forms], (
        [name, *map(it.__getitem__, forms)] for name, it in counts.items()
    )
