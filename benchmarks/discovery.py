"""Discovery accuracy: learn 100 topics without labels, name them by majority, classify `test`."""

from collections import Counter, defaultdict
from pathlib import Path
from statistics import mean
from tempfile import TemporaryDirectory

from benchmarks.datasets import read_rows
from benchmarks.figures import Figure
from licet.indexer import Settings, build_index
from licet.retrieval import classify, open_index

SETS = {
    "cuad": ("CUAD", 0.75, "Gibbs LDA 0.583"),
    "lidetector": ("LiDetector", 0.73, "BERTopic 0.621"),
}
VARIANTS = {
    "lsa, names kept": {"keep_names": True},
    "lsa on relations": {"unit": "relation"},
    "lda": {"method": "lda"},
    "semantic": {"method": "semantic"},
}
SEEDS = range(3)


def accuracy(folder: Path, **settings) -> float:
    train, test = read_rows(folder / "train.jsonl"), read_rows(folder / "test.jsonl")
    with TemporaryDirectory() as location:
        chosen = Settings(topics=100, catalogue=False, **settings)
        build_index([folder / "train.jsonl"], location, settings=chosen)
        with open_index(location) as index:
            texts = [row["text"] for row in train + test]
            topics = [each.topic for each in classify(index, texts, cutoff=0, relations=False)]
    votes = defaultdict(Counter)
    for topic, row in zip(topics, train, strict=False):
        votes[topic][row["label"]] += 1
    names = {topic: counts.most_common(1)[0][0] for topic, counts in votes.items() if topic}
    return mean(
        names.get(topic) in row["labels"]
        for topic, row in zip(topics[len(train) :], test, strict=True)
    )


def run(shared: Path) -> list[Figure]:
    figures = []
    for key, (name, goal, peer) in SETS.items():
        folder = shared / "data" / key
        by_seed = [accuracy(folder, seed=seed) for seed in SEEDS]
        figures.append(Figure(f"Discovery accuracy, {name}", by_seed[0], goal, peer))
        figures.append(Figure(f"  lsa, mean of {len(SEEDS)} seeds", mean(by_seed)))
        for variant, settings in VARIANTS.items():
            value = mean(accuracy(folder, seed=seed, **settings) for seed in SEEDS)
            figures.append(Figure(f"  {variant}, mean of {len(SEEDS)} seeds", value))
    return figures
