"""The time of `review` and `diff` on real terms of service, as whole processes with no index."""

from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.figures import Figure
from benchmarks.timing import LICET, timed

WORDS = 10_000


def run(shared: Path) -> list[Figure]:
    texts = [path.read_text("utf-8") for path in sorted((shared / "data" / "terms").glob("*.md"))]
    text = min(texts, key=lambda each: abs(len(each.split()) - WORDS))
    with TemporaryDirectory() as folder:
        old, new, page = (Path(folder, name) for name in ("old.md", "new.md", "review.html"))
        old.write_text(text, "utf-8")
        new.write_text(text.replace(" may ", " may not ", 5), "utf-8")
        jobs = {
            "`review`": ["review", old],
            "`review --html`": ["review", old, "--html", page],
            "`diff`": ["diff", old, new],
        }
        size = f"{len(text.split()):,} words"
        return [
            Figure(f"{job}, {size}: seconds", timed(LICET, *it).seconds, 1, lower_is_better=True)
            for job, it in jobs.items()
        ]
