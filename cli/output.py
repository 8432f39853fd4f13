"""Print results on stdout and messages on stderr, with users' text kept as text.

Rich is imported on first use, because JSON output has no need of it.
"""

import os
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import cache
from typing import TYPE_CHECKING, NoReturn

import msgspec

from licet.retrieval.printing import printable

if TYPE_CHECKING:
    from rich.console import Console, RenderableType
    from rich.table import Table
    from rich.text import Text

    from licet.indexer.building.progress import Progress
    from licet.indexer.reading import Skipped

STANCE_STYLES = {
    "may": "green",
    "must": "yellow",
    "must-not": "red",
    "need-not": "cyan",
    "states": "default",
    "denies": "magenta",
}
_MOST_LISTED = 20
_ENCODER = msgspec.json.Encoder(enc_hook=os.fspath)


def print_json(value: object) -> None:
    print_lines([value])


def print_lines(values: Iterable[object]) -> None:
    """Print JSON Lines, at once."""
    lines = memoryview(_ENCODER.encode_lines(values))
    try:
        while lines:  # An unbuffered stream may take only a part.
            lines = lines[sys.stdout.buffer.write(lines) :]
        sys.stdout.buffer.flush()
    except BrokenPipeError:
        _end_on_closed_pipe()


def _end_on_closed_pipe() -> NoReturn:
    """End quietly, with the status that SIGPIPE gives; 1 would read as "findings"."""
    os._exit(141)


def note(message: str) -> None:
    """Tell the user something that is not the result."""
    print(printable(message), file=sys.stderr)


def note_list(heading: str, items: Sequence[str]) -> None:
    if items:
        more = len(items) - _MOST_LISTED
        lines = [*items[:_MOST_LISTED], *([f"and {more:,} more"] if more > 0 else [])]
        note("\n  ".join([f"{heading}:", *lines]))


def note_skipped(skipped: "Sequence[Skipped]") -> None:
    reasons = [f"{each.path} {each.reason}" for each in skipped]
    note_list(f"Skipped {counted(len(skipped), 'document')}", reasons)


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


@cache
def console(*, stderr: bool = False) -> "Console":
    """A console that takes no string for markup or an emoji code."""
    from rich.console import Console

    class QuietOnClosedPipe(Console):
        def on_broken_pipe(self) -> None:
            _end_on_closed_pipe()

    return QuietOnClosedPipe(stderr=stderr, markup=False, emoji=False, highlight=False)


def show(*renderables: "RenderableType") -> None:
    """Print each on its own line. Strings are shown as typed."""
    for each in renderables:
        console().print(text(each) if isinstance(each, str) else each)


def text(*parts: "str | tuple[str, str]") -> "Text":
    """Join strings, and (string, style) pairs, into text that is shown as typed."""
    from rich.text import Text

    pairs = [(part, "") if isinstance(part, str) else part for part in parts]
    return Text.assemble(*[(printable(words), style) for words, style in pairs])


def table(
    columns: Sequence[str],
    rows: "Iterable[Sequence[str | int | float | Text | None]]",
    *,
    title: str | None = None,
    header: bool = True,
) -> "Table":
    """Lay out rows. Numbers align right, floats get three decimals and None is a dash."""
    from rich.table import Table

    rows = list(rows)
    result = Table(
        title=text((title, "bold")) if title else None,
        title_justify="left",
        box=None,
        pad_edge=False,
        show_header=header,
        header_style="bold",
    )
    for place, name in enumerate(columns):
        numeric = any(isinstance(row[place], int | float) for row in rows) and header
        result.add_column(text(name), justify="right" if numeric else "left", overflow="fold")
    for row in rows:
        result.add_row(*map(_cell, row))
    return result


def _cell(value: "str | int | float | Text | None") -> "Text":
    if value is None:
        return text(("–", "dim"))
    if isinstance(value, int | float):
        return text(f"{value:,}" if isinstance(value, int) else f"{value:.3f}")
    return text(value) if isinstance(value, str) else value


@contextmanager
def progress_bars() -> "Iterator[Progress]":
    """Show a bar on stderr for each stage that reports, if stderr is a terminal."""
    from licet.indexer.building.progress import silent

    if not sys.stderr.isatty():
        yield silent
        return
    from rich import progress

    columns = [
        progress.TextColumn("{task.description}"),
        progress.BarColumn(),
        progress.TaskProgressColumn(),
        progress.TimeElapsedColumn(),
    ]
    tasks: dict[str, progress.TaskID] = {}
    with progress.Progress(*columns, console=console(stderr=True), transient=True) as bars:

        def report(stage: str, done: int, total: int | None) -> None:
            if stage not in tasks:
                tasks[stage] = bars.add_task(stage, total=total)
            bars.update(tasks[stage], completed=done, total=total)

        yield report
