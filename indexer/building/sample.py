"""A bounded, seeded sample of a stream's distinct texts."""

from collections.abc import Iterable, Sequence
from operator import itemgetter
from typing import Generic, TypeVar

from xxhash import xxh3_64_intdigest

from licet.indexer.records import Placement, Sentence

_Value = TypeVar("_Value")
_MOST_PLACEMENTS = 8


class Sample(Generic[_Value]):
    """Keeps a value for each of the texts with the lowest hashes, which is a random choice."""

    def __init__(self, seed: int, size: int = 100_000) -> None:
        self._seed, self._size = seed, size
        self._values: dict[int, _Value] = {}

    def add(self, items: Iterable[tuple[str, _Value]]) -> list[_Value]:
        """Return the value that each text has, which is the first that it was given."""
        held = [
            self._values.setdefault(
                xxh3_64_intdigest(text.encode(errors="replace"), self._seed), it
            )
            for text, it in items
        ]
        if len(self._values) > 2 * self._size:
            self._values = dict(self._lowest())
        return held

    def values(self) -> list[_Value]:
        """Return the sample in a shuffled order, the same whatever the stream's order."""
        return [value for _, value in self._lowest()]

    def _lowest(self) -> list[tuple[int, _Value]]:
        return sorted(self._values.items(), key=itemgetter(0))[: self._size]


class SentenceSample:
    """A sample of a corpus's sentences, each with the first few places where it stands."""

    def __init__(self, seed: int) -> None:
        self._sample = Sample[tuple[str, list[Placement]]](seed)

    def add(self, document: str, sentences: Sequence[Sentence]) -> None:
        placed: dict[str, Placement] = {}
        placement = Placement(document, "")
        for each in sentences:
            if each.heading:
                placement = Placement(document, each.text)
            else:
                placed.setdefault(each.text, placement)
        # A heading only repeats its section's subject, unless it is all there is.
        placed = placed or {each.text: Placement(document, "") for each in sentences}
        for text, placements in self._sample.add((text, (text, [])) for text in placed):
            if len(placements) < _MOST_PLACEMENTS:
                placements.append(placed[text])

    def placements(self) -> dict[str, list[Placement]]:
        """Return the sample in a shuffled order."""
        return dict(self._sample.values())
