"""An evaluation as curves, as a web page and as a table of mistakes."""

from pathlib import Path

from licet.retrieval.evaluation.labelled import LabelEvaluation
from licet.retrieval.evaluation.quality import CONFIDENCE
from licet.retrieval.evaluation.uniformity import UniformityEvaluation
from licet.retrieval.saving import save_csv, save_page

Curves = dict[str, list[tuple[float, float]]]


def curves(evaluation: LabelEvaluation | UniformityEvaluation) -> Curves:
    """Return each measure as (cutoff, value) points, leaving out where it has no value."""
    coverage = [(at.cutoff, at.coverage) for at in evaluation.cutoffs]
    if isinstance(evaluation, UniformityEvaluation):
        points = [(at.cutoff, at.uniformity) for at in evaluation.cutoffs]
        return {"coverage": coverage, "uniformity": [(x, y) for x, y in points if y is not None]}
    return {
        "coverage": coverage,
        "precision": [(at.cutoff, at.precision) for at in evaluation.cutoffs if at.coverage],
        "recall": [(at.cutoff, at.recall) for at in evaluation.cutoffs],
        "F1": [(at.cutoff, at.f1) for at in evaluation.cutoffs],
    }


def save_evaluation_page(
    evaluation: LabelEvaluation | UniformityEvaluation, path: Path | str
) -> None:
    """Write one HTML file that loads nothing else. It names no folder or host, as it is sent on."""
    table = evaluation.table if isinstance(evaluation, LabelEvaluation) else ""
    save_page(
        path,
        __name__.rpartition(".")[0],
        "report.html",
        evaluation=evaluation,
        labelled=isinstance(evaluation, LabelEvaluation),
        table=Path(table).name,
        index=Path(evaluation.index).name,
        confidence=CONFIDENCE,
        curves=curves(evaluation) | _bound(evaluation),
    )


def _bound(evaluation: LabelEvaluation | UniformityEvaluation) -> Curves:
    if isinstance(evaluation, UniformityEvaluation):
        return {}
    return {"bound": [(at.cutoff, at.least_precision) for at in evaluation.cutoffs if at.coverage]}


def save_mistakes(evaluation: LabelEvaluation, path: Path | str) -> None:
    rows = (
        (it.line, it.text, "; ".join(it.labels) or "none", it.topic or "none", it.nearest, it.score)
        for it in evaluation.mistakes
    )
    save_csv(path, ["line", "text", "labels", "topic", "nearest", "score"], rows)
