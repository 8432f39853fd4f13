"""A document's own names for its parties."""

import pytest

from licet.indexer import Sentence
from licet.indexer.claims import Parties
from tests.claims.shortcuts import forms, reading_of


@pytest.mark.parametrize(
    "definition",
    [
        'This is a contract with Zenith Labs, Inc. ("Licensor").',
        "Zenith Labs GmbH (“Zenith”, “we”) wrote the Kit.",
        '"Licensor" means Zenith Labs.',
        "This is an agreement between you and Zenith.",
        "Zenith grants you a license.",
        "TO THE EXTENT ALLOWED, ZENITH DISCLAIMS ALL WARRANTIES.",
        "Copyright (c) 2020 Zenith Labs Ltd",
    ],
)
def test_the_vendor_is_known_by_its_bare_name(definition):
    assert Parties.defined_in([Sentence(definition)]).of("Zenith") == "licensor"


def test_a_defined_thing_is_no_party():
    parties = Parties.defined_in([Sentence('Zenith, Inc. ("Zenith Software") runs on phones.')])
    assert parties.names == ()


@pytest.mark.parametrize("name", ["Zenith", "Company", "Vendor"])
@pytest.mark.parametrize("party", ["licensee", "licensor"])
def test_a_definition_outranks_the_reader_and_usage(name, party):
    text = f"{name} shall defend and indemnify the other side against all claims."
    reading = reading_of(f'Zenith Ltd ("{party.title()}" or "{name}") signs below.', text)
    assert forms(reading) == {("indemnity", "must", party)}
    assert text[slice(*reading.claims[0].at)] in ("defend", "indemnify")
    assert {relation.party for relation in reading.relations} == {party}


@pytest.mark.parametrize(
    ("actor", "party"),
    [
        ("the Licensee", "licensee"),
        ("THE AUTHORS OR COPYRIGHT HOLDERS", "licensor"),
        ("Neither party", "either"),
        ("You and Zenith", "either"),
        ("You and Your Affiliates", "licensee"),
        ("any third party", None),
        ("Zenith", None),
        ("the user manual", None),
    ],
)
def test_common_words_name_a_party(actor, party):
    assert Parties().of(actor) == party
