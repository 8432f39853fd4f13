"""One rule in many drafters' words. The sentences are model-written."""

import pytest

from tests.relations.shortcuts import about, stances, text_of, triples_of


@pytest.mark.parametrize(
    ("text", "word"),
    [
        # An exception reaches every verb of its list.
        ("You may copy the Kit but not rent it or lend it.", "lend"),
        ("You may copy, but not rent, lend or sell, the Kit.", "lend"),
        ("The Kit may be copied, but never rented or sold.", "sold"),
        ("You are free to copy it, but not to rent, sell, and/or lend it.", "lend"),
        ("You shall keep secret and not use or disclose the Key.", "disclose"),
        ("You may: (a) copy it; (b) run it; but you may not (c) rent it or (d) lend it.", "lend"),
        ("You may (i) copy the Kit, but not (ii) lend it.", "lend"),
        ("You may copy it, but shall not rent it; or lend it.", "lend"),
        ("You may do anything you want with it except rent or lend it.", "lend"),
        ("You may run the Kit, but not to train models.", "train"),
        ("You are permitted neither to rent nor to lend the Kit.", "lend"),
        ("We grant you all rights except the right to lend the Kit.", "lend"),
        # The negation stands away from the verb.
        ("You may not, without our consent, which we may withhold, lend the Kit.", "lend"),
        ("You shall pay; except when we agree, you shall not rent, lend or sell it.", "lend"),
        ("At no time are you allowed to lend the Kit.", "lend"),
        ("Nor are you entitled to lend the Kit.", "lend"),
        ("Neither may you lend the Kit.", "lend"),
        ("We neither authorize nor permit you to lend the Kit.", "lend"),
        ("The Kit may in no form be sold.", "sold"),
        ("You may use the Kit for no commercial purpose.", "use"),
        ("You are permitted to make no copies.", "make"),
        ("You may do none of the following: rent, lend or sell the Kit.", "lend"),
        ("You may run it except you cannot lend it.", "lend"),
        # Informal words.
        ("dont lend the kit.", "lend"),
        ("You can print it, just don't lend it.", "lend"),
        ("Feel free to print it, just don't lend it.", "lend"),
        ("You give up your right to lend the Kit.", "lend"),
        ("You ought not to lend the Kit.", "lend"),
        ("We ask that you do not lend the Kit.", "lend"),
        ("You are asked not to lend the Kit.", "lend"),
        # Formal words.
        ("Customer covenants not to lend the Kit.", "lend"),
        ("Users must abstain from lending the Kit.", "lending"),
        ("You are not at liberty to lend the Kit.", "lend"),
        ("Licensee agrees that it will not lend the Kit.", "lend"),
        ("You agree that the Kit will not be exported.", "exported"),
        ("You may not give anyone permission to lend the Kit.", "lend"),
        # The act is a noun.
        ("Resale requires our written consent.", "resale"),
        ("Permission to lend the Kit is denied.", "lend"),
        ("Nothing in these terms authorizes resale.", "resale"),
        ("We prohibit resale.", "resale"),
        # Fragments.
        ("Resale prohibited.", "resale"),
        ("Not to be sold separately.", "sold"),
        ("May not be resold.", "resold"),
        ("Free for personal use, not for resale.", "resale"),
        ("Personal use allowed, commercial use prohibited.", "commercial"),
        ("No Acme Marks may be used to endorse a product.", "endorse"),
    ],
)
def test_a_prohibition_is_found_and_never_permits(text, word):
    assert stances(triples_of(text), word) == {("must-not")}


@pytest.mark.parametrize(
    ("text", "word", "stance"),
    [
        ("You are free not to publish it.", "publish", "need-not"),
        ("You may elect to not use it.", "use", "need-not"),
        ("We’re not responsible for your files.", "responsible", "need-not"),
        ("You may use the Kit for no fee.", "use", "may"),
        ("We may end it for any reason or for no reason.", "end", "may"),
        ("We may, but are not obliged to, review posts.", "review", "may"),
        ("You have our permission to print it.", "print", "may"),
        ("Nothing here prevents you from selling your code.", "selling", "may"),
        ("You shall not be restricted from selling your code.", "selling", "may"),
        ("We grant you no rights except the right to run it.", "run", "may"),
        ("You have the right to run it but no right to sell it.", "run", "may"),
        ("The right to sell the Kit is reserved.", "sell", "may"),
        ("You shall keep it, not lend it, and return it.", "return", "must"),
        ("You may not fail to pay the fee.", "pay", "must"),
        ("Fees are to be paid in advance.", "paid", "must"),
        ("Fees are payable monthly.", "payable", "must"),
        ("Make sure each buyer gets this text.", "make", "must"),
        ("Your data will not be sold by us.", "sold", "must-not"),
    ],
)
def test_stance(text, word, stance):
    assert stance in stances(triples_of(text), word)


@pytest.mark.parametrize(
    "text",
    [
        "The state where you live may not allow you to limit your liability.",
        "We encourage you to read the policy.",
        "You may be prosecuted.",
        "Acme shall retain all title to the Kit.",
        "You need our approval before you can sell the Kit.",
        "We publish the code so that you can study it.",
    ],
)
def test_a_warning_or_an_aim_binds_nobody(text):
    assert {each.stance for each in triples_of(text)} <= {"states", "denies"}


@pytest.mark.parametrize(
    ("text", "word", "condition"),
    [
        ("You may not copy it, save as the law allows.", "copy", "save as the law allows"),
        ("You may publish it with our written consent.", "publish", "with our written consent"),
        ("Absent written approval, you shall not sell it.", "sell", "Absent written approval"),
        ("Only registered users may copy it.", "copy", "Only registered users"),
        ("You can use it for anything but advertising.", "use", "but advertising"),
    ],
)
def test_condition(text, word, condition):
    assert [each.condition for each in about(triples_of(text), word)] == [condition]


def test_a_banning_item_is_not_permitted_by_its_lead_in():
    lead_in = "You may use the Kit on your sites, under the following terms and conditions:"
    assert [each.stance for each in triples_of("No resale.", lead_in=lead_in)] == ["must-not"]


def test_a_verb_shows_the_negation_that_it_shares():
    triples = triples_of("You may copy the Kit but not rent it or lend it.")
    assert text_of(triples[-1]) == "You may not lend it"


def test_a_grant_reaches_acts_behind_a_list():
    triples = triples_of(
        "Permission is granted to anyone to deal in both (a) the Kit, and (b) any file listed "
        "here, including the rights to copy, make versions of, display, and distribute it."
    )
    for act in ("copy", "display", "distribute"):
        assert stances(triples, act) == {("may")}
