"""A corpus's commonest words, and its most and least similar pairs of words."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from licet.retrieval.studies.lsa.space import Space, cosines, require_words

_BLOCK_CELLS = 2**21  # 8 MB of cosines at a time, however many pairs there are.

_Ranked = list[tuple[float, int, int]]


@dataclass(frozen=True)
class WordCount:
    word: str
    count: int


@dataclass(frozen=True)
class WordPair:
    first: str
    second: str
    cosine: float


@dataclass(frozen=True)
class Extremes:
    dimensions: int  # 0 means unreduced.
    words_compared: int
    commonest: tuple[WordCount, ...]
    most_similar: tuple[WordPair, ...]
    least_similar: tuple[WordPair, ...]


def find_extremes(
    space: Space, *, dimensions: int | None = None, top: int = 10, min_count: int | None = None
) -> Extremes:
    """Compare every pair of the words that are in `min_count` distinct paragraphs or more.

    Each list starts with its most extreme entry, and ties are in alphabetical order.
    """
    require_words(space)
    ids = space.frequent(min_count)
    vectors = space.vectors(dimensions)[ids]
    highest: _Ranked = []
    lowest: _Ranked = []
    height = max(1, _BLOCK_CELLS // max(1, len(ids)))
    for start in range(0, len(ids), height):
        block = cosines(vectors[start : start + height], vectors[start:])
        block[np.tril_indices(len(block))] = np.nan  # Each pair once, and no word with itself.
        highest = _merge_lowest(highest, -block, start, top)
        lowest = _merge_lowest(lowest, block, start, top)

    def pairs(ranked: _Ranked, sign: int) -> tuple[WordPair, ...]:
        return tuple(
            WordPair(space.words[ids[first]], space.words[ids[second]], round(sign * value, 5))
            for value, first, second in ranked
        )

    commonest = np.argsort(-space.counts, kind="stable")[:top]
    return Extremes(
        space.usable(dimensions),
        len(ids),
        tuple(WordCount(space.words[n], int(space.counts[n])) for n in commonest),
        pairs(highest, -1),
        pairs(lowest, 1),
    )


def _merge_lowest(so_far: _Ranked, block: NDArray[np.float32], start: int, top: int) -> _Ranked:
    """Keep the `top` lowest cells. Blocks come in order, so a later tie never wins."""
    bar = so_far[-1][0] if so_far and len(so_far) == top else np.inf
    cells = np.flatnonzero(block < bar)
    cells = cells[np.argsort(block.flat[cells], kind="stable")[:top]]
    rows, columns = np.divmod(cells, block.shape[1])
    found = zip(
        block.flat[cells].tolist(), (rows + start).tolist(), (columns + start).tolist(), strict=True
    )
    return sorted([*so_far, *found])[:top]
