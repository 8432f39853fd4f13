"""Sentences that read like a permission and give less, or nothing."""

import pytest

from tests.relations.shortcuts import text_of, triples_of


@pytest.mark.parametrize(
    "exception",
    [
        "excluding commercial use",
        "other than commercial use",
        "with the exception of resale",
        "save for military use",
        "except selling it",
    ],
)
def test_what_is_excepted_is_a_condition_and_no_part_of_the_permission(exception):
    text = f"You may use the Kit for any purpose, {exception}."
    [permission] = [each for each in triples_of(text) if each.stance == "may"]
    assert permission.arg2 == "the Kit for any purpose"
    assert text[slice(*permission.extent)] == "use the Kit for any purpose"
    assert permission.condition == exception


@pytest.mark.parametrize(
    "opening", ["Redistribution is permitted", "You may copy or sell it", "You are free to sell it"]
)
@pytest.mark.parametrize(
    "never",
    [
        "under no circumstances",
        "at no time",
        "in no event",
        "in no case",
        "to no one",
        "for no purpose",
    ],
)
def test_a_closing_negation_forbids(opening, never):
    relations = triples_of(f"{opening} {never}.")
    assert {each.stance for each in relations} == {"must-not"}
    assert all(text_of(each).endswith(never) for each in relations)


@pytest.mark.parametrize(
    "text",
    ["Copying is permitted for no fee.", "You may copy it, but in no event may you sell it."],
)
def test_another_negation_leaves_the_permission(text):
    assert triples_of(text)[0].stance == "may"


@pytest.mark.parametrize("seeking", ["request permission", "apply for an option", "need authority"])
def test_a_right_that_is_sought_is_not_held(seeking):
    text = f"You may {seeking} to sell it."
    assert "sell" not in [text[slice(*each.verb)] for each in triples_of(text)]


@pytest.mark.parametrize(
    ("text", "condition"),
    [
        ("Your plan renews automatically each year unless you cancel.", "unless you cancel"),
        ("You may make one copy for backup purposes only.", "for backup purposes only"),
    ],
)
def test_a_closing_limit_is_the_condition(text, condition):
    assert triples_of(text)[0].condition == condition
