"""Find the sentences of a document that are not standard."""

from collections.abc import Collection, Iterable, Sequence
from functools import cached_property

from licet.retrieval.comparison.differences import Difference, find_differences
from licet.retrieval.comparison.nearest import KnownDocuments, Resemblance
from licet.retrieval.comparison.wording import Wording, plain_words
from licet.retrieval.reviewing.scoring import ScoredSentence
from licet.retrieval.similarity import SimilarSentence, similar_sentences, surely_indexed

# The cosine with the most similar indexed sentence. One with a clear topic is at least of a known
# kind. With these, about an eighth of a commercial license that the index lacks is unusual.
_FAMILIAR_FROM, _FAMILIAR_WITH_TOPIC_FROM = 0.23, 0.16
_CLEAR_TOPIC_FROM = 0.8


class Standing:
    """How one document stands to the indexed ones. Each answer is worked out on first use."""

    def __init__(
        self, known: KnownDocuments, wording: Wording, scored: Sequence[ScoredSentence]
    ) -> None:
        self._known, self._wording, self._scored = known, wording, scored

    @cached_property
    def resemblance(self) -> Resemblance | None:
        return self._known.nearest(self._wording)

    @cached_property
    def differences(self) -> list[Difference] | None:
        """How it differs from a close license, or None if there is no such license."""
        found = self.resemblance
        if not found or not found.nearest.close:
            return None
        relations = [[it.relation for it in each.relations] for each in self._scored]
        return find_differences(found.alignment, found.known.relations, relations)

    def unusual(self, places: Sequence[int]) -> Collection[int]:
        """Keep the places that a close license lacks or, without one, that the index does."""
        places = [place for place in places if not self._wording.incidental[place]]
        if not places:
            return ()
        if self.differences is not None:
            return changed_places(self.differences) & set(places)
        return {
            place
            for place, found in self._similar(places)
            if not found or found.similarity < _familiar_from(self._scored[place])
        }

    def unheard_of(self, places: Sequence[int]) -> list[int]:
        """Keep the places whose words no indexed document holds. This is quicker than `unusual`."""
        if places:
            texts = [self._wording.sentences[place].text for place in places]
            own = self._known.own(self._wording.document)
            held = surely_indexed(self._known.index, texts, ignore=own)
            places = [place for place, text in zip(places, texts, strict=True) if text not in held]
        return [
            place
            for place, found in self._similar(places)
            if not found or plain_words(found.text) != self._wording.plain[place]
        ]

    def _similar(self, places: Sequence[int]) -> Iterable[tuple[int, SimilarSentence | None]]:
        if not places:
            return ()
        texts = [self._wording.sentences[place].text for place in places]
        own = self._known.own(self._wording.document)
        return zip(places, similar_sentences(self._known.index, texts, ignore=own), strict=True)


def _familiar_from(scored: ScoredSentence) -> float:
    has_topic = max(scored.scores.values(), default=0) >= _CLEAR_TOPIC_FROM
    return _FAMILIAR_WITH_TOPIC_FROM if has_topic else _FAMILIAR_FROM


def changed_places(differences: Sequence[Difference]) -> set[int]:
    return {place for difference in differences for place in _edited(difference)}


def _edited(difference: Difference) -> Collection[int]:
    if difference.edits and all(edit.new for edit in difference.edits):
        return {word.sentence for edit in difference.edits for word in edit.new}
    return difference.new
