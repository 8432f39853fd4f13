"""Read one generation from a server."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import numpy as np
from numpy.typing import NDArray

from licet.indexer.engines.interface import (
    Counts,
    DocumentEntry,
    Filters,
    Hit,
    IndexedDocument,
    Passage,
    TermVector,
)
from licet.indexer.engines.manifest import Manifest
from licet.indexer.engines.packing import (
    SIGNS,
    finds_nothing,
    query_stems,
    storable_names,
    unpack_hit,
)
from licet.indexer.engines.publishing import PublishedGeneration, PublishingEngine
from licet.indexer.engines.server import schema
from licet.indexer.engines.server.connection import Connection, Json, RefusalError, batched

PAGE_HITS = 2000
_PAGE_PARTS = 16  # Of an attachment.
_NAMES_AT_ONCE = 50
_CLAUSES = 1000  # A server takes 1,024 in a query.
_BUCKETS = 65_000  # And 65,535 in an answer.
_PLACE = ["document", "line", "ordinal"]


def count_records(connection: Connection, index: str) -> Counts:
    kinds = {"filters": {kind: {"term": {"kind": kind}} for kind in schema.COUNTED_KINDS}}
    answer = connection.search(index, {"size": 0, "aggs": {"kinds": {"filters": kinds}}})
    buckets = answer["aggregations"]["kinds"]["buckets"]
    return Counts(*(buckets[kind]["doc_count"] for kind in schema.COUNTED_KINDS))


class ServerGeneration(PublishedGeneration):
    """A `Generation` in one index of a server."""

    def __init__(
        self, engine: PublishingEngine, manifest: Manifest, connection: Connection, index: str
    ) -> None:
        super().__init__(engine, manifest)
        self._connection = connection
        self._index = index
        self._topic_count: int | None = None
        with self._reading():
            if count_records(connection, index) != self.counts:
                raise self._unreadable(f"records were added to {index}, or deleted from it")

    def attachment(self, name: str) -> bytes:
        query = _all(_is("attachment", name))
        parts = [hit["_source"] for hit in self._scan(query, ["ordinal"], page=_PAGE_PARTS)]
        if not parts:
            raise self._unreadable(f"it has no attachment {name!r}")
        if (content := schema.read_attachment(parts)) is None:
            raise self._unreadable(f"its attachment {name!r} has changed")
        return content

    def score(self, queries: Sequence[TermVector]) -> NDArray[np.float64]:
        with self._reading():
            if self._topic_count is None:
                path, topics = f"/{self._index}/_count", {"query": _is("kind", "topic")}
                self._topic_count = int(self._connection.request("POST", path, topics)["count"])
            scores = np.zeros((len(queries), self._topic_count))
            for row, vector in zip(scores, queries, strict=True):
                pairs = list(zip(vector.terms.tolist(), vector.weights.tolist(), strict=True))
                parts = [(field, part) for field in SIGNS for part in batched(pairs, _CLAUSES)]
                bodies = [_dot_product(field, part, len(row)) for field, part in parts]
                answers = self._connection.search_many(self._index, bodies)
                for (field, _), answer in zip(parts, answers, strict=True):
                    for hit in answer["hits"]["hits"]:
                        row[hit["fields"]["ordinal"][0]] += SIGNS[field] * hit["_score"]
        return scores

    def search(self, words: Sequence[Sequence[str]], filters: Filters, limit: int) -> list[Hit]:
        groups = query_stems(words)
        if finds_nothing(groups, filters, limit):
            return []
        tests = [_is("kind", "relation"), *({"terms": {"words": group}} for group in groups)]
        for field in ("topic", "stance", "party", "document"):
            if (value := getattr(filters, field)) is not None:
                tests.append(_is(field, value))
        rank: list[Any] = ["cost"] if groups else []
        if filters.topic is not None:
            tests.append(_at_least(filters.cutoff))
            rank = rank or [{"score": "desc"}]
        found = self._scan(_all(*tests), [*rank, *_PLACE, "position"], limit=limit, source=False)
        places = [hit["sort"][-4:] for hit in found]
        return [hit for batch in batched(places, PAGE_HITS) for hit in self._hits(batch)]

    def similar(
        self, probes: Sequence[Sequence[int]], *, limit: int, ignore: Collection[str] = ()
    ) -> list[list[Passage]]:
        ignored = {"terms": {"document": storable_names(ignore)}}

        def sharing(terms: Sequence[int]) -> Json:
            ones = [{"constant_score": {"filter": _is("probes", str(t))}} for t in set(terms)]
            query = {"bool": {"should": ones, "minimum_should_match": 1, "must_not": ignored}}
            return query if ones else {"match_none": {}}

        return self._passages(list(map(sharing, probes)), "_score", limit)

    def entries(self) -> list[DocumentEntry]:
        return self._entries()

    def documents(self, names: Collection[str] | None = None) -> Iterator[IndexedDocument]:
        chosen = [entry.name for entry in self.entries()] if names is None else names
        for batch in batched(storable_names(chosen), _NAMES_AT_ONCE):
            named = {"terms": {"document": batch}}
            sentences = defaultdict(list)
            for hit in self._scan(_all(_is("kind", "sentence"), named), ["document", "ordinal"]):
                sentences[hit["_source"]["document"]].append(schema.read_sentence(hit["_source"]))
            for entry in self._entries(named):
                yield IndexedDocument(entry, tuple(sentences[entry.name]))

    def topic_sizes(self, cutoff: float) -> dict[str, int]:
        body = {
            "size": 0,
            "query": _all(_is("kind", "sentence"), _at_least(cutoff)),
            "aggs": {"topics": {"terms": {"field": "topic", "size": _BUCKETS}}},
        }
        with self._reading():
            topics = self._connection.search(self._index, body)["aggregations"]["topics"]
        return dict(sorted((bucket["key"], bucket["doc_count"]) for bucket in topics["buckets"]))

    def typical(self, topic: str, limit: int) -> list[Passage]:
        return self._passages([_all(_is("kind", "sentence"), _is("topic", topic))], "score", limit)[
            0
        ]

    def close(self) -> None:
        """Nothing is held on the server, and the connection is the engine's."""

    @contextmanager
    def _reading(self) -> Iterator[None]:
        try:
            yield
        except RefusalError as error:
            if error.status == 404:
                raise self._unreadable(f"the server no longer has {self._index}") from error
            raise

    def _scan(
        self,
        query: Json,
        order: list[Any],
        *,
        limit: int | None = None,
        page: int | None = None,
        source: bool = True,
    ) -> list[Json]:
        """Return hits in an `order` that has no ties. A generation never changes between pages."""
        body = {"query": query, "sort": order, "_source": source, "track_total_hits": False}
        page = page or PAGE_HITS
        found: list[Json] = []
        while size := page if limit is None else min(page, limit - len(found)):
            with self._reading():
                hits = self._connection.search(self._index, body | {"size": size})["hits"]["hits"]
            found += hits
            if len(hits) < size:
                break
            body["search_after"] = hits[-1]["sort"]
        return found

    def _entries(self, *tests: Json) -> list[DocumentEntry]:
        hits = self._scan(_all(_is("kind", "document"), *tests), ["document"])
        return [schema.read_entry(hit["_source"]) for hit in hits]

    def _hits(self, places: Sequence[list[Any]]) -> Iterator[Hit]:
        """Yield the relations at places of (document, line, ordinal, position)."""
        ids = [schema.sentence_id(document, ordinal) for document, _, ordinal, _ in places]
        found = self._scan({"ids": {"values": ids}}, _PLACE)
        sentences = {hit["_id"]: hit["_source"] for hit in found}
        for identifier, (document, line, _, position) in zip(ids, places, strict=True):
            sentence = sentences[identifier]
            yield unpack_hit(sentence["relations"][position], document, line, sentence["text"])

    def _passages(self, queries: list[Json], rank: str, limit: int) -> list[list[Passage]]:
        """For each query, return the distinct sentences that are highest in the field `rank`."""
        if limit < 1:
            return [[] for _ in queries]
        options = {
            "size": min(limit, schema.RESULT_WINDOW),
            "sort": [{rank: "desc"}, "text_key", "document", "line"],
            "collapse": {"field": "text_key"},
            "_source": ["document", "line", "text"],
            "track_total_hits": False,
        }
        bodies = [{"query": query, **options} for query in queries]
        with self._reading():
            return [
                [Passage(**hit["_source"]) for hit in answer["hits"]["hits"]]
                for answer in self._connection.search_many(self._index, bodies)
            ]


def _is(field: str, value: str) -> Json:
    return {"term": {field: value}}


def _at_least(cutoff: float) -> Json:
    return {"range": {"score": {"gte": cutoff}}}


def _all(*tests: Json) -> Json:
    return {"bool": {"filter": tests}}


def _dot_product(field: str, pairs: Sequence[tuple[int, float]], topics: int) -> Json:
    """Return the search that scores each topic by the sum of weight times boost."""
    features = [
        {"rank_feature": {"field": f"{field}.{term}", "linear": {}, "boost": weight}}
        for term, weight in pairs
    ]
    return {
        "query": {"bool": {"should": features}},
        "size": topics,
        "stored_fields": "_none_",  # Even a hit's id is compressed together with its source.
        "docvalue_fields": ["ordinal"],
        "track_total_hits": False,
    }
