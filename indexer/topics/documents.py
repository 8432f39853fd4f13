"""Topic documents: how weights become one, and how a batch is scored against them all."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from licet.indexer.engines.interface import TermVector
from licet.indexer.terms.tokens import SparseRows
from licet.indexer.terms.vocabulary import WEIGHT_STEP

if TYPE_CHECKING:
    from scipy.sparse import csr_array

BATCH = 4000  # Texts to score at once: enough to be quick, and few enough to stay small.
_SIGNIFICANT_BITS = 9  # All that a server's rank_features field keeps.
# A term in fewer topics than this is cheaper to look up than to hold a full row for.
_LEAST_TOPICS_OF_A_DENSE_TERM = 8


def topic_document(
    terms: NDArray[np.integer], weights: NDArray[np.floating], *, size: int
) -> TermVector:
    """Keep the `size` weights furthest from zero, rounded so that every engine holds them exactly.

    `terms` is ascending.
    """
    if len(weights) > size:
        kept = np.sort(np.argsort(-np.abs(weights), kind="stable")[:size])
        terms, weights = terms[kept], weights[kept]
    fractions, exponents = np.frexp(weights)
    short = np.ldexp(np.rint(np.ldexp(fractions, _SIGNIFICANT_BITS)), exponents - _SIGNIFICANT_BITS)
    rounded = (np.rint(short / WEIGHT_STEP) * WEIGHT_STEP).astype(np.float32)
    return TermVector(terms[rounded != 0].astype(np.int32), rounded[rounded != 0])


def document_matrix(documents: Sequence[TermVector], width: int) -> "csr_array[np.float32]":
    """Stack documents as the rows of a matrix."""
    return SparseRows(
        np.cumsum([0, *(len(document.terms) for document in documents)], dtype=np.int32),
        np.concatenate([document.terms for document in documents]),
        np.concatenate([document.weights for document in documents]),
        width,
    ).matrix()


class BatchScorer:
    """Gives the dot products that an engine's searcher gives, for many queries at once."""

    def __init__(self, documents: Sequence[TermVector], width: int) -> None:
        by_term = document_matrix(documents, width).T.tocsr(copy=True)
        topics = np.diff(by_term.indptr)
        is_dense = topics >= _LEAST_TOPICS_OF_A_DENSE_TERM
        # Row 0 is all zeros, and stands for every term that has no dense row.
        self._dense_rows = (np.cumsum(is_dense) * is_dense).astype(np.int32)
        self._dense = np.vstack(
            [np.zeros(len(documents), np.float32), by_term[np.flatnonzero(is_dense)].toarray()]
        )
        by_term.data[np.repeat(is_dense, topics)] = 0
        by_term.eliminate_zeros()
        self._sparse = by_term

    def score(self, queries: "csr_array[np.float32]") -> NDArray[np.float32]:
        """Return one row for each query and one column for each document."""
        dense_rows = self._dense_rows[queries.indices]
        common = SparseRows(queries.indptr, dense_rows, queries.data, len(self._dense))
        raw: NDArray[np.float32] = (queries @ self._sparse).toarray()
        raw += common.matrix() @ self._dense
        return raw

    def nearest(
        self, queries: "csr_array[np.float32]"
    ) -> tuple[NDArray[np.int64], NDArray[np.float32]]:
        """Return each query's best document and its product, in bounded memory."""
        places, products = [], []
        for start in range(0, queries.shape[0], BATCH):
            raw = self.score(queries[start : start + BATCH])
            places.append(raw.argmax(axis=1))
            products.append(raw.max(axis=1))
        return np.concatenate(places), np.concatenate(products)
