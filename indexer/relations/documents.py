"""A document's triples as its users see them."""

from collections.abc import Sequence

from licet.indexer import claims
from licet.indexer.records import Relation, Sentence


def extract_relations(sentences: Sequence[Sentence]) -> list[tuple[Relation, ...]]:
    """Return each sentence's relations, with the party and stance that the reader gives them."""
    return [reading.relations for reading in claims.interpret(sentences)]
