"""Count how a corpus uses each adjective."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from licet.indexer.records import Document
from licet.indexer.tagging import Tagged, tag
from licet.retrieval.studies.adjectives.morphology import positive_degree
from licet.retrieval.studies.adjectives.patterns import REACH, match_patterns, match_signs
from licet.retrieval.studies.corpora.languages import find_language
from licet.retrieval.studies.corpora.passages import english_documents

_PLAIN_WORD = re.compile(r"[^\W\d_]{2,}(?:-[^\W\d_]+)*")
_MARGIN = ("",) * REACH
_BATCH_SENTENCES = 5000
# A word that is tagged as an adjective less often than this is the tagger's slip.
_LEAST_ADJECTIVE_SHARE = 0.1


@dataclass
class Behaviour:
    """One adjective's occurrences. A repeated sentence counts once, except in `count`."""

    count: int = 0
    occurrences: int = 0
    in_patterns: int = 0  # Occurrences that stand in any property pattern.
    patterns: Counter[str] = field(default_factory=Counter)
    signs: Counter[str] = field(default_factory=Counter)


@dataclass
class Evidence:
    """A corpus's adjectives, and how it uses every word, in lower case."""

    adjectives: Mapping[str, Behaviour]
    uses: Counter[str]
    nouns: Counter[str]
    verbs: Counter[str]
    capitalized: Counter[str]  # Away from a sentence's start.
    foreign: list[str]  # The documents that were left out because they are not in English.


def gather_evidence(documents: Iterable[Document]) -> Evidence:
    """Tag a corpus and count its adjectives. "Larger" and "largest" count for "large"."""
    foreign: list[str] = []
    remedy = "Only English adjectives can be classified."
    english = english_documents(documents, remedy=remedy, foreign=foreign)
    repeats = Counter(sentence.text for document in english for sentence in document.sentences)

    adjectives: dict[str, Behaviour] = defaultdict(Behaviour)
    tagged_words: Counter[tuple[str, str]] = Counter()
    openers: Counter[str] = Counter()
    texts = list(repeats)
    for start in range(0, len(texts), _BATCH_SENTENCES):
        for sentence in tag(texts[start : start + _BATCH_SENTENCES]):
            tagged_words.update(zip(sentence.words, sentence.tags, strict=True))
            openers.update(word.lower() for word in sentence.words[:1] if word.istitle())
            _observe(sentence, repeats[sentence.text], adjectives)

    evidence = Evidence({}, Counter(), Counter(), Counter(), Counter(), foreign)
    for (written, part), count in tagged_words.items():
        word = written.lower()
        evidence.uses[word] += count
        evidence.nouns[word] += count * part.startswith("NN")
        evidence.verbs[word] += count * part.startswith("VB")
        evidence.capitalized[word] += count * written.istitle()
    evidence.capitalized -= openers
    evidence.adjectives = {
        word: found
        for word, found in sorted(adjectives.items())
        if found.occurrences >= _LEAST_ADJECTIVE_SHARE * evidence.uses[word]
    }
    return evidence


def adjective_type(word: str, part: str) -> str | None:
    """Return the adjective that a tagged word counts for, if any. "Such" and "other" are none."""
    if not part.startswith("JJ") or not _PLAIN_WORD.fullmatch(word):
        return None
    word = word.lower() if part == "JJ" else positive_degree(word.lower())
    return word if find_language("en").is_content(word) else None


def _observe(sentence: Tagged, repeats: int, adjectives: dict[str, Behaviour]) -> None:
    places = [place for place, part in enumerate(sentence.tags) if part[:2] == "JJ"]
    if not places:
        return
    words = (*_MARGIN, *map(str.lower, sentence.words), *_MARGIN)
    tags = _MARGIN + sentence.tags + _MARGIN
    for place in places:
        if word := adjective_type(sentence.words[place], sentence.tags[place]):
            patterns = match_patterns(words, tags, place + REACH)
            behaviour = adjectives[word]
            behaviour.count += repeats
            behaviour.occurrences += 1
            behaviour.in_patterns += bool(patterns)
            behaviour.patterns.update(patterns)
            behaviour.signs.update(match_signs(words, tags, place + REACH))
