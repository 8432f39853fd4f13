"""Read one generation from its folder."""

import sqlite3
import threading
from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import cached_property
from itertools import groupby
from pathlib import Path
from typing import TYPE_CHECKING, Any

import msgspec
import numpy as np
from numpy.typing import NDArray

from licet.indexer.engines import failures
from licet.indexer.engines.embedded import files
from licet.indexer.engines.embedded.places import PLACE, rank_places
from licet.indexer.engines.interface import (
    CLAIMS_SINCE,
    DocumentEntry,
    Filters,
    Hit,
    IndexedDocument,
    IndexedSentence,
    LocatedSentence,
    SentenceHit,
    SentenceHits,
    SentenceQuery,
    TermVector,
)
from licet.indexer.engines.manifest import Manifest
from licet.indexer.engines.packing import (
    finds_nothing,
    index_stems,
    query_stems,
    storable_names,
    to_json,
    unpack_claims,
    unpack_hit,
    unpack_relations,
    wording,
)
from licet.indexer.engines.publishing import PublishedGeneration, PublishingEngine
from licet.indexer.engines.sentence_terms import claim_term
from licet.indexer.errors import LicetError
from licet.indexer.records import Sentence

if TYPE_CHECKING:
    from licet.indexer.engines.embedded.postings import Searcher

_ENTRY = "name, source, title, digest, sketch"
_FORMAT_1_COLUMNS = "text, layout, topic, score, relations, probes"
SENTENCE_COLUMNS = f"{_FORMAT_1_COLUMNS}, claims"
_OF_A_DOCUMENT = "FROM places JOIN readings ON readings.id = reading WHERE document = ?"
_IN_TOPICS = "topic IN (SELECT value FROM json_each(:topics)) AND score >= :cutoff"
_TEXTS = "SELECT id, text FROM readings WHERE id IN (SELECT value FROM json_each(?))"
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
_TOPIC_SPREADS = """
SELECT topic, count(DISTINCT document) FROM readings CROSS JOIN places ON reading = readings.id
WHERE topic IS NOT NULL AND score >= ? AND NOT heading GROUP BY topic
"""
_RELATION_FILTERS = {
    "ids": "relations.id IN (SELECT value FROM json_each(:ids))",
    "topics": _IN_TOPICS,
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
            # Both are opened now, so that they stay readable whatever is deleted later.
            self._records = (folder / files.RECORDS).open("rb")
            self._connection = sqlite3.connect(
                files.read_only_uri(folder / files.RECORDS), uri=True, check_same_thread=False
            )

    def verify(self, names: Iterable[str]) -> None:
        """Check that files hold exactly what was published."""
        with self._reading():
            for name in names:
                if files.seal(self._folder / name) != self._seals[name]:
                    raise self._unreadable(f"{name} has changed")

    def open_searchers(self) -> None:
        with self._reading():
            for index in (files.RELATIONS, files.SENTENCES):
                self._searcher(index)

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
        if limit < 1 or finds_nothing(groups, filters):
            return []
        values = {**vars(filters), "ids": None, "limit": min(limit, _NO_LIMIT)}
        values |= _topic_values(filters)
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
    ) -> list[list[LocatedSentence]]:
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
        columns = SENTENCE_COLUMNS if self.format >= CLAIMS_SINCE else _FORMAT_1_COLUMNS
        select = f"SELECT {columns} {_OF_A_DOCUMENT} ORDER BY ordinal"
        for number, entry in self._entries(names):
            with self._reading():
                rows = self._database.execute(select, (number,))
                sentences = tuple(read_sentence(*row) for row in rows)
            yield IndexedDocument(entry, sentences)

    def topic_sizes(self, cutoff: float) -> dict[str, int]:
        with self._reading():
            return dict(self._database.execute(_TOPIC_SIZES, (float(cutoff),)))

    def typical(self, topic: str, limit: int) -> list[LocatedSentence]:
        with self._reading():
            return self._passages(self._database.execute(_TYPICAL, (topic,)), limit, [])

    def close(self) -> None:
        with self._turn:
            self._connection.close()
            self._records.close()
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
        except (LicetError, sqlite3.ProgrammingError, MemoryError):  # The second: it is closed.
            raise
        except Exception as error:
            # Its files have their seals, so someone made both, and they can raise anything.
            raise self._unreadable(f"it holds what licet never writes ({error})") from error

    @cached_property
    def _database(self) -> sqlite3.Connection:
        """The records, hashed on first use, since classifying has no need of them."""
        if files.seal_open(self._records) != self._seals[files.RECORDS]:
            raise self._unreadable(f"{files.RECORDS} has changed")
        # As https://www.sqlite.org/security.html advises for a file from elsewhere.
        self._connection.executescript("PRAGMA trusted_schema = OFF; PRAGMA cell_size_check = ON")
        return self._connection

    @cached_property
    def _places(self) -> NDArray[Any]:
        self.verify([files.PLACES])
        return np.fromfile(self._folder / files.PLACES, PLACE)

    def _search_sentences(
        self, query: SentenceQuery, limit: int, by_document: bool
    ) -> SentenceHits:
        with self._reading():
            searcher = self._searcher(files.SENTENCES)
            scores = np.zeros(searcher.count, np.int64)
            for term, weight in query.weights.items():
                readings, weights = searcher.postings(term)
                scores[readings] += weight * weights
            names = dict(self._database.execute("SELECT id, name FROM documents"))
            places = self._places[self._matching(query)[self._places["reading"]]]
            if query.document is not None:
                named = [number for number, _ in self._entries([query.document])]
                places = places[np.isin(places["document"], named)]
            if by_document:
                places = places[~places["heading"]]
            select = f"SELECT {SENTENCE_COLUMNS} {_OF_A_DOCUMENT} AND ordinal = ?"
            hits = [
                SentenceHit(
                    names[each.document],
                    read_sentence(*self._database.execute(select, each[:2]).fetchone()),
                    each.score,
                    tuple([names[other] for other in each.also_in]),
                )
                for each in rank_places(places, scores, limit, by_document=by_document)
            ]
            return SentenceHits(hits, len(places), len(np.unique(places["document"])))

    def _matching(self, query: SentenceQuery) -> NDArray[np.bool_]:
        """Say of each reading whether it has the query's terms, topics and phrases."""
        searcher = self._searcher(files.SENTENCES)

        def among(readings: list[int] | NDArray[np.int64]) -> NDArray[np.bool_]:
            chosen = np.zeros(searcher.count, bool)
            chosen[readings] = True
            return chosen

        matching = np.ones(searcher.count, bool)
        in_phrases = [[stem] for phrase in query.phrases for stem in index_stems(phrase)]
        for group in (*query.required, *in_phrases):
            matching &= among(np.concatenate([searcher.postings(term)[0] for term in group]))
        if query.topics:
            select = f"SELECT id FROM readings WHERE {_IN_TOPICS}"
            matching &= among(
                [row[0] for row in self._database.execute(select, _topic_values(query))]
            )
        for phrase in map(wording, query.phrases):
            rows = self._database.execute(_TEXTS, (_json(np.flatnonzero(matching).tolist()),))
            matching = among([it for it, text in rows if f" {phrase} " in f" {wording(text)} "])
        return matching

    def _count_terms(self, terms: Sequence[str]) -> list[int]:
        with self._reading():
            searcher = self._searcher(files.SENTENCES)
            copies = np.bincount(self._places["reading"], minlength=searcher.count)
            return [int(copies[searcher.postings(term)[0]].sum()) for term in terms]

    def _count_claiming(self, groups: Sequence[Collection[str]]) -> list[int]:
        with self._reading():
            body = self._places[~self._places["heading"]]
            readings, documents = body["reading"].astype(np.intp), body["document"]
            terms = [[claim_term(topic, None, None) for topic in group] for group in groups]
            matching = (self._matching(SentenceQuery(required=[each])) for each in terms)
            return [len(np.unique(documents[each[readings]])) for each in matching]

    def _topic_spreads(self, cutoff: float) -> dict[str, int]:
        with self._reading():
            return dict(self._database.execute(_TOPIC_SPREADS, (float(cutoff),)))

    def _searcher(self, index: str) -> "Searcher":
        if index not in self._searchers:
            from licet.indexer.engines.embedded.postings import Searcher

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
    ) -> list[LocatedSentence]:
        """Return the first distinct sentences among rows of (rank, text key, reading)."""
        found: dict[int, LocatedSentence] = {}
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
                    found[key] = LocatedSentence(*min(places))
        return list(found.values())


def _json(values: Sequence[int | str]) -> str:
    return to_json(values).decode()


def _topic_values(filters: Filters | SentenceQuery) -> dict[str, Any]:
    topics = _json(list(filters.topics)) if filters.topics else None
    return {"topics": topics, "cutoff": float(filters.cutoff)}


def read_sentence(
    text: str,
    layout: bytes,
    topic: str | None,
    score: float,
    relations: bytes,
    probes: str,
    claims: bytes | None = None,
) -> IndexedSentence:
    return IndexedSentence(
        Sentence(text, *msgspec.msgpack.decode(layout)),
        topic,
        score,
        unpack_relations(msgspec.msgpack.decode(relations)),
        tuple(msgspec.json.decode(probes)),
        *unpack_claims(claims and msgspec.msgpack.decode(claims), text),
    )


def _search_sql(values: dict[str, Any]) -> str:
    """Return the statement that filters and ranks relations, for the values that are set."""
    tests = [test for name, test in _RELATION_FILTERS.items() if values[name] is not None]
    where = " AND ".join(tests) or "1"
    rank = "cost" if values["ids"] else "-score" if values["topics"] else None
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
