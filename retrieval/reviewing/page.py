"""A review, or a table of several, as one web page that loads nothing else."""

from collections.abc import Sequence
from pathlib import Path

from licet.retrieval.comparison.changes import marked
from licet.retrieval.reviewing import summary
from licet.retrieval.reviewing.overview import make_overview
from licet.retrieval.reviewing.records import Review
from licet.retrieval.saving import save_page

_PACKAGE = __name__.rpartition(".")[0]


def save_review_page(review: Review, path: Path | str) -> None:
    topics = {term.topic: term.name for term in review.terms}
    save_page(
        path,
        _PACKAGE,
        "page.html",
        review=review,
        title=Path(review.document).name,  # The page is sent on, and the folders are private.
        summary=summary,
        marked=marked,
        topics=dict(sorted(topics.items(), key=lambda item: item[1].lower())),
    )


def save_overview_page(reviews: Sequence[Review], path: Path | str) -> None:
    """Write a table with a row for each topic and a column for each document."""
    save_page(path, _PACKAGE, "overview.html", overview=make_overview(reviews))
