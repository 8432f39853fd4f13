"""The reference index, as a user first meets it."""

import pytest

from licet.indexer.topics.examples import catalogue_lessons
from licet.retrieval import classify, explain, list_topics, open_index, search


@pytest.fixture(scope="module")
def index(whole_reference_index):
    with open_index(whole_reference_index) as index:
        yield index


def test_it_has_the_catalogue_and_some_discovered_topics(index):
    topics = list_topics(index)
    named = [topic.id for topic in catalogue_lessons().topics]
    assert [topic.topic for topic in topics[: len(named)]] == named
    assert len(topics) > len(named) + 10
    assert all(topic.description for topic in topics[: len(named)])
    assert all(topic.name and topic.terms for topic in topics)


@pytest.mark.parametrize(
    ("text", "topic"),
    [
        ("Nobody is allowed to reverse engineer our firmware.", "reverse-engineering"),
        ("Licensee shall not decompile or disassemble the Product.", "reverse-engineering"),
        ("THE PROGRAM COMES WITH NO WARRANTY OF MERCHANTABILITY.", "warranty-disclaimer"),
        ("the studio installs it on no more than three workstations", "copy-limit"),
        ("the drivers come as they are, with no warranty", "warranty-disclaimer"),
        ("Herons wade along the estuary at dusk.", None),
        ("Her uncle tuned pianos in Lisbon for thirty winters.", None),
        ("#define GPL2_PIN 4", None),
        ("???", None),
    ],
)
def test_a_sentence_gets_its_topic_or_none(index, text, topic):
    assert classify(index, text)[0].topic == topic
    assert classify(index, [text] * 40)[-1].topic == topic


def test_opposite_statements_share_a_topic_and_differ_in_stance(index):
    results = classify(index, ["GSN is FREEWARE", "This software is not freeware"])
    found = [(each.topic, each.relations[0].stance) for each in results]
    assert found == [("freeware", "states"), ("freeware", "denies")]


def test_each_act_of_a_grant_has_its_own_topic(index):
    (result,) = classify(index, "You may copy, modify and distribute the Work.")
    assert result.topic in {"copying", "modification", "distribution"}
    assert [each.topic for each in result.relations] == ["copying", "modification", "distribution"]


def test_the_end_of_a_long_sentence_keeps_its_topic(index):
    disclaimer = "the Software is provided without warranty of merchantability or fitness, and "
    (result,) = classify(index, disclaimer * 33 + "Licensor may audit your books and records.")
    assert {"warranty-disclaimer", "audit"} <= {each.topic for each in result.relations}


def test_an_explanation_shows_matched_words_and_a_similar_sentence(index):
    (why,) = explain(index, classify(index, "Resellers may not reverse engineer the Software."))
    assert "reverse engineer" in why.matched
    assert "reverse engineer" in why.similar.text.lower()


def test_one_search_finds_the_licenses_that_forbid_benchmarking(index):
    matches = search(index, topic="benchmarking", stance="must-not", limit=30)
    assert len({match.document for match in matches}) >= 8
    assert sum("benchmark" in match.text.lower() for match in matches) >= 20
