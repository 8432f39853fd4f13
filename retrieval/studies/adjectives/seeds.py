"""Adjectives whose class is known."""

from collections.abc import Mapping
from importlib.resources import files
from pathlib import Path
from typing import Literal

import msgspec

from licet.indexer.errors import LicetError
from licet.indexer.reading import read_table

AdjectiveClass = Literal["property", "relational"]
Seeds = Mapping[str, AdjectiveClass]

CLASSES: tuple[AdjectiveClass, ...] = ("property", "relational")


def built_in_seeds() -> Seeds:
    lists = msgspec.toml.decode(files(__package__).joinpath("seeds.toml").read_bytes())
    return {word: name for name in CLASSES for word in lists[name].split()}


def read_seeds(
    path: Path | str, *, text_column: str | None = None, label_column: str | None = None
) -> Seeds:
    """Read a table of adjectives and their classes. Rows without a label are passed over."""
    seeds: dict[str, AdjectiveClass] = {}
    for row in read_table(path, text_column=text_column, label_column=label_column).rows:
        word = row.text.lower()
        for label in row.labels or ():
            name = next((name for name in CLASSES if name == label.lower()), None)
            if name is None:
                raise LicetError(
                    f"Line {row.line} of {path} has the label {label!r}.",
                    "Label each adjective `property` or `relational`.",
                )
            if seeds.setdefault(word, name) != name:
                raise LicetError(
                    f"{path} gives {word!r} both classes (line {row.line}).",
                    "Keep one, or leave the adjective out.",
                )
    require_both_classes(seeds, str(path))
    return seeds


def require_both_classes(seeds: Seeds, source: str = "The list of seeds") -> None:
    if missing := [name for name in CLASSES if name not in seeds.values()]:
        raise LicetError(
            f"{source} has no adjective labelled `{missing[0]}`.",
            "Give adjectives of both classes, with the class in a `label` column.",
        )
