import csv
import random
import shutil
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from rapidfuzz.distance import Levenshtein
from scipy.stats import binomtest
from sklearn.metrics import f1_score

from licet.indexer import LicetError, Settings, build_index
from licet.retrieval import (
    classify,
    evaluate_grid,
    evaluate_labels,
    evaluate_uniformity,
    open_index,
    save_evaluation_page,
    save_mistakes,
)
from licet.retrieval.evaluation.levenshtein import adapted_levenshtein
from licet.retrieval.evaluation.predictions import Prediction
from licet.retrieval.evaluation.quality import sweep_quality
from licet.retrieval.evaluation.uniformity import sweep_uniformity
from tests.samples import labelled_rows, write_table


@pytest.fixture
def index(labelled_index, tmp_path):
    with open_index(shutil.copytree(labelled_index, tmp_path / "copy")) as index:
        yield index


@pytest.mark.parametrize(
    ("left", "right", "expected"),
    [("cat dog", "Dog cat", 1), ("abc", "xyz", 0), ("cat", "cats a", 1 - 3 / 8), ("cat", "", 0)],
)
def test_adapted_levenshtein_by_hand(left, right, expected):
    assert adapted_levenshtein(left, right) == pytest.approx(expected)


tokens = st.lists(st.text("abc", min_size=1, max_size=5), min_size=1, max_size=6)


@settings(derandomize=True, deadline=None)
@given(tokens, tokens)
def test_adapted_levenshtein_follows_its_definition(left, right):
    def cost(ours, theirs):
        return sum(min(len(a), *(Levenshtein.distance(a, b) for b in theirs)) for a in ours)

    expected = 1 - (cost(left, right) + cost(right, left)) / len("".join(left + right))
    assert adapted_levenshtein(" ".join(left), " ".join(right)) == pytest.approx(expected)


def test_uniformity_averages_over_topics_and_leaves_out_lone_relations():
    scored = [
        ("cat dog", "a", 0.9),
        ("dog cat", "a", 0.5),
        ("abc", "b", 0.4),
        ("xyz", "b", 0.4),
        ("lone", "c", 0.9),
        ("stray", None, 0.0),
    ]
    found = [
        (at.coverage, at.uniformity, at.uniform_topics)
        for at in sweep_uniformity(scored, [0, 0.5, 0.95])
    ]
    assert found == [(5 / 6, 0.5, 1), (3 / 6, 1.0, 1), (0, None, 0)]


def test_an_index_is_swept_from_full_coverage_down(index):
    evaluation = evaluate_uniformity(index)
    coverage = [at.coverage for at in evaluation.cutoffs]
    assert coverage == sorted(coverage, reverse=True)
    assert coverage[0] == 1
    assert index.cutoff in [at.cutoff for at in evaluation.cutoffs]


def test_quality_at_a_cutoff_by_hand():
    rows = [(("a", "b"), "b", 0.9), (("a",), "b", 0.6), ((), "a", 0.5), (("a",), "a", 0.2)]
    (at,) = sweep_quality([Prediction(1, "", *row, False) for row in rows], [0.5])
    assert (at.coverage, at.precision, at.recall, at.f1) == pytest.approx((3 / 4, *[1 / 3] * 3))
    assert at.least_precision == pytest.approx(binomtest(1, 3).proportion_ci(0.95).low)


def test_trained_rows_are_judged_out_of_fold(tmp_path):
    """Labels drawn at random can be memorized, and cannot be predicted."""
    draw = random.Random(0)
    rows = [
        {
            "text": f"You must keep item{n} and part{n}.",
            "label": draw.choice("ab"),
            "doc": str(n // 4),
        }
        for n in range(200)
    ]
    table = write_table(tmp_path / "random.jsonl", rows)
    build_index([], tmp_path / "index", settings=Settings(labels=str(table)))
    with open_index(tmp_path / "index") as index:
        results = classify(index, [row["text"] for row in rows], cutoff=0, relations=False)
        evaluation = evaluate_labels(index, table, target_precision=0.9)
        with pytest.raises(LicetError, match="none was saved"):
            evaluate_labels(index, table, target_precision=0.9, save=True)
    assert sum(it.topic == row["label"] for it, row in zip(results, rows, strict=True)) > 180
    assert max(result.score for result in results) < 0.9
    assert evaluation.held_out_rows == 200
    assert evaluation.accuracy < 0.65
    assert evaluation.recommended_cutoff is None


def test_a_recommended_cutoff_can_be_saved(index, label_table):
    evaluation = evaluate_labels(index, label_table, target_precision=0.9, save=True)
    holding = [at.cutoff for at in evaluation.cutoffs if at.least_precision >= 0.9]
    assert evaluation.recommended_cutoff == holding[0]
    with open_index(index.engine.location) as reopened:
        assert reopened.cutoff == holding[0] != index.cutoff


def test_mistakes_are_counted_and_exported_as_text(index, tmp_path):
    rows = [
        {"text": "You must pay the invoice.", "label": " PAYMENT"},
        {"text": "=1+1 <b>Settle all fees in euros.</b>", "label": "Secrecy"},
        {"text": "Keep trade secrets confidential.", "label": "Secrecy"},
        {"text": "Boil the rice.", "label": None},
        {"text": "Not labelled yet.", "label": ""},
    ]
    evaluation = evaluate_labels(index, write_table(tmp_path / "t.jsonl", rows))
    assert (evaluation.rows, evaluation.unlabelled_rows) == (4, 1)
    assert (evaluation.accuracy, evaluation.accuracy_at_cutoff) == (2 / 3, 3 / 4)
    assert evaluation.macro_f1 == pytest.approx(f1_score([*"pssn"], [*"ppsn"], average="macro"))
    assert [(it.label, it.topic) for it in evaluation.confusions] == [("Secrecy", "Payment")]
    save_mistakes(evaluation, tmp_path / "errors.csv")
    with (tmp_path / "errors.csv").open(encoding="utf-8-sig", newline="") as stream:
        (mistake,) = csv.DictReader(stream)
    assert (mistake["line"], mistake["text"]) == ("2", "'" + rows[1]["text"])


def test_labels_that_the_index_lacks_are_listed(index, tmp_path):
    rows = [{"text": "x y", "label": label} for label in ("Payment", "Tax", "Audit")]
    with pytest.raises(LicetError, match="'Audit', 'Tax'"):
        evaluate_labels(index, write_table(tmp_path / "t.jsonl", rows))


def test_with_no_matching_label_topics_are_named_by_majority(index, tmp_path):
    rows = [row | {"label": f"<script>{row['label']}"} for row in labelled_rows()]
    table = write_table(tmp_path / "t.jsonl", rows)
    evaluation = evaluate_labels(index, table)
    assert evaluation.named_by_majority
    assert evaluation.accuracy > 0.95
    with pytest.raises(LicetError, match="cannot be saved"):
        evaluate_labels(index, table, target_precision=0.5, save=True)
    save_evaluation_page(evaluation, tmp_path / "page.html")
    page = (tmp_path / "page.html").read_text(encoding="utf-8")
    assert "&lt;script&gt;Payment" in page
    assert "<script" not in page
    assert page.count("<polyline") == 6


def test_the_page_explains_its_recommendation_and_names_what_it_judged(index, tmp_path):
    table = write_table(tmp_path / "clauses.jsonl", labelled_rows())
    evaluation = evaluate_labels(index, table, target_precision=0.5)
    [best] = [at for at in evaluation.cutoffs if at.cutoff == evaluation.recommended_cutoff]
    save_evaluation_page(evaluation, tmp_path / "page.html")
    page = (tmp_path / "page.html").read_text(encoding="utf-8")
    assert f"<b>{best.coverage:.0%}</b> of the rows" in page
    assert f"a bound of {best.least_precision:.3f}" in page and "97.5% confidence" in page
    assert "<b>clauses.jsonl</b>" in page and str(tmp_path) not in page
    assert f"<b>{Path(index.engine.location).name}</b>" in page


def test_the_grid_measures_every_combination(index):
    cells = evaluate_grid(index, methods=["lsa"], topics=[3, 30], confidences=[0], cutoffs=[0, 0.6])
    axes = [(cell.topics, cell.unit) for cell in cells]
    assert axes == [(3, "sentence"), (3, "relation"), (30, "sentence"), (30, "relation")]
    assert cells[2].cutoffs[0].uniformity > cells[0].cutoffs[0].uniformity
