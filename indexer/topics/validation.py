"""Judge trained weights on examples that they have not seen, and fit scores to the outcome."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize
from scipy.special import expit

from licet.indexer.topics.calibration import best_columns, evidence
from licet.indexer.topics.weights import Matrix, Weights

# Logistic coefficients for a decision, its margin, the log length and 1. They are about what large
# tables give, and they steady the fit on a small one.
_USUAL_COEFFICIENTS = np.array([2.0, 2.0, 0.0, 0.5])
_PULL_TO_USUAL = 1.0
_CANDIDATES = 3

Trainer = Callable[[Matrix, NDArray[np.bool_]], Weights]


@dataclass(frozen=True)
class HeldOutDecisions:
    """What each example got from weights that were trained without its document."""

    raw: NDArray[np.float64]  # Each fold's biases are moved into it, relative to the final ones.
    fair: NDArray[np.bool_]  # False where those weights had no example of any of its labels.


def cross_validate(
    train: Trainer,
    texts: Matrix,
    labels: NDArray[np.bool_],
    folds: NDArray[np.int64],
    biases: NDArray[np.float64],
) -> HeldOutDecisions:
    raw = np.zeros(labels.shape)
    fair: NDArray[np.bool_] = labels.sum(axis=1) == 0
    for fold in np.unique(folds):
        held, kept = np.flatnonzero(folds == fold), np.flatnonzero(folds != fold)
        if len(kept):
            weights = train(texts[kept], labels[kept])
            products = weights.raw(texts[held])
            raw[held] = np.where(products == 0, 0, products + weights.biases - biases)
            fair[held] |= labels[held][:, labels[kept].any(axis=0)].any(axis=1)
    return HeldOutDecisions(raw, fair)


def fit_coefficients(
    held_out: HeldOutDecisions,
    labels: NDArray[np.bool_],
    lengths: NDArray[np.int64],
    biases: NDArray[np.float64],
    *,
    with_margin: bool,
) -> tuple[float, ...]:
    """Fit the chance that a topic is right (Platt 1999).

    With the margin it is fitted to nearest topics. Without, it is fitted to runners-up too, and
    says how well a topic fits whatever else does.
    """
    topics, decisions = best_columns(held_out.raw, biases, _CANDIDATES)
    usable = held_out.fair[:, None] & (topics >= 0)
    if with_margin:
        usable[:, 1:] = False
    features = evidence(topics, decisions, lengths)[usable]
    right = np.take_along_axis(labels, topics, axis=1)[usable]

    def loss(coefficients: NDArray[np.float64]) -> tuple[float, NDArray[np.float64]]:
        logits = features @ coefficients
        pull = _PULL_TO_USUAL * (coefficients - _USUAL_COEFFICIENTS)
        value = np.sum(np.logaddexp(0, logits) - right * logits) + pull @ pull / _PULL_TO_USUAL / 2
        return float(value), (expit(logits) - right) @ features + pull

    # A nearer topic must never score lower, which a library's logistic regression cannot promise.
    bounds = [(0.1, None), (0, None if with_margin else 0), (None, None), (None, None)]
    fitted = minimize(loss, _USUAL_COEFFICIENTS, jac=True, bounds=bounds)
    return tuple(map(float, fitted.x))
