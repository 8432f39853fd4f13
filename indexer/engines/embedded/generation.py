"""Read one generation from its folder."""

import sqlite3
import threading
from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import groupby
from pathlib import Path
from typing import TYPE_CHECKING, Any

import msgspec
import numpy as np
from numpy.typing import NDArray

from licet.indexer.engines import failures
from licet.indexer.engines.embedded import files
from licet.indexer.engines.interface import (
    DocumentEntry,
    Filters,
    Hit,
    IndexedDocument,
    IndexedSentence,
    Passage,
    TermVector,
)
from licet.indexer.engines.manifest import Manifest
from licet.indexer.engines.packing import (
    finds_nothing,
    query_stems,
    storable_names,
    to_json,
    unpack_hit,
    unpack_relations,
)
from licet.indexer.engines.publishing import PublishedGeneration, PublishingEngine
from licet.indexer.errors import LicetError
from licet.indexer.records import Sentence

if TYPE_CHECKING:
    from licet.indexer.engines.embedded.postings import Searcher

_ENTRY = "name, source, title, digest, sketch"
_SENTENCES = """
SELECT text, layout, topic, score, relations, probes
FROM places JOIN readings ON readings.id = reading WHERE document = ? ORDER BY ordinal
"""
_SHARING_PROBES = """
SELECT count(*), text_key, reading FROM probes WHERE term IN (SELECT value FROM json_each(?))
GROUP BY reading ORDER BY 1 DESC, 2
"""
_TYPICAL = "SELECT score, text_key, id FROM readings WHERE topic = ? ORDER BY score DESC, text_key"
_FIRST_PLACE = """
SELECT name, line, text FROM (
    SELECT name, line, reading FROM places JOIN documents ON documents.id = document
    WHERE reading = ? AND document NOT IN (SELECT value FROM json_each(?))
    ORDER BY name, line LIMIT 1
) JOIN readings ON readings.id = reading
"""
_TOPIC_SIZES = """
SELECT topic, count(*) FROM readings CROSS JOIN places ON reading = readings.id
WHERE topic IS NOT NULL AND score >= ? GROUP BY topic
"""
_RELATION_FILTERS = {
    "ids": "relations.id IN (SELECT value FROM json_each(:ids))",
    "topic": "topic = :topic AND score >= :cutoff",
    "stance": "stance = :stance",
    "party": "party = :party",
}
# CROSS JOIN fixes the order in which SQLite visits the tables.
_BY_DOCUMENT = """
documents CROSS JOIN places ON document = documents.id CROSS JOIN relations USING (reading)
"""
_BY_RELATION = """
relations CROSS JOIN places USING (reading) CROSS JOIN documents ON document = documents.id
"""
_NO_LIMIT = 2**62


class FolderGeneration(PublishedGeneration):
    """A `Generation` in a folder. Threads may share it, and take turns."""

    def __init__(self, engine: PublishingEngine, manifest: Manifest, folder: Path) -> None:
        super().__init__(engine, manifest)
        self._folder = folder
        self._seals = manifest.files
        self._searchers: dict[str, Searcher] = {}
        self._turn = threading.RLock()
        with self._reading():
            for name, seal in self._seals.items():
                if (folder / name).stat().st_size != seal.size:
                    raise self._unreadable(f"{name} has the wrong size")
            (folder / files.RECORDS).open("rb").close()  # SQLite would not say why it cannot.
            self._database = sqlite3.connect(
                f"{(folder / files.RECORDS).as_uri()}?mode=ro&immutable=1",
                uri=True,
                check_same_thread=False,
            )

    def verify(self, names: Iterable[str]) -> None:
        """Check that files hold exactly what was published."""
        with self._reading():
            for name in names:
                if files.seal(self._folder / name) != self._seals[name]:
                    raise self._unreadable(f"{name} has changed")

    def attachment(self, name: str) -> bytes:
        file_name = files.attachment_file(name)
        if file_name not in self._seals:
            raise self._unreadable(f"it has no attachment {name!r}")
        with self._reading():
            self.verify([file_name])
            return (self._folder / file_name).read_bytes()

    def score(self, queries: Sequence[TermVector]) -> NDArray[np.float64]:
        with self._reading():
            return self._searcher(files.TOPICS).score(queries)

    def search(self, words: Sequence[Sequence[str]], filters: Filters, limit: int) -> list[Hit]:
        groups = query_stems(words)
        if finds_nothing(groups, filters, limit):
            return []
        values = {**vars(filters), "ids": None, "limit": min(limit, _NO_LIMIT)}
        values["cutoff"] = float(filters.cutoff)
        with self._reading():
            if groups:
                values["ids"] = _json(self._searcher(files.RELATIONS).find(groups))
            return [
                unpack_hit(msgspec.msgpack.decode(relations)[position], name, line, text)
                for relations, position, name, line, text in self._database.execute(
                    _search_sql(values), values
                )
            ]

    def similar(
        self, probes: Sequence[Sequence[int]], *, limit: int, ignore: Collection[str] = ()
    ) -> list[list[Passage]]:
        with self._reading():
            ignored = [number for number, _ in self._entries(ignore)]
            return [
                self._passages(
                    self._database.execute(_SHARING_PROBES, (_json(list(terms)),)), limit, ignored
                )
                for terms in probes
            ]

    def entries(self) -> list[DocumentEntry]:
        return [entry for _, entry in self._entries(None)]

    def documents(self, names: Collection[str] | None = None) -> Iterator[IndexedDocument]:
        for number, entry in self._entries(names):
            with self._reading():
                rows = self._database.execute(_SENTENCES, (number,))
                sentences = tuple(_sentence(*row) for row in rows)
            yield IndexedDocument(entry, sentences)

    def topic_sizes(self, cutoff: float) -> dict[str, int]:
        with self._reading():
            return dict(self._database.execute(_TOPIC_SIZES, (float(cutoff),)))

    def typical(self, topic: str, limit: int) -> list[Passage]:
        with self._reading():
            return self._passages(self._database.execute(_TYPICAL, (topic,)), limit, [])

    def close(self) -> None:
        with self._turn:
            self._database.close()
            while self._searchers:
                self._searchers.popitem()[1].close()

    @contextmanager
    def _reading(self) -> Iterator[None]:
        try:
            with self._turn:
                yield
        except FileNotFoundError as error:
            raise self._unreadable(f"{Path(error.filename).name} is missing") from error
        except OSError as error:
            raise failures.inaccessible(self._engine.location, error) from error
        except LicetError:
            raise
        except Exception:
            # The records are too large to check at every opening. Damage to them can raise
            # anything, so they are checked when something is raised.
            self.verify([files.RECORDS])
            raise

    def _searcher(self, index: str) -> "Searcher":
        if index not in self._searchers:
            from licet.indexer.engines.embedded.postings import Searcher

            # Whoosh unpickles what it reads, so damage could do anything at all.
            self.verify(name for name in self._seals if name.lstrip("_").startswith(index))
            self._searchers[index] = Searcher(self._folder, index)
        return self._searchers[index]

    def _entries(self, names: Collection[str] | None) -> list[tuple[int, DocumentEntry]]:
        select = f"SELECT id, {_ENTRY} FROM documents"
        with self._reading():
            if names is None:
                rows = self._database.execute(f"{select} ORDER BY name").fetchall()
            else:
                rows = [
                    row
                    for name in storable_names(names)
                    for row in self._database.execute(f"{select} WHERE name = ?", (name,))
                ]
        return [(number, DocumentEntry(*entry)) for number, *entry in rows]

    def _passages(
        self, ranked: Iterable[tuple[float, int, int]], limit: int, ignored: list[int]
    ) -> list[Passage]:
        """Return the first distinct sentences among rows of (rank, text key, reading)."""
        found: dict[int, Passage] = {}
        outside = _json(ignored)
        for (_, key), rows in groupby(ranked, lambda row: row[:2]):
            if len(found) >= limit:
                break
            if key not in found:
                places = [
                    place
                    for *_, reading in rows
                    for place in self._database.execute(_FIRST_PLACE, (reading, outside))
                ]
                if places:
                    found[key] = Passage(*min(places))
        return list(found.values())


def _json(numbers: list[int]) -> str:
    return to_json(numbers).decode()


def _sentence(
    text: str, layout: bytes, topic: str | None, score: float, relations: bytes, probes: str
) -> IndexedSentence:
    return IndexedSentence(
        Sentence(text, *msgspec.msgpack.decode(layout)),
        topic,
        score,
        unpack_relations(msgspec.msgpack.decode(relations)),
        tuple(msgspec.json.decode(probes)),
    )


def _search_sql(values: dict[str, Any]) -> str:
    """Return the statement that filters and ranks relations, for the values that are set."""
    tests = [test for name, test in _RELATION_FILTERS.items() if values[name] is not None]
    where = " AND ".join(tests) or "1"
    rank = "cost" if values["ids"] else "-score" if values["topic"] is not None else None
    order = "name, line, ordinal, position"
    if values["document"] is not None:
        # The plus sign stops SQLite from looking every id up for each of the places.
        where = where.replace("relations.id", "+relations.id")
        source, where = _BY_DOCUMENT, f"name = :document AND {where}"
    elif rank:
        # Each relation has a place, so no hit ranks below the first `limit` relations.
        best = f"SELECT {rank} AS rank FROM relations WHERE {where} ORDER BY 1 LIMIT :limit"
        source, where = _BY_RELATION, f"{where} AND {rank} <= (SELECT max(rank) FROM ({best}))"
    else:
        source = _BY_DOCUMENT
    return f"""
        SELECT relations, position, name, line, text FROM (
            SELECT {rank or "NULL"} AS rank, name, line, ordinal, position, reading
            FROM {source} WHERE {where} ORDER BY {"rank, " if rank else ""}{order} LIMIT :limit
        ) JOIN readings ON readings.id = reading ORDER BY rank, {order}
    """
