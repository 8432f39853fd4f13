"""Choose a format, and write it where it can harm nothing."""

import codecs
from collections.abc import Collection
from pathlib import Path
from typing import IO, Literal, get_args

from licet.indexer.engines.interface import Counts
from licet.indexer.errors import LicetError, require_choice
from licet.retrieval.exporting.database import write_database
from licet.retrieval.exporting.flat import RowUnit, write_lines, write_table
from licet.retrieval.exporting.rows import Selection
from licet.retrieval.index import Index
from licet.retrieval.saving import replacing, require_apart

Format = Literal["csv", "jsonl", "sqlite", "turtle"]

_EXTENSIONS: dict[str, Format] = {
    ".csv": "csv",
    ".jsonl": "jsonl",
    ".ndjson": "jsonl",
    ".db": "sqlite",
    ".sqlite": "sqlite",
    ".sqlite3": "sqlite",
    ".ttl": "turtle",
}


def export(
    index: Index,
    output: Path | str | IO[bytes],
    *,
    format: Format | None = None,
    documents: Collection[str] | None = None,
    cutoff: float | None = None,
    by: RowUnit | None = None,
    force: bool = False,
) -> Counts:
    """Write the named documents, or all, to a file or a stream, and count what was written.

    The format follows from a file's extension unless it is given. A file is replaced whole or not
    at all, and never if it was indexed or lies in an index. One that licet did not write is
    replaced only with `force`. `by` says what a row of CSV or JSON Lines stands for, which by
    default is a relation.
    """
    entries = index.generation.entries()
    names = [entry.name for entry in entries]
    documents = [documents] if isinstance(documents, str) else documents
    for name in documents or ():
        require_choice("document", name, names, see="`licet info --documents` lists them.")
    selection = Selection(index, documents, index.choose_cutoff(cutoff))
    path = Path(output) if isinstance(output, Path | str) else None
    format = format or (_EXTENSIONS.get(path.suffix.lower()) if path else None)
    if format is None:
        raise LicetError(
            "It is not clear what to write.", "Give --format csv, jsonl, sqlite or turtle."
        )
    require_choice("format", format, get_args(Format))
    if by and format in ("sqlite", "turtle"):
        raise LicetError(
            f"--by chooses a table's rows, and {format} holds all of them.", "Leave it out."
        )
    by = by or "relation"
    require_choice("kind of row", by, get_args(RowUnit))
    if not isinstance(output, Path | str):
        _write(selection, format, by, output)
        return selection.counts
    require_outside_index(output)
    require_apart(output, *{entry.source for entry in entries}, force=force)
    with replacing(output) as draft:
        if format == "sqlite":
            write_database(selection, draft)
        else:
            with draft.open("wb") as stream:
                # Without the byte order mark, Excel reads UTF-8 as the local code page.
                stream.write(codecs.BOM_UTF8 if format == "csv" else b"")
                _write(selection, format, by, stream)
    return selection.counts


def require_outside_index(output: Path | str) -> None:
    for folder in Path(output).resolve().parents:
        if (folder / "manifest.json").is_file() and (folder / "generations").is_dir():
            raise LicetError(f"{output} lies in the index at {folder}.", "Give another path.")


def _write(selection: Selection, format: Format, by: RowUnit, stream: IO[bytes]) -> None:
    if format == "sqlite":
        raise LicetError("A database cannot be written to a stream.", "Give --output FILE.")
    if format == "turtle":
        from licet.retrieval.exporting.turtle import write_turtle

        write_turtle(selection, stream)
    else:
        (write_table if format == "csv" else write_lines)(selection, stream, by)
    stream.flush()
