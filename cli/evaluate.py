"""`licet evaluate`."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, TypeVar, cast

import typer

from licet.cli.opening import open_for_reading
from licet.cli.options import (
    ForceOption,
    IndexOption,
    JsonOption,
    LabelColumnOption,
    TextColumnOption,
)
from licet.cli.output import counted, note, print_json, progress_bars, show, table
from licet.cli.plots import show_curves
from licet.indexer.errors import LicetError
from licet.indexer.settings import Method, Unit

if TYPE_CHECKING:
    from licet.retrieval.evaluation.grid import GridCell
    from licet.retrieval.evaluation.labelled import LabelEvaluation
    from licet.retrieval.evaluation.uniformity import UniformityEvaluation

_Value = TypeVar("_Value")
_NO_TOPIC = "(no topic)"


def _axis(summary: str, default: str) -> object:
    return typer.Option(metavar="LIST", help=summary, show_default=default, rich_help_panel="Grid")


def evaluate(
    labels: Annotated[
        Path | None, typer.Argument(metavar="[TABLE]", help="Labelled rows to judge against.")
    ] = None,
    location: IndexOption = None,
    cutoff: Annotated[
        float | None, typer.Option(help="The cutoff to report on.", show_default="the index's")
    ] = None,
    target_precision: Annotated[
        float | None, typer.Option(metavar="P", help="Recommend a cutoff for this precision.")
    ] = None,
    save: Annotated[bool, typer.Option("--save", help="Make that cutoff the default.")] = False,
    errors: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write the wrong rows as CSV.")
    ] = None,
    html: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write the curves as one page.")
    ] = None,
    sample: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Write predictions on the corpus as CSV, to correct."),
    ] = None,
    rows: Annotated[
        int | None, typer.Option(min=1, help="How many rows a sample has.", show_default="100")
    ] = None,
    force: ForceOption = False,
    grid: Annotated[
        bool, typer.Option("--grid", help="Compare settings.", rich_help_panel="Grid")
    ] = False,
    methods: Annotated[str | None, _axis("Methods.", "lda,lsa")] = None,
    topics: Annotated[str | None, _axis("Topic counts.", "80,200,300")] = None,
    confidences: Annotated[str | None, _axis("Least confidences.", "0,0.5,0.75")] = None,
    units: Annotated[str | None, _axis("Units.", "sentence,relation")] = None,
    cutoffs: Annotated[str | None, _axis("Cutoffs.", "0,0.4,0.6,0.8")] = None,
    text_column: TextColumnOption = None,
    label_column: LabelColumnOption = None,
    as_json: JsonOption = False,
) -> None:
    """Sweep cutoffs: against a table's labels, or without one by the topics' uniformity.

    Example: `licet evaluate labels.csv --target-precision 0.9 --save`
    """
    from licet import retrieval
    from licet.retrieval.evaluation.labelled import LabelEvaluation
    from licet.retrieval.saving import require_apart

    if sample:
        if labels or grid or html or errors or save or target_precision is not None:
            raise LicetError("--sample takes only --rows and --cutoff.", "Leave out the rest.")
        require_apart(sample, force=force)
        _draw(location, sample, rows, cutoff, as_json)
        return
    if rows:
        raise LicetError("--rows is the size of a sample.", "Add --sample FILE.")
    if grid and (labels or html or save or cutoff is not None):
        raise LicetError("--grid takes no table, --html, --save or --cutoff.", "Leave them out.")
    if not grid and (methods or topics or confidences or units or cutoffs):
        raise LicetError("These options set the axes of a grid.", "Add --grid.")
    if not labels and (target_precision is not None or errors or (save and cutoff is None)):
        raise LicetError("--target-precision, --errors and --save need labels.", "Give a TABLE.")
    require_apart(errors, labels, force=force)
    require_apart(html, labels, force=force)
    evaluation: LabelEvaluation | UniformityEvaluation
    with open_for_reading(location) as index, progress_bars() as progress:
        if grid:
            cells = retrieval.evaluate_grid(
                index,
                methods=cast(list[Method], _split(methods, str)),
                topics=_split(topics, int),
                confidences=_split(confidences, float),
                units=cast(list[Unit], _split(units, str)),
                cutoffs=_split(cutoffs, float),
                progress=progress,
            )
        elif labels:
            evaluation = retrieval.evaluate_labels(
                index,
                labels,
                cutoff=cutoff,
                target_precision=target_precision,
                save=save,
                text_column=text_column,
                label_column=label_column,
            )
            if errors:
                retrieval.save_mistakes(evaluation, errors)
        else:
            evaluation = retrieval.evaluate_uniformity(index, cutoff=cutoff, progress=progress)
            if save:
                retrieval.save_cutoff(index, evaluation.cutoff)
    if grid:
        print_json({"grid": cells}) if as_json else _show_grid(cells)
        return
    if html:
        retrieval.save_evaluation_page(evaluation, html)
    if as_json:
        print_json(evaluation)
    elif isinstance(evaluation, LabelEvaluation):
        _show_labelled(evaluation)
    else:
        _show_uniformity(evaluation)
    for written in filter(None, (errors, html)):
        note(f"Wrote {written}")
    if save:
        note(f"Saved {evaluation.cutoff:g} as the index's cutoff.")


def _draw(
    location: str | None, path: Path, rows: int | None, cutoff: float | None, as_json: bool
) -> None:
    from licet.indexer.topics.corrections import HOW_TO_CORRECT
    from licet.retrieval.evaluation.sampling import USUAL_ROWS, save_sample

    with open_for_reading(location) as index:
        drawn = save_sample(index, path, rows=rows or USUAL_ROWS, cutoff=cutoff)
        can_learn = bool(index.model.settings.labels)
    if as_json:
        print_json(drawn)
        return
    show(
        f"Wrote {path}: {drawn.random_rows:,} of {counted(drawn.predictions, 'prediction')} at "
        f"random, and {drawn.doubtful_rows:,} near the cutoff {drawn.cutoff:g}.",
        HOW_TO_CORRECT,
        f"Then `licet evaluate {path}` gives the precision on the corpus"
        + (f", and `licet index --learn {path}` learns from it." if can_learn else "."),
    )


def _split(listed: str | None, parse: Callable[[str], _Value]) -> list[_Value]:
    try:
        return [parse(item.strip()) for item in listed.split(",")] if listed else []
    except ValueError as error:
        raise LicetError(f"Cannot read the list {listed!r}.", "Write it as 80,200.") from error


def _marked(cutoff: float, chosen: float) -> str:
    return f"{cutoff:.2f}" if cutoff != chosen else f"{cutoff:g} ←"


def _show_uniformity(evaluation: "UniformityEvaluation") -> None:
    from licet.retrieval.evaluation.reports import curves

    rows = [
        (
            _marked(at.cutoff, evaluation.cutoff),
            at.coverage,
            at.uniformity,
            at.uniform_topics,
            at.topics,
        )
        for at in evaluation.cutoffs
    ]
    columns = ["Cutoff", "Coverage", "Uniformity", "Uniform topics", "Topics kept"]
    title = f"Uniformity of {counted(evaluation.relations, 'distinct relation')}"
    show(table(columns, rows, title=title), "")
    show_curves(curves(evaluation), "cutoff")


def _show_labelled(evaluation: "LabelEvaluation") -> None:
    from licet.retrieval.evaluation.reports import curves

    chosen = evaluation.cutoff
    by_topic = [
        (each.topic or _NO_TOPIC, each.rows, each.precision, each.recall, each.f1)
        for each in evaluation.topics
    ]
    columns = ["Topic", "Rows", "Precision", "Recall", "F1"]
    show(table(columns, by_topic, title=f"By topic, at the cutoff {chosen:g}"), "")
    if evaluation.confusions:
        confusions = [
            (each.label or _NO_TOPIC, each.topic or _NO_TOPIC, each.rows)
            for each in evaluation.confusions
        ]
        show(table(["Label", "Taken for", "Rows"], confusions, title="Commonest confusions"), "")
    sweep = [
        (
            _marked(at.cutoff, chosen),
            at.coverage,
            at.precision if at.coverage else None,
            at.recall,
            at.f1,
        )
        for at in evaluation.cutoffs
        if round(at.cutoff * 100) % 10 == 0 or at.cutoff == chosen
    ]
    show(table(["Cutoff", "Coverage", "Precision", "Recall", "F1"], sweep, title="By cutoff"), "")
    show_curves(curves(evaluation), "cutoff")
    show("", *_conclusions(evaluation))


def _conclusions(evaluation: "LabelEvaluation") -> list[str]:
    lines = [
        f"Accuracy of the nearest topic on {counted(evaluation.rows, 'row')}: "
        f"{evaluation.accuracy:.3f}",
        f"At the cutoff {evaluation.cutoff:g}: accuracy {evaluation.accuracy_at_cutoff:.3f}, "
        f"macro-F1 {evaluation.macro_f1:.3f}",
    ]
    if evaluation.multi_label_rows:
        lines.append(
            f"Counting every label ({counted(evaluation.multi_label_rows, 'row')} with several): "
            f"macro-F1 {evaluation.multi_label_macro_f1:.3f}, "
            f"micro-F1 {evaluation.multi_label_micro_f1:.3f}"
        )
    if evaluation.unlabelled_rows:
        lines.append(f"Skipped {counted(evaluation.unlabelled_rows, 'row')} with no label.")
    if evaluation.held_out_rows:
        trained = counted(evaluation.held_out_rows, "row")
        lines.append(f"Trained on, and so judged by out-of-fold scores: {trained}.")
    if evaluation.named_by_majority:
        lines.append("No label is a topic, so topics took their majority label, cross-validated.")
    return [*lines, *_on_the_corpus(evaluation), *_promised(evaluation)]


def _on_the_corpus(evaluation: "LabelEvaluation") -> list[str]:
    found = evaluation.corpus
    if found is None:
        hint = "Precision on the corpus may be far lower than on these rows. --sample measures it."
        return ["", hint] if evaluation.beside_corpus else []
    lines = [
        "",
        f"Precision on the corpus at the cutoff {found.cutoff:g}: {found.precision:.2f} "
        f"({found.least_precision:.2f} to {found.most_precision:.2f}, with 95% confidence)",
        f"Of {counted(found.rows, 'prediction')} drawn at random, {found.right:,} were right.",
    ]
    if found.unlabelled_rows:
        lines.append(f"Left out {counted(found.unlabelled_rows, 'random row')} with no label.")
    if not found.current:
        lines.append("That was before the index changed. Draw a new sample to measure it now.")
    return lines


def _promised(evaluation: "LabelEvaluation") -> list[str]:
    target, promise = evaluation.target_precision, evaluation.promise
    if promise is None:
        return []
    basis = f"This rests on {promise.basis(Path(evaluation.table).name)}"
    if (at := promise.quality) is None:
        return ["", f"No cutoff is sure to reach precision {target:g}. {basis}."]
    caveat = "" if promise.rests_on == "corpus" else ", and holds only for text like them"
    return [
        "",
        f"Recommended cutoff for precision {target:g}: {at.cutoff:g}. It keeps "
        f"{at.coverage:.0%} at precision {at.precision:.3f} (at least {at.least_precision:.3f}).",
        f"{basis}{caveat}.",
    ]


def _show_grid(cells: "list[GridCell]") -> None:
    rows: list[list[str | int | float | None]] = []
    for cell in cells:
        setting: list[str | int | float | None]
        setting = [cell.method, cell.discovered, f"{cell.min_confidence:g}", cell.unit]
        rows += [
            [*setting, f"{at.cutoff:g}", at.uniformity, at.uniform_topics, at.coverage]
            for at in cell.cutoffs
        ] or [[*setting, None, None, None, None]]
    settings = ["Method", "Topics", "Confidence", "Unit", "Cutoff"]
    show(table([*settings, "Uniformity", "Uniform", "Coverage"], rows))
