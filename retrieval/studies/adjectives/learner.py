"""Learn from labelled adjectives how likely any other is to be relational."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import log

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array, hstack
from scipy.special import expit
from sklearn.ensemble import HistGradientBoostingClassifier
from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression
from threadpoolctl import threadpool_limits

from licet.retrieval.studies.adjectives.evidence import Evidence
from licet.retrieval.studies.adjectives.features import (
    FeatureSet,
    family_features,
    spelling_features,
    usage_features,
)
from licet.retrieval.studies.adjectives.morphology import find_derivation

_UNSEEN_WEIGHT = 0.5  # A seed that the corpus lacks still teaches morphology.
_BOOSTED_SHARE = 0.3
_FEWEST_SEEDS_TO_BOOST = 100
# About one adjective type in ten is relational. A rare class's F1 peaks when it is accepted at one
# chance in three, so its odds are raised, or lowered if the seeds hold far more than its share.
_USUAL_ODDS = 0.1
_LEAST_FAVOUR, _MOST_FAVOUR = 0.5, 2.2


@dataclass(frozen=True)
class Descriptions:
    """A row of features for each adjective."""

    measures: NDArray[np.float64]  # The few dense ones.
    everything: "csr_array[np.float64]"
    seen: NDArray[np.bool_]  # Whether the corpus has the adjective.


def describe(
    adjectives: Sequence[str], evidence: Evidence, feature_set: FeatureSet = "grouped"
) -> Descriptions:
    measures, spellings = [], []
    for adjective in adjectives:
        usage = usage_features(adjective, evidence, grouped=feature_set != "all")
        if feature_set == "no morphology":
            measures.append(usage)
            spellings.append({"": 0.0})
        else:
            derivation = find_derivation(adjective, evidence.nouns)
            family = family_features(adjective, derivation, evidence)
            measures.append(usage | family)
            spellings.append(spelling_features(adjective, derivation, family))
    dense = DictVectorizer(sparse=False).fit_transform(measures)
    everything = csr_array(hstack([csr_array(dense), DictVectorizer().fit_transform(spellings)]))
    # liblinear takes only 32-bit indices.
    everything.indices = everything.indices.astype(np.int32)
    everything.indptr = everything.indptr.astype(np.int32)
    return Descriptions(dense, everything, np.array([a in evidence.adjectives for a in adjectives]))


def predict_relational(
    described: Descriptions,
    seeds: NDArray[np.intp],
    relational: NDArray[np.bool_],
    wanted: NDArray[np.intp],
) -> NDArray[np.float64]:
    """Train on the rows `seeds`, which have both classes, and score the rows `wanted`, 0 to 1.

    Boosted trees combine the measures, as in Hartung and Frank. A logistic regression adds the
    spellings, which are too sparse for trees, and stands alone when there are few seeds.
    """
    weights = np.where(described.seen[seeds], 1.0, _UNSEEN_WEIGHT)
    linear = LogisticRegression(tol=1e-6, max_iter=1000)
    # Lighter rows make the penalty stronger, in a way that every scikit-learn version takes.
    linear.fit(described.everything[seeds], relational, 0.7 * weights)
    log_odds = linear.decision_function(described.everything[wanted])
    if len(seeds) >= _FEWEST_SEEDS_TO_BOOST:
        boosted = HistGradientBoostingClassifier(
            max_depth=4, l2_regularization=5, early_stopping=False, random_state=0
        )
        with threadpool_limits(1):  # The work is too small to share out.
            boosted.fit(described.measures[seeds], relational, weights)
            second = boosted.decision_function(described.measures[wanted])
        log_odds += _BOOSTED_SHARE * (second - log_odds)
    seen = relational[described.seen[seeds]]
    odds = (seen.sum() + 1) / ((~seen).sum() + 1)
    favour = max(_LEAST_FAVOUR, _MOST_FAVOUR * min(1, _USUAL_ODDS / odds))
    chances: NDArray[np.float64] = expit(log_odds + log(favour))
    return chances
