"""The public calls of `studies.lsa`. See docs/lsa.md."""

from licet.retrieval.studies.lsa.extremes import find_extremes
from licet.retrieval.studies.lsa.neighbours import related_words, similar_words
from licet.retrieval.studies.lsa.space import build_space, index_space
from licet.retrieval.studies.lsa.summaries import summarize

__all__ = [
    "build_space",
    "find_extremes",
    "index_space",
    "related_words",
    "similar_words",
    "summarize",
]
