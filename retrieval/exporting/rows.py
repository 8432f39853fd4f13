"""An index's sentences and relations as flat rows, streamed one document at a time."""

from collections.abc import Collection, Iterator
from typing import NamedTuple

from licet.indexer.engines.interface import Counts, IndexedDocument
from licet.indexer.records import Party, Stance
from licet.retrieval.index import Index


class Row(NamedTuple):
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


class Selection:
    """The documents to export, and how much of them has been read."""

    def __init__(self, index: Index, names: Collection[str] | None, cutoff: float) -> None:
        self.index, self.names, self.cutoff = index, names, cutoff
        self.counts = Counts(0, 0, 0)

    def documents(self) -> Iterator[IndexedDocument]:
        documents = sentences = relations = 0
        for document in self.index.generation.documents(self.names):
            documents += 1
            sentences += len(document.sentences)
            relations += sum(len(each.relations) for each in document.sentences)
            yield document
        self.counts = Counts(documents, sentences, relations)

    def topic(self, nearest: str | None, score: float) -> str | None:
        return nearest if score >= self.cutoff else None

    def rows(self, document: IndexedDocument) -> Iterator[Row]:
        name, names = document.entry.name, self.index.names
        for number, each in enumerate(document.sentences, 1):
            at = each.sentence
            topic = self.topic(each.topic, each.score)
            place = (number, at.line, at.page, at.section, at.lead_in, at.text, topic, each.score)
            if not each.relations:
                yield Row._make((name, *[None] * 10, *place))
            for it in each.relations:
                topic = self.topic(it.topic, it.score)
                triple = (it.arg1, it.relation, it.arg2, it.stance, it.party, it.condition)
                about = (it.confidence, topic, names[topic] if topic else None, it.score)
                yield Row._make((name, *triple, *about, *place))
