"""The Whoosh indexes of topics, relations and sentences: writing and searching them.

Whoosh's public writer takes ten times as long, some 10 µs for each posting, and the reference
corpus has millions. So the documents are inverted with arrays, and each term's postings go to
Whoosh's codec whole, in its inline form. What comes out is an ordinary index for Whoosh's searcher.

A Whoosh document's number is its topic's position, or its relation's or reading's id in the
records.
"""

from array import array
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import chain, pairwise
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from licet.indexer.engines.embedded import segments
from licet.indexer.engines.embedded.files import RELATIONS, SENTENCES, TOPICS
from licet.indexer.engines.interface import TermVector
from licet.indexer.engines.packing import SIGNS, index_stems

# Imported after `segments`, which does so without Python's warnings about Whoosh's old syntax.
from whoosh import index, query  # isort: skip
from whoosh.codec.whoosh3 import W3Codec, W3TermInfo  # isort: skip
from whoosh.filedb.filestore import FileStorage  # isort: skip
from whoosh.filedb.filetables import OrderedHashWriter  # isort: skip
from whoosh.system import pack_ushort  # isort: skip

# Bounds the writer's memory: a segment is inverted in about 100 MB.
SEGMENT_WORDS = 3_000_000
_WORDS = "words"
_FIELDS = {TOPICS: tuple(SIGNS), RELATIONS: (_WORDS,), SENTENCES: (_WORDS,)}
_REMEMBERED_TERMS = 64  # One search asks for each of its terms several times.

# A term, the documents that hold it, and its weight in each (none where all are 1).
_Postings = tuple[str, Sequence[int], Sequence[float]]


class _Segments:
    """One Whoosh index that is being written."""

    def __init__(self, folder: Path, name: str, after: Path | None = None) -> None:
        """`after` is a generation whose segments were copied into `folder`, and come first."""
        self._storage = FileStorage(str(folder))
        self._name = name
        self.written = segments.read_segments(after, name) if after else []

    @property
    def documents(self) -> int:
        return sum(segment.doc_count_all() for segment in self.written)

    def write(self, documents: int, postings: Mapping[str, Iterable[_Postings]]) -> None:
        """Add a segment, given each field's terms in ascending order."""
        segment = segments.segment_of(self._name, len(self.written), documents)
        segment.create_file(self._storage, W3Codec.POSTS_EXT).close()
        file = segment.create_file(self._storage, W3Codec.TERMS_EXT)
        with file.file:
            table = OrderedHashWriter(file)
            table.extras["fieldmap"] = {field: number for number, field in enumerate(postings)}
            for number, terms in enumerate(postings.values()):
                prefix = pack_ushort(number)
                for term, ids, weights in terms:
                    total, most = (sum(weights), max(weights)) if weights else (len(ids), 1)
                    info = W3TermInfo(total, len(ids), None, 0, most, ids[0], ids[-1])
                    info.set_inlined(ids, weights, ())
                    table.add(prefix + term.encode(), info.to_bytes())
            table.close()
        self.written.append(segment)

    def commit(self) -> None:
        schema = segments.schema_of(_FIELDS[self._name])
        index.TOC(schema, self.written, 0).write(self._storage, self._name)


def _term(term_id: int) -> str:
    return f"{term_id:08x}"  # Sorts as the ids do.


def _runs(ascending: NDArray[Any]) -> Iterator[tuple[int, tuple[int, int]]]:
    """Yield each distinct value, none of them negative, with its start and end."""
    starts = np.flatnonzero(np.diff(ascending, prepend=-1))
    bounds = pairwise([*starts.tolist(), len(ascending)])
    return zip(ascending[starts].tolist(), bounds, strict=True)


def write_topics(folder: Path, topics: Sequence[TermVector]) -> None:
    """Write one document for each topic."""
    written = _Segments(folder, TOPICS)
    if topics:
        postings = {field: _invert_topics(topics, sign) for field, sign in SIGNS.items()}
        written.write(len(topics), postings)
    written.commit()


def _invert_topics(topics: Sequence[TermVector], sign: int) -> Iterator[_Postings]:
    terms = np.concatenate([topic.terms for topic in topics])
    signed = sign * np.concatenate([topic.weights for topic in topics])
    owners = np.repeat(np.arange(len(topics)), [len(topic.terms) for topic in topics])
    order = np.argsort(terms, kind="stable")
    order = order[signed[order] > 0]
    ids, weights = owners[order].tolist(), signed[order].tolist()
    for term, (start, end) in _runs(terms[order]):
        yield _term(term), ids[start:end], weights[start:end]


class _Numbering(dict[str, int]):
    """Gives each new key the next number."""

    def __missing__(self, key: str) -> int:
        number = self[key] = len(self)
        return number


class RelationPostings:
    """Writes one document for each relation, a segment at a time."""

    def __init__(self, folder: Path, *, after: Path | None = None) -> None:
        self._segments = _Segments(folder, RELATIONS, after)
        self.count = self._segments.documents
        self._begin_segment()

    @property
    def segment_count(self) -> int:
        return len(self._segments.written)

    def _begin_segment(self) -> None:
        # A chunk is what stands between spaces. Each distinct one is stemmed once.
        self._chunks = _Numbering()
        self._chunk_ids = array("i")
        self._ends = array("i", [0])

    def add(self, text: str) -> int:
        """Index a relation by the stems of `text`, and return its number."""
        self._chunk_ids.extend(map(self._chunks.__getitem__, text.split()))
        self._ends.append(len(self._chunk_ids))
        if len(self._chunk_ids) >= SEGMENT_WORDS:
            self._flush()
        self.count += 1
        return self.count - 1

    def commit(self) -> None:
        self._flush()
        self._segments.commit()

    def _flush(self) -> None:
        if documents := len(self._ends) - 1:
            self._segments.write(documents, {_WORDS: self._invert()})
            self._begin_segment()

    def _invert(self) -> Iterator[_Postings]:
        from scipy.sparse import csr_array  # Readers have no time to import it.

        def incidence(columns: Sequence[int], ends: Sequence[int], width: int) -> Any:
            parts = np.ones(len(columns), bool), np.array(columns, "i"), np.array(ends, "i")
            return csr_array(parts, shape=(len(ends) - 1, width))

        chunk_stems = list(map(index_stems, self._chunks))
        stems = sorted(set(chain.from_iterable(chunk_stems)))
        numbers = {stem: number for number, stem in enumerate(stems)}
        stem_ids = [numbers[stem] for stem in chain.from_iterable(chunk_stems)]
        stem_ends = np.cumsum([0, *map(len, chunk_stems)]).tolist()
        chunks_of_relations = incidence(self._chunk_ids, self._ends, len(chunk_stems))
        inverted = (chunks_of_relations @ incidence(stem_ids, stem_ends, len(stems))).tocsc()
        for stem, (start, end) in zip(stems, pairwise(inverted.indptr.tolist()), strict=True):
            yield stem, inverted.indices[start:end].tolist(), ()


class SentencePostings:
    """Writes one document of weighted terms for each reading, a segment at a time."""

    def __init__(self, folder: Path, *, after: Path | None = None) -> None:
        self._segments = _Segments(folder, SENTENCES, after)
        self.count = self._segments.documents
        self._begin_segment()

    @property
    def segment_count(self) -> int:
        return len(self._segments.written)

    def _begin_segment(self) -> None:
        self._terms = _Numbering()
        self._term_ids, self._weights, self._sizes = array("i"), array("B"), array("i")

    def add(self, number: int, terms: Mapping[str, int]) -> None:
        """Index a reading whose number is `count` or more. Those in between stay empty."""
        self._term_ids.extend(map(self._terms.__getitem__, terms))
        self._weights.extend(terms.values())
        self._sizes.extend([*[0] * (number - self.count), len(terms)])
        self.count = number + 1
        if len(self._term_ids) >= SEGMENT_WORDS:
            self._flush()

    def commit(self) -> None:
        self._flush()
        self._segments.commit()

    def _flush(self) -> None:
        if self._sizes:
            self._segments.write(len(self._sizes), {_WORDS: self._invert()})
            self._begin_segment()

    def _invert(self) -> Iterator[_Postings]:
        order = np.argsort(self._term_ids, kind="stable")
        spans = dict(_runs(np.asarray(self._term_ids)[order]))
        owners = np.repeat(np.arange(len(self._sizes), dtype="i"), self._sizes)[order]
        weights = np.asarray(self._weights)[order]
        for term in sorted(self._terms):
            span = slice(*spans[self._terms[term]])
            yield term, owners[span].tolist(), weights[span].tolist()


class Searcher:
    """Whoosh's searcher over one of a generation's indexes. It serves one thread at a time."""

    def __init__(self, folder: Path, name: str) -> None:
        self._searcher = segments.open_searcher(folder, name, _FIELDS[name])
        self.count: int = self._searcher.doc_count_all()
        self.postings = lru_cache(_REMEMBERED_TERMS)(self._postings)

    def _postings(self, term: str) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
        """Return the sentences that hold a term, and its weight in each.

        Whoosh's matchers would step through them one by one, and a common word has very many.
        """
        parts = [np.zeros((2, 0), np.int64)]
        for reader, offset in self._searcher.reader().leaf_readers():
            if (_WORDS, term) in reader:
                ids, weights, _ = reader.term_info(_WORDS, term).inlined_postings()
                parts.append(np.array([ids, weights], np.int64) + np.array([[offset], [0]]))
        numbers, weights = np.hstack(parts)
        return numbers, weights

    def score(self, queries: Sequence[TermVector]) -> NDArray[np.float64]:
        """Return the dot product of each query with each topic."""
        scores = np.zeros((len(queries), self.count))
        for row, vector in zip(scores, queries, strict=True):
            boosts = dict(
                zip(map(_term, vector.terms.tolist()), vector.weights.tolist(), strict=True)
            )
            for field, sign in SIGNS.items():
                terms = [query.Term(field, term, boost) for term, boost in boosts.items()]
                # With no limit Whoosh skips its top-k pruning, which loses hits.
                for topic, score in self._searcher.search(query.Or(terms), limit=None).items():
                    row[topic] += sign * score
        return scores

    def find(self, groups: Sequence[Sequence[str]]) -> list[int]:
        """Return the relations that hold a stem of every group."""
        wanted = query.And(
            [query.Or([query.Term(_WORDS, stem) for stem in group]) for group in groups]
        )
        return list(self._searcher.docs_for_query(wanted))

    def close(self) -> None:
        self._searcher.close()
