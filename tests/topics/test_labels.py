import pytest
from sklearn.metrics import f1_score

from licet.indexer import Settings, build_index
from licet.retrieval import classify, describe_index, evaluate_labels, open_index
from tests.samples import UNRELATED, labelled_rows, write_table


def topics_of(index, texts, **options):
    return [each.topics for each in classify(index, texts, relations=False, **options)]


@pytest.fixture(scope="module")
def beside_a_corpus(tmp_path_factory):
    """Six rows for each of two labels, and a corpus that is mostly about other things."""
    folder = tmp_path_factory.mktemp("beside")
    rows = labelled_rows()
    few = write_table(folder / "few.jsonl", rows[:120:11])
    texts = [*UNRELATED, *(row["text"] for row in rows[1::2])]
    corpus = write_table(folder / "corpus.jsonl", [{"text": it, "doc": "all"} for it in texts])
    build_index(corpus, folder / "index", settings=Settings(labels=str(few)))
    with open_index(folder / "index") as index:
        yield index


def test_a_corpus_teaches_what_is_none_of_the_labels(beside_a_corpus):
    rows = labelled_rows()[1::2]
    expected = [() if row["label"] == "Disputes" else (row["label"],) for row in rows]
    found = topics_of(beside_a_corpus, [row["text"] for row in rows])
    assert sum(ours == theirs for ours, theirs in zip(found, expected, strict=True)) > 0.9 * len(
        rows
    )
    assert sum(map(bool, topics_of(beside_a_corpus, UNRELATED))) < 0.05 * len(UNRELATED)


def test_labelled_rows_are_no_documents_of_a_corpus(beside_a_corpus):
    assert [entry.name for entry in beside_a_corpus.generation.entries()] == ["all"]


def test_the_sentences_of_a_long_labelled_row_are_not_taken_for_a_corpus(tmp_path):
    rows = labelled_rows()
    long = [
        {
            "text": "\n\n".join(it["text"] for it in rows[at : at + 60] * 2),
            "label": rows[at]["label"],
        }
        for at in (0, 60, 120)
    ]
    table = write_table(tmp_path / "long.jsonl", long)
    build_index([], tmp_path / "index", settings=Settings(labels=str(table)))
    with open_index(tmp_path / "index") as index:
        info = describe_index(index)
    assert info.sentences > 300
    assert "unlabelled" not in info.cutoff_reason


def test_a_labels_own_words_teach_it(tmp_path):
    rows = [
        {"text": "This clause is agreed.", "label": "zebra_crossings"},
        {"text": "That clause is agreed.", "label": "Walrus tusks"},
    ]
    table = write_table(tmp_path / "t.jsonl", rows)
    build_index([], tmp_path / "index", settings=Settings(labels=str(table)))
    with open_index(tmp_path / "index") as index:
        found = topics_of(index, ["That zebra is agreed.", "This walrus is agreed."], cutoff=0)
    assert [each[0] for each in found] == ["zebra_crossings", "Walrus tusks"]


@pytest.fixture(scope="module")
def several(tmp_path_factory):
    folder = tmp_path_factory.mktemp("several")
    rows = [row | {"labels": [row["label"]]} for row in labelled_rows()]
    rows += [
        {"text": f"{it['text'][:-1]}, and {other['text']}", "labels": ["Payment", "Secrecy"]}
        for it, other in zip(rows[:60:2], rows[119:60:-2], strict=True)
    ]
    table = write_table(folder / "t.jsonl", rows)
    build_index([], folder / "index", settings=Settings(labels=str(table)))
    with open_index(folder / "index") as index:
        yield index


BOTH = "You shall pay the fees by transfer, and shall keep trade secrets confidential."


@pytest.mark.parametrize("top", [1, 2, 50])
def test_a_sentence_gets_every_label_that_applies_however_few_are_shown(several, top):
    texts = [BOTH, "You shall pay the fees by transfer.", "Boil the rice."]
    both, one, none = classify(several, texts, top=top, relations=False)
    assert sorted(both.topics) == ["Payment", "Secrecy"]
    assert both.topics[0] == both.topic
    assert (one.topics, none.topics) == (("Payment",), ())


def test_a_further_topic_must_reach_the_cutoff_and_be_likelier_than_not(several):
    first, second, third = classify(several, BOTH)[0].nearest
    assert topics_of(several, BOTH, cutoff=second.score) == [(first.topic, second.topic)]
    assert second.topic not in topics_of(several, BOTH, cutoff=second.score + 1e-6)[0]
    assert 0 < third.score < 0.5
    assert third.topic not in topics_of(several, BOTH, cutoff=0)[0]


def test_the_catalogue_gives_every_topic_that_applies(small_index):
    with open_index(small_index) as index:
        (found,) = topics_of(index, "You may not rent, lease, decompile or disassemble the Kit.")
    assert set(found) == {"rental", "reverse-engineering"}


def test_every_label_is_counted_as_lexglue_does(several, tmp_path):
    rows = [
        {"text": BOTH, "labels": ["Payment", "Secrecy"]},
        {"text": f"{BOTH} ", "labels": ["Payment"]},
        {"text": "You shall pay the fees by transfer.", "labels": ["Payment", "Disputes"]},
        {"text": "You shall bring any lawsuit in court.", "labels": ["Disputes"]},
        {"text": "You shall keep the key confidential.", "labels": []},
        {"text": "Boil the rice.", "labels": []},
    ]
    evaluation = evaluate_labels(several, write_table(tmp_path / "t.jsonl", rows))
    wanted, given = (
        [[*(topic in each for topic in several.names), not each] for each in sets]
        for sets in ([it["labels"] for it in rows], topics_of(several, [it["text"] for it in rows]))
    )
    assert evaluation.multi_label_rows == 2
    assert evaluation.multi_label_macro_f1 == pytest.approx(
        f1_score(wanted, given, average="macro")
    )
    assert evaluation.multi_label_micro_f1 == pytest.approx(
        f1_score(wanted, given, average="micro")
    )


def test_trained_rows_keep_their_further_topics_out_of_fold(several):
    evaluation = evaluate_labels(several, several.model.settings.labels)
    assert evaluation.held_out_rows == evaluation.rows
    assert evaluation.multi_label_micro_f1 > 0.97  # One topic a row could reach only 0.93.


def test_a_table_of_one_label_a_row_can_still_give_a_sentence_two(labelled_index):
    text = "Customer shall settle all fees in euros, and keep secrets confidential from outsiders."
    with open_index(labelled_index) as index:
        assert sorted(topics_of(index, text)[0]) == ["Payment", "Secrecy"]
