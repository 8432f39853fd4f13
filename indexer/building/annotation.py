"""Give every sentence and relation of a staged corpus its nearest topic."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import msgspec
from xxhash import xxh3_128_hexdigest

from licet.indexer.building.progress import Progress
from licet.indexer.building.staging import Chunk, StagedCorpus, Wording, wording
from licet.indexer.engines.interface import (
    DocumentEntry,
    IndexedDocument,
    IndexedSentence,
    TermVector,
)
from licet.indexer.records import ClassifiedRelation, Document
from licet.indexer.relations import Extraction, Parties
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
    extractions: tuple[Extraction, ...]
    relations: tuple[ClassifiedRelation, ...]  # Before any document's own parties are applied.


class Annotator:
    def __init__(self, model: Model, documents: Sequence[TermVector]) -> None:
        self._model = model
        self._scorer = BatchScorer(documents, len(model.vocabulary))
        self._analyses: dict[Wording, _Analysis] = {}

    def annotate(self, corpus: StagedCorpus, progress: Progress) -> Iterator[IndexedDocument]:
        done = 0
        for chunk in corpus.chunks():
            self._analyze(chunk)
            yield from map(self._assemble, chunk.documents)
            done += len(chunk.documents)
            progress("Indexing", done, corpus.documents)

    def _analyze(self, chunk: Chunk) -> None:
        if chunk.starts_afresh:
            self._analyses.clear()
        pending = list(chunk.extractions.items())
        vocabulary = self._model.vocabulary
        for start in range(0, len(pending), BATCH):
            batch = pending[start : start + BATCH]
            vectors = vocabulary.vectorize([text for (text, _, _), _ in batch])
            phrases = [each.relation.text for _, extractions in batch for each in extractions]
            relation_topics = self._nearest(vocabulary.vectorize(phrases))
            probes = vocabulary.rarest_terms(vectors, PROBES)
            for (key, extractions), nearest, rarest in zip(
                batch, self._nearest(vectors), probes, strict=True
            ):
                relations = tuple(
                    each.relation.classified(*next(relation_topics)) for each in extractions
                )
                self._analyses[key] = _Analysis(*nearest, rarest, extractions, relations)

    def _nearest(self, vectors: Vectors) -> Iterator[tuple[str | None, float]]:
        return self._model.nearest(self._scorer.score(vectors.weights.matrix()), vectors.lengths)

    def _assemble(self, document: Document) -> IndexedDocument:
        parties = Parties.defined_in(document.sentences)
        sentences = []
        for sentence in document.sentences:
            analysis = self._analyses[wording(sentence)]
            relations = tuple(
                usual
                if (resolved := parties.resolve(extraction)) is extraction.relation
                else resolved.classified(usual.topic, usual.score)
                for extraction, usual in zip(analysis.extractions, analysis.relations, strict=True)
            )
            sentences.append(
                IndexedSentence(
                    sentence, analysis.topic, analysis.score, relations, analysis.probes
                )
            )
        entry = DocumentEntry(
            document.name,
            document.source,
            document.title,
            digest(document),
            sketch(shingles(document.sentences)),
        )
        return IndexedDocument(entry, tuple(sentences))
