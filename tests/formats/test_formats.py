"""An index of each released format opens whole. The saved indexes are never rebuilt."""

import json

import pytest

from licet.indexer import LicetError, update_index
from licet.indexer.engines.interface import FORMAT_VERSION
from licet.retrieval import (
    classify,
    describe_index,
    list_topics,
    open_index,
    save_cutoff,
    search,
    search_sentences,
)
from tests.formats.saving import restore

SENTENCES = ["You may not lease the Product.", "A court hears each dispute."]
ANSWERS = {
    1: [("rental", "Hiring out", 0.3367), ("topic-001", "Hear any dispute, goes to court", 0.5093)],
    2: [("rental", "Hiring out", 0.7459), ("topic-002", "Hear any dispute, goes to court", 0.5291)],
}


def assert_answers_as_it_did(location, version):
    with open_index(location) as index:
        info = describe_index(index)
        assert (info.documents, info.sentences, info.relations, info.cutoff) == (1, 6, 5, 0.3)
        for copies in (1, 20):  # By the engine's searcher, then as a batch.
            results = classify(index, SENTENCES * copies, relations=False)[:2]
            assert [(it.topic, it.name, it.score) for it in results] == ANSWERS[version]
        found = [(it.relation, it.line) for it in search(index, "tool", stance="must-not")]
        assert found == [("must not rent", 2), ("must not decompile", 3)]
        assert {it.topic: it.documents for it in list_topics(index)}["topic-001"] == 1


def claims(location):
    with open_index(location) as index:
        sentences = [each for it in index.generation.documents() for each in it.sentences]
    return {(claim.topic, claim.stance) for each in sentences for claim in each.claims}


@pytest.mark.parametrize("version", range(1, FORMAT_VERSION + 1))
def test_a_saved_index_answers_as_it_did_and_can_grow(version, location, tmp_path):
    restore(version, location)
    assert_answers_as_it_did(location, version)
    if version > 1:
        with open_index(location) as index:
            (match,) = search_sentences(index, '"the tool"', topic="rental").matches
        assert (match.line, match.claims[0].stance) == (2, "must-not")
    (tmp_path / "new.txt").write_text("You may lend the Tool.")
    report = update_index(location, add=tmp_path / "new.txt")
    assert report.migrated == (version < FORMAT_VERSION)
    with open_index(location) as index:
        assert len(search(index, "tool")) == 3
        assert (index.names["rental"], index.cutoff) == ("Hiring out", 0.3)
    assert claims(location) >= {("rental", "may"), ("rental", "must-not")}


def test_format_1_says_how_to_gain_claims_and_gains_them(run, location):
    restore(1, location)
    with open_index(location) as index:
        save_cutoff(index, 0.3)
        for asked in ({"query": "rent"}, {"query": "*"}, {"topic": "rental"}):
            with pytest.raises(LicetError, match=r"--migrate.*--unit relation"):
                search_sentences(index, **asked)
    assert "format 1" in (shown := run("info", "--index", location).stdout)
    assert "--migrate" in shown

    assert "Migrated" in run("index", "--migrate", "--index", location).stdout
    assert_answers_as_it_did(location, 1)
    assert claims(location) >= {("rental", "must-not"), ("fees", "must")}
    with open_index(location) as index:
        assert [it.line for it in search_sentences(index, topic="reverse-engineering").matches] == [
            3
        ]
    again = json.loads(run("index", "--migrate", "--json", "--index", location).stdout)
    assert not again["migrated"]


def test_an_interrupted_migration_leaves_format_1(location):
    def interrupt(stage, done, total):
        raise KeyboardInterrupt

    restore(1, location)
    with pytest.raises(KeyboardInterrupt):
        update_index(location, progress=interrupt)
    assert_answers_as_it_did(location, 1)
    assert claims(location) == set()
