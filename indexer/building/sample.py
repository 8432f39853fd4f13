"""A bounded, seeded sample of a stream's distinct texts."""

from collections.abc import Iterable
from operator import itemgetter
from typing import Generic, TypeVar

from xxhash import xxh3_64_intdigest

_Value = TypeVar("_Value")


class Sample(Generic[_Value]):
    """Keeps a value for each of the texts with the lowest hashes, which is a random choice."""

    def __init__(self, seed: int, size: int = 100_000) -> None:
        self._seed, self._size = seed, size
        self._values: dict[int, _Value] = {}

    def add(self, items: Iterable[tuple[str, _Value]]) -> None:
        for text, value in items:
            key = xxh3_64_intdigest(text.encode(errors="replace"), self._seed)
            self._values.setdefault(key, value)
        if len(self._values) > 2 * self._size:
            self._values = dict(self._lowest())

    def values(self) -> list[_Value]:
        """Return the sample in a shuffled order, the same whatever the stream's order."""
        return [value for _, value in self._lowest()]

    def _lowest(self) -> list[tuple[int, _Value]]:
        return sorted(self._values.items(), key=itemgetter(0))[: self._size]
