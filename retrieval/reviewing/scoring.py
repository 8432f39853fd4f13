"""Score a document's sentences, and the parts of their relations, against the named topics."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from licet.indexer.records import Relation, Sentence
from licet.indexer.topics.documents import BATCH
from licet.retrieval.index import Index

Scores = dict[str, float]  # Topic to score, best first.

_TOP = 5


@dataclass(frozen=True)
class ScoredRelation:
    relation: Relation
    whole: Scores
    verb: Scores  # Of its middle part alone, which a long argument cannot outweigh.
    condition: Scores


@dataclass(frozen=True)
class ScoredSentence:
    sentence: Sentence
    scores: Scores
    relations: tuple[ScoredRelation, ...]
    named: frozenset[str]  # The index's named topics. Only their scores are chances of being right.
    quoted: bool  # Whether its claims carry their words, which take time to find.

    @property
    def topics(self) -> set[str]:
        """Every topic that the sentence or a part of it is near to."""
        parts = [it for each in self.relations for it in (each.whole, each.verb, each.condition)]
        return set(self.scores).union(*parts)


def score_sentences(
    index: Index,
    sentences: Sequence[Sentence],
    relations: Sequence[Sequence[Relation]],
    *,
    quoted: bool = True,
) -> list[ScoredSentence]:
    """Discovered topics are left out, unless the index has no others."""
    texts = {sentence.text for sentence in sentences}
    for found in relations:
        for relation in found:
            texts.update((relation.text, relation.relation, relation.condition or ""))
    ordered, named = list(texts), frozenset(topic.id for topic in index.model.named_topics)
    scores: dict[str, Scores] = {}
    for start in range(0, len(ordered), BATCH):
        batch = ordered[start : start + BATCH]
        scores.update(zip(batch, _score(index, batch), strict=True))
    return [
        ScoredSentence(
            sentence,
            scores[sentence.text],
            tuple(
                ScoredRelation(it, scores[it.text], scores[it.relation], scores[it.condition or ""])
                for it in found
            ),
            named,
            quoted,
        )
        for sentence, found in zip(sentences, relations, strict=True)
    ]


def _score(index: Index, texts: list[str]) -> list[Scores]:
    vectors = index.model.vocabulary.vectorize(texts)
    raw = index.raw_scores(vectors)
    if named := len(index.model.named_topics):
        raw = np.hstack([raw[:, :named], raw[:, -1:]])
    ranking = index.model.calibration.rank(raw, vectors.lengths, min(_TOP, raw.shape[1]))
    ids = list(index.names)
    return [
        {ids[place]: score for place, score in zip(*row, strict=True) if place >= 0}
        for row in zip(ranking.topics.tolist(), ranking.scores.tolist(), strict=True)
    ]
