"""Turn the raw dot products of an engine into scores from 0 to 1.

An index's documents are its named topics, then its discovered topics, then one that tells legal
text from everyday text. A score is the topic's fit times the chance that the text is on topic.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

SCORE_DECIMALS = 4
MOST_TOPICS = 12  # That one text can have.
FURTHER_FROM = 0.5  # A topic after the nearest applies only if that is likelier than not.
_NO_RIVAL = -1.0  # Where a linear SVM puts what is plainly not in a class.


@dataclass(frozen=True)
class Ranking:
    """Each text's nearest topics, best first. Where there are too few, topic -1 has score 0."""

    topics: NDArray[np.int64]
    scores: NDArray[np.float64]


@dataclass(frozen=True)
class Curve:
    """A logistic curve from a named topic's `evidence` to the chance that it is right."""

    coefficients: tuple[float, ...] = (0.0, 0.0, 0.0, 0.0)
    # Some topics, and some pairs of them, are confused more than their evidence shows.
    situations: tuple[int, ...] = ()  # Ascending keys, as `situations` makes them.
    offsets: tuple[float, ...] = ()

    def chances(
        self, topics: NDArray[np.int64], decisions: NDArray[np.float64], lengths: NDArray[np.int64]
    ) -> NDArray[np.float64]:
        # A sum, not a matrix product, whose rounding would depend on the size of the batch.
        logits = (evidence(topics, decisions, lengths) * self.coefficients).sum(axis=2)
        keys = situations(topics)
        places = np.searchsorted(self.situations, keys)
        known = np.array([*self.situations, -1])[places] == keys
        logits += (np.array([*self.offsets, 0])[places] * known).sum(axis=1, keepdims=True)
        return np.where(topics < 0, 0, _logistic(logits))


@dataclass(frozen=True)
class Calibration:
    biases: tuple[float, ...]  # One for each named topic.
    curve: Curve
    on_topic_curve: tuple[float, float]  # The slope and intercept of a logistic curve.
    # A named topic that reaches this score outranks every discovered one.
    named_fits_from: float
    # With labels: the chance that a topic after the nearest applies, where that is its rival.
    further: Curve | None = None
    unlabelled: int = 0  # How many texts of a corpus the labels were learned beside.
    # The place of each topic that a user merged away, and that of the one which it stands for.
    merged: tuple[tuple[int, int], ...] = ()

    def rank(self, raw: NDArray[np.floating], lengths: NDArray[np.int64], top: int) -> Ranking:
        """Rank the topics that share a term with each text. Ties go to the earlier topic."""
        if not self.merged:
            return self._rank_apart(raw, lengths, top)
        apart = self._rank_apart(raw, lengths, top + len(self.merged) * (top > 1))
        topics = apart.topics
        for gone, kept in self.merged:
            topics[topics == gone] = kept
        for place in range(1, topics.shape[1]):
            topics[(topics[:, :place] == topics[:, [place]]).any(axis=1), place] = -1
        return _best(topics, np.where(topics < 0, 0, apart.scores), top)

    def _rank_apart(
        self, raw: NDArray[np.floating], lengths: NDArray[np.int64], top: int
    ) -> Ranking:
        named = len(self.biases)
        on_topic = self.on_topic(raw[:, -1])[:, None]
        further = self.further if top > 1 else None
        count = max(top, MOST_TOPICS if further else 2)
        topics, decisions = best_columns(raw[:, :named], np.array(self.biases), count)
        scores = self.curve.chances(topics, decisions, lengths)
        if self.further:
            scores[:, 1:] = 0
        if further:
            chances = further.chances(*runners_up(topics, decisions, lengths))[:, 0]
            chances = chances.reshape(-1, MOST_TOPICS - 1)
            scores[:, 1:MOST_TOPICS] = np.minimum(chances, scores[:, :1])
        scores = np.round(scores * on_topic, SCORE_DECIMALS)
        found, cosines = best_columns(raw[:, named:-1], 0.0, top)
        fits = discovered_fit(cosines.clip(0), lengths) * on_topic
        fits[(topics[:, 0] >= 0) & (scores[:, 0] >= self.named_fits_from)] *= self.named_fits_from
        topics = np.hstack([topics, np.where(found < 0, -1, found + named)])
        scores = np.hstack([scores, np.round(fits, SCORE_DECIMALS)])
        return _best(topics, scores, top)

    def further_topics(
        self, raw: NDArray[np.floating], lengths: NDArray[np.int64], ranking: Ranking
    ) -> dict[int, list[tuple[int, float]]]:
        """For each text that has some, give the named topics after its nearest that also apply.

        `ranking` is these texts', of any length. Each topic comes with its score, best first.
        """
        rows = np.flatnonzero(ranking.scores[:, :2].min(axis=1) >= FURTHER_FROM)
        wide = self.rank(raw[rows], lengths[rows], MOST_TOPICS)
        topics, scores = wide.topics[:, 1:], wide.scores[:, 1:]
        found: dict[int, list[tuple[int, float]]] = {}
        for at in np.argwhere((scores >= FURTHER_FROM) & (topics < len(self.biases))).tolist():
            found.setdefault(rows.item(at[0]), []).append((topics.item(*at), scores.item(*at)))
        return found

    def on_topic(self, raw: NDArray[np.floating]) -> NDArray[np.float64]:
        slope, intercept = self.on_topic_curve
        return _logistic(slope * raw.astype(np.float64) + intercept)


def evidence(
    topics: NDArray[np.int64], decisions: NDArray[np.float64], lengths: NDArray[np.int64]
) -> NDArray[np.float64]:
    """Give each ranked topic its decision, its margin over its best rival, the log length and 1."""
    decisions = np.where(topics < 0, _NO_RIVAL, decisions)
    rivals = np.repeat(decisions[:, :1], decisions.shape[1], axis=1)
    rivals[:, 0] = decisions[:, 1]
    parts = np.broadcast_arrays(decisions, decisions - rivals, np.log1p(lengths)[:, None], 1.0)
    return np.stack(parts, axis=2)


def runners_up(
    topics: NDArray[np.int64], decisions: NDArray[np.float64], lengths: NDArray[np.int64]
) -> tuple[NDArray[np.int64], NDArray[np.float64], NDArray[np.int64]]:
    """Make a row of each text's every later topic, with the nearest as its rival."""
    pairs = [(place, 0) for place in range(1, MOST_TOPICS)]
    return (
        topics[:, pairs].reshape(-1, 2),
        decisions[:, pairs].reshape(-1, 2),
        np.repeat(lengths, len(pairs)),
    )


def situations(topics: NDArray[np.int64]) -> NDArray[np.int64]:
    """Give each text a key for its nearest topic, and one for that topic with its runner-up."""
    nearest = (topics[:, 0] + 1) << 32
    return np.stack([nearest, nearest + topics[:, 1] + 2], axis=1)


def discovered_fit(cosines: NDArray[np.float64], lengths: NDArray[np.int64]) -> NDArray[np.float64]:
    """Spread cosines over 0 to 1, evening out the advantage that length gives."""
    fit: NDArray[np.float64] = np.tanh(2.0 * cosines * (lengths.clip(1, 40)[:, None] / 20) ** 0.1)
    return fit


def best_columns(
    raw: NDArray[np.floating], biases: NDArray[np.float64] | float, top: int
) -> tuple[NDArray[np.int64], NDArray[np.float64]]:
    """Return each row's best columns and their biased values, or -1 where nothing matched."""
    columns = np.full((len(raw), top), -1)
    values = np.zeros((len(raw), top))
    remaining = raw + biases
    rows = np.arange(len(raw))
    if np.any(biases):  # Without a bias, a topic that matched nothing ranks last by itself.
        remaining[raw == 0] = -np.inf
    for place in range(min(top, raw.shape[1])):
        best = remaining.argmax(axis=1)
        matched = (raw[rows, best] != 0) & (remaining[rows, best] > -np.inf)
        columns[matched, place] = best[matched]
        values[matched, place] = remaining[rows, best][matched]
        remaining[rows, best] = -np.inf
    return columns, values


def _best(topics: NDArray[np.int64], scores: NDArray[np.float64], top: int) -> Ranking:
    order = np.argsort(np.where(topics < 0, 1, -scores), axis=1, kind="stable")[:, :top]
    return Ranking(np.take_along_axis(topics, order, 1), np.take_along_axis(scores, order, 1))


def _logistic(values: NDArray[np.float64]) -> NDArray[np.float64]:
    chance: NDArray[np.float64] = 0.5 + 0.5 * np.tanh(values / 2)
    return chance
