"""Train term weights that tell labelled topics apart."""

import warnings
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from licet.indexer.engines.interface import TermVector
from licet.indexer.topics.documents import BatchScorer, topic_document

Matrix = csr_array  # Rows are texts and columns are terms.

_COST = 0.7  # Chosen as the blends were.


@dataclass(frozen=True)
class Blend:
    """The shares of linear models whose errors differ.

    Each blend was chosen by cross-validation on the training parts of CUAD, LiDetector and
    UNFAIR-ToS.
    """

    # An SVM over terms scaled by their log-count ratio. A plain SVM has the rest of 1.
    ratios: float = 0.5
    centroid: float = 0.7
    contest: float = 0.0  # One SVM over all topics, which cannot say "none of them".
    # 0 leaves a rare topic its own weight, and 1 gives it that of all the rest.
    balance: float = 0.4


_USUAL = Blend()


@dataclass(frozen=True)
class Weights:
    """A document and a bias for each topic. Their sum is positive where the topic applies."""

    documents: list[TermVector]
    biases: NDArray[np.float64]

    def raw(self, texts: Matrix) -> NDArray[np.float32]:
        return BatchScorer(self.documents, texts.shape[1]).score(texts)


def train_weights(
    texts: Matrix,
    labels: NDArray[np.bool_],
    *,
    size: int,
    importance: NDArray[np.float64] | None = None,
    blend: Blend = _USUAL,
) -> Weights:
    """Train each column of `labels` against the rest. One with no example gets no terms."""
    terms = np.flatnonzero(np.bincount(texts.indices, minlength=texts.shape[1]))
    used = texts[:, terms].astype(np.float64)
    if importance is None:
        importance = np.ones(len(labels))
    documents, biases = [], []
    contests = _contests(used, labels, blend) if blend.contest and len(terms) else {}
    for topic, members in enumerate(labels.T):
        weights, bias = np.zeros(len(terms)), -1.0
        if len(terms) and members.all():  # With nothing to tell it from, a topic is its centroid.
            weights, bias = _centroid(used, importance), 0.0
        elif len(terms) and members.any():
            weights, bias = _separate(used, members, importance, blend)
        if topic in contests:
            weights, bias = weights + contests[topic][0], bias + contests[topic][1]
        documents.append(topic_document(terms, weights, size=size))
        biases.append(bias)
    return Weights(documents, np.array(biases))


def _separate(
    texts: Matrix,
    members: NDArray[np.bool_],
    importance: NDArray[np.float64],
    blend: Blend,
) -> tuple[NDArray[np.float64], float]:
    """The log-count ratio is that of Wang and Manning (2012)."""
    ratio = importance[~members].sum() / importance[members].sum()
    importance = np.where(members, ratio**blend.balance, 1) * importance
    in_topic = np.repeat(members, np.diff(texts.indptr))
    inside = 1 + np.bincount(texts.indices[in_topic], minlength=texts.shape[1])
    outside = 1 + np.bincount(texts.indices[~in_topic], minlength=texts.shape[1])
    scale = np.abs(np.log(inside / inside.sum() / (outside / outside.sum()))) + 1e-3
    scale *= np.linalg.norm(texts.data) / np.linalg.norm(texts.data * scale[texts.indices])
    scaled = csr_array(
        (texts.data * scale[texts.indices], texts.indices, texts.indptr), texts.shape
    )

    plain, ratios = _fit_svm(texts, members, importance), _fit_svm(scaled, members, importance)
    centroid = blend.centroid * _centroid(texts, members * importance)
    shares = np.array([1 - blend.ratios, blend.ratios])
    return (
        shares[0] * plain.coef_[0] + shares[1] * ratios.coef_[0] * scale + centroid,
        float(shares @ [plain.intercept_[0], ratios.intercept_[0]] - (texts @ centroid).mean()),
    )


def _contests(
    texts: Matrix, labels: NDArray[np.bool_], blend: Blend
) -> dict[int, tuple[NDArray[np.float64], float]]:
    """Return each topic's share of one SVM over all topics (Crammer and Singer 2001)."""
    rows, topics = np.nonzero(labels)
    sizes = np.bincount(topics)
    if np.count_nonzero(sizes) < 3:  # With two topics it adds nothing.
        return {}
    importance = (sizes.mean() / sizes[topics]) ** blend.balance / labels.sum(axis=1)[rows] ** 0.5
    svm = _fit_svm(texts[rows], topics, importance, multi_class="crammer_singer")
    return {
        int(topic): (blend.contest * weights, blend.contest * float(bias))
        for topic, weights, bias in zip(svm.classes_, svm.coef_, svm.intercept_, strict=True)
    }


def _centroid(texts: Matrix, importance: NDArray[np.float64]) -> NDArray[np.float64]:
    total: NDArray[np.float64] = importance @ texts
    return total / max(float(np.linalg.norm(total)), 1e-12)


def _fit_svm(
    texts: Matrix, classes: NDArray[Any], importance: NDArray[np.float64], **options: str
) -> Any:
    from sklearn.exceptions import ConvergenceWarning
    from sklearn.svm import LinearSVC

    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
        svm = LinearSVC(C=_COST, dual=True, tol=0.1, random_state=0, **options)
        return svm.fit(texts, classes, sample_weight=importance)
