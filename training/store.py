"""The project's labels, which are kept without the text of their sources.

Each file of `labels/` is one set. A row is a source, a key and the claims, with the place of each
claim's word as a number. Model-written sentences are our own, and so stand in place of their key.
"""

import csv
from pathlib import Path

from licet.indexer.claims import Context
from training.rows import Row, parse_labels

FOLDER = Path(__file__).with_name("labels")
WRITTEN = "written"  # The source of model-written sentences.
HELD = "held"  # The set that nothing is trained on. It chooses settings and calibrates.


def load_labelled(sentences):
    """Return the labelled rows whose text is among `sentences`, and how many others there are."""
    contexts = {row.key: row.context for row in reversed(sentences)}
    rows, missing = [], 0
    for path in sorted(FOLDER.glob("*.tsv")):
        for key, (source, *text, claims) in _read(path).items():
            context = Context(*text) if source == WRITTEN else contexts.get(key)
            if context:
                rows.append(Row(context, source, path.stem, parse_labels(claims)))
            missing += not context
    return rows, missing


def save_labelled(rows):
    """Add rows to their sets. A sentence has one labelling, so any earlier one goes."""
    sets = {path.stem: _read(path) for path in FOLDER.glob("*.tsv")}
    for row in rows:
        for lines in sets.values():
            lines.pop(row.key, None)
        text = row.context[:3] if row.source == WRITTEN else [row.key]
        claims = " ".join(map(str, row.labels)) or "-"
        sets.setdefault(row.set, {})[row.key] = [row.source, *text, claims]
    for name, lines in sets.items():
        with (FOLDER / f"{name}.tsv").open("w", encoding="utf-8", newline="") as file:
            csv.writer(file, "excel-tab", lineterminator="\n").writerows(sorted(lines.values()))


def _read(path):
    with path.open(encoding="utf-8", newline="") as file:
        return {_key(*line): line for line in csv.reader(file, "excel-tab")}


def _key(source, *rest):
    return Row(Context(*rest[:-1])).key if source == WRITTEN else rest[0]
