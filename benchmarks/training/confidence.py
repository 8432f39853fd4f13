"""Fit the weights of a relation's confidence on CaRB's development set.

python -m benchmarks.training.confidence DATA
"""

import json
import sys
from pathlib import Path

import numpy as np
from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression

from benchmarks.training.carb import Carb, CreditedSketch
from licet.indexer.relations.triples.sketches import BIAS, WEIGHTS, weigh

FOLDS = 10


def fit(examples: list[CreditedSketch]) -> dict[str, float]:
    """Regress on each example twice, as right and as wrong, weighted by its partial credit."""
    signs = DictVectorizer(sparse=False)
    rows = signs.fit_transform(dict.fromkeys(each.sketch.shape.signs(), 1) for each in examples)
    credits = np.array([each.credit for each in examples])
    model = LogisticRegression(C=0.5, max_iter=1000).fit(
        np.vstack([rows, rows]),
        np.repeat([1, 0], len(examples)),
        sample_weight=np.concatenate([credits, 1 - credits]),
    )
    weights = dict(zip(signs.feature_names_, model.coef_[0], strict=True))
    weights[BIAS] = model.intercept_[0]
    return {sign: round(float(weight), 3) for sign, weight in weights.items()}


def cross_validated(examples: list[CreditedSketch]) -> list[float]:
    """Return each example's confidence from weights that never saw its sentence."""
    fitted = [
        fit([each for each in examples if each.sentence % FOLDS != fold]) for fold in range(FOLDS)
    ]
    return [weigh(each.sketch.shape, fitted[each.sentence % FOLDS]) for each in examples]


if __name__ == "__main__":
    WEIGHTS.write_text(json.dumps(fit(Carb(Path(sys.argv[1])).examples), indent=1) + "\n")
