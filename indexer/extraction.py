"""A file's sentences, claims and relations, with no index."""

from collections.abc import Iterator
from dataclasses import dataclass

from licet.indexer.building.progress import silent
from licet.indexer.building.sources import Sources
from licet.indexer.claims import interpret
from licet.indexer.reading import Skipped
from licet.indexer.reading.corpus import Paths
from licet.indexer.records import Claim, Relation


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
    for document in sources.documents(silent):
        for each, reading in zip(document.sentences, interpret(document.sentences), strict=True):
            yield ExtractedSentence(
                document.name,
                each.line,
                each.page,
                each.section,
                each.text,
                reading.relations,
                reading.claims,
                reading.not_understood,
                reading.concern,
            )
