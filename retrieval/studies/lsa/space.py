"""A corpus's word × paragraph matrix, and the word vectors that its decomposition gives."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from math import sqrt
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from licet.indexer.errors import LicetError
from licet.indexer.records import Document
from licet.indexer.terms.svd import decompose, unit_rows
from licet.indexer.terms.tokens import SparseRows, count_cells, tokenize
from licet.retrieval.index import Index
from licet.retrieval.studies.corpora.cache import Arrays, cached_arrays, pack_words, unpack_words
from licet.retrieval.studies.corpora.languages import find_language
from licet.retrieval.studies.corpora.passages import indexed_documents, paragraphs

if TYPE_CHECKING:
    from scipy.sparse import csr_array

    Vectors = NDArray[np.float32] | csr_array[np.float32]

DEFAULT_DIMENSIONS = 300
MOST_DIMENSIONS = 2000  # The decomposition's memory grows with this, and its time with the square.

# Both powers were chosen on War and Peace. At 1, the nearest words to "army" are rare place
# names; at 2, everyday words such as "went" are near to everything.
_IDF_POWER = 1.5
_SINGULAR_VALUE_POWER = 1.5
# A text without blank lines is one paragraph, in which every word would be like every other.
_MOST_SENTENCES = 20
_CACHE_FORMAT = 2  # Raise it when the same corpus would give another space.


@dataclass(frozen=True, eq=False)
class Space:
    """The words that a corpus uses more than once, stop words aside, each with a vector."""

    language: str
    words: list[str]  # In alphabetical order, which breaks every tie.
    counts: NDArray[np.int64]  # Every occurrence.
    matrix: SparseRows  # Words × distinct paragraphs: the word's weight where it is present.
    reduced: NDArray[np.float32]  # Words × dimensions, the strongest dimension first.

    @cached_property
    def ids(self) -> dict[str, int]:
        return {word: place for place, word in enumerate(self.words)}

    @cached_property
    def spread(self) -> NDArray[np.int32]:
        """The number of distinct paragraphs that hold each word."""
        return np.diff(self.matrix.starts)

    @property
    def default_min_count(self) -> int:
        """The frequency floor, which grows with the corpus: 1 for a page, 23 for a long novel."""
        return max(1, round(sqrt(self.spread.sum()) / 20))

    def frequent(self, min_count: int | None) -> NDArray[np.intp]:
        """Return the ids of the words that are in at least `min_count` distinct paragraphs."""
        floor = self.default_min_count if min_count is None else min_count
        return np.flatnonzero(self.spread >= floor)

    def usable(self, dimensions: int | None) -> int:
        """Return `dimensions`, or all that the space has if that is fewer or none is asked for."""
        if dimensions is None:
            return int(self.reduced.shape[1])
        _check(dimensions)
        if dimensions and not self.reduced.size:
            raise LicetError("This space is unreduced.", "Build it with some dimensions.")
        return min(dimensions, int(self.reduced.shape[1]))

    def vectors(self, dimensions: int | None = None) -> "Vectors":
        """Return a row of length 1 for each word. With 0 dimensions they are unreduced."""
        if kept := self.usable(dimensions):
            return unit_rows(self.reduced[:, :kept])
        rows = self.matrix.matrix().copy()
        rows.data = np.repeat(self.spread**-0.5, self.spread).astype(np.float32)
        return rows


def cosines(first: "Vectors", second: "Vectors") -> NDArray[np.float32]:
    """Compare each row of `first` with each of `second`, to five places.

    Further places are rounding noise, which would break ties by chance.
    """
    product = first @ second.T
    dense = product if isinstance(product, np.ndarray) else product.toarray()
    return np.round(dense, 5)


def inverse_frequency(spread: NDArray[np.int32], paragraph_count: int) -> NDArray[np.float64]:
    return np.log1p(paragraph_count / spread)


def build_space(
    documents: Iterable[Document], *, dimensions: int = DEFAULT_DIMENSIONS, language: str = "en"
) -> Space:
    """Decompose a corpus (Deerwester et al. 1990). Any fewer dimensions can be read off later.

    A repeated paragraph is one column, so that boilerplate does not claim the dimensions.
    """
    _check(dimensions)
    known = find_language(language)
    repeats = Counter(
        " ".join(sentence.text for sentence in paragraph[start : start + _MOST_SENTENCES])
        for document in documents
        for paragraph in paragraphs(document)
        for start in range(0, len(paragraph), _MOST_SENTENCES)
    )
    tokens = tokenize(list(repeats))
    weights = np.fromiter(repeats.values(), np.int64)[tokens.rows]
    counts = np.bincount(tokens.ids, weights, len(tokens.words)).astype(np.int64)
    kept = [n for n in np.flatnonzero(counts > 1).tolist() if known.is_content(tokens.words[n])]
    kept.sort(key=tokens.words.__getitem__)
    places = np.full(len(tokens.words), -1)
    places[kept] = np.arange(len(kept))
    ids = places[tokens.ids]
    cells = count_cells(ids[ids >= 0], tokens.rows[ids >= 0], (len(kept), tokens.texts))
    spread = np.diff(cells.starts)
    values = np.repeat(inverse_frequency(spread, tokens.texts) ** _IDF_POWER, spread)
    matrix = SparseRows(cells.starts, cells.columns, values.astype(np.float32), cells.width)
    reduced = np.zeros((len(kept), 0), np.float32)
    if dimensions and kept:
        parts = decompose(matrix.matrix(), dimensions)
        reduced = parts.rows * parts.values**_SINGULAR_VALUE_POWER
    return Space(known.code, [tokens.words[n] for n in kept], counts[kept], matrix, reduced)


def index_space(
    index: Index, *, dimensions: int = DEFAULT_DIMENSIONS, language: str = "en"
) -> Space:
    """Return an index's space, from the cache if the index has not changed since it was built.

    A changed index is decomposed afresh, which takes less time than reading it. Folding new
    documents in would deny their subjects any dimension of their own.
    """
    _check(dimensions)
    code = find_language(language).code
    built = max(dimensions, DEFAULT_DIMENSIONS)

    def compute() -> Arrays:
        space = build_space(indexed_documents(index), dimensions=built, language=code)
        return {
            "words": pack_words(space.words),
            "counts": space.counts,
            "starts": space.matrix.starts,
            "columns": space.matrix.columns,
            "values": space.matrix.values,
            "width": np.array(space.matrix.width),
            "reduced": space.reduced,
        }

    saved = cached_arrays("lsa", f"{_CACHE_FORMAT} {index.id} {built} {code}", compute)
    matrix = SparseRows(saved["starts"], saved["columns"], saved["values"], int(saved["width"]))
    reduced = saved["reduced"][:, :dimensions]
    return Space(code, unpack_words(saved["words"]), saved["counts"], matrix, reduced)


def require_words(space: Space) -> None:
    if len(space.words) < 2 or space.matrix.width < 2:
        raise LicetError(
            "The corpus is too small to compare words in.",
            "Give one with several paragraphs, and with words that occur more than once.",
        )


def _check(dimensions: int) -> None:
    if not 0 <= dimensions <= MOST_DIMENSIONS:
        raise LicetError(
            f"Cannot keep {dimensions:,} dimensions.",
            f"Ask for 1 to {MOST_DIMENSIONS:,}, or 0 for the unreduced matrix.",
        )
