"""Read one generation from a server."""

import secrets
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
    LocatedSentence,
    SentenceHit,
    SentenceHits,
    SentenceQuery,
    TermVector,
)
from licet.indexer.engines.manifest import Manifest
from licet.indexer.engines.packing import (
    SIGNS,
    finds_nothing,
    query_stems,
    storable_names,
    unpack_hit,
    wording,
)
from licet.indexer.engines.publishing import PublishedGeneration, PublishingEngine
from licet.indexer.engines.server import schema
from licet.indexer.engines.server.connection import Connection, Json, RefusalError, batched

PAGE_HITS = 2000
PAGE_GROUPS = 10_000
_PAGE_PARTS = 16  # Of an attachment.
_NAMES_AT_ONCE = 50
_CLAUSES = 1000  # A server takes 1,024 in a query.
_PLACE = ["document", "line", "ordinal"]


def count_records(connection: Connection, index: str, preference: str) -> Counts:
    kinds = {"filters": {kind: _is("kind", kind) for kind in schema.COUNTED_KINDS}}
    sums = {"kinds": {"filters": kinds}, "claims": {"sum": {"field": "claim_count"}}}
    found = connection.search(index, {"size": 0, "aggs": sums}, preference)["aggregations"]
    records = [found["kinds"]["buckets"][kind]["doc_count"] for kind in schema.COUNTED_KINDS]
    return Counts(*[*records, round(found["claims"]["value"])])


class ServerGeneration(PublishedGeneration):
    """A `Generation` in one index of a server."""

    def __init__(
        self, engine: PublishingEngine, manifest: Manifest, connection: Connection, index: str
    ) -> None:
        super().__init__(engine, manifest)
        self._connection = connection
        self._index = index
        self._topic_count: int | None = None
        # A preference of its own keeps a reader on the copies that it has counted.
        for self._copies in (secrets.token_hex(4), connection.client.up_to_date):
            with self._reading():
                if count_records(connection, index, self._copies) == self.counts:
                    return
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
                self._topic_count = self._count(_is("kind", "topic"))
            scores = np.zeros((len(queries), self._topic_count))
            for row, vector in zip(scores, queries, strict=True):
                pairs = list(zip(vector.terms.tolist(), vector.weights.tolist(), strict=True))
                parts = [(field, part) for field in SIGNS for part in batched(pairs, _CLAUSES)]
                bodies = [_dot_product(field, part, len(row)) for field, part in parts]
                answers = self._connection.search_many(self._index, bodies, self._copies)
                for (field, _), answer in zip(parts, answers, strict=True):
                    for hit in answer["hits"]["hits"]:
                        row[hit["fields"]["ordinal"][0]] += SIGNS[field] * hit["_score"]
        return scores

    def search(self, words: Sequence[Sequence[str]], filters: Filters, limit: int) -> list[Hit]:
        groups = query_stems(words)
        if limit < 1 or finds_nothing(groups, filters):
            return []
        tests = [_is("kind", "relation"), *({"terms": {"words": group}} for group in groups)]
        for field in ("stance", "party", "document"):
            if (value := getattr(filters, field)) is not None:
                tests.append(_is(field, value))
        rank: list[Any] = ["cost"] if groups else []
        if filters.topics:
            tests += _in_topics(filters)
            rank = rank or [{"score": "desc"}]
        found = self._scan(_all(*tests), [*rank, *_PLACE, "position"], limit=limit, source=False)
        places = [hit["sort"][-4:] for hit in found]
        records = self._records([(document, ordinal) for document, _, ordinal, _ in places])
        return [
            unpack_hit(record["relations"][position], document, line, record["text"])
            for (document, line, _, position), record in zip(places, records, strict=True)
        ]

    def similar(
        self, probes: Sequence[Sequence[int]], *, limit: int, ignore: Collection[str] = ()
    ) -> list[list[LocatedSentence]]:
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
        return self._count_topics(_is("kind", "sentence"), cutoff)

    def typical(self, topic: str, limit: int) -> list[LocatedSentence]:
        in_topic = _all(_is("kind", "sentence"), _is("topic", topic))
        return self._passages([in_topic], "score", limit)[0]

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

    def _ask(self, body: Json) -> Json:
        with self._reading():
            return self._connection.search(self._index, body, self._copies)

    def _count(self, query: Json) -> int:
        answer = self._ask({"query": query, "size": 0, "track_total_hits": True})
        return int(answer["hits"]["total"]["value"])

    def _groups(self, query: Json, *fields: str) -> Iterator[tuple[Json, int]]:
        """Count the matches that have each combination of the fields' values, in their order."""
        groups: Json = {"sources": [{it: {"terms": {"field": it}}} for it in fields]}
        groups["size"] = PAGE_GROUPS
        while True:
            answer = self._ask({"query": query, "size": 0, "aggs": {"all": {"composite": groups}}})
            page = answer["aggregations"]["all"]
            yield from ((bucket["key"], bucket["doc_count"]) for bucket in page["buckets"])
            if len(page["buckets"]) < PAGE_GROUPS:
                return
            groups["after"] = page["after_key"]

    def _count_topics(self, test: Json, cutoff: float) -> dict[str, int]:
        return {it["topic"]: n for it, n in self._groups(_all(test, _at_least(cutoff)), "topic")}

    def _topic_spreads(self, cutoff: float) -> dict[str, int]:
        return self._count_topics(_is("leads_topic", True), cutoff)

    def _count_terms(self, terms: Sequence[str]) -> list[int]:
        return self._count_each([_weighted(f"terms.{term}") for term in terms])

    def _count_claiming(self, groups: Sequence[Collection[str]]) -> list[int]:
        return self._count_each([{"terms": {"claimed": list(group)}} for group in groups])

    def _count_each(self, tests: list[Json]) -> list[int]:
        answer = self._ask({"size": 0, "aggs": {"each": {"filters": {"filters": tests}}}})
        return [bucket["doc_count"] for bucket in answer["aggregations"]["each"]["buckets"]]

    def _search_sentences(
        self, query: SentenceQuery, limit: int, by_document: bool
    ) -> SentenceHits:
        matching = _matching(query, by_document)
        weights = [_weighted(f"terms.{term}", weight) for term, weight in query.weights.items()]
        scoring = {"bool": {"filter": matching, "should": weights}}
        best = self._best(scoring, "document" if by_document else "repeat_key", limit)
        holders = defaultdict(list)
        for keys in batched(sorted({key for *_, key in best}), PAGE_HITS):
            repeats = _all(matching, {"terms": {"repeat_key": keys}})
            for group, _ in self._groups(repeats, "repeat_key", "document"):
                holders[group["repeat_key"]].append(group["document"])
        records = self._records([(document, ordinal) for _, document, ordinal, _ in best])
        hits = [
            SentenceHit(
                document,
                schema.read_sentence(record),
                round(score),
                tuple([other for other in holders[key] if other != document]),
            )
            for (score, document, _, key), record in zip(best, records, strict=True)
        ]
        counts = [count for _, count in self._groups(matching, "document")]
        return SentenceHits(hits, sum(counts), len(counts))

    def _best(self, query: Json, field: str, limit: int) -> list[list[Any]]:
        """Return the score, document, ordinal and repeat key of the best match for each `field`."""
        order = ["_score", "document", "ordinal", "repeat_key"]
        if limit <= schema.RESULT_WINDOW:
            body = {"query": query, "sort": order, "collapse": {"field": field}, "_source": False}
            hits = self._ask(body | {"size": limit})["hits"]["hits"] if limit else []
            return [hit["sort"] for hit in hits]
        best: dict[Any, list[Any]] = {}
        for hit in self._scan(query, order, source=False):  # Collapsed hits cannot be paged.
            best.setdefault(hit["sort"][order.index(field)], hit["sort"])
        return list(best.values())[:limit]

    def _records(self, places: Sequence[tuple[str, int]]) -> Iterator[Json]:
        """Yield the sentence at each document and ordinal."""
        for batch in batched(places, PAGE_HITS):
            ids = [schema.sentence_id(*place) for place in batch]
            found = self._scan({"ids": {"values": ids}}, _PLACE)
            yield from map({hit["_id"]: hit["_source"] for hit in found}.__getitem__, ids)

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
        body = {"query": query, "sort": order, "track_total_hits": False}
        body["_source"] = source and schema.RECORD
        page = page or PAGE_HITS
        found: list[Json] = []
        while size := page if limit is None else min(page, limit - len(found)):
            hits = self._ask(body | {"size": size})["hits"]["hits"]
            found += hits
            if len(hits) < size:
                break
            body["search_after"] = hits[-1]["sort"]
        return found

    def _entries(self, *tests: Json) -> list[DocumentEntry]:
        hits = self._scan(_all(_is("kind", "document"), *tests), ["document"])
        return [schema.read_entry(hit["_source"]) for hit in hits]

    def _passages(self, queries: list[Json], rank: str, limit: int) -> list[list[LocatedSentence]]:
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
                [LocatedSentence(**hit["_source"]) for hit in answer["hits"]["hits"]]
                for answer in self._connection.search_many(self._index, bodies, self._copies)
            ]


def _is(field: str, value: str | bool) -> Json:
    return {"term": {field: value}}


def _at_least(cutoff: float) -> Json:
    return {"range": {"score": {"gte": cutoff}}}


def _in_topics(filters: Filters | SentenceQuery) -> list[Json]:
    return [{"terms": {"topic": list(filters.topics)}}, _at_least(filters.cutoff)]


def _weighted(feature: str, weight: float = 1) -> Json:
    return {"rank_feature": {"field": feature, "linear": {}, "boost": weight}}


def _matching(query: SentenceQuery, by_document: bool) -> Json:
    tests = [_is("kind", "sentence"), *(_in_topics(query) if query.topics else ())]
    for group in query.required:
        tests.append({"bool": {"should": [_weighted(f"terms.{term}") for term in group]}})
    tests += [{"match_phrase": {"wording": wording(phrase)}} for phrase in query.phrases]
    if query.document is not None:
        tests.append(_is("document", query.document))
    if by_document:
        tests.append(_is("heading", False))
    return _all(*tests)


def _all(*tests: Json) -> Json:
    return {"bool": {"filter": tests}}


def _dot_product(field: str, pairs: Sequence[tuple[int, float]], topics: int) -> Json:
    """Return the search that scores each topic by the sum of weight times boost."""
    features = [_weighted(f"{field}.{term}", weight) for term, weight in pairs]
    return {
        "query": {"bool": {"should": features}},
        "size": topics,
        "stored_fields": "_none_",  # Even a hit's id is compressed together with its source.
        "docvalue_fields": ["ordinal"],
        "track_total_hits": False,
    }
