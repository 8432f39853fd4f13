"""An index of each released format opens whole. The saved indexes are never rebuilt."""

import shutil
from pathlib import Path

import pytest

from licet.indexer import update_index
from licet.indexer.engines.interface import FORMAT_VERSION
from licet.retrieval import classify, describe_index, open_index, search

SENTENCES = ["You may not lease the Product.", "A court hears each dispute."]
ANSWERS = {
    1: [("rental", "Hiring out", 0.3367), ("topic-001", "Hear any dispute, goes to court", 0.5093)]
}


@pytest.mark.parametrize("version", range(1, FORMAT_VERSION + 1))
def test_a_saved_index_answers_as_it_did_and_can_grow(version, tmp_path):
    location = tmp_path / "index"
    shutil.unpack_archive(Path(__file__).with_name(f"{version}.zip"), location)
    with open_index(location) as index:
        info = describe_index(index)
        assert (info.documents, info.sentences, info.relations, info.cutoff) == (1, 6, 5, 0.3)
        for copies in (1, 20):  # By the engine's searcher, then as a batch.
            results = classify(index, SENTENCES * copies, relations=False)[:2]
            assert [(it.topic, it.name, it.score) for it in results] == ANSWERS[version]
        found = [(it.relation, it.line) for it in search(index, "tool", stance="must-not")]
        assert found == [("must not rent", 2), ("must not decompile", 3)]
    (tmp_path / "new.txt").write_text("You may lend the Tool.")
    update_index(location, add=tmp_path / "new.txt")
    with open_index(location) as index:
        assert len(search(index, "tool")) == 3
