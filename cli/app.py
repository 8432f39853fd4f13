"""The `licet` command: its subcommands, and the one place where failures become messages."""

import atexit
import gc
import os
import sys
import traceback
import warnings
from collections.abc import Callable
from typing import Annotated

import typer

from licet.cli import (
    adjectives,
    check,
    contents,
    diff,
    evaluate,
    export,
    extract,
    index,
    keywords,
    lsa,
    query,
    review,
    scan,
    search,
)
from licet.cli.output import note
from licet.indexer.errors import LicetError
from licet.indexer.workers import collect_rarely

app = typer.Typer(
    name="licet", no_args_is_help=True, pretty_exceptions_enable=False, rich_markup_mode="markdown"
)

_COMMANDS: dict[str, list[Callable[..., None]]] = {
    "Review a license": [review.review, diff.diff, scan.scan, check.check],
    "Index and classify": [
        index.index,
        query.query,
        evaluate.evaluate,
        search.search,
        contents.topics,
        contents.info,
        extract.extract,
        export.export,
    ],
    "Study a corpus": [keywords.keywords, keywords.cloze, adjectives.adjectives],
}
for _panel, _commands in _COMMANDS.items():
    for _command in _commands:
        app.command(rich_help_panel=_panel)(_command)
app.add_typer(lsa.app, rich_help_panel="Study a corpus")


def _print_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        print(f"licet {version('licet')}")
        raise typer.Exit


@app.callback()
def _licet(
    version: Annotated[
        bool,
        typer.Option("--version", callback=_print_version, is_eager=True, help="Show the version."),
    ] = False,
) -> None:
    """Read software licenses, EULAs and terms of service: who may, must and must not do what.

    Example: `licet review LICENSE`
    """


def _replace_closed_streams() -> None:
    """Take `>&-` for `>/dev/null`. Otherwise the next file to be opened would get the output."""
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:
            setattr(sys, name, stream := open(os.devnull, mode))  # noqa: PTH123, SIM115
            os.set_inheritable(stream.fileno(), True)


def main() -> None:
    """Exit with 0 on success, 1 for findings or an empty search, and 2 for a failure."""
    collect_rarely()
    atexit.register(gc.freeze)  # Or the last collections would add a quarter to a short command.
    # Its matrices are small. More threads slow start-up, and spin for seconds on a busy machine.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    _replace_closed_streams()
    sys.stdout.reconfigure(errors="replace")  # type: ignore[union-attr]
    warnings.showwarning = lambda message, *_, **__: note(f"Warning: {message}")
    try:
        app()
    except LicetError as error:
        note(f"Error: {error}")
        sys.exit(2)
    except OSError as error:
        place = f" ({error.filename})" if error.filename else ""
        note(f"Error: {error.strerror or error}{place}. Check the path, its rights and the disk.")
        os._exit(2)  # Flushing a stream that has just failed would only fail again.
    except Exception:
        traceback.print_exc()
        sys.exit(2)  # Python's own 1 would read as "findings".
