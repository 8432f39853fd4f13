"""The alternatives that licet is timed against, each run as its own process.

Usage: python peers.py JOB ARGUMENT...
"""

import json
import pickle
import re
import sys
from functools import cache
from pathlib import Path

TOPICS = 300


def read(path: str) -> list[str]:
    return Path(path).read_text(encoding="utf-8").splitlines()


@cache
def stemmer():
    import Stemmer

    return Stemmer.Stemmer("english")


def stems(text: str) -> list[str]:
    return stemmer().stemWords(re.findall(r"\w+", text.lower()))


def tomotopy_lda(sentences: str) -> None:
    import tomotopy

    model = tomotopy.LDAModel(k=TOPICS, seed=0)
    for sentence in read(sentences):
        if words := stems(sentence):
            model.add_doc(words)
    model.train(200, workers=2)


def bertopic(sentences: str, sample: str) -> None:
    """Print the seconds that fitting a sample takes, once imports and compilation are done."""
    import random
    import time

    from bertopic import BERTopic
    from sentence_transformers import SentenceTransformer

    texts = random.Random(0).sample(read(sentences), int(sample) + 300)
    embedder = SentenceTransformer("all-MiniLM-L6-v2")
    BERTopic(embedding_model=embedder).fit(texts[:300])
    start = time.perf_counter()
    BERTopic(embedding_model=embedder).fit(texts[300:])
    print(time.perf_counter() - start)


def save_peers(sentences: str, folder: str) -> None:
    """Save a scikit-learn pipeline and a bm25s index, each of the same 300 topics."""
    import bm25s
    import numpy as np
    from scipy import sparse
    from sklearn.cluster import KMeans
    from sklearn.decomposition import TruncatedSVD
    from sklearn.feature_extraction.text import TfidfVectorizer
    from sklearn.preprocessing import normalize

    texts = read(sentences)
    vectorizer = TfidfVectorizer(
        tokenizer=stems, token_pattern=None, ngram_range=(1, 2), min_df=2, dtype=np.float32
    )
    vectors = vectorizer.fit_transform(texts)
    points = normalize(TruncatedSVD(50, random_state=0).fit_transform(vectors))
    clusters = KMeans(TOPICS, n_init=1, max_iter=20, random_state=0).fit_predict(points)
    members = sparse.csr_array((np.ones(len(texts), np.float32), (clusters, np.arange(len(texts)))))
    centroids = (members @ vectors).toarray()
    centroids[centroids < np.sort(centroids)[:, -300, None]] = 0  # Sparse, which is quicker.
    with Path(folder, "pipeline.pickle").open("wb") as stream:
        pickle.dump((vectorizer, sparse.csr_array(normalize(centroids).T)), stream)
    joined = [" ".join(texts[row] for row in np.flatnonzero(clusters == n)) for n in range(TOPICS)]
    retriever = bm25s.BM25()
    retriever.index(bm25s.tokenize(joined, stemmer=stemmer(), show_progress=False))
    retriever.save(Path(folder, "bm25s"))


def print_best(texts, topics, scores) -> None:
    for text, best, values in zip(texts, topics.tolist(), scores.tolist(), strict=True):
        nearest = [{"topic": t, "score": s} for t, s in zip(best, values, strict=True)]
        sys.stdout.write(json.dumps({"text": text, "nearest": nearest}) + "\n")


def pipeline_query(sentences: str, folder: str) -> None:
    import numpy as np

    with Path(folder, "pipeline.pickle").open("rb") as stream:
        vectorizer, centroids = pickle.load(stream)
    texts = read(sentences)
    scores = (vectorizer.transform(texts) @ centroids).toarray()
    best = np.argpartition(-scores, range(3))[:, :3]
    print_best(texts, best, np.take_along_axis(scores, best, axis=1))


def bm25s_query(sentences: str, folder: str) -> None:
    import bm25s

    retriever = bm25s.BM25.load(Path(folder, "bm25s"))
    texts = read(sentences)
    tokens = bm25s.tokenize(texts, stemmer=stemmer(), show_progress=False)
    print_best(texts, *retriever.retrieve(tokens, k=3, show_progress=False))


if __name__ == "__main__":
    globals()[sys.argv[1]](*sys.argv[2:])
