"""Split sentences into words and give each its Penn Treebank part of speech."""

from licet.indexer.tagging.tagger import Tagged, tag

__all__ = ["Tagged", "tag"]
