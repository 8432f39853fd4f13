"""Guess which of a corpus's texts have each label, and which have none, to learn from them too."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array, diags_array, vstack

from licet.indexer.terms.svd import decompose, unit_rows
from licet.indexer.topics.weights import Blend, Matrix, Weights, train_weights

# Chosen by cross-validation on the training parts of CUAD, LiDetector and UNFAIR-ToS, with all of
# their labels and with a few.
_DIMENSIONS = 150
_CLAIMS_SAY = 0.6  # Beside the stems', in choosing a text's neighbors.
_NEIGHBORS = 12
_NEIGHBORS_SAY = 0.7
_SMOOTHING_ROUNDS = 8
_TEACHING_WEIGHTS = 1.0, 0.05  # Of an example, and of a text of the background.
_TRAINING_WEIGHTS = 2.0, 0.2  # Of an example, and of a guess.
_BLEND = Blend(ratios=0.25, centroid=0, balance=0.2)
_SURE_SHARE = 0.5
_NONE_BEYOND = 1.5  # Times as many texts as a topic is thought to have.
_MOST_GUESSES_A_TOPIC = 200
_POOLED_EXAMPLES = 5  # How many of its own examples the other topics' together are worth.
_TYPICAL_OF_ONE = -0.7  # For labels of one example each, which cannot be held out.
_BLOCK = 1000


def typical_decisions(
    decisions: NDArray[np.float64], labels: NDArray[np.bool_]
) -> NDArray[np.float64]:
    """Return the median of what each topic's held-out examples got from it."""
    pooled = float(np.median(decisions[labels])) if labels.any() else _TYPICAL_OF_ONE
    own = [np.median(decisions[it, at]) if it.any() else 0 for at, it in enumerate(labels.T)]
    sizes = labels.sum(axis=0)
    return np.asarray((sizes * own + _POOLED_EXAMPLES * pooled) / (sizes + _POOLED_EXAMPLES))


def estimate_sizes(
    decisions: NDArray[np.float64], typical: NDArray[np.float64]
) -> NDArray[np.int64]:
    """Count each topic's texts: half of them reach its median, and few others do.

    This is the best-bin estimate (Garg et al. 2021), with the bin fixed.
    """
    sizes: NDArray[np.int64] = 2 * (decisions >= typical).sum(axis=0)
    return sizes


@dataclass(frozen=True)
class Guesser:
    corpus: Matrix
    background: Matrix  # More of the corpus. Most of it lacks any one topic.
    neighbors: Matrix  # For each text of `corpus`, its neighbors' shares.
    size: int

    def teach(self, texts: Matrix, labels: NDArray[np.bool_]) -> Weights:
        """Train the weights that make the guesses."""
        nothing = np.zeros((self.background.shape[0], labels.shape[1]), np.bool_)
        return self._train(texts, labels, self.background, nothing, _TEACHING_WEIGHTS)

    def train(
        self, texts: Matrix, labels: NDArray[np.bool_], typical: NDArray[np.float64]
    ) -> Weights:
        """Train with the surer guesses as light examples. `typical` is for `teach`'s weights."""
        teacher = self.teach(texts, labels)
        own = teacher.raw(self.corpus) + teacher.biases
        sizes = estimate_sizes(own, typical)
        decisions = own
        for _ in range(_SMOOTHING_ROUNDS):  # Label spreading (Zhou et al. 2004).
            decisions = _NEIGHBORS_SAY * (self.neighbors @ decisions) + (1 - _NEIGHBORS_SAY) * own
        ranks = np.argsort(np.argsort(-decisions, axis=0, kind="stable"), axis=0)
        nearest = decisions.argmax(axis=1)
        rivals = np.sort(np.pad(decisions, [(0, 0), (1, 0)], constant_values=-1), axis=1)
        by_margin = np.argsort(rivals[:, -2] - rivals[:, -1], kind="stable")
        by_margin = by_margin[(ranks < sizes)[by_margin, nearest[by_margin]]]
        found = [by_margin[nearest[by_margin] == topic] for topic in range(labels.shape[1])]
        sure = [it[: min(round(len(it) * _SURE_SHARE), _MOST_GUESSES_A_TOPIC)] for it in found]
        is_none = (ranks >= _NONE_BEYOND * sizes).all(axis=1)
        guesses = (nearest[:, None] == np.arange(labels.shape[1])) | (decisions > 0)
        guesses[is_none] = False
        rows = np.concatenate([*sure, np.flatnonzero(is_none)])
        return self._train(texts, labels, self.corpus[rows], guesses[rows], _TRAINING_WEIGHTS)

    def _train(
        self,
        texts: Matrix,
        labels: NDArray[np.bool_],
        more: Matrix,
        guesses: NDArray[np.bool_],
        weights: tuple[float, float],
    ) -> Weights:
        return train_weights(
            vstack([texts, more], format="csr"),
            np.vstack([labels, guesses]),
            size=self.size,
            importance=np.repeat(weights, [len(labels), len(guesses)]),
            blend=_BLEND,
        )


def find_neighbors(texts: Matrix, claims_from: int, seed: int) -> Matrix:
    """Link each text to those most like it, by its stems and by the claim terms after them."""
    stems, claims = texts[:, :claims_from], texts[:, claims_from:].toarray()
    shared = np.flatnonzero(np.bincount(stems.indices) >= 2)
    space = decompose(stems[:, shared] if len(shared) else stems, _DIMENSIONS, seed=seed)
    latent = (space.rows * space.values)[:, 1:]  # The first is what all legal text has.
    parts = unit_rows(latent), _CLAIMS_SAY * unit_rows(claims - claims.mean(axis=0))
    points = unit_rows(np.hstack(parts))
    count = min(_NEIGHBORS, len(points) // 40) + 1  # A text is its own nearest.
    places, likeness = [], []
    for start in range(0, len(points), _BLOCK):
        cosines = points[start : start + _BLOCK] @ points.T
        places.append(np.argpartition(-cosines, count - 1)[:, :count].copy())
        likeness.append(np.take_along_axis(cosines, places[-1], axis=1).clip(0) ** 3)
    cells = np.arange(len(points)).repeat(count), np.vstack(places).ravel()
    links = csr_array((np.vstack(likeness).ravel(), cells), shape=(len(points), len(points)))
    links = links + links.T
    return csr_array(diags_array(1 / links.sum(axis=1).clip(1e-9)) @ links)
