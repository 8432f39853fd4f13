"""Tell property adjectives ("grey donkey") from relational ones ("economic crisis")."""

from licet.retrieval.adjectives.classes import (
    Adjective,
    Consistency,
    classify_adjectives,
    measure_consistency,
)
from licet.retrieval.adjectives.evaluation import AdjectiveEvaluation, evaluate_adjectives
from licet.retrieval.adjectives.evidence import Evidence, gather_evidence
from licet.retrieval.adjectives.modifiers import Modifier, find_modifiers
from licet.retrieval.adjectives.seeds import built_in_seeds, read_seeds

__all__ = [
    "Adjective",
    "AdjectiveEvaluation",
    "Consistency",
    "Evidence",
    "Modifier",
    "built_in_seeds",
    "classify_adjectives",
    "evaluate_adjectives",
    "find_modifiers",
    "gather_evidence",
    "measure_consistency",
    "read_seeds",
]
