"""How well a review finds terms, risks and facts."""

import tomllib
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from sklearn.metrics import average_precision_score, roc_auc_score

from benchmarks.datasets import read_rows
from benchmarks.figures import Figure
from licet.indexer import Document, Sentence, read_document, split_text
from licet.indexer.claims import in_context, interpret_contexts
from licet.indexer.reading.reference import read_reference, reference_files
from licet.retrieval import Review, review

LABELS = Path(__file__).with_name("review_labels.toml")
STANCES = {"must-not": "not", "need-not": "free", "states": "is", "denies": "no"}
PARTIES = {"licensee": "U", "licensor": "V", "either": "B", None: "-"}
# Each tag's topic, and the stance that it needs, if any.
TAGS = {
    "permissions:distribution": ("distribution", "may"),
    "permissions:modifications": ("modification", "may"),
    "permissions:patent-use": ("patent-grant", "may"),
    "conditions:include-copyright": ("notice-retention", "must"),
    "conditions:document-changes": ("change-notice", "must"),
    "conditions:disclose-source": ("source-disclosure", "must"),
    "conditions:same-license": ("same-license", "must"),
    "limitations:liability": ("liability-limit", "states"),
    "limitations:warranty": ("warranty-disclaimer", "states"),
}


def choosealicense(data: Path) -> list[Figure]:
    """A variant of a tag, such as `same-license--file`, counts as that tag."""
    right = found = wanted = 0
    for row in read_rows(data / "choosealicense.jsonl"):
        result = review(None, Document(row["doc"], "choosealicense", split_text(row["text"])))
        terms = {(term.topic, term.stance) for term in result.terms}
        read = {tag for tag, term in TAGS.items() if term in terms}
        tags = {it.partition("--")[0] for it in row["labels"]} & set(TAGS)
        right, found, wanted = right + len(read & tags), found + len(read), wanted + len(tags)
    return [
        Figure("Review terms against choosealicense.com, F1", 2 * right / (found + wanted), 0.92),
        Figure("  precision", right / found),
        Figure("  recall", right / wanted),
    ]


def judge(result: Review, labels: dict) -> Iterator[tuple[str, str, bool]]:
    """Yield the measure, the label or term, and whether it is right."""
    found = {
        f"{it.topic}:{STANCES.get(it.stance, it.stance)}:{PARTIES[it.party]}"
        for it in result.terms
        if it.topic != "definitions"  # A review does not show them.
    }
    needed = labels["terms"].split()
    yield from (("recall", term, term in found) for term in needed)
    true = {*needed, *labels["also"].split()}
    yield from (("precision", term, term in true) for term in sorted(found))
    for risk in labels["risks"]:
        marks = risk.split("|")
        if not all(any(mark in it.text for it in result.clauses) for mark in marks):
            raise ValueError(f"{result.document} has no sentence for {risk!r}")
        yield "risks", risk, any(mark in it.text for it in result.concerns for mark in marks)
    for fact in labels["facts"]:
        topics, value = fact.split(maxsplit=1)
        values = [it.value for it in result.facts if it.topic in topics.split("|")]
        yield "facts", fact, any(value in it for it in values)


def labelled_reviews(data: Path) -> Iterator[tuple[Review, dict]]:
    references = {path.stem: path for path in reference_files()}
    for name, labels in tomllib.loads(LABELS.read_text(encoding="utf-8")).items():
        is_known = name in references
        document = read_reference(references[name]) if is_known else read_document(data / name)
        yield review(None, document), labels


def unseen_documents(data: Path) -> list[Figure]:
    right, total = Counter(), Counter()
    for result, labels in labelled_reviews(data):
        for measure, _, is_right in judge(result, labels):
            right[measure] += is_right
            total[measure] += 1
    measures = {
        "recall": ("needed terms that the review has", 0.96),
        "precision": ("terms of the review that the labels have", 0.96),
        "risks": ("risks that are in its first ten", 2 / 3),
        "facts": ("facts that it shows", 0.75),
    }
    return [
        Figure(f"Ten unseen documents: of {total[it]} {words}", right[it] / total[it], goal)
        for it, (words, goal) in measures.items()
    ]


def unfair_terms(data: Path) -> list[Figure]:
    """Each sentence is read alone, since the data set has no headings or lead-ins."""
    rows = read_rows(data / "unfair_tos" / "test.jsonl")
    texts = [row["text"].replace("-lrb- ", "(").replace(" -rrb-", ")") for row in rows]
    readings = interpret_contexts([in_context([Sentence(text)])[0] for text in texts])
    marked, concerns = [bool(row["label"]) for row in rows], [it.concern for it in readings]
    listed = [it for it, concern in zip(marked, concerns, strict=True) if concern >= 0.5]
    chance = f"chance {sum(marked) / len(marked):.3f}"
    return [
        Figure("Concern against UNFAIR-ToS, area under the ROC", roc_auc_score(marked, concerns)),
        Figure("  average precision", average_precision_score(marked, concerns), None, chance),
        Figure("  precision at a concern of 0.5", sum(listed) / len(listed)),
        Figure("  recall at a concern of 0.5", sum(listed) / sum(marked)),
    ]


def run(shared: Path) -> list[Figure]:
    data = shared / "data"
    return [*unseen_documents(data), *unfair_terms(data), *choosealicense(data)]
