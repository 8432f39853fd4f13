"""Topics trained on `train`'s labels and judged on `test`."""

import random
from collections import Counter
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from benchmarks.datasets import read_rows, write_rows
from benchmarks.figures import Figure
from licet.indexer import Settings, build_index
from licet.retrieval import classify, evaluate_labels, open_index

TARGET = 0.9
DRAWS = 3  # Of a few examples. One draw can be 0.02 off.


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
                "macro_f1": default.multi_label_macro_f1,
                "coverage": coverage_at(0.95, index, read_rows(test)),
                "promised": promised.precision,
                "promised_coverage": promised.coverage,
            }


def draw(folder: Path, seed: int, each: int, of_none: int) -> tuple[list[dict], list[dict]]:
    """Return a few training rows of each label, and the rest without their labels."""
    rows = read_rows(folder / "train.jsonl")
    few, rest, taken = [], [], Counter()
    for row in random.Random(seed).sample(rows, len(rows)):
        taken[row["label"]] += 1
        if taken[row["label"]] <= (each if row["label"] else of_none):
            few.append(row)
        else:
            rest.append({"text": row["text"], "doc": row["doc"]})
    return few, rest


def few_examples(folder: Path, measure: str, each: int, of_none=0, *, with_corpus=True) -> float:
    found = []
    for seed in range(DRAWS):
        few, rest = draw(folder, seed, each, of_none)
        with TemporaryDirectory() as scratch:
            table = write_rows(Path(scratch, "few.jsonl"), few)
            corpus = [write_rows(Path(scratch, "rest.jsonl"), rest)] if with_corpus else []
            build_index(corpus, Path(scratch, "index"), settings=Settings(labels=str(table)))
            with open_index(Path(scratch, "index")) as index:
                found.append(getattr(evaluate_labels(index, folder / "test.jsonl"), measure))
    return float(np.mean(found))


def logistic_regression(folder: Path, each: int, of_none: int) -> float:
    """The peer: the same few rows and the corpus's IDFs, by macro-F1 over every label."""
    from sklearn.feature_extraction.text import TfidfVectorizer
    from sklearn.linear_model import LogisticRegression
    from sklearn.metrics import f1_score
    from sklearn.preprocessing import MultiLabelBinarizer

    test, found = read_rows(folder / "test.jsonl"), []
    binarizer = MultiLabelBinarizer()
    wanted = binarizer.fit_transform([row["labels"] or ["none"] for row in test])
    for seed in range(DRAWS):
        few, rest = draw(folder, seed, each, of_none)
        terms = TfidfVectorizer(ngram_range=(1, 2), sublinear_tf=True)
        terms.fit([row["text"] for row in few + rest])
        model = LogisticRegression(C=10, max_iter=1000).fit(
            terms.transform([row["text"] for row in few]), [row["label"] or "none" for row in few]
        )
        given = model.predict(terms.transform([row["text"] for row in test]))
        found.append(f1_score(wanted, binarizer.transform(given[:, None]), average="macro"))
    return float(np.mean(found))


def run(shared: Path) -> list[Figure]:
    data = shared / "data"
    cuad, lidetector, unfair = (measure(data / key) for key in ("cuad", "lidetector", "unfair_tos"))
    figures = [
        Figure("With labels, CUAD: accuracy", cuad["accuracy"], 0.87, "RoBERTa 0.896, SVM 0.865"),
        Figure("  coverage at 95% precision", cuad["coverage"], 0.74, "RoBERTa 0.85, SVM 0.73"),
        Figure("The same, LiDetector", lidetector["accuracy"], 0.87, "RoBERTa 0.871, SVM 0.839"),
        Figure("  coverage at 95% precision", lidetector["coverage"], None, "SVM 0.54"),
        Figure("UNFAIR-ToS macro-F1, every label", unfair["macro_f1"], 0.85, "Legal-BERT 0.830"),
    ]
    for name, found in (("CUAD", cuad), ("LiDetector", lidetector), ("UNFAIR-ToS", unfair)):
        figures.append(Figure(f"Precision for a target of 0.9, {name}", found["promised"], TARGET))
        figures.append(Figure("  coverage", found["promised_coverage"]))
    for key, name, goal in (("cuad", "CUAD", 0.72), ("lidetector", "LiDetector", 0.77)):
        helped = few_examples(data / key, "accuracy", 5)
        alone = few_examples(data / key, "accuracy", 5, with_corpus=False)
        figures.append(Figure(f"{name}, 5 examples a label and a corpus: accuracy", helped, goal))
        figures.append(Figure("  with no corpus", alone))
    ours = few_examples(data / "unfair_tos", "multi_label_macro_f1", 15, 40)
    peer = f"Logistic regression {logistic_regression(data / 'unfair_tos', 15, 40):.3f}"
    return [*figures, Figure("UNFAIR-ToS, 15 a label, 40 of none and a corpus", ours, 0.62, peer)]
