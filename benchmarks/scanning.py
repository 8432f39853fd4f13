"""Time `scan` as a whole process, beside ScanCode."""

import os
import random
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

from benchmarks.figures import Figure
from benchmarks.matching import scancode_command, write_texts
from benchmarks.timing import LICET, timed
from licet.indexer.matching import all_licenses, read_known

LICENSE_FILES = 1000


def write_licenses(folder: Path) -> Path:
    """Write different licenses of LicenseDB, which are five times as long as a usual one."""
    licenses = [known for known in all_licenses() if not known.is_generic]
    for known in random.Random(0).sample(licenses, LICENSE_FILES):
        (folder / known.key).mkdir(parents=True)
        text = f"Copyright (c) 2020 Initech Inc.\n\n{read_known(f'{known.key}.LICENSE')}"
        (folder / known.key / "LICENSE").write_text(text, encoding="utf-8")
    return folder


def run(shared: Path) -> list[Figure]:
    with TemporaryDirectory() as scratch:
        folder = Path(scratch)
        licenses = write_licenses(folder / "licenses")
        one = min(licenses.glob("*/LICENSE"))
        with patch.dict(os.environ, XDG_CACHE_HOME=str(folder / "cache")):
            first = timed(LICET, "scan", one, "--json", runs=1).seconds
        many = timed(LICET, "scan", licenses, "--json", runs=3).seconds
        figures = [
            Figure("First run, with no cache: s", first, 20, lower_is_better=True),
            Figure("One file: s", timed(LICET, "scan", one, "--json").seconds),
            Figure("1,000 different licenses: s", many, 5, lower_is_better=True),
        ]
        paths = [path for each in write_texts(shared, folder).values() for path in each]
        ours = timed(LICET, "scan", *paths, "--json", runs=3).seconds
        figures.append(Figure(f"{len(paths)} labelled texts: s", ours))
        if command := scancode_command(paths):
            timed(*scancode_command(paths[:1]), runs=1)  # It may build its own cache.
            theirs = timed(*command, runs=1).seconds
            figures.append(Figure("Times as fast", theirs / ours, 15, f"ScanCode {theirs:.0f} s"))
    return figures
