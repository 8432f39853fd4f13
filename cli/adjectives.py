"""`licet adjectives`."""

from collections.abc import Sequence
from dataclasses import astuple
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from licet.cli.corpora import note_foreign, require_documents
from licet.cli.options import JsonOption, LabelColumnOption, TextColumnOption
from licet.cli.output import counted, note, print_json, print_lines, show, table, text
from licet.indexer.errors import LicetError

if TYPE_CHECKING:
    from licet.retrieval.studies.adjectives.classes import Adjective, Consistency
    from licet.retrieval.studies.adjectives.evaluation import AdjectiveEvaluation


def adjectives(
    paths: Annotated[
        list[Path], typer.Argument(metavar="PATH...", help="The corpus: documents or folders.")
    ],
    min_count: Annotated[
        int, typer.Option(min=1, metavar="N", help="Leave out rarer adjectives.")
    ] = 1,
    seeds: Annotated[
        Path | None,
        typer.Option(
            metavar="TABLE",
            help="Adjectives labelled `property` or `relational`, to learn from.",
            show_default="a built-in list",
        ),
    ] = None,
    evaluate: Annotated[
        Path | None, typer.Option(metavar="TABLE", help="Cross-validate on these labels.")
    ] = None,
    text_column: TextColumnOption = None,
    label_column: LabelColumnOption = None,
    as_json: JsonOption = False,
) -> None:
    """Class adjectives as properties ("grey donkey") or relations ("economic crisis").

    Example: `licet adjectives licenses/ --min-count 5`
    """
    from licet.retrieval import adjectives as library

    if seeds and evaluate:
        raise LicetError(
            "--evaluate learns from its own table, so --seeds would have no effect.",
            "Give one of the two.",
        )
    labelled = evaluate or seeds
    labels = library.read_seeds(labelled, label_column=label_column) if labelled else None
    evidence = library.gather_evidence(require_documents(paths, text_column))
    note_foreign(evidence.foreign)
    if evaluate and labels:
        evaluation = library.evaluate_adjectives(evidence, labels, min_count=min_count)
        (print_json if as_json else _show_evaluation)(evaluation)
        return
    found = library.classify_adjectives(evidence, seeds=labels, min_count=min_count)
    if not found:
        note(f"No adjective occurs {counted(min_count, 'time')} or more.")
    elif as_json:
        print_lines(map(_record, found))
    else:
        _show_adjectives(found)
        classes = {each.adjective: each.kind for each in found}
        _show_consistency(library.measure_consistency(evidence, classes))


def _record(found: "Adjective") -> dict[str, object]:
    # `class` cannot be the name of a field in Python.
    return {"class" if name == "kind" else name: value for name, value in vars(found).items()}


def _show_adjectives(found: "Sequence[Adjective]") -> None:
    rows = [
        (
            each.adjective,
            text((each.kind, "cyan" if each.kind == "relational" else "")),
            text(("seed", "dim")) if each.seed else each.confidence,
            each.count,
            ", ".join(
                [f"← {each.base_noun}"] * bool(each.base_noun)
                + [f"{group} {count:,}" for group, count in each.evidence.items()]
            ),
        )
        for each in found
    ]
    show(table(["Adjective", "Class", "Confidence", "Count", "Evidence"], rows))


def _show_evaluation(evaluation: "AdjectiveEvaluation") -> None:
    measures = [f"{kind}\n{measure}" for kind in ("Prop.", "Rel.") for measure in ("P", "R", "F1")]
    rows = [
        (model.features, *astuple(model.property), *astuple(model.relational), model.accuracy)
        for model in evaluation.models
    ]
    title = (
        f"{evaluation.folds}-fold cross-validation on {evaluation.types:,} adjectives, "
        f"{evaluation.relational_types:,} of them relational"
    )
    show(table(["Features", *measures, "Accuracy"], rows, title=title))
    _show_consistency(evaluation.consistency)


def _show_consistency(classes: "Sequence[Consistency]") -> None:
    if classes:
        columns = ["Class", "Types", "Occurrences", "Share of occurrences", "Share of types"]
        title = "Use in property patterns, by adjectives seen 5 times or more"
        show("", table(columns, map(astuple, classes), title=title))
