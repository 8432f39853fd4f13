"""From dense vectors to topic documents: smooth, cluster, and keep each cluster's centroid."""

import warnings
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array
from threadpoolctl import threadpool_limits

from licet.indexer.engines.interface import TermVector
from licet.indexer.settings import Settings
from licet.indexer.terms.svd import unit_rows
from licet.indexer.topics.methods.centroids import centroid_documents, contrasted_documents, tighten
from licet.indexer.topics.methods.interface import Material
from licet.indexer.topics.weights import Matrix

# Chosen by cross-validation on the training parts of CUAD and LiDetector.
_HINT_WEIGHT = 0.35
_HINT_EMPHASIS = 3
_NEIGHBORS = 12
_NEARLY, _SOFTNESS = 0.3, 0.1  # Differences of cosines.
# Neighbors cost the square of the count. The other texts join the nearest cluster afterwards.
_MOST_CLUSTERED = 12_000
_BLOCK = 1000
_ROUNDS, _SEEDING_ROUNDS = 50, 8


def clustered_documents(
    material: Material, points: NDArray[np.float32], count: int, settings: Settings
) -> list[TermVector]:
    """Cluster texts by their `points`, and describe each cluster by its texts' terms."""
    vectors, hints = material.vectors, material.hints
    if hints is not None:
        leanings = (vectors @ hints.T).toarray()
        points = np.hstack([points, _HINT_WEIGHT * (leanings - leanings.mean(axis=0))])
        emphasis = 1 + _HINT_EMPHASIS * hints.max(axis=0).toarray().clip(0)
        vectors = vectors.multiply(emphasis).tocsr()
    points = unit_rows(points)
    if settings.unit == "relation":  # Sentences are grouped by subject, and relations by pattern.
        clusters, _ = _cluster(points, count, settings.seed)
        return tighten(vectors, centroid_documents(vectors, clusters))
    if settings.topics is None:
        # These are only seeds for sifting: many and small, which smoothing would blur.
        means = _fit_means(points, count, settings.seed, "random", _SEEDING_ROUNDS)
        return centroid_documents(vectors, means.labels_)
    clusters, smoothed = _cluster(points, count, settings.seed)
    return contrasted_documents(material.vectors, vectors, _shares(smoothed, clusters))


def _shares(points: NDArray[np.float32], clusters: NDArray[np.int64]) -> Matrix:
    """Let a text that is nearly as close to another cluster lend that one its terms too."""
    _, clusters = np.unique(clusters, return_inverse=True)
    own = csr_array((np.ones(len(points), np.float32), (clusters, np.arange(len(points)))))
    cosines = unit_rows(own @ points) @ points.T
    cosines -= cosines.max(axis=0)
    columns = csr_array(np.where(cosines > -_NEARLY, np.exp(cosines / _SOFTNESS), 0))
    return csr_array(own + columns)


def _cluster(
    points: NDArray[np.float32], count: int, seed: int
) -> tuple[NDArray[np.int64], NDArray[np.float32]]:
    """Return each point's cluster, and where it was moved to. The points have unit length."""
    size = max(_MOST_CLUSTERED, 2 * count)
    chosen = np.sort(np.random.default_rng(seed).permutation(len(points))[:size])
    points = points.copy()
    points[chosen] = _smooth(points[chosen])
    means = _fit_means(points[chosen], count, seed, "k-means++", _ROUNDS)
    clusters: NDArray[np.int64] = means.predict(points).astype(np.int64)
    clusters[chosen] = means.labels_
    return clusters, points


def _fit_means(points: NDArray[np.float32], count: int, seed: int, start: str, rounds: int) -> Any:
    from sklearn.cluster import KMeans
    from sklearn.exceptions import ConvergenceWarning

    # It warns when there are fewer distinct points than clusters; empty ones are dropped.
    quiet = warnings.catch_warnings(action="ignore", category=ConvergenceWarning)
    with quiet, threadpool_limits(1):  # Threads would add up in a different order on each run.
        return KMeans(count, init=start, n_init=1, max_iter=rounds, random_state=seed).fit(points)


def _smooth(points: NDArray[np.float32]) -> NDArray[np.float32]:
    """Move each point toward its neighbors, so that clusters follow subjects more than wording."""
    neighbors = min(_NEIGHBORS, len(points) // 40)
    if neighbors < 2:
        return points
    nearest = np.vstack([
        np.argpartition(points[start : start + _BLOCK] @ -points.T, neighbors)[:, :neighbors].copy()
        for start in range(0, len(points), _BLOCK)
    ])  # fmt: skip
    # A point's own share keeps points with the same neighbors distinct.
    return unit_rows(points[nearest].sum(axis=1) + points)
