"""Small summaries of documents, by which the one nearest to a text is found without reading any.

The sketch is a one-permutation MinHash (Li, Owen and Zhang 2012) of runs of three words.
"""

from collections.abc import Iterable, Sequence

import numpy as np
from numpy.typing import NDArray
from xxhash import xxh3_64_intdigest

from licet.indexer.records import Sentence
from licet.indexer.terms.tokens import tokenize

_BINS = 256
_RUN = 3
_MIX = np.uint64(0x9E3779B97F4A7C15)


def shingles(sentences: Iterable[Sentence]) -> NDArray[np.uint64]:
    """Hash each distinct run of three words, whatever the case, wrapping or punctuation."""
    tokens = tokenize([sentence.text for sentence in sentences])
    word_hashes = [xxh3_64_intdigest(word.encode()) for word in tokens.words]
    hashes = np.array(word_hashes, np.uint64)[tokens.ids]
    runs = hashes
    for shift in range(1, min(_RUN, len(hashes))):
        runs = (runs[:-1] * _MIX) ^ hashes[shift:]
    runs = np.sort(runs)
    first = np.ones(len(runs), np.bool_)
    first[1:] = runs[1:] != runs[:-1]
    return runs[first]


def sketch(hashes: NDArray[np.uint64]) -> bytes:
    """Keep 16 bits of the least of the ascending `hashes` in each bin; 0 marks an empty bin."""
    bins, least = np.unique(hashes >> np.uint64(56), return_index=True)
    values = np.zeros(_BINS, "<u2")
    values[bins] = np.maximum(hashes[least] & np.uint64(0xFFFF), 1)
    return values.tobytes()


def stack_sketches(sketches: Sequence[bytes]) -> NDArray[np.uint16]:
    return np.frombuffer(b"".join(sketches), "<u2").reshape(-1, _BINS)


def resemblances(one: bytes, others: NDArray[np.uint16]) -> NDArray[np.float64]:
    """Estimate the Jaccard similarity of one document's shingles with each of the others'."""
    values = stack_sketches([one])
    shared = np.count_nonzero((others == values) & (values != 0), axis=1)
    estimate: NDArray[np.float64] = shared / np.count_nonzero(others | values, axis=1).clip(1)
    return estimate
