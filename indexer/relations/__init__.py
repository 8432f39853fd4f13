"""Find who may, must or must not do what in a sentence. See docs/relations.md for the method."""

from licet.indexer.relations.claims import Extraction
from licet.indexer.relations.constraint import meets_lexical_constraint
from licet.indexer.relations.extraction import extract, extract_relations
from licet.indexer.relations.parties import Parties

__all__ = ["Extraction", "Parties", "extract", "extract_relations", "meets_lexical_constraint"]
