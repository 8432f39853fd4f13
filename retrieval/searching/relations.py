"""Find indexed relations."""

from dataclasses import dataclass

from licet.indexer.engines.interface import Filters
from licet.indexer.records import Party, Stance
from licet.indexer.terms.words import stems, words
from licet.retrieval.index import Index
from licet.retrieval.searching.filters import require_filters


@dataclass(frozen=True)
class RelationMatch:
    """A relation, and the sentence and place where it stands."""

    arg1: str
    relation: str
    arg2: str
    confidence: float
    stance: Stance
    party: Party | None
    condition: str | None
    topic: str | None  # None below the index's cutoff.
    score: float
    document: str
    line: int
    text: str


def search(
    index: Index,
    query: str = "",
    *,
    topic: str | None = None,
    stance: Stance | None = None,
    party: Party | None = None,
    document: str | None = None,
    related: bool = False,
    limit: int = 20,
) -> list[RelationMatch]:
    """Find the relations that hold every word of `query`, in any form, and pass every filter.

    The query is never syntax. With `related`, a word's close neighbors in the index's LSA space
    stand in for it too. The shortest relations come first, or with only a topic the best scores.
    """
    require_filters(index, stance, party, document, limit)
    if topic is not None:
        index.require_topic(topic)
    typed = list(dict.fromkeys(words(query)))
    if query.strip() and not typed:
        return []
    groups = [[word] for word in typed]
    if related and typed:
        from licet.retrieval.lsa import related_words

        neighbors = related_words(index, typed)
        groups = [[word, *others] for word, others in zip(typed, neighbors, strict=True)]
    cutoff = index.cutoff
    hits = index.generation.search(
        [stems(" ".join(group)) for group in groups],
        Filters(() if topic is None else index.family(topic), cutoff, stance, party, document),
        limit,
    )
    return [
        RelationMatch(
            hit.arg1,
            hit.relation,
            hit.arg2,
            hit.confidence,
            hit.stance,
            hit.party,
            hit.condition,
            hit.topic if hit.score >= cutoff else None,
            hit.score,
            hit.document,
            hit.line,
            hit.sentence,
        )
        for hit in hits
    ]
