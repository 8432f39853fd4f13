"""The clauses and verbs that the walk over a sentence finds. Positions count words."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Literal

from licet.indexer.records import Stance

Span = tuple[int, int]
NOWHERE: Span = (0, 0)


Kind = Literal[
    "main",
    "condition",  # "if you distribute it": supposed, so it permits and demands nothing.
    "proviso",  # "provided that you keep this notice": a condition that is also a duty.
    "adverbial",  # "because it is free"
    "relative",  # "which you receive"
    "complement",  # "(agrees) that it is free"
]
# A governed gerund counts as an infinitive: "(prohibited from) copying".
Role = Literal["finite", "imperative", "infinitive", "participle"]


@dataclass(slots=True, eq=False)
class Condition:
    start: int
    end: int


@dataclass(slots=True, eq=False)
class Clause:
    """A clause, or one item of a list in it."""

    kind: Kind
    start: int
    depth: int = 0
    parent: Clause | None = None  # The clause that this one is subordinate to.
    host: Verb | None = None  # The verb in whose object this clause stands.
    outer: Clause | None = None  # For a list item or an aside, the clause that introduces it.
    anchor: Verb | None = None  # For those too, the verb that they may continue.
    antecedent: Span = NOWHERE
    head: Verb | None = None  # The first finite verb.
    last: Verb | None = None
    last_subject: Span = NOWHERE
    fronted: bool = False  # Another clause stands between its start and its subject.
    floor: int = 0  # The subject starts no earlier.
    end: int = 0  # Set for list items only.
    within: Condition | None = None  # The condition that this clause is part of.
    conditions: list[Condition] = field(default_factory=list)  # Those that stand before it.
    series: list[Verb] = field(default_factory=list)  # The verbs that a later condition limits.


@dataclass(slots=True, eq=False)
class Verb:
    """A verb with its auxiliaries, which ends in a relation unless another verb speaks for it."""

    start: int
    stop: int  # After the main verb; its object starts here.
    form: str  # The code of the main verb, or "" for a modal or "to" that awaits a list.
    word: str  # The main verb's base form.
    clause: Clause
    role: Role = "finite"
    depth: int = 0
    end: int = 0  # Where its object ends.
    subject: Span = NOWHERE
    source: str = ""  # How the subject was found: evidence for the confidence.
    modal: str = ""
    negated: bool = False
    passive: bool = False
    perfect: bool = False
    first: Verb | None = None  # The verb whose auxiliaries it shares: "may copy" for "or sell".
    following: Verb | None = None  # The next verb that shares its auxiliaries or subject.
    governor: Verb | None = None  # The verb in whose object an infinitive or participle stands.
    trigger: int = -1  # The word that calls for an infinitive: "right", "agrees".
    conditions: list[Condition] = field(default_factory=list)
    # The rest is settled after the walk.
    stance: Stance | None = None
    silent: bool = False  # Another verb's relation says what this one says.
    chained: Verb | None = None  # That verb, where it reads on from this one: "offer to sell".
    cut: int = 0  # Where its object stops, before acts that have relations of their own.
    own: Span = NOWHERE  # Its object,
    shared: Span = NOWHERE  # and the one that it shares with the verbs after it.
    introduction: tuple[Span, str] | None = None  # An infinitive's subject and first words.

    @property
    def lead(self) -> Verb:
        return self.first or self
