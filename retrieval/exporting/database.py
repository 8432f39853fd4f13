"""An SQLite database of documents, topics, sentences, relations and claims."""

import sqlite3
from collections.abc import Sequence
from contextlib import closing
from operator import attrgetter
from pathlib import Path

from licet.indexer.errors import LicetError
from licet.retrieval.exporting.rows import Selection

_SCHEMA = """
PRAGMA journal_mode = OFF;  -- A file that is not finished is thrown away.
CREATE TABLE documents (document TEXT PRIMARY KEY, title TEXT);
CREATE TABLE topics (topic TEXT PRIMARY KEY, name TEXT NOT NULL, description TEXT, terms TEXT);
CREATE TABLE sentences (
    document TEXT NOT NULL REFERENCES documents, sentence INTEGER NOT NULL, line INTEGER NOT NULL,
    page INTEGER, section TEXT, lead_in TEXT, text TEXT NOT NULL, topic TEXT REFERENCES topics,
    score REAL NOT NULL, concern REAL NOT NULL, PRIMARY KEY (document, sentence)
);
CREATE TABLE relations (
    document TEXT NOT NULL REFERENCES documents, arg1 TEXT NOT NULL, relation TEXT NOT NULL,
    arg2 TEXT NOT NULL, stance TEXT NOT NULL, party TEXT, condition TEXT, confidence REAL NOT NULL,
    topic TEXT REFERENCES topics, score REAL NOT NULL, sentence INTEGER NOT NULL,
    line INTEGER NOT NULL, FOREIGN KEY (document, sentence) REFERENCES sentences
);
"""
# What was not understood has a table of its own, so that no query counts it by mistake.
_CLAIMS = """
CREATE TABLE {} (
    document TEXT NOT NULL REFERENCES documents, topic TEXT REFERENCES topics, stance TEXT NOT NULL,
    party TEXT, condition TEXT, words TEXT NOT NULL, score REAL NOT NULL, sentence INTEGER NOT NULL,
    line INTEGER NOT NULL, FOREIGN KEY (document, sentence) REFERENCES sentences
);
"""
_UNDERSTOOD = {"claims": True, "not_understood": False}
_INDEXES = """
CREATE INDEX claims_by_sentence ON claims (document, sentence);
CREATE INDEX claims_by_topic ON claims (topic, stance);
CREATE INDEX relations_by_sentence ON relations (document, sentence);
CREATE INDEX relations_by_topic ON relations (topic, stance);
"""
_SENTENCE = attrgetter(
    "document", "sentence", "line", "page", "section", "lead_in", "text", "sentence_topic",
    "sentence_score", "concern",
)  # fmt: skip
_CLAIM = attrgetter(
    "document", "topic", "stance", "party", "condition", "words", "score", "sentence", "line"
)
_RELATION = attrgetter(
    "document", "arg1", "relation", "arg2", "stance", "party", "condition", "confidence", "topic",
    "score", "sentence", "line",
)  # fmt: skip


def write_database(selection: Selection, path: Path) -> None:
    topics = [
        (topic.id, topic.name, topic.description, ", ".join(topic.terms))
        for topic in selection.topics
    ]
    try:
        with closing(sqlite3.connect(path)) as database:
            database.executescript(_SCHEMA + "".join(map(_CLAIMS.format, _UNDERSTOOD)))
            _insert(database, "topics", topics)
            for document in selection.documents():
                rows = list(selection.rows(document))
                _insert(database, "documents", [(document.entry.name, document.entry.title)])
                _insert(database, "sentences", list(dict.fromkeys(map(_SENTENCE, rows))))
                _insert(database, "relations", [_RELATION(row) for row in rows if row.stance])
                for table, understood in _UNDERSTOOD.items():
                    claims = selection.claim_rows(document, understood=understood)
                    _insert(database, table, list(map(_CLAIM, claims)))
            database.commit()
            database.executescript(_INDEXES)
    except sqlite3.Error as error:
        raise LicetError(
            f"Cannot write the database: {error}.", "Check the folder, its rights and the disk."
        ) from error


def _insert(database: sqlite3.Connection, table: str, rows: Sequence[tuple[object, ...]]) -> None:
    if rows:
        database.executemany(f"INSERT INTO {table} VALUES ({','.join('?' * len(rows[0]))})", rows)
