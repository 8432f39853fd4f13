"""What a review holds."""

from dataclasses import dataclass
from typing import Literal

from licet.indexer.records import Party, Span, Stance
from licet.retrieval.classifier import Classification
from licet.retrieval.comparison.changes import Change
from licet.retrieval.comparison.nearest import NearestDocument


@dataclass(frozen=True)
class Clause(Classification):
    line: int
    page: int | None
    section: str | None
    unusual: bool
    lead_in: str
    paragraph: int
    heading: bool


@dataclass(frozen=True)
class Term:
    """The claims that share a topic, a stance and a party."""

    topic: str
    name: str
    stance: Stance
    party: Party | None
    conditions: tuple[str, ...]  # Of any of its lines, so that none is hidden.
    lines: tuple[int, ...]
    statement: str


@dataclass(frozen=True)
class Concern:
    """A sentence to read first."""

    text: str
    line: int
    page: int | None
    section: str | None
    topic: str | None
    statement: str
    concern: float
    clause: int  # Its place in the review's clauses.
    at: Span | None  # The word of `text` that names the claim.


@dataclass(frozen=True)
class Fact:
    topic: str
    value: str  # The document's own few words.
    line: int
    name: str  # What kind of fact it is, such as "Liability cap".
    statement: str  # That of its claim, which tells whose period or amount it is.
    clause: int


@dataclass(frozen=True)
class Part:
    """The text of one known license within a document."""

    license: str  # An SPDX expression.
    title: str
    first_clause: int
    last_clause: int
    start_line: int
    end_line: int
    similarity: float


@dataclass(frozen=True)
class Aside:
    """Words that are no part of the terms as they run, and may bear on them all the same."""

    text: str
    line: int
    page: int | None


@dataclass(frozen=True)
class Review:
    document: str
    nearest_document: NearestDocument | None  # None if it holds no known text.
    terms: tuple[Term, ...]  # Prohibitions, then duties, permissions and the rest.
    clauses: tuple[Clause, ...]  # Every sentence and heading, in order.
    changes: tuple[Change, ...]  # From the known licenses that it is a copy of.
    kind: Literal["known", "changed", "several", "notice", "own"]
    licenses: str | None  # An SPDX expression.
    parts: tuple[Part, ...]
    concerns: tuple[Concern, ...]  # One of each kind of risk, by concern, and then the others.
    facts: tuple[Fact, ...]
    absent: tuple[str, ...]  # The most usual topic first.
    asides: tuple[Aside, ...]
    unread_pages: tuple[int, ...]  # They are pictures.
