"""Score a document's sentences, and the parts of their relations, against the named topics."""

from collections.abc import Sequence
from dataclasses import dataclass

from licet.indexer.records import Relation, Sentence
from licet.retrieval.classifier import Classification, classify_document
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
    vectors = index.model.vocabulary.vectorize(texts)
    raw = index.raw_scores(vectors)
    if named := len(index.model.named_topics):
        raw[:, named:-1] = 0  # A topic that shares no term is not ranked.
    ranking = index.model.calibration.rank(raw, vectors.lengths, min(_TOP, raw.shape[1]))
    ids = list(index.names)
    return [
        {ids[place]: score for place, score in zip(*row, strict=True) if place >= 0}
        for row in zip(ranking.topics.tolist(), ranking.scores.tolist(), strict=True)
    ]
