"""Judge how close the engine's best sentences come to a question, by what the reader makes of them.

Nothing of this is stored, so an index does not depend on the reader's weights.
"""

from collections.abc import Mapping, Sequence

import numpy as np
from numpy.typing import NDArray

from licet.indexer.claims import Context
from licet.indexer.claims.network import Chances, shipped_network
from licet.indexer.records import Sentence
from licet.indexer.terms.tokens import tokenize
from licet.indexer.terms.words import stem_words
from licet.retrieval.searching.question import GRAMMAR_WORDS

# Chosen on the training parts of CUAD and UNFAIR-ToS, by two wordings of each label. Halving or
# doubling any one moves nDCG by 0.01 or so.
_WORDS_WEIGHT = 3.0
_ASKED_WEIGHTS = np.array([1.5, 1.0])  # Of likeness in claims and in state to the question,
_FEEDBACK_WEIGHTS = np.array([1.2, 2.4])  # and to the best sentences.
BEST_CLOSENESS = float(_WORDS_WEIGHT + _ASKED_WEIGHTS.sum() + _FEEDBACK_WEIGHTS.sum())
_FEEDBACK_SENTENCES = 4
_CHANCE_POWER = 1 / 3  # Faint chances tell much of a subject that is none of the reader's topics.
# A sentence says early what it is about. A word counts this share from so many words in,
_LATE_SHARE, _LATE_FROM = 0.6, 100
_LONGEST_READ = 1000  # Characters, which bounds the time of a search.

Scores = NDArray[np.float64]


def closeness(
    words: Mapping[str, float], asked: Chances, sentences: Sequence[Sentence], found: Scores
) -> Scores:
    """Return from 0 to BEST_CLOSENESS for each sentence, to add to what the engine `found`.

    A sentence gains by words like the weighted `words`, by being read as the question was, and by
    being read as the best few then are (Rocchio 1971).
    """
    contexts = [Context(it.text[:_LONGEST_READ], it.lead_in, it.section or "") for it in sentences]
    read = [asked, *shipped_network().run(contexts)]
    forms = list(shipped_network().forms)
    claims = _unit(np.array([each.of[forms] for each in read], float) ** _CHANCE_POWER)
    states = np.array([each.state for each in read], float)
    states = _unit(states - states.mean(axis=0))

    def likeness(rows: Sequence[int]) -> Scores:
        cosines = [each[1:] @ each[list(rows)].mean(axis=0) for each in (claims, states)]
        return np.stack([cosines[0], (1 + cosines[1]) / 2], axis=1)

    close = _WORDS_WEIGHT * _word_likeness(words, [each.text for each in sentences])
    close += likeness([0]) @ _ASKED_WEIGHTS
    best = 1 + np.argsort(-(found + close), kind="stable")[:_FEEDBACK_SENTENCES]
    close += likeness(best.tolist()) @ _FEEDBACK_WEIGHTS
    return close


def _word_likeness(words: Mapping[str, float], texts: Sequence[str]) -> Scores:
    """Give each word its likest in each text, so that "buy" finds "purchase"."""
    tokens = tokenize(texts)
    vectors = _unit(shipped_network().embed([*words, *tokens.words]).astype(float))
    cosines = vectors[len(words) :] @ vectors[: len(words)].T
    # No other word counts as much as the word itself, however late that comes.
    alike = cosines.clip(0, _LATE_SHARE)
    alike[[word in GRAMMAR_WORDS for word in tokens.words]] = 0
    alike[np.array(stem_words(tokens.words), str)[:, None] == stem_words(words)] = 1
    places = np.arange(len(tokens.rows)) - tokens.rows.searchsorted(tokens.rows)
    shares = np.interp(places, [0, _LATE_FROM], [1, _LATE_SHARE])
    best = np.zeros((len(texts), len(words)))
    np.maximum.at(best, tokens.rows, alike[tokens.ids] * shares[:, None])
    weights = np.array(list(words.values()))
    likeness: Scores = best @ weights / weights.sum()
    return likeness


def _unit(vectors: Scores) -> Scores:
    unit: Scores = vectors / np.linalg.norm(vectors, axis=1, keepdims=True).clip(1e-9)
    return unit
