"""Find the sentences that an index holds nothing like."""

from collections.abc import Sequence

from licet.retrieval.classifier import Classification
from licet.retrieval.comparison.nearest import KnownDocuments
from licet.retrieval.comparison.wording import Wording
from licet.retrieval.similarity import similar_sentences

# The cosine with the most similar indexed sentence. One with a clear topic is at least of a known
# kind. With these, about an eighth of a commercial license that the index lacks is unusual.
_FAMILIAR_FROM, _FAMILIAR_WITH_TOPIC_FROM = 0.23, 0.16
_CLEAR_TOPIC_FROM = 0.8


def unfamiliar_places(
    indexed: KnownDocuments, wording: Wording, classified: Sequence[Classification]
) -> set[int]:
    texts = [wording.sentences[place].text for place in wording.body]
    own = indexed.own(wording.document)
    similar = similar_sentences(indexed.index, texts, ignore=own) if texts else []
    return {
        place
        for place, found in zip(wording.body, similar, strict=True)
        if not found or found.similarity < _familiar_from(classified[place])
    }


def _familiar_from(classified: Classification) -> float:
    return _FAMILIAR_WITH_TOPIC_FROM if classified.score >= _CLEAR_TOPIC_FROM else _FAMILIAR_FROM
