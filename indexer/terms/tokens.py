"""Tokenise a whole batch of texts at once, and count what each text holds."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import count
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from licet.indexer.terms.words import words

if TYPE_CHECKING:
    from scipy.sparse import csr_array

_BOUNDARY = b"\xff"  # Never part of UTF-8, so no text can hold it.
_MARKS = re.compile("[‘’“”–—•§©®]")  # All that keeps most other texts from being ASCII.
_FOLD = bytes(
    byte
    if byte >= 128
    else ord(chr(byte).lower() if chr(byte).isalnum() or byte == ord("_") else " ")
    for byte in range(256)
)


@dataclass(frozen=True)
class Tokens:
    """The `words` of many texts, end to end."""

    words: list[str]  # Distinct, in order of first use.
    ids: NDArray[np.int64]  # Each token's place in `words`.
    rows: NDArray[np.int64]  # The text that each token is in, ascending.
    texts: int


@dataclass(frozen=True)
class SparseRows:
    """A compressed sparse row matrix that does not need SciPy, whose import is slow."""

    starts: NDArray[np.int32]
    columns: NDArray[np.int32]  # Ascending within a row.
    values: NDArray[np.float32]
    width: int

    def __len__(self) -> int:
        return len(self.starts) - 1

    def rows(self) -> NDArray[np.int64]:
        """Return the row of each value."""
        return np.repeat(np.arange(len(self)), np.diff(self.starts))

    def matrix(self) -> "csr_array[np.float32]":
        from scipy.sparse import csr_array

        return csr_array((self.values, self.columns, self.starts), shape=(len(self), self.width))


def tokenize(texts: Sequence[str]) -> Tokens:
    """Find the same words as `words` does, several times as fast."""
    plain = (text if text.isascii() else _MARKS.sub(" ", text) for text in texts)
    encoded = [
        (text if text.isascii() and "_" not in text else " ".join(words(text))).encode()
        for text in plain
    ]
    pieces = (b" " + _BOUNDARY + b" ").join(encoded).translate(_FOLD).split()
    known: dict[bytes, int] = defaultdict(count().__next__, {_BOUNDARY: -1})
    ids = np.fromiter(map(known.__getitem__, pieces), np.int64, len(pieces))
    is_word = ids >= 0
    distinct = [word.decode() for word in list(known)[1:]]
    return Tokens(distinct, ids[is_word], np.cumsum(~is_word, dtype=np.int64)[is_word], len(texts))


def count_cells(
    rows: NDArray[np.integer[Any]], columns: NDArray[np.integer[Any]], shape: tuple[int, int]
) -> SparseRows:
    """Count how often each (row, column) occurs."""
    height, width = shape
    cells, counts = np.unique(rows.astype(np.int64) << 32 | columns, return_counts=True)
    starts = np.searchsorted(cells, np.arange(height + 1, dtype=np.int64) << 32)
    return SparseRows(
        starts.astype(np.int32),
        (cells & 0xFFFFFFFF).astype(np.int32),
        counts.astype(np.float32),
        width,
    )
