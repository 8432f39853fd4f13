"""How an index chooses its own default cutoff, and says so."""

import numpy as np
from numpy.typing import NDArray

_LEAST_FIT = 0.15  # Below this a topic is far likelier wrong than right.
# Among a catalogue's many topics, one comes near by chance more often. Discovery keeps to it too.
LEAST_SURE_FIT = 0.3
_CANDIDATES = np.arange(round(100 * _LEAST_FIT), 96) / 100
_OFF_TOPIC_PASSING = 0.04  # The built-in lines are written to be hard: many use legal words.
_FEWEST_EXAMPLES = 30
# The best F1 is at half of itself (Lipton et al. 2014), and it is usually about 0.7.
_BESIDE_A_CORPUS = 0.35


def cutoff_from_labels(
    nearest: NDArray[np.int64],
    scores: NDArray[np.float64],
    labels: NDArray[np.bool_],
    unlabelled: int,
) -> tuple[float, str]:
    """Choose by the F1 of held-out examples, weighing every topic alike.

    Beside a corpus that would be too low, since the examples are richer in topics than it is.
    """
    if unlabelled:
        fitted = f"{len(labels):,} cross-validated rows and {unlabelled:,} unlabelled sentences"
        return _BESIDE_A_CORPUS, f"the usual best for F1, with scores fitted to {fitted}"
    if len(labels) < _FEWEST_EXAMPLES:
        return _LEAST_FIT, f"the least default, since {len(labels)} rows are too few to choose by"
    right = labels[np.arange(len(labels)), nearest] & (nearest >= 0)
    wanted = np.where(right, nearest, np.where(labels.any(axis=1), labels.argmax(axis=1), -1))

    def per_topic(topics: NDArray[np.int64]) -> NDArray[np.int64]:
        return np.bincount(topics + 1, minlength=labels.shape[1] + 1)[1:]

    f1 = [
        np.mean(
            2 * per_topic(nearest[right & (scores >= cutoff)])
            / (per_topic(nearest[scores >= cutoff]) + per_topic(wanted)).clip(1)
        )
        for cutoff in _CANDIDATES
    ]  # fmt: skip
    # Averaged with its neighbors, so that one lucky row does not decide.
    steady = np.convolve(np.pad(f1, 10, mode="edge"), np.ones(21) / 21, mode="valid")
    cutoff = float(_CANDIDATES[steady.argmax()])
    return cutoff, f"the best macro-F1 over {len(labels):,} cross-validated rows"


def cutoff_from_off_topic(scores: NDArray[np.float64], *, sure: bool) -> tuple[float, str]:
    """Choose the lowest cutoff that declines nearly all everyday text."""
    least = LEAST_SURE_FIT if sure else _LEAST_FIT
    passing = (scores[:, None] >= _CANDIDATES).mean(axis=0)
    enough = (passing <= _OFF_TOPIC_PASSING) & (least <= _CANDIDATES)
    place = enough.argmax() if enough.any() else -1
    return float(_CANDIDATES[place]), (
        f"the lowest from {least} up that declines {1 - _OFF_TOPIC_PASSING:.0%} of "
        f"{len(scores):,} held-out everyday sentences (it declines {1 - passing[place]:.1%})"
    )
