"""Curves in the terminal."""

from collections.abc import Mapping, Sequence

from licet.cli.output import console, show, text

_STYLES = [("blue", "•"), ("red", "+"), ("green", "×"), ("magenta", "o")]
_TICKS = [0, 0.2, 0.4, 0.6, 0.8, 1]


def show_curves(curves: Mapping[str, Sequence[tuple[float, float]]], x_name: str) -> None:
    """Plot lines whose points all lie from 0 to 1. Each has its own mark, for lack of color."""
    import plotext
    from rich.text import Text

    figure = plotext.figure
    figure.clear()
    figure.theme("colorless")
    plotext.terminal.limit(False, False)
    figure.plot_size(min(console().width, 80) - 1, 19)
    legend = []
    for (name, points), (color, mark) in zip(curves.items(), _STYLES, strict=False):
        if points:
            xs, ys = zip(*points, strict=True)
            marker = plotext.marker(mark, pixel=plotext.pixel(foreground=color))
            figure.draw(figure.signal(list(xs), list(ys), marker=marker).lines())
            legend.append((f"    {mark} {name}", color))
    for axis in "xy":
        figure.ruler(axis).lim(0, 1)
        figure.ruler(axis).ticks(_TICKS)
    figure.label(x_name)
    show(text(*legend), Text.from_ansi(figure.build().string().rstrip("\n"), no_wrap=True))
