"""A merged topic is gone from every answer, and its sentences keep their scores."""

import shutil

import pytest

from licet.indexer import LicetError, Settings, build_index, update_index
from licet.retrieval import (
    classify,
    describe_index,
    evaluate_labels,
    explain,
    list_topics,
    merge_topics,
    open_index,
    rename_topic,
    search_sentences,
)
from tests.samples import json_lines, labelled_rows


def test_a_merged_topics_sentences_go_to_the_other(label_table, location, tmp_path):
    build_index(label_table, location, settings=Settings(topics=4, catalogue=False))
    texts = [row["text"] for row in labelled_rows()]
    now = {"topic-002": "topic-001", "topic-003": "topic-001"}
    with open_index(location) as index:
        sizes, before = [it.size for it in list_topics(index)], classify(index, texts, cutoff=0)
        rename_topic(index, "topic-001", "Duties")
        merge_topics(index, "topic-003", into="topic-002")
    with open_index(location) as index:
        merge_topics(index, ["topic-002"], into="topic-001")
    moved = next(it.text for it in before if it.topic == "topic-003")
    (tmp_path / "new.txt").write_text(moved)
    update_index(location, add=tmp_path / "new.txt")

    with open_index(location) as index:
        listed = [(it.topic, it.size) for it in list_topics(index)]
        assert listed == [("topic-001", sum(sizes[:3]) + 1), ("topic-004", sizes[3])]
        assert (index.names["topic-001"], describe_index(index).topics) == ("Duties", 2)
        after = classify(index, texts, cutoff=0)
        expected = [(now.get(it.topic, it.topic), it.score) for it in before]
        assert [(it.topic, it.score) for it in after] == expected
        assert {tuple(sorted(it.topic for it in each.nearest)) for each in after} == {
            ("topic-001", "topic-004")
        }
        assert explain(index, classify(index, moved))[0].matched
        found = search_sentences(index, f'"{moved}"', topic="topic-001")
        assert [it.topic for it in found.matches] == ["topic-001"]
        stored = [it for each in index.generation.documents() for it in each.sentences]
        assert not {it.topic for each in stored for it in each.relations} & now.keys()
        with pytest.raises(LicetError, match="topic-003 was merged into topic-001"):
            rename_topic(index, "topic-003", "Gone")


def test_merged_labels_count_as_one_in_an_evaluation(run, labelled_index, label_table, tmp_path):
    location = shutil.copytree(labelled_index, tmp_path / "index")
    done = run("topics", "Secrecy", "--merge-into", "Disputes", "--index", location, "--json")
    assert [(it["topic"], it["size"]) for it in json_lines(done)[0]] == [("Disputes", 120)]
    with open_index(location) as index:
        assert classify(index, "Customer shall keep secrets confidential.")[0].topics == (
            "Disputes",
        )
        assert evaluate_labels(index, label_table).accuracy > 0.95


@pytest.mark.parametrize(
    ("topic", "into", "cause"),
    [
        ("rental", "fees", "cannot be merged away"),
        ("rental", "rental", "but itself"),
        ("topic-999", "fees", "topic-999"),
    ],
)
def test_what_cannot_be_merged_is_refused(small_index, topic, into, cause):
    with open_index(small_index) as index, pytest.raises(LicetError, match=cause):
        merge_topics(index, topic, into=into)
