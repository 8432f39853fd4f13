"""Fit the chances and the cutoffs on the held rows."""

import numpy as np
from scipy.special import expit, logit
from sklearn.linear_model import LogisticRegression

from licet.indexer.claims.familiarity import favored
from licet.indexer.claims.pieces import shipped_cutter
from training.rows import CONCERN, MARKS, SUSPECT

_PASSED_SUSPECTS = 0.02  # Of the held ones, most of which were written to look harmless.
_SURELY_SUSPECT = 0.95  # Lower, the comments of real source files often reach it.
_EDGE = 5e-4  # Chances have three decimals.


def calibrate(rows, answers):
    """Platt scaling (Platt 1999) for claims and for concern, and the cutoffs."""
    pairs = [(row, answer) for row, answer in zip(rows, answers, strict=True) if answer]
    claims = [
        (it.chance, it.name in row.names)
        for row, answer in pairs
        for it in answer.labels
        if it.name not in MARKS
    ]
    concerns = [
        (_chance(answer, CONCERN), any(it.flag for it in row.labels)) for row, answer in pairs
    ]
    lines = {"claims": _platt(claims), CONCERN: _platt(concerns), SUSPECT: [1.0, 0.0]}
    chances, right = np.array(claims).T
    chances = expit(_logit(chances) * lines["claims"][0] + lines["claims"][1])
    wanted = sum(len(row.names) for row, _ in pairs)
    best = max(
        2 * right[chances >= it].sum() / ((chances >= it).sum() + wanted)
        for it in np.arange(0.2, 0.8, 0.01)
    )
    suspects = [
        favored(answer.verdict, *shipped_cutter().cut([row.context]))
        for row, answer in pairs
        if row.verdict
    ]
    cutoffs = {
        # With calibrated chances, half the best F1 is the best cutoff (Lipton et al. 2014).
        "cutoff": best / 2,
        "doubted_from": 0.25,
        "harmless_below": min(np.quantile(suspects, _PASSED_SUSPECTS), 0.5) if suspects else 0,
        "suspect_from": _SURELY_SUSPECT,
    }
    return {"lines": lines, "cutoffs": {name: round(float(it), 3) for name, it in cutoffs.items()}}


def _chance(row, name):
    return next((it.chance for it in row.labels if it.name == name), 0.0)


def _logit(chances):
    return logit(np.clip(chances, _EDGE, 1 - _EDGE))


def _platt(pairs):
    chances, truths = np.array(pairs).T
    line = LogisticRegression(C=1e4).fit(_logit(chances)[:, None], truths)
    return [round(line.coef_.item(), 3), round(line.intercept_.item(), 3)]
