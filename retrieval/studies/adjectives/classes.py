"""Class a corpus's adjectives as denoting a property or a relation."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from licet.retrieval.studies.adjectives.evidence import Evidence
from licet.retrieval.studies.adjectives.learner import describe, predict_relational
from licet.retrieval.studies.adjectives.morphology import find_derivation
from licet.retrieval.studies.adjectives.patterns import GROUPS
from licet.retrieval.studies.adjectives.seeds import (
    CLASSES,
    AdjectiveClass,
    Seeds,
    built_in_seeds,
    require_both_classes,
)

# With fewer, an adjective has had little chance to show itself in a pattern.
FEWEST_FOR_CONSISTENCY = 5


@dataclass(frozen=True)
class Adjective:
    adjective: str
    kind: AdjectiveClass
    confidence: float  # 0.5 to 1. A seed keeps its label, at 1.
    count: int
    seed: bool
    base_noun: str | None  # Only for a relational adjective, and only where one is found.
    evidence: Mapping[str, int]  # Matches in each group of property patterns that has any.


@dataclass(frozen=True)
class Consistency:
    """How well the occurrences of one class's adjectives bear their type's label out."""

    kind: AdjectiveClass
    types: int
    occurrences: int
    occurrences_in_patterns: float  # The share that stand in a property pattern.
    types_in_patterns: float  # The share that do so at least once.


def classify_adjectives(
    evidence: Evidence, *, seeds: Seeds | None = None, min_count: int = 1
) -> list[Adjective]:
    """Class the adjectives that occur `min_count` times or more: commonest first, then A to Z.

    `seeds` take the place of the built-in ones, and need not occur in the corpus.
    """
    seeds = built_in_seeds() if seeds is None else seeds
    require_both_classes(seeds)
    counts = {word: found.count for word, found in evidence.adjectives.items()}
    words = sorted((w for w in counts if counts[w] >= min_count), key=lambda w: (-counts[w], w))
    chances = {word: float(seeds[word] == "relational") for word in sorted(seeds)}
    if unknown := [word for word in words if word not in seeds]:
        described = describe([*chances, *unknown], evidence)
        known, wanted = np.split(np.arange(len(seeds) + len(unknown)), [len(seeds)])
        relational = np.fromiter(chances.values(), bool)
        predicted = predict_relational(described, known, relational, wanted)
        chances.update(zip(unknown, predicted.tolist(), strict=True))
    return [_adjective(word, chances[word], word in seeds, evidence) for word in words]


def _adjective(word: str, chance: float, seed: bool, evidence: Evidence) -> Adjective:
    behaviour = evidence.adjectives[word]
    derivation = find_derivation(word, evidence.nouns) if chance > 0.5 else None
    matches = {name: sum(behaviour.patterns[one] for one in GROUPS[name]) for name in GROUPS}
    return Adjective(
        word,
        "relational" if chance > 0.5 else "property",
        round(max(chance, 1 - chance), 4),
        behaviour.count,
        seed,
        derivation.noun if derivation else None,
        {name: count for name, count in matches.items() if count},
    )


def measure_consistency(evidence: Evidence, classes: Seeds) -> Sequence[Consistency]:
    """Sum up each class that has an adjective with five occurrences or more."""
    rows = []
    for kind in CLASSES:
        members = [
            behaviour
            for word, behaviour in evidence.adjectives.items()
            if classes.get(word) == kind and behaviour.occurrences >= FEWEST_FOR_CONSISTENCY
        ]
        if occurrences := sum(member.occurrences for member in members):
            matched = [member.in_patterns for member in members]
            shares = sum(matched) / occurrences, sum(map(bool, matched)) / len(members)
            rows.append(Consistency(kind, len(members), occurrences, *shares))
    return rows
