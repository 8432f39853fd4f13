"""The truncated singular value decomposition behind every use of Latent Semantic Analysis."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array


@dataclass(frozen=True)
class Decomposition:
    """matrix ≈ rows @ diag(values) @ columns.T, largest value first."""

    rows: NDArray[np.float32]
    values: NDArray[np.float32]
    columns: NDArray[np.float32]


def decompose(matrix: "csr_array[np.float32]", dimensions: int, *, seed: int = 0) -> Decomposition:
    """Keep `dimensions` singular values, or as many as the matrix has (Halko et al. 2011)."""
    from sklearn.utils.extmath import randomized_svd

    rows, values, columns = randomized_svd(
        matrix, min(dimensions, *matrix.shape), n_iter=4, random_state=seed
    )
    return Decomposition(rows, values, columns.T)


def unit_rows(vectors: NDArray[np.float32]) -> NDArray[np.float32]:
    """Scale each row to length 1. A row of zeros stays."""
    lengths = np.linalg.norm(vectors, axis=1, keepdims=True)
    scaled: NDArray[np.float32] = vectors / np.maximum(lengths, 1e-12)
    return scaled
