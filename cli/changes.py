"""How a change looks in the terminal."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from licet.cli.layout import wrapped, wrapped_text
from licet.cli.output import console, text

if TYPE_CHECKING:
    from rich.text import Text

    from licet.retrieval.comparison.changes import Change, Spans

_KIND_STYLES = {"reversed": "red", "added": "green", "removed": "magenta", "reworded": "yellow"}
# Each side's color, and the brackets of `git diff --word-diff` for where there are no colors.
_SIDES = {"-": ("red", "[-", "-]"), "+": ("green", "{+", "+}")}


def change_lines(change: "Change") -> "Iterator[Text]":
    from licet.retrieval.reviewing.summary import name_section

    line = f"line {change.new_line}" if change.new else f"old line {change.old_line}"
    part = "outside the running text" if change.set_aside else name_section(change.section)
    place = ", ".join(filter(None, (part, line)))
    yield text("  ", (change.kind, f"bold {_KIND_STYLES[change.kind]}"), (f"  {place}", "dim"))
    for label, points in (("Was: ", change.lost), ("Now: ", change.gained)):
        if points:
            yield from wrapped(f"    {label}", ". ".join(points), "bold")
    if change.old:
        yield from _side("-", change.old_lead_in, change.old, change.old_spans)
    if change.new:
        yield from _side("+", change.new_lead_in, change.new, change.new_spans)


def _side(sign: str, lead_in: str, words: str, spans: "Spans") -> "Iterator[Text]":
    from licet.retrieval.comparison.changes import marked

    color, opening, closing = _SIDES[sign]
    if console().color_system and not console().no_color:
        opening = closing = ""
    runs = [
        (f"{opening}{run}{closing}", f"bold underline {color}") if is_changed else run
        for run, is_changed in marked(words, spans)
    ]
    whole = text((f"{' '.join(lead_in.split())} … " if lead_in else "", "dim"), *runs)
    return wrapped_text(text((f"    {sign} ", color)), whole)
