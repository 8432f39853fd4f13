"""Latent Semantic Analysis: which words does a corpus use in the same kind of paragraph?"""

from licet.retrieval.lsa.extremes import Extremes, WordCount, WordPair, find_extremes
from licet.retrieval.lsa.neighbours import Neighbour, Neighbourhood, related_words, similar_words
from licet.retrieval.lsa.space import Space, build_space, index_space
from licet.retrieval.lsa.summaries import Summary, summarize

__all__ = [
    "Extremes",
    "Neighbour",
    "Neighbourhood",
    "Space",
    "Summary",
    "WordCount",
    "WordPair",
    "build_space",
    "find_extremes",
    "index_space",
    "related_words",
    "similar_words",
    "summarize",
]
