"""ScanCode's LicenseDB, from the `licensedcode-data` package."""

import re
from importlib.util import find_spec
from pathlib import Path

from licet.indexer.errors import LicetError
from licet.indexer.reading.content import flatten
from licet.indexer.reading.sentences import split_text
from licet.indexer.records import Document

REFERENCE = "reference"
_NAME = re.compile(r"^name: (.*(?:\n +.*)*)", re.MULTILINE)
_FOREIGN = re.compile(r"^language: (?!en\b)", re.MULTILINE)


def reference_files() -> list[Path]:
    """Return the file of every reference license, sorted by key."""
    spec = find_spec("licensedcode")
    for package in (spec and spec.submodule_search_locations) or ():
        if files := sorted(Path(package, "data", "licenses").glob("*.LICENSE"), key=_key):
            return files
    raise LicetError(
        "The reference licenses are not installed.", "Run `pip install licensedcode-data`."
    )


def reference_text(path: Path) -> tuple[str, str] | None:
    """Return a reference license's full name and text, or None if it is not in English."""
    front_matter, _, text = path.read_text(encoding="utf-8").partition("\n---\n")
    if _FOREIGN.search(front_matter):
        return None
    name = flatten(found[1]) if (found := _NAME.search(front_matter)) else _key(path)
    if name[0] in "'\"":
        name = name[1:-1].replace("''", "'")
    return name, text


def read_reference(path: Path) -> Document | None:
    """Read one of `reference_files()`. It is None if the license is empty or not in English."""
    title, text = reference_text(path) or ("", "")
    sentences = split_text(text)
    return Document(_key(path), REFERENCE, sentences, title) if sentences else None


def _key(path: Path) -> str:
    return path.stem
