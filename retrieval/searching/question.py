"""What a search's words ask for, as terms of the engine and their weights."""

import re
from collections import defaultdict
from dataclasses import dataclass, field, replace
from math import inf, log, pow
from typing import TYPE_CHECKING

from licet.indexer.engines.sentence_terms import claim_term, stem_term, topic_term
from licet.indexer.terms.words import WORD, stem_words, words
from licet.indexer.topics.naming import FUNCTION_WORDS
from licet.retrieval.index import Index
from licet.retrieval.searching.filters import is_claim_topic

if TYPE_CHECKING:
    from licet.indexer.claims.network import Chances

_QUOTED = re.compile(r'"([^"]*)"|“([^“”]*)”')
_POSSESSIVE = re.compile(r"(?<=\w)['’]s\b")
# Beside the words, which weigh 1 together. Chosen on the training parts of CUAD and UNFAIR-ToS,
# where halving or doubling any of them moves nDCG by 0.01 or so.
_FORM_WEIGHT = 0.24
_CLAIM_TOPIC_WEIGHT = 0.12
_NEAR_TOPIC_WEIGHT = 0.08
_EVERYDAY_WEIGHT = 4.0  # Everyday words say little of how the terms put it, so their topic leads.
_RARITY_POWER = 1.5  # A question has many words that only frame it, such as "party".
_NEAR_TOPICS = 3
_FAINTEST = 0.05
_SURE_FROM = 0.5
_FITS_FROM = 0.3  # The default cutoff. A question is short, and seldom fits its topic better.
_RELATED_SHARE = 0.3
_ABSENT_SHARE = 0.6  # A word that the corpus lacks is likelier a plain word than a rare one.
# A word in more sentences than both of these, such as "service", makes no match by itself.
_COMMON_SHARE, _COMMON_COUNT = 0.03, 50
_HINT_SHARE = _COMMON_SHARE**0.5  # Two such words meet by chance no more often than that.
_MOST_HINTS = 20  # Longer searches have rare words enough, and a server limits a query's size.
# A user asks of "them" and "me" what the terms say of "us" and "you".
_AS_THE_TERMS_SAY = {
    "i": "you", "me": "you", "my": "your", "mine": "yours", "myself": "yourself",
    "they": "we", "them": "us", "their": "our", "theirs": "ours",
}  # fmt: skip
GRAMMAR_WORDS = FUNCTION_WORDS | {"a", "am", *_AS_THE_TERMS_SAY}
# These are common in questions and rare in terms, so their IDF would make them the subject.
_FRAMING = {"allowed", "get", "gets", "happen", "happens", "many", "much", "ok", "okay", "someone"}


@dataclass
class Question:
    phrases: list[str]
    is_keywords: bool  # A list of words, and no sentence.
    weights: dict[str, float] = field(default_factory=lambda: defaultdict(float))
    stems: list[str] = field(default_factory=list)  # Of the typed words that the index holds.
    telling: list[str] = field(default_factory=list)  # Any of these terms makes a match,
    hinting: list[str] = field(default_factory=list)  # as do any two of these,
    related: list[str] = field(default_factory=list)  # and any of these makes a lesser one.
    topics: list[str] = field(default_factory=list)  # Of the claims among `telling`, surest first.
    words: dict[str, float] = field(default_factory=dict)  # All typed ones, with their rarity.
    reading: "Chances | None" = None  # None for one word.


def read_question(index: Index, query: str, *, related: bool) -> Question:
    """Weigh the words by BM25's IDF, and add the claims that a sentence like `query` would have."""
    quoted = ["".join(groups) for groups in _QUOTED.findall(query)]
    every = list(dict.fromkeys(words(_POSSESSIVE.sub("", query))))
    is_keywords = GRAMMAR_WORDS.isdisjoint(every) or GRAMMAR_WORDS.issuperset(every)
    typed = every if is_keywords else [word for word in every if word not in GRAMMAR_WORDS]
    typed = [word for word in typed if is_keywords or word not in _FRAMING] or typed
    question = Question([phrase for phrase in quoted if words(phrase)], is_keywords)
    sentences = index.generation.counts.sentences

    def rarity(count: int) -> float:
        idf = log(1 + (sentences - count + 0.5) / (count + 0.5))  # As Lucene has it.
        return pow(idf, _RARITY_POWER)

    counts = _count(index, typed)
    total = sum(map(rarity, counts.values())) or rarity(0)
    question.weights |= {stem: rarity(count) / total for stem, count in counts.items()}
    question.stems = list(counts)
    for word, stem in zip(typed, map(stem_term, stem_words(typed)), strict=True):
        question.words[word] = rarity(counts[stem]) if stem in counts else _ABSENT_SHARE * rarity(1)
    most = max(_COMMON_SHARE * sentences, _COMMON_COUNT)
    question.telling = [stem for stem in counts if counts[stem] <= most] or list(counts)
    if len(counts) <= _MOST_HINTS:
        rest = [stem for stem in counts if stem not in question.telling]
        question.hinting = [stem for stem in rest if counts[stem] <= _HINT_SHARE * sentences]
    if related and typed:
        from licet.retrieval.lsa import related_words

        neighbors = [word for found in related_words(index, typed) for word in found]
        for stem, count in _count(index, neighbors).items():
            if stem not in counts:
                question.weights[stem] = _RELATED_SHARE * rarity(count) / total
                question.related.append(stem)
    if len(every) > 1:  # One word is looked up, and not interpreted.
        _add_claims(index, as_the_terms_say(query.encode(errors="replace").decode()), question)
    return question


def as_the_terms_say(query: str) -> str:
    if {"you", "your"}.intersection(words(query)):
        return query
    return WORD.sub(lambda word: _AS_THE_TERMS_SAY.get(word[0].lower(), word[0]), query)


def _count(index: Index, typed: list[str]) -> dict[str, int]:
    """Count the sentences of each stem that the index holds."""
    stems = list(dict.fromkeys(map(stem_term, stem_words(typed))))
    counts = zip(stems, index.generation.count_terms(stems), strict=True)
    return {stem: count for stem, count in counts if count}


def _add_claims(index: Index, query: str, question: Question) -> None:
    """A question is not worded as a license is, so the reader's faint guesses count too."""
    from licet.indexer.claims import Context
    from licet.indexer.claims.network import shipped_network

    network, weights = shipped_network(), question.weights
    (chances,) = network.run([Context(query)])
    question.reading = chances
    claimed: dict[str, float] = defaultdict(float)
    for number, form in network.forms.items():
        if form.topic and (chance := chances.of.item(number)) >= _FAINTEST:
            weights[claim_term(*form)] += _FORM_WEIGHT * chance
            claimed[form.topic] = max(claimed[form.topic], chance)
    for topic, chance in claimed.items():
        weights[claim_term(topic, None, None)] += _CLAIM_TOPIC_WEIGHT * chance
    fits, everyday = _nearest_topics(index, query, chances)
    leading = None
    for place, (topic, fit) in enumerate(fits.items()):
        weights[topic_term(topic)] += _NEAR_TOPIC_WEIGHT * fit
        if is_claim_topic(index, topic):
            if place == 0 and fit >= _FITS_FROM and not question.is_keywords:
                leading = topic
            weight = _NEAR_TOPIC_WEIGHT + _EVERYDAY_WEIGHT * everyday * (topic == leading)
            weights[claim_term(topic, None, None)] += weight * fit
            claimed[topic] = max(claimed[topic], fit)
    surest = sorted(claimed, key=claimed.__getitem__, reverse=True)
    question.topics = [it for it in surest if it == leading or claimed[it] >= _SURE_FROM]
    question.telling += [claim_term(topic, None, None) for topic in question.topics]


def _nearest_topics(index: Index, query: str, chances: "Chances") -> tuple[dict[str, float], float]:
    """Return how well they fit, and apart from that, the chance that `query` is everyday text.

    A question often looks like it, but whoever searches means to be on topic.
    """
    from licet.indexer.claims.impressions import pack_impression

    calibration, ids = index.model.calibration, list(index.names)
    vectors = index.model.vectorize([query], [pack_impression(chances)])
    raw = index.raw_scores(vectors)
    ranking = replace(calibration, on_topic_curve=(0, inf)).rank(raw, vectors.lengths, _NEAR_TOPICS)
    nearest = zip(ranking.topics[0].tolist(), ranking.scores[0].tolist(), strict=True)
    fits = {ids[place]: fit for place, fit in nearest if fit >= _FAINTEST}
    return fits, 1 - calibration.on_topic(raw[:, -1]).item()
