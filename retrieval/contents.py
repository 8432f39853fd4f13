"""What an index holds: its topics, documents and settings."""

from dataclasses import dataclass

from licet.indexer.engines.interface import CLAIMS_SINCE, LocatedSentence
from licet.indexer.settings import Settings
from licet.retrieval.index import Index
from licet.retrieval.searching.filters import is_claim_topic


@dataclass(frozen=True)
class TopicSummary:
    topic: str
    name: str
    terms: tuple[str, ...]
    size: int  # The indexed sentences that reach the cutoff in it,
    documents: int  # and the documents that have one outside a heading.
    claimed_in: int | None  # The documents that have a claim on it, if any claim can have it.
    description: str


@dataclass(frozen=True)
class TopicDetail(TopicSummary):
    sentences: tuple[LocatedSentence, ...]  # The most typical first.


@dataclass(frozen=True)
class IndexedSource:
    document: str
    title: str
    source: str


@dataclass(frozen=True)
class IndexInfo:
    location: str
    engine: str
    format: int
    documents: int
    sentences: int
    relations: int
    claims: int | None  # None until an index of format 1 is migrated.
    topics: int
    named_topics: int
    terms: int
    cutoff: float
    cutoff_reason: str
    renamed: dict[str, str]
    settings: Settings


def list_topics(index: Index) -> list[TopicSummary]:
    """List the named topics in their own order, then the discovered ones."""
    sizes = index.generation.topic_sizes(index.cutoff)
    spreads = index.generation.topic_spreads(index.cutoff)
    claimable = [topic for topic in index.names if is_claim_topic(index, topic)]
    claimed = {}
    if index.generation.format >= CLAIMS_SINCE:
        counts = index.generation.count_claiming(list(map(index.family, claimable)))
        claimed = dict(zip(claimable, counts, strict=True))
    return [
        TopicSummary(
            each.id,
            index.names[each.id],
            each.terms,
            sizes.get(each.id, 0),
            spreads.get(each.id, 0),
            claimed.get(each.id),
            each.description,
        )
        for each in index.model.standing_topics
    ]


def show_topic(index: Index, topic: str, *, sentences: int = 8) -> TopicDetail:
    index.require_topic(topic)
    summary = next(each for each in list_topics(index) if each.topic == topic)
    typical = index.generation.typical(topic, min(sentences, summary.size)) if summary.size else []
    return TopicDetail(**vars(summary), sentences=tuple(typical))


def list_documents(index: Index) -> list[IndexedSource]:
    return [
        IndexedSource(each.name, each.title, each.source) for each in index.generation.entries()
    ]


def describe_index(index: Index) -> IndexInfo:
    model, counts, choices = index.model, index.generation.counts, index.generation.choices
    return IndexInfo(
        location=index.engine.location,
        engine=index.engine.name,
        format=index.generation.format,
        documents=counts.documents,
        sentences=counts.sentences,
        relations=counts.relations,
        claims=counts.claims if index.generation.format >= CLAIMS_SINCE else None,
        topics=len(model.standing_topics),
        named_topics=len({*model.named_topics} & {*model.standing_topics}),
        terms=len(model.vocabulary),
        cutoff=index.cutoff,
        cutoff_reason=choices.cutoff_reason or model.cutoff_reason,
        renamed=dict(choices.names),
        settings=model.settings,
    )
