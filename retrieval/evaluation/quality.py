"""Precision, recall and how sure they are, at each cutoff."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy.special import betaincinv

from licet.retrieval.evaluation.predictions import Prediction

# Stricter than the usual 95%, because a hundred cutoffs are tried and the first to pass is taken.
CONFIDENCE = 0.975


@dataclass(frozen=True)
class QualityAtCutoff:
    cutoff: float
    coverage: float  # The share of all rows that get a topic.
    precision: float  # The share of those that are right; 0 when there are none.
    recall: float  # The share of rows with a label that get a right topic.
    f1: float
    least_precision: float  # The lower confidence bound (Clopper and Pearson 1934).


def sweep_quality(
    predictions: Sequence[Prediction], cutoffs: Sequence[float]
) -> tuple[QualityAtCutoff, ...]:
    scores = np.array([-1 if each.nearest is None else each.score for each in predictions])
    is_right = np.array([each.nearest in each.labels for each in predictions])
    wanted = sum(bool(each.labels) for each in predictions)
    sweep = []
    for cutoff in cutoffs:
        kept, right = int((scores >= cutoff).sum()), int(is_right[scores >= cutoff].sum())
        bound = least_share(right, kept)
        found = rates(right, kept, wanted)
        sweep.append(QualityAtCutoff(cutoff, kept / len(predictions), *found, bound))
    return tuple(sweep)


def rates(right: int, given: int, wanted: int) -> tuple[float, float, float]:
    """Return precision, recall and F1."""
    return right / max(given, 1), right / max(wanted, 1), 2 * right / max(given + wanted, 1)


def least_share(part: int, whole: int) -> float:
    """Return the lower confidence bound of a sample's share."""
    return float(betaincinv(part, whole - part + 1, 1 - CONFIDENCE)) if part else 0.0
