"""Words and their stems."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

import Stemmer

# An identifier such as MAX_TERM is one word: its parts do not mean what they would in prose.
WORD = re.compile(r"[^\W_]+(?:_[^\W_]+)*")


def words(text: str) -> list[str]:
    """Return the runs of letters, digits and inner underscores in `text`, in lower case."""
    return WORD.findall(unicodedata.normalize("NFKC", text).lower())


def stem_words(lowered: Iterable[str], language: str = "english") -> list[str]:
    """Return each word's Snowball stem."""
    # A stemmer is cheap to make and must not be shared between threads.
    found: list[str] = Stemmer.Stemmer(language, 0).stemWords(list(lowered))
    return found


@lru_cache(maxsize=100_000)
def _stem(word: str) -> str:
    return stem_words([word])[0]


def stems(text: str) -> list[str]:
    """Return the stems by which relations are indexed and searched."""
    return list(map(_stem, words(text)))
