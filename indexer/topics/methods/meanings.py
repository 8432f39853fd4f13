"""Place texts by what the reader makes of them, so that a cosine says how alike they are."""

import numpy as np
from numpy.typing import NDArray

from licet.indexer.terms.claim_terms import Impressions, claim_weights
from licet.indexer.terms.svd import unit_rows

# Chosen by cross-validation on the training parts of CUAD and LiDetector.
_STATE_DIMENSIONS, _CLAIM_DIMENSIONS = 64, 48
_CLAIM_WEIGHT = 0.75
_WHITENING = 0.25  # The power of its variance that divides a direction. 0.5 would make all equal.
_TEXTS_A_DIMENSION, _FEWEST_DIMENSIONS = 4, 8
# In texts. The mean of a few is partly their own subject, so not all of it is taken away.
_DOUBT = 20


def reader_meanings(impressions: Impressions, rows: NDArray[np.int64]) -> NDArray[np.float32]:
    """Return a unit vector for each of one or more `rows`."""
    states = _principal(impressions.states[rows], _STATE_DIMENSIONS, _WHITENING)
    claims = _principal(claim_weights(impressions, impressions.terms)[rows], _CLAIM_DIMENSIONS, 0)
    return unit_rows(np.hstack([states, _CLAIM_WEIGHT * claims]))


def _principal(rows: NDArray[np.floating], most: int, whitening: float) -> NDArray[np.float32]:
    """All legal text points much the same way, and only the differences tell topics apart."""
    centered = rows.astype(np.float32)
    centered -= centered.sum(axis=0) / (len(rows) + _DOUBT)
    kept = min(most, max(len(rows) // _TEXTS_A_DIMENSION, _FEWEST_DIMENSIONS))
    variances, directions = np.linalg.eigh(centered.T @ centered)
    scales = variances[-kept:].clip(1e-6) ** -whitening
    return unit_rows(centered @ (directions[:, -kept:] * scales))
