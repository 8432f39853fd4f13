"""The grants, duties and disclaimers of the usual open-source licenses."""

from functools import cache

import pytest

from licet.indexer.reading import read_reference, reference_files
from licet.indexer.relations import extract_relations


@cache
def relations_in(key):
    document = read_reference(next(path for path in reference_files() if path.stem == key))
    return [each for found in extract_relations(document.sentences) for each in found]


def acts(key, stance, marker=""):
    return {
        word
        for each in relations_in(key)
        if (each.stance, each.party) == (stance, "licensee") and marker in each.relation.lower()
        for word in each.relation.lower().split()[-2:]
    }


@pytest.mark.parametrize(
    ("key", "permitted"),
    [
        ("mit", "use copy modify merge publish distribute sublicense sell"),
        ("isc", "use copy modify distribute"),
        ("apache-2.0", "reproduce prepare display perform sublicense distribute"),
        ("mpl-2.0", "use reproduce modify display distribute"),
        ("mpl-1.1", "use reproduce modify sublicense distribute"),
        ("epl-2.0", "reproduce prepare distribute sublicense"),
        ("gpl-2.0", "copy distribute modify charge"),
        ("gpl-3.0", "convey charge run"),
        ("cc-by-4.0", "reproduce share produce"),
        ("unlicense", "copy modify publish use compile sell distribute"),
    ],
)
def test_each_act_of_a_grant_is_a_permission(key, permitted):
    assert set(permitted.split()) <= acts(key, "may")


@pytest.mark.parametrize("key", ["apache-2.0", "epl-2.0", "mpl-2.0", "mpl-1.1", "cddl-1.0"])
def test_the_acts_of_a_patent_grant_say_that_they_are(key):
    assert {"make", "use", "sell"} <= acts(key, "may", "patent")


@pytest.mark.parametrize("key", ["mit", "bsd-new", "apache-2.0", "gpl-2.0", "gpl-3.0", "mpl-2.0"])
def test_the_authors_are_not_liable(key):
    liable = [each for each in relations_in(key) if "be liable" in each.text.lower()]
    assert {(each.stance, each.party) for each in liable} == {("need-not", "licensor")}


def test_the_acts_of_mit_share_their_object_and_condition():
    copy = next(each for each in relations_in("mit") if each.relation.endswith("to copy"))
    assert (copy.arg2, copy.condition) == (
        "copies of the Software",
        "subject to the following conditions",
    )


def test_bsd_permits_three_acts_and_forbids_endorsement():
    relations = relations_in("bsd-new")
    permitted = [each for each in relations if each.stance == "may"]
    assert [each.text.split()[0] for each in permitted] == ["Redistribution", "use", "with"]
    assert all(each.condition.startswith("provided that") for each in permitted)
    assert acts("bsd-new", "must-not") >= {"endorse", "promote"}


def test_the_provisos_of_the_gpl_are_duties():
    assert {"keep", "give"} <= acts("gpl-2.0", "must")
    assert "keep" not in acts("gpl-2.0", "may")
