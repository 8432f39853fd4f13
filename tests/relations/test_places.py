"""A triple's actor, its place in the sentence, its quotation and the reach of its conditions."""

import pytest

from tests.relations.shortcuts import at_verb, triples_of


@pytest.mark.parametrize(
    ("text", "verb", "actor"),
    [
        ("The Tenant shall pay the rent.", "pay", "The Tenant"),
        ("Neither party may record it.", "record", "Neither party"),
        ("Rent shall be paid monthly by the Tenant.", "paid", "the Tenant"),
        ("Rent shall be paid by check.", "paid", ""),
        ("Do not block the exits.", "block", ""),
        ("Acme grants to End User a limited right to run it.", "run", "End User"),
        ("Acme gives Zenith, and anyone who works for it, the right to run it.", "run", "Zenith"),
        ("Permission to park here is granted to students.", "park", "students"),
        ("Guests are permitted to park here.", "park", "Guests"),
        ("The Landlord allows the Tenant to keep a cat.", "keep", "the Tenant"),
        ("Tenant shall not permit others to smoke.", "smoke", "Tenant"),
        ("Nothing here limits Acme's right to sue.", "sue", "Acme"),
        ("Lessee agrees that it will not store paint.", "store", "Lessee"),
        ("We prohibit resale.", "prohibit", ""),
        ("Acme owns the building.", "owns", "Acme"),
        ("The building is owned by Acme.", "owned", ""),
    ],
)
def test_the_actor_is_whoever_may_or_must_act(text, verb, actor):
    assert at_verb(text, verb).actor == actor


@pytest.mark.parametrize(
    ("text", "verb", "extent"),
    [
        ("You may paint the door but not sell it.", "paint", "paint the door"),
        ("You may not paint or sell the door.", "paint", "paint"),
        ("You must pay the rent unless we agree.", "pay", "pay the rent"),
        ("We are not responsible for mail.", "are", "are not responsible for mail"),
        ("No commercial use.", "use", "No commercial use"),
    ],
)
def test_the_extent_runs_from_the_verb_to_the_end_of_its_own_object(text, verb, extent):
    assert text[slice(*at_verb(text, verb).extent)] == extent


def test_a_verb_in_the_lead_in_has_no_place_in_the_item():
    [found] = triples_of("storing paint;", lead_in="You may not use the shed for:")
    assert (found.verb, found.extent) == ((0, 0), (0, len("storing paint")))


@pytest.mark.parametrize(
    ("lead_in", "text", "verb", "quotation"),
    [
        ("", "You may not rent, lend or sell the flat.", "lend", "You may not … lend … the flat"),
        ("", "You may paint it but not rent it or lend it.", "lend", "You may … not … lend it"),
        ("", "You shall not rent it, nor may you lend it.", "lend", "nor may you lend it"),
        ("", "In no event may you rent or sell it.", "sell", "In no event may you … sell it"),
        (
            "",
            "You must pay the fee of Section 2(a).",
            "pay",
            "You must pay the fee of Section 2(a)",
        ),
        (
            "",
            "This does not mean that you may stay.",
            "stay",
            "This does not mean that you may stay",
        ),
        ("", "You may stay provided that you pay.", "pay", "provided that you pay"),
        (
            "",
            "If it rains, you must: (a) shut the windows; and (b) dry the floor unless we do.",
            "dry",
            "If it rains, you must … dry the floor unless we do",
        ),
        (
            "",
            "We give you the right, in May, to use and to paint the shed (except its roof).",
            "paint",
            "We give you the right, in May, to … to paint the shed (except its roof)",
        ),
        ("You must not:", "lend the key; or", "lend", "You must not … lend the key"),
        (
            "You agree that:\nyou will not:",
            "lend it",
            "lend",
            "You agree that … you will not … lend it",
        ),
        ("Prohibited uses:", "lend the key", "lend", "Prohibited uses … lend the key"),
    ],
)
def test_a_quotation_has_its_clause_and_no_neighbor(lead_in, text, verb, quotation):
    whole = " ".join([*lead_in.split("\n"), text]).strip()
    quote = at_verb(text, verb, lead_in=lead_in).quote
    assert " … ".join(whole[start:end] for start, end in quote) == quotation


def test_a_quotation_is_placed_rightly_behind_a_very_long_lead_in():
    lead_in = "This is a long story, " * 100 + "and you must not:"
    [found] = triples_of("lend it", lead_in=lead_in)
    assert [f"{lead_in} lend it"[start:end] for start, end in found.quote][-1] == "lend it"


@pytest.mark.parametrize(
    ("text", "conditions"),
    [
        ("You must not: (a) rent it unless we agree; or (b) lend it.", ["unless we agree", None]),
        ("You must not: (a) rent it; or (b) lend it, except to us.", [None, "except to us"]),
        ("Unless we agree, you must not: (a) rent it; or (b) lend it.", ["Unless we agree"] * 2),
        ("You must not: (a) rent it; or (b) lend it; unless we agree.", ["unless we agree"] * 2),
        ("You may: (a) rent it; or (b) lend it, so long as you pay.", ["so long as you pay"] * 2),
        ("You may (a) rent it or (b) lend it, in each case if we agree.", ["if we agree"] * 2),
        ("You may not, without consent: (a) rent it; or (b) lend it.", ["without consent"] * 2),
    ],
)
def test_a_condition_limits_its_own_item_or_the_whole_list(text, conditions):
    assert [at_verb(text, verb).condition for verb in ("rent", "lend")] == conditions


def test_an_item_continues_its_lead_in_past_a_condition():
    lead_in = "You may not do any of the following unless you have our permission to do so:"
    found = at_verb("keep a dog;", "keep", lead_in=lead_in)
    assert (found.stance, found.condition) == (
        "must-not",
        "unless you have our permission to do so",
    )
