"""Why a sentence got its nearest topic."""

from collections.abc import Sequence
from dataclasses import dataclass

from licet.indexer.topics.naming import key_phrases
from licet.retrieval.classifier import Classification
from licet.retrieval.index import Index
from licet.retrieval.similarity import SimilarSentence, similar_sentences

_MOST_TERMS = 5
_LEAST_SIMILARITY = 0.15


@dataclass(frozen=True)
class Explanation:
    matched: tuple[str, ...]  # The sentence's words and phrases that weigh most in the topic.
    similar: SimilarSentence | None


def explain(index: Index, results: Sequence[Classification]) -> list[Explanation]:
    documents = dict(zip(index.names, index.generation.topic_documents(), strict=False))
    vocabulary, merged = index.model.vocabulary, index.model.merged
    explanations = []
    for result, similar in zip(
        results, similar_sentences(index, [result.text for result in results]), strict=True
    ):
        matched: list[str] = []
        if result.nearest:
            best = result.nearest[0].topic
            joined = [best, *(topic for topic, into in merged.items() if into == best)]
            for topic in joined:
                matched += key_phrases(documents[topic], [result.text], vocabulary, _MOST_TERMS)
            matched = list(dict.fromkeys(matched))[:_MOST_TERMS]
        alike = result.english and similar is not None and similar.similarity >= _LEAST_SIMILARITY
        explanations.append(Explanation(tuple(matched), similar if alike else None))
    return explanations
