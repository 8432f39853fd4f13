"""Discover topics with sentence embeddings beside LSA. Embeddings teach; terms answer."""

import numpy as np

from licet.indexer.engines.interface import TermVector
from licet.indexer.settings import Settings
from licet.indexer.terms.svd import unit_rows
from licet.indexer.topics.methods.clustering import clustered_documents
from licet.indexer.topics.methods.interface import Material
from licet.indexer.topics.methods.lsa import latent_points


def discover(material: Material, count: int, settings: Settings) -> list[TermVector]:
    """Without a model, the reader's meanings have twice the say that they have in `lsa`."""
    meanings = material.meanings
    if settings.model:
        from licet.indexer.topics.methods.embeddings import embed

        texts = [material.vocabulary.without_names(text) for text in material.texts]
        embeddings = embed(texts, settings.model)
        # All legal text points much the same way, and only the differences tell topics apart.
        meanings = unit_rows(embeddings - embeddings.mean(axis=0))
    latent = latent_points(material.vectors, count, settings.seed)
    points = np.hstack([latent, material.meanings, meanings])
    return clustered_documents(material, points, count, settings)
