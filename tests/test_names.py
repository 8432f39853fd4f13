"""A name means one thing, and the manual holds each one that the API exports."""

import ast
import re
from collections import defaultdict
from importlib import import_module
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent


def test_no_two_classes_share_a_name():
    places = defaultdict(list)
    for folder in ("indexer", "retrieval", "cli", "benchmarks", "training"):
        for path in (ROOT / folder).rglob("*.py"):
            for node in ast.walk(ast.parse(path.read_bytes())):
                if isinstance(node, ast.ClassDef):
                    places[node.name].append(path.relative_to(ROOT))
    assert "Claim" in places
    assert {name: paths for name, paths in places.items() if len(paths) > 1} == {}


@pytest.mark.parametrize(
    "module",
    ["indexer", "retrieval", "retrieval.keywords", "retrieval.adjectives", "retrieval.lsa"],
)
def test_every_export_is_documented(module):
    pages = "\n".join(page.read_text(encoding="utf-8") for page in (ROOT / "docs").glob("*.md"))
    quoted = re.findall(r"`(?:indexer\.|retrieval\.)?(\w+)[`(]", pages)
    imported = re.findall(r"\w+", " ".join(re.findall(r"^from licet\S+ import (.*)", pages, re.M)))
    package = import_module(f"licet.{module}")
    exports = [name for name in package.__all__ if callable(getattr(package, name))]
    assert exports
    assert sorted(set(exports) - {*quoted, *imported}) == []
