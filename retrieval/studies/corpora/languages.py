"""What the corpus methods know of a language: its stems and its stop words."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from importlib.resources import files

import msgspec
import Stemmer
import stop_words

from licet.indexer.errors import LicetError
from licet.indexer.terms.words import stem_words, words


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
    # Hindi's vowel signs would be taken for word breaks.
    stemmed = set(Stemmer.algorithms()) - {"hindi"}
    names = {key: name for key, name in stop_words.LANGUAGE_MAPPING.items() if name in stemmed}
    wanted = words(code)[:1]
    for key, name in names.items():
        if wanted in ([key], [name]):
            ours = msgspec.toml.decode(
                files(__package__).joinpath("function_words.toml").read_bytes()
            )
            listed = ours.get(key) or " ".join(stop_words.get_stop_words(key))
            return Language(key, name, frozenset(words(listed)))
    raise LicetError(f"Unknown language {code!r}.", f"Choose from: {', '.join(sorted(names))}.")
