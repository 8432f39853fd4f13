"""Discover topics by clustering in the space of Latent Semantic Analysis."""

import numpy as np
from numpy.typing import NDArray

from licet.indexer.engines.interface import TermVector
from licet.indexer.settings import Settings
from licet.indexer.terms.svd import decompose, unit_rows
from licet.indexer.topics.methods.clustering import clustered_documents
from licet.indexer.topics.methods.interface import Material
from licet.indexer.topics.weights import Matrix

_DIMENSIONS = 100


def discover(material: Material, count: int, settings: Settings) -> list[TermVector]:
    points = latent_points(material.vectors, settings.seed)
    return clustered_documents(material, points, count, settings)


def latent_points(vectors: Matrix, seed: int) -> NDArray[np.float32]:
    """Place each text on the unit sphere, by the terms that it shares with others."""
    from sklearn.preprocessing import normalize

    shared = np.flatnonzero(np.bincount(vectors.indices) >= 2)
    if len(shared) > _DIMENSIONS:
        vectors = vectors[:, shared]
    space = decompose(normalize(vectors), _DIMENSIONS, seed=seed)
    return unit_rows(space.rows * space.values)
