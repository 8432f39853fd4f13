"""An adjective's family of words: the noun that it comes from, and the words made from it."""

import re
from collections import Counter
from dataclasses import dataclass
from functools import cache
from importlib.resources import files

import msgspec
from spellchecker import SpellChecker

from licet.retrieval.studies.corpora.languages import find_language

_PREFIX = re.compile(
    r".*-|non|inter|intra|extra|multi|sub|pre|post|trans|anti|hyper|micro|tele"
    r"|bio|electro|geo|neuro|photo|psycho|socio"
)
_NOUN_ENDINGS = ("ics", "is", "ism", "ia", "um", "us", "ogy", "ion")
_IRREGULAR_DEGREES = {"better": "good", "best": "good", "worse": "bad", "worst": "bad"}
# One use in the corpus outweighs this many in the word list, which is of everyday speech.
_CORPUS_WEIGHT = 300


@dataclass(frozen=True)
class Derivation:
    noun: str
    ending: str  # Empty if the adjective is irregular, as "lunar" is.
    prefixed: bool  # As "international" is.


class _Rules(msgspec.Struct):
    endings: dict[str, list[str]]
    irregular: dict[str, str]


@cache
def _rules() -> _Rules:
    text = files(__package__).joinpath("derivations.toml").read_bytes()
    return msgspec.toml.decode(text, type=_Rules)


@cache
def _word_list() -> dict[str, int]:
    return SpellChecker(language="en").word_frequency.dictionary


def frequency(*words: str) -> int:
    """Sum the words' counts in a general English word list, which has no parts of speech."""
    listed = _word_list()
    return sum(listed.get(word, 0) for word in set(words))


def positive_degree(word: str) -> str:
    """Return "big" for "bigger" or "biggest"."""
    stem = re.sub(r"(?:er|est)$", "", word)
    if word in _IRREGULAR_DEGREES or stem == word or len(stem) < 3:
        return _IRREGULAR_DEGREES.get(word, word)
    if stem.endswith("i"):
        forms = [stem[:-1] + "y"]
    elif re.search(r"([bdgmnpt])\1$", stem) and stem != "odd":
        forms = [stem[:-1]]
    elif re.search(r"(?<![aeiou])[aeiou][^aeiouwxy]$", stem):
        forms = [stem + "e", stem]  # "Wider" is not from "wid", which would give "widder".
    else:
        forms = sorted([stem, stem + "e"], key=lambda form: -frequency(form))
    return next(filter(frequency, forms), word)


def find_derivation(adjective: str, corpus_nouns: Counter[str]) -> Derivation | None:
    """Find the noun that an adjective seems to come from: the surest, then the commonest."""
    prefix = _PREFIX.match(adjective)
    for form in (adjective, adjective[prefix.end() :]) if prefix else (adjective,):
        if form in _rules().irregular:
            return Derivation(_rules().irregular[form], "", form != adjective)
        found = [
            (sureness, _likelihood(noun, form, corpus_nouns), noun, ending)
            for ending, replacements in _rules().endings.items()
            if form.endswith(ending) and len(stem := form.removesuffix(ending)) >= 3
            for noun in (stem + replacement for replacement in replacements)
            if len(noun) >= 4 and noun != form and (sureness := _nounness(noun, corpus_nouns))
        ]
        if found:
            _, _, noun, ending = max(found)
            return Derivation(noun, ending, form != adjective)
    return None


def _likelihood(noun: str, adjective: str, corpus_nouns: Counter[str]) -> float:
    """Favour common nouns, and those that keep more of the adjective: "irony" over "iron"."""
    if noun == f"{adjective}s" or noun.endswith("ism"):
        return 0  # "Economics" and "symbolism" are derived too, so they are a last resort.
    return float(frequency(noun) + _CORPUS_WEIGHT * corpus_nouns[noun]) * 6.0 ** min(len(noun), 30)


def _nounness(word: str, corpus_nouns: Counter[str]) -> int:
    """Return 2 for a sure noun, 1 for a word that may be one, and otherwise 0."""
    if word in find_language("en").stop_words:
        return 0
    if not frequency(word):
        return int(corpus_nouns[word] >= 2)
    if frequency(f"{word}'s"):
        return 2
    if len(word) < 5:
        return 0  # Too many short words end in the right letters by chance.
    has_plural = frequency(f"{word}s", f"{word}es", f"{word[:-1]}ies") > 0
    return int(has_plural or corpus_nouns[word] >= 2 or word.endswith(_NOUN_ENDINGS))


def adverbs(adjective: str) -> list[str]:
    return _suffixed(adjective, {"": "ly", "ic": "ically", "le": "ly", "y": "ily"})


def qualities(adjective: str) -> list[str]:
    """Return the spellings that its noun in -ness could have."""
    return _suffixed(adjective, {"": "ness", "y": "iness"})


def abstractions(adjective: str) -> list[str]:
    """Return the spellings that its noun in -ity, -nce or -cy could have."""
    return _suffixed(adjective, {"": "ity", "e": "ity", "le": "ility", "nt": "nce", "te": "cy"})


def _suffixed(word: str, swaps: dict[str, str]) -> list[str]:
    return [word.removesuffix(old) + new for old, new in swaps.items() if word.endswith(old)]
