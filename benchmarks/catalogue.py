"""How often the reference index names a sentence's topic rightly, at its default cutoff."""

from pathlib import Path
from statistics import mean

from benchmarks.datasets import read_rows, reference_index
from benchmarks.figures import Figure
from licet.indexer.reading import read_reference, reference_files
from licet.indexer.topics.family import family
from licet.retrieval import classify


def checks() -> tuple[list[dict], list[dict]]:
    """Return the model-labelled checks: reference sentences, and model-written web terms."""
    rows = read_rows(Path(__file__).with_name("catalogue_checks.jsonl"))
    files = {path.stem: path for path in reference_files()}
    quoted = []
    for row in (row for row in rows if "license" in row):
        sentences = read_reference(files[row["license"]]).sentences
        text = next(each.text for each in sentences if row["starts"] in each.text)
        quoted.append({"text": text, "labels": row["labels"]})
    return quoted, [row for row in rows if "text" in row]


def run(shared: Path) -> list[Figure]:
    development = read_rows(shared / "data" / "catalogue_dev.jsonl")
    labelled = [row for row in development if row["label"]]
    covered = {label for row in labelled for label in row["labels"]}
    tests = {row["text"] for path in shared.glob("data/*/test.jsonl") for row in read_rows(path)}
    unseen = [row for row in labelled if row["text"] in tests]
    quoted, written = checks()
    with reference_index() as index:

        def topics(rows):
            results = classify(index, [row["text"] for row in rows], relations=False)
            return [result.topic for result in results]

        def right(rows):
            return mean(
                any(found in family(label) for label in row["labels"])
                for found, row in zip(topics(rows), rows, strict=True)
            )

        off_topic = topics([row for row in development if not row["label"]])
        others = [row for row in quoted if row["labels"][0] not in covered]
        return [
            Figure("Catalogue: labelled rows right", right(labelled), 0.88, "centroids 0.76"),
            Figure(f"  the {len(unseen)} from the test parts' documents", right(unseen)),
            Figure("  off-topic rows given a topic", mean(map(bool, off_topic)), 0.02, "", True),
            Figure("  reference sentences of the other ids", right(others), 0.80),
            Figure("  model-written web terms and privacy policies", right(written), 0.80),
        ]
