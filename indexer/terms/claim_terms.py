"""The weighted terms, written `topic/stance/party`, that stand beside a sentence's stems.

This is learned sparse expansion, as in SPLADE (Formal et al. 2021).
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import chain, pairwise

import numpy as np
from numpy.typing import NDArray

# Chosen by cross-validation on the training parts of CUAD, LiDetector and UNFAIR-ToS.
_SCALE = 0.35  # Beside stems of length 1.
_POWER = 0.3  # The claims that a sentence nearly makes also say what it is about.
_FAINTEST = 3e-4  # A lesser chance gives no term.
_STEPS = 1024  # In a weight of 1. A query keeps no finer ones.


@dataclass(frozen=True)
class Impressions:
    """What the reader makes of some texts, with a row for each."""

    terms: tuple[str, ...]
    chances: NDArray[np.float16]  # A column for each of `terms`.
    # The reader's pooled states. They change with its weights, so an index must not store them.
    states: NDArray[np.float16]
    harmless: NDArray[np.bool_]  # Whether a text is recognized as a mere remark.


# Gives the impressions of any texts, and reads none that has been read already.
Impress = Callable[[Sequence[str]], Impressions]


def claim_weights(impressions: Impressions, terms: Sequence[str]) -> NDArray[np.float64]:
    """Return a column for each of `terms`. One that today's reader lacks weighs nothing."""
    chances = impressions.chances.astype(np.float64)
    weights = _SCALE * (chances**_POWER - _FAINTEST**_POWER).clip(0)
    columns = {term: place for place, term in enumerate(impressions.terms)}
    padded = np.hstack([weights, np.zeros((len(weights), 1))])
    return padded[:, [columns.get(term, -1) for term in terms]]


def claim_codes(impressions: Impressions, terms: Sequence[str]) -> list[tuple[int, ...]]:
    """Give each text a number for each claim term: its place in `terms`, and its weight."""
    steps = np.rint(claim_weights(impressions, terms) * _STEPS).astype(np.int64)
    rows, columns = np.nonzero(steps)
    codes = (columns * _STEPS + steps[rows, columns]).tolist()
    starts = np.searchsorted(rows, np.arange(len(steps) + 1)).tolist()
    return [tuple(codes[start:end]) for start, end in pairwise(starts)]


def from_codes(codes: Sequence[Sequence[int]], terms: tuple[str, ...]) -> Impressions:
    """Return the chances that give the codes' weights. No text has a state or is harmless."""
    columns, steps = np.divmod(np.fromiter(chain.from_iterable(codes), np.int64), _STEPS)
    rows = np.repeat(np.arange(len(codes)), np.array(list(map(len, codes)), np.int64))
    chances = np.zeros((len(codes), len(terms)), np.float16)
    chances[rows, columns] = (steps / _STEPS / _SCALE + _FAINTEST**_POWER) ** (1 / _POWER)
    return Impressions(terms, chances, chances[:, :0], np.zeros(len(codes), bool))
