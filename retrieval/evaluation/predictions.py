"""Pair each labelled row with a prediction that owes nothing to that row."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace

from licet.indexer.errors import LicetError
from licet.indexer.reading import TableRow
from licet.indexer.topics.calibration import MOST_TOPICS
from licet.indexer.topics.folds import assign_folds
from licet.indexer.topics.model import Taught, load_held_out, text_key
from licet.retrieval.classifier import Classification, classify
from licet.retrieval.index import Index

_FOLDS = 5


@dataclass(frozen=True)
class Prediction:
    line: int
    text: str
    labels: tuple[str, ...]  # Empty for a row that belongs to no topic.
    nearest: str | None
    score: float
    held_out: bool  # The index was trained on this row, so this is its out-of-fold prediction.
    further: tuple[tuple[str, float], ...] = ()  # The other topics that apply, with their scores.

    def topic(self, cutoff: float) -> str | None:
        return self.nearest if self.score >= cutoff else None

    def topics(self, cutoff: float) -> set[str]:
        scored = [(self.nearest, self.score), *self.further]
        return {topic for topic, score in scored if topic is not None and score >= cutoff}

    def expected(self, cutoff: float) -> str | None:
        """Return the label to judge against: the predicted one if it is right, else the first."""
        topic = self.topic(cutoff)
        return topic if topic in self.labels else next(iter(self.labels), None)


def predict(index: Index, rows: Sequence[TableRow]) -> tuple[list[Prediction], bool]:
    """Predict labelled rows, and say whether topics had to be named after their majority label."""
    topic_ids = _topic_ids(index, {label for row in rows for label in row.labels or ()})
    held_out = load_held_out(index.generation)
    unseen = [row.text for row in rows if text_key(row.text) not in held_out]
    fresh = map(_outcome, classify(index, unseen, cutoff=0, top=MOST_TOPICS, relations=False))
    predictions = []
    for row in rows:
        taught = held_out.get(text_key(row.text))
        nearest, score, further, _ = taught or next(fresh)
        labels = tuple((topic_ids or {}).get(label, label) for label in row.labels or ())
        predictions.append(
            Prediction(row.line, row.text, labels, nearest, score, bool(taught), further)
        )
    if topic_ids is None:
        return _name_by_majority(predictions, rows, index.model.settings.seed), True
    return predictions, False


def _outcome(result: Classification) -> Taught:
    further = [(it.topic, it.score) for it in result.nearest if it.topic in result.topics[1:]]
    return Taught(result.topic, result.score, tuple(further))


def spellings(index: Index) -> dict[str, str]:
    """Give each topic's id by the words that a label may use for it. The later ones win."""
    # A discovered topic's own name is only a phrase of the corpus, and may match a label by chance.
    named = {topic.id for topic in index.model.named_topics} | set(index.generation.choices.names)
    now = {it: it for it in index.names} | index.model.merged
    return {index.names[it]: now[it] for it in sorted(named)} | now


def _topic_ids(index: Index, labels: set[str]) -> dict[str, str] | None:
    """Match labels to topics by id or name, in any case. None means that no label matches."""

    def plain(name: str) -> str:
        return " ".join(name.casefold().split())

    known = {plain(word): topic for word, topic in spellings(index).items()}
    lacking = sorted(label for label in labels if plain(label) not in known)
    if labels and len(lacking) == len(labels):
        return None
    if lacking:
        raise LicetError(
            f"The index has no topic for these labels: {', '.join(map(repr, lacking))}.",
            "Correct them, or build an index with `licet index --labels` that has them.",
        )
    return {label: known[plain(label)] for label in labels}


def _name_by_majority(
    predictions: Sequence[Prediction], rows: Sequence[TableRow], seed: int
) -> list[Prediction]:
    """Name each row's topic after the commonest label of that topic's rows in the other folds."""
    folds = assign_folds([(row.doc, row.text) for row in rows], _FOLDS, seed).tolist()
    votes: dict[tuple[str | None, int], Counter[str]] = defaultdict(Counter)
    for prediction, own in zip(predictions, folds, strict=True):
        for fold in set(range(_FOLDS)) - {own}:
            votes[prediction.nearest, fold].update(prediction.labels[:1] or [""])

    def name(topic: str | None, fold: int) -> str | None:
        counts = votes[topic, fold]
        return (topic and max(sorted(counts), key=counts.__getitem__, default="")) or None

    return [
        replace(prediction, nearest=name(prediction.nearest, fold), further=())
        for prediction, fold in zip(predictions, folds, strict=True)
    ]
