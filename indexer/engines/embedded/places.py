"""Every occurrence of a sentence as one row of an array, so that a search can count them all."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

# In the order of their documents' names, and of their places in each.
PLACE = np.dtype(
    [("reading", "<u4"), ("document", "<u4"), ("ordinal", "<u4"), ("key", "<i8"), ("heading", "?")]
)
SELECT_PLACES = """
SELECT reading, document, ordinal, repeat_key, heading
FROM documents CROSS JOIN places ON document = documents.id
CROSS JOIN readings ON readings.id = reading
ORDER BY name, ordinal
"""


class Ranked(NamedTuple):
    document: int
    ordinal: int
    score: int
    also_in: list[int]


def rank_places(
    matches: NDArray[Any], scores: NDArray[np.int64], limit: int, *, by_document: bool
) -> Iterator[Ranked]:
    """Yield the best of each sentence's repeats or of each document, given each reading's score."""
    ranked = matches[np.argsort(-scores[matches["reading"]], kind="stable")]
    firsts = np.unique(ranked["document" if by_document else "key"], return_index=True)[1]
    best = ranked[np.sort(firsts)[:limit]]
    holders: dict[int, dict[int, None]] = {key: {} for key in best["key"].tolist()}
    for _, document, _, key, _ in matches[np.isin(matches["key"], best["key"])].tolist():
        holders[key][document] = None
    for reading, document, ordinal, key, _ in best.tolist():
        others = [each for each in holders[key] if each != document]
        yield Ranked(document, ordinal, int(scores[reading]), others)
