"""Learn a catalogue's topics from its examples."""

from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from licet.indexer.terms.vocabulary import Vocabulary
from licet.indexer.topics.calibration import Calibration
from licet.indexer.topics.examples import Lessons
from licet.indexer.topics.prior import Blender, shipped_prior
from licet.indexer.topics.validation import cross_validate, fit_curve
from licet.indexer.topics.weights import Matrix, Weights, train_weights

CATALOGUE_TERMS = 1500
# An example so seldom lists a third topic that fitting to it makes real clauses' scores too low.
_CANDIDATES = 2


class CatalogueLearner:
    """Trains the weights. `calibrate` then fits their scores, on any of the held-out examples."""

    def __init__(
        self,
        lessons: Lessons,
        examples: Matrix,
        lengths: NDArray[np.int64],
        folds: NDArray[np.int64],
        vocabulary: Vocabulary,
    ) -> None:
        ids = [topic.id for topic in lessons.topics]
        self._blender = Blender(shipped_prior(), ids, vocabulary) if lessons.built_in else None
        self._labels, self._lengths = lessons.labels(), lengths
        self.weights = self._train(examples, self._labels)
        self.held = cross_validate(self._train, examples, self._labels, folds, self.weights.biases)

    def _train(self, texts: Matrix, labels: NDArray[np.bool_]) -> Weights:
        weights = train_weights(texts, labels, size=CATALOGUE_TERMS)
        return self._blender.blend(weights) if self._blender else weights

    def calibrate(self, base: Calibration, chosen: NDArray[np.bool_]) -> Calibration:
        # A catalogue's topics are not exclusive: "may copy, modify and distribute" fits three.
        biases = self.weights.biases
        held = self.held.raw[chosen], self._labels[chosen], self._lengths[chosen]
        curve = fit_curve(*held, biases, candidates=_CANDIDATES)
        return replace(base, biases=tuple(biases.tolist()), curve=curve)
