"""English grammar: a sentence's triples, and each verb's mood. See docs/relations.md."""

from licet.indexer.relations.documents import extract_relations
from licet.indexer.relations.triples.constraint import meets_lexical_constraint
from licet.indexer.relations.triples.extraction import Triple, find_triples

__all__ = ["Triple", "extract_relations", "find_triples", "meets_lexical_constraint"]
