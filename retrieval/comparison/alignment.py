"""Pair the sentences of two documents, wherever they moved and however they were split."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import accumulate, pairwise
from math import floor

from rapidfuzz import process
from rapidfuzz.distance import Indel, LCSseq, Levenshtein

from licet.retrieval.comparison.edits import WordEdit, find_edits
from licet.retrieval.comparison.wording import Wording, plain_words

_LEAST_LIKENESS = 0.5  # The share of two passages' words in common, for one to reword the other.
_LEAST_CONTAINED = 0.8  # The share of a sentence's words in a longer one, for it to be a part.
_CANDIDATES = 3
_LONGEST_IN_PLACE = 5_000  # Words. Finding edits takes memory with the square of their number.


@dataclass(frozen=True)
class Pair:
    """The places of consecutive sentences in each document that say the same, but for `edits`."""

    old: range
    new: range
    edits: tuple[WordEdit, ...] = ()
    # Where the unbroken stretch of unchanged text that it ends begins, in the new document.
    unchanged_from: int | None = None


@dataclass(frozen=True)
class SentenceAlignment:
    """Titles and copyright lines are neither added nor removed."""

    old: Wording
    new: Wording
    within: range  # The part of the new document that was compared.
    pairs: tuple[Pair, ...]
    removed: tuple[int, ...]
    added: tuple[int, ...]

    @property
    def new_words(self) -> int:
        """Count the words of added sentences, and those put into or cut from the others."""
        edited = sum(len(edit.old) + len(edit.new) for pair in self.pairs for edit in pair.edits)
        return edited + self.new.size(self.added)

    @property
    def total_words(self) -> int:
        return self.old.size(self.old.body) + self.new.size(self.within)

    @property
    def changed_words(self) -> int:
        return self.new_words + self.old.size(self.removed)

    @property
    def similarity(self) -> float:
        return unchanged_share(self.changed_words, self.total_words)


def unchanged_share(changed: int, total: int) -> float:
    """Round down, so that it is 1 only if no word is changed."""
    return floor(max(total - changed, 0) / total * 10_000) / 10_000 if total else float(not changed)


def align(old: Wording, new: Wording, within: range | None = None) -> SentenceAlignment:
    """Pair what stayed in place, then what moved, and then what was reworded."""
    within = range(len(new.plain)) if within is None else within
    # One character for each word makes RapidFuzz compare words at the speed of letters.
    letters: dict[str, str] = {}
    before, after = (
        {
            at: "".join([letters.setdefault(word, chr(len(letters))) for word in wording.plain[at]])
            for at in places
        }
        for wording, places in ((old, range(len(old.plain))), (new, within))
    )
    pairs = list(_in_place(old, new, before, after))
    old_free = set(before).difference(*(pair.old for pair in pairs))
    new_free = set(after).difference(*(pair.new for pair in pairs))
    pairs += _moved(old, new, within, old_free, new_free)
    runs = [(pair.old, pair.new) for pair in pairs]
    reworded = list(_reworded(old, new, before, after, old_free, new_free))
    renumbered = {
        number: other
        for was, now in (*reworded, *runs)
        for number, other in zip(
            _numbers(old.sentences[was[0]].section),
            _numbers(new.sentences[now[0]].section),
            strict=False,
        )
    }
    return SentenceAlignment(
        old,
        new,
        within,
        (*pairs, *(Pair(*run, find_edits(old, new, *run, renumbered)) for run in reworded)),
        tuple(place for place in old.body if place in old_free),
        tuple(place for place in new.body if place in new_free),
    )


def _numbers(section: str | None) -> list[str]:
    """Return "7", "7.2" and "7.2(a)" for "7.2(a)"."""
    section = (section or "").lower()
    return [section[:end] for end, mark in enumerate(f"{section}.") if mark in ".("]


def _in_place(
    old: Wording, new: Wording, before: dict[int, str], after: dict[int, str]
) -> Iterator[Pair]:
    """Line up the two streams of words, so that it does not matter where sentences were split."""
    unchanged_from = None
    for (old_start, new_start), (old_stop, new_stop) in pairwise(_common_breaks(before, after)):
        was, now = range(old_start, old_stop), range(new_start, new_stop)
        one, other = _join(before, was), _join(after, now)
        if one == other or (
            max(len(one), len(other)) <= _LONGEST_IN_PLACE
            and Indel.normalized_similarity(one, other) >= _LEAST_LIKENESS
            and not find_edits(old, new, was, now, {})
        ):
            unchanged_from = new_start if unchanged_from is None else unchanged_from
            yield Pair(was, now, (), unchanged_from)
        else:
            unchanged_from = None


def _common_breaks(before: dict[int, str], after: dict[int, str]) -> list[tuple[int, int]]:
    """Return the pairs of places at which both documents start a sentence, and then their ends."""
    if not before or not after:
        return []
    first = min(after)
    old_starts = list(accumulate(map(len, before.values()), initial=0))
    new_starts = list(accumulate(map(len, after.values()), initial=0))
    new_places = {start: place for place, start in reversed(list(enumerate(new_starts, first)))}
    breaks, ends = [(0, first)], (len(before), first + len(after))
    # Unlike Indel's, these edits take little memory, and the hint makes alike texts quick.
    edits = Levenshtein.opcodes("".join(before.values()), "".join(after.values()), score_hint=64)
    for block in edits.as_matching_blocks():
        low, high = bisect_left(old_starts, block.a), bisect_right(old_starts, block.a + block.size)
        for place in range(low, high):
            other = new_places.get(old_starts[place] - block.a + block.b, -1)
            if breaks[-1][0] < place < ends[0] and breaks[-1][1] < other < ends[1]:
                breaks.append((place, other))
    return [*breaks, ends]


def _moved(
    old: Wording, new: Wording, within: range, old_free: set[int], new_free: set[int]
) -> list[Pair]:
    """Pair equal sentences, those of the same list first, and take them out of the free ones."""

    def listed(wording: Wording, place: int) -> tuple[tuple[str, ...], ...]:
        return plain_words(wording.sentences[place].lead_in), wording.plain[place]

    places = sorted(range(len(old.plain)), key=old_free.__contains__)
    anywhere = {old.plain[place]: place for place in places}
    in_list = {listed(old, place): place for place in places}
    found = {
        place: in_list.get(listed(new, place), anywhere[new.plain[place]])
        for place in sorted(new_free)
        if new.plain[place] in anywhere
    }
    # To say a thing once that was said twice removes nothing.
    kept = {listed(new, place) for place in within}
    old_free -= {*found.values(), *(place for place in old_free if listed(old, place) in kept)}
    new_free -= set(found)
    return [Pair(range(was, was + 1), range(now, now + 1)) for now, was in found.items()]


def _reworded(
    old: Wording,
    new: Wording,
    before: dict[int, str],
    after: dict[int, str],
    old_free: set[int],
    new_free: set[int],
) -> Iterator[tuple[range, range]]:
    """Pair the most alike first, and take the paired places out of the free ones."""
    choices = {place: before[place] for place in old.body if place in old_free}
    candidates = sorted(
        (-likeness, new_place, old_place)
        for new_place in new.body
        if new_place in new_free
        for _, likeness, old_place in process.extract(
            after[new_place], choices, scorer=Indel.normalized_similarity, limit=_CANDIDATES
        )
    )
    for negated, new_place, old_place in candidates:
        if old_place not in old_free or new_place not in new_free:
            continue
        one, other = before[old_place], after[new_place]
        is_part = LCSseq.similarity(one, other) >= _LEAST_CONTAINED * min(len(one), len(other))
        if -negated < _LEAST_LIKENESS and not is_part:
            continue
        old_run, new_run = range(old_place, old_place + 1), range(new_place, new_place + 1)
        while True:
            wider_old = _widen(old_run, before, old_free, _join(after, new_run))
            wider_new = _widen(new_run, after, new_free, _join(before, wider_old))
            if (wider_old, wider_new) == (old_run, new_run):
                break
            old_run, new_run = wider_old, wider_new
        one, other = _join(before, old_run), _join(after, new_run)
        if Indel.normalized_similarity(one, other) >= _LEAST_LIKENESS:
            old_free.difference_update(old_run)
            new_free.difference_update(new_run)
            yield old_run, new_run


def _widen(run: range, texts: dict[int, str], free: set[int], other: str) -> range:
    """Take in a neighboring sentence if the other side holds its words too."""
    shared = LCSseq.similarity(_join(texts, run), other)
    for place, wider in (
        (run.stop, range(run.start, run.stop + 1)),
        (run.start - 1, range(run.start - 1, run.stop)),
    ):
        if place in free:
            gain = LCSseq.similarity(_join(texts, wider), other) - shared
            if gain >= _LEAST_CONTAINED * len(texts[place]):
                return wider
    return run


def _join(texts: dict[int, str], run: range) -> str:
    return "".join([texts[place] for place in run])
