"""A small convolutional network that turns words into tags.

Every weight and activation is a whole number, and every sum stays below 2**24. Float32 arithmetic
is exact there, in whatever order BLAS adds, so a sentence gets the same tags alone, in any batch
and on any machine.
"""

from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import chain
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from licet.indexer.tagging.features import FEATURES_PER_WORD, word_features

WEIGHTS = Path(__file__).with_name("weights.npz")
DILATIONS = (1, 1, 2)  # Each layer reads a word and the two that lie this far from it.
GAP = max(DILATIONS)  # Empty places between sentences, so that no layer reads across them.
WEIGHT_SCALE = 64  # A layer's stored weight is its real one times this.
ACTIVATION_LIMIT = 511
_BLOCK_WORDS = 2048  # Keeps the activations in the processor's cache.


class TaggerNetwork:
    """The trained weights. See `benchmarks/training/tagger.py` for how they are made."""

    def __init__(self, path: Path) -> None:
        with np.load(path) as stored:
            names = stored["features"].tobytes().decode().split("\n")
            self._tags = np.array(stored["tags"].tolist(), dtype=object)
            self._embeddings = stored["embeddings"]
            self._layers = stored["layers"].astype(np.float32) / WEIGHT_SCALE
            self._biases = stored["biases"].astype(np.float32)
            self._output = stored["output"].astype(np.float32)
            self._output_bias = stored["output_bias"].astype(np.float32)
        # Row 0 is all zeros, and stands for a feature that training never saw.
        self._row = dict(zip(names, range(1, len(names) + 1), strict=True))
        self._rows_of = lru_cache(maxsize=100_000)(self._find_rows)

    def predict(self, sentences: Sequence[Sequence[str]]) -> list[tuple[str, ...]]:
        """Return a tag for each word of each sentence."""
        places = [""] * GAP
        starts, cuts = [], [0]
        for words in sentences:
            starts.append(len(places))
            places += words
            places += [""] * GAP
            if len(places) - cuts[-1] > _BLOCK_WORDS:
                cuts.append(len(places) - GAP)
        numbers = {word: number for number, word in enumerate(dict.fromkeys(places))}
        vectors = self._embed(list(numbers))
        kinds = np.fromiter(map(numbers.__getitem__, places), np.intp, len(places))
        best = np.empty(len(places), np.intp)
        for start, end in zip(cuts, [*cuts[1:], len(places) - GAP], strict=True):
            block = kinds[start : end + GAP]
            best[start : end + GAP] = self._best_tags(vectors[block], np.flatnonzero(block == 0))
        tags = tuple(self._tags[best].tolist())
        return [tags[at : at + len(words)] for at, words in zip(starts, sentences, strict=True)]

    def _find_rows(self, word: str) -> list[int]:
        return [self._row.get(feature, 0) for feature in word_features(word)]

    def _embed(self, words: list[str]) -> NDArray[np.float32]:
        rows = np.fromiter(chain.from_iterable(map(self._rows_of, words)), np.intp)
        parts = self._embeddings[rows.reshape(-1, FEATURES_PER_WORD).T]
        vectors: NDArray[np.float32] = parts.sum(axis=0, dtype=np.int16).astype(np.float32)
        return vectors.clip(-ACTIVATION_LIMIT, ACTIVATION_LIMIT)

    def _best_tags(self, state: NDArray[np.float32], gaps: NDArray[np.intp]) -> NDArray[np.intp]:
        state[gaps] = 0
        for step, (left, middle, right), bias in zip(
            DILATIONS, self._layers, self._biases, strict=True
        ):
            update = state @ middle
            update[step:] += state[:-step] @ left
            update[:-step] += state[step:] @ right
            update += bias
            state += np.rint(np.maximum(update, 0, out=update), out=update)
            np.minimum(state, ACTIVATION_LIMIT, out=state)
            state[gaps] = 0
        scores = state @ self._output
        scores += self._output_bias
        best: NDArray[np.intp] = scores.argmax(axis=1)
        return best


@cache
def shipped_network() -> TaggerNetwork:
    return TaggerNetwork(WEIGHTS)
