import io
import os
import sys

import pytest

from licet.indexer.reading import UnreadableFile, read_documents, read_lines


def all_lines(path):
    return [line for batch in read_lines(path) for line in batch]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_large_file_comes_in_order_in_batches(tmp_path, encoding, monkeypatch):
    monkeypatch.setattr("licet.indexer.reading.lines._CHUNK_BYTES", 700_001)
    lines = [f"# {number} is a plain line" for number in range(30_000)] + ["Don’t “lend” it."]
    (tmp_path / "a.txt").write_bytes("\r\n \r\n".join(lines).encode(encoding))
    assert all_lines(tmp_path / "a.txt") == lines
    assert max(map(len, read_lines(tmp_path / "a.txt"))) < len(lines)


def test_a_line_on_standard_input_comes_without_waiting_for_the_next(monkeypatch):
    reading, writing = os.pipe()
    with os.fdopen(reading) as stdin:
        monkeypatch.setattr(sys, "stdin", stdin)
        batches = read_lines("-")
        os.write(writing, b"One.\nTwo.\nThr")
        assert next(batches) == ["One.", "Two."]
        os.write(writing, "ée.".encode())
        os.close(writing)
        assert list(batches) == [["Thrée."]]


def test_tables_give_rows_and_other_formats_sentences(tmp_path):
    (tmp_path / "a.csv").write_text('text,label\n"One.\nTwo.",x\n,y\n')
    (tmp_path / "a.html").write_text("<p>One. You may not:<ul><li>sell it.</ul>")
    assert all_lines(tmp_path / "a.csv") == ["One. Two."]
    assert all_lines(tmp_path / "a.html") == ["One.", "You may not:", "You may not: sell it."]


def test_a_blank_file_is_an_error(tmp_path):
    (tmp_path / "a.txt").write_text("\n\n")
    with pytest.raises(UnreadableFile, match="is empty"):
        all_lines(tmp_path / "a.txt")


def test_each_line_can_be_one_sentence_as_typed(monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(b"1. One. Two\n\n# three\n")))
    (document,) = read_documents("-", lines=True)
    assert [(s.text, s.line) for s in document.sentences] == [("1. One. Two", 1), ("# three", 3)]
