"""Sweep cutoffs against a table's labels."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from licet.indexer.errors import LicetError, require_share
from licet.indexer.topics.corrections import (
    HOW_TO_CORRECT,
    cell,
    is_sampled,
    read_labels,
    with_indexed_text,
)
from licet.retrieval.choices import save_cutoff
from licet.retrieval.evaluation.corpus_precision import CorpusPrecision, measure_corpus
from licet.retrieval.evaluation.predictions import Prediction, predict, spellings
from licet.retrieval.evaluation.quality import QualityAtCutoff, rates, sweep_quality
from licet.retrieval.evaluation.sampling import predictions as indexed_predictions
from licet.retrieval.index import Index

_MOST_CONFUSIONS = 10


@dataclass(frozen=True)
class TopicQuality:
    topic: str | None  # None stands for the rows that belong to no topic.
    rows: int
    precision: float
    recall: float
    f1: float


@dataclass(frozen=True)
class Confusion:
    label: str | None
    topic: str | None
    rows: int


@dataclass(frozen=True)
class Mistake:
    line: int
    text: str
    labels: tuple[str, ...]
    topic: str | None
    nearest: str | None
    score: float


@dataclass(frozen=True)
class Promise:
    """What a target precision was judged on, and what its recommended cutoff gives there."""

    # Predictions drawn at random from the corpus, or the table's rows, which speak only for text
    # like them.
    rests_on: Literal["corpus", "table"]
    rows: int
    quality: QualityAtCutoff | None

    def basis(self, table: str) -> str:
        if self.rests_on == "corpus":
            return f"{self.rows:,} predictions drawn at random from the corpus, in {table}"
        return f"{self.rows:,} rows of {table}"


@dataclass(frozen=True)
class LabelEvaluation:
    """A prediction is right when it is among its row's labels."""

    cutoffs: tuple[QualityAtCutoff, ...]
    rows: int
    unlabelled_rows: int
    held_out_rows: int  # Trained on, and so judged by their out-of-fold scores.
    named_by_majority: bool
    accuracy: float  # Of the nearest topic, with no cutoff, over the rows that have a label.
    cutoff: float  # What follows is measured at this one.
    accuracy_at_cutoff: float  # Over all rows: declining a row of no topic is right.
    macro_f1: float
    topics: tuple[TopicQuality, ...]
    confusions: tuple[Confusion, ...]
    mistakes: tuple[Mistake, ...]
    target_precision: float | None
    recommended_cutoff: float | None  # None also where no cutoff is sure to reach the target.
    table: str
    index: str  # Its location.
    multi_label_rows: int  # The rows that have several labels.
    # As LexGLUE counts: each of a row's labels must be found, and each topic given must be one.
    multi_label_macro_f1: float
    multi_label_micro_f1: float
    corpus: CorpusPrecision | None  # None unless the table holds a corrected sample.
    promise: Promise | None  # None with no target.
    beside_corpus: bool  # The index learned its labels beside an unlabelled corpus.


def evaluate_labels(
    index: Index,
    table: Path | str,
    *,
    cutoff: float | None = None,
    target_precision: float | None = None,
    save: bool = False,
    text_column: str | None = None,
    label_column: str | None = None,
) -> LabelEvaluation:
    """Judge the index on a table. With `save`, store the recommended or given cutoff."""
    if target_precision is not None:
        require_share("target precision", target_precision)
    if save and (cutoff is None) == (target_precision is None):
        raise LicetError("--save needs one cutoff.", "Give --target-precision or --cutoff.")
    judged_at = index.choose_cutoff(cutoff)
    every_row = read_labels(
        table, text_column=text_column, label_column=label_column, spellings=spellings(index)
    )
    ids = {cell(row, "id") for row in every_row if is_sampled(row)}
    indexed = {it.id: it for it in indexed_predictions(index, ids)} if ids else {}
    texts = {name: it.text for name, it in indexed.items()}
    every_row = [with_indexed_text(row, texts) for row in every_row]
    rows = [row for row in every_row if row.labels is not None]
    if not rows:
        remedy = "Fill in a `label` column, name it with --label-column, or evaluate with no table."
        raise LicetError(f"No row of {table} has a label.", HOW_TO_CORRECT if ids else remedy)
    predictions, named_by_majority = predict(index, rows)
    cutoffs = sorted({judged_at, *(step / 100 for step in range(101))})
    sweep = sweep_quality(predictions, cutoffs)
    corpus = measure_corpus(index, every_row, indexed, cutoffs, table)
    promise = None
    if target_precision is not None:
        # A table says nothing of the many sentences of no topic that a lower cutoff would let in.
        least = index.model.cutoff if index.model.calibration.unlabelled else 0
        allowed = [at for at in sweep if at.cutoff >= least]
        promise = _promise(target_precision, allowed, len(rows), corpus)
    recommended = promise.quality.cutoff if promise and promise.quality else None
    if recommended is not None and cutoff is None:
        judged_at = recommended
    outcomes = Counter((each.expected(judged_at), each.topic(judged_at)) for each in predictions)
    topics = _by_topic(outcomes)
    counted = [each.f1 for each in topics if each.rows]
    wrong = [(*pair, count) for pair, count in outcomes.most_common() if pair[0] != pair[1]]
    macro_f1, micro_f1 = _multi_label_f1(predictions, judged_at)
    evaluation = LabelEvaluation(
        cutoffs=sweep,
        rows=len(rows),
        unlabelled_rows=len(every_row) - len(rows),
        held_out_rows=sum(each.held_out for each in predictions),
        named_by_majority=named_by_majority,
        accuracy=sweep[0].recall,
        cutoff=judged_at,
        accuracy_at_cutoff=1 - sum(count for *_, count in wrong) / len(rows),
        macro_f1=sum(counted) / len(counted),
        topics=topics,
        confusions=tuple(Confusion(*each) for each in wrong[:_MOST_CONFUSIONS]),
        mistakes=_mistakes(predictions, judged_at),
        target_precision=target_precision,
        recommended_cutoff=recommended,
        table=str(table),
        index=index.engine.location,
        multi_label_rows=sum(len(each.labels) > 1 for each in predictions),
        multi_label_macro_f1=macro_f1,
        multi_label_micro_f1=micro_f1,
        corpus=corpus,
        promise=promise,
        beside_corpus=bool(index.model.calibration.unlabelled),
    )
    if save:
        _save(index, evaluation, Path(table).name)
    return evaluation


def _promise(
    target: float, sweep: Sequence[QualityAtCutoff], rows: int, corpus: CorpusPrecision | None
) -> Promise:
    def lowest(among: Sequence[QualityAtCutoff]) -> QualityAtCutoff | None:
        return next((at for at in among if at.coverage and at.least_precision >= target), None)

    if corpus and corpus.cutoffs:
        return Promise("corpus", corpus.rows, lowest(corpus.cutoffs))
    return Promise("table", rows, lowest(sweep))


def _multi_label_f1(predictions: Sequence[Prediction], cutoff: float) -> tuple[float, float]:
    """Return macro- and micro-F1, with "no topic" as a class (Chalkidis et al. 2022)."""
    wanted: Counter[str] = Counter()
    given: Counter[str] = Counter()
    right: Counter[str] = Counter()
    for each in predictions:
        labels, topics = set(each.labels) or {""}, each.topics(cutoff) or {""}
        wanted.update(labels)
        given.update(topics)
        right.update(labels & topics)
    f1 = [rates(right[topic], given[topic], wanted[topic])[2] for topic in sorted(wanted)]
    return sum(f1) / len(f1), rates(right.total(), given.total(), wanted.total())[2]


def _by_topic(outcomes: Counter[tuple[str | None, str | None]]) -> tuple[TopicQuality, ...]:
    wanted: Counter[str | None] = Counter()
    given: Counter[str | None] = Counter()
    for (label, topic), count in outcomes.items():
        wanted[label] += count
        given[topic] += count
    topics = {*wanted, *filter(None, given)}
    return tuple(
        TopicQuality(each, wanted[each], *rates(outcomes[each, each], given[each], wanted[each]))
        for each in sorted(topics, key=lambda each: (-wanted[each], each or ""))
    )


def _mistakes(predictions: Sequence[Prediction], cutoff: float) -> tuple[Mistake, ...]:
    """List the surest first, since those are the likeliest to be mislabelled."""
    return tuple(
        Mistake(each.line, each.text, each.labels, each.topic(cutoff), each.nearest, each.score)
        for each in sorted(predictions, key=lambda each: -each.score)
        if each.topic(cutoff) != each.expected(cutoff)
    )


def _save(index: Index, evaluation: LabelEvaluation, table: str) -> None:
    if evaluation.named_by_majority:
        raise LicetError(
            "No label is a topic of this index, so topics were named by majority label, and a "
            "cutoff found that way cannot be saved.",
            "Build the index with `licet index --labels`, or leave out --save.",
        )
    target = evaluation.target_precision
    if target is not None and evaluation.recommended_cutoff is None:
        raise LicetError(
            f"No cutoff is sure to reach precision {target:g}, so none was saved.",
            "Lower the target, or label more rows.",
        )
    reason = "saved by a user"
    if evaluation.promise:
        reason = f"the lowest to hold precision {target:g} on {evaluation.promise.basis(table)}"
    save_cutoff(index, evaluation.cutoff, reason=reason)
