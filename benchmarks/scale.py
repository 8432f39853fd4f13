"""Index the reference corpus, then ten times as much, on each engine."""

import random
import re
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.figures import Figure
from benchmarks.timing import LICET, locations, timed
from licet.indexer.reading.reference import reference_files, reference_text

FILLERS = """duly expressly further also promptly fully lawfully always otherwise then hereby
jointly freely solely openly directly strictly fairly truly plainly""".split()  # noqa: SIM905


def write_copy(folder: Path, copy: int) -> None:
    """Write the licenses with a random adverb after one word in twelve, so that few repeat."""
    draw = random.Random(copy)

    def vary(word: re.Match) -> str:
        return f"{word[0]}{draw.choice(FILLERS)} " if draw.random() < 1 / 12 else word[0]

    folder.mkdir(parents=True)
    for path in reference_files():
        _, text = reference_text(path) or ("", "")
        if text.strip():
            (folder / f"{path.stem}.txt").write_text(re.sub(r"[a-z] ", vary, text), "utf-8")


def run(shared: Path) -> list[Figure]:
    figures = []
    with TemporaryDirectory() as name, locations(Path(name)) as places:
        corpus = Path(name, "corpus")
        for copy in range(10):
            write_copy(corpus / str(copy), copy)
        for engine, place in places.items():
            one, ten = (
                timed(LICET, "index", folder, "--replace", "--index", place, runs=1)
                for folder in (corpus / "0", corpus)
            )
            times = f"{engine}: time for 10× over 1× ({ten.seconds:.0f} s, {one.seconds:.0f} s)"
            figures += [
                Figure(times, ten.seconds / one.seconds, 11, lower_is_better=True),
                Figure("  peak MB at 10×", ten.megabytes, 4000, lower_is_better=True),
            ]
    return figures
