"""A review as one web page that loads nothing else."""

from itertools import groupby
from pathlib import Path

from licet.retrieval.reviewing.report import Review
from licet.retrieval.reviewing.summary import main_stance, summarize, unusual_clauses, verdict
from licet.retrieval.saving import save_page


def save_review_page(review: Review, path: Path | str) -> None:
    topics = {term.topic: term.name for term in review.terms}
    save_page(
        path,
        __name__.rpartition(".")[0],
        "page.html",
        review=review,
        title=Path(review.document).name,  # The page is sent on, and the folders are private.
        verdict=verdict(review),
        parts=summarize(review),
        unusual=unusual_clauses(review),
        reworded={it.new_line: it for it in review.changes if it.old and it.new},
        missing=[change for change in review.changes if change.kind == "removed"],
        paragraphs=[list(group) for _, group in groupby(review.clauses, lambda it: it.paragraph)],
        topics=dict(sorted(topics.items(), key=lambda item: item[1].lower())),
        main_stance=main_stance,
    )
