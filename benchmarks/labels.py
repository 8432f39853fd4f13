"""Topics trained on `train`'s labels and judged on `test`."""

import random
from collections import defaultdict
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from benchmarks.datasets import read_rows, write_rows
from benchmarks.figures import Figure
from licet.indexer import Settings, build_index
from licet.retrieval import classify, evaluate_labels, open_index

TARGET = 0.9
FEW = 5


def coverage_at(precision: float, index, rows: list[dict]) -> float:
    """Return the largest share of rows that any cutoff keeps at this precision."""
    results = classify(index, [row["text"] for row in rows], cutoff=0, relations=False)
    scores = np.array([result.score for result in results])
    right = np.array([it.topic in row["labels"] for it, row in zip(results, rows, strict=True)])
    kept = [scores >= cutoff for cutoff in np.unique(scores)]
    return float(max((each.mean() for each in kept if right[each].mean() >= precision), default=0))


def measure(folder: Path) -> dict[str, float]:
    train, test = folder / "train.jsonl", folder / "test.jsonl"
    with TemporaryDirectory() as location:
        build_index([], location, settings=Settings(labels=str(train)))
        with open_index(location) as index:
            default = evaluate_labels(index, test)
            cutoff = evaluate_labels(index, train, target_precision=TARGET).recommended_cutoff
            (promised,) = (at for at in default.cutoffs if at.cutoff == cutoff)
            return {
                "accuracy": default.accuracy,
                "macro_f1": default.macro_f1,
                "coverage": coverage_at(0.95, index, read_rows(test)),
                "promised": promised.precision,
                "promised_coverage": promised.coverage,
            }


def few_examples(folder: Path, *, with_corpus: bool) -> float:
    rows = read_rows(folder / "train.jsonl")
    by_label = defaultdict(list)
    for row in random.Random(0).sample(rows, len(rows)):
        by_label[row["label"]].append(row)
    with TemporaryDirectory() as scratch:
        few = [row for found in by_label.values() for row in found[:FEW]]
        table = write_rows(Path(scratch, "few.jsonl"), few)
        corpus = [folder / "train.jsonl"] if with_corpus else []
        build_index(corpus, Path(scratch, "index"), settings=Settings(labels=str(table)))
        with open_index(Path(scratch, "index")) as index:
            return evaluate_labels(index, folder / "test.jsonl").accuracy


def run(shared: Path) -> list[Figure]:
    data = shared / "data"
    cuad, lidetector, unfair = (measure(data / key) for key in ("cuad", "lidetector", "unfair_tos"))
    figures = [
        Figure("With labels, CUAD: accuracy", cuad["accuracy"], 0.865, "TF-IDF SVM 0.865"),
        Figure("  coverage at 95% precision", cuad["coverage"], 0.74, "TF-IDF SVM 0.73"),
        Figure("With labels, LiDetector: accuracy", lidetector["accuracy"], 0.84, "SVM 0.839"),
        Figure("  coverage at 95% precision", lidetector["coverage"], None, "TF-IDF SVM 0.54"),
        Figure("UNFAIR-ToS macro-F1", unfair["macro_f1"], 0.83, "Legal-BERT 0.830"),
    ]
    for name, found in (("CUAD", cuad), ("LiDetector", lidetector), ("UNFAIR-ToS", unfair)):
        figures.append(Figure(f"Precision for a target of 0.9, {name}", found["promised"], TARGET))
        figures.append(Figure("  coverage", found["promised_coverage"]))
    for key, name in (("cuad", "CUAD"), ("lidetector", "LiDetector")):
        alone, helped = (few_examples(data / key, with_corpus=used) for used in (False, True))
        figures.append(Figure(f"{name}, {FEW} examples a label: accuracy", alone))
        figures.append(Figure("  with the unlabelled corpus beside them", helped))
    return figures
