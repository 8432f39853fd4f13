"""Uniformity of 300 topics learned from the reference corpus's relations."""

from pathlib import Path

from benchmarks.datasets import reference_index
from benchmarks.figures import Figure
from licet.retrieval import evaluate_uniformity

CUTOFFS = [step / 100 for step in range(20, 61)]  # A step of 0.05 moves coverage by a tenth.


def best_cutoff(method: str):
    """Return the sweep's highest cutoff that keeps at least 30% of the relations."""
    with reference_index(method=method, unit="relation", catalogue=False) as index:
        sweep = evaluate_uniformity(index, cutoffs=CUTOFFS).cutoffs
    return [at for at in sweep if at.coverage >= 0.3][-1]


def run(shared: Path) -> list[Figure]:
    lsa, lda = best_cutoff("lsa"), best_cutoff("lda")
    return [
        Figure("Uniformity, lsa on relations", lsa.uniformity, 0.72, f"lda {lda.uniformity:.3f}"),
        Figure("  uniform topics of 300", lsa.uniform_topics, 130, f"lda {lda.uniform_topics}"),
        Figure(
            f"  coverage at the cutoff {lsa.cutoff}", lsa.coverage, 0.3, f"lda {lda.coverage:.3f}"
        ),
    ]
