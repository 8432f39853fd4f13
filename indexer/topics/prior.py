"""What the built-in topics learned from labelled sentences of real documents, as term weights.

`python -m training.catalogue` writes the file. It has seen none of the catalogue's examples, so
cross-validation on those stays fair.
"""

from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from licet.indexer.engines.interface import TermVector
from licet.indexer.terms.vocabulary import WEIGHT_STEP, Vocabulary
from licet.indexer.topics.documents import document_matrix, topic_document
from licet.indexer.topics.weights import Weights

PRIOR_FILE = Path(__file__).with_name("prior.npz")
# A larger share gains on held-out labelled sentences, and loses on everyday wording.
_SHARE = 0.45


@dataclass(frozen=True)
class Prior:
    topics: list[str]
    terms: list[tuple[str, ...]]  # Its documents number them by their places here.
    weights: Weights

    def save(self, path: Path) -> None:
        documents = self.weights.documents
        np.savez_compressed(
            path,
            topics=np.array(self.topics),
            terms=np.frombuffer("\n".join(map(" ".join, self.terms)).encode(), np.uint8),
            sizes=[len(each.terms) for each in documents],
            gaps=np.concatenate([np.diff(each.terms, prepend=0) for each in documents]).astype(
                "i4"
            ),
            steps=np.concatenate([each.weights / WEIGHT_STEP for each in documents]).astype("i2"),
            biases=self.weights.biases,
        )


@cache
def shipped_prior() -> Prior:
    with np.load(PRIOR_FILE) as saved:
        ends = np.cumsum(saved["sizes"])[:-1]
        parts = zip(np.split(saved["gaps"], ends), np.split(saved["steps"], ends), strict=True)
        documents = [
            TermVector(gaps.cumsum(dtype=np.int32), (steps * WEIGHT_STEP).astype(np.float32))
            for gaps, steps in parts
        ]
        terms = [tuple(each.split()) for each in saved["terms"].tobytes().decode().split("\n")]
        return Prior(saved["topics"].tolist(), terms, Weights(documents, saved["biases"]))


class Blender:
    """Mixes the prior into the weights of those of `topics` that it knows."""

    def __init__(self, prior: Prior, topics: list[str], vocabulary: Vocabulary) -> None:
        """The vocabulary holds all of the prior's terms."""
        self._ids: NDArray[np.int64] = vocabulary.term_ids(prior.terms)
        self._width, self._prior = len(vocabulary), prior
        self._rows = {
            at: prior.topics.index(it) for at, it in enumerate(topics) if it in prior.topics
        }

    def blend(self, own: Weights) -> Weights:
        documents, biases = list(own.documents), own.biases.copy()
        for topic, row in self._rows.items():
            known = self._prior.weights.documents[row]
            mixed = (1 - _SHARE) * document_matrix([documents[topic]], self._width).toarray()[0]
            mixed[self._ids[known.terms]] += _SHARE * known.weights
            terms = np.flatnonzero(mixed)
            documents[topic] = topic_document(terms, mixed[terms], size=len(terms))
            biases[topic] += _SHARE * (self._prior.weights.biases[row] - biases[topic])
        return Weights(documents, biases)
