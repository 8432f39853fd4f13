"""The clauses and verbs that the walk over a sentence finds. Positions count words."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Literal

from licet.indexer.records import Span, Stance

NOWHERE: Span = (0, 0)
LONGEST_CLIMB = 8  # From a verb to those that enclose it.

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
class ConditionSpan:
    start: int
    end: int


@dataclass(slots=True, eq=False)
class ClauseNode:
    """A clause, or one item of a list in it."""

    kind: Kind
    start: int
    depth: int = 0
    parent: ClauseNode | None = None  # The clause that this one is subordinate to.
    host: Verb | None = None  # The verb in whose object this clause stands.
    outer: ClauseNode | None = None  # For a list item or an aside, the clause that introduces it.
    anchor: Verb | None = None  # For those too, the verb that they may continue.
    antecedent: Span = NOWHERE
    head: Verb | None = None  # The first finite verb.
    last: Verb | None = None
    last_subject: Span = NOWHERE
    fronted: bool = False  # Another clause stands between its start and its subject.
    floor: int = 0  # The subject starts no earlier.
    end: int = 0  # Set for main clauses and list items only.
    marker: str = ""  # A list item's, without brackets.
    list_start: int = 0  # Where the first list in this clause starts.
    within: ConditionSpan | None = None  # The condition that this clause is part of.
    conditions: list[ConditionSpan] = field(default_factory=list)  # Those that stand before it.
    series: list[Verb] = field(default_factory=list)  # The verbs that a later condition limits.

    @property
    def is_fresh_item(self) -> bool:
        """Whether this list item has had no verb yet, but for one like "except as agreed,"."""
        is_bare = not self.last or (not self.head and self.last.role == "participle")
        return bool(self.anchor) and is_bare

    @property
    def lead_in(self) -> Span:
        return (self.outer.start, self.outer.list_start) if self.outer else NOWHERE

    def waiting_parent(self) -> ClauseNode | None:
        """Return the nearest enclosing clause that still lacks its verb."""
        parent = self.parent
        while parent and parent.head:
            parent = parent.parent
        return parent

    def joined(self) -> ClauseNode:
        """Return the clause that ", and" continues, which is seldom a subordinate one."""
        is_inner = self.parent and self.parent.head and self.kind != "proviso"
        return self.parent.joined() if self.parent and is_inner else self


@dataclass(slots=True, eq=False)
class Verb:
    """A verb with its auxiliaries, which ends in a relation unless another verb speaks for it."""

    start: int
    stop: int  # After the main verb; its object starts here.
    form: str  # The code of the main verb, or "" for a modal or "to" that awaits a list.
    word: str  # The main verb's base form.
    clause: ClauseNode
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
    follows_noun: bool = False  # That word is a noun.
    withheld: int = -1  # The place of "without" or "no" before that noun.
    conditions: list[ConditionSpan] = field(default_factory=list)
    # The rest is settled after the walk.
    stance: Stance | None = None
    silent: bool = False  # It is part of another verb's triple.
    chained: Verb | None = None  # That verb, where it reads on from this one: "offer to sell".
    cut: int = 0  # Where its object stops, before acts that have relations of their own.
    own: Span = NOWHERE  # Its object,
    shared: Span = NOWHERE  # and the one that it shares with the verbs after it.

    @property
    def lead(self) -> Verb:
        return self.first or self

    @property
    def is_waiting(self) -> bool:
        """Whether this is a modal or a "to" whose verb is still to come."""
        return not self.form and not self.following

    @property
    def ruler(self) -> Verb | None:
        """An infinitive's governor, which comes later in "permission to copy is granted"."""
        if self.governor or self.trigger < 0:
            return self.governor
        head = self.lead.clause.head
        return head if head and head.start > self.lead.start else None

    def enclosing(self) -> list[Verb]:
        """Return this verb and those in whose objects it stands, innermost first."""
        verbs = [self]
        while len(verbs) < LONGEST_CLIMB and (above := verbs[-1].governor or verbs[-1].clause.host):
            verbs.append(above)
        return verbs
