import json

TEXT = "The economic loss was large. A political crisis came in an old town. The town is old."


def test_lines_hold_the_class_the_evidence_and_the_base_noun(run):
    lines = run("adjectives", "-", "--json", input=TEXT).stdout.splitlines()
    old, economic, *_ = map(json.loads, lines)
    assert old == {
        "adjective": "old",
        "class": "property",
        "confidence": 1,
        "count": 2,
        "seed": True,
        "base_noun": None,
        "evidence": {"predicative": 1},
    }
    assert (economic["class"], economic["base_noun"]) == ("relational", "economy")


def test_evaluate_prints_the_four_models(run, tmp_path):
    labels = tmp_path / "labels.csv"
    labels.write_text(
        "text,label\nold,property\nlarge,property\neconomic,relational\npolitical,relational\n"
    )
    shown = run("adjectives", "-", "--evaluate", labels, input=TEXT).stdout.splitlines()
    assert "2-fold cross-validation on 4 adjectives" in shown[0]
    assert [row.split("  ")[0] for row in shown[3:]] == [
        "all",
        "grouped",
        "no morphology",
        "baseline",
    ]
