"""Score a text's words against a background corpus."""

from collections.abc import Callable
from dataclasses import dataclass
from math import exp, log, log1p
from typing import Literal

from licet.indexer.errors import LicetError
from licet.indexer.records import Document
from licet.retrieval.studies.keywords.background import Background
from licet.retrieval.studies.keywords.usage import TextUsage, Usage, find_usage

Weighting = Literal["tfidf", "idf", "best"]


@dataclass(frozen=True)
class Keyword:
    word: str  # As it stands in the text, in lower case.
    score: float  # Comparable across texts at one weighting and background. `best` is 0 to 1.


def find_keywords(
    document: Document,
    background: Background,
    *,
    weighting: Weighting = "best",
    top: int | None = None,
    cutoff: float = 0.0,
) -> list[Keyword]:
    """Rank a document's distinct words, stop words and numbers aside. The earlier wins a tie.

    A score equal to the cutoff passes. The document is taken to be in the background's language.
    """
    ranked = rank(find_usage(document, background.language), background, weighting)
    return [keyword for keyword in ranked[:top] if keyword.score >= cutoff]


def rank(text: TextUsage, background: Background, weighting: Weighting) -> list[Keyword]:
    if weighting not in WEIGHTINGS:
        raise LicetError(f"Unknown weighting {weighting!r}.", f"Use {', '.join(WEIGHTINGS)}.")
    weigh = WEIGHTINGS[weighting]
    scored = [Keyword(usage.word, weigh(usage, text.length, background)) for usage in text.usages]
    return sorted(scored, key=lambda keyword: -keyword.score)


def _tfidf(usage: Usage, length: int, background: Background) -> float:
    return usage.count / length * background.idf(usage.stem)


def _idf(usage: Usage, length: int, background: Background) -> float:
    return background.idf(usage.stem)


def _best(usage: Usage, length: int, background: Background) -> float:
    """Estimate the chance that an indexer would mark the word.

    The cues were chosen by cross-validating a logistic regression on the development part of
    Inspec (Hulth 2003), and its coefficients rounded.
    """
    log_odds = (
        -2.9
        + 1.1 * background.rarity(usage.stem) * (1 + log(usage.count))
        + 1.8 * log1p(min(usage.longest_phrase, 4))
        + 0.6 * log1p(usage.in_compounds)
        + 0.7 * usage.modifies_noun
        + 1.0 * usage.in_opening
        - 0.2 * log(usage.first_position + 10)
        + 0.6 * log(min(len(usage.word), 12))
        - 0.25 * log(length)
    )
    return 1 / (1 + exp(-log_odds))


WEIGHTINGS: dict[Weighting, Callable[[Usage, int, Background], float]] = {
    "tfidf": _tfidf,
    "idf": _idf,
    "best": _best,
}
