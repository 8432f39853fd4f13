"""The review of one license."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from licet.indexer.records import Party, Stance
from licet.retrieval.classifier import Classification, classify_document
from licet.retrieval.comparison.changes import Change, Source, describe_changes, read_wording
from licet.retrieval.comparison.nearest import KnownDocuments, NearestDocument
from licet.retrieval.index import Index
from licet.retrieval.reviewing.claims import Claim, find_claims
from licet.retrieval.reviewing.scoring import score_sentences
from licet.retrieval.reviewing.unusual import Standing

STANCE_ORDER: tuple[Stance, ...] = ("must-not", "must", "may", "need-not", "denies", "states")
# What most often decides whether software can be used at all comes first within a stance.
_FIRST_TOPICS = """
    commercial-use non-compete network-use source-disclosure same-license fees indemnity audit
    distribution modification use-grant copy-limit reverse-engineering benchmarking patent-grant
    notice-retention attribution change-notice termination amendment renewal data-collection
    data-sharing user-content assignment copying sublicensing rental arbitration class-waiver
    warranty-disclaimer liability-limit
"""


@dataclass(frozen=True)
class Clause(Classification):
    line: int
    page: int | None
    section: str | None
    unusual: bool
    lead_in: str
    paragraph: int
    heading: bool
    claims: tuple[Claim, ...]  # type: ignore[assignment]


@dataclass(frozen=True)
class Term:
    """The claims that share a topic, a stance and a party."""

    topic: str
    name: str
    stance: Stance
    party: Party | None
    conditions: tuple[str, ...]  # Of any of its lines, so that none is hidden.
    lines: tuple[int, ...]


@dataclass(frozen=True)
class Review:
    document: str
    nearest_document: NearestDocument | None  # None if no indexed document shares any wording.
    terms: tuple[Term, ...]  # Prohibitions, then duties, permissions and the rest.
    clauses: tuple[Clause, ...]  # Every sentence and heading, in order.
    changes: tuple[Change, ...]  # From the nearest document, if it is close.


def review(index: Index, source: Source, *, cutoff: float | None = None) -> Review:
    """Read one English document. An entry indexed from the same file is ignored."""
    cutoff = index.choose_cutoff(cutoff)
    wording = read_wording(source)
    classified = classify_document(index, wording.sentences, cutoff=cutoff)
    scored = score_sentences(index, wording.sentences, [each.relations for each in classified])
    standing = Standing(KnownDocuments(index), wording, scored)
    unusual = standing.unusual(wording.body)
    clauses = tuple(
        Clause(
            **{name: it for name, it in vars(classified[place]).items() if name != "claims"},
            line=each.sentence.line,
            page=each.sentence.page,
            section=each.sentence.section,
            unusual=place in unusual,
            lead_in=each.sentence.lead_in,
            paragraph=each.sentence.paragraph,
            heading=each.sentence.heading,
            claims=find_claims(each, cutoff)
            if classified[place].english and not wording.incidental[place]
            else (),
        )
        for place, each in enumerate(scored)
    )
    found = standing.resemblance
    return Review(
        wording.document.name,
        found.nearest if found else None,
        _sum_up(clauses, index.names),
        clauses,
        describe_changes(index, found.alignment, standing.differences or []) if found else (),
    )


def topic_order(topics: Iterable[str]) -> dict[str, int]:
    return {it: place for place, it in enumerate(dict.fromkeys([*_FIRST_TOPICS.split(), *topics]))}


def _sum_up(clauses: Sequence[Clause], names: dict[str, str]) -> tuple[Term, ...]:
    groups: dict[tuple[str, Stance, Party | None], list[tuple[int, str | None]]] = {}
    for clause in clauses:
        for claim in clause.claims:
            if claim.topic is not None:
                key = (claim.topic, claim.stance, claim.party)
                groups.setdefault(key, []).append((clause.line, claim.condition))
    order = topic_order(names)
    terms = [
        Term(
            topic,
            names[topic],
            stance,
            party,
            tuple(dict.fromkeys(condition for _, condition in found if condition)),
            tuple(sorted({line for line, _ in found})),
        )
        for (topic, stance, party), found in groups.items()
    ]
    return tuple(sorted(terms, key=lambda it: (STANCE_ORDER.index(it.stance), order[it.topic])))
