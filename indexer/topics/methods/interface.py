"""What a method of discovery takes and gives."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from importlib import import_module
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from licet.indexer.engines.interface import TermVector
from licet.indexer.records import Placement
from licet.indexer.settings import Settings
from licet.indexer.terms.vocabulary import Vocabulary
from licet.indexer.topics.weights import Matrix


@dataclass(frozen=True)
class Material:
    """Distinct texts in a random order, none of them without terms."""

    texts: Sequence[str]
    vectors: Matrix
    lengths: NDArray[np.int64]  # In words.
    on_topic: NDArray[np.float64]  # The chance that each is legal text, which scales its scores.
    placements: Sequence[Sequence[Placement]]  # A few for each sentence, and none for a relation.
    meanings: NDArray[np.float32]  # By the reader, at unit length. No columns if it was not asked.
    vocabulary: Vocabulary
    # The built-in catalogue's term weights, a row for each topic, where it names no topic itself.
    hints: Matrix | None

    def take(self, rows: NDArray[np.int64]) -> "Material":
        return replace(
            self,
            texts=[self.texts[row] for row in rows],
            vectors=self.vectors[rows],
            lengths=self.lengths[rows],
            on_topic=self.on_topic[rows],
            placements=[self.placements[row] for row in rows],
            meanings=self.meanings[rows],
        )


class Discover(Protocol):
    def __call__(self, material: Material, count: int, settings: Settings) -> list[TermVector]:
        """Return up to `count` topic documents of at most unit length, with positive weights.

        `count` is at most the number of texts. The same seed gives the same documents.
        """


def load_method(settings: Settings) -> Discover:
    """Import a method, so that a missing library is found before any work is done."""
    if settings.method == "semantic" and settings.model:
        import_module(f"{__package__}.embeddings")
    discover: Discover = import_module(f"{__package__}.{settings.method}").discover
    return discover
