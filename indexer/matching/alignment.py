"""Line up a known text with the stretch of a passage that is most like it."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from rapidfuzz.distance import Indel, LCSseq

from licet.indexer.matching.known import KnownText, substance
from licet.indexer.matching.tables import as_numbers, hash_triples

_LEAST_ANCHOR = 3  # Words. Shorter runs agree by chance, and count only between longer ones.
_LONGEST_REWORDING = 16  # Words. Between longer gaps, a shared "of the" means nothing.
_SHORT_GAP, _COST_PAST_SHORT_GAP = 8, 0.15  # So that one added clause does not part a license.
_CLOSE = 0.9
_LEAST_TRIMMED = 350


class Run(NamedTuple):
    """Words that are the same in both."""

    known: int
    start: int
    size: int

    @property
    def known_end(self) -> int:
        return self.known + self.size

    @property
    def end(self) -> int:
        return self.start + self.size


@dataclass(frozen=True)
class Alignment:
    text: KnownText
    runs: tuple[Run, ...]  # In order, and never empty.

    @property
    def start(self) -> int:
        return self.runs[0].start

    @property
    def end(self) -> int:
        return self.runs[-1].end

    @property
    def matched(self) -> int:
        return sum(run.size for run in self.runs)

    @property
    def share(self) -> float:
        """The share of the known text that is there."""
        return self.matched / len(self.text.code)

    @property
    def is_exact(self) -> bool:
        return self.runs[0].size == len(self.text.code)

    @cached_property
    def score(self) -> float:
        """Matched words, less those that are missing and a cost for those put in."""
        text, first, last = self.text, self.runs[0], self.runs[-1]
        matched = len(substance("".join(text.code[it.known : it.known_end] for it in self.runs)))
        inside = len(substance(text.code[first.known : last.known_end]))
        added = sum(_gap_cost(b.start - a.end) for a, b in pairwise(self.runs))
        outside = (len(text.substance) - inside) * _cost_of_cut_word(text)
        return matched - (inside - matched) - outside - added / 2

    def missing(self) -> Iterator[int]:
        """Yield the known text's words that are not there."""
        starts = [*(run.known for run in self.runs), len(self.text.code)]
        for start, end in zip([0, *(run.known_end for run in self.runs)], starts, strict=True):
            yield from range(start, end)


def best_score(text: KnownText, code: str) -> float:
    """Return the most that an alignment could score, given the `substance` of the words."""
    matched = LCSseq.similarity(text.substance, code)
    return matched - (len(text.substance) - matched) * _cost_of_cut_word(text)


def _cost_of_cut_word(text: KnownText) -> float:
    """Copies of a long license often lack its preamble or its last notes."""
    return 0.3 if text.is_license and len(text.code) > _LEAST_TRIMMED else 1


def align(
    text: KnownText, code: str, triples: NDArray[np.uint32], start: int, end: int
) -> Alignment | None:
    """Align within a range of words. Of several copies there, one near the middle is taken."""
    size = len(text.code)
    if (exact := code.find(text.code, (start + end - size) // 2, end)) >= 0:
        return Alignment(text, (Run(0, exact, size),))
    if end - start <= size * 1.3 + 30:
        return _align_within(text, code, start, end)
    if (at := _locate(text, triples[start : end - 2])) is None:
        return None
    found = []
    for margin in (size // 8 + 10, size + 50):  # The wider one has room for a long insertion.
        window = max(start, start + at - margin), min(end, start + at + size + margin)
        if alignment := _align_within(text, code, *window):
            found.append(alignment)
            if (
                alignment.share >= _CLOSE
                and window[0] < alignment.start < alignment.end < window[1]
            ):
                break
    return max(found, key=lambda it: it.score, default=None)


def _locate(text: KnownText, triples: NDArray[np.uint32]) -> int | None:
    """Return where the known text would start, by the vote of the triples that it shares."""
    own, first = np.unique(hash_triples(as_numbers(text.code)), return_index=True)
    if not len(own):
        return None
    at = np.searchsorted(own, triples).clip(max=len(own) - 1)
    hits = np.flatnonzero(own[at] == triples)
    if not len(hits):
        return None
    votes = np.sort(hits - first[at[hits]])
    counts = np.searchsorted(votes, votes + len(text.code) // 10 + 5) - np.arange(len(votes))
    good = np.flatnonzero(counts >= counts.max() * 0.95)
    best = good[len(good) // 2]
    return int(votes[best + counts[best] // 2])


def _align_within(text: KnownText, code: str, start: int, end: int) -> Alignment | None:
    common = common_runs(text.code, code, range(len(text.code)), range(start, end))
    anchors = _best_chain(_joined([it for it in common if it.size >= _LEAST_ANCHOR], text, code))
    if not anchors:
        return None
    # The longest common subsequence is free to scatter words that could have stayed together.
    runs: list[Run] = []
    for anchor in anchors:
        last = runs[-1] if runs else Run(0, start, 0)
        if runs:
            last = runs[-1] = _grown(last, text.code, code, anchor.known, anchor.start)
        known, at, size = anchor
        while known > last.known_end and at > last.end and text.code[known - 1] == code[at - 1]:
            known, at, size = known - 1, at - 1, size + 1
        if runs and min(known - last.known_end, at - last.end) <= _LONGEST_REWORDING:
            gap = range(last.known_end, known), range(last.end, at)
            runs += common_runs(text.code, code, *gap) if _is_rewording(*gap) else ()
        runs.append(Run(known, at, size))
    runs[-1] = _grown(runs[-1], text.code, code, len(text.code), end)
    return Alignment(text, tuple(runs))


def _joined(runs: list[Run], text: KnownText, code: str) -> list[Run]:
    """Take a run back from a later or an earlier license that happens to have its words too."""
    joined: list[Run] = []
    for run in runs:
        if joined and code.startswith(
            text.code[joined[-1].known : run.known_end], joined[-1].start
        ):
            joined[-1] = joined[-1]._replace(size=run.known_end - joined[-1].known)
            continue
        while joined and code.endswith(text.code[joined[-1].known : run.known], 0, run.start):
            shift = run.known - joined[-1].known
            if len(joined) > 1 and run.start - shift < joined[-2].end:
                break
            run = Run(joined.pop().known, run.start - shift, run.size + shift)
        joined.append(run)
    return joined


def _is_rewording(known: range, typed: range) -> bool:
    return bool(known and typed) and max(len(known), len(typed)) <= 2 * _LONGEST_REWORDING


def common_runs(known_code: str, code: str, known: range, typed: range) -> list[Run]:
    """Return the longest common subsequence of two ranges of words."""
    edits = Indel.editops(known_code[known.start : known.stop], code[typed.start : typed.stop])
    blocks = edits.as_matching_blocks()
    return [Run(known.start + it.a, typed.start + it.b, it.size) for it in blocks if it.size]


def _grown(run: Run, known_code: str, code: str, known_limit: int, limit: int) -> Run:
    known, start, size = run
    room = min(known_limit - known, limit - start)
    while size < room and known_code[known + size] == code[start + size]:
        size += 1
    return Run(known, start, size)


def _best_chain(runs: list[Run]) -> list[Run]:
    """Return the consecutive runs whose words most outweigh the gaps between them."""
    best, chosen = 0.0, slice(0)
    total, first = 0.0, 0
    for index, run in enumerate(runs):
        if index:
            last = runs[index - 1]
            total -= _gap_cost(run.start - last.end) + min(run.known - last.known_end, 20) / 4
        if total <= 0:
            total, first = 0, index
        total += run.size
        if total > best:
            best, chosen = total, slice(first, index + 1)
    return runs[chosen]


def _gap_cost(words: int) -> float:
    return min(words, _SHORT_GAP) / 2 + max(words - _SHORT_GAP, 0) * _COST_PAST_SHORT_GAP
