"""One file's documents."""

import os
import warnings
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

from licet.indexer.errors import LicetError
from licet.indexer.reading.content import STDIN, clean, decode, flatten, read_bytes
from licet.indexer.reading.formats.choice import find_format, lay_out
from licet.indexer.reading.layout import Layout
from licet.indexer.reading.limits import UnreadableFile, UnreadPagesWarning
from licet.indexer.reading.sentences import split_layout, split_text
from licet.indexer.reading.tables import TableRow, is_table, read_table
from licet.indexer.records import Document, Sentence

_LONGEST_PARAGRAPH = 600  # Words.
_LONGEST_CLAUSE = 60  # Words. A row this short stays whole even with a blank line in it.


def read_documents(
    path: Path | str, *, lines: bool = False, text_column: str | None = None
) -> list[Document]:
    """Read one file, or standard input for "-". One with no text is an `UnreadableFile`.

    A table gives one document for each `doc` value and one for each row that has none.
    With `lines`, each line or row that is not blank is one sentence.
    """
    if not is_table(path):
        return [_read_file(path, lines)]
    groups: dict[str, list[TableRow]] = {}
    for row in read_table(path, text_column=text_column).rows:
        groups.setdefault(row.doc or f"{_name(path)}:{row.line}", []).append(row)
    source = _source(path)
    return [Document(name, source, _row_sentences(rows, lines)) for name, rows in groups.items()]


def read_document(path: Path | str, *, text_column: str | None = None) -> Document:
    """Read a file that holds one document. A table's rows are its paragraphs."""
    if not is_table(path):
        return read_documents(path)[0]
    rows = read_table(path, text_column=text_column).rows
    names = list(dict.fromkeys(row.doc for row in rows if row.doc))
    if len(names) > 1:
        raise LicetError(
            f"{path} holds {len(names)} documents ({names[0]}, {names[1]}"
            f"{', ...' if len(names) > 2 else ''}), and one is needed here.",
            "Save the rows of one `doc` as their own file.",
        )
    return _document(names[0] if names else _name(path), path, _row_sentences(rows, lines=False))


def _name(path: Path | str) -> str:
    """Return a path as text that can be stored, even if its bytes are not UTF-8."""
    return os.fsencode(path).decode(errors="backslashreplace")


def _source(path: Path | str) -> str:
    return STDIN if str(path) == STDIN else _name(Path(path).resolve())


def _document(name: str, path: Path | str, sentences: tuple[Sentence, ...]) -> Document:
    if not sentences:
        raise UnreadableFile(path, "has no text", "Check that it is the right file.")
    return Document(name, _source(path), sentences)


def _read_file(path: Path | str, lines: bool) -> Document:
    data = read_bytes(path)
    if lines and find_format(data, path) == "text":  # Such a file may be as large as a table.
        layout = Layout.from_text(decode(data, path))
    else:
        layout = lay_out(data, path)
    document = _document(_name(path), path, _each_line(layout) if lines else split_layout(layout))
    if pages := layout.unread_pages:
        listed = " and ".join(map(str, pages))
        warnings.warn(
            f"{document.name} has a picture in place of text on page {listed}, which was not "
            "read. If that holds terms, run the file through OCR.",
            UnreadPagesWarning,
            stacklevel=3,
        )
    return replace(document, set_aside=_split_asides(layout), unread_pages=pages)


def _split_asides(layout: Layout) -> tuple[Sentence, ...]:
    found: dict[str, Sentence] = {}
    for paragraph, (text, (line, page)) in enumerate(layout.asides.items()):
        for part in split_text(text):
            found.setdefault(
                part.text, Sentence(part.text, line, page, None, part.lead_in, paragraph)
            )
    return tuple(found.values())


def _each_line(layout: Layout) -> tuple[Sentence, ...]:
    numbered = zip(layout.numbers, layout.lines, strict=True)
    written = [(number, text) for number, line in numbered if (text := flatten(clean(line)))]
    return tuple(
        Sentence(text, number, layout.pages.get(number), paragraph=index)
        for index, (number, text) in enumerate(written)
    )


def _row_sentences(rows: Iterable[TableRow], lines: bool) -> tuple[Sentence, ...]:
    sentences: list[Sentence] = []
    for row in rows:
        first = sentences[-1].paragraph + 1 if sentences else 0
        parts = () if lines or _is_paragraph(row.text) else split_text(row.text)
        sentences += [
            replace(part, line=row.line, paragraph=first + part.paragraph) for part in parts
        ] or [Sentence(flatten(row.text), row.line, paragraph=first)]
    return tuple(sentences)


def _is_paragraph(text: str) -> bool:
    has_gap = not all(map(str.strip, text.split("\n")))
    return len(text.split()) <= (_LONGEST_CLAUSE if has_gap else _LONGEST_PARAGRAPH)
