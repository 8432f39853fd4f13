"""What one sentence says, before a document has told us who its parties are."""

from dataclasses import dataclass
from typing import NamedTuple

from licet.indexer.records import Relation, Span, Stance
from licet.indexer.relations.actors import Actor
from licet.indexer.relations.confidence import Evidence


class Extraction(NamedTuple):
    """A relation whose party comes from the common vocabulary; `Parties.resolve` finishes it."""

    relation: Relation
    actor: str  # Who acts, in lower case, or "" if no definition could change the party.
    stance_as_party: Stance  # "Acme will pay" is a duty once Acme is known to be a party.


@dataclass(slots=True)
class Claim:
    """A relation in the making, with the evidence for its confidence."""

    arg1: str
    relation: str
    arg2: str
    stance: Stance
    evidence: Evidence
    actor: Actor
    condition: str | None = None
    stance_as_party: Stance | None = None
    actor_words: Span = (0, 0)  # These four count words.
    head: Span = (0, 0)
    extent: Span = (0, 0)
    quote: tuple[Span, ...] = ()
