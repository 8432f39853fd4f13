"""`licet export`."""

import sys
from pathlib import Path
from typing import Annotated, Literal

import typer

from licet.cli.opening import open_for_reading
from licet.cli.options import CutoffOption, ForceOption, IndexOption
from licet.cli.output import console, counted, note


def export(
    kind: Annotated[
        Literal["csv", "jsonl", "sqlite", "turtle"] | None,
        typer.Option("--format", help="What to write.", show_default="by the output's extension"),
    ] = None,
    output: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Where to write.", show_default="stdout")
    ] = None,
    documents: Annotated[
        list[str] | None,
        typer.Option("--document", metavar="NAME", help="Only this document. May be repeated."),
    ] = None,
    by: Annotated[
        Literal["relation", "claim", "document"] | None,
        typer.Option(help="What a row of CSV or JSON Lines stands for.", show_default="relation"),
    ] = None,
    force: ForceOption = False,
    location: IndexOption = None,
    cutoff: CutoffOption = None,
) -> None:
    """Write an index's documents, topics, claims and relations for other tools.

    Example: `licet export --format sqlite --output licenses.db`
    """
    from licet import retrieval
    from licet.indexer.engines.interface import CLAIMS_SINCE

    to_stdout = output is None or str(output) == "-"
    target = sys.stdout.buffer if output is None or to_stdout else output
    with open_for_reading(location) as index:
        if index.generation.format < CLAIMS_SINCE:
            note("Reading its claims now. `licet index --migrate` would store them in the index.")
        try:
            counts = retrieval.export(
                index, target, format=kind, documents=documents, cutoff=cutoff, by=by, force=force
            )
        except BrokenPipeError:
            console().on_broken_pipe()
    if not to_stdout:
        written = (
            f"{counted(counts.documents, 'document')}, with {counted(counts.claims, 'claim')} and "
            f"{counted(counts.relations, 'relation')},"
        )
        note(f"Exported {written} to {output}")
