"""ReVerb's lexical constraint (Fader, Soderland and Etzioni, 2011).

A real relation phrase takes many different arguments; an over-specific one takes few.
"""

import math
from collections import defaultdict
from collections.abc import Sequence

from licet.indexer.records import Relation
from licet.indexer.terms.words import stem_words, words

_REVERB_PAIRS, _REVERB_SENTENCES = 20, 500_000_000
_SMALL_CORPUS = 5_000  # Below this many relations, most good phrases occur once too.
_AUXILIARIES = """a also am an any are be been being can cannot did do does had has have hereby is
    may might must never no not only shall should t the to was were will would"""
_IGNORED = frozenset(_AUXILIARIES.split())


def meets_lexical_constraint(relations: Sequence[Relation]) -> list[bool]:
    """Return, for each relation, whether its phrase takes enough distinct pairs of arguments.

    Phrases are compared without inflection, auxiliaries and adverbs. One verb, with or without a
    preposition, is never over-specific.
    """
    normal = {phrase: _normalise(phrase) for phrase in {each.relation for each in relations}}
    pairs: defaultdict[tuple[str, ...], set[tuple[str, str]]] = defaultdict(set)
    for relation in relations:
        pairs[normal[relation.relation]].add((relation.arg1.lower(), relation.arg2.lower()))
    needed = _pairs_needed(len(relations))
    passes = {phrase: len(key) <= 2 or len(pairs[key]) >= needed for phrase, key in normal.items()}
    return [passes[relation.relation] for relation in relations]


def _pairs_needed(count: int) -> int:
    """Grow from 2 on a small corpus to ReVerb's 20 on one of its size, evenly on a log scale."""
    if count < _SMALL_CORPUS:
        return 1
    share = math.log(count / _SMALL_CORPUS) / math.log(_REVERB_SENTENCES / _SMALL_CORPUS)
    return int(2 * (_REVERB_PAIRS / 2) ** share)


def _normalise(phrase: str) -> tuple[str, ...]:
    kept = (word for word in words(phrase) if word not in _IGNORED and not word.endswith("ly"))
    return tuple(stem_words(kept))
