"""Sentences that read like a permission and give less, or nothing."""

import pytest

from tests.relations.shortcuts import relations_of


def with_stance(text, stance):
    return [each for each in relations_of(text) if each.stance == stance]


@pytest.mark.parametrize(
    ("exception", "banned"),
    [
        ("excluding commercial use", ["commercial use"]),
        ("except commercial use", ["commercial use"]),
        ("other than commercial use", ["commercial use"]),
        ("excluding any commercial use or redistribution", ["commercial use", "redistribution"]),
        ("with the exception of resale", ["resale"]),
        ("save for military use", ["military use"]),
        ("except selling it", ["selling it"]),
        ("except altering or removing the logo", ["altering or removing the logo"]),
        ("except in commercial products", ["may not use in commercial products"]),
        ("but not for commercial purposes", ["may not use for commercial purposes"]),
    ],
)
def test_an_excepted_use_is_a_prohibition_and_a_condition(exception, banned):
    text = f"You may use the Kit for any purpose, {exception}."
    [permission] = with_stance(text, "may")
    assert permission.arg2 == "the Kit for any purpose"
    assert permission.condition == exception.removeprefix("but ")
    for ban, words in zip(with_stance(text, "must-not"), banned, strict=True):
        assert words in ban.text
        assert ban.party == "licensee"


@pytest.mark.parametrize(
    "text",
    [
        "Except for commercial use, you may copy and run the Kit.",
        "You may run the Kit (excluding commercial use).",
    ],
)
def test_an_exception_elsewhere_in_the_sentence_forbids_once(text):
    assert [each.arg1 for each in with_stance(text, "must-not")] == ["commercial use"]


@pytest.mark.parametrize(
    "text",
    [
        "You may use the Kit except as stated in section 3.",
        "You may choose any license other than this license.",
        "You may distribute the Kit, excluding the fonts.",
        "You may use it for purposes other than personal use if you pay.",
    ],
)
def test_other_exceptions_forbid_nothing(text):
    assert with_stance(text, "may")[0].condition
    assert not with_stance(text, "must-not")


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
    relations = relations_of(f"{opening} {never}.")
    assert {each.stance for each in relations} == {"must-not"}
    assert all(each.text.endswith(never) for each in relations)


@pytest.mark.parametrize(
    "text",
    ["Copying is permitted for no fee.", "You may copy it, but in no event may you sell it."],
)
def test_another_negation_leaves_the_permission(text):
    assert relations_of(text)[0].stance == "may"


@pytest.mark.parametrize(
    "seeking",
    [
        "request permission",
        "purchase a license",
        "obtain a license",
        "apply for a license",
        "ask for our written consent",
        "contact us for permission",
        "need a license",
    ],
)
def test_seeking_a_right_permits_nothing(seeking):
    assert {each.stance for each in relations_of(f"You may {seeking} to sell it.")} == {"states"}


def test_obtaining_a_copy_of_the_license_is_permitted():
    assert with_stance("You may obtain a copy of the License at our site.", "may")


@pytest.mark.parametrize("words", ["off limits", "strictly off-limits"])
def test_off_limits_forbids(words):
    [ban] = relations_of(f"Modification of the Kit is {words}.")
    assert (ban.stance, ban.party) == ("must-not", "licensee")


def test_an_act_that_requires_another_license_is_forbidden_without_it():
    [ban] = relations_of("Use in a company requires a separate Team license.")
    assert (ban.stance, ban.condition) == ("must-not", "requires a separate Team license")
    assert with_stance("Modification of the Kit requires a separate license.", "must-not")
    assert not with_stance("Installation requires a license key.", "must-not")


def test_what_only_one_name_may_do_is_the_licensors():
    assert relations_of("Only Acme may modify the Kit.")[0].party == "licensor"
    assert relations_of("Only Customer may run the Kit.")[0].party == "licensee"


@pytest.mark.parametrize(
    ("text", "condition"),
    [
        ("Your plan renews automatically each year unless you cancel.", "unless you cancel"),
        ("You may make one copy for backup purposes only.", "for backup purposes only"),
    ],
)
def test_a_closing_limit_is_the_condition(text, condition):
    assert relations_of(text)[0].condition == condition
