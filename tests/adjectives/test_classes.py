import random

import pytest

from licet.indexer.errors import LicetError
from licet.indexer.reading import read_reference, reference_files, split_text
from licet.indexer.records import Document
from licet.retrieval.adjectives import (
    classify_adjectives,
    evaluate_adjectives,
    find_modifiers,
    gather_evidence,
    measure_consistency,
    read_seeds,
)
from licet.retrieval.studies.adjectives.modifiers import Modifier
from licet.retrieval.studies.adjectives.seeds import built_in_seeds

TEXT = """The sociological survey was a very clumsy one. The survey is clumsy. They paid for a
mythological study and a shabby office. An economic loss is a large loss."""
CORPUS = [Document("text", "text", split_text(TEXT))]


@pytest.fixture(scope="module")
def licenses():
    return gather_evidence(filter(None, map(read_reference, reference_files()[::12])))


def test_adjectives_that_are_no_seed_are_classed_even_in_a_short_text():
    found = classify_adjectives(gather_evidence(CORPUS))
    assert [(each.adjective, each.kind, each.base_noun, each.seed) for each in found] == [
        ("clumsy", "property", None, False),
        ("economic", "relational", "economy", True),
        ("large", "property", None, True),
        ("mythological", "relational", "mythology", False),
        ("shabby", "property", None, False),
        ("sociological", "relational", "sociology", False),
    ]
    assert found[0].evidence == {"intensified": 1, "predicative": 1, "pronominal": 1}
    assert all(0.5 <= each.confidence <= 1 for each in found)


def test_min_count_keeps_an_adjective_at_exactly_that_count():
    evidence = gather_evidence(CORPUS)
    assert [each.adjective for each in classify_adjectives(evidence, min_count=2)] == ["clumsy"]
    assert classify_adjectives(evidence, min_count=3) == []


def test_given_seeds_replace_the_built_in_ones():
    swapped = {
        word: "property" if kind == "relational" else "relational"
        for word, kind in built_in_seeds().items()
    }
    found = classify_adjectives(gather_evidence(CORPUS), seeds=swapped)
    relational = [each.adjective for each in found if each.kind == "relational"]
    assert relational == ["clumsy", "large", "shabby"]


def test_cross_validation_beats_the_baseline_through_morphology(licenses):
    evaluation = evaluate_adjectives(licenses, dict(list(built_in_seeds().items())[::2]))
    models = {model.features: model for model in evaluation.models}
    assert list(models) == ["all", "grouped", "no morphology", "baseline"]
    baseline = models["baseline"]
    assert baseline.accuracy == pytest.approx(1 - evaluation.relational_types / evaluation.types)
    assert (baseline.property.recall, baseline.relational.f1) == (1, 0)
    assert models["grouped"].accuracy > baseline.accuracy
    assert models["grouped"].relational.f1 > models["no morphology"].relational.f1


def test_cross_validation_cannot_learn_labels_given_by_chance(licenses):
    chance = random.Random(0)
    words = list(licenses.adjectives)[::7][:99]
    labels = {word: chance.choice(["property", "relational"]) for word in words}
    assert max(model.accuracy for model in evaluate_adjectives(licenses, labels).models) < 0.7


def test_too_few_labelled_adjectives_in_the_corpus_are_explained():
    with pytest.raises(LicetError, match="1 of its relational ones"):
        evaluate_adjectives(gather_evidence(CORPUS), built_in_seeds())


def test_consistency_counts_occurrences_in_property_patterns():
    nouns = ["house", "garden", "room", "street", "car"]
    text = " ".join(
        f"The {noun} is large. We saw a large {noun} and a small one." for noun in nouns
    )
    text += " ".join(f" We saw the old {noun}." for noun in nouns)
    evidence = gather_evidence([Document("text", "text", split_text(text))])
    [row] = measure_consistency(evidence, {"large": "property", "old": "property"})
    assert (row.kind, row.types, row.occurrences) == ("property", 2, 15)
    assert (row.occurrences_in_patterns, row.types_in_patterns) == (5 / 15, 0.5)


def test_modifiers_name_the_noun_and_the_base_noun():
    phrases = ["any large economic loss", "", "a shabby office chair in town", "it is large"]
    assert find_modifiers(CORPUS, phrases) == [
        (
            Modifier("large", "property", "loss", None),
            Modifier("economic", "relational", "loss", "economy"),
        ),
        (),
        (Modifier("shabby", "property", "chair", None),),
        (),
    ]
    assert find_modifiers([], ["a large loss"]) == [()]


def test_seeds_are_read_in_any_case_and_unlabelled_rows_are_passed_over(tmp_path):
    (tmp_path / "seeds.csv").write_text("Text;Label\nGrey;Property\nlunar;RELATIONAL\nodd;\n")
    assert read_seeds(tmp_path / "seeds.csv") == {"grey": "property", "lunar": "relational"}


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ("grey,colour", "Line 2 .* 'colour'"),
        ("grey,property\ngrey,relational", "both classes"),
        ("grey,property", "no adjective labelled `relational`"),
    ],
)
def test_bad_seeds_are_explained(tmp_path, rows, message):
    (tmp_path / "seeds.csv").write_text(f"text,label\n{rows}\n")
    with pytest.raises(LicetError, match=message):
        read_seeds(tmp_path / "seeds.csv")
