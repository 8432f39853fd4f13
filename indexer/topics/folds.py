"""Split rows for cross-validation."""

from collections import Counter
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray


def assign_folds(groups: Sequence[str], count: int, seed: int) -> NDArray[np.int64]:
    """Give each row a fold, keeping each group whole and the folds about equal in size."""
    sizes = Counter(groups)
    names = sorted(sizes)
    shuffled = [names[place] for place in np.random.default_rng(seed).permutation(len(names))]
    totals = [0] * count
    folds = {}
    for name in sorted(shuffled, key=lambda name: -sizes[name]):
        folds[name] = totals.index(min(totals))
        totals[folds[name]] += sizes[name]
    return np.array([folds[name] for name in groups], np.int64)
