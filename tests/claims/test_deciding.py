"""What becomes of chances that the reader cannot tell apart, and of its quarrels with grammar."""

import numpy as np
import pytest

from licet.indexer import Sentence
from licet.indexer.claims import Context
from licet.indexer.claims.deciding import decide
from licet.indexer.claims.joining import Join
from licet.indexer.claims.network import Chances, shipped_network
from licet.indexer.claims.pieces import shipped_cutter
from licet.indexer.relations import find_triples

MAY, BAN = ("rental", "may", "licensee"), ("rental", "must-not", "licensee")


def read(text, word, given):
    """Read a sentence as if the network gave these chances, all at one word."""
    network, [pieces] = shipped_network(), shipped_cutter().cut([Context(text)])
    chances = np.array([0, 1, *(given.get(it, 0) for it in network.forms.values())], dtype=float)
    own = range(pieces.start, len(pieces.ids) - 1)
    anchor = next(it for it in own if text[slice(*pieces.spans([it])[0])] == word)
    decision = decide(network, Chances(chances, np.full(len(chances), anchor), None, pieces))
    return Join(Context(text), find_triples([Sentence(text)])[0], decision).reading()


def stances(claims):
    return [claim.stance for claim in claims]


@pytest.mark.parametrize(("below", "sure", "doubted"), [(0, ["may"], []), (0.001, [], ["may"])])
def test_a_claim_stands_from_its_cutoff_and_is_doubted_just_below(below, sure, doubted):
    reading = read("You may lend it.", "lend", {MAY: shipped_network().cutoff - below})
    assert (stances(reading.claims), stances(reading.not_understood)) == (sure, doubted)


def test_a_permission_that_may_be_a_ban_is_not_understood():
    reading = read("You may lend it.", "lend", {MAY: 0.7, BAN: 0.3})
    assert reading.claims == ()
    assert sorted(stances(reading.not_understood)) == ["may", "must-not"]
    assert stances(reading.relations) == ["states"]


def test_a_permission_that_grammar_reads_as_a_ban_is_not_understood():
    reading = read("You may not lend it.", "lend", {MAY: 0.99})
    assert reading.claims == ()
    assert stances(reading.relations) == ["must-not"]
    assert reading.not_understood


def test_a_duty_that_only_grammar_sees_is_not_understood():
    reading = read("You shall water the plants.", "water", {})
    [duty] = reading.not_understood
    assert (duty.topic, duty.stance, duty.party, duty.score) == (None, "must", "licensee", 0)


def test_a_relation_takes_the_stance_and_party_of_the_claim_on_its_verb():
    [relation] = read("Zenith lends it.", "lends", {MAY: 0.9}).relations
    assert (relation.stance, relation.party) == ("may", "licensee")


def test_a_ban_on_removing_stays_a_ban_though_it_claims_a_duty():
    duty = ("notice-retention", "must", "licensee")
    reading = read("You may not remove it.", "remove", {duty: 0.9})
    assert (stances(reading.claims), stances(reading.relations)) == (["must"], ["must-not"])
