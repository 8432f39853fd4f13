"""Search a test part by a plain statement of each of its labels, beside BM25 and MiniLM."""

import tomllib
from importlib.resources import files
from pathlib import Path
from statistics import mean
from tempfile import TemporaryDirectory

import numpy as np
import Stemmer

from benchmarks.datasets import read_rows
from benchmarks.figures import Figure
from licet.indexer import Settings, build_index, read_corpus
from licet.retrieval import open_index, search_sentences

DEPTH = 10
LEAD = 0.08
SETS = {"cuad": "CUAD", "unfair_tos": "UNFAIR-ToS"}
# The catalogue's prior has learned from these sets' training labels, which no peer has seen. Given
# as a user's own, the catalogue has no prior.
NO_PRIOR = Settings(catalogue_file=str(files("licet.indexer.topics") / "catalogue.toml"))


def statements(name: str) -> dict[str, str]:
    return tomllib.loads(Path(__file__).with_name("statements.toml").read_text("utf-8"))[name]


def labelled_texts(table: Path) -> dict[str, set[str]]:
    """Return each distinct text, as an index holds it, with the labels of all its rows."""
    by_line = dict(enumerate(read_rows(table), 1))
    labels: dict[str, set[str]] = {}
    for document in read_corpus([table]):
        for each in document.sentences:
            labels.setdefault(each.text, set()).update(by_line[each.line]["labels"])
    return labels


def ndcg(rankings: dict[str, list[str]], labels: dict[str, set[str]]) -> float:
    """Return the mean over the labels that some text has."""
    discounts = 1 / np.log2(np.arange(DEPTH) + 2)
    return mean(
        sum(d for d, text in zip(discounts, ranked, strict=False) if label in labels[text])
        / discounts[:relevant].sum()
        for label, ranked in rankings.items()
        if (relevant := sum(label in found for found in labels.values()))
    )


def rank_by_licet(index, queries: dict[str, str]) -> dict[str, list[str]]:
    return {
        label: [each.text for each in search_sentences(index, query, limit=DEPTH).matches]
        for label, query in queries.items()
    }


def peer_scores(texts: list[str], queries: list[str]) -> dict[str, np.ndarray]:
    import bm25s
    from sentence_transformers import SentenceTransformer

    options = {"stemmer": Stemmer.Stemmer("english"), "return_ids": False, "show_progress": False}
    bm25 = bm25s.BM25()
    bm25.index(bm25s.tokenize(texts, **options), show_progress=False)
    lexical = np.array([bm25.get_scores(each) for each in bm25s.tokenize(queries, **options)])
    model = SentenceTransformer("all-MiniLM-L6-v2")
    dense = model.similarity(model.encode(queries), model.encode(texts)).numpy()

    def standard(scores):
        return (scores - scores.mean(axis=1, keepdims=True)) / scores.std(axis=1, keepdims=True)

    def reciprocal_ranks(scores):
        return 1 / (61 + (-scores).argsort(axis=1).argsort(axis=1))

    return {
        "BM25": lexical,
        "MiniLM": dense,
        "both, by standard scores": standard(lexical) + standard(dense),
        "both, by reciprocal ranks": reciprocal_ranks(lexical) + reciprocal_ranks(dense),
    }


def measure(table: Path, queries: dict[str, str]) -> dict[str, float]:
    labels = labelled_texts(table)
    texts = list(labels)
    found = {}
    for name, settings in (("no prior", NO_PRIOR), ("defaults", Settings())):
        with TemporaryDirectory() as location:
            build_index(table, location, settings=settings)
            with open_index(location) as index:
                found[name] = ndcg(rank_by_licet(index, queries), labels)
    for peer, scores in peer_scores(texts, list(queries.values())).items():
        best = [[texts[at] for at in row[:DEPTH]] for row in (-scores).argsort(kind="stable")]
        found[peer] = ndcg(dict(zip(queries, best, strict=True)), labels)
    return found


def run(shared: Path) -> list[Figure]:
    found = {
        title: measure(shared / "data" / name / "test.jsonl", statements(name))
        for name, title in SETS.items()
    }
    found["the mean of both"] = {
        it: mean(each[it] for each in found.values()) for it in found["CUAD"]
    }
    figures = []
    for title, scores in found.items():
        own, by_default = scores.pop("no prior"), scores.pop("defaults")
        goal = max(scores["BM25"] + LEAD, *scores.values())
        peers = "; ".join(f"{peer} {score:.3f}" for peer, score in scores.items())
        figures.append(Figure(f"Search, nDCG@10: {title}", own, goal, peers))
        figures.append(Figure("  with the prior, which knows the training labels", by_default))
    return figures
