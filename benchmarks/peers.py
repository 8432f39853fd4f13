"""The quickest alternatives that licet is timed against, each run as its own process.

Usage: python peers.py JOB SENTENCES [PIPELINE]
"""

import json
import pickle
import re
import sys
from pathlib import Path

TOPICS = 300


def tomotopy_lda(texts: list[str]) -> None:
    """Learn topics and no more. Without stop words and rare words there is less to sample."""
    import tomotopy
    from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS

    model = tomotopy.LDAModel(k=TOPICS, min_df=2, seed=0)
    for text in texts:
        words = re.findall("[a-z]{2,}", text.lower())
        if content := [word for word in words if word not in ENGLISH_STOP_WORDS]:
            model.add_doc(content)
    model.train(200, workers=2)


def minilm(texts: list[str]) -> None:
    from sentence_transformers import SentenceTransformer

    SentenceTransformer("sentence-transformers/all-MiniLM-L6-v2").encode(texts)


def save_pipeline(texts: list[str], path: str) -> None:
    """Save TF-IDF with no stemming, and random weights: their values do not change the time."""
    import numpy as np
    from sklearn.feature_extraction.text import TfidfVectorizer

    tfidf = TfidfVectorizer(min_df=3, ngram_range=(1, 2), dtype=np.float32).fit(texts)
    weights = np.random.default_rng(0).random((len(tfidf.idf_), TOPICS), np.float32)
    Path(path).write_bytes(pickle.dumps((tfidf, weights)))


def pipeline_query(texts: list[str], path: str) -> None:
    with Path(path).open("rb") as saved:
        tfidf, weights = pickle.load(saved)
    for text, row in zip(texts, tfidf.transform(texts) @ weights, strict=True):
        best = sorted((float(row[it]), it) for it in row.argpartition(-3)[-3:].tolist())
        nearest = [{"topic": topic, "score": score} for score, topic in reversed(best)]
        sys.stdout.write(json.dumps({"text": text, "nearest": nearest}) + "\n")


if __name__ == "__main__":
    job, sentences, *rest = sys.argv[1:]
    globals()[job](Path(sentences).read_text(encoding="utf-8").strip().split("\n"), *rest)
