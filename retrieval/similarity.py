"""Find the indexed sentence that is most like a given one."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from licet.indexer.engines.interface import LocatedSentence, TermVector
from licet.retrieval.index import Index

_FEWEST_PROBES, _MOST_PROBES = 3, 24
_CANDIDATES = 16


@dataclass(frozen=True)
class SimilarSentence(LocatedSentence):
    similarity: float  # The cosine of the two TF-IDF vectors, from 0 to 1.


def similar_sentences(
    index: Index, texts: Sequence[str], *, ignore: Collection[str] = ()
) -> list[SimilarSentence | None]:
    """Search among the sentences that share rare terms with each text, outside `ignore`."""
    vocabulary = index.model.vocabulary
    vectors = vocabulary.vectorize(texts)
    # A short text's common terms would only draw in every short sentence that has them.
    probes = [
        rarest[: max(_FEWEST_PROBES, terms // 2)]
        for rarest, terms in zip(
            vocabulary.rarest_terms(vectors, _MOST_PROBES),
            np.diff(vectors.weights.starts).tolist(),
            strict=True,
        )
    ]
    candidates = index.generation.similar(probes, limit=_CANDIDATES, ignore=ignore)
    others = vocabulary.vectorize([passage.text for found in candidates for passage in found])
    results: list[SimilarSentence | None] = []
    start = 0
    for row, found in enumerate(candidates):
        query = np.zeros(len(vocabulary), np.float32)
        query[vectors[row].terms] = vectors[row].weights
        cosines = [
            1.0 if passage.text == texts[row] else min(_dot(query, others[place]), 1.0)
            for place, passage in enumerate(found, start)
        ]
        start += len(found)
        alike = [
            SimilarSentence(each.document, each.line, each.text, round(cosine, 4))
            for each, cosine in zip(found, cosines, strict=True)
        ]
        results.append(max(alike, key=lambda each: each.similarity, default=None))
    return results


def _dot(query: NDArray[np.float32], other: TermVector) -> float:
    return float(query[other.terms] @ other.weights)
