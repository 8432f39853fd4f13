"""Rank whole sentences, and count the documents that hold them."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, replace

import numpy as np

from licet.indexer.engines.interface import SentenceHit, SentenceHits, SentenceQuery
from licet.indexer.engines.packing import repeat_key
from licet.indexer.engines.sentence_terms import (
    UNIT,
    claim_term,
    claim_terms,
    is_caption,
    stem_term,
    topic_term,
)
from licet.indexer.errors import require_choice
from licet.indexer.records import Claim, Party, Span, Stance
from licet.indexer.terms.words import WORD, stems
from licet.retrieval.index import Index
from licet.retrieval.searching.filters import is_claim_topic, require_filters
from licet.retrieval.searching.question import Question, read_question
from licet.retrieval.statements import phrasings

_WEIGHT_STEPS = 2**14
_BEST_WEIGHT = 2.2  # No term weighs more units in a sentence.
_DEPTH = 100  # The engine's best that are put in order again. More gain nothing.


@dataclass(frozen=True)
class SentenceMatch:
    """A sentence, at the first of the places where it matches best."""

    document: str
    line: int
    page: int | None
    section: str | None
    lead_in: str
    text: str
    score: float  # 0 to 1, plus 1 for holding every keyword. Comparable only within one search.
    topic: str | None  # The index's topic for it, or None below the cutoff.
    claims: tuple[Claim, ...]
    also_in: tuple[str, ...]  # The other documents in which it matches.
    highlights: tuple[Span, ...]  # The words of `text` that were sought, or name a sought claim.


@dataclass(frozen=True)
class SearchResult:
    matches: tuple[SentenceMatch, ...]  # Best first.
    sentences: int  # All that match, with their repeats and whatever the limit,
    documents: int  # and the documents that hold them,
    all_documents: int  # of this many.
    read_as: tuple[str, ...]  # The topics whose claims match though they hold none of the words.


def search_sentences(
    index: Index,
    query: str = "",
    *,
    topic: str | None = None,
    stance: Stance | None = None,
    party: Party | None = None,
    document: str | None = None,
    related: bool = False,
    by_document: bool = False,
    limit: int = 20,
) -> SearchResult:
    """Find the sentences that best answer `query`, each once, among those that pass every filter.

    Words are optional and count in any form, and a phrase in double quotes must be there as it
    stands. For a list of keywords, the sentences that have them all come first. Those with only
    `related` words always come last.

    `topic`, `stance` and `party` must hold of one claim. With `by_document`, each document gives
    its best sentence that is not a heading.
    """
    require_filters(index, stance, party, document, limit)
    narrowed = _narrowed(index, topic, stance, party, document)
    question = read_question(index, query, related=related)
    weights = _whole_numbers(question.weights) or narrowed.weights
    narrowed = replace(narrowed, weights=weights, phrases=question.phrases)
    highlighted = {*question.stems, *question.related}
    sought = {*question.telling, *(term for group in narrowed.required for term in group)}
    matches: list[SentenceMatch] = []
    listed: set[str | int] = set()
    for bonus, required in _tiers(question) if query.strip() else [(0, [])]:
        asked = replace(narrowed, required=[*narrowed.required, *required])
        found, scored = _rank(index, question, asked, limit, by_document)
        for score, hit in scored:
            key = hit.document if by_document else repeat_key(hit.indexed)
            if key not in listed and len(matches) < limit:
                listed.add(key)
                score = min([round(bonus + score, 4), *(last.score for last in matches[-1:])])
                matches.append(_match(index, hit, score, highlighted, sought))
    everything = 1 if document else index.generation.counts.documents
    return SearchResult(
        tuple(matches),
        found.sentences,
        found.documents,
        everything,
        () if question.phrases else tuple(question.topics),
    )


def _rank(
    index: Index, question: Question, asked: SentenceQuery, limit: int, by_document: bool
) -> tuple[SentenceHits, list[tuple[float, SentenceHit]]]:
    """Return what the engine finds, and its hits with their scores from 0 to 1, best first.

    A document may come more than once. The order does not depend on `limit`.
    """
    search = index.generation.search_sentences
    steps = UNIT * sum(asked.weights.values()) or 1
    if question.reading is None:
        found = search(asked, limit, by_document=by_document)
        return found, [(hit.score / steps / _BEST_WEIGHT, hit) for hit in found.hits]
    from licet.retrieval.searching.closeness import BEST_CLOSENESS, closeness

    found = search(asked, max(limit, _DEPTH), by_document=by_document)
    hits, rest = found.hits[:_DEPTH], found.hits[_DEPTH:]
    if by_document:  # A document's closest sentence may not be the one that the engine put first.
        others = search(asked, _DEPTH).hits
        hits += [it for it in others if not it.indexed.sentence.heading and it not in hits]
    weight = sum(question.weights.values())
    scores = np.array([hit.score for hit in hits + rest]) * (weight / steps)
    if body := [at for at, hit in enumerate(hits) if not is_caption(hit.indexed)]:
        sentences = [hits[at].indexed.sentence for at in body]
        scores[body] += closeness(question.words, question.reading, sentences, scores[body])
    scores = (scores / (_BEST_WEIGHT * weight + BEST_CLOSENESS)).round(4)
    return found, sorted(zip(scores.tolist(), hits + rest, strict=True), key=lambda it: -it[0])


def _narrowed(
    index: Index,
    topic: str | None,
    stance: Stance | None,
    party: Party | None,
    document: str | None,
) -> SentenceQuery:
    """Return the filters, with the weights that rank their matches where there are no words."""
    topics: Collection[str | None] = [None]
    own: tuple[str, ...] = ()
    if topic is not None:
        known = dict.fromkeys([*index.names, *phrasings()])
        require_choice("topic", topic, known, see="`licet topics` lists them.")
        if is_claim_topic(index, topic):
            topics = index.family(topic)
        else:
            own = (topic,)
    terms = [claim_term(each, stance, party) for each in topics if each or stance or party]
    ranking = dict.fromkeys(map(topic_term, own) if own else terms, 1)
    return SentenceQuery(ranking, [terms] if terms else [], (), own, index.cutoff, document)


def _tiers(question: Question) -> Iterator[tuple[int, list[list[str]]]]:
    """Yield ever wider conditions, each with what its matches get added to their score."""
    if question.is_keywords and question.stems:
        yield 1, [[stem] for stem in question.stems]
    if question.phrases:  # A sentence that has them matches, whatever else it has.
        yield 0, []
        return
    if not (question.is_keywords and len(question.stems) == len(question.telling) == 1):
        yield 0, _any_or_two(question.telling, question.hinting)
    if question.related:
        yield 0, _any_or_two([*question.telling, *question.related], question.hinting)


def _any_or_two(enough: list[str], hints: list[str]) -> list[list[str]]:
    """A sentence holds two hints if, whichever is left out, it holds another."""
    return [[*enough, *(it for it in hints if it != out)] for out in hints] or [enough]


def _whole_numbers(weights: Mapping[str, float]) -> dict[str, int]:
    total = sum(weights.values()) or 1
    steps = {term: round(_WEIGHT_STEPS * weight / total) for term, weight in weights.items()}
    return {term: weight for term, weight in steps.items() if weight}


def _match(
    index: Index, hit: SentenceHit, score: float, wanted: set[str], sought: set[str]
) -> SentenceMatch:
    indexed, at = hit.indexed, hit.indexed.sentence
    highlights = [
        word.span()
        for word in WORD.finditer(at.text)
        if not wanted.isdisjoint(map(stem_term, stems(word[0])))
    ]
    for claim in indexed.claims:
        is_apart = all(end <= claim.at[0] or claim.at[1] <= start for start, end in highlights)
        if is_apart and not sought.isdisjoint(claim_terms(claim)):
            highlights.append(claim.at)
    return SentenceMatch(
        hit.document,
        at.line,
        at.page,
        at.section,
        at.lead_in,
        at.text,
        score,
        indexed.topic if indexed.score >= index.cutoff else None,
        indexed.claims,
        hit.also_in,
        tuple(sorted(highlights)),
    )
