"""Hold a corpus on disk while workers extract its relations and topics are learned."""

import pickle
from collections.abc import Iterable, Iterator
from concurrent.futures import Future
from contextlib import ExitStack, closing
from dataclasses import dataclass
from functools import partial
from typing import Self

from licet.indexer.building.spool import Place, Spool
from licet.indexer.building.workers import Workers
from licet.indexer.records import Document, Sentence
from licet.indexer.relations import Extraction, extract

_SENTENCES_A_CHUNK = 3000
_MOST_REMEMBERED = 100_000  # Distinct sentences whose work is kept for their next occurrence.

Wording = tuple[str, str, bool]


def wording(sentence: Sentence) -> Wording:
    """Return all that a sentence's relations depend on."""
    return sentence.text, sentence.lead_in, sentence.heading


@dataclass(frozen=True)
class Chunk:
    documents: list[Document]
    # The wordings that no chunk has had since the last one that `starts_afresh`.
    extractions: dict[Wording, tuple[Extraction, ...]]
    starts_afresh: bool


@dataclass
class _Job:
    documents: Place
    wordings: Place
    starts_afresh: bool
    extractions: Future[Place] | None = None


class StagedCorpus:
    """Documents are staged once, and can then be streamed any number of times."""

    def __init__(self) -> None:
        self._resources = ExitStack()
        self._spool = self._resources.enter_context(closing(Spool()))
        self._jobs: list[_Job] = []
        self._seen: set[Wording] = set()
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
            if job.extractions is None:
                job.extractions = Future()
                found = _extract(self._spool.read(job.wordings))
                job.extractions.set_result(self._spool.append(found))
            yield Chunk(
                pickle.loads(self._spool.read(job.documents)),
                pickle.loads(self._spool.read(job.extractions.result())),
                job.starts_afresh,
            )

    def _add_job(self, documents: list[Document], *, in_background: bool) -> None:
        if len(self._seen) > _MOST_REMEMBERED:
            self._seen.clear()
        starts_afresh = not self._seen
        used = dict.fromkeys(wording(each) for document in documents for each in document.sentences)
        new = [each for each in used if each not in self._seen]
        self._seen.update(new)
        job = _Job(
            self._spool.append(pickle.dumps(documents)),
            self._spool.append(pickle.dumps(new)),
            starts_afresh,
        )
        if in_background:
            self._workers = self._workers or self._resources.enter_context(closing(Workers()))
            load = partial(self._spool.read, job.wordings)
            job.extractions = self._workers.submit(load, _extract, self._spool.append)
        self._jobs.append(job)
        self.documents += len(documents)


def _extract(pickled: bytes) -> bytes:
    wordings: list[Wording] = pickle.loads(pickled)
    sentences = [Sentence(text, lead_in=lead_in, heading=head) for text, lead_in, head in wordings]
    return pickle.dumps(dict(zip(wordings, extract(sentences), strict=True)))
