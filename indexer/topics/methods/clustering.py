"""From dense vectors to topic documents: smooth, cluster, and keep each cluster's centroid."""

import warnings

import numpy as np
from numpy.typing import NDArray
from threadpoolctl import threadpool_limits

from licet.indexer.engines.interface import TermVector
from licet.indexer.settings import Settings
from licet.indexer.terms.svd import unit_rows
from licet.indexer.topics.methods.centroids import centroid_documents, tighten
from licet.indexer.topics.methods.interface import Material

# Chosen by cross-validation on the training parts of CUAD and LiDetector.
_HINT_WEIGHT = 0.45
_HINT_EMPHASIS = 3
_NEIGHBORS = 12
# Neighbors cost the square of the count. The other texts join the nearest cluster afterwards.
_MOST_CLUSTERED = 12_000
_BLOCK = 1000
_MOST_SPREAD_STARTS = 400  # To spread more starting points apart costs more than all the rest.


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
    documents = centroid_documents(vectors, _cluster(unit_rows(points), count, settings.seed))
    # Sentences are grouped by subject, and relations by pattern.
    return tighten(vectors, documents) if settings.unit == "relation" else documents


def _cluster(points: NDArray[np.float32], count: int, seed: int) -> NDArray[np.int64]:
    """Return each point's cluster. The points have unit length."""
    from sklearn.cluster import KMeans
    from sklearn.exceptions import ConvergenceWarning

    size = max(_MOST_CLUSTERED, 2 * count)
    chosen = np.sort(np.random.default_rng(seed).permutation(len(points))[:size])
    # It warns when there are fewer distinct points than clusters; empty ones are dropped.
    quiet = warnings.catch_warnings(action="ignore", category=ConvergenceWarning)
    with quiet, threadpool_limits(1):  # Threads would add up in a different order on each run.
        start = "k-means++" if count <= _MOST_SPREAD_STARTS else "random"
        means = KMeans(count, init=start, n_init=1, max_iter=50, random_state=seed)
        means.fit(_smooth(points[chosen]))
    clusters: NDArray[np.int64] = means.predict(points).astype(np.int64)
    clusters[chosen] = means.labels_
    return clusters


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
