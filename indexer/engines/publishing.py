"""The life of generations, which is the same on every engine: build aside, check, switch, sweep."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, closing, contextmanager, suppress
from dataclasses import replace
from typing import Protocol

from licet.indexer.engines import failures
from licet.indexer.engines.interface import (
    CLAIMS_SINCE,
    FORMAT_VERSION,
    Choices,
    Counts,
    Generation,
    IndexedDocument,
    SentenceHits,
    SentenceQuery,
    TermVector,
    Writer,
)
from licet.indexer.engines.manifest import (
    Manifest,
    Seal,
    decode_manifest,
    encode_manifest,
    name_generation,
)
from licet.indexer.engines.packing import (
    TOPIC_ARRAYS,
    finds_nothing,
    pack_topics,
    require_few,
    unpack_topics,
    wording,
)
from licet.indexer.errors import LicetError


class Draft(Protocol):
    """A generation that is being built, and that no reader sees."""

    def remove(self, names: Collection[str]) -> None:
        """Drop documents that a clone holds, before any is added."""

    def add(self, document: IndexedDocument) -> None: ...

    def finish(self) -> tuple[Counts, dict[str, Seal]]:
        """Make everything durable. Return the counts as read back, and any files' seals."""

    def close(self) -> None: ...


class Workspace(Protocol):
    """What an engine lets its only writer do."""

    def start(
        self,
        generation: str,
        attachments: Mapping[str, bytes],
        topics: Sequence[TermVector],
        like: Manifest | None,
    ) -> Draft:
        """Begin a generation with no documents, spread over a server as `like` is."""

    def clone(self, generation: str, source: Manifest) -> Draft:
        """Begin a generation as a copy of another."""

    def switch(self, manifest: bytes) -> None:
        """Replace the manifest in one durable step."""

    def generations(self) -> list[str]:
        """List the generations that licet made here, finished or not.

        None of them can be published by any other writer afterwards.
        """

    def delete(self, generation: str) -> bool:
        """Return whether all that licet wrote in it is gone."""


class PublishedGeneration(ABC):
    """The part of a `Generation` that follows from its manifest and its attachments."""

    def __init__(self, engine: "PublishingEngine", manifest: Manifest) -> None:
        self._engine = engine
        self.id = manifest.generation
        self.format = manifest.licet_format
        self.choices = manifest.choices
        self.counts = manifest.counts

    @abstractmethod
    def attachment(self, name: str) -> bytes: ...

    @abstractmethod
    def documents(self, names: Collection[str] | None = None) -> Iterator[IndexedDocument]: ...

    @abstractmethod
    def _search_sentences(
        self, query: SentenceQuery, limit: int, by_document: bool
    ) -> SentenceHits:
        """Each of the query's groups and phrases has something in it."""

    @abstractmethod
    def _count_terms(self, terms: Sequence[str]) -> list[int]: ...

    @abstractmethod
    def _count_claiming(self, groups: Sequence[Collection[str]]) -> list[int]: ...

    @abstractmethod
    def _topic_spreads(self, cutoff: float) -> dict[str, int]: ...

    def search_sentences(
        self, query: SentenceQuery, limit: int, *, by_document: bool = False
    ) -> SentenceHits:
        self._require_sentences()
        phrases = [wording(phrase).split() for phrase in query.phrases]
        require_few(sum(map(len, [query.weights, *query.required, *phrases])))
        if finds_nothing([*query.required, *phrases], query):
            return SentenceHits([], 0, 0)
        return self._search_sentences(query, max(limit, 0), by_document)

    def count_terms(self, terms: Sequence[str]) -> list[int]:
        self._require_sentences()
        require_few(len(terms))
        return self._count_terms(terms) if terms else []

    def count_claiming(self, groups: Sequence[Collection[str]]) -> list[int]:
        self._require_sentences()
        return self._count_claiming(groups) if groups else []

    def topic_spreads(self, cutoff: float) -> dict[str, int]:
        if self.format >= CLAIMS_SINCE:
            return self._topic_spreads(cutoff)
        spreads: Counter[str] = Counter()
        for document in self.documents():  # An older format cannot tell headings by a query.
            body = (each for each in document.sentences if not each.sentence.heading)
            spreads.update({each.topic for each in body if each.topic and each.score >= cutoff})
        return dict(spreads)

    def _require_sentences(self) -> None:
        if self.format < CLAIMS_SINCE:
            raise failures.outdated(
                self._engine.location,
                "holds no claims and searches only relations",
                ", or search with `--unit relation`",
            )

    def topic_documents(self) -> list[TermVector]:
        return unpack_topics(self.attachment(TOPIC_ARRAYS))

    def _unreadable(self, cause: str) -> LicetError:
        """Explain a failed read: this generation is either damaged or swept away."""
        current = self._engine.manifest()
        if self.id in (current.generation, current.previous):
            return failures.damaged(self._engine.location, cause)
        return failures.superseded(self._engine.location)


class PublishingEngine(ABC):
    """An `Engine`, given the few steps that differ between a folder and a server."""

    location: str

    @abstractmethod
    def _read_manifest(self) -> bytes | None:
        """Return licet's manifest, readable or not, or None if nothing is published."""

    @abstractmethod
    def _is_foreign(self) -> bool:
        """Whether this place is taken by something other than licet."""

    @abstractmethod
    def _open(self, manifest: Manifest) -> Generation: ...

    @abstractmethod
    def _lock(self) -> AbstractContextManager[Workspace]: ...

    def exists(self) -> bool:
        return self._read_manifest() is not None

    def manifest(self) -> Manifest:
        content = self._read_manifest()
        if content is None:
            raise (failures.foreign if self._is_foreign() else failures.missing)(self.location)
        return decode_manifest(content, self.location)

    def open(self) -> Generation:
        return self._open(self.manifest())

    @contextmanager
    def writer(self) -> Iterator[Writer]:
        if self._is_foreign():
            raise failures.foreign(self.location)
        with self._lock() as workspace:
            writer = _Publisher(self, workspace)
            writer.sweep()
            yield writer


class _Publisher:
    """The `Writer` of every engine."""

    def __init__(self, engine: PublishingEngine, workspace: Workspace) -> None:
        self._engine = engine
        self._workspace = workspace

    def replace(
        self,
        attachments: Mapping[str, bytes],
        topics: Sequence[TermVector],
        documents: Iterable[IndexedDocument],
    ) -> None:
        previous = None
        with suppress(failures.DamagedIndexError):
            previous = self._engine.manifest().generation if self._engine.exists() else None
        self._write_anew(attachments, topics, documents, previous, None)

    def rewrite(
        self,
        attachments: Mapping[str, bytes],
        topics: Sequence[TermVector],
        documents: Iterable[IndexedDocument],
        *,
        erase: bool,
    ) -> None:
        source = self._engine.manifest()
        self._write_anew(
            attachments, topics, documents, None if erase else source.generation, source
        )
        if erase and (left := self.sweep()):
            raise LicetError(
                f"The index at {self._engine.location} was changed, but its old generation "
                f"{left[0]} could not be deleted, and still holds what was removed.",
                "Wait until no snapshot or reader holds it. The next write deletes it.",
            )

    def update(self, remove: Collection[str], documents: Iterable[IndexedDocument]) -> None:
        source = self._engine.manifest()
        if source.licet_format < FORMAT_VERSION:
            raise failures.outdated(self._engine.location, "cannot be added to")
        with closing(self._engine.open()) as current:
            names = {entry.name for entry in current.entries()}
            removed = names.intersection(remove)
            counts = source.counts
            for document in current.documents(removed):
                counts = _tally(counts, document, -1)
        kept = replace(
            source, generation=name_generation(), previous=source.generation, counts=counts
        )
        with self._sweeping(), closing(self._workspace.clone(kept.generation, source)) as draft:
            draft.remove(removed)
            self._publish(draft, kept, names - removed, documents)

    def save(self, choices: Choices) -> None:
        self._workspace.switch(encode_manifest(replace(self._engine.manifest(), choices=choices)))

    def sweep(self) -> list[str]:
        """Delete every generation that the manifest does not name, and return any that stay."""
        generations = set(self._workspace.generations())
        if self._engine.exists():
            try:
                manifest = self._engine.manifest()
            except failures.DamagedIndexError:
                return []  # Nothing says which of them matter, so all stay until it is replaced.
            generations -= {manifest.generation, manifest.previous}
        return [each for each in sorted(generations) if not self._workspace.delete(each)]

    def _write_anew(
        self,
        attachments: Mapping[str, bytes],
        topics: Sequence[TermVector],
        documents: Iterable[IndexedDocument],
        previous: str | None,
        like: Manifest | None,
    ) -> None:
        generation = name_generation()
        attachments = {**attachments, TOPIC_ARRAYS: pack_topics(topics)}
        choices = like.choices if like else Choices()
        kept = Manifest(
            generation=generation, previous=previous, counts=Counts(0, 0, 0), choices=choices
        )
        with (
            self._sweeping(),
            closing(self._workspace.start(generation, attachments, topics, like)) as draft,
        ):
            self._publish(draft, kept, set(), documents)

    @contextmanager
    def _sweeping(self) -> Iterator[None]:
        # A switch whose answer was lost may have happened, so only the manifest can say whether
        # a draft is rubbish. What cannot be swept now is swept by the next writer.
        try:
            yield
        finally:
            with suppress(LicetError):
                self.sweep()

    def _publish(
        self, draft: Draft, kept: Manifest, names: set[str], documents: Iterable[IndexedDocument]
    ) -> None:
        """Add `documents` to a draft that so far holds `names`, as `kept` describes, and switch."""
        expected = kept.counts
        for document in documents:
            _add(draft, document, names)
            expected = _tally(expected, document, +1)
        counts, files = draft.finish()
        if counts != expected:
            raise LicetError(
                f"The new index for {self._engine.location} does not hold all that was written, "
                f"and only that: it has {counts}, not {expected}.",
                "Nothing was changed. Check the disk or the server, and try again.",
            )
        self._workspace.switch(encode_manifest(replace(kept, counts=counts, files=files)))


def _add(draft: Draft, document: IndexedDocument, names: set[str]) -> None:
    name = document.entry.name
    if name in names:
        raise LicetError(f"Two documents are named {name!r}.", "Give each its own name.")
    names.add(name)
    try:
        draft.add(document)
    except UnicodeEncodeError as error:
        raise LicetError(
            f"The name, path or text of {name!r} is not valid Unicode.",
            "Rename the file, or save it as UTF-8.",
        ) from error


def _tally(counts: Counts, document: IndexedDocument, sign: int) -> Counts:
    return Counts(
        counts.documents + sign,
        counts.sentences + sign * len(document.sentences),
        counts.relations + sign * sum(len(each.relations) for each in document.sentences),
        counts.claims + sign * sum(len(each.claims) for each in document.sentences),
    )
