"""Tell which topic a sentence belongs to, or decline to."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

import numpy as np

from licet.indexer.errors import require_positive
from licet.indexer.records import ClassifiedRelation, Relation, Sentence
from licet.indexer.topics.documents import BATCH
from licet.retrieval.index import Index

_PLAINLY_ENGLISH_FROM = 0.95  # Only text that looks less on topic than this is worth checking.


@dataclass(frozen=True)
class Candidate:
    topic: str
    name: str
    score: float


@dataclass(frozen=True)
class Classification:
    """A sentence's topic, with the candidates kept even when they miss the cutoff."""

    text: str
    topic: str | None  # None below the cutoff. A score equal to the cutoff passes.
    name: str | None
    score: float  # The nearest topic's: 0 to 1, and the same on every engine and in any batch.
    cutoff: float
    nearest: tuple[Candidate, ...]  # Best first. Empty if no topic shares a term with it.
    relations: tuple[ClassifiedRelation, ...]
    english: bool  # Text in another language gets no topic, candidates or relations.


def classify(
    index: Index,
    sentences: Iterable[str] | str,
    *,
    cutoff: float | None = None,
    top: int = 3,
    relations: bool = True,
) -> list[Classification]:
    """Classify each sentence by itself, in order. One string is one sentence."""
    cutoff = index.choose_cutoff(cutoff)
    require_positive("number of nearest topics", top)
    results = []
    for texts in _batches([sentences] if isinstance(sentences, str) else sentences):
        found = _own_relations(texts) if relations else [()] * len(texts)
        results += _classify(index, texts, found, cutoff, top)
    return results


def classify_document(
    index: Index, sentences: Sequence[Sentence], *, cutoff: float | None = None, top: int = 3
) -> list[Classification]:
    """Classify a document's sentences, read under their lead-ins and with its own parties."""
    from licet.indexer.claims import extract_relations

    cutoff = index.choose_cutoff(cutoff)
    require_positive("number of nearest topics", top)
    found = extract_relations(sentences)
    results = []
    for start in range(0, len(sentences), BATCH):
        texts = [sentence.text for sentence in sentences[start : start + BATCH]]
        results += _classify(index, texts, found[start : start + BATCH], cutoff, top)
    return results


def _batches(texts: Iterable[str]) -> Iterator[list[str]]:
    remaining = iter(texts)
    while batch := list(islice(remaining, BATCH)):
        yield batch


def _own_relations(texts: Sequence[str]) -> Sequence[Sequence[Relation]]:
    from licet.indexer.claims import in_context, interpret_contexts
    from licet.indexer.reading.content import clean, flatten

    sentences = [Sentence(flatten(clean(text))) for text in texts]
    contexts = [in_context([sentence])[0] for sentence in sentences]
    return [reading.relations for reading in interpret_contexts(contexts)]


def _classify(
    index: Index,
    texts: Sequence[str],
    relations: Sequence[Sequence[Relation]],
    cutoff: float,
    top: int,
) -> list[Classification]:
    model, count = index.model, len(texts)
    phrases = [relation.text for found in relations for relation in found]
    vectors = model.vocabulary.vectorize([*texts, *phrases])
    raw = index.raw_scores(vectors)
    ranking = model.calibration.rank(raw[:count], vectors.lengths[:count], min(top, raw.shape[1]))
    relation_topics = (
        (topic if score >= cutoff else None, score)
        for topic, score in model.nearest(raw[count:], vectors.lengths[count:])
    )
    ids, names = list(index.names), list(index.names.values())
    results = []
    for text, found, places, scores in zip(
        texts, relations, ranking.topics.tolist(), ranking.scores.tolist(), strict=True
    ):
        nearest = tuple([
            Candidate(ids[place], names[place], score)
            for place, score in zip(places, scores, strict=True)
            if place >= 0
        ])  # fmt: skip
        classified = tuple([relation.classified(*next(relation_topics)) for relation in found])
        topic = name = None
        if nearest and scores[0] >= cutoff:
            topic, name = nearest[0].topic, nearest[0].name
        results.append(
            Classification(text, topic, name, scores[0], cutoff, nearest, classified, True)
        )
    doubtful = np.flatnonzero(model.calibration.on_topic(raw[:count, -1]) < _PLAINLY_ENGLISH_FROM)
    for row in _foreign(texts, doubtful.tolist()):
        results[row] = Classification(texts[row], None, None, 0.0, cutoff, (), (), False)
    return results


def _foreign(texts: Sequence[str], rows: Sequence[int]) -> list[int]:
    if not rows:
        return []
    from licet.indexer.reading.language import is_english

    return [row for row in rows if not is_english(texts[row])]
