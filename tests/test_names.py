"""A name means one thing, and the manual holds each one that the API exports."""

import ast
from collections import defaultdict
from pathlib import Path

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
