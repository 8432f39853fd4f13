"""Find the known texts in a passage: the best one first, then what lies on each side of it."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise

from licet.indexer.matching.alignment import Alignment, Run, align, best_score
from licet.indexer.matching.expressions import Expression
from licet.indexer.matching.known import (
    FRAME,
    KnownText,
    known_text,
    name_words,
    own_text,
    substance,
)
from licet.indexer.matching.lookup import load_lookup
from licet.indexer.matching.names import is_ordinary
from licet.indexer.matching.precedents import names_terms, vouched_words
from licet.indexer.matching.tables import LONGEST_PHRASE, as_numbers, hash_triples
from licet.indexer.matching.words import Passage
from licet.indexer.reading.vocabulary import word_set

_RANKED, _MOST_TRIED, _EACH_LICENSE = 200, 24, 8
_LONG, _MOST_LONG_LICENSES, _EACH_LONG_LICENSE = 800, 8, 2
# In a notice, one of these decides between licenses whose notices are otherwise the same.
_DECISIVE = word_set("lesser affero later 1 2 3 4")
_COST_OF_DECISIVE, _COST_OF_NAME = 8, 5
_QUICK_FROM = 300  # Words.
_NEARLY_ALL = 0.9
_LONGEST_UNSEARCHED_GAP = 30
_LONGEST_CHANCE, _LONGEST_TITLE = 5, 8
_WELL_KNOWN_FROM = 30  # Known texts of one license.
_JOINED = re.compile(r"[a-zA-Z]+[._-][a-z]+")
_COST_OF_GENERIC, _COST_OF_UNLISTED = 0.25, 6


class Search:
    def __init__(self, passage: Passage) -> None:
        self._passage = passage
        self._lookup = load_lookup()
        self._numbers = as_numbers(passage.code)
        self._triples = hash_triples(self._numbers)
        self.usual: list[range] = []  # Words that go with a license, though its text lacks them.

    def find(self) -> list[Alignment]:
        """Return what the passage holds. One alignment may lie in a gap of another."""
        found: list[Alignment] = []
        pending = [(0, len(self._numbers))]
        while pending:
            start, end = pending.pop()
            if end - start >= LONGEST_PHRASE and (best := self._best(start, end)):
                found.append(own := self._with_own_text(best, start, end))
                gaps = [(one.end, other.start) for one, other in pairwise(own.runs)]
                pending += [(a, b) for a, b in gaps if b - a > _LONGEST_UNSEARCHED_GAP]
                usual = list(self._usual_around(own, best))
                self.usual += usual
                taken = sorted(
                    [range(self._title_start(own, start), own.end), *usual], key=lambda it: it.start
                )
                edges = [start, *(at for it in taken for at in (it.start, it.stop)), end]
                pending += zip(edges[::2], edges[1::2], strict=True)
            elif start < end:
                found += self._phrases(start, end)
        return found

    def _title_start(self, own: Alignment, start: int) -> int:
        """The first words of a reworded title name no other license, so they go with the text."""
        first = max(self._passage.bounds(own.start)[0], start)
        is_title = (
            own.text.is_license and own.runs[0].known > 0 and own.start - first <= _LONGEST_TITLE
        )
        return first if is_title else own.start

    def _usual_around(self, own: Alignment, variant: Alignment) -> Iterator[range]:
        """Yield the sentences around a license's own text that many of its variants have."""
        if variant.start >= own.start and own.end >= variant.end:
            return
        flags, vouched = bytearray(len(self._numbers)), vouched_words(variant.text)
        for run in variant.runs:
            flags[run.start : run.end] = vouched[run.known : run.known_end]
        first, last = (self._passage.sentence_of(at) for at in (variant.start, variant.end))
        for start, end in pairwise(self._passage.starts[first : last + 2]):
            is_outside = end <= own.start or own.end <= start
            if is_outside and start < end and all(flags[start:end]):
                yield range(start, end)

    def _align(self, text: KnownText, start: int, end: int) -> Alignment | None:
        return align(text, self._passage.code, self._triples, start, end)

    def _first(
        self, start: int, end: int, *, only_long: bool
    ) -> tuple[list[int], Alignment | None]:
        """Return the likely texts, and the first of them that is really there."""
        ranked = self._lookup.rank(self._triples[start : end - 2], _RANKED, only_long=only_long)
        tried = (self._align(known_text(number), start, end) for number in ranked[:_MOST_TRIED])
        return ranked, next((it for it in tried if it and self._is_enough(it)), None)

    def _best(self, start: int, end: int) -> Alignment | None:
        only_long = end - start > _QUICK_FROM
        ranked, best = self._first(start, end, only_long=only_long)
        if best is None and only_long:
            ranked, best = self._first(start, end, only_long=(only_long := False))
        if best is None:
            return None
        # Among many licenses, every variant of each seems present. So rank again around this one.
        margin = (best.end - best.start) // 4 + 30
        near = max(start, best.start - margin), min(end, best.end + margin)
        is_long = best.matched > _QUICK_FROM
        if near != (start, end) or is_long != only_long:
            triples = self._triples[near[0] : near[1] - 2]
            ranked = self._lookup.rank(triples, _RANKED, only_long=is_long)
        code = self._passage.code[near[0] : near[1]]
        for bound, text in self._rivals(ranked, code, self._score(best)):
            if bound < self._score(best):
                break
            other = self._align(text, *near)
            if other and self._order(other) > self._order(best) and self._is_enough(other):
                best = other
        return best

    def _rivals(self, ranked: list[int], code: str, least: float) -> list[tuple[float, KnownText]]:
        """Return texts worth aligning, each with the most that it could score, the best first."""
        # A license has hundreds of variants, and long ones are slow to compare.
        is_long = len(code) > _LONG
        each = _EACH_LONG_LICENSE if is_long else _EACH_LICENSE
        taken: Counter[str] = Counter()
        texts = set()
        for number in ranked:
            keys = self._lookup.expression(number)
            if taken[keys] < each and (
                keys in taken or not is_long or len(taken) < _MOST_LONG_LICENSES
            ):
                taken[keys] += 1
                texts.add(number)
        rivals = [*map(known_text, texts), *filter(None, map(own_text, taken))]
        code = substance(code)
        sized = {it for it in rivals if least <= len(it.code) < 3 * len(code)}
        bounds = {it: best_score(it, code) for it in sized if least <= len(it.substance)}
        best = sorted(bounds, key=lambda it: (-bounds[it], it.number))[:_MOST_TRIED]
        return [(bounds[text], text) for text in best]

    def _order(self, alignment: Alignment) -> tuple[float, bool, bool]:
        expression = alignment.text.expression
        listed = expression is not None and all(it.is_listed for it in expression.licenses)
        return self._score(alignment), listed, alignment.text.is_license

    def _score(self, alignment: Alignment) -> float:
        text, words = alignment.text, self._passage.words
        score = alignment.score - (_handicap(alignment) if text.is_text else 0)
        if text.is_license or alignment.is_exact:
            return score
        lost = {text.words[at] for at in alignment.missing()} & text.name_words - FRAME
        added = {word for a, b in pairwise(alignment.runs) for word in words[a.end : b.start]}
        unnamed = lost.difference(words[alignment.start : alignment.end])
        decisive = set() if text.is_text else (lost | (added - text.name_words)) & _DECISIVE
        return score - _COST_OF_NAME * len(unnamed) - _COST_OF_DECISIVE * len(decisive)

    def _is_enough(self, alignment: Alignment) -> bool:
        text = alignment.text
        if alignment.is_exact:
            return True
        is_rare = len(self._lookup.texts_of(text.keys)) < _WELL_KNOWN_FROM
        # A rare license's disclaimer alone may be most of it, and is any other's as well.
        least = (
            0.85
            if len(text.code) < 25
            else 0.75
            if len(text.code) < (400 if is_rare else 60)
            else 0.6
        )
        return (
            alignment.share >= least
            and alignment.share >= text.least_share < 1
            and self._score(alignment) > 0
            and text.required.isdisjoint(alignment.missing())
            and _has_the_names(alignment)
        )

    def _with_own_text(self, found: Alignment, start: int, end: int) -> Alignment:
        """Swap a variant for its license's own text, since a variant may hide a rider."""
        own = own_text(found.text.keys)
        if own is None or found.text.is_license:
            return found
        if not found.text.is_text and found.matched < len(own.code) / 2:
            return found
        again = self._align(own, max(start, found.start - 20), min(end, found.end + 20))
        if again is None or again.end <= found.start or found.end <= again.start:
            return found
        if again.share >= 0.6:
            return again
        if not found.text.is_text or again.matched < found.matched / 2:
            return found
        return self._whole_part(again) or again

    def _whole_part(self, part: Alignment) -> Alignment | None:
        """Return the license that is just this part of another, as PSF-2.0 is of Python-2.0."""
        ranked = self._lookup.rank(
            self._triples[part.start : part.end - 2], _RANKED, only_long=False
        )
        for own in filter(None, map(own_text, dict.fromkeys(map(self._lookup.expression, ranked)))):
            other = self._align(own, part.start, part.end) if len(own.code) > _QUICK_FROM else None
            if other and min(other.share, other.matched / part.matched) >= _NEARLY_ALL:
                return other
        return None

    def _phrases(self, start: int, end: int) -> Iterator[Alignment]:
        """Yield the short known texts that stand word for word, the most telling first."""
        hits = self._lookup.phrases(self._numbers[start:end])
        taken = bytearray(end - start)

        def telling(hit: tuple[int, int, int]) -> tuple[int, int, int]:
            words = self._passage.words[start + hit[0] : start + hit[1]]
            return -sum(it.isdigit() + (it not in FRAME) for it in words), -len(words), hit[0]

        for first, last, number in sorted(hits, key=telling):
            if not any(taken[first:last]) and self._stands_alone(
                start + first, start + last, number
            ):
                taken[first:last] = b"\1" * (last - first)
                yield Alignment(known_text(number), (Run(0, start + first, last - first),))

    def _stands_alone(self, start: int, end: int, number: int) -> bool:
        """Whether a phrase is neither the start of a longer version nor an everyday word."""
        passage = self._passage
        if passage.words[end - 1].isdigit() and end < passage.bounds(end - 1)[1]:
            ending = passage.quote(end - 1, end + 1)
            if ending.replace(".", "", 1).isdigit() and not ending.endswith(".0"):
                return False
        if passage.words[end : end + 1] in (["compatible"], ["incompatible"]):
            return False
        if end - start <= _LONGEST_CHANCE and self._is_by_chance(start, end, number):
            return False
        if end - start > 1 and not self._lookup.is_weak(number):
            return True
        typed = passage.quote(start, end)
        if not self._lookup.expression(number):
            return True
        if passage.bounds(start) == (start, end):  # Alone in lower case, it is a package's name.
            return not (typed.isalnum() and typed.islower())
        return typed.isupper() if typed.isalpha() else not typed.islower()

    def _is_by_chance(self, start: int, end: int, number: int) -> bool:
        """Whether a few words only meet across a full stop, in a file's name or in a remark."""
        passage = self._passage
        first, last = passage.bounds(start)[0], passage.bounds(end - 1)[1]
        if passage.bounds(start)[1] != last:
            return (first, last) != (start, end)
        if known_text(number).keys and not names_terms(known_text(number)):
            return 2 * (end - start) < last - first
        words = passage.words[start:end]
        is_everyday = (
            all(map(is_ordinary, words)) and FRAME.isdisjoint(words) and "domain" not in words
        )
        if is_everyday and passage.quote(start, end).islower():
            return True
        if end - start > 2:
            return False
        edges = [(start - 1, start - 1)] * (start > first) + [(end - 1, end)] * (end < last)
        return any(
            passage.words[other] not in FRAME and _JOINED.fullmatch(passage.quote(at, at + 2))
            for at, other in edges
        )


def _handicap(alignment: Alignment) -> float:
    """A well-known license with its changes marked tells more than an id that nobody knows."""
    text = alignment.text
    if text.expression is None or not names_terms(text):
        return len(text.code) * _COST_OF_GENERIC
    is_obscure = any(not it.is_listed for it in text.expression.licenses)
    is_lenient = text.expression.categories == ("Permissive",)
    return _COST_OF_UNLISTED * (is_obscure and is_lenient and not alignment.is_exact)


def _has_the_names(alignment: Alignment) -> bool:
    """Whether a notice still names each license. The rest of it may be any license's notice."""
    text = alignment.text
    if text.expression is None or (text.is_text and text.expression.license):
        return True
    missing = set(alignment.missing())
    present = {word for at, word in enumerate(text.words) if at not in missing}
    for known in text.expression.licenses:
        names = {it for it in name_words(Expression(known)) - FRAME if it.isalpha()} & {*text.words}
        # A notice may have a name of its own for a license, such as "CDDLw/CPE".
        names = names or {it for it in text.words if it.isalpha() and not is_ordinary(it)} - FRAME
        if names and names.isdisjoint(present):
            return False
    return True
