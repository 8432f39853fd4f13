"""CSV and JSON Lines: one row for each relation."""

import codecs
from typing import IO, TextIO, cast

import msgspec

from licet.retrieval.exporting.rows import Row, Selection
from licet.retrieval.saving import write_csv


def write_table(selection: Selection, stream: IO[bytes]) -> None:
    rows = (row for document in selection.documents() for row in selection.rows(document))
    write_csv(cast(TextIO, codecs.getwriter("utf-8")(stream)), Row._fields, rows)


def write_lines(selection: Selection, stream: IO[bytes]) -> None:
    encoder = msgspec.json.Encoder()
    for document in selection.documents():
        stream.write(encoder.encode_lines([row._asdict() for row in selection.rows(document)]))
