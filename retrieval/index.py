"""An open index."""

from collections.abc import Iterator
from functools import cached_property
from pathlib import Path
from threading import Lock
from typing import Self

import numpy as np
from numpy.typing import NDArray

from licet import indexer
from licet.indexer.engines.interface import Counts, IndexedDocument
from licet.indexer.engines.locate import open_engine
from licet.indexer.errors import LicetError, require_choice, require_share
from licet.indexer.terms.vocabulary import Vectors
from licet.indexer.topics.documents import BatchScorer
from licet.indexer.topics.family import family
from licet.indexer.topics.model import Model, load_model

# Beyond this many, fetching the topic documents once is quicker than a search for each.
_MOST_SEARCHED = 16


class Index:
    """One generation of an index. Later writes do not change what it answers."""

    def __init__(self, location: str | Path) -> None:
        self.engine = open_engine(location)
        self.generation = self.engine.open()
        self._batch_scorer: BatchScorer | None = None
        self._turn = Lock()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self.generation.close()

    @property
    def id(self) -> str:
        """Differs after every change to the documents, so it can key a cache."""
        return self.generation.id

    @property
    def counts(self) -> Counts:
        return self.generation.counts

    def documents(self) -> Iterator[IndexedDocument]:
        return self.generation.documents()

    @cached_property
    def model(self) -> Model:
        return load_model(self.generation)

    @cached_property
    def names(self) -> dict[str, str]:
        """Each topic's id and its current name, in the model's order."""
        saved = self.generation.choices.names
        return {topic.id: saved.get(topic.id, topic.name) for topic in self.model.topics}

    @property
    def cutoff(self) -> float:
        """The saved cutoff, or else the one that the index chose."""
        saved = self.generation.choices.cutoff
        return self.model.cutoff if saved is None else saved

    def choose_cutoff(self, cutoff: float | None) -> float:
        """Return `cutoff` if it is from 0 to 1, or the index's own for None."""
        if cutoff is None:
            return self.cutoff
        require_share("cutoff", cutoff)
        return cutoff

    def require_topic(self, topic: str) -> None:
        if into := self.model.merged.get(topic):
            raise LicetError(f"The topic {topic} was merged into {into}.", "Use that id.")
        require_choice("topic", topic, self.names, see="`licet topics` lists them.")

    def family(self, topic: str) -> tuple[str, ...]:
        """Return the topics that a filter on `topic` covers. A user's label covers only itself."""
        topic = self.model.merged.get(topic, topic)
        return (topic,) if self.model.settings.labels and topic in self.names else family(topic)

    def raw_scores(self, vectors: Vectors) -> NDArray[np.floating]:
        """Return the dot product of each vector with each document, the same either way."""
        with self._turn:
            if self._batch_scorer is None:
                if 0 < len(vectors) <= _MOST_SEARCHED:
                    return self.generation.score([vectors[row] for row in range(len(vectors))])
                documents = self.generation.topic_documents()
                self._batch_scorer = BatchScorer(documents, len(self.model.vocabulary))
        return self._batch_scorer.score(vectors.weights.matrix())


def open_index(location: str | Path | None = None) -> Index:
    """Open the index in a folder or at a URL. Close it, or use it in a `with` block.

    With no location it is the reference index, which is built first if need be.
    """
    return Index(indexer.ensure_reference() if location is None else location)
