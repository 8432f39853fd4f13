"""Put a topic's weighted stems back into the words and phrases that its texts use."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from importlib.resources import files
from itertools import pairwise

from licet.indexer.engines.interface import TermVector
from licet.indexer.terms.vocabulary import NAME, NUMBER, Vocabulary, masked_stems
from licet.indexer.terms.words import words
from licet.indexer.topics.model import Topic

Stems = tuple[str, ...]

_TEXTS_READ = 20
_PHRASES_KEPT = 10
_LONGEST_PHRASE = 3
_WORDS_READ_OF_A_TEXT = 100
_PHRASE_BREAK = re.compile(r"[,;:()\"“”'’]|\.(?:\s|$)")
FUNCTION_WORDS = frozenset(
    files(__package__).joinpath("function_words.txt").read_text(encoding="utf-8").split()
)


def describe(
    topic: Topic, document: TermVector, texts: Sequence[str], vocabulary: Vocabulary
) -> Topic:
    """Give a topic its key phrases. Best texts come first."""
    phrases = key_phrases(document, texts[:_TEXTS_READ], vocabulary, _PHRASES_KEPT)
    return replace(topic, name=topic.name or topic.id, terms=tuple(phrases))


def key_phrases(
    document: TermVector, texts: Sequence[str], vocabulary: Vocabulary, count: int
) -> list[str]:
    """Return the phrases of `texts` that weigh most in `document`, with no stem twice."""
    document = vocabulary.wording_of(document)
    # Weighed by IDF once more, since "license" and "software" say nothing of any one topic.
    telling = document.weights * vocabulary.idf[document.terms] ** 1.5
    weights = {
        vocabulary.term(term): weight
        for term, weight in zip(document.terms.tolist(), telling.tolist(), strict=True)
        if weight > 0
    }
    spellings: dict[Stems, Counter[str]] = defaultdict(Counter)
    for text in texts:
        for stems, phrase in dict(_phrases(text, vocabulary)).items():
            spellings[stems][phrase] += 1
    worth = {
        stems: _weight(stems, weights) * written.total() ** 0.7
        for stems, written in spellings.items()
    }
    chosen: list[str] = []
    used: set[str] = set()
    for stems in sorted(worth, key=lambda stems: (-worth[stems], stems)):
        if len(chosen) == count or worth[stems] <= 0:
            break
        if used.isdisjoint((stems[0], stems[-1])):
            chosen.append(spellings[stems].most_common(1)[0][0])
            used.update(stems)
    return chosen


def _phrases(text: str, vocabulary: Vocabulary) -> Iterator[tuple[Stems, str]]:
    """Yield the runs of words that start and end with a word of substance, and hold no name."""
    for clause in _PHRASE_BREAK.split(" ".join(text.split()[:_WORDS_READ_OF_A_TEXT])):
        written = words(clause)
        stems = masked_stems(written, vocabulary.names)
        solid = [len(word) > 1 and word not in FUNCTION_WORDS for word in written]
        for start in range(len(written)):
            for end in range(start, min(start + _LONGEST_PHRASE, len(written))):
                if not solid[start] or stems[end] in (NAME, NUMBER):
                    break
                if solid[end]:
                    yield tuple(stems[start : end + 1]), " ".join(written[start : end + 1])


def _weight(stems: Stems, weights: Mapping[Stems, float]) -> float:
    single = sum(weights.get((stem,), 0) for stem in stems)
    pairs = [weights.get(pair, 0) for pair in pairwise(stems)]
    # A phrase counts only where the topic knows all of its pairs.
    return (single + sum(pairs)) / len(stems) ** 0.8 if all(pairs) else 0
