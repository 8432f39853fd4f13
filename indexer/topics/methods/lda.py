"""Discover topics by Latent Dirichlet Allocation, the method to compare with."""

import numpy as np

from licet.indexer.engines.interface import TermVector
from licet.indexer.errors import LicetError
from licet.indexer.settings import Settings
from licet.indexer.topics.methods.centroids import centroid_documents
from licet.indexer.topics.methods.interface import Material

try:
    from gensim.matutils import Sparse2Corpus
    from gensim.models import LdaModel
except ImportError as error:
    raise LicetError(
        "The lda method needs gensim, which is not installed (it has no wheel for Python 3.14).",
        "Run `pip install gensim`, or use --method lsa.",
    ) from error

_TEXTS_TO_SEE = 60_000  # A small corpus needs more passes than a large one.
_COMMONEST_SHARE = 0.2
_CHUNK = 2000


def discover(material: Material, count: int, settings: Settings) -> list[TermVector]:
    """Fit LDA to the stems, then make a document of the texts that each topic dominates."""
    stems = material.vectors[:, : len(material.vocabulary.stems)]
    texts = stems.shape[0]
    spread = np.bincount(stems.indices, minlength=stems.shape[1])
    # Unlike TF-IDF, LDA has no defense against words that are everywhere.
    telling = np.flatnonzero((spread >= 2) & (spread <= _COMMONEST_SHARE * texts))
    if len(telling) < count:
        telling = np.flatnonzero(spread)
    corpus = list(Sparse2Corpus(stems[:, telling].sign().T))
    model = LdaModel(
        corpus,
        num_topics=count,
        id2word=dict(enumerate(map(str, telling))),
        passes=int(np.clip(_TEXTS_TO_SEE // texts, 1, 20)),
        chunksize=_CHUNK,
        eval_every=None,
        random_state=settings.seed,
        dtype=np.float64,  # With hundreds of topics, 32-bit probabilities underflow.
    )
    dominant = [
        model.inference(corpus[start : start + _CHUNK])[0].argmax(axis=1)
        for start in range(0, texts, _CHUNK)
    ]
    return centroid_documents(material.vectors, np.concatenate(dominant))
