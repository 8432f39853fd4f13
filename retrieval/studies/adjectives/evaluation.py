"""Cross-validate the classifier against adjectives that people labelled."""

from dataclasses import dataclass
from typing import get_args

import numpy as np
from numpy.typing import NDArray
from sklearn.metrics import precision_recall_fscore_support
from sklearn.model_selection import StratifiedKFold

from licet.indexer.errors import LicetError
from licet.retrieval.studies.adjectives.classes import Consistency, measure_consistency
from licet.retrieval.studies.adjectives.evidence import Evidence
from licet.retrieval.studies.adjectives.features import FeatureSet
from licet.retrieval.studies.adjectives.learner import describe, predict_relational
from licet.retrieval.studies.adjectives.seeds import Seeds

_FOLDS = 10


@dataclass(frozen=True)
class ClassScores:
    precision: float
    recall: float
    f1: float


@dataclass(frozen=True)
class ModelScores:
    features: str  # "all", "grouped" (the classifier's own), "no morphology" or "baseline".
    accuracy: float
    property: ClassScores
    relational: ClassScores


@dataclass(frozen=True)
class AdjectiveEvaluation:
    types: int  # The labelled adjectives that were scored.
    relational_types: int
    folds: int
    models: tuple[ModelScores, ...]
    consistency: tuple[Consistency, ...]  # By the given labels.


def evaluate_adjectives(
    evidence: Evidence, labels: Seeds, *, min_count: int = 1, seed: int = 0
) -> AdjectiveEvaluation:
    """Score the labelled adjectives that the corpus has, each by a model that never saw it.

    A fold trains on every other label, as `classify_adjectives` would with them as its seeds.
    """
    words = sorted(labels)
    relational = np.array([labels[word] == "relational" for word in words], bool)
    counts = {word: found.count for word, found in evidence.adjectives.items()}
    scored = np.flatnonzero([word in counts and counts[word] >= min_count for word in words])
    truth = relational[scored]
    folds = int(min(_FOLDS, truth.sum(), (~truth).sum()))
    if folds < 2:
        raise LicetError(
            f"The corpus has {(~truth).sum()} of the table's property adjectives and "
            f"{truth.sum()} of its relational ones.",
            "Cross-validation needs two of each: give a larger corpus or more labels.",
        )
    splits = list(StratifiedKFold(folds, shuffle=True, random_state=seed).split(scored, truth))
    models = []
    for feature_set in get_args(FeatureSet):
        described = describe(words, evidence, feature_set)
        predicted = np.zeros(len(scored), bool)
        for _, held_out in splits:
            rest = np.setdiff1d(np.arange(len(words)), scored[held_out])
            chances = predict_relational(described, rest, relational[rest], scored[held_out])
            predicted[held_out] = chances > 0.5
        models.append(score_classes(feature_set, truth, predicted))
    models.append(score_classes("baseline", truth, np.full(len(truth), truth.mean() > 0.5)))
    consistency = tuple(measure_consistency(evidence, labels))
    return AdjectiveEvaluation(len(truth), int(truth.sum()), folds, tuple(models), consistency)


def score_classes(name: str, truth: NDArray[np.bool_], predicted: NDArray[np.bool_]) -> ModelScores:
    """Score predictions, in which true means relational."""
    table = precision_recall_fscore_support(
        truth, predicted, labels=[False, True], average=None, zero_division=0
    )
    by_class = (ClassScores(*scores) for scores in np.transpose(table[:3]).tolist())
    return ModelScores(name, float((truth == predicted).mean()), *by_class)
