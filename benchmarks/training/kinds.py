"""Learn what kinds of license usually settle: `python -m benchmarks.training.kinds`.

Run it again after the reader is retrained.
"""

import msgspec
import numpy as np
from sklearn.cluster import KMeans

from licet.indexer.claims import interpret
from licet.indexer.reading.reference import read_reference, reference_files
from licet.retrieval.reviewing.absence import KINDS, DocumentKind, settled_topics

KIND_COUNT = 8


def learn_kinds(settled: list[set[str]]) -> list[DocumentKind]:
    """Cluster documents by the topics on which they have claims."""
    topics = sorted(set().union(*settled))
    rows = np.array([[topic in each for topic in topics] for each in settled], dtype=float)
    labels = KMeans(KIND_COUNT, n_init=10, random_state=0).fit_predict(rows)
    members = sorted((rows[labels == kind] for kind in range(KIND_COUNT)), key=lambda it: it.mean())
    return [
        DocumentKind(len(each), dict(zip(topics, each.mean(axis=0).round(2).tolist(), strict=True)))
        for each in members
    ]


def save_kinds(kinds: list[DocumentKind]) -> None:
    KINDS.write_bytes(b"[\n" + b",\n".join(map(msgspec.json.encode, kinds)) + b"\n]\n")


if __name__ == "__main__":
    documents = filter(None, map(read_reference, reference_files()))
    save_kinds(learn_kinds([settled_topics(interpret(each.sentences)) for each in documents]))
