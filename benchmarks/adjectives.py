"""Adjective classes against WordNet's, on a novel, scientific abstracts and licenses together."""

from itertools import chain
from pathlib import Path

import numpy as np

from benchmarks.figures import Figure
from licet.indexer.reading import read_corpus, read_reference, reference_files
from licet.retrieval.adjectives import (
    classify_adjectives,
    evaluate_adjectives,
    gather_evidence,
    read_seeds,
)
from licet.retrieval.studies.adjectives.evaluation import score_classes


def run(shared: Path) -> list[Figure]:
    data = shared / "data"
    prose = read_corpus([data / "war_and_peace.txt", data / "inspec_dev.jsonl"])
    evidence = gather_evidence(chain(prose, filter(None, map(read_reference, reference_files()))))
    labels = read_seeds(data / "wordnet" / "adjectives.jsonl")
    evaluation = evaluate_adjectives(evidence, labels)
    models = {model.features: model for model in evaluation.models}
    name = f"Adjectives, 10-fold on {evaluation.types:,} types:"
    baseline = models["baseline"].accuracy
    figures = [
        Figure(f"{name} relational F1", models["grouped"].relational.f1, 0.72),
        Figure(
            f"{name} accuracy", models["grouped"].accuracy, baseline, f"majority {baseline:.3f}"
        ),
        Figure(f"{name} relational F1, patterns ungrouped", models["all"].relational.f1),
        Figure(f"{name} relational F1, no morphology", models["no morphology"].relational.f1),
    ]
    labelled = [found for found in classify_adjectives(evidence) if found.adjective in labels]
    others = [found for found in labelled if not found.seed]
    for which, scored in ("all types", labelled), ("types that are no seed", others):
        truth = np.array([labels[found.adjective] == "relational" for found in scored])
        predicted = np.array([found.kind == "relational" for found in scored])
        f1 = score_classes(which, truth, predicted).relational.f1
        figures.append(Figure(f"Adjectives, built-in seeds: relational F1 on {which}", f1))
    return figures + [
        Figure(
            f"Adjectives: share of {row.kind} occurrences in a property pattern",
            row.occurrences_in_patterns,
        )
        for row in evaluation.consistency
    ]
