"""The records that pass between reading, extraction, topics and engines."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

Stance = Literal["may", "must", "must-not", "need-not", "states", "denies"]
Party = Literal["licensee", "licensor", "either"]
Span = tuple[int, int]  # The first character, and the one after the last.


@dataclass(frozen=True)
class Sentence:
    """One sentence, list item or heading, unwrapped, with the place where it starts."""

    text: str
    line: int = 1  # From 1.
    page: int | None = None  # From 1; only in formats that have pages.
    section: str | None = None  # "7.2(a)", or a heading's words where it has no number.
    lead_in: str = ""  # For a list item, the words that introduce it, outermost list first.
    paragraph: int = 0  # Sentences of one paragraph share this number.
    heading: bool = False


@dataclass(frozen=True)
class Document:
    """One license, or any other text, as sentences in reading order."""

    name: str  # The path as given, a table's `doc` value, or a reference license's key.
    source: str  # The resolved path of the file that holds it, or "reference".
    sentences: tuple[Sentence, ...]
    title: str = ""  # A reference license's full name.
    # What a person could see in the file, but is no part of its running text: headers, footers,
    # menus, comments, alt text and front matter. Each distinct sentence is here once.
    set_aside: tuple[Sentence, ...] = ()
    unread_pages: tuple[int, ...] = ()  # The pages, from 1, that are pictures with no text.


class Placement(NamedTuple):
    """One place where a sentence stands."""

    document: str
    heading: str  # The last one above it, if any.


@dataclass(frozen=True)
class Relation:
    """An (argument, relation, argument) triple, and which way it binds whom."""

    arg1: str
    relation: str
    arg2: str
    confidence: float  # 0 to 1: how likely the triple is a right reading of its sentence.
    stance: Stance
    party: Party | None
    condition: str | None

    @property
    def text(self) -> str:
        """The three parts as one phrase."""
        return " ".join(filter(None, (self.arg1, self.relation, self.arg2)))

    def classified(self, topic: str | None, score: float) -> "ClassifiedRelation":
        return ClassifiedRelation(
            self.arg1,
            self.relation,
            self.arg2,
            self.confidence,
            self.stance,
            self.party,
            self.condition,
            topic,
            score,
        )


@dataclass(frozen=True)
class ClassifiedRelation(Relation):
    """A relation with its own topic.

    In an engine `topic` is the nearest one whatever its score, because the cutoff can change
    without a rebuild. Results from `licet.retrieval` have the cutoff applied.
    """

    topic: str | None
    score: float


@dataclass(frozen=True)
class Claim:
    """One thing that a sentence allows, demands, forbids or states."""

    topic: str | None  # None for a right, a duty or a ban that fits no topic.
    stance: Stance
    party: Party | None
    condition: str | None
    words: str  # Its clause in the document's own words, with "…" for what is left out.
    score: float  # The chance that it is right.
    at: Span  # The word of the sentence that names it.


@dataclass(frozen=True)
class Reading:
    """All that one sentence lays down."""

    relations: tuple[Relation, ...] = ()
    claims: tuple[Claim, ...] = ()  # In the sentence's order.
    # What it may lay down besides. One that only the grammar sees has no topic, and scores 0.
    not_understood: tuple[Claim, ...] = ()
    concern: float = 0.0  # The chance that the licensee's lawyer would flag it.
    concern_at: int = 0  # The character at which the reader found most cause.
    harmless: bool = False  # It is recognized as a credit, a contact, history or a pointer.
    suspect: bool = False  # It is surely more than that. Much is neither.
    # The reader's own numbers, from which topics get claim terms. Opaque, and never stored.
    impression: bytes = field(default=b"", repr=False, compare=False)
