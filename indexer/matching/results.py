"""What matching tells of a text."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from licet.indexer.matching.expressions import Expression
from licet.indexer.matching.licensedb import License, MatchKind
from licet.indexer.records import Sentence


class Place(NamedTuple):
    """A point in the sentences that were matched."""

    sentence: int  # An index into them.
    offset: int  # Characters into that sentence's text.


@dataclass(frozen=True)
class Match:
    """A stretch of the text that is, or names, a known license."""

    expression: Expression
    kind: MatchKind
    known: str  # The LicenseDB file that it was aligned with, for `read_known`. Empty for a tag.
    start: Place
    end: Place  # Just past its last word.
    start_line: int
    end_line: int
    similarity: float  # 0 to 1. It is 1 only if no word in it is unaccounted for or dropped.

    @property
    def license(self) -> str:
        """The SPDX expression."""
        return str(self.expression)


@dataclass(frozen=True)
class Rewording:
    """Words that nothing accounts for, or a known text's words that are missing, or both."""

    start: int  # Characters into the sentence's text. Equal to `end` if words were only dropped.
    end: int
    known: str  # What the known text has in their place. Empty if words were only added.


@dataclass(frozen=True)
class Leftover:
    """A sentence with words that no known text accounts for.

    `added` may be harmless, which only its meaning can tell. `changed` rewords a known license or
    lacks some of it, so what it says alone proves nothing. `reserved` is an "all rights reserved"
    that opens a file whose licenses are other holders'.
    """

    kind: Literal["added", "changed", "reserved"]
    index: int  # Into the sentences that were matched.
    sentence: Sentence
    heading: str  # The last heading above it.
    rewordings: tuple[Rewording, ...]
    matches: tuple[Match, ...]  # Those that overlap the sentence.


@dataclass(frozen=True)
class Matching:
    """The known licenses in one text. Each tuple is in reading order."""

    matches: tuple[Match, ...]
    licenses: Expression | None  # All of them together. It says nothing of the leftover.
    loose: frozenset[License]  # Those of them that are only guessed from a name such as "BSD".
    holders: tuple[str, ...]  # The distinct copyright lines.
    leftover: tuple[Leftover, ...]

    @property
    def expression(self) -> str | None:
        """`licenses` as an SPDX expression."""
        return None if self.licenses is None else str(self.licenses)
