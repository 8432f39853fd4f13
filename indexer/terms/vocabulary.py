"""The terms that an index knows, and the weighted vector that it makes of any text."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, pairwise

import numpy as np
from numpy.typing import NDArray

from licet.indexer.engines.interface import TermVector
from licet.indexer.terms.claim_terms import Impressions, claim_weights
from licet.indexer.terms.tokens import SparseRows, count_cells, tokenize
from licet.indexer.terms.words import WORD, stem_words

# No word holds a bracket, so these cannot collide with a stem.
NAME, NUMBER = "<name>", "<number>"
PAIR_WEIGHT = 0.7
PROBES = 8  # How many of its rarest terms an indexed sentence can be found by.
# Weights are multiples of this. Their products then add up exactly in 32-bit floats, in any
# order, so every engine and every batch size gives the very same score.
WEIGHT_STEP = 2.0**-10


@dataclass(frozen=True)
class Vectors:
    """TF-IDF vectors of unit length, less unknown terms, with any claim terms beside them."""

    weights: SparseRows
    lengths: NDArray[np.int64]  # In words.

    def __len__(self) -> int:
        return len(self.weights)

    def __getitem__(self, row: int) -> TermVector:
        span = slice(self.weights.starts[row], self.weights.starts[row + 1])
        return TermVector(self.weights.columns[span], self.weights.values[span])


@dataclass(frozen=True)
class Vocabulary:
    """Stems, then pairs of adjacent stems, then any claim terms.

    Stop words stay: "may not" carries a topic's voice.
    """

    stems: Sequence[str]
    pairs: NDArray[np.int64]  # first * len(stems) + second, ascending.
    idf: NDArray[np.float32]  # Of the stems and pairs.
    names: frozenset[str]  # Words that stand for the placeholder.
    claims: tuple[str, ...] = ()  # By name, so that they outlast the reader's weights.

    def __len__(self) -> int:
        return len(self.idf) + len(self.claims)

    def wording_of(self, vector: TermVector) -> TermVector:
        """Leave out the claim terms."""
        end = np.searchsorted(vector.terms, len(self.idf))
        return TermVector(vector.terms[:end], vector.weights[:end])

    @cached_property
    def _stem_ids(self) -> dict[str, int]:
        return dict(zip(self.stems, range(len(self.stems)), strict=True))

    def term(self, term_id: int) -> tuple[str, ...]:
        """Return the one or two stems of a term that is no claim term."""
        if term_id < len(self.stems):
            return (self.stems[term_id],)
        first, second = divmod(int(self.pairs[term_id - len(self.stems)]), len(self.stems))
        return self.stems[first], self.stems[second]

    def term_ids(self, terms: Sequence[tuple[str, ...]]) -> NDArray[np.int64]:
        """Return the ids of terms that the vocabulary holds."""
        keys = _term_keys(terms, self._stem_ids)
        return np.where(keys < 0, ~keys, np.searchsorted(self.pairs, keys) + len(self.stems))

    def without_names(self, text: str) -> str:
        """Put a neutral word in place of each name, for a model that reads whole sentences."""
        return WORD.sub(lambda word: "X" if word[0].lower() in self.names else word[0], text)

    def placeholder_terms(self) -> NDArray[np.int64]:
        """Return the terms that hold no real word."""
        ids = np.array([self._stem_ids[NAME], self._stem_ids[NUMBER]])
        pairs = np.isin(self.pairs, ids[:, None] * len(self.stems) + ids)
        return np.concatenate([ids, np.flatnonzero(pairs) + len(self.stems)])

    def rarest_terms(self, vectors: Vectors, count: int) -> list[tuple[int, ...]]:
        """Return each text's rarest terms. Texts that are alike share some, and few others do."""
        is_wording = vectors.weights.columns < len(self.idf)
        rows, columns = vectors.weights.rows()[is_wording], vectors.weights.columns[is_wording]
        # The bits of a positive float sort as the float does.
        commonness = (~self.idf[columns].view(np.uint32)).astype(np.int64) >> 12
        ranked = np.sort(rows << 44 | commonness << 24 | columns) & 0xFFFFFF
        starts = np.searchsorted(rows, np.arange(len(vectors) + 1)).tolist()
        return [
            tuple(ranked[start : min(end, start + count)].tolist())
            for start, end in pairwise(starts)
        ]

    def vectorize(self, texts: Sequence[str]) -> Vectors:
        """Weigh each term by (1 + log count) × IDF. A text's vector never depends on the batch.

        Unknown terms count toward a vector's length as the rarest known ones do, so a text does
        not look like a license for the sake of the two words that it shares with one.
        """
        tokens = tokenize(texts)
        stems = masked_stems(tokens.words, self.names)
        ids = np.array([self._stem_ids.get(stem, -1) for stem in stems], np.int64)[tokens.ids]
        name_id = self._stem_ids[NAME]
        for place in np.flatnonzero(ids < 0).tolist():
            # A new word that the text never writes in lower case is a name.
            if tokens.words[tokens.ids[place]] not in texts[tokens.rows[place]]:
                ids[place] = name_id
        ids, rows = _merge_placeholders(ids, tokens.rows, self._stem_ids)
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
        lengths = np.bincount(rows, minlength=len(texts))
        unknown_words = np.bincount(rows[~known], minlength=len(texts))
        unknown_pairs = (lengths - 1).clip(0) - np.bincount(pair_rows[found], minlength=len(texts))
        unknown = unknown_words + unknown_pairs * PAIR_WEIGHT**2
        return Vectors(self._weigh(counts, unknown), lengths)

    def with_claims(self, vectors: Vectors, impressions: Impressions) -> Vectors:
        """Set each text's claim terms beside its stems. One with no known word gets none."""
        stems = vectors.weights
        is_word = ~np.isin(stems.columns, self.placeholder_terms())
        steps = np.rint(claim_weights(impressions, self.claims) / WEIGHT_STEP)
        steps[np.bincount(stems.rows()[is_word], minlength=len(stems)) == 0] = 0
        rows, columns = np.nonzero(steps)
        places = stems.starts[rows + 1]
        weights = SparseRows(
            stems.starts + np.searchsorted(rows, np.arange(len(stems) + 1)).astype(np.int32),
            np.insert(stems.columns, places, columns + len(self.idf)),
            np.insert(stems.values, places, steps[rows, columns] * WEIGHT_STEP),
            stems.width,
        )
        return Vectors(weights, vectors.lengths)

    @cached_property
    def _term_weights(self) -> NDArray[np.float64]:
        weights: NDArray[np.float64] = self.idf.astype(np.float64) / self.idf.max()
        weights[len(self.stems) :] *= PAIR_WEIGHT
        return weights

    def _weigh(self, counts: SparseRows, unknown: NDArray[np.float64]) -> SparseRows:
        values = (1 + np.log(counts.values)) * self._term_weights[counts.columns]
        rows = counts.rows()
        norms = np.sqrt(np.bincount(rows, values * values, len(counts)) + unknown)
        values = np.maximum(np.rint(values / (norms * WEIGHT_STEP)[rows]), 1) * WEIGHT_STEP
        return SparseRows(counts.starts, counts.columns, values.astype(np.float32), counts.width)


def masked_stems(words: Sequence[str], names: Collection[str]) -> list[str]:
    """Return each word's stem, or the placeholder for a name or a number."""
    return [
        NAME if word in names else NUMBER if word.isdigit() else stem
        for word, stem in zip(words, stem_words(words), strict=True)
    ]


def learn_vocabulary(
    texts: Sequence[str],
    *,
    names: frozenset[str] = frozenset(),
    besides: Sequence[tuple[str, ...]] = (),
    claims: tuple[str, ...] = (),
) -> Vocabulary:
    """Keep every stem, the pairs that are in at least two texts, and the terms in `besides`.

    A pair seen once cannot join two texts, and such pairs are most of all terms.
    """
    tokens = tokenize(texts)
    word_stems = masked_stems(tokens.words, names)
    stems = sorted({NAME, NUMBER, *word_stems, *chain.from_iterable(besides)})
    stem_ids = {stem: number for number, stem in enumerate(stems)}
    ids = np.array([stem_ids[stem] for stem in word_stems], np.int64)[tokens.ids]
    ids, rows = _merge_placeholders(ids, tokens.rows, stem_ids)
    keys, pair_rows = _pair_stream(ids, rows, len(stems))
    wanted = _term_keys(besides, stem_ids)
    pairs, pair_ids = np.unique(np.concatenate([keys, wanted[wanted >= 0]]), return_inverse=True)
    pair_texts = _text_counts(pair_rows, pair_ids[: len(keys)], (tokens.texts, len(pairs)))
    kept = pair_texts >= 2
    kept[pair_ids[len(keys) :]] = True
    stem_texts = _text_counts(rows, ids, (tokens.texts, len(stems)))
    # The smoothed IDF of scikit-learn's TfidfTransformer.
    counts = np.concatenate([stem_texts, pair_texts[kept]])
    idf = 1 + np.log((1 + tokens.texts) / (1 + counts.clip(1)))
    return Vocabulary(stems, pairs[kept], idf.astype(np.float32), names, claims)


def _term_keys(terms: Sequence[tuple[str, ...]], stem_ids: Mapping[str, int]) -> NDArray[np.int64]:
    """Return each pair's key, and the complement of each lone stem's id."""
    keys = [
        stem_ids[it[0]] * len(stem_ids) + stem_ids[it[1]] if len(it) > 1 else ~stem_ids[it[0]]
        for it in terms
    ]
    return np.array(keys, np.int64)


def _text_counts(
    rows: NDArray[np.int64], terms: NDArray[np.int64], shape: tuple[int, int]
) -> NDArray[np.int64]:
    return np.bincount(count_cells(rows, terms, shape).columns, minlength=shape[1])


def _merge_placeholders(
    ids: NDArray[np.int64], rows: NDArray[np.int64], stem_ids: Mapping[str, int]
) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
    """Make "Sun Microsystems" one name and "4.2.1" one number."""
    kept = (ids != stem_ids[NAME]) & (ids != stem_ids[NUMBER])
    kept[:1] = True
    kept[1:] |= (ids[1:] != ids[:-1]) | (rows[1:] != rows[:-1])
    return ids[kept], rows[kept]


def _pair_stream(
    ids: NDArray[np.int64], rows: NDArray[np.int64], stems: int
) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
    adjacent = (rows[1:] == rows[:-1]) & (ids[1:] >= 0) & (ids[:-1] >= 0)
    return ids[:-1][adjacent] * stems + ids[1:][adjacent], rows[1:][adjacent]
