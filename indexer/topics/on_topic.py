"""Learn the document that tells a corpus's kind of text from everyday text."""

from dataclasses import dataclass
from functools import partial

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import vstack

from licet.indexer.engines.interface import TermVector
from licet.indexer.topics.validation import cross_validate
from licet.indexer.topics.weights import Matrix, train_weights

_TERMS = 5000
_FOLDS = 5


@dataclass(frozen=True)
class OnTopic:
    document: TermVector
    curve: tuple[float, float]  # Logistic, from its raw product to the chance of being on topic.
    everyday_raw: NDArray[np.float64]  # What each everyday line got when it was held out.


def learn_on_topic(on_topic: Matrix, everyday: Matrix) -> OnTopic:
    from sklearn.linear_model import LogisticRegression

    texts = vstack([on_topic, everyday], format="csr")
    rows = np.arange(texts.shape[0])
    labels = (rows < on_topic.shape[0])[:, None]
    train = partial(train_weights, size=_TERMS)
    weights = train(texts, labels)
    raw = cross_validate(train, texts, labels, rows % _FOLDS, weights.biases).raw
    # Heavy rows leave it all but unpenalized, in a way that every scikit-learn version takes.
    curve = LogisticRegression().fit(raw, labels[:, 0], np.full(len(raw), 100.0))
    return OnTopic(
        weights.documents[0],
        (float(curve.coef_[0, 0]), float(curve.intercept_[0])),
        raw[~labels[:, 0], 0],
    )
