"""Give every sentence and relation of a staged corpus its nearest topic."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import msgspec
from xxhash import xxh3_128_hexdigest

from licet.indexer.building.progress import Progress
from licet.indexer.building.staging import Chunk, StagedCorpus
from licet.indexer.claims import Context
from licet.indexer.engines.interface import (
    DocumentEntry,
    IndexedDocument,
    IndexedSentence,
    TermVector,
)
from licet.indexer.records import Claim, ClassifiedRelation, Document
from licet.indexer.terms.sketch import shingles, sketch
from licet.indexer.terms.vocabulary import PROBES, Vectors
from licet.indexer.topics.documents import BATCH, BatchScorer
from licet.indexer.topics.model import Model


def digest(document: Document) -> str:
    return xxh3_128_hexdigest(msgspec.msgpack.encode(document.sentences))


@dataclass(slots=True)
class _Analysis:
    topic: str | None
    score: float
    probes: tuple[int, ...]
    relations: tuple[ClassifiedRelation, ...]
    laid_down: tuple[tuple[Claim, ...], tuple[Claim, ...], float, tuple[int, ...]]


class Annotator:
    def __init__(self, model: Model, documents: Sequence[TermVector]) -> None:
        self._model = model
        self._scorer = BatchScorer(documents, len(model.vocabulary))
        self._analyses: dict[Context, _Analysis] = {}

    def annotate(self, corpus: StagedCorpus, progress: Progress) -> Iterator[IndexedDocument]:
        done = 0
        for chunk in corpus.chunks():
            self._analyze(chunk)
            yield from map(self._assemble, chunk.documents, chunk.contexts)
            done += len(chunk.documents)
            progress("Indexing", done, corpus.documents)

    def _analyze(self, chunk: Chunk) -> None:
        if chunk.starts_afresh:
            self._analyses.clear()
        pending = list(chunk.readings.items())
        vocabulary = self._model.vocabulary
        for start in range(0, len(pending), BATCH):
            batch = pending[start : start + BATCH]
            texts = [context.text for context, _ in batch]
            impressions = [it.impression for _, it in batch]
            vectors = self._model.vectorize(texts, impressions)
            codes = iter(self._model.claim_codes(impressions))
            phrases = [each.text for _, reading in batch for each in reading.relations]
            of_phrases = [it.impression for _, it in batch for _ in it.relations]
            relation_topics = self._nearest(self._model.vectorize(phrases, of_phrases))
            probes = vocabulary.rarest_terms(vectors, PROBES)
            for (key, reading), nearest, rarest in zip(
                batch, self._nearest(vectors), probes, strict=True
            ):
                relations = tuple(
                    each.classified(*next(relation_topics)) for each in reading.relations
                )
                laid_down = reading.claims, reading.not_understood, reading.concern, next(codes)
                self._analyses[key] = _Analysis(*nearest, rarest, relations, laid_down)

    def _nearest(self, vectors: Vectors) -> Iterator[tuple[str | None, float]]:
        return self._model.nearest(self._scorer.score(vectors.weights.matrix()), vectors.lengths)

    def _assemble(self, document: Document, contexts: list[Context]) -> IndexedDocument:
        analyses = map(self._analyses.__getitem__, contexts)
        sentences = [
            IndexedSentence(sentence, it.topic, it.score, it.relations, it.probes, *it.laid_down)
            for sentence, it in zip(document.sentences, analyses, strict=True)
        ]
        entry = DocumentEntry(
            document.name,
            document.source,
            document.title,
            digest(document),
            sketch(shingles(document.sentences)),
        )
        return IndexedDocument(entry, tuple(sentences))
