"""Draw a corpus's predictions for someone to correct, and know them again afterwards."""

from collections import Counter
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from xxhash import xxh3_64_intdigest

from licet.indexer.errors import LicetError, require_positive
from licet.indexer.topics.corrections import SAMPLE_COLUMNS, sentence_id
from licet.indexer.topics.model import fingerprint, load_held_out, text_key
from licet.retrieval.index import Index
from licet.retrieval.saving import save_csv

AT_RANDOM, IN_DOUBT = "at random", "in doubt"
USUAL_ROWS = 100
_RANDOM_SHARE = 0.6


class Predicted(NamedTuple):
    id: str
    text: str
    topic: str | None  # The nearest, whatever its score.
    score: float
    document: str
    line: int


@dataclass(frozen=True)
class SampleReport:
    path: str
    cutoff: float
    predictions: int  # The distinct sentences that reach the cutoff and were not trained on.
    random_rows: int  # Drawn from those,
    doubtful_rows: int  # and each topic's nearest to the cutoff, on either side.


def save_sample(
    index: Index, path: Path | str, *, rows: int = USUAL_ROWS, cutoff: float | None = None
) -> SampleReport:
    """Write a CSV table whose `labels` are left to fill in. The same index gives the same rows."""
    require_positive("number of rows", rows)
    if Path(path).suffix.lower() not in (".csv", ""):
        raise LicetError(f"A sample is written as CSV, and {path} is not.", "End it in .csv.")
    cutoff = index.choose_cutoff(cutoff)
    mark = sample_mark(index, cutoff)
    trained = load_held_out(index.generation)
    pool = [it for it in predictions(index) if it.topic and text_key(it.text) not in trained]
    if not pool:
        raise LicetError(
            "The index has no unlabelled sentence to draw.",
            "Give it a corpus: `licet index PATH --labels TABLE --replace`.",
        )
    pool.sort(key=lambda it: xxh3_64_intdigest(f"{mark} {it.id}".encode()))
    accepted = [it for it in pool if it.score >= cutoff]
    random = accepted[: round(rows * _RANDOM_SHARE)]
    doubtful = _doubtful(pool, {it.id for it in random}, cutoff)[: rows - len(random)]
    drawn = [*((it, AT_RANDOM) for it in random), *((it, IN_DOUBT) for it in doubtful)]
    names = index.names
    is_named = any(topic != name for topic, name in names.items())
    save_csv(
        path,
        [*SAMPLE_COLUMNS, *["name"] * is_named],
        (
            ["", it.topic, it.text, f"{it.score:.2f}", it.document, it.line, how, it.id, mark]
            + [names.get(it.topic or "")] * is_named
            for it, how in drawn
        ),
    )
    return SampleReport(str(path), cutoff, len(accepted), len(random), len(doubtful))


def predictions(index: Index, ids: Collection[str] | None = None) -> Iterator[Predicted]:
    """Yield each distinct sentence that is no heading, as it was indexed at its first place."""
    seen = set()
    for document in index.generation.documents():
        for each in document.sentences:
            text, line = each.sentence.text, each.sentence.line
            name = sentence_id(text)
            if not each.sentence.heading and name not in seen and (ids is None or name in ids):
                seen.add(name)
                yield Predicted(name, text, each.topic, each.score, document.entry.name, line)


def sample_mark(index: Index, cutoff: float) -> str:
    """Say which predictions rows are drawn from: those of this model and corpus, from a cutoff."""
    return f"m{fingerprint(index.generation)} from {cutoff:g}"


def _doubtful(pool: list[Predicted], taken: set[str], cutoff: float) -> list[Predicted]:
    """Let the topics take turns, so that the rare ones, which chance passes over, get rows too."""
    turns: Counter[str | None] = Counter()
    ranked: list[tuple[int, int, Predicted]] = []
    for each in sorted(pool, key=lambda it: abs(it.score - cutoff)):
        if each.id not in taken:
            turns[each.topic] += 1
            ranked.append((turns[each.topic], len(ranked), each))
    return [each for *_, each in sorted(ranked)]
