"""What a check reports."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

Kind = Literal["denied", "unapproved", "missing", "conflict", "unusual", "uncertain"]


class Breach(NamedTuple):
    """A finding that has no place yet."""

    kind: Kind
    rule: str
    detail: str
    reason: str = ""
    topic: str | None = None


NOT_ENGLISH = Breach("uncertain", "English", "it is not in English")


@dataclass(frozen=True)
class Finding:
    kind: Kind
    rule: str
    topic: str | None
    detail: str
    reason: str  # The policy's own.
    document: str  # The manifest, for a finding about a whole package.
    line: int | None  # None, like `text`, unless it is about one sentence.
    text: str | None
    lead_in: str
    also_in: tuple[str, ...] = ()  # Documents with the same terms, in copies of the same package.
    license: str | None = None  # The SPDX id of the known license that it is about.
    package: str | None = None  # The name. None, like the next two, outside a package.
    version: str | None = None
    purl: str | None = None


@dataclass(frozen=True)
class Unchecked:
    path: str
    problem: str


@dataclass(frozen=True)
class CheckReport:
    passed: bool  # Nothing was found, and nothing was left unchecked.
    documents: int
    distinct_texts: int
    findings: tuple[Finding, ...]  # A package's stand together.
    accepted: int  # Findings that the baseline holds, counted for each document.
    unchecked: tuple[Unchecked, ...]
    packages: int = 0
