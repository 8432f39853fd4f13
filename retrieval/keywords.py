"""The public calls of `studies.keywords`. See docs/keywords.md."""

from licet.retrieval.studies.keywords.background import (
    corpus_background,
    corpus_groupings,
    count_background,
    index_background,
    index_groupings,
)
from licet.retrieval.studies.keywords.cloze import make_cloze
from licet.retrieval.studies.keywords.evaluation import evaluate_keywords, read_marked_texts
from licet.retrieval.studies.keywords.ranking import find_keywords

__all__ = [
    "corpus_background",
    "corpus_groupings",
    "count_background",
    "evaluate_keywords",
    "find_keywords",
    "index_background",
    "index_groupings",
    "make_cloze",
    "read_marked_texts",
]
