"""Discovered topics to rate, licet's and BERTopic's shuffled together.

`python -m benchmarks.topic_sheet write DATA SHEET.csv` writes the sheet, and beside it a key that
the rater leaves unread. Fill in `coherent` and `named` with 1 or 0, by the rule in
docs/benchmarks.md. Then `python -m benchmarks.topic_sheet tally SHEET.csv`.
"""

import argparse
import csv
import json
from collections import defaultdict
from itertools import compress
from pathlib import Path
from random import Random
from statistics import mean
from tempfile import TemporaryDirectory

from licet.indexer import build_index
from licet.indexer.building.recollection import Recollection
from licet.indexer.topics.clauses import are_clauses
from licet.retrieval import open_index
from licet.retrieval.saving import save_csv

MOST_TOPICS = 30  # Of one tool on one corpus.
SENTENCES = 6


def licet_topics(location) -> tuple[dict[str, list[str]], list[str]]:
    """Return each discovered topic's sentences by its name, and the clauses left to discovery."""
    topics, unnamed = defaultdict(set), set()
    with open_index(location) as index:
        named = {topic.id for topic in index.model.named_topics}
        for document in index.generation.documents():
            for each in document.sentences:
                topic = each.topic if each.score >= index.cutoff else None
                if topic not in named and not each.sentence.heading:
                    unnamed.add(each.sentence.text)
                    if topic:
                        topics[index.names[topic]].add(each.sentence.text)
    texts = sorted(unnamed)
    clauses = list(compress(texts, are_clauses(texts, Recollection().impress(texts))))
    return {name: sorted(members) for name, members in sorted(topics.items())}, clauses


def bertopic_topics(texts: list[str]) -> list[tuple[str, list[str]]]:
    """Its defaults, seeded. A name is its best phrase, since its own lists of words are none."""
    from bertopic import BERTopic
    from sklearn.feature_extraction.text import CountVectorizer
    from umap import UMAP

    model = BERTopic(
        umap_model=UMAP(15, n_components=5, min_dist=0.0, metric="cosine", random_state=0),
        vectorizer_model=CountVectorizer(stop_words="english", ngram_range=(2, 3)),
    )
    found, _ = model.fit_transform(texts)
    return [
        (model.get_topic(topic)[0][0].capitalize(), [*compress(texts, map(topic.__eq__, found))])
        for topic in sorted({*found} - {-1})
    ]


def write(data: Path, sheet: Path) -> None:
    chance, entries = Random(0), []
    for corpus, paths in {"terms": [data / "data" / "terms"], "reference": []}.items():
        with TemporaryDirectory() as location:
            build_index(paths, location, reference=not paths)
            own, clauses = licet_topics(location)
        for tool, topics in (("licet", [*own.items()]), ("BERTopic", bertopic_topics(clauses))):
            held = sum(len(members) for _, members in topics)
            about = f"{corpus}, {tool}: {len(topics)} topics of {held:,} sentences"
            for name, members in chance.sample(topics, min(MOST_TOPICS, len(topics))):
                drawn = chance.sample(members, min(SENTENCES, len(members)))
                entries.append((f"{about}, from {len(clauses):,} clauses", name, "\n".join(drawn)))
    chance.shuffle(entries)
    rows = [(number, texts, "", name, "") for number, (_, name, texts) in enumerate(entries)]
    save_csv(sheet, ["number", "sentences", "coherent", "name", "named"], rows)
    sheet.with_suffix(".key").write_text(json.dumps([it[0] for it in entries]), encoding="utf-8")


def tally(sheet: Path) -> None:
    key, rated = json.loads(sheet.with_suffix(".key").read_bytes()), defaultdict(list)
    with sheet.open(encoding="utf-8-sig", newline="") as stream:
        for row in csv.DictReader(stream):
            rated[key[int(row["number"])]].append((int(row["coherent"]), int(row["named"])))
    for about, marks in sorted(rated.items()):
        coherent, named = map(mean, zip(*marks, strict=True))
        print(f"{about}. Of {len(marks)} rated, {coherent:.0%} coherent and {named:.0%} well named")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("step", choices=["write", "tally"])
    parser.add_argument("paths", type=Path, nargs="+")
    arguments = parser.parse_args()
    {"write": write, "tally": tally}[arguments.step](*arguments.paths)
