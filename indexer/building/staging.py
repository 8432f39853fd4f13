"""Hold a corpus on disk while workers read its sentences and topics are learned."""

import pickle
from collections.abc import Collection, Iterable, Iterator
from concurrent.futures import Future
from contextlib import ExitStack, closing
from dataclasses import dataclass
from functools import partial
from io import BytesIO
from typing import Self

from licet.indexer.building.spool import Place, Spool
from licet.indexer.claims import Context, in_context
from licet.indexer.claims.interpreting import interpret_here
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
class _Batch:
    contexts: Place
    readings: Future[Place] | None = None  # None until it is needed, where there are no workers.


@dataclass
class _Job:
    documents: Place
    batches: list[_Batch]
    starts_afresh: bool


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
            documents, contexts = pickle.loads(self._spool.read(job.documents))
            readings: dict[Context, Reading] = {}
            for batch in job.batches:
                found = self._found(batch)
                found.load()
                readings |= found.load()
            yield Chunk(documents, contexts, readings, job.starts_afresh)

    def impressions(self, texts: Collection[str]) -> Iterator[tuple[str, bytes]]:
        """Yield the packed impression of each of `texts`, in every context that it has.

        They are read ahead of the rest, which the workers then go on with.
        """
        waiting = [
            (job, batch)
            for job in reversed(self._jobs)
            for batch in job.batches
            if batch.readings and batch.readings.cancel()
        ]
        postponed = []
        for job, batch in reversed(waiting):
            contexts: list[Context] = pickle.loads(self._spool.read(batch.contexts))
            job.batches.remove(batch)
            job.batches.append(self._start([it for it in contexts if it.text in texts]))
            postponed.append((job, [it for it in contexts if it.text not in texts]))
        needed = [batch for job in self._jobs for batch in job.batches]
        for job, contexts in postponed:
            job.batches.append(self._start(contexts))
        for batch in needed:
            yield from (each for each in self._found(batch).load() if each[0] in texts)

    def _found(self, batch: _Batch) -> pickle.Unpickler:
        if batch.readings is None:
            found = _interpret(self._spool.read(batch.contexts))
            batch.readings = Future()
            batch.readings.set_result(self._spool.append(found))
        return pickle.Unpickler(BytesIO(self._spool.read(batch.readings.result())))

    def _start(self, contexts: list[Context]) -> _Batch:
        batch = _Batch(self._spool.append(pickle.dumps(contexts)))
        if self._workers:
            load = partial(self._spool.read, batch.contexts)
            batch.readings = self._workers.submit(load, _interpret, self._spool.append)
        return batch

    def _add_job(self, documents: list[Document], *, in_background: bool) -> None:
        if len(self._seen) > _MOST_REMEMBERED:
            self._seen.clear()
        starts_afresh = not self._seen
        contexts = [in_context(document.sentences) for document in documents]
        used = dict.fromkeys(each for placed in contexts for each in placed)
        new = [each for each in used if each not in self._seen]
        self._seen.update(new)
        if in_background:
            self._workers = self._workers or self._resources.enter_context(closing(Workers()))
        staged = self._spool.append(pickle.dumps((documents, contexts)))
        self._jobs.append(_Job(staged, [self._start(new)], starts_afresh))
        self.documents += len(documents)


def _interpret(pickled: bytes) -> bytes:
    """Pickle the impressions ahead of the readings, which take far longer to load."""
    contexts: list[Context] = pickle.loads(pickled)
    readings = dict(zip(contexts, interpret_here(contexts), strict=True))
    pickler = pickle.Pickler(found := BytesIO())
    pickler.dump([(context.text, reading.impression) for context, reading in readings.items()])
    pickler.dump(readings)
    return found.getvalue()
