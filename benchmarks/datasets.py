"""The data that benchmarks run on."""

import json
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from licet.indexer import Settings, build_index
from licet.retrieval import open_index


def read_rows(path: Path) -> list[dict]:
    with path.open(encoding="utf-8") as stream:
        return [json.loads(line) for line in stream]


def write_rows(path: Path, rows: list[dict]) -> Path:
    path.write_text("".join(f"{json.dumps(row)}\n" for row in rows), encoding="utf-8")
    return path


@contextmanager
def reference_index(**settings):
    """Index the reference corpus afresh, since a cached index may be an older checkout's."""
    with TemporaryDirectory() as location:
        build_index([], location, reference=True, settings=Settings(**settings))
        with open_index(location) as index:
            yield index
