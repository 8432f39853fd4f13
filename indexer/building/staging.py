"""Hold a corpus on disk while workers read its sentences and topics are learned."""

import pickle
from collections.abc import Iterable, Iterator
from concurrent.futures import Future
from contextlib import ExitStack, closing
from dataclasses import dataclass
from functools import partial
from typing import Self

from licet.indexer.building.spool import Place, Spool
from licet.indexer.claims import Context, in_context
from licet.indexer.claims.interpreting import interpret_pickled
from licet.indexer.records import Document, Reading
from licet.indexer.workers import Workers

_SENTENCES_A_CHUNK = 3000
_MOST_REMEMBERED = 100_000  # Distinct sentences whose work is kept for their next occurrence.


@dataclass(frozen=True)
class Chunk:
    documents: list[Document]
    contexts: list[list[Context]]  # Of each document's sentences.
    # The contexts that no chunk has had since the last one that `starts_afresh`.
    readings: dict[Context, Reading]
    starts_afresh: bool


@dataclass
class _Job:
    documents: Place
    unread: Place
    starts_afresh: bool
    readings: Future[Place] | None = None


class StagedCorpus:
    """Documents are staged once, and can then be streamed any number of times."""

    def __init__(self) -> None:
        self._resources = ExitStack()
        self._spool = self._resources.enter_context(closing(Spool()))
        self._jobs: list[_Job] = []
        self._seen: set[Context] = set()
        self._workers: Workers | None = None
        self.documents = 0

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._resources.close()

    def stage(self, documents: Iterable[Document]) -> None:
        chunk: list[Document] = []
        size = 0
        for document in documents:
            if size >= _SENTENCES_A_CHUNK:
                self._add_job(chunk, in_background=True)
                chunk, size = [], 0
            chunk.append(document)
            size += len(document.sentences)
        # A corpus of one chunk is done sooner than a worker starts.
        self._add_job(chunk, in_background=bool(self._jobs))

    def chunks(self) -> Iterator[Chunk]:
        for job in self._jobs:
            if job.readings is None:
                job.readings = Future()
                found = interpret_pickled(self._spool.read(job.unread))
                job.readings.set_result(self._spool.append(found))
            documents, contexts = pickle.loads(self._spool.read(job.documents))
            readings = pickle.loads(self._spool.read(job.readings.result()))
            yield Chunk(documents, contexts, readings, job.starts_afresh)

    def _add_job(self, documents: list[Document], *, in_background: bool) -> None:
        if len(self._seen) > _MOST_REMEMBERED:
            self._seen.clear()
        starts_afresh = not self._seen
        contexts = [in_context(document.sentences) for document in documents]
        used = dict.fromkeys(each for placed in contexts for each in placed)
        new = [each for each in used if each not in self._seen]
        self._seen.update(new)
        job = _Job(
            self._spool.append(pickle.dumps((documents, contexts))),
            self._spool.append(pickle.dumps(new)),
            starts_afresh,
        )
        if in_background:
            self._workers = self._workers or self._resources.enter_context(closing(Workers()))
            load = partial(self._spool.read, job.unread)
            job.readings = self._workers.submit(load, interpret_pickled, self._spool.append)
        self._jobs.append(job)
        self.documents += len(documents)
