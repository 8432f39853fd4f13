"""What the corpus methods know of a language: its stems and its stop words."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from importlib.resources import files

import msgspec
import Stemmer

from licet.indexer.errors import LicetError
from licet.indexer.terms.words import stem_words, words

# Hindi has stems too, but its vowel signs would be taken for word breaks.
_NAMES = {
    "ar": "arabic",
    "ca": "catalan",
    "cs": "czech",
    "da": "danish",
    "de": "german",
    "el": "greek",
    "en": "english",
    "es": "spanish",
    "fa": "persian",
    "fi": "finnish",
    "fr": "french",
    "hu": "hungarian",
    "id": "indonesian",
    "it": "italian",
    "nb": "norwegian",
    "nl": "dutch",
    "pl": "polish",
    "pt": "portuguese",
    "ro": "romanian",
    "ru": "russian",
    "sv": "swedish",
    "tr": "turkish",
}


@dataclass(frozen=True)
class Language:
    code: str  # ISO 639-1.
    name: str  # Snowball's name for it.
    stop_words: frozenset[str]

    def stems(self, lowered: Iterable[str]) -> list[str]:
        return stem_words(lowered, self.name)

    def is_content(self, word: str) -> bool:
        """Whether a word in lower case is more than a stop word, a number or a single letter."""
        return len(word) > 1 and not word.isdigit() and word not in self.stop_words


@cache
def find_language(code: str) -> Language:
    """Look a language up by its code ("nl", "nl-BE") or its English name."""
    stemmed = Stemmer.algorithms()  # An older PyStemmer has fewer.
    names = {key: name for key, name in _NAMES.items() if name in stemmed}
    wanted = words(code)[:1]
    for key, name in names.items():
        if wanted in ([key], [name]):
            return Language(key, name, frozenset(words(_stop_words(key))))
    raise LicetError(f"Unknown language {code!r}.", f"Choose from: {', '.join(sorted(names))}.")


def _stop_words(code: str) -> str:
    listed = files(__package__).joinpath("function_words.toml").read_bytes()
    if ours := msgspec.toml.decode(listed, type=dict[str, str]).get(code):
        return ours
    from whoosh.lang.stopwords import stoplists

    return " ".join(stoplists["no" if code == "nb" else code])
