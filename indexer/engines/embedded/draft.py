"""Write one generation into a folder of its own."""

import shutil
import sqlite3
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import astuple
from pathlib import Path

import numpy as np
import xxhash

from licet.indexer.engines.embedded import files
from licet.indexer.engines.embedded.generation import SENTENCE_COLUMNS, read_sentence
from licet.indexer.engines.embedded.places import PLACE, SELECT_PLACES
from licet.indexer.engines.embedded.postings import RelationPostings, SentencePostings, write_topics
from licet.indexer.engines.interface import Counts, IndexedDocument, IndexedSentence, TermVector
from licet.indexer.engines.manifest import Seal
from licet.indexer.engines.packing import (
    claim_rows,
    layout_row,
    relation_row,
    repeat_key,
    search_cost,
    searchable_text,
    text_key,
    to_json,
    to_msgpack,
)
from licet.indexer.engines.sentence_terms import sentence_terms

# A reading is a sentence's text with all that was learned about it. Licenses repeat each other,
# so each is stored and indexed once, and a place is one of its occurrences.
_TABLES = """
CREATE TABLE IF NOT EXISTS documents (
    id INTEGER PRIMARY KEY, name TEXT UNIQUE, source TEXT, title TEXT, digest TEXT, sketch BLOB
);
CREATE TABLE IF NOT EXISTS readings (
    id INTEGER PRIMARY KEY, digest BLOB UNIQUE, text_key INTEGER, topic TEXT, score REAL,
    repeat_key INTEGER, heading INTEGER, claim_count INTEGER, probes TEXT, text TEXT,
    relations BLOB, claims BLOB
);
CREATE TABLE IF NOT EXISTS places (
    document INTEGER, ordinal INTEGER, reading INTEGER, line INTEGER, layout BLOB,
    PRIMARY KEY (document, ordinal)
) WITHOUT ROWID;
CREATE TABLE IF NOT EXISTS relations (
    id INTEGER PRIMARY KEY, reading INTEGER, position INTEGER, cost INTEGER,
    topic TEXT, score REAL, stance TEXT, party TEXT
);
CREATE TABLE IF NOT EXISTS probes (
    term INTEGER, reading INTEGER, text_key INTEGER, PRIMARY KEY (term, reading)
) WITHOUT ROWID;
"""
# These are quicker to build at the end, by one sort each.
_INDEXES = (
    "places_by_reading ON places (reading, line)",
    "relations_by_reading ON relations (reading)",
    "readings_by_topic ON readings (topic, score DESC, text_key)",
)
_ADD_PROBES = """
INSERT OR IGNORE INTO probes
SELECT value, readings.id, text_key FROM readings, json_each(readings.probes)
WHERE readings.id >= ? ORDER BY 1, 2
"""
_COUNT = """
SELECT (SELECT count(*) FROM documents), (SELECT count(*) FROM places),
       (SELECT count(*) FROM places JOIN relations USING (reading)),
       (SELECT coalesce(sum(claim_count), 0) FROM places JOIN readings ON readings.id = reading)
"""
_EACH_READING = f"""
SELECT id, {SENTENCE_COLUMNS} FROM readings JOIN places ON reading = id GROUP BY id ORDER BY id
"""
# A failed draft is thrown away and a finished one is synced, so SQLite need do neither.
_PRAGMAS = "PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF; PRAGMA cache_size = -65536;"
# An update adds a segment and leaves replaced records in theirs, until either slows searches.
_SEGMENT_RELATIONS = 20_000
_SPARE_SEGMENTS = 16
_LEAST_LIVE_SHARE = 0.75


def start_draft(
    folder: Path, location: str, attachments: Mapping[str, bytes], topics: Sequence[TermVector]
) -> "FolderDraft":
    """Begin a generation with no documents."""
    folder.mkdir()
    for name, content in attachments.items():
        (folder / files.attachment_file(name)).write_bytes(content)
    write_topics(folder, topics)
    return FolderDraft(folder, location)


def copy_draft(
    folder: Path, location: str, source: Path, file_names: Iterable[str]
) -> "FolderDraft":
    """Begin a generation with the files of another."""
    folder.mkdir()
    for name in file_names:
        if not name.startswith((f"_{files.RELATIONS}", f"_{files.SENTENCES}", files.PLACES)):
            shutil.copyfile(source / name, folder / name)
    return FolderDraft(folder, location, source)


class FolderDraft:
    """A `Draft` in a folder."""

    def __init__(self, folder: Path, location: str, source: Path | None = None) -> None:
        self._folder = folder
        self._location = location
        self._relations = RelationPostings(folder, after=source)
        self._sentences = SentencePostings(folder, after=source)
        self._database = sqlite3.connect(folder / files.RECORDS)
        self._database.executescript(_PRAGMAS + _TABLES)
        self._first_new_reading = self._sentences.count

    def remove(self, names: Collection[str]) -> None:
        with files.writing(self._location):
            if names:
                self._erase(names)
            live = self._one("SELECT count(*) FROM relations")
            stale = live < _LEAST_LIVE_SHARE * self._relations.count
            segments = max(self._relations.segment_count, self._sentences.segment_count)
            if stale or segments > _SPARE_SEGMENTS + live // _SEGMENT_RELATIONS:
                self._index_again()

    def add(self, document: IndexedDocument) -> None:
        with files.writing(self._location):
            number = self._database.execute(
                "INSERT INTO documents VALUES (NULL, ?, ?, ?, ?, ?)", astuple(document.entry)
            ).lastrowid
            places = [
                (
                    number,
                    ordinal,
                    self._reading(each),
                    int(each.sentence.line),
                    to_msgpack(layout_row(each.sentence)),
                )
                for ordinal, each in enumerate(document.sentences)
            ]
            self._database.executemany("INSERT INTO places VALUES (?, ?, ?, ?, ?)", places)

    def finish(self) -> tuple[Counts, dict[str, Seal]]:
        with files.writing(self._location):
            self._relations.commit()
            self._sentences.commit()
            self._database.execute(_ADD_PROBES, (self._first_new_reading,))
            for index in _INDEXES:
                self._database.execute(f"CREATE INDEX IF NOT EXISTS {index}")
            self._database.commit()
            counts = Counts(*self._database.execute(_COUNT).fetchone())
            places = np.fromiter(self._database.execute(SELECT_PLACES), PLACE)
            (self._folder / files.PLACES).write_bytes(places.tobytes())
            self.close()
            paths = sorted(p for p in self._folder.iterdir() if files.OWN_FILE.fullmatch(p.name))
            for path in (*paths, self._folder, self._folder.parent):
                files.sync(path)
            return counts, {path.name: files.seal(path) for path in paths}

    def close(self) -> None:
        self._database.close()

    def _one(self, sql: str) -> int:
        return int(self._database.execute(sql).fetchone()[0])

    def _reading(self, indexed: IndexedSentence) -> int:
        """Return the id of a sentence's reading, which is stored if it is new."""
        execute = self._database.execute
        text = indexed.sentence.text
        content = (
            text_key(text),
            indexed.topic,
            float(indexed.score),
            repeat_key(indexed),
            bool(indexed.sentence.heading),
            len(indexed.claims),
            to_json(indexed.probes).decode(),
            text,
            to_msgpack(list(map(relation_row, indexed.relations))),
            to_msgpack(claim_rows(indexed)),
        )
        digest = xxhash.xxh3_128_digest(to_msgpack(content))
        if known := execute("SELECT id FROM readings WHERE digest = ?", (digest,)).fetchone():
            return int(known[0])
        # Never the id of an erased reading, whose terms may still be in a segment.
        reading = max(self._sentences.count, self._first_new_reading)
        execute(
            f"INSERT INTO readings VALUES (?, ?{', ?' * len(content)})", (reading, digest, *content)
        )
        self._index(reading, indexed)
        return reading

    def _index(self, reading: int, indexed: IndexedSentence) -> None:
        self._sentences.add(reading, sentence_terms(indexed))
        rows = []
        for position, relation in enumerate(indexed.relations):
            text = searchable_text(relation)
            filters = relation.topic, float(relation.score), relation.stance, relation.party
            cost = search_cost(text, relation.confidence)
            rows.append((self._relations.add(text), reading, position, cost, *filters))
        self._database.executemany("INSERT INTO relations VALUES (?, ?, ?, ?, ?, ?, ?, ?)", rows)

    def _erase(self, names: Collection[str]) -> None:
        """Erase documents' records. Their Whoosh documents stay, but no search joins to them."""
        execute = self._database.execute
        execute("PRAGMA secure_delete = ON")
        for name in names:
            (number,) = execute("SELECT id FROM documents WHERE name = ?", (name,)).fetchone()
            execute("DELETE FROM places WHERE document = ?", (number,))
            execute("DELETE FROM documents WHERE id = ?", (number,))
        for table, column in (("readings", "id"), ("relations", "reading"), ("probes", "reading")):
            execute(f"DELETE FROM {table} WHERE {column} NOT IN (SELECT reading FROM places)")

    def _index_again(self) -> None:
        """Replace the copied segments, which have become too many or too stale."""
        for name in (files.RELATIONS, files.SENTENCES):
            for path in self._folder.glob(f"{name}_*"):
                path.unlink()
        self._relations = RelationPostings(self._folder)
        self._sentences = SentencePostings(self._folder)
        self._database.execute("DELETE FROM relations")
        for reading, *columns in self._database.execute(_EACH_READING):
            self._index(reading, read_sentence(*columns))
