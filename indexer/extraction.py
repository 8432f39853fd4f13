"""A file's sentences, claims and relations, with no index."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import repeat

from licet.indexer.building.progress import silent
from licet.indexer.building.sources import Sources
from licet.indexer.claims import Context, in_context
from licet.indexer.claims.interpreting import MANY, interpret_contexts
from licet.indexer.reading import Skipped
from licet.indexer.reading.corpus import Paths
from licet.indexer.records import Claim, Relation, Sentence


@dataclass(frozen=True)
class ExtractedSentence:
    document: str
    line: int
    page: int | None
    section: str | None
    text: str
    relations: tuple[Relation, ...]
    claims: tuple[Claim, ...]
    not_understood: tuple[Claim, ...]
    concern: float


def extract_sentences(
    paths: Paths,
    *,
    lines: bool = False,
    text_column: str | None = None,
    skipped: list[Skipped] | None = None,
) -> Iterator[ExtractedSentence]:
    """Stream the sentences under `paths`, adding to `skipped` the files that gave none.

    With `lines`, each line is one sentence.
    """
    sources = Sources(paths, lines=lines, text_column=text_column, skipped=skipped)
    waiting: list[tuple[str, Sentence, Context]] = []
    for document in sources.documents(silent):
        waiting += zip(repeat(document.name), document.sentences, in_context(document.sentences))
        if len(waiting) >= 2 * MANY:
            yield from _extract(waiting)
            waiting = []
    yield from _extract(waiting)


def _extract(placed: list[tuple[str, Sentence, Context]]) -> Iterator[ExtractedSentence]:
    readings = interpret_contexts([context for *_, context in placed])
    for (name, each, _), reading in zip(placed, readings, strict=True):
        yield ExtractedSentence(
            name,
            each.line,
            each.page,
            each.section,
            each.text,
            reading.relations,
            reading.claims,
            reading.not_understood,
            reading.concern,
        )
