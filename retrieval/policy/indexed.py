"""What a policy takes from an index: topics of its own, and documents that it approves."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace

from licet.indexer.errors import require_choice
from licet.indexer.records import Claim, Reading, Sentence
from licet.retrieval.classifier import Classification, classify_document
from licet.retrieval.index import Index
from licet.retrieval.policy.sentences import wording

# Every text has some nearest topic. Below this score it has nothing to do with it.
_FAINTEST = 0.1


class IndexedTerms:
    def __init__(
        self, index: Index, topics: Collection[str], approved: Sequence[str], cutoff: float | None
    ) -> None:
        self._index, self._topics, self._cutoff = index, topics, index.choose_cutoff(cutoff)
        for topic in topics:
            index.require_topic(topic)
        names = [entry.name for entry in index.generation.entries()] if approved else []
        for name in approved:
            see = "Give an SPDX id, or a name from `licet info --documents`."
            require_choice("license or indexed document", name, names, see=see)
        documents = index.generation.documents(approved) if approved else ()
        self._approved = {
            wording(each.sentence.lead_in, each.sentence.text)
            for it in documents
            for each in it.sentences
        }

    def approves(self, sentence: Sentence) -> bool:
        return wording(sentence.lead_in, sentence.text) in self._approved

    def with_topics(self, sentences: Sequence[Sentence], readings: list[Reading]) -> list[Reading]:
        """Add a claim for each clause that is about one of the index's own topics."""
        if not self._topics:
            return readings
        found = classify_document(self._index, sentences, cutoff=self._cutoff)
        return list(map(self._add_claims, readings, found))

    def _add_claims(self, reading: Reading, found: Classification) -> Reading:
        claims = list(self._claims(found))
        sure = [it for it in claims if it.score >= self._cutoff and it.party]
        # A clause that names nobody meets a rule that names nobody, and may break any other.
        doubted = [replace(it, party=it.party or "either") for it in claims if it not in sure]
        sure += [it for it in claims if it.score >= self._cutoff and not it.party]
        return replace(
            reading,
            claims=(*reading.claims, *sure),
            not_understood=(*reading.not_understood, *doubted),
        )

    def _claims(self, found: Classification) -> Iterator[Claim]:
        nearest = found.nearest[0].topic if found.nearest and found.score >= _FAINTEST else None
        if nearest in self._topics and not found.relations:
            yield Claim(nearest, "states", None, None, found.text, found.score, (0, 0))
        for it in found.relations:
            for topic, score in ((nearest, found.score), (it.topic, it.score)):
                if topic in self._topics:
                    yield Claim(topic, it.stance, it.party, it.condition, it.text, score, (0, 0))
