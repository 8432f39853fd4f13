"""Judge trained weights on examples that they have not seen, and fit scores to the outcome."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize
from scipy.sparse import csr_array, hstack
from scipy.special import expit

from licet.indexer.topics.calibration import Curve, best_columns, evidence, situations
from licet.indexer.topics.weights import Matrix, Weights

# Logistic coefficients for a decision, its margin, the log length and 1. They are about what large
# tables give, and they steady the fit on a small one.
_USUAL_COEFFICIENTS = np.array([2.0, 2.0, 0.0, 0.5])
_OFFSET_STIFFNESS = 4.0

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


def fit_curve(
    raw: NDArray[np.float64],
    right: NDArray[np.float64] | NDArray[np.bool_],
    lengths: NDArray[np.int64],
    biases: NDArray[np.float64],
    counts: NDArray[np.float64] | None = None,
    *,
    candidates: int = 3,
) -> Curve:
    """Fit how well a topic fits, whatever else does, to held-out raw products.

    A row stands for one text or for `counts`, and tells of `right` that have each topic.
    """
    topics, decisions = best_columns(raw, biases, candidates)
    usable = topics >= 0
    features = evidence(topics, decisions, lengths)[usable]
    found = np.take_along_axis(right, topics, axis=1)[usable].astype(np.float64)
    rows = np.nonzero(usable)[0]
    met = np.zeros((len(rows), 0), np.int64)
    return _fit(
        features, met, found, np.ones(len(rows)) if counts is None else counts[rows], margin=0
    )


def fit_rival_curve(
    topics: NDArray[np.int64],
    decisions: NDArray[np.float64],
    lengths: NDArray[np.int64],
    right: NDArray[np.float64],
    counts: NDArray[np.float64],
) -> Curve:
    """Fit the chance that each row's first topic is right, given its second as the rival.

    A row stands for `counts` texts, and tells of `right` that have the topic.
    """
    usable = topics[:, 0] >= 0
    features, met = evidence(topics, decisions, lengths)[usable, 0], situations(topics)[usable]
    return _fit(features, met, right[usable], counts[usable], margin=np.inf)


def _fit(
    features: NDArray[np.float64],
    met: NDArray[np.int64],
    right: NDArray[np.float64],
    counts: NDArray[np.float64],
    *,
    margin: float,
) -> Curve:
    """Platt scaling (Platt 1999). `margin` is the most that the margin's coefficient can be."""
    keys, places = np.unique(met, return_inverse=True)
    rows = np.indices(met.shape)[0].ravel()
    indicators = csr_array((np.ones(met.size), (rows, places.ravel())), (len(right), len(keys)))
    design = hstack([csr_array(features), indicators], format="csr")
    usual = np.concatenate([_USUAL_COEFFICIENTS, np.zeros(len(keys))])
    stiffness = np.concatenate([np.ones(4), np.full(len(keys), _OFFSET_STIFFNESS)])

    def loss(values: NDArray[np.float64]) -> tuple[float, NDArray[np.float64]]:
        logits, pull = design @ values, stiffness * (values - usual)
        value = counts @ np.logaddexp(0, logits) - right @ logits + pull @ (values - usual) / 2
        return float(value), (counts * expit(logits) - right) @ design + pull

    # A nearer topic must never score lower, which a library's logistic regression cannot promise.
    bounds = [(0.1, np.inf), (0, margin)] + [(-np.inf, np.inf)] * (len(keys) + 2)
    fitted = minimize(loss, usual, jac=True, bounds=bounds).x.tolist()
    return Curve(tuple(fitted[:4]), tuple(keys.tolist()), tuple(fitted[4:]))
