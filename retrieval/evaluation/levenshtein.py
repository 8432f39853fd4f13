"""The Adapted Levenshtein similarity, which compares texts whatever the order of their words."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from rapidfuzz.distance import Levenshtein
from rapidfuzz.process import cdist

from licet.indexer.terms.tokens import tokenize


def adapted_levenshtein(left: str, right: str) -> float:
    """Return 1 for texts of the same words, down to 0 for texts with no pattern in common."""
    return float(similarities([left, right])[0, 1])


def similarities(texts: Sequence[str]) -> NDArray[np.float64]:
    """Compare every text with every other.

    Each token of either text costs its edit distance to the nearest token of the other, capped at
    its own length. The similarity is 1 − the summed costs / the summed lengths of all tokens.
    """
    tokens = tokenize(texts)
    lengths = np.array([len(word) for word in tokens.words], np.int32)
    distances = cdist(tokens.words, tokens.words, scorer=Levenshtein.distance, dtype=np.int32)
    costs = np.tile(lengths, (len(texts), 1))  # Of each word, against each text.
    rows, starts = np.unique(tokens.rows, return_index=True)
    costs[rows] = np.minimum(lengths, np.minimum.reduceat(distances[tokens.ids], starts))
    one_way = np.zeros((len(texts), len(texts)))
    one_way[rows] = np.add.reduceat(costs.T[tokens.ids], starts)
    sizes = np.bincount(tokens.rows, lengths[tokens.ids], len(texts))
    total = sizes[:, None] + sizes
    result: NDArray[np.float64] = (total - one_way - one_way.T) / total.clip(1)
    return result
