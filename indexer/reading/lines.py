"""A stream of lines to classify."""

import codecs
import io
import re
from collections.abc import Iterator
from pathlib import Path

from licet.indexer.reading import limits
from licet.indexer.reading.content import STDIN, clean, find_encoding, flatten, open_bytes
from licet.indexer.reading.formats.choice import SNIFF_BYTES, find_format
from licet.indexer.reading.tables import is_table, read_table

_BATCH_LINES = 16_000
_CHUNK_BYTES = 1 << 21
_BLOCK = re.compile(r"(?s).{1,8000}[^\n]*")  # Cleaning is slow only in a block with an odd sign.


def read_lines(path: Path | str, *, text_column: str | None = None) -> Iterator[list[str]]:
    """Yield, in order and in batches, a text file's lines that are not blank.

    A table gives its rows' text, and another format its sentences. For "-" a batch is the whole
    lines that have arrived on standard input. A file with no text is an `UnreadableFile`.
    """
    empty = True
    for texts in _read(path, text_column):
        for start in range(0, len(texts), _BATCH_LINES):
            empty = False
            yield texts[start : start + _BATCH_LINES]
    if empty and str(path) != STDIN:
        raise limits.UnreadableFile(path, "is empty", "Give it one sentence a line.")


def _read(path: Path | str, text_column: str | None) -> Iterator[list[str]]:
    if is_table(path):
        yield [flatten(row.text) for row in read_table(path, text_column=text_column).rows]
        return
    with open_bytes(path) as stream:
        if str(path) == STDIN or find_format(stream.peek(SNIFF_BYTES), path) == "text":
            yield from _stream_lines(stream, path)
            return
    from licet.indexer.reading.documents import read_document

    yield [flatten(f"{s.lead_in} {s.text}") for s in read_document(path).sentences]


def _stream_lines(stream: io.BufferedReader, path: Path | str) -> Iterator[list[str]]:
    decoder = None
    unfinished = ""
    while chunk := stream.read1(_CHUNK_BYTES):
        # A stream's encoding cannot show before its first byte that is not plain ASCII.
        if decoder is None and not (chunk.isascii() and b"\0" not in chunk):
            decoder = codecs.getincrementaldecoder(find_encoding(chunk, path))(errors="replace")
        text = unfinished + (decoder.decode(chunk) if decoder else chunk.decode("ascii"))
        end = max(text.rfind("\n"), text.rfind("\r")) + 1
        unfinished = text[end:]
        limits.require_size(path, len(unfinished), limits.MAX_TEXT_BYTES, what="has a line")
        yield _written_lines(text[:end])
    yield _written_lines(unfinished + (decoder.decode(b"", final=True) if decoder else ""))


def _written_lines(text: str) -> list[str]:
    cleaned = "".join(map(clean, _BLOCK.findall(text)))
    return list(filter(None, map(str.strip, cleaned.split("\n"))))
