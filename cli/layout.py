"""Lay out running text in the terminal."""

import os
import sys
import textwrap
from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING

from licet.cli.output import console, text

if TYPE_CHECKING:
    from rich.text import Text


def wrapped(margin: str, words: str, style: str = "") -> "Iterator[Text]":
    """Yield the lines of `words`, hanging beside `margin`."""
    width = max(console().width - len(margin), 20)
    for line in textwrap.wrap(words, width, break_on_hyphens=False):
        yield text((margin, "dim"), (line, style))
        margin = " " * len(margin)


def wrapped_text(margin: "Text", words: "Text") -> "Iterator[Text]":
    """The same for text that has styles of its own, which is slower."""
    for line in words.wrap(console(), max(console().width - len(margin), 20)):
        line.rstrip()
        yield margin + line
        margin = text(" " * len(margin))


def show_lines(lines: "Iterable[Text]") -> None:
    """Print lines that already fit. This is several times faster than a table of them."""
    from rich.text import Text

    console().print(Text("\n").join(lines), soft_wrap=True)


def shortened(words: str, width: int) -> str:
    words = " ".join(words.split())
    return words if len(words) <= width else f"{words[: max(width, 20) - 1].rstrip()}…"


def page_lines(lines: "Sequence[Text]") -> None:
    """Show lines through the user's pager, if they are too many for the terminal."""
    if not (sys.stdout.isatty() and sys.stdin.isatty()) or len(lines) < console().height:
        show_lines(lines)
        return
    os.environ.setdefault("LESS", "FRX")  # As git sets it. R lets the colors through.
    is_less = "less" in (os.environ.get("MANPAGER") or os.environ.get("PAGER") or "less")
    with console().pager(styles=is_less):
        show_lines(lines)
