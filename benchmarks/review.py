"""How well a review's terms agree with the tags that choosealicense.com gives whole licenses."""

from collections.abc import Iterator
from pathlib import Path

import msgspec

from benchmarks.datasets import reference_index
from benchmarks.figures import Figure
from licet.indexer import Document, split_text
from licet.retrieval import Index, Review, review

# Each tag's topic, and the stance that it needs, if any.
TAGS = {
    "permissions:distribution": ("distribution", "may"),
    "permissions:modifications": ("modification", "may"),
    "permissions:patent-use": ("patent-grant", "may"),
    "conditions:include-copyright": ("notice-retention", "must"),
    "conditions:document-changes": ("change-notice", "must"),
    "conditions:disclose-source": ("source-disclosure", "must"),
    "conditions:same-license": ("same-license", "must"),
    "limitations:liability": ("liability-limit", None),
    "limitations:warranty": ("warranty-disclaimer", None),
}


def tags_of(result: Review) -> set[str]:
    return {
        tag
        for tag, (topic, stance) in TAGS.items()
        for term in result.terms
        if term.topic == topic and stance in (None, term.stance)
    }


def reviews(index: Index, shared: Path) -> Iterator[tuple[Review, set[str]]]:
    """Yield each license's review and tags. A variant such as `same-license--file` is its tag."""
    for line in (shared / "data" / "choosealicense.jsonl").read_bytes().splitlines():
        row = msgspec.json.decode(line)
        document = Document(row["doc"], "choosealicense", split_text(row["text"]))
        yield review(index, document), {it.partition("--")[0] for it in row["labels"]} & set(TAGS)


def run(shared: Path) -> list[Figure]:
    right = found = wanted = 0
    with reference_index() as index:
        for result, tags in reviews(index, shared):
            read = tags_of(result)
            right, found, wanted = right + len(read & tags), found + len(read), wanted + len(tags)
    return [
        Figure("Review terms against choosealicense.com, F1", 2 * right / (found + wanted), 0.92),
        Figure("Review terms against choosealicense.com, precision", right / found),
        Figure("Review terms against choosealicense.com, recall", right / wanted),
    ]
