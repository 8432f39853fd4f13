"""Tell clauses from the titles, addresses, credits and translations that stand among them."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from licet.indexer.reading.language import is_english
from licet.indexer.tagging import tag
from licet.indexer.terms.claim_terms import Impressions

_FEWEST_WORDS = 4
_LIKELY = 0.5
_FINITE_VERBS = frozenset({"MD", "VB", "VBD", "VBP", "VBZ"})  # The bare form gives an order.


def are_clauses(texts: Sequence[str], impressions: Impressions) -> NDArray[np.bool_]:
    """A clause is English, and makes a claim, or else has a verb and is no harmless remark.

    The words that open a list are left out, since they are read with each of its items.
    """
    is_whole = np.array([
        len(text.split()) >= _FEWEST_WORDS and not text.endswith(":") and is_english(text)
        for text in texts
    ], bool)  # fmt: skip
    is_form = np.array(["/" in term for term in impressions.terms])
    found: NDArray[np.bool_] = is_whole & (impressions.chances[:, is_form] >= _LIKELY).any(axis=1)
    open_rows = np.flatnonzero(is_whole & ~found & ~impressions.harmless)
    tagged = tag([texts[row] for row in open_rows.tolist()])
    found[open_rows] = [not _FINITE_VERBS.isdisjoint(each.tags) for each in tagged]
    return found
