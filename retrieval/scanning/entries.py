"""What a scan finds."""

from dataclasses import dataclass
from typing import Literal

from licet.indexer.matching import Expression, parse_expression
from licet.indexer.matching.licensedb import MatchKind
from licet.indexer.records import Claim


@dataclass(frozen=True)
class FoundLicense:
    """Some lines of a file that are, or name, a known license."""

    license: str  # An SPDX expression.
    start_line: int
    end_line: int
    similarity: float  # 0 to 1. It is 1 only if nothing in it was changed.
    kind: MatchKind


@dataclass(frozen=True)
class ScannedFile:
    path: str  # In an archive, "lib.jar!/META-INF/LICENSE".
    matches: tuple[FoundLicense, ...]
    text: str  # What was read of it, which for a README is its license section.


@dataclass(frozen=True)
class ChangedWords:
    """What a sentence has in place of a known text's words. Either may be empty."""

    words: str
    known: str


@dataclass(frozen=True)
class LeftoverSentence:
    """A sentence with words that no known text accounts for.

    Only one that was `added` can be `harmless`. One that is `changed` rewords a known license or
    lacks some of it. `reserved` is an "all rights reserved" above licenses that are other holders'.
    """

    document: str
    line: int
    text: str
    claims: tuple[Claim, ...]
    not_understood: tuple[Claim, ...]
    harmless: bool  # The reader knows it for a credit, a contact, history or a pointer.
    kind: Literal["added", "changed", "reserved"]
    lead_in: str
    changes: tuple[ChangedWords, ...]
    licenses: tuple[str, ...]  # The SPDX expressions that it names, or is a part of.


@dataclass(frozen=True)
class UnreadFile:
    """A file that may hold terms, and could not be read, or not all of it."""

    path: str
    problem: str  # A whole sentence, which names the path.


@dataclass(frozen=True)
class ScanEntry:
    """One package, or one file that belongs to none."""

    name: str | None
    version: str | None
    purl: str | None
    path: str
    manifest: str | None
    private: bool  # Its manifest says that it is never published, as the user's own project's may.
    declared: str | None  # An SPDX expression, or as typed if it is none.
    found: str | None  # The SPDX expression of its files. It says nothing of the leftover.
    combined: str | None  # All that its manifest and its files name, with the same caveat.
    disagrees: bool  # Its files have licenses, and the declared one is not among them.
    files: tuple[ScannedFile, ...]
    holders: tuple[str, ...]
    leftover: tuple[LeftoverSentence, ...]
    unread: tuple[UnreadFile, ...]

    @property
    def declared_licenses(self) -> Expression | None:
        """None also for what is no expression, such as "UNLICENSED"."""
        return parse_expression(self.declared or "")

    @property
    def found_licenses(self) -> Expression | None:
        return parse_expression(self.found or "")

    @property
    def licenses(self) -> Expression | None:
        return parse_expression(self.combined or "")

    @property
    def unexplained(self) -> tuple[LeftoverSentence, ...]:
        """The leftover that may hold terms."""
        return tuple(sentence for sentence in self.leftover if not sentence.harmless)
