"""Fit the sieve that picks sentences of READMEs for the reader.

    python -m training.sieve node_modules site-packages

It learns to tell the model-written restrictions among the labels from the prose of the READMEs in
these trees, which should hold a thousand packages or more.
"""

import re
import sys
from pathlib import Path

import numpy as np
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import StratifiedKFold, cross_val_predict

from licet.retrieval.scanning.remarks import RESTRICTIONS, outside
from licet.retrieval.scanning.sections import keep_sections
from licet.retrieval.scanning.sieve import BIAS, WEIGHTS, cut, words_of
from training.store import load_labelled

PASSING = 0.0025  # The share of READMEs' sentences that the reader is given.
SCALE = 5  # Weights are stored as whole numbers, and those that round to 0 are left out.
_CODE = re.compile(r"(?s)```.*?```")


def restrictions():
    for row in load_labelled([])[0]:
        forms = (name.split("/") for name in row.names)
        if any(
            party != "licensor" and topic in RESTRICTIONS.get(stance, ())
            for topic, stance, party in forms
        ):
            yield f"{row.context.lead_in} {row.context.text}"


def prose(trees):
    for tree in trees:
        for path in (*tree.rglob("README.md"), *tree.rglob("readme.md"), *tree.rglob("METADATA")):
            text = path.read_text(encoding="utf-8", errors="replace")
            yield from cut(_CODE.sub("", outside(text, keep_sections(text))))


def main():
    others = sorted(set(prose(map(Path, sys.argv[1:]))))
    sentences = [*others, *restrictions()]
    wanted = np.arange(len(sentences)) >= len(others)
    counter = CountVectorizer(analyzer=words_of, min_df=2)
    counts = counter.fit_transform(sentences)
    model = LogisticRegression(C=3, solver="liblinear", random_state=0)
    folds = StratifiedKFold(5, shuffle=True, random_state=0)
    scores = cross_val_predict(model, counts, wanted, cv=folds, method="decision_function")
    cutoff = np.quantile(scores[~wanted], 1 - PASSING)
    print(
        f"Cross-validated, it passes {PASSING:.2%} of {len(others):,} sentences of READMEs, and "
        f"{np.mean(scores[wanted] > cutoff):.1%} of {wanted.sum():,} restrictions."
    )
    model.fit(counts, wanted)
    weights = {word: model.coef_[0, at] for word, at in sorted(counter.vocabulary_.items())}
    rounded = {BIAS: model.intercept_[0] - cutoff} | weights
    rounded = {word: round(weight * SCALE) for word, weight in rounded.items()}
    WEIGHTS.write_bytes(b"".join(b"%s %d\n" % it for it in rounded.items() if it[1]))


if __name__ == "__main__":
    main()
