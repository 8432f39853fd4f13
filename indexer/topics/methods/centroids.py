"""Make topic documents from groups of texts."""

from itertools import pairwise

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from licet.indexer.engines.interface import TermVector
from licet.indexer.topics.documents import BatchScorer, topic_document
from licet.indexer.topics.weights import Matrix

# Chosen by cross-validation on the training parts of CUAD and LiDetector.
_FLATTENING = 0.6  # The power of a centroid's weights, so that its lesser terms count too.
# More terms classify a little better, and cost time in every engine.
_FEWEST_TERMS, _MOST_TERMS, _TERMS_IN_ALL = 200, 1000, 100_000
# Chosen for uniformity on the reference corpus, with no topic left to swallow the rest.
_TIGHTENING_ROUNDS = 12
_CORE_SHARE, _SMALLEST_CORE = 0.15, 3
_USUAL_CORE_COSINE = 0.385


def centroid_documents(vectors: Matrix, groups: NDArray[np.int64]) -> list[TermVector]:
    """Return each group's centroid at unit length, so that a product with a text is a cosine."""
    _, groups = np.unique(groups, return_inverse=True)
    members = csr_array((np.ones(len(groups), np.float32), (groups, np.arange(len(groups)))))
    return weighted_documents(vectors, members)


def weighted_documents(vectors: Matrix, members: Matrix) -> list[TermVector]:
    """Do as `centroid_documents` does, given a row of each group's weights for the texts."""
    sums = members @ vectors
    sums.sort_indices()
    size = int(np.clip(_TERMS_IN_ALL // sums.shape[0], _FEWEST_TERMS, _MOST_TERMS))
    documents = []
    for start, end in pairwise(sums.indptr):
        weights = sums.data[start:end] ** _FLATTENING
        weights /= np.linalg.norm(np.sort(weights)[-size:])
        documents.append(topic_document(sums.indices[start:end], weights, size=size))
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
