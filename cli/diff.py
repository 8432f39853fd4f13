"""`licet diff`."""

from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from licet.cli.layout import shortened, show_lines
from licet.cli.opening import open_for_reading
from licet.cli.options import IndexOption, JsonOption
from licet.cli.output import console, print_json, text
from licet.indexer.errors import LicetError

if TYPE_CHECKING:
    from rich.text import Text

    from licet.retrieval import Change, Diff
    from licet.retrieval.comparison.changes import Spans

_KIND_STYLES = {"reversed": "red", "added": "green", "removed": "magenta", "reworded": "yellow"}


def diff(
    paths: Annotated[
        list[Path],
        typer.Argument(metavar="[OLD] NEW", help="Without OLD, the nearest indexed license is."),
    ],
    location: IndexOption = None,
    as_json: JsonOption = False,
) -> None:
    """Compare two licenses sentence by sentence. Exits with 1 if they differ.

    Example: `licet diff terms-2025.pdf terms-2026.pdf`
    """
    from licet import retrieval
    from licet.indexer import read_document

    if len(paths) > 2:
        raise LicetError(f"Cannot compare {len(paths)} documents.", "Give one or two.")
    *old, new = map(read_document, paths)
    with open_for_reading(location, prefer_reference=True) as index:
        result = retrieval.diff(index, new, old=old[0] if old else None)
    if as_json:
        print_json(result)
    else:
        show_lines(_lines(result))
    raise typer.Exit(1 if result.changes else 0)


def _lines(result: "Diff") -> "Iterator[Text]":
    kinds = Counter(change.kind for change in result.changes)
    counts = ", ".join(f"{count:,} {kind}" for kind, count in kinds.items())
    yield text((f"{result.old} → {result.new}", "bold"), f": {counts or 'no changes'}")
    for change in result.changes:
        yield _heading(change)
        if change.old:
            yield from _side("-", change.old_lead_in, change.old, change.old_spans, "red")
        if change.new:
            yield from _side("+", change.new_lead_in, change.new, change.new_spans, "green")


def _heading(change: "Change") -> "Text":
    place = f"line {change.new_line}" if change.new else f"old line {change.old_line}"
    about = f" · {change.topic}" if change.topic else ""
    return text("\n", (change.kind, f"bold {_KIND_STYLES[change.kind]}"), f" · {place}{about}")


def _side(sign: str, lead_in: str, words: str, spans: "Spans", color: str) -> "Iterator[Text]":
    marked = text((f"[{shortened(lead_in, 70)}] " if lead_in else "", "dim"))
    done = 0
    for start, end in spans:
        marked += text(words[done:start], (words[start:end], f"bold underline {color}"))
        done = end
    for line in (marked + text(words[done:])).wrap(console(), max(console().width - 4, 20)):
        line.rstrip()
        yield text((f"  {sign} ", color)) + line
        sign = " "
