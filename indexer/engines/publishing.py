"""The life of generations, which is the same on every engine: build aside, check, switch, sweep."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, closing, contextmanager, suppress
from dataclasses import replace
from typing import Protocol

from licet.indexer.engines import failures
from licet.indexer.engines.interface import (
    Choices,
    Counts,
    Generation,
    IndexedDocument,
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
from licet.indexer.engines.packing import TOPIC_ARRAYS, pack_topics, unpack_topics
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
        self, generation: str, attachments: Mapping[str, bytes], topics: Sequence[TermVector]
    ) -> Draft:
        """Begin a generation with no documents."""

    def clone(self, generation: str, source: Manifest) -> Draft:
        """Begin a generation as a copy of another."""

    def switch(self, manifest: bytes) -> None:
        """Replace the manifest in one durable step."""

    def generations(self) -> list[str]:
        """List the generations that licet made here, finished or not.

        None of them can be published by any other writer afterwards.
        """

    def delete(self, generation: str) -> None: ...


class PublishedGeneration(ABC):
    """The part of a `Generation` that follows from its manifest and its attachments."""

    def __init__(self, engine: "PublishingEngine", manifest: Manifest) -> None:
        self._engine = engine
        self.id = manifest.generation
        self.choices = manifest.choices
        self.counts = manifest.counts

    @abstractmethod
    def attachment(self, name: str) -> bytes: ...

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
        generation = name_generation()
        attachments = {**attachments, TOPIC_ARRAYS: pack_topics(topics)}
        kept = Manifest(
            generation=generation, previous=previous, counts=Counts(0, 0, 0), choices=Choices()
        )
        with (
            self._sweeping(),
            closing(self._workspace.start(generation, attachments, topics)) as draft,
        ):
            self._publish(draft, kept, set(), documents)

    def update(self, remove: Collection[str], documents: Iterable[IndexedDocument]) -> None:
        source = self._engine.manifest()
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

    def sweep(self) -> None:
        """Delete every generation but the current one and the one before."""
        generations = set(self._workspace.generations())
        if self._engine.exists():
            try:
                manifest = self._engine.manifest()
            except failures.DamagedIndexError:
                return  # Nothing says which of them matter, so they stay until it is replaced.
            generations -= {manifest.generation, manifest.previous}
        for generation in generations:
            self._workspace.delete(generation)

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
    )
