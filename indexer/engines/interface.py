"""What every engine stores and promises.

An index is a series of immutable generations and one small manifest that names the current one.
"""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass, field
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from licet.indexer.records import Claim, ClassifiedRelation, Party, Sentence, Stance

FORMAT_VERSION = 2
CLAIMS_SINCE = 2  # An older format holds no claims, and cannot search whole sentences.


@dataclass(frozen=True)
class Choices:
    """What users saved on an index. It lives in the manifest, so saving copies nothing."""

    names: Mapping[str, str] = field(default_factory=dict)  # Topic id to the name given to it.
    cutoff: float | None = None
    cutoff_reason: str | None = None


@dataclass(frozen=True)
class TermVector:
    """A topic document or a query: distinct term ids, ascending, each with a weight.

    A topic's weights are non-zero, may be negative, and have 9 significant bits, which is all
    that a server keeps. A query's weights are positive.
    """

    terms: NDArray[np.int32]
    weights: NDArray[np.float32]


@dataclass(frozen=True)
class IndexedSentence:
    """One occurrence of a sentence, with everything learned about it."""

    sentence: Sentence
    topic: str | None  # The nearest topic, whatever its score.
    score: float
    relations: tuple[ClassifiedRelation, ...]
    probes: tuple[int, ...]  # A few of its rarest term ids, by which `similar` finds it.
    claims: tuple[Claim, ...] = ()
    not_understood: tuple[Claim, ...] = ()
    concern: float = 0.0
    # Where the topics hold claim terms: its own, so that they can be learned again. Opaque.
    claim_terms: tuple[int, ...] = ()


@dataclass(frozen=True)
class DocumentEntry:
    """What an index knows of a document without reading its sentences."""

    name: str  # Unique in an index.
    source: str
    title: str
    digest: str  # Equal for equal content.
    sketch: bytes  # For finding the nearest document; opaque to engines.


@dataclass(frozen=True)
class IndexedDocument:
    entry: DocumentEntry
    sentences: tuple[IndexedSentence, ...]


@dataclass(frozen=True)
class LocatedSentence:
    """An indexed sentence and one place where it stands."""

    document: str
    line: int
    text: str


@dataclass(frozen=True)
class Hit(ClassifiedRelation):
    """One occurrence of an indexed relation."""

    document: str
    line: int
    sentence: str


@dataclass(frozen=True)
class Filters:
    """Each filter on relations that is set must hold."""

    topics: Collection[str] = ()  # Any of them.
    cutoff: float = 0.0  # With `topics`: the least score of a relation that counts as in one.
    stance: Stance | None = None
    party: Party | None = None
    document: str | None = None


@dataclass(frozen=True)
class SentenceQuery:
    """Which sentences match, and how they rank. Its terms are those of `sentence_terms`."""

    # A sentence scores the sum of these times its own weights. They are positive and add up to
    # less than 2**16, so that every engine's sum is exact.
    weights: Mapping[str, int] = field(default_factory=dict)
    required: Sequence[Collection[str]] = ()  # A match holds a term of every group,
    phrases: Sequence[str] = ()  # and the words of each of these, as they stand and in a row.
    topics: Collection[str] = ()  # If any, its own topic is among them, and reaches `cutoff`.
    cutoff: float = 0.0
    document: str | None = None


@dataclass(frozen=True)
class SentenceHit:
    document: str
    indexed: IndexedSentence
    score: int
    also_in: tuple[str, ...]  # The other documents in which a repeat of it matches, by name.


@dataclass(frozen=True)
class SentenceHits:
    hits: list[SentenceHit]
    sentences: int  # All matches, with their repeats and whatever the limit,
    documents: int  # and the documents that hold them.


@dataclass(frozen=True)
class Counts:
    """Every occurrence counts."""

    documents: int
    sentences: int
    relations: int
    claims: int = 0


class Generation(Protocol):
    """One unchanging state of an index, resolved once when it is opened."""

    @property
    def id(self) -> str:
        """Different for every generation of every index, so that it can key a cache."""

    @property
    def format(self) -> int:
        """The format that it was written in."""

    @property
    def choices(self) -> Choices: ...

    @property
    def counts(self) -> Counts: ...

    def attachment(self, name: str) -> bytes:
        """Return one of the attachments given to `Writer.replace`, such as the model."""

    def topic_documents(self) -> list[TermVector]:
        """Return every topic document, in the order written."""

    def score(self, queries: Sequence[TermVector]) -> NDArray[np.float64]:
        """Return the dot product of each query with each topic document, by the engine's searcher.

        The shape is (queries, topics). Queries may be empty or of any length.
        """

    def search(self, words: Sequence[Sequence[str]], filters: Filters, limit: int) -> list[Hit]:
        """Find relations that hold at least one stem of every group in `words`.

        Stems are never query syntax. With no words, the filters alone choose. The order is the
        same on every engine: best first, ties by document, line and position in the sentence.
        With words the best is short and confident: the least length, with its condition, divided
        by confidence. With topics and no words it is the highest score.
        """

    def search_sentences(
        self, query: SentenceQuery, limit: int, *, by_document: bool = False
    ) -> SentenceHits:
        """Find the best of each sentence's repeats, best first, ties by document and place.

        With `by_document`, find each document's best instead, and no heading matches. This needs
        a format that holds claims, as the next two do.
        """

    def count_terms(self, terms: Sequence[str]) -> list[int]:
        """Count the sentence occurrences that hold each of these `sentence_terms`."""

    def count_claiming(self, groups: Sequence[Collection[str]]) -> list[int]:
        """Count the documents that have a claim on any topic of each group, outside a heading."""

    def similar(
        self, probes: Sequence[Sequence[int]], *, limit: int, ignore: Collection[str] = ()
    ) -> list[list[LocatedSentence]]:
        """For each list of probes, find the distinct sentences that share the most of them.

        Each comes with its first place by document name and line, outside the documents named
        in `ignore`. Ties break the same way on every engine, by a hash of the text. Where one
        text has different probes in different places, those that share the most stand for it.
        """

    def entries(self) -> list[DocumentEntry]:
        """List the documents by name."""

    def documents(self, names: Collection[str] | None = None) -> Iterator[IndexedDocument]:
        """Stream the named documents, or all, by name. Unknown names are left out."""

    def topic_sizes(self, cutoff: float) -> dict[str, int]:
        """Count each topic's sentence occurrences that score at least `cutoff`."""

    def topic_spreads(self, cutoff: float) -> dict[str, int]:
        """Count the documents that have each topic, at least at `cutoff`, outside a heading."""

    def typical(self, topic: str, limit: int) -> list[LocatedSentence]:
        """Return a topic's best-scoring distinct sentences, best first, placed as by `similar`."""

    def close(self) -> None: ...


class Writer(Protocol):
    """The only writer of an index. If a method raises or is killed, the index is as it was."""

    def replace(
        self,
        attachments: Mapping[str, bytes],
        topics: Sequence[TermVector],
        documents: Iterable[IndexedDocument],
    ) -> None:
        """Publish a new index with no saved choices. `documents` is streamed once."""

    def rewrite(
        self,
        attachments: Mapping[str, bytes],
        topics: Sequence[TermVector],
        documents: Iterable[IndexedDocument],
        *,
        erase: bool,
    ) -> None:
        """Publish a new index with the current one's choices, shards and replicas.

        With `erase`, every earlier generation is then deleted, whoever is reading it.
        """

    def update(self, remove: Collection[str], documents: Iterable[IndexedDocument]) -> None:
        """Publish the current index less the documents named in `remove`, plus `documents`.

        Unknown names in `remove` are ignored. A document whose name is taken is refused, and
        so is an index of an older format.
        """

    def save(self, choices: Choices) -> None:
        """Publish new choices for the current generation."""


class Engine(Protocol):
    """A place for one index. Expected failures are `LicetError`s that name the cause."""

    @property
    def name(self) -> str:
        """The kind of engine, for people: "Whoosh", "Elasticsearch" or "OpenSearch"."""

    @property
    def location(self) -> str:
        """The folder or URL, with no secret in it."""

    def exists(self) -> bool:
        """Whether an index is published here, be it damaged or of another format."""

    def open(self) -> Generation:
        """Open the current generation. It stays readable through a write that erases nothing."""

    def writer(self) -> AbstractContextManager[Writer]:
        """Become the only writer, or refuse at once, and clear away what a killed one left.

        A place that holds anything licet did not write is never harmed.
        """
