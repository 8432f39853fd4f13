"""Several reviews side by side, as one table of topics by document."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from licet.retrieval.reviewing.records import Review
from licet.retrieval.reviewing.summary import Tone, cite, tone, verdict
from licet.retrieval.saving import save_csv
from licet.retrieval.statements import topic_name, topic_rank

_ABSENT = "Not found, though usual"


@dataclass(frozen=True)
class Remark:
    """A statement, or else one of the document's values."""

    text: str
    tone: Tone | None = None  # None for a value.
    place: str = ""
    quote: str = ""
    flagged: bool = False  # It is among the sentences to read first.


@dataclass(frozen=True)
class Overview:
    documents: tuple[str, ...]
    verdicts: tuple[str, ...]
    rows: tuple[tuple[str, tuple[tuple[Remark, ...], ...]], ...]  # A topic's name, and its cells.


def make_overview(reviews: Sequence[Review]) -> Overview:
    names = {topic: topic_name(topic) for review in reviews for topic in review.absent}
    names |= {term.topic: term.name for review in reviews for term in review.terms}
    names.pop("definitions", None)
    rows = [
        (names[topic], tuple(_cell(review, topic) for review in reviews))
        for topic in sorted(names, key=topic_rank)
    ]
    return Overview(_short_names(reviews), tuple(map(verdict, reviews)), tuple(rows))


def _short_names(reviews: Sequence[Review]) -> tuple[str, ...]:
    """Keep only as much of each path as tells the files apart, since the table is sent on."""
    paths = [Path(review.document).parts for review in reviews]
    depth = 1
    while len({it[-depth:] for it in paths}) < len(set(paths)):
        depth += 1
    return tuple(str(Path(*parts[-depth:])) for parts in paths)


def _cell(review: Review, topic: str) -> tuple[Remark, ...]:
    if topic in review.absent:
        return (Remark(_ABSENT, "states"),)
    flagged = {(it.clause, it.statement) for it in review.concerns}
    remarks = []
    for term in (it for it in review.terms if it.topic == topic):
        is_flagged, _, _, place, words = max(
            ((at, term.statement) in flagged, round(claim.score, 1), -at, at, claim.words)
            for at, clause in enumerate(review.clauses)
            for claim in clause.claims
            if (claim.topic, claim.stance, claim.party) == (topic, term.stance, term.party)
        )
        where = cite(review.clauses[place])
        remarks.append(
            Remark(term.statement, tone(term.stance, term.party), where, words, is_flagged)
        )
    for fact in (it for it in review.facts if it.topic == topic):
        clause = review.clauses[fact.clause]
        remarks.append(Remark(fact.value, None, cite(clause), clause.text))
    return tuple(remarks)


def save_overview_csv(reviews: Sequence[Review], path: Path | str) -> None:
    """Write a row for each topic and a column for each document."""
    overview = make_overview(reviews)
    rows = [
        (name, *("\n".join(map(_as_line, cell)) for cell in cells)) for name, cells in overview.rows
    ]
    save_csv(path, ["Topic", *overview.documents], [("What this is", *overview.verdicts), *rows])


def _as_line(remark: Remark) -> str:
    words = remark.text if remark.tone else f"“{remark.text}”"
    place = f" ({remark.place})" if remark.place else ""
    return f"{'Read first: ' * remark.flagged}{words}{place}"
