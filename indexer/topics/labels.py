"""Learn a user's labels as topics, and what their scores mean on the corpus beside them."""

from dataclasses import dataclass, replace
from functools import partial

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import vstack

from licet.indexer.topics.calibration import MOST_TOPICS, Calibration, best_columns, runners_up
from licet.indexer.topics.guessing import Guesser, estimate_sizes, find_neighbors, typical_decisions
from licet.indexer.topics.validation import Trainer, cross_validate, fit_curve, fit_rival_curve
from licet.indexer.topics.weights import Blend, Matrix, train_weights

FOLDS = 5
_TERMS = 8000
_FEWEST_UNLABELLED = 100
_MOST_UNLABELLED = 12_000  # Neighbors cost the square of the count.
_SET_ASIDE_SHARE = 0.25  # Of the unlabelled texts. No guess is made of them.
_MOST_BACKGROUND = 1000
# Chosen by cross-validation on the training parts of CUAD, LiDetector and UNFAIR-ToS.
_AMONG_RIVALS = Blend(centroid=0, contest=0.3)  # For a table whose every row has a topic.
_AMONG_NONE = Blend(ratios=0.25, centroid=0.4, balance=0)
_TRUE_SHARE = 0.7  # Of the texts that a topic is thought to have. The rest only look like it.
_CORPUS_SAY = 2.0  # In the curves, beside the labelled rows'.


@dataclass(frozen=True)
class LabelMaterial:
    examples: Matrix
    lengths: NDArray[np.int64]
    labels: NDArray[np.bool_]
    folds: NDArray[np.int64]
    names: Matrix  # Each label's own words.
    unlabelled: Matrix  # In a random order.
    unlabelled_lengths: NDArray[np.int64]
    claims_from: int  # The first column that is a claim term.


class LabelLearner:
    """Trains the weights. `calibrate` then fits their scores, on any of the held-out examples."""

    def __init__(self, material: LabelMaterial, seed: int) -> None:
        self._material = material
        count = min(len(material.unlabelled_lengths), _MOST_UNLABELLED)
        self._unlabelled = count if count >= _FEWEST_UNLABELLED else 0
        aside = round(self._unlabelled * _SET_ASIDE_SHARE)
        blend = _AMONG_RIVALS if material.labels.any(axis=1).all() else _AMONG_NONE
        train = self._with_names(partial(train_weights, size=_TERMS, blend=blend))
        if self._unlabelled:
            train = self._guessing_trainer(aside, seed)
        self.weights = train(material.examples, material.labels)
        self.held = cross_validate(
            train, material.examples, material.labels, material.folds, self.weights.biases
        )
        self._aside = self.weights.raw(material.unlabelled[:aside])

    def _guessing_trainer(self, aside: int, seed: int) -> Trainer:
        material = self._material
        corpus = material.unlabelled[aside : self._unlabelled]
        background = material.unlabelled[: min(aside, _MOST_BACKGROUND)]
        neighbors = find_neighbors(corpus, material.claims_from, seed)
        guesser = Guesser(corpus, background, neighbors, _TERMS)
        labels, teach = material.labels, self._with_names(guesser.teach)
        held = cross_validate(
            teach, material.examples, labels, material.folds, np.zeros(labels.shape[1])
        )
        typical = typical_decisions(held.raw[held.fair], labels[held.fair])
        return self._with_names(partial(guesser.train, typical=typical))

    def _with_names(self, train: Trainer) -> Trainer:
        """Make a label's own words one more example of it."""
        worded = np.flatnonzero(np.diff(self._material.names.indptr))
        names = self._material.names[worded]
        own = worded[:, None] == np.arange(self._material.labels.shape[1])
        return lambda texts, labels: train(
            vstack([texts, names], format="csr"), np.vstack([labels, own])
        )

    def calibrate(self, base: Calibration, chosen: NDArray[np.bool_]) -> Calibration:
        """Fit scores to the `chosen` examples, and to the unlabelled texts that were set aside.

        A table is far richer in its topics than a corpus is. So the corpus says how many texts
        get each decision, and the examples, scaled to their topics' sizes there, say how many of
        those are right. This is positive-unlabelled learning (du Plessis et al. 2015).
        """
        biases, labels = self.weights.biases, self._material.labels[chosen]
        raw, lengths = self.held.raw[chosen], self._material.lengths[chosen]
        right, counts = labels.astype(np.float64), np.ones(len(labels))
        if self._unlabelled and labels.any():
            typical = typical_decisions(raw + biases, labels)
            sizes = _TRUE_SHARE * estimate_sizes(self._aside + biases, typical)
            say = min(1, _CORPUS_SAY * labels.sum() / max(sizes.sum(), 1))
            right *= 1 + say * sizes / labels.sum(axis=0).clip(1)
            right = np.vstack([right, np.zeros(self._aside.shape)])
            counts = np.append(counts, np.full(len(self._aside), say))
            raw = np.vstack([raw, self._aside])
            lengths = np.append(lengths, self._material.unlabelled_lengths[: len(self._aside)])
        topics, decisions = best_columns(raw, biases, MOST_TOPICS)
        ranked = np.take_along_axis(right, topics, axis=1)
        curve = fit_rival_curve(topics, decisions, lengths, ranked[:, 0], counts)
        if self._material.labels.sum(axis=1).max() > 1:
            later = runners_up(topics, decisions, lengths)
            further = fit_rival_curve(*later, ranked[:, 1:].ravel(), counts.repeat(MOST_TOPICS - 1))
        else:  # A table that gives each row one label does not say that a sentence has only one.
            further = fit_curve(raw, right, lengths, biases, counts)
        return replace(
            base,
            unlabelled=self._unlabelled,
            biases=tuple(biases.tolist()),
            curve=curve,
            further=further,
        )
