"""Discover and name topics for the texts that no named topic fits."""

from collections.abc import Callable
from math import ceil, sqrt

import numpy as np
from numpy.typing import NDArray

from licet.indexer.engines.interface import TermVector
from licet.indexer.settings import Settings
from licet.indexer.topics.documents import BatchScorer, document_matrix
from licet.indexer.topics.methods.interface import Material, load_method
from licet.indexer.topics.model import Topic
from licet.indexer.topics.naming import describe
from licet.indexer.topics.weights import Matrix

_MOST_TOPICS_UNASKED = 300
_FEWEST_TEXTS_A_TOPIC = 3
_SPARE_SHARE = 0.25  # Extra topics, to stand in for those that turn out to repeat a named one.


def usual_count(texts: int, unnamed: int) -> int:
    """Suit the number of topics to a corpus, of whose `texts` no named topic fits `unnamed`."""
    suited = min(_MOST_TOPICS_UNASKED, round(1.5 * sqrt(texts)), unnamed // _FEWEST_TEXTS_A_TOPIC)
    return max(suited, 1)


def discover_topics(
    material: Material,
    count: int,
    settings: Settings,
    repeats_named: Callable[[Matrix], NDArray[np.bool_]] | None,
) -> list[tuple[Topic, TermVector]]:
    """Return up to `count` topics, largest first. `repeats_named` judges topic documents."""
    asked = min(ceil(count * (1 + _SPARE_SHARE)) if repeats_named else count, len(material.texts))
    if not asked:
        return []
    width = len(material.vocabulary)
    documents = load_method(settings)(material, asked, settings)
    if repeats_named:
        repeats = repeats_named(document_matrix(documents, width))
        documents = [documents[place] for place in np.flatnonzero(~repeats)]
    if not documents:
        return []
    nearest, cosines = BatchScorer(documents, width).nearest(material.vectors)
    by_cosine = np.argsort(-cosines, kind="stable")
    sizes = np.bincount(nearest, minlength=len(documents))
    topics = []
    for number, place in enumerate(np.argsort(-sizes, kind="stable")[:count], 1):
        if sizes[place]:
            members = [material.texts[row] for row in by_cosine[nearest[by_cosine] == place]]
            topic = Topic(f"topic-{number:03}", "", ())
            topics.append(
                (describe(topic, documents[place], members, material.vocabulary), documents[place])
            )
    return topics
