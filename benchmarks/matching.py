"""Name the licenses of labelled texts, beside ScanCode."""

import json
import os
import re
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.datasets import read_rows
from benchmarks.figures import Figure
from licet.indexer.matching import all_licenses
from licet.retrieval import scan

DEBIAN_DOCS = Path("/usr/share/doc")
LEAST_WORDS = 10
SHARE_OF_PEERS_ERRORS = 0.75
_PARAGRAPH = re.compile(r"^License:(.*)((?:\n[ \t].*)+)", re.MULTILINE)


def ids(expression: str | None) -> set[str]:
    """The labels do not tell "only" from "or later", nor AND from OR."""
    words = re.findall(r"[^\s()]+", expression or "")
    return {re.sub(r"-only$|-or-later$", "", word) for word in words} - {"AND", "OR", "WITH"}


def debian_paragraphs() -> Iterator[dict]:
    """Yield this system's distinct license paragraphs whose short name is one SPDX id."""
    listed = (it.spdx for it in all_licenses() if it.is_listed and not it.is_exception)
    by_name = {name.lower(): name for name in ids(" ".join(listed))} | {"expat": "MIT"}
    seen = set()
    for path in sorted(DEBIAN_DOCS.glob("*/copyright")):
        source = path.read_text(encoding="utf-8", errors="replace")
        for name, body in _PARAGRAPH.findall(source if source.startswith("Format:") else ""):
            name = name.strip().lower().rstrip("+")
            text = "\n".join("" if it.strip() == "." else it[1:] for it in body.split("\n")[1:])
            label, words = (
                by_name.get(name) or by_name.get(f"{name}.0"),
                tuple(text.lower().split()),
            )
            if label and len(words) >= LEAST_WORDS and words not in seen:
                seen.add(words)
                yield {"text": text, "labels": [label]}


def write_texts(shared: Path, folder: Path) -> dict[str, dict[str, set[str]]]:
    """Write each text as a file, and return each set's labels by path."""
    sets = {
        "licensecheck": read_rows(shared / "data" / "license_ids.jsonl"),
        "Debian": list(debian_paragraphs()),
    }
    labels: dict[str, dict[str, set[str]]] = {name: {} for name in sets}
    for name, rows in sets.items():
        for number, row in enumerate(rows):
            (path := folder / f"{name}-{number:04}.txt").write_text(row["text"], encoding="utf-8")
            labels[name][str(path)] = ids(" ".join(row["labels"]))
    return labels


SCANCODE = """
import json, sys
from scancode import api
answers = [api.get_licenses(path)["detected_license_expression_spdx"] for path in sys.argv[1:]]
json.dump(dict(zip(sys.argv[1:], answers)), sys.stdout)
"""


def scancode_command(paths: list[str]) -> list[str] | None:
    if python := os.environ.get("SCANCODE_PYTHON"):
        return [python, "-c", SCANCODE, *paths]
    print("SCANCODE_PYTHON is not set, so ScanCode is not run.", file=sys.stderr)
    return None


def run(shared: Path) -> list[Figure]:
    with TemporaryDirectory() as folder:
        labels = write_texts(shared, Path(folder))
        paths = [path for each in labels.values() for path in each]
        ours = {entry.path: entry.found for entry in scan(paths)}
        command = scancode_command(paths)
        theirs = json.loads(subprocess.check_output(command)) if command else None
    everything = {path: it for each in labels.values() for path, it in each.items()}
    # The matcher was developed on the even-numbered texts.
    unseen = {path: it for path, it in everything.items() if int(path[-5]) % 2}
    figures = []
    for name, expected in (labels | {"both": everything, "odd-numbered of both": unseen}).items():
        errors = sum(ids(ours[path]) != it for path, it in expected.items())
        peers = theirs and sum(ids(theirs[path]) != it for path, it in expected.items())
        figures.append(
            Figure(
                f"Errors, {name}: {len(expected)} texts",
                errors,
                peers and peers * SHARE_OF_PEERS_ERRORS,
                f"ScanCode {peers}" if theirs else "",
                lower_is_better=True,
            )
        )
    return figures
