"""Lay out running text in the terminal."""

import textwrap
from collections.abc import Iterable, Iterator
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


def show_lines(lines: "Iterable[Text]") -> None:
    """Print lines that already fit. This is several times faster than a table of them."""
    from rich.text import Text

    console().print(Text("\n").join(lines), soft_wrap=True)


def shortened(words: str, width: int) -> str:
    words = " ".join(words.split())
    return words if len(words) <= width else f"{words[: max(width, 20) - 1].rstrip()}…"
