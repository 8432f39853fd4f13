"""Listings, in which every line has its number before it."""

import re
from collections.abc import Iterator

from licet.indexer.reading.layout import Layout, Line
from licet.indexer.reading.vocabulary import DANGLING

_NUMBER = re.compile(r" *+(\d{1,6})(?::? \| ?|[:|]? |[:|]?$)")
_FEWEST_LINES = 4
_CUT_SHORT = DANGLING - {"and", "or", "and/or", "nor", "no"}


def without_line_numbers(layout: Layout) -> Layout:
    """Return the layout with each listing as its plain lines."""
    listings = [run for run in _numbered_runs(layout.lines) if _is_listing(run)]
    if not listings:
        return layout
    lines, result, done = layout.lines_from(0), Layout(pages=layout.pages), 0
    for run in listings:
        result.put(lines[done : run[0][0]])
        result.put([Line(found.string[found.end() :], lines[at].number) for at, found in run])
        done = run[-1][0] + 1
    result.put(lines[done:])
    return result


def _numbered_runs(lines: list[str]) -> Iterator[list[tuple[int, re.Match[str]]]]:
    """Yield the runs of written lines that start with one number after another."""
    run: list[tuple[int, re.Match[str]]] = []
    for index, found in enumerate(map(_NUMBER.match, lines)):
        if run and lines[index].strip() and not (found and int(found[1]) == int(run[-1][1][1]) + 1):
            yield run
            run = []
        if found:
            run.append((index, found))
    yield run


def _is_listing(run: list[tuple[int, re.Match[str]]]) -> bool:
    """A numbered list has no empty items, and none that stops in the middle of a clause."""
    texts = [found.string[found.end() :].strip() for _, found in run]
    return len(run) >= _FEWEST_LINES and any(
        not text.strip("*#/") or text.rpartition(" ")[2] in _CUT_SHORT for text in texts[:-1]
    )
