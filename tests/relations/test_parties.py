"""A document's own names for its parties."""

import pytest

from licet.indexer.records import Sentence
from licet.indexer.relations import Parties, extract, extract_relations


def last_relation(*texts):
    relation = extract_relations([Sentence(text) for text in texts])[-1][0]
    return relation.stance, relation.party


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
    assert last_relation(definition, "Zenith may inspect your books.") == ("may", "licensor")


def test_an_unknown_name_is_no_party():
    assert last_relation("Zenith may inspect your books.") == ("may", None)


def test_will_becomes_a_duty_once_its_subject_is_a_party():
    promise = "Zenith will fix defects."
    assert last_relation(promise) == ("states", None)
    assert last_relation("Zenith grants you a license.", promise) == ("must", "licensor")


def test_a_definition_outranks_the_common_vocabulary():
    duty = "Company shall pay the fee."
    assert last_relation(duty) == ("must", "licensor")
    assert last_relation('We contract with your firm ("Company" or "you").', duty) == (
        "must",
        "licensee",
    )


def test_a_defined_thing_is_no_party():
    parties = Parties.defined_in([Sentence('Zenith, Inc. ("Zenith Software") runs on phones.')])
    assert parties.names == {}


def test_one_extraction_resolves_differently_in_each_document():
    [[extraction]] = extract([Sentence("Zenith must keep records.")])
    vendor = Parties.defined_in([Sentence('Zenith Ltd ("Licensor") sells it.')])
    customer = Parties.defined_in([Sentence('Zenith Ltd ("Licensee") buys it.')])
    assert [each.resolve(extraction).party for each in (vendor, customer)] == [
        "licensor",
        "licensee",
    ]
