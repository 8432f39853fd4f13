"""Score a document's sentences, and the parts of their relations, against the named topics."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from licet.indexer.records import Relation, Sentence
from licet.indexer.topics.calibration import SCORE_DECIMALS
from licet.retrieval.classifier import Classification, classify, classify_document
from licet.retrieval.index import Index

Scores = dict[str, float]  # Topic to score, best first.

_TOP = 5
_BATCH = 4000


@dataclass(frozen=True)
class ScoredRelation:
    relation: Relation
    whole: Scores
    verb: Scores  # Of its middle part alone, which a long argument cannot outweigh.
    condition: Scores


@dataclass(frozen=True)
class ScoredSentence:
    sentence: Sentence
    classification: Classification
    scores: Scores
    relations: tuple[ScoredRelation, ...]


def score_sentences(
    index: Index, sentences: Sequence[Sentence], cutoff: float
) -> list[ScoredSentence]:
    """Discovered topics are left out, unless the index has no others."""
    classified = classify_document(index, sentences, cutoff=cutoff)
    texts = {each.text for each in classified if each.english}
    for each in classified:
        for relation in each.relations:
            texts.update((relation.text, relation.relation, relation.condition or ""))
    ordered = sorted(texts)
    scores: dict[str, Scores] = {}
    for start in range(0, len(ordered), _BATCH):
        batch = ordered[start : start + _BATCH]
        scores.update(zip(batch, _score(index, batch), strict=True))
    return [
        ScoredSentence(
            sentence,
            each,
            scores.get(each.text, {}),
            tuple(
                ScoredRelation(it, scores[it.text], scores[it.relation], scores[it.condition or ""])
                for it in each.relations
            ),
        )
        for sentence, each in zip(sentences, classified, strict=True)
    ]


def _score(index: Index, texts: list[str]) -> list[Scores]:
    ids = [topic.id for topic in index.model.named_topics]
    if not ids:
        found = classify(index, texts, top=_TOP, relations=False)
        return [{it.topic: it.score for it in each.nearest} for each in found]
    calibration = index.model.calibration
    vectors = index.model.vocabulary.vectorize(texts)
    raw = index.raw_scores(vectors)
    places, fits = calibration.rank_named(raw[:, : len(ids)], vectors.lengths, _TOP)
    scores = np.round(fits * calibration.on_topic(raw[:, -1])[:, None], SCORE_DECIMALS)
    return [
        {ids[place]: score for place, score in zip(*row, strict=True) if place >= 0}
        for row in zip(places.tolist(), scores.tolist(), strict=True)
    ]
