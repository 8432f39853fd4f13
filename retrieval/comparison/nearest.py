"""Find the document of a user's own index that a text is nearest to."""

from dataclasses import dataclass
from functools import cache

import numpy as np
from numpy.typing import NDArray

from licet.indexer.reading.content import STDIN
from licet.indexer.reading.reference import REFERENCE
from licet.indexer.records import Document
from licet.indexer.terms.sketch import resemblances, shingles, sketch, stack_sketches
from licet.retrieval.comparison.alignment import SentenceAlignment, align
from licet.retrieval.comparison.wording import Wording
from licet.retrieval.index import Index

# Below this, most of a text would count as changed, which tells a reader nothing.
CLOSE_FROM = 0.6
_SHORTLIST, _FINALISTS = 12, 4
_SHARE_OF_BEST = 0.75  # A sketch is an estimate, and it counts titles and holders too.
_WORTH_A_FINAL = 0.3  # A Jaccard similarity. Texts that share less are not close either way.
_COST_OF_LOST_WORD = 0.5  # Where a new word costs 1.
# Copies often leave out the appendix, which must not make them a variant that has a shorter one.
_COST_OF_APPENDIX_WORD = 0.01
_END_OF_TERMS = ("end", "of", "terms")


@dataclass(frozen=True)
class NearestDocument:
    name: str
    title: str
    similarity: float  # The share of the two texts' words that are unchanged, from 0 to 1.
    close: bool  # Whether the text can be read as a copy of it with changes.


@dataclass(frozen=True)
class KnownDocument:
    wording: Wording
    shingles: NDArray[np.uint64]


@dataclass(frozen=True)
class Resemblance:
    nearest: NearestDocument
    alignment: SentenceAlignment


class KnownDocuments:
    """An index's documents. The reference licenses are left to `licet.indexer.matching`."""

    def __init__(self, index: Index) -> None:
        self.index = index
        self._by_source: dict[str, set[str]] = {}
        entries = list(index.generation.entries())
        for entry in entries:
            self._by_source.setdefault(entry.source, set()).add(entry.name)
        self._entries = {entry.name: entry for entry in entries if entry.source != REFERENCE}
        self.names = list(self._entries)
        self.read = cache(self._read)

    def own(self, document: Document) -> set[str]:
        """Name the entries that were indexed from the document's own file."""
        if document.source == STDIN:
            return set()
        return self._by_source.get(document.source, set())

    def nearest(self, wording: Wording) -> Resemblance | None:
        """Ties go to the shorter name, which is seldom a variant. None if nothing is shared."""
        if not wording.body or not self.names:
            return None
        hashes = _body_shingles(wording)
        overlaps = {
            name: _jaccard(hashes, self.read(name).shingles)
            for name in self._shortlist(hashes, self.own(wording.document))
        }
        ranked = sorted(overlaps, key=lambda name: (-overlaps[name], len(name), name))
        if not ranked or not overlaps[ranked[0]]:
            return None
        least = max(overlaps[ranked[0]] * _SHARE_OF_BEST, _WORTH_A_FINAL)
        alike = [name for name in ranked if overlaps[name] >= least]
        fullest = max(
            alike, key=lambda it: _shared(hashes, self.read(it).shingles), default=ranked[0]
        )
        finalists = dict.fromkeys([*alike[:_FINALISTS], fullest])
        found = [self._compare(name, wording) for name in finalists]
        return min(found, key=_distance)

    def _shortlist(self, hashes: NDArray[np.uint64], own: set[str]) -> list[str]:
        sketches = stack_sketches([entry.sketch for entry in self._entries.values()])
        estimates = resemblances(sketch(hashes), sketches)
        best = np.argsort(-estimates, kind="stable")[: _SHORTLIST + len(own)].tolist()
        others = [place for place in best if self.names[place] not in own][:_SHORTLIST]
        if others and estimates[others[0]] < _WORTH_A_FINAL:
            others = others[:_FINALISTS]
        return [
            self.names[place]
            for place in others
            if estimates[place] >= estimates[others[0]] * _SHARE_OF_BEST
        ]

    def _compare(self, name: str, wording: Wording) -> Resemblance:
        known = self.read(name)
        alignment = align(known.wording, wording)
        similarity = alignment.similarity
        title = self._entries[name].title
        nearest = NearestDocument(name, title, similarity, similarity >= CLOSE_FROM)
        return Resemblance(nearest, alignment)

    def _read(self, name: str) -> KnownDocument:
        [indexed] = self.index.generation.documents([name])
        sentences = tuple(each.sentence for each in indexed.sentences)
        wording = Wording(Document(name, indexed.entry.source, sentences, indexed.entry.title))
        return KnownDocument(wording, _body_shingles(wording))


def _distance(found: Resemblance) -> tuple[bool, float, int]:
    alignment, old = found.alignment, found.alignment.old
    if not found.nearest.close:
        return True, -found.nearest.similarity, len(found.nearest.name)
    end = next((at for at, it in enumerate(old.plain) if it[:3] == _END_OF_TERMS), len(old.plain))
    lost = sum(
        old.size([at]) * (_COST_OF_LOST_WORD if at < end else _COST_OF_APPENDIX_WORD)
        for at in alignment.removed
    )
    return False, alignment.new_words + lost, len(found.nearest.name)


def _body_shingles(wording: Wording) -> NDArray[np.uint64]:
    return shingles(wording.sentences[place] for place in wording.body)


def _shared(one: NDArray[np.uint64], other: NDArray[np.uint64]) -> int:
    return len(np.intersect1d(one, other, assume_unique=True))


def _jaccard(one: NDArray[np.uint64], other: NDArray[np.uint64]) -> float:
    shared = _shared(one, other)
    return shared / max(len(one) + len(other) - shared, 1)
