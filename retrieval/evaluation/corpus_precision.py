"""Precision on the corpus, from the corrected rows of a sample that were drawn at random."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from licet.indexer.errors import LicetError
from licet.indexer.reading import TableRow
from licet.indexer.topics.corrections import cell, is_sampled
from licet.retrieval.evaluation.predictions import Prediction
from licet.retrieval.evaluation.quality import QualityAtCutoff, least_share, sweep_quality
from licet.retrieval.evaluation.sampling import AT_RANDOM, Predicted, sample_mark
from licet.retrieval.index import Index


@dataclass(frozen=True)
class CorpusPrecision:
    """Of the distinct sentences that had a topic at `cutoff` and were not trained on."""

    cutoff: float  # The one that the sample was drawn at.
    rows: int
    right: int
    precision: float
    least_precision: float  # This and the next make a 95% interval (Clopper and Pearson 1934).
    most_precision: float
    unlabelled_rows: int
    current: bool  # False if the index has learned, grown or shrunk since the sample was drawn.
    # While it is current: each cutoff from its own up, with the share of these rows that it keeps.
    cutoffs: tuple[QualityAtCutoff, ...]


def measure_corpus(
    index: Index,
    rows: Sequence[TableRow],
    indexed: Mapping[str, Predicted],
    cutoffs: Sequence[float],
    table: Path | str,
) -> CorpusPrecision | None:
    """Judge the sample that the index drew as it is now, or failing that the table's last one."""
    samples: dict[str, dict[str, TableRow]] = {}
    for row in rows:
        if is_sampled(row) and cell(row, "drawn").casefold() == AT_RANDOM:
            samples.setdefault(cell(row, "sample"), {})[cell(row, "id") or row.text] = row
    marks = [
        mark for mark in samples if any(it.labels is not None for it in samples[mark].values())
    ]
    if not marks:
        return None
    current = [mark for mark in marks if mark == sample_mark(index, _cutoff(mark, table))]
    mark = (current or marks)[-1]
    answered = {name: row for name, row in samples[mark].items() if row.labels is not None}
    count, blank = len(answered), len(samples[mark]) - len(answered)
    right = sum(cell(row, "predicted") in (row.labels or ()) for row in answered.values())
    if blank and not right:
        raise LicetError(
            f"{table} confirms no prediction, and {blank} of its random rows have no label.",
            "An empty cell means that a row was not checked. Write `ok` beside each right one.",
        )
    floor = _cutoff(mark, table)
    sweep: tuple[QualityAtCutoff, ...] = ()
    if current and answered.keys() <= indexed.keys():
        scored = [
            Prediction(row.line, row.text, row.labels or (), it.topic, it.score, False)
            for row, it in zip(answered.values(), map(indexed.__getitem__, answered), strict=True)
        ]
        sweep = sweep_quality(scored, [floor, *(it for it in cutoffs if it > floor)])
    return CorpusPrecision(
        cutoff=floor,
        rows=count,
        right=right,
        precision=right / count,
        least_precision=least_share(right, count),
        most_precision=1 - least_share(count - right, count),
        unlabelled_rows=blank,
        current=bool(current),
        cutoffs=sweep,
    )


def _cutoff(mark: str, table: Path | str) -> float:
    try:
        return float(mark.rpartition(" ")[2])
    except ValueError as error:
        raise LicetError(
            f"The `sample` column of {table} holds {mark!r}, which licet did not write.",
            "Put back the value that it had.",
        ) from error
