"""Discover topics by clustering in the space of Latent Semantic Analysis."""

import numpy as np
from numpy.typing import NDArray

from licet.indexer.engines.interface import TermVector
from licet.indexer.settings import Settings
from licet.indexer.terms.svd import decompose, unit_rows
from licet.indexer.topics.methods.clustering import clustered_documents
from licet.indexer.topics.methods.interface import Material
from licet.indexer.topics.weights import Matrix

_FEWEST_DIMENSIONS, _MOST_DIMENSIONS = 75, 150
_TOPICS_A_DIMENSION = 3


def discover(material: Material, count: int, settings: Settings) -> list[TermVector]:
    latent = latent_points(material.vectors, count, settings.seed)
    points = np.hstack([latent, material.meanings])
    return clustered_documents(material, points, count, settings)


def latent_points(vectors: Matrix, topics: int, seed: int) -> NDArray[np.float32]:
    """Place each text on the unit sphere, by the terms that it shares with others."""
    from sklearn.preprocessing import normalize

    dimensions = min(max(topics // _TOPICS_A_DIMENSION, _FEWEST_DIMENSIONS), _MOST_DIMENSIONS)
    shared = np.flatnonzero(np.bincount(vectors.indices) >= 2)
    if len(shared) > dimensions:
        vectors = vectors[:, shared]
    space = decompose(normalize(vectors), dimensions, seed=seed)
    return unit_rows(space.rows * space.values)
