"""Score the weightings against the keywords that people marked."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from statistics import fmean

import numpy as np

from licet.indexer.errors import LicetError
from licet.indexer.reading import parse_list, read_table, split_text
from licet.indexer.records import Document
from licet.indexer.terms.words import words
from licet.retrieval.studies.keywords.background import Background
from licet.retrieval.studies.keywords.ranking import WEIGHTINGS, Keyword, Weighting, rank
from licet.retrieval.studies.keywords.usage import TextUsage, find_usage

_FOLDS = 10

# A text's ranking, and the words marked in it.
_Judged = tuple[list[Keyword], frozenset[str]]


@dataclass(frozen=True)
class MarkedText:
    document: Document
    marked: frozenset[str]  # The distinct words of its keywords that occur in it; never empty.


@dataclass(frozen=True)
class KeywordScores:
    """One row of the table. The accuracies are means over texts."""

    lines_per_document: int | None  # None is the corpus's own documents.
    weighting: Weighting
    top_x: float  # With x words marked, the share of the x best that are marked.
    top_10: float
    top_5: float
    cutoff: float  # The lowest score to accept, for the best F1 on all the texts.
    precision: float | None  # Of cutoffs fitted to other texts; None if there is only one.
    recall: float | None
    f1: float | None


def read_marked_texts(
    path: Path | str, *, text_column: str | None = None
) -> tuple[list[MarkedText], int]:
    """Read a table's `keywords` column. Also count the rows that have no keyword in their text."""
    table = read_table(path, text_column=text_column)
    if "keywords" not in table.columns:
        raise LicetError(
            f"{path} has no `keywords` column, only: {', '.join(table.columns)}.",
            "Add one that lists each text's keywords, parted by semicolons.",
        )
    texts = []
    for row in table.rows:
        listed = words(" ".join(parse_list(row.cells.get("keywords"))))
        if marked := frozenset(listed).intersection(words(row.text)):
            name = row.doc or f"{path}:{row.line}"
            texts.append(MarkedText(Document(name, str(path), split_text(row.text)), marked))
    if not texts:
        raise LicetError(
            f"No row of {path} has a keyword that occurs in its text.",
            "Fill the `keywords` column with words from the text.",
        )
    return texts, len(table.rows) - len(texts)


def evaluate_keywords(
    texts: Sequence[MarkedText], backgrounds: Iterable[tuple[int | None, Background]]
) -> list[KeywordScores]:
    """Score every weighting against each background, which comes with its lines per document."""
    usages: list[TextUsage] = []
    rows = []
    for size, background in backgrounds:
        usages = usages or [find_usage(text.document, background.language) for text in texts]
        for weighting in WEIGHTINGS:
            judged = [
                (rank(usage, background, weighting), text.marked)
                for usage, text in zip(usages, texts, strict=True)
            ]
            accuracies = (_accuracy(judged, None), _accuracy(judged, 10), _accuracy(judged, 5))
            cutoff, precision, recall, f1 = _fit_cutoff(judged)
            rows.append(KeywordScores(size, weighting, *accuracies, cutoff, precision, recall, f1))
    return rows


def top_accuracy(ranked: Sequence[str], marked: frozenset[str], top: int | None = None) -> float:
    """Return the share of the `top` best words that are marked; by default as many as are."""
    top = top or len(marked)
    return len(marked.intersection(ranked[:top])) / top


def _accuracy(judged: Sequence[_Judged], top: int | None) -> float:
    return fmean(
        top_accuracy([keyword.word for keyword in ranked], marked, top) for ranked, marked in judged
    )


def _fit_cutoff(
    judged: Sequence[_Judged],
) -> tuple[float, float | None, float | None, float | None]:
    """Return the best cutoff, then precision, recall and F1 with whole texts held out in turn."""
    scores = np.array([keyword.score for ranked, _ in judged for keyword in ranked])
    right = np.array([key.word in marked for ranked, marked in judged for key in ranked], bool)
    text_folds = np.arange(len(judged)) % _FOLDS
    folds = np.repeat(text_folds, [len(ranked) for ranked, _ in judged])
    # Marked stop words are never ranked, and count against recall.
    marked_counts = np.array([len(marked) for _, marked in judged])

    def fit(held_out: int) -> float:
        used = folds != held_out
        cutoffs, places = np.unique(-scores[used], return_inverse=True)
        kept = np.bincount(places).cumsum()
        hits = np.bincount(places, right[used]).cumsum()
        f1 = 2 * hits / (kept + marked_counts[text_folds != held_out].sum())
        return float(-cutoffs[f1.argmax()]) if len(cutoffs) else 0.0

    if len(judged) < 2:
        return fit(-1), None, None, None
    accepted = scores >= np.array([fit(fold) for fold in range(_FOLDS)])[folds]
    hits, kept, wanted = int(right[accepted].sum()), int(accepted.sum()), int(marked_counts.sum())
    return fit(-1), hits / max(kept, 1), hits / wanted, 2 * hits / (kept + wanted)
