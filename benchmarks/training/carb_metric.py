"""CaRB's measure of extracted relations (Bhardwaj, Aggarwal and Mausam 2019)."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

_FORMS_OF_BE = {"am", "are", "be", "been", "being", "is", "was", "were"}
_REPORTING_VERBS = ("added", "adds", "said", "says", "told")


class Bags(NamedTuple):
    """The words of a relation, of its first argument, and of all its other arguments."""

    relation: Counter[str]
    first: Counter[str]
    rest: Counter[str]


def bags(relation: str, first: str = "", *rest: str) -> Bags:
    return Bags(*(Counter(text.split()) for text in (relation, first, " ".join(rest))))


def agreement(gold: Sequence[Bags], found: Sequence[Bags]) -> np.ndarray:
    """Return word precision and recall, with a row for each gold tuple and a column for ours."""
    pairs = [max(_overlap(one, it) for it in _readings(one, two)) for one in gold for two in found]
    return np.reshape(pairs, (len(gold), len(found), 2))


def paired(precisions: np.ndarray) -> list[float]:
    """Pair tuples one to one, the best first, and return the precision that each column earns."""
    earned, left = [0.0] * precisions.shape[1], precisions.copy()
    while left.any():
        row, column = np.unravel_index(left.argmax(), left.shape)
        earned[column] = float(left[row, column])
        left[row], left[:, column] = 0, 0
    return earned


def best_f1(sentences: Iterable[tuple[np.ndarray, np.ndarray]]) -> tuple[float, float, float]:
    """Return F1, precision and recall at the threshold of confidence with the best F1.

    Each sentence is its `agreement` and the confidences of the tuples that were found in it.
    """
    steps, gold_count = [], 0
    for table, confidences in sentences:
        gold_count += len(table)
        before = np.zeros(3)
        for threshold in np.unique(confidences)[::-1] if len(table) else ():
            kept = table[:, confidences >= threshold]
            now = np.array([sum(paired(kept[..., 0])), kept[..., 1].max(1).sum(), kept.shape[1]])
            steps.append((-threshold, *(now - before)))
            before = now
    ordered = np.array(sorted(steps))
    is_last = np.append(np.diff(ordered[:, 0]) > 0, True)
    right, recalled, count = ordered[:, 1:].cumsum(axis=0)[is_last].T
    precision, recall = right / count, recalled / gold_count
    f1 = 2 * precision * recall / np.maximum(precision + recall, 1e-12)
    best = f1.argmax()
    return float(f1[best]), float(precision[best]), float(recall[best])


def _readings(gold: Bags, found: Bags) -> list[Bags]:
    """Who said something and what they said may come in either order."""
    reports = any(verb in word for word in gold.relation for verb in _REPORTING_VERBS)
    swapped = Bags(found.relation, found.rest, found.first)
    return [found, swapped] if reports and found.rest else [found]


def _overlap(gold: Bags, found: Bags) -> tuple[float, float]:
    common = (gold.relation & found.relation).total()
    common += found.relation["be"] > gold.relation["be"] and bool(_FORMS_OF_BE & {*gold.relation})
    if not common or (gold.rest and not found.rest):
        return 0.0, 0.0
    common += (gold.first & found.first).total() + (gold.rest & found.rest).total()
    compared = found if gold.rest else found[:2]
    return common / sum(it.total() for it in compared), common / sum(it.total() for it in gold)
