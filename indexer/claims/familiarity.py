"""How much of a sentence's wording the reader has met in remarks that were labelled harmless.

So small a network still doubts one in ten of the remarks that it was taught. Wording that it has
met counts in a sentence's favor, and a few new words undo that, since they may be a rider.
"""

from collections.abc import Iterable
from functools import cache
from math import exp
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from licet.indexer.claims.pieces import HEADING, Pieces

FAMILIAR = Path(__file__).with_name("familiar.npz")
_MOST_FAVOR = 5.0  # In log odds. Each new run of pieces halves it.
_BEYOND_FAVOR = 0.9997  # Such a sentence stays surely suspect, whatever its wording.
_RUN = 5  # Pieces. Of shorter runs, "See the full terms" can be put together.
_FACTORS = np.array([pow(40_503, at + 1, 2**32) for at in range(_RUN)], np.int64)


def favored(chance: float, pieces: Pieces) -> float:
    """Lower the network's `chance` that a sentence is more than a remark, as far as it is known."""
    if chance >= _BEYOND_FAVOR:
        return chance
    known, own = _familiar(), _runs(pieces)
    new = np.count_nonzero(known.take(known.searchsorted(own), mode="clip") != own)
    favor = _MOST_FAVOR * (1 - new / len(own)) * 0.5**new
    return chance / (chance + (1 - chance) * exp(favor))


def save_familiar(remarks: Iterable[Pieces]) -> None:
    np.savez(FAMILIAR, runs=np.unique(np.concatenate([*map(_runs, remarks)])))


def _runs(pieces: Pieces) -> NDArray[np.uint32]:
    """Hash each run of pieces in the lead-in and the sentence, with a mark at each end."""
    below = pieces.parts.count(HEADING) - 1  # The last piece is marked so too.
    ids = np.array([pieces.ids[0], *pieces.ids[below:]], np.int64)
    return np.convolve(ids, _FACTORS[: len(ids)], "valid").astype(np.uint32)


@cache
def _familiar() -> NDArray[np.uint32]:
    with np.load(FAMILIAR) as arrays:
        runs: NDArray[np.uint32] = arrays["runs"]
    return runs
