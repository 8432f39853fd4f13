"""Split rows for cross-validation."""

from collections import Counter
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray


def assign_folds(
    rows: Sequence[tuple[str | None, str]], count: int, seed: int
) -> NDArray[np.int64]:
    """Give each (document, text) a fold, keeping documents whole and folds about equal in size.

    With no document, or only one in all, it is equal texts that stay together.
    """
    several = len({document for document, _ in rows}) > 1
    groups = [(several and document) or text for document, text in rows]
    sizes = Counter(groups)
    names = sorted(sizes)
    shuffled = [names[place] for place in np.random.default_rng(seed).permutation(len(names))]
    totals = [0] * count
    folds = {}
    for name in sorted(shuffled, key=lambda name: -sizes[name]):
        folds[name] = totals.index(min(totals))
        totals[folds[name]] += sizes[name]
    return np.array([folds[name] for name in groups], np.int64)
