"""Find the indexed sentence that is most like a given one."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

import numpy as np

from licet.indexer.engines.interface import Passage, TermVector
from licet.retrieval.index import Index

_PROBES = 16
_CANDIDATES = 8


@dataclass(frozen=True)
class SimilarSentence(Passage):
    similarity: float  # The cosine of the two TF-IDF vectors, from 0 to 1.


def similar_sentences(
    index: Index, texts: Sequence[str], *, ignore: Collection[str] = ()
) -> list[SimilarSentence | None]:
    """Search among the sentences that share rare terms with each text, outside `ignore`."""
    vocabulary = index.model.vocabulary
    vectors = vocabulary.vectorize(texts)
    probes = vocabulary.rarest_terms(vectors, _PROBES)
    candidates = index.generation.similar(probes, limit=_CANDIDATES, ignore=ignore)
    others = vocabulary.vectorize([passage.text for found in candidates for passage in found])
    results: list[SimilarSentence | None] = []
    start = 0
    for row, found in enumerate(candidates):
        cosines = [
            1.0 if passage.text == texts[row] else _dot(vectors[row], others[place])
            for place, passage in enumerate(found, start)
        ]
        start += len(found)
        if not found:
            results.append(None)
            continue
        best = found[cosines.index(max(cosines))]
        similarity = round(min(max(cosines), 1.0), 4)
        results.append(SimilarSentence(best.document, best.line, best.text, similarity))
    return results


def _dot(left: TermVector, right: TermVector) -> float:
    _, ours, theirs = np.intersect1d(left.terms, right.terms, True, return_indices=True)
    return float(left.weights[ours] @ right.weights[theirs])
