"""What is particular to the engine in a folder."""

import os
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import PureWindowsPath

import pytest

from licet.indexer.engines.embedded import draft, files, postings
from licet.indexer.engines.interface import Filters
from licet.indexer.engines.locate import open_engine
from licet.indexer.errors import LicetError
from tests.engines.corpus import assert_holds, document, make_documents, opened, update, write


def current(location):
    with opened(location) as generation:
        return location / "generations" / generation.id


def test_segments_hold_what_whooshs_own_writer_would_put_there(tmp_path):
    from whoosh import fields, index

    texts = ["copy the copi", "", "rent the tool", "the 許可"]
    ours = postings.RelationPostings(tmp_path)
    (tmp_path / "theirs").mkdir()
    theirs = index.create_in(str(tmp_path / "theirs"), fields.Schema(words=fields.ID()))
    with theirs.writer() as writer:
        for text in texts:
            ours.add(text)
            writer.add_document(words=text.replace("copy", "copi").split())
    ours.commit()

    def contents(opened_index):
        with opened_index.reader() as reader:
            terms = {term: list(reader.postings(*term).all_ids()) for term in reader.all_terms()}
            return reader.doc_count(), terms

    assert contents(index.open_dir(str(tmp_path), "relations")) == contents(theirs)


def test_a_corpus_of_many_segments_is_searched_as_one(tmp_path, monkeypatch):
    monkeypatch.setattr(postings, "SEGMENT_WORDS", 30)
    write(tmp_path, make_documents())
    assert len(list(current(tmp_path).glob("relations_*.trm"))) > 5
    assert len(list(current(tmp_path).glob("sentences_*.trm"))) > 5
    assert_holds(tmp_path, make_documents())


def test_many_small_updates_are_merged(tmp_path, monkeypatch):
    monkeypatch.setattr(draft, "_SPARE_SEGMENTS", 2)
    documents = [document(str(number), f"copy {number}") for number in range(8)]
    write(tmp_path, [])
    for each in documents:
        update(tmp_path, [], [each])
    assert len(list(current(tmp_path).glob("relations_*.trm"))) <= 3
    assert_holds(tmp_path, documents)


def test_a_replaced_sentence_is_erased_and_its_words_find_nothing(tmp_path):
    kept = document("kept", *(f"copy {number}" for number in range(20)))
    write(tmp_path, [kept, document("secret", "rent for a king's ransom")])
    added = document("added", "audit")
    update(tmp_path, ["secret"], [added])
    assert b"king's ransom" not in (current(tmp_path) / "records.sqlite").read_bytes()
    with opened(tmp_path) as generation:
        assert generation.search([["ransom"]], Filters(), 5) == []
    assert_holds(tmp_path, [kept, added])


def test_an_index_can_be_moved_to_a_path_with_odd_characters(tmp_path, monkeypatch):
    write(tmp_path / "index", make_documents())
    monkeypatch.chdir(tmp_path)
    shutil.move("index", "50% [é] #1?")
    update("50% [é] #1?", ["mit"], [])
    assert_holds("50% [é] #1?", make_documents()[1:])


def test_sqlite_opens_a_windows_share_and_a_drive(tmp_path):
    assert files.read_only_uri(PureWindowsPath(r"C:\a b\c")).startswith("file:///C:/a%20b/c?")
    with closing(sqlite3.connect(tmp_path / "é #1")) as database:
        database.execute("PRAGMA user_version = 7")
    share = PureWindowsPath(f"/{tmp_path}/é #1")  # POSIX reads //server/share as /server/share.
    with closing(sqlite3.connect(files.read_only_uri(share), uri=True)) as database:
        assert database.execute("PRAGMA user_version").fetchone() == (7,)


def test_server_options_are_refused(tmp_path):
    with pytest.raises(LicetError, match="is a folder"):
        open_engine(tmp_path, shards=2)


def test_a_query_imports_little_and_shows_no_warning(tmp_path):
    write(tmp_path / "index", make_documents())
    # A copy with no bytecode, which Python must compile and would warn about.
    whoosh = sys.modules["whoosh"].__path__[0]
    shutil.copytree(whoosh, tmp_path / "whoosh", ignore=shutil.ignore_patterns("__pycache__"))
    script = """
import sys
from licet.indexer.engines.interface import Filters
from licet.indexer.engines.locate import open_engine

generation = open_engine("index").open()
topics = generation.topic_documents()
generation.similar([[1]], limit=1)
assert "whoosh" not in sys.modules
generation.score(topics)
generation.search([["copi", "fee"], ["rent"]], Filters(), 1)
generation.close()
print(sorted({"scipy", "filelock", "elasticsearch", "urllib3", "whoosh"} & set(sys.modules)))
"""
    result = subprocess.run(
        [sys.executable, "-c", script],
        cwd=tmp_path,
        env=os.environ | {"PYTHONWARNINGS": "default"},
        capture_output=True,
        text=True,
    )
    assert (result.stdout, result.stderr) == ("['whoosh']\n", "")
