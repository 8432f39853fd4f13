"""Run benchmarks and print their figures as Markdown: `python -m benchmarks DATA [NAME...]`."""

import argparse
from importlib import import_module
from pathlib import Path

QUALITY = [
    "relations",
    "discovery",
    "labels",
    "uniformity",
    "catalogue",
    "search",
    "review",
    "matching",
    "rewrapping",
    "gate",
    "keywords",
    "adjectives",
    "lsa",
]
TIMED = ["speed", "scanning", "review_speed", "scale"]


def number(value: float | None) -> str:
    if value is None:
        return ""
    return f"{value:,.0f}" if abs(value) >= 100 else f"{value:.3f}" if value < 1 else f"{value:.3g}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "data", type=Path, metavar="DATA", help="the folder that docs/benchmarks.md describes"
    )
    parser.add_argument("names", nargs="*", help=f"of {QUALITY + TIMED}; default: the quality ones")
    arguments = parser.parse_args()
    if unknown := set(arguments.names) - {*QUALITY, *TIMED}:
        parser.error(f"unknown benchmarks: {', '.join(sorted(unknown))}")
    for name in arguments.names or QUALITY:
        figures = import_module(f"benchmarks.{name}").run(arguments.data)
        print(f"\n## {name}\n\n| Measure | licet | Goal | Peer |\n| --- | --- | --- | --- |")
        for figure in figures:
            goal = number(figure.goal) + (" **missed**" if figure.missed else "")
            print(f"| {figure.measure} | {number(figure.value)} | {goal} | {figure.peer} |")


if __name__ == "__main__":
    main()
