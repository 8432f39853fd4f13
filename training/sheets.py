"""Sheets of sentences to label: `[heading] {lead-in} sentence => claims`, one to a line."""

import math

from training.rows import MARKS, Row, parse_labels, parse_shown
from training.store import WRITTEN

_ARROW = " => "


def doubt(answer):
    """The errors to expect of a sentence, against the work of labelling it."""
    errors = sum(min(it.chance, 1 - it.chance) for it in answer.labels if it.name not in MARKS)
    return errors / math.sqrt(len(answer.context.text) + 120)


def write_sheet(rows, path):
    path.write_text("".join(f"{row.shown()}{_ARROW}\n" for row in rows), encoding="utf-8")


def read_sheet(path, sentences, name):
    """A sentence that is not among `sentences` is taken to be model-written."""
    known = {row.shown(): row for row in sentences}
    for number, line in enumerate(path.read_text(encoding="utf-8").split("\n"), 1):
        shown, _, claims = line.rpartition(_ARROW)
        if shown and claims.strip():
            row = known.get(shown) or Row(parse_shown(shown), WRITTEN)
            try:
                yield Row(row.context, row.source, name, parse_labels(claims, row.context.text))
            except ValueError as error:
                raise SystemExit(f"{path}, line {number}: {error}") from error
