"""The words that lie nearest to a word."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from licet.indexer.errors import LicetError
from licet.indexer.terms.words import stem_words
from licet.indexer.terms.words import words as split_words
from licet.retrieval.index import Index
from licet.retrieval.studies.corpora.languages import find_language
from licet.retrieval.studies.lsa.space import Space, cosines, index_space, require_words

# On the reference corpus, neighbours below this are seldom about the same thing.
_RELATED_COSINE = 0.6
# A word in more paragraphs than both of these would widen a search to anything.
_COMMON_SHARE, _COMMON_COUNT = 0.05, 50


@dataclass(frozen=True)
class Neighbour:
    word: str
    cosine: float  # -1 to 1. It rises as dimensions fall, so compare it at one setting only.


@dataclass(frozen=True)
class Neighbourhood:
    word: str
    dimensions: int  # 0 means unreduced.
    neighbours: tuple[Neighbour, ...]


def similar_words(
    space: Space,
    words: Sequence[str],
    *,
    dimensions: int | None = None,
    top: int = 10,
    min_count: int | None = None,
) -> list[Neighbourhood]:
    """Find each word's nearest words, best first, ties in alphabetical order.

    Only words in `min_count` distinct paragraphs or more are offered; any word of the space may
    be asked about. A word outside it is an error that suggests a spelling.
    """
    require_words(space)
    asked = [_find_word(space, word) for word in words]
    offered = space.frequent(min_count)
    vectors = space.vectors(dimensions)
    found = []
    for word, row in zip(asked, cosines(vectors[asked], vectors[offered]), strict=True):
        nearest = [n for n in np.argsort(-row, kind="stable")[: top + 1] if offered[n] != word]
        neighbours = tuple(
            Neighbour(space.words[offered[n]], round(float(row[n]), 5)) for n in nearest[:top]
        )
        found.append(Neighbourhood(space.words[word], space.usable(dimensions), neighbours))
    return found


def related_words(index: Index, words: Sequence[str], *, top: int = 5) -> list[list[str]]:
    """Return up to `top` close neighbours of each word in an index, to widen a search with.

    Each has a stem of its own, since a search finds a word's other forms anyway. A word that
    the index lacks in this form is looked up by its stem; an unknown one has no neighbours.
    """
    space = index_space(index)
    if len(space.words) < 2 or space.matrix.width < 2:
        return [[] for _ in words]
    stems = dict(zip(space.words, stem_words(space.words), strict=True))
    commonest_form = {stems[space.words[n]]: space.words[n] for n in np.argsort(space.counts)}
    lowered = [" ".join(split_words(word)) for word in words]
    forms = [
        word if word in stems else commonest_form.get(stem, "")
        for word, stem in zip(lowered, stem_words(lowered), strict=True)
    ]
    commonest = max(_COMMON_COUNT, _COMMON_SHARE * space.matrix.width)
    related: dict[str, list[str]] = {"": []}
    for found in similar_words(space, list(filter(None, forms)), top=10 * top):
        by_stem = {stems[found.word]: found.word}
        for neighbour in found.neighbours:
            spread = space.spread[space.ids[neighbour.word]]
            if neighbour.cosine >= _RELATED_COSINE and spread <= commonest:
                by_stem.setdefault(stems[neighbour.word], neighbour.word)
        related[found.word] = list(by_stem.values())[1 : top + 1]
    return [related[form] for form in forms]


def _find_word(space: Space, typed: str) -> int:
    parts = split_words(typed)
    if len(parts) != 1:
        raise LicetError(f"{typed!r} is not one word.", "Give each word on its own.")
    word = parts[0]
    if word in space.ids:
        return space.ids[word]
    if not find_language(space.language).is_content(word):
        raise LicetError(
            f"{typed!r} has no vector: stop words, numbers and single letters are left out.",
            "Ask for another word.",
        )
    from rapidfuzz import process
    from rapidfuzz.distance import OSA

    by_count = [space.words[n] for n in np.argsort(-space.counts, kind="stable")]
    close = process.extract(
        word, by_count, scorer=OSA.normalized_similarity, score_cutoff=0.7, limit=3
    )
    spellings = " or ".join(repr(spelling) for spelling, _, _ in close)
    raise LicetError(
        f"The corpus has {typed!r} once or not at all.",
        f"Did you mean {spellings}?" if close else "Ask for another word, or use another corpus.",
    )
