"""Pair the sentences of two documents, wherever they moved and however they were split."""

from collections.abc import Iterator
from dataclasses import dataclass
from math import floor

from rapidfuzz import process
from rapidfuzz.distance import Indel, LCSseq

from licet.retrieval.comparison.edits import Edit, find_edits
from licet.retrieval.comparison.wording import Wording, plain_words

_LEAST_LIKENESS = 0.5  # The share of two passages' words in common, for one to reword the other.
_LEAST_CONTAINED = 0.8  # The share of a sentence's words in a longer one, for it to be a part.
_CANDIDATES = 3


@dataclass(frozen=True)
class Pair:
    """The places of consecutive sentences in each document that say the same, but for `edits`."""

    old: range
    new: range
    edits: tuple[Edit, ...] = ()


@dataclass(frozen=True)
class Alignment:
    """Titles and copyright lines are neither added nor removed."""

    old: Wording
    new: Wording
    pairs: tuple[Pair, ...]
    removed: tuple[int, ...]
    added: tuple[int, ...]

    @property
    def new_words(self) -> int:
        """Count the words of added sentences, and those put into or cut from the others."""
        edited = sum(len(edit.old) + len(edit.new) for pair in self.pairs for edit in pair.edits)
        return edited + self.new.size(self.added)

    @property
    def similarity(self) -> float:
        """The share of both documents' words that are unchanged. It is 1 only if all are."""
        total = self.old.size(self.old.body) + self.new.size(self.new.body)
        changed = self.new_words + self.old.size(self.removed)
        return floor(max(total - changed, 0) / total * 10_000) / 10_000 if total else 0.0


def align(old: Wording, new: Wording) -> Alignment:
    same = list(_identical(old, new))
    repeated = {old.plain[before] for before, _ in same}
    old_free = {place for place, words in enumerate(old.plain) if words not in repeated}
    new_free = set(range(len(new.plain))) - {after for _, after in same}
    runs = [(range(before, before + 1), range(after, after + 1)) for before, after in same]
    reworded = list(_reworded(old, new, old_free, new_free))
    renumbered = {
        number: other
        for before, after in (*reworded, *runs)
        for number, other in zip(
            _numbers(old.sentences[before[0]].section),
            _numbers(new.sentences[after[0]].section),
            strict=False,
        )
    }
    return Alignment(
        old,
        new,
        (
            *(Pair(*run) for run in runs),
            *(Pair(*run, find_edits(old, new, *run, renumbered)) for run in reworded),
        ),
        tuple(place for place in old.body if place in old_free),
        tuple(place for place in new.body if place in new_free),
    )


def _numbers(section: str | None) -> list[str]:
    """Return "7", "7.2" and "7.2(a)" for "7.2(a)"."""
    section = (section or "").lower()
    return [section[:end] for end, mark in enumerate(f"{section}.") if mark in ".("]


def _identical(old: Wording, new: Wording) -> Iterator[tuple[int, int]]:
    anywhere = {words: place for place, words in enumerate(old.plain)}
    in_list = {
        (plain_words(sentence.lead_in), old.plain[place]): place
        for place, sentence in enumerate(old.sentences)
    }
    for place, words in enumerate(new.plain):
        if words in anywhere:
            lead_in = plain_words(new.sentences[place].lead_in)
            yield in_list.get((lead_in, words), anywhere[words]), place


def _reworded(
    old: Wording, new: Wording, old_free: set[int], new_free: set[int]
) -> Iterator[tuple[range, range]]:
    """Pair the most alike first, and take the paired places out of the free ones."""
    # One character for each word makes RapidFuzz compare words at the speed of letters.
    letters: dict[str, str] = {}
    before, after = (
        {
            place: "".join([letters.setdefault(word, chr(len(letters))) for word in words])
            for place, words in enumerate(wording.plain)
            if place in free
        }
        for wording, free in ((old, old_free), (new, new_free))
    )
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
