"""The grants, duties and disclaimers of the usual open-source licenses."""

from functools import cache

import pytest

from licet.indexer.reading import read_reference, reference_files
from licet.indexer.relations import find_triples
from tests.relations.shortcuts import text_of


@cache
def triples_in(key):
    document = read_reference(next(path for path in reference_files() if path.stem == key))
    return [each for found in find_triples(document.sentences) for each in found]


def acts(key, stance):
    return {
        word
        for each in triples_in(key)
        if each.stance == stance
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


@pytest.mark.parametrize("key", ["mit", "bsd-new", "apache-2.0", "gpl-2.0", "gpl-3.0", "mpl-2.0"])
def test_the_authors_are_not_liable(key):
    liable = [each for each in triples_in(key) if "be liable" in text_of(each).lower()]
    assert {each.stance for each in liable} == {"need-not"}


def test_the_acts_of_mit_share_their_object_and_condition():
    copy = next(each for each in triples_in("mit") if each.relation.endswith("to copy"))
    assert (copy.arg2, copy.condition) == (
        "copies of the Software",
        "subject to the following conditions",
    )


def test_bsd_forbids_endorsement():
    assert acts("bsd-new", "must-not") >= {"endorse", "promote"}


def test_the_provisos_of_the_gpl_are_duties():
    assert {"keep", "give"} <= acts("gpl-2.0", "must")
    assert "keep" not in acts("gpl-2.0", "may")
