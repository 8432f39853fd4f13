"""Find who may, must or must not do what in a sentence. See docs/relations.md for the method."""

from licet.indexer.relations.claims import Extraction
from licet.indexer.relations.constraint import meets_lexical_constraint
from licet.indexer.relations.extraction import extract, extract_relations, find_triples
from licet.indexer.relations.parties import Parties
from licet.indexer.relations.placing import Triple

__all__ = [
    "Extraction",
    "Parties",
    "Triple",
    "extract",
    "extract_relations",
    "find_triples",
    "meets_lexical_constraint",
]
