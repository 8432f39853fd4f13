"""Read the adjectives of a phrase as attributes of its nouns, or as relations to other nouns."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from licet.indexer.records import Document
from licet.indexer.tagging import Tagged, tag
from licet.retrieval.studies.adjectives.classes import classify_adjectives
from licet.retrieval.studies.adjectives.evidence import adjective_type, gather_evidence
from licet.retrieval.studies.adjectives.seeds import AdjectiveClass, Seeds

# What may stand between an adjective and its noun: "a free, fully paid and perpetual license".
_BETWEEN = frozenset({"JJ", "JJR", "JJS", "VBN", "VBG", "RB", "CC", ","})


@dataclass(frozen=True)
class Modifier:
    """In "economic loss": economic, relational, loss, economy. All are in lower case."""

    adjective: str  # As it stands: "larger" is not "large".
    kind: AdjectiveClass
    noun: str  # The last noun of the compound that it modifies.
    base_noun: str | None  # Only for a relational adjective, and only where one is found.


def find_modifiers(
    documents: Iterable[Document], phrases: Sequence[str], *, seeds: Seeds | None = None
) -> list[tuple[Modifier, ...]]:
    """Return, for each phrase, its adjectives that stand before a noun, in order.

    They are classed by their use in `documents`. A word that is no adjective there is left out.
    """
    classified = classify_adjectives(gather_evidence(documents), seeds=seeds)
    classes = {found.adjective: found for found in classified}
    modifiers = {}
    for phrase in tag(list(dict.fromkeys(phrases))):
        modifiers[phrase.text] = tuple(
            Modifier(word.lower(), found.kind, noun, found.base_noun)
            for place, (word, part) in enumerate(zip(phrase.words, phrase.tags, strict=True))
            if (found := classes.get(adjective_type(word, part) or ""))
            and (noun := _modified_noun(phrase, place))
        )
    return [modifiers[phrase] for phrase in phrases]


def _modified_noun(phrase: Tagged, place: int) -> str | None:
    noun = None
    for word, part in zip(phrase.words[place + 1 :], phrase.tags[place + 1 :], strict=True):
        if part.startswith("NN"):
            noun = word.lower()
        elif noun or part not in _BETWEEN:
            break
    return noun
