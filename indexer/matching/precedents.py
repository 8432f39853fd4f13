"""Wording that several known texts of one id share.

Some rules with riders or loose wording are filed under a plain id, so one rule proves nothing.
Wording belongs to an id only if its own text has it, or several rules do.
"""

from bisect import bisect_right
from collections.abc import Iterable
from functools import lru_cache

from licet.indexer.matching.known import FRAME, KnownText, known_text, own_text
from licet.indexer.matching.lookup import load_lookup
from licet.indexer.matching.words import UNKNOWN
from licet.indexer.reading.vocabulary import word_set

_LEAST_TEXTS = 3
_PHRASE, _LEAST_SENTENCE = 4, 3  # Words.
_OFTEN_LEFT_OUT = 0.2  # The share of a license's variants that lack a passage.
_IN_POINTERS = FRAME | word_set("""
    http www org com net opensource php gnu licenseid name url id type osi approved or either dual
    any later your option + to with can be found
""")


class Precedents:
    """The known texts of one expression."""

    def __init__(self, keys: str) -> None:
        lookup = load_lookup()
        self._numbers = numbers = lookup.texts_of(keys)
        self._code = lookup.code(numbers[0], numbers[-1]) if numbers else ""
        self._ends = [lookup.start(number + 1) - lookup.start(numbers[0]) for number in numbers]

    def has(self, phrase: str) -> bool:
        """Whether enough of them have these words."""
        at = 0
        for _ in range(_LEAST_TEXTS):
            if (at := self._code.find(phrase, at)) < 0:
                return False
            at = self._ends[bisect_right(self._ends, at)]
        return True

    def has_sentence(self, code: str) -> bool:
        """Whether enough of them have these words from one full stop to the next."""
        at = count = 0
        while count < _LEAST_TEXTS and (at := self._code.find(code, at)) >= 0:
            place = bisect_right(self._ends, at)
            start = at - (self._ends[place - 1] if place else 0)
            count += known_text(self._numbers[place]).is_sentence(start, start + len(code))
            at = self._ends[place]
        return count == _LEAST_TEXTS

    def often_lack(self, passage: str, whole: int) -> bool:
        """Whether many of the full copies, of about `whole` words, do without this passage."""
        lookup = load_lookup()
        texts = (lookup.code(number) for number in self._numbers if lookup.kind(number) == "text")
        copies = [code for code in texts if len(code) >= (whole - len(passage)) * 0.9]
        starts = range(0, len(passage) - _PHRASE + 1, max(1, len(passage) // 8))
        phrases = [passage[at : at + _PHRASE] for at in starts]
        lacking = sum(sum(it in code for it in phrases) < len(phrases) / 2 for code in copies)
        return lacking >= max(2, len(copies) * _OFTEN_LEFT_OUT)


precedents = lru_cache(256)(Precedents)


def is_usual_sentence(code: str, expressions: Iterable[str]) -> bool:
    """Whether copies of one of these licenses often have this whole sentence with them."""
    if len(code) < _LEAST_SENTENCE or UNKNOWN in code:
        return False
    return any(it.has(code) and it.has_sentence(code) for it in map(precedents, expressions))


@lru_cache(4096)
def vouched_words(text: KnownText) -> bytes:
    """Return a flag for each word of a known text: whether it is sure to be the license's."""
    size = len(text.code)
    if text.expression is None or not names_terms(text):
        return bytes(size)
    if text.is_license or not text.name:
        return b"\1" * size
    vouched = bytearray(word in _IN_POINTERS or word in text.name_words for word in text.words)
    owns = [own.code for key in text.expression.keys if (own := own_text(key))]
    groups = [precedents(keys) for keys in dict.fromkeys([text.keys, *text.expression.keys])]
    for at in range(size):
        if vouched[at]:
            continue
        for start in range(min(at, size - _PHRASE), max(at - _PHRASE, -1), -1):
            phrase = text.code[start : start + _PHRASE]
            if any(phrase in own for own in owns) or any(it.has(phrase) for it in groups):
                vouched[start : start + _PHRASE] = b"\1" * _PHRASE
                break
    return bytes(vouched)


def names_terms(text: KnownText) -> bool:
    """Whether its id says what the terms are, as "proprietary-license" does not."""
    licenses = text.expression.licenses if text.expression else ()
    return all(not it.is_generic or it.category == "Public Domain" for it in licenses)
