"""Let topics learn from what the reader has already made of a corpus."""

from collections.abc import Callable, Iterable, Sequence
from functools import cached_property

from licet.indexer.terms.claim_terms import Impressions


class Recollection:
    """Waits for the corpus to be read only if impressions are asked for."""

    def __init__(self, known: Callable[[], Iterable[tuple[str, bytes]]] = tuple) -> None:
        """`known` gives texts with their packed impressions."""
        self._known = known

    @cached_property
    def _packed(self) -> dict[str, bytes]:
        packed: dict[str, bytes] = {}
        for text, impression in self._known():
            # Of a text's several contexts, the same one counts whatever the corpus's order.
            packed[text] = min(impression, packed.get(text, impression))
        return packed

    def impress(self, texts: Sequence[str]) -> Impressions:
        from licet.indexer.claims.impressions import read_impressions, unpack_impressions

        unread = [text for text in dict.fromkeys(texts) if text not in self._packed]
        self._packed.update(zip(unread, read_impressions(unread), strict=True))
        return unpack_impressions([self._packed[text] for text in texts])
