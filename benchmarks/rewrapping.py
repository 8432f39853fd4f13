"""Whether `diff` finds a change in a reference license that was only wrapped anew."""

import re
import textwrap
from collections.abc import Iterator
from pathlib import Path

from benchmarks.figures import Figure
from licet.indexer import Document, LicetError, split_text
from licet.indexer.reading.reference import reference_files, reference_text
from licet.retrieval import Diff, diff

WIDTHS = (50, 72, 100_000)  # Each license gets the next in turn.


def rewrap(text: str, width: int) -> str:
    """Fill each paragraph, as an editor does. This runs lists and headings into their text."""
    paragraphs = [" ".join(each.split()) for each in re.split(r"\n\s*\n", text)]
    options = {"break_on_hyphens": False, "break_long_words": False}
    return "\n\n".join(textwrap.fill(each, width, **options) for each in paragraphs)


def diffs(paths: list[Path]) -> Iterator[Diff]:
    for number, path in enumerate(paths):
        _, text = reference_text(path) or ("", "")
        texts = text, rewrap(text, WIDTHS[number % len(WIDTHS)])
        old, new = (Document(path.stem, path.stem, split_text(each)) for each in texts)
        try:
            if old.sentences:
                yield diff(None, new, old=old)
        except LicetError:  # Some are not in English, though LicenseDB does not say so.
            continue


def run(shared: Path) -> list[Figure]:
    changed = [bool(each.changes) for each in diffs(reference_files())]
    measure = f"Of {len(changed):,} rewrapped licenses, those that `diff` calls changed"
    return [Figure(measure, sum(changed), 0, lower_is_better=True)]
