"""The public calls of `studies.adjectives`. See docs/adjectives.md."""

from licet.retrieval.studies.adjectives.classes import classify_adjectives, measure_consistency
from licet.retrieval.studies.adjectives.evaluation import evaluate_adjectives
from licet.retrieval.studies.adjectives.evidence import gather_evidence
from licet.retrieval.studies.adjectives.modifiers import find_modifiers
from licet.retrieval.studies.adjectives.seeds import read_seeds

__all__ = [
    "classify_adjectives",
    "evaluate_adjectives",
    "find_modifiers",
    "gather_evidence",
    "measure_consistency",
    "read_seeds",
]
