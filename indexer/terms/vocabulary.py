"""The terms that an index knows, and the weighted vector that it makes of any text."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from licet.indexer.engines.interface import TermVector
from licet.indexer.terms.tokens import SparseRows, Tokens, count_cells, tokenize
from licet.indexer.terms.words import stem_words

# No word holds a bracket, so these cannot collide with a stem.
NAME, NUMBER = "<name>", "<number>"
PAIR_WEIGHT = 0.5
# Weights are multiples of this. Their products then add up exactly in 32-bit floats, in any
# order, so every engine and every batch size gives the very same score.
WEIGHT_STEP = 2.0**-10


@dataclass(frozen=True)
class Vectors:
    """TF-IDF vectors of unit length, and how much of each text the vocabulary knew."""

    weights: SparseRows
    words: NDArray[np.int64]  # Names and numbers are not counted in these three.
    unknown_words: NDArray[np.int64]
    known_pairs: NDArray[np.int64]

    def __len__(self) -> int:
        return len(self.weights)

    def __getitem__(self, row: int) -> TermVector:
        span = slice(self.weights.starts[row], self.weights.starts[row + 1])
        return TermVector(self.weights.columns[span], self.weights.values[span])


@dataclass(frozen=True)
class Vocabulary:
    """Stems, then pairs of adjacent stems. Stop words stay: "may not" carries a topic's voice."""

    stems: Sequence[str]
    pairs: NDArray[np.int64]  # first * len(stems) + second, ascending.
    idf: NDArray[np.float32]
    names: frozenset[str]  # Words that stand for the placeholder.

    def __len__(self) -> int:
        return len(self.idf)

    @cached_property
    def _stem_ids(self) -> dict[str, int]:
        return dict(zip(self.stems, range(len(self.stems)), strict=True))

    def term(self, term_id: int) -> tuple[str, ...]:
        """Return the one or two stems of a term."""
        if term_id < len(self.stems):
            return (self.stems[term_id],)
        first, second = divmod(int(self.pairs[term_id - len(self.stems)]), len(self.stems))
        return self.stems[first], self.stems[second]

    def vectorize(self, texts: Sequence[str]) -> Vectors:
        """Weigh each term by (1 + log count) × IDF. A text's vector never depends on the batch."""
        tokens = tokenize(texts)
        stems = masked_stems(tokens.words, self.names)
        ids, rows, is_word = _stem_stream(tokens, stems, self._stem_ids)
        keys, pair_rows = _pair_stream(ids, rows, len(self.stems))
        distinct, inverse = np.unique(keys, return_inverse=True)
        places = np.searchsorted(self.pairs, distinct)
        found = (np.append(self.pairs, -1)[places] == distinct)[inverse]
        known = ids >= 0
        counts = count_cells(
            np.concatenate([rows[known], pair_rows[found]]),
            np.concatenate([ids[known], places[inverse[found]] + len(self.stems)]),
            (len(texts), len(self)),
        )
        return Vectors(
            self._weigh(counts),
            words=np.bincount(rows[is_word], minlength=len(texts)),
            unknown_words=np.bincount(rows[is_word & ~known], minlength=len(texts)),
            known_pairs=np.bincount(pair_rows[found], minlength=len(texts)),
        )

    @cached_property
    def _term_weights(self) -> NDArray[np.float64]:
        weights = self.idf.astype(np.float64)
        weights[len(self.stems) :] *= PAIR_WEIGHT
        return weights

    def _weigh(self, counts: SparseRows) -> SparseRows:
        values = (1 + np.log(counts.values)) * self._term_weights[counts.columns]
        rows = counts.rows()
        values /= np.sqrt(np.bincount(rows, values * values, len(counts)))[rows] * WEIGHT_STEP
        values = np.maximum(np.rint(values), 1) * WEIGHT_STEP
        return SparseRows(counts.starts, counts.columns, values.astype(np.float32), counts.width)


def masked_stems(words: Sequence[str], names: Collection[str]) -> list[str]:
    """Return each word's stem, or the placeholder for a name or a number."""
    return [
        NAME if word in names else NUMBER if word.isdigit() else stem
        for word, stem in zip(words, stem_words(words), strict=True)
    ]


def learn_vocabulary(
    texts: Sequence[str], *, examples: Sequence[str] = (), names: frozenset[str] = frozenset()
) -> Vocabulary:
    """Keep every stem, and the pairs that are in two texts or in an example.

    A pair seen once cannot join two texts, and such pairs are most of all terms.
    """
    tokens = tokenize([*examples, *texts])
    word_stems = masked_stems(tokens.words, names)
    stems = sorted(set(word_stems))
    ids, rows, _ = _stem_stream(tokens, word_stems, {stem: n for n, stem in enumerate(stems)})
    keys, pair_rows = _pair_stream(ids, rows, len(stems))
    pairs, pair_ids = np.unique(keys, return_inverse=True)
    pair_texts = _text_counts(pair_rows, pair_ids, (tokens.texts, len(pairs)))
    kept = pair_texts >= 2
    kept[pair_ids[pair_rows < len(examples)]] = True
    stem_texts = _text_counts(rows, ids, (tokens.texts, len(stems)))
    # The smoothed IDF of scikit-learn's TfidfTransformer.
    idf = 1 + np.log((1 + tokens.texts) / (1 + np.concatenate([stem_texts, pair_texts[kept]])))
    return Vocabulary(stems, pairs[kept], idf.astype(np.float32), names)


def _text_counts(
    rows: NDArray[np.int64], terms: NDArray[np.int64], shape: tuple[int, int]
) -> NDArray[np.int64]:
    return np.bincount(count_cells(rows, terms, shape).columns, minlength=shape[1])


def _stem_stream(
    tokens: Tokens, word_stems: Sequence[str], stem_ids: Mapping[str, int]
) -> tuple[NDArray[np.int64], NDArray[np.int64], NDArray[np.bool_]]:
    """Return each token's stem id (-1 if unknown), its text, and whether it is a real word."""
    ids = np.array([stem_ids.get(stem, -1) for stem in word_stems], np.int64)[tokens.ids]
    masked = np.array([stem in (NAME, NUMBER) for stem in word_stems], np.bool_)[tokens.ids]
    # "Sun Microsystems" is one name and "4.2.1" one number.
    kept = ~masked
    kept[:1] = True
    kept[1:] |= (ids[1:] != ids[:-1]) | (tokens.rows[1:] != tokens.rows[:-1])
    return ids[kept], tokens.rows[kept], ~masked[kept]


def _pair_stream(
    ids: NDArray[np.int64], rows: NDArray[np.int64], stems: int
) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
    adjacent = (rows[1:] == rows[:-1]) & (ids[1:] >= 0) & (ids[:-1] >= 0)
    return ids[:-1][adjacent] * stems + ids[1:][adjacent], rows[1:][adjacent]
