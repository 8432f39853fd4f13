"""Forms that recur in real contracts and are easy to misread. The sentences are model-written."""

import pytest

from tests.relations.shortcuts import stances, triples_of

BINDING = {"may", "must", "must-not", "need-not"}


@pytest.mark.parametrize(
    ("text", "word", "stance"),
    [
        ("If you do not accept these terms, refrain from copying it.", "copying", "must-not"),
        # Verbs that the tagger takes for nouns.
        ("You may not reverse-assemble, de-compile, or sell it.", "de-compile", "must-not"),
        ("You will not: (i) pre-fetch, index, store, or rehost Acme Maps.", "rehost", "must-not"),
        ("You may not sell, mortgage, underlet, sublease, or lend it.", "underlet", "must-not"),
        ("You may at your option designate some sections as fixed.", "designate", "may"),
        # A proviso goes on.
        (
            "Use is permitted, provided that this notice appear in all copies and that both that "
            "notice and this text appear in manuals, and that our name not be used in adverts.",
            "used",
            "must-not",
        ),
        ("Copying is permitted provided that copies will retain this notice.", "retain", "must"),
        ("You may sell it only on your behalf, and only if you pay the fee.", "pay", "must"),
        # The rule follows a condition.
        ("If you convey that resulting work, you must remove this text.", "remove", "must"),
        ("If a Work is sold under this license, that Work must carry a label.", "carry", "must"),
        # The thing is the subject, but someone is bound.
        ("The number of copies shall not exceed ten.", "exceed", "must-not"),
        ("You have the option of following either version.", "following", "may"),
    ],
)
def test_a_rule_is_found(text, word, stance):
    assert stances(triples_of(text), word) == {stance}


@pytest.mark.parametrize(
    ("lead_in", "item", "phrase"),
    [
        ("You must:", "to the extent reasonably practicable, keep all notices;", "must keep"),
        (
            "You must:",
            "for any file having a header, distribute only the result;",
            "must distribute",
        ),
        ("You must:", "only invoke the Kit through its interface;", "invoke"),
        ("You must:", "-match the description;", "must match"),
        ("You must do these things in each copy:", "State on the cover your name.", "State"),
    ],
)
def test_an_item_finds_its_modal_past_other_words(lead_in, item, phrase):
    duties = [each for each in triples_of(item, lead_in=lead_in) if each.stance == "must"]
    assert any(phrase in each.relation for each in duties)


@pytest.mark.parametrize(
    "text",
    [
        "Notices must be sent to: Acme Inc., 1 Main Street.",
        "Any waiver shall be in writing.",
        "If the service ends, it will make reasonable efforts to warn you.",
    ],
)
def test_a_duty_needs_no_named_party(text):
    assert "must" in {each.stance for each in triples_of(text)}


@pytest.mark.parametrize(
    "text",
    [
        "Our liability shall not exceed the price.",
        "If you must leave, the trial ends.",
    ],
)
def test_a_lookalike_binds_nobody(text):
    assert not BINDING & {each.stance for each in triples_of(text)}
