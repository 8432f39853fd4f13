"""Make topic documents from groups of texts."""

from itertools import pairwise

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array
from scipy.sparse.linalg import LinearOperator, cg

from licet.indexer.engines.interface import TermVector
from licet.indexer.topics.documents import BatchScorer, topic_document
from licet.indexer.topics.weights import Matrix

# Chosen by cross-validation on the training parts of CUAD and LiDetector.
_FLATTENING = 0.6  # The power of a centroid's weights, so that its lesser terms count too.
_CONTRAST, _ROUGHLY = 0.7, 0.05  # The regression's weight beside the centroid, and its tolerance.
# More terms classify a little better, and cost time in every engine.
_FEWEST_TERMS, _MOST_TERMS, _TERMS_IN_ALL = 200, 1000, 100_000
_TIGHTENING_ROUNDS = 24  # Chosen for uniformity on terms of service,
# and these on the reference corpus, with no topic left to swallow the rest.
_CORE_SHARE, _SMALLEST_CORE = 0.15, 3
_USUAL_CORE_COSINE = 0.385


def centroid_documents(vectors: Matrix, groups: NDArray[np.int64]) -> list[TermVector]:
    """Return each group's centroid at unit length, so that a product with a text is a cosine."""
    _, groups = np.unique(groups, return_inverse=True)
    members = csr_array((np.ones(len(groups), np.float32), (groups, np.arange(len(groups)))))
    return _documents((members @ vectors).power(_FLATTENING))


def contrasted_documents(vectors: Matrix, emphasized: Matrix, members: Matrix) -> list[TermVector]:
    """Add to each group's centroid the terms that tell it from the others, by a ridge regression.

    `members` has a row of each group's weights for the texts.
    """
    from sklearn.preprocessing import normalize

    centroids = normalize((members @ emphasized).power(_FLATTENING))
    used = np.flatnonzero(np.bincount(vectors.indices) >= 2)
    texts, shares = vectors[:, used], normalize(members.T, "l1").toarray().astype(np.float32)

    def product(flat: NDArray[np.float32]) -> NDArray[np.float32]:
        return np.ravel(texts @ (texts.T @ flat.reshape(shares.shape))) + flat

    # All groups are solved as one system, at a fraction of the cost of one after another.
    system = LinearOperator((shares.size, shares.size), product, dtype=np.float32)
    solved = cg(system, shares.ravel(), rtol=_ROUGHLY)[0].reshape(shares.shape)
    telling = csr_array((texts.T @ solved).T.clip(0))
    telling = csr_array((telling.data, used[telling.indices], telling.indptr), centroids.shape)
    return _documents(csr_array(centroids + _CONTRAST * normalize(telling)))


def _documents(rows: Matrix) -> list[TermVector]:
    rows.sort_indices()
    size = int(np.clip(_TERMS_IN_ALL // rows.shape[0], _FEWEST_TERMS, _MOST_TERMS))
    documents = []
    for start, end in pairwise(rows.indptr):
        weights = rows.data[start:end] / np.linalg.norm(np.sort(rows.data[start:end])[-size:])
        documents.append(topic_document(rows.indices[start:end], weights, size=size))
    return documents


def tighten(vectors: Matrix, documents: list[TermVector]) -> list[TermVector]:
    """Draw each topic to its core, so that it stands for one pattern of wording.

    A topic whose core is very alike is scaled down, and so asks a closer match of every text.
    None is scaled up, so a score never promises more than its cosine does.
    """
    for _ in range(_TIGHTENING_ROUNDS):
        nearest, products = BatchScorer(documents, vectors.shape[1]).nearest(vectors)
        order = np.lexsort((-products, nearest))
        sizes = np.bincount(nearest)
        ranks = np.arange(len(order)) - np.repeat(np.cumsum(sizes) - sizes, sizes)
        core = order[ranks < np.maximum(_SMALLEST_CORE, _CORE_SHARE * sizes[nearest[order]])]
        _, groups = np.unique(nearest[core], return_inverse=True)
        documents = centroid_documents(vectors[core], groups)
        cosines = BatchScorer(documents, vectors.shape[1]).score(vectors[core])
        typical = np.bincount(groups, cosines[np.arange(len(core)), groups]) / np.bincount(groups)
        scales = _USUAL_CORE_COSINE / np.maximum(typical, _USUAL_CORE_COSINE)
        documents = [
            topic_document(document.terms, document.weights * scale, size=len(document.terms))
            for document, scale in zip(documents, scales, strict=True)
        ]
    return documents
