"""Rank a text's words against a background corpus, and make cloze tests of the best."""

from licet.retrieval.keywords.background import (
    Background,
    corpus_background,
    corpus_groupings,
    count_background,
    index_background,
    index_groupings,
)
from licet.retrieval.keywords.cloze import Cloze, make_cloze
from licet.retrieval.keywords.evaluation import (
    KeywordScores,
    MarkedText,
    evaluate_keywords,
    read_marked_texts,
)
from licet.retrieval.keywords.ranking import Keyword, find_keywords

__all__ = [
    "Background",
    "Cloze",
    "Keyword",
    "KeywordScores",
    "MarkedText",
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
