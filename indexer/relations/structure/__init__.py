"""The structure of an English sentence: its verbs, with their clauses, subjects and lists."""

from licet.indexer.relations.structure.parts import NOWHERE, ClauseNode, Verb
from licet.indexer.relations.structure.words import LONGEST_PART, Words

__all__ = ["LONGEST_PART", "NOWHERE", "ClauseNode", "Verb", "Words"]
