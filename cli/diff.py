"""`licet diff`."""

from collections import Counter
from collections.abc import Iterator
from contextlib import nullcontext
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from licet.cli.changes import change_lines
from licet.cli.layout import page_lines, wrapped
from licet.cli.opening import open_for_reading
from licet.cli.options import IndexOption, JsonOption
from licet.cli.output import counted, print_json, text
from licet.indexer.errors import LicetError

if TYPE_CHECKING:
    from rich.text import Text

    from licet.retrieval import Diff


def diff(
    paths: Annotated[
        list[Path],
        typer.Argument(metavar="[OLD] NEW", help="Without OLD, the known license that NEW copies."),
    ],
    location: IndexOption = None,
    as_json: JsonOption = False,
) -> None:
    """Compare two licenses, with the changes to their terms first. Exits with 1 if they differ.

    Example: `licet diff terms-2025.pdf terms-2026.pdf`
    """
    from licet import retrieval
    from licet.indexer import read_document

    if len(paths) > 2:
        raise LicetError(f"Cannot compare {len(paths)} documents.", "Give one or two.")
    *old, new = map(read_document, paths)
    with open_for_reading(location) if location is not None else nullcontext() as index:
        result = retrieval.diff(index, new, old=old[0] if old else None)
    if as_json:
        print_json(result)
    else:
        page_lines(list(_lines(result)))
    raise typer.Exit(1 if result.changes else 0)


def _lines(result: "Diff") -> "Iterator[Text]":
    typos = [change for change in result.changes if change.typo]
    changes = [change for change in result.changes if not change.typo]
    counts = [f"{count:,} {kind}" for kind, count in Counter(it.kind for it in changes).items()]
    counts += [f"{len(typos):,} with spelling mended"] * bool(typos)
    names = f"{result.old} → {result.new}"
    yield text((names, "bold"), f": {', '.join(counts) or 'no changes'}")
    for heading, alters in (("Changes to the terms", True), ("Other changes of wording", False)):
        if chosen := [change for change in changes if change.alters_terms == alters]:
            yield from (text(), text((heading, "bold")))
        for change in chosen:
            yield from (text(), *change_lines(change))
    if typos:
        lines = ", ".join(map(str, dict.fromkeys(change.new_line for change in typos)))
        yield text()
        yield from wrapped(
            "", f"Spelling is mended in {counted(len(typos), 'sentence')}, at line {lines}."
        )
