import csv
import json
import shutil

import pytest
from scipy.stats import binomtest

from licet.indexer import LicetError, Settings, build_index, learn_labels, update_index
from licet.indexer.topics.model import load_held_out
from licet.retrieval import (
    classify,
    describe_index,
    evaluate_labels,
    open_index,
    rename_topic,
    save_cutoff,
    save_evaluation_page,
    save_sample,
)
from tests.samples import UNRELATED, labelled_rows, write_table

FORMULA = "=SUM(A1) Customer shall pay the invoice in “€”."
TRUTH = {row["text"]: row["label"] for row in labelled_rows()} | {FORMULA: "Payment"}


def build(folder, location):
    """Index two documents beside a few rows of two of the three subjects, and delete the files."""
    few = write_table(folder / "few.jsonl", labelled_rows()[:120:11])
    rows = [{"text": it, "doc": "main"} for it in (*UNRELATED, *TRUTH) if it != FORMULA]
    corpus = write_table(folder / "corpus.jsonl", [*rows, {"text": FORMULA, "doc": "odd"}])
    build_index(corpus, location, settings=Settings(labels=str(few)))
    few.unlink()
    corpus.unlink()
    return location


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    folder = tmp_path_factory.mktemp("loop")
    return build(folder, folder / "index")


@pytest.fixture
def place(built, tmp_path):
    return shutil.copytree(built, tmp_path / "index")


def draw(place, path, **options):
    with open_index(place) as index:
        save_sample(index, path, **options)
    with path.open(encoding="utf-8-sig", newline="") as stream:
        return list(csv.DictReader(stream))


def save(path, rows, encoding="utf-8-sig", delimiter=","):
    with path.open("w", encoding=encoding, errors="replace", newline="") as stream:
        writer = csv.DictWriter(stream, rows[0], delimiter=delimiter)
        writer.writeheader()
        writer.writerows(rows)
    return path


def corrected(rows):
    truths = [TRUTH.get(row["text"].removeprefix("'"), "none") for row in rows]
    return [
        row | {"labels": "OK" if truth == row["predicted"] else truth}
        for row, truth in zip(rows, truths, strict=True)
    ]


def marked(rows, wrong):
    """Call the first `wrong` predictions wrong, and the other random ones right."""
    answers = ["none"] * wrong + ["ok"] * (60 - wrong) + ["none"] * 40
    return [row | {"labels": answer} for row, answer in zip(rows, answers, strict=True)]


def evaluate(place, table, **options):
    with open_index(place) as index:
        return evaluate_labels(index, table, **options)


def test_a_sample_has_random_predictions_then_each_topics_doubtful_ones(place, tmp_path):
    rows = draw(place, tmp_path / "a.csv")
    assert [row["drawn"] for row in rows] == ["at random"] * 60 + ["in doubt"] * 40
    assert min(float(row["score"]) for row in rows[:60]) >= 0.35
    assert {row["predicted"] for row in rows[60:62]} == {"Payment", "Secrecy"}
    assert {row["labels"] for row in rows} == {""}
    texts = {row["text"] for row in rows}
    assert len(texts) == 100
    assert texts.isdisjoint(row["text"] for row in labelled_rows()[:120:11])
    assert draw(place, tmp_path / "b.csv") == rows


def test_precision_on_the_corpus_counts_only_the_random_rows_with_a_label(place, tmp_path):
    rows = marked(draw(place, tmp_path / "s.csv"), wrong=10)
    rows[59]["labels"] = ""
    evaluation = evaluate(place, save(tmp_path / "s.csv", rows[::-1]), target_precision=0.6)
    found = evaluation.corpus
    assert (found.rows, found.right, found.unlabelled_rows, found.current) == (59, 49, 1, True)
    interval = binomtest(49, 59).proportion_ci(0.95)
    assert (found.least_precision, found.most_precision) == pytest.approx(interval)
    assert (evaluation.promise.rests_on, evaluation.promise.rows) == ("corpus", 59)
    assert evaluation.recommended_cutoff == 0.35  # No row speaks for a lower one.
    save_evaluation_page(evaluation, tmp_path / "page.html")
    assert "rests on 59 predictions drawn at random" in (tmp_path / "page.html").read_text("utf-8")


def test_a_prediction_counts_in_any_spelling(place, tmp_path):
    rows = marked(draw(place, tmp_path / "s.csv"), wrong=10)
    retyped = [row | {"predicted": f"{row['predicted'].upper()}."} for row in rows]
    clean, found = (evaluate(place, save(tmp_path / "s.csv", it)) for it in (rows, retyped))
    assert found == clean


def test_a_promise_from_a_table_says_so_and_lets_no_more_of_the_corpus_in(place, tmp_path):
    table = write_table(tmp_path / "t.jsonl", labelled_rows()[:120])
    evaluation = evaluate(place, table, target_precision=0.8, save=True)
    assert evaluation.cutoffs[0].least_precision > 0.8
    assert (evaluation.promise.rests_on, evaluation.recommended_cutoff) == ("table", 0.35)
    with open_index(place) as index:
        assert describe_index(index).cutoff_reason.endswith("on 120 rows of t.jsonl")


def test_corrections_are_learned_without_reading_the_corpus_again(location, tmp_path, times_read):
    build(tmp_path, location)
    table = save(tmp_path / "s.csv", corrected(draw(location, tmp_path / "s.csv", rows=150)))
    with open_index(location) as index:
        rename_topic(index, "Payment", "Money")
        save_cutoff(index, 0.9)
        counts = index.generation.counts
    times_read.clear()
    report = learn_labels(location, table)
    assert times_read.keys().isdisjoint([*TRUTH, *UNRELATED])
    assert (report.rows, report.new_rows, report.discarded_cutoff) == (161, 150, 0.9)
    assert list(report.new_topics) == ["Disputes"]
    with open_index(location) as index:
        assert (index.names["Payment"], index.cutoff) == ("Money", report.cutoff)
        assert index.generation.counts == counts
        stored = [each for it in index.generation.documents() for each in it.sentences]
        asked = classify(index, [each.sentence.text for each in stored], cutoff=0)
        assert not evaluate_labels(index, table).corpus.current
    assert [(it.topic, it.score) for it in stored] == [(it.topic, it.score) for it in asked]
    assert [it.relations for it in stored] == [it.relations for it in asked]
    topics = [(it.text, it.topic if it.score >= report.cutoff else None) for it in asked]
    assert sum(TRUTH.get(text) == topic for text, topic in topics) > 0.95 * len(topics)


def test_learning_a_mended_table_again_takes_back_a_slip(place, tmp_path):
    row = {"text": "Customer shall remit every fee."}
    slip = learn_labels(place, write_table(tmp_path / "t.jsonl", [row | {"label": "Paymnet"}]))
    mended = learn_labels(place, write_table(tmp_path / "t.jsonl", [row | {"label": "payment"}]))
    assert slip.new_topics == {"Paymnet": 1}
    assert (mended.rows, mended.changed_rows, mended.lost_topics) == (12, 1, ("Paymnet",))
    assert mended.new_topics == {}


def test_a_sample_survives_a_spreadsheet_and_a_removed_document_takes_its_rows(place, tmp_path):
    def taught():
        with open_index(place) as index:
            return {row.text for it in load_held_out(index.generation).values() for row in it.rows}

    rows = corrected(draw(place, tmp_path / "s.csv", rows=1000))
    assert f"'{FORMULA}" in [row["text"] for row in rows]
    rows = [row for row in rows if row["labels"] != "Disputes"]
    clean = evaluate(place, save(tmp_path / "s.csv", rows))
    local = [row | {"score": row["score"].replace(".", ",")} for row in rows]
    table = save(tmp_path / "s.csv", local, "ascii", ";")
    assert evaluate(place, table) == clean
    learn_labels(place, table)
    assert FORMULA in (before := taught())
    update_index(place, remove="odd")
    assert taught() == before - {FORMULA}


@pytest.mark.parametrize(
    ("answers", "cause"),
    [
        ([], "No row .* has a label.*`ok`"),
        (["ok", "no"], "'no' in row 3"),
        (["none"], "confirms no"),
    ],
)
def test_unclear_corrections_are_refused(place, tmp_path, answers, cause):
    rows = draw(place, tmp_path / "s.csv")
    for row, answer in zip(rows, answers, strict=False):
        row["labels"] = answer
    with pytest.raises(LicetError, match=cause):
        evaluate(place, save(tmp_path / "s.csv", rows))


def test_any_index_can_be_sampled_but_only_labels_can_be_learned(small_index, tmp_path):
    rows = [row | {"labels": "ok"} for row in draw(small_index, tmp_path / "s.csv")]
    assert "Governing law" in " ".join(row["name"] for row in rows)
    assert evaluate(small_index, save(tmp_path / "s.csv", rows)).corpus.precision == 1
    with pytest.raises(LicetError, match="no labelled rows"):
        learn_labels(small_index, tmp_path / "s.csv")


def test_the_commands_never_write_over_corrections(run, place, tmp_path):
    table = tmp_path / "s.csv"
    drawn = json.loads(run("evaluate", "--sample", table, "--index", place, "--json").stdout)
    assert (drawn["random_rows"], drawn["doubtful_rows"]) == (60, 40)
    save(table, marked(draw(place, table), wrong=15))
    assert run("evaluate", "--sample", table, "--index", place).returncode == 2
    assert "45 were right" in run("evaluate", table, "--index", place).stdout
