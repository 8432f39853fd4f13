"""Let topics learn from what the reader has already made of a corpus."""

from collections.abc import Callable, Collection, Iterable, Sequence

from licet.indexer.terms.claim_terms import Impressions

Recall = Callable[[Collection[str]], Iterable[tuple[str, bytes]]]


class Recollection:
    """Waits for the corpus to be read only as far as impressions are asked for."""

    def __init__(self, recall: Recall = lambda _: ()) -> None:
        """`recall` gives those of some texts that the corpus has, with their packed impressions."""
        self._recall = recall
        self._packed: dict[str, bytes] = {}

    def impress(self, texts: Sequence[str]) -> Impressions:
        from licet.indexer.claims.impressions import read_impressions, unpack_impressions

        packed = self._packed
        if wanted := {*texts} - packed.keys():
            for text, impression in self._recall(wanted):
                # Of a text's several contexts, the same one counts whatever the corpus's order.
                packed[text] = min(impression, packed.get(text, impression))
        unread = [text for text in dict.fromkeys(texts) if text not in packed]
        packed.update(zip(unread, read_impressions(unread), strict=True))
        return unpack_impressions([packed[text] for text in texts])
