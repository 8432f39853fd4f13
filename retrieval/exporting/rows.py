"""An index's sentences, relations and claims as flat rows, streamed one document at a time."""

from collections import Counter
from collections.abc import Collection, Iterator
from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

from licet.indexer.engines.interface import CLAIMS_SINCE, Counts, IndexedDocument
from licet.indexer.records import Claim, Party, Stance
from licet.indexer.topics.examples import catalogue_lessons
from licet.indexer.topics.model import Topic
from licet.retrieval.index import Index


class RelationRow(NamedTuple):
    """One relation. A sentence with none has one row, in which the relation's fields are None."""

    document: str
    arg1: str | None
    relation: str | None
    arg2: str | None
    stance: Stance | None
    party: Party | None
    condition: str | None
    confidence: float | None
    topic: str | None  # The relation's, or None below the cutoff.
    name: str | None
    score: float | None
    sentence: int  # Its number in the document, from 1.
    line: int
    page: int | None
    section: str | None
    lead_in: str
    text: str
    sentence_topic: str | None
    sentence_score: float
    claims: tuple[Claim, ...]  # The sentence's, like the next two.
    not_understood: tuple[Claim, ...]
    concern: float


class ClaimRow(NamedTuple):
    document: str
    topic: str | None
    name: str | None
    stance: Stance
    party: Party | None
    condition: str | None
    words: str
    score: float
    sentence: int
    line: int
    page: int | None
    section: str | None
    lead_in: str
    text: str
    concern: float


def form_of(claim: Claim) -> str:
    """Such as "rental/must-not/licensee", "other/must/either" or "governing-law/states"."""
    return "/".join(filter(None, [claim.topic or "other", claim.stance, claim.party]))


def count_claims(document: IndexedDocument) -> Counter[str]:
    """Count the sentences that have each form of claim. A heading counts for nothing."""
    body = (each for each in document.sentences if not each.sentence.heading)
    return Counter(form for each in body for form in set(map(form_of, each.claims)))


class Selection:
    """The documents to export, and how much of them has been read."""

    def __init__(self, index: Index, names: Collection[str] | None, cutoff: float) -> None:
        self.index, self.names, self.cutoff = index, names, cutoff
        self.counts = Counts(0, 0, 0)

    @cached_property
    def topics(self) -> list[Topic]:
        """The index's topics by their current names, then those that only claims can have."""
        names = self.index.names
        own = [replace(topic, name=names[topic.id]) for topic in self.index.model.standing_topics]
        return own + [topic for topic in catalogue_lessons().topics if topic.id not in names]

    def documents(self) -> Iterator[IndexedDocument]:
        """Stream the documents with their claims, which for format 1 are read now."""
        documents = sentences = relations = claims = 0
        for document in self.index.generation.documents(self.names):
            if self.index.generation.format < CLAIMS_SINCE:
                document = _with_claims(document)
            documents += 1
            sentences += len(document.sentences)
            relations += sum(len(each.relations) for each in document.sentences)
            claims += sum(len(each.claims) for each in document.sentences)
            yield document
        self.counts = Counts(documents, sentences, relations, claims)

    def topic(self, nearest: str | None, score: float) -> str | None:
        return nearest if score >= self.cutoff else None

    def rows(self, document: IndexedDocument) -> Iterator[RelationRow]:
        name, names = document.entry.name, self.index.names
        for number, each in enumerate(document.sentences, 1):
            at = each.sentence
            topic = self.topic(each.topic, each.score)
            place = (number, at.line, at.page, at.section, at.lead_in, at.text, topic, each.score)
            laid_down = (each.claims, each.not_understood, each.concern)
            if not each.relations:
                yield RelationRow._make((name, *[None] * 10, *place, *laid_down))
            for it in each.relations:
                topic = self.topic(it.topic, it.score)
                triple = (it.arg1, it.relation, it.arg2, it.stance, it.party, it.condition)
                about = (it.confidence, topic, names[topic] if topic else None, it.score)
                yield RelationRow._make((name, *triple, *about, *place, *laid_down))

    def claim_rows(
        self, document: IndexedDocument, *, understood: bool = True
    ) -> Iterator[ClaimRow]:
        names = {topic.id: topic.name for topic in self.topics}
        for number, each in enumerate(document.sentences, 1):
            at = each.sentence
            place = (number, at.line, at.page, at.section, at.lead_in, at.text, each.concern)
            for it in each.claims if understood else each.not_understood:
                form = (it.topic, it.topic and names.get(it.topic), it.stance, it.party)
                about = (it.condition, it.words, it.score)
                yield ClaimRow._make((document.entry.name, *form, *about, *place))


def _with_claims(document: IndexedDocument) -> IndexedDocument:
    from licet.indexer.claims import interpret

    readings = interpret([each.sentence for each in document.sentences])
    sentences = tuple(
        replace(each, claims=it.claims, not_understood=it.not_understood, concern=it.concern)
        for each, it in zip(document.sentences, readings, strict=True)
    )
    return replace(document, sentences=sentences)
