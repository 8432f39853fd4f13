import shutil
import tracemalloc
from contextlib import closing

import pytest

from licet.indexer import (
    IndexExistsError,
    LicetError,
    Settings,
    build_index,
    ensure_reference,
    update_index,
)
from licet.indexer.building import staging
from licet.indexer.building.sample import Sample
from licet.indexer.engines.locate import open_engine
from licet.retrieval import (
    classify,
    list_documents,
    open_index,
    rename_topic,
    save_cutoff,
    search,
)
from tests.samples import QUICK, write_table


def contents(location):
    with closing(open_engine(location).open()) as generation:
        topics = [(it.terms.tolist(), it.weights.tolist()) for it in generation.topic_documents()]
        return generation.attachment("model"), topics, list(generation.documents())


def generation_id(location):
    with open_index(location) as index:
        return index.generation.id


def test_the_same_corpus_and_seed_give_the_same_index_on_each_engine(
    small_index, small_server_index
):
    assert contents(small_server_index) == contents(small_index)


def test_workers_and_forgetting_do_not_change_the_index(corpus, tmp_path, monkeypatch):
    shutil.copy(corpus / "acme.txt", corpus / "zz-copy.txt")
    build_index(corpus, tmp_path / "inline", settings=QUICK)
    monkeypatch.setattr(staging, "_SENTENCES_A_CHUNK", 2)
    monkeypatch.setattr(staging, "_MOST_REMEMBERED", 12)
    build_index(corpus, tmp_path / "chunked", settings=QUICK)
    assert contents(tmp_path / "chunked") == contents(tmp_path / "inline")


def test_a_sample_is_bounded_and_ignores_order_and_repeats():
    forward, backward = Sample(0, size=10), Sample(0, size=10)
    for number in range(500):
        forward.add([(str(number), number)] * 2)
        backward.add([(str(499 - number), 499 - number)])
    assert forward.values() == backward.values()
    assert len(set(forward.values())) == 10


def test_one_item_has_opposite_stances_under_different_lead_ins(small_index):
    with open_index(small_index) as index:
        found = {(it.document[-8:], it.line, it.stance) for it in search(index, "rent")}
    assert found == {("acme.txt", 11, "must-not"), ("open.txt", 3, "may")}


@pytest.mark.parametrize("catalogue", [True, False])
def test_one_sentence_is_a_corpus_even_for_many_topics(tmp_path, catalogue):
    sentence = "You may not rent the Software."
    (tmp_path / "one.txt").write_text(sentence)
    settings = Settings(topics=50, catalogue=catalogue)
    report = build_index(tmp_path / "one.txt", tmp_path / "index", settings=settings)
    assert report.discovered_topics == (0 if catalogue else 1)
    with open_index(tmp_path / "index") as index:
        assert classify(index, sentence)[0].topic == ("rental" if catalogue else "topic-001")


def test_a_failed_rebuild_keeps_the_old_index(corpus, tmp_path, location):
    build_index(corpus, location, settings=QUICK)
    before = generation_id(location)
    (tmp_path / "empty").mkdir()
    with pytest.raises(IndexExistsError):
        build_index(corpus, location)
    with pytest.raises(LicetError, match="no document"):
        build_index(tmp_path / "empty", location, replace=True)
    with pytest.raises(LicetError, match="does not exist"):
        build_index(tmp_path / "absent", location, replace=True)
    assert generation_id(location) == before


def test_unreadable_and_foreign_files_in_a_folder_are_named_and_skipped(corpus, tmp_path):
    (corpus / "empty.txt").touch()
    (corpus / "de.txt").write_text(
        "Sie dürfen die Software nicht vermieten oder verkaufen.", "utf-8"
    )
    report = build_index(corpus, tmp_path / "index", settings=QUICK)
    assert report.counts.documents == 3
    reasons = {each.path.name: each.reason for each in report.skipped}
    assert reasons == {"de.txt": "is not in English", "empty.txt": "is empty"}
    with pytest.raises(LicetError, match="English"):
        build_index(corpus / "de.txt", tmp_path / "other")


def test_adding_keeps_topics_names_and_cutoff_and_is_idempotent(corpus, location, monkeypatch):
    build_index(corpus, location, settings=QUICK)
    with open_index(location) as index:
        rename_topic(index, "rental", "Hiring out")
        save_cutoff(index, 0.4)
    topics = contents(location)[:2]
    (corpus / "new.txt").write_text("Licensee shall not lease the Product.")
    (corpus / "terms.txt").write_text("We may audit your records.")
    report = update_index(location, add=corpus)
    assert (report.added, report.replaced) == ((f"{corpus}/new.txt",), (f"{corpus}/terms.txt",))
    assert contents(location)[:2] == topics
    with open_index(location) as index:
        assert (index.names["rental"], index.cutoff) == ("Hiring out", 0.4)
        assert [match.topic for match in search(index, "lease")] == ["rental"]
        assert search(index, "suspend") == []

    before = generation_id(location)
    monkeypatch.chdir(corpus)
    assert update_index(location, add=".").unchanged == 4  # The same files, by other paths.
    assert generation_id(location) == before

    discarded = build_index(corpus, location, replace=True, settings=QUICK).discarded
    assert (discarded.names, discarded.cutoff) == ({"rental": "Hiring out"}, 0.4)


def test_removing_drops_exactly_the_named_documents(corpus, location):
    build_index(corpus, location, settings=QUICK)
    with pytest.raises(LicetError, match="no document 'absent'"):
        update_index(location, remove=[f"{corpus}/acme.txt", "absent"])
    assert update_index(location, remove=f"{corpus}/acme.txt").counts.documents == 2
    with open_index(location) as index:
        assert [match.document for match in search(index, "rent")] == [f"{corpus}/open.txt"]


def test_a_name_that_another_source_holds_is_never_overwritten(tmp_path):
    first = write_table(tmp_path / "a.jsonl", [{"doc": "eula", "text": "You may copy the Tool."}])
    second = write_table(tmp_path / "b.jsonl", [{"doc": "eula", "text": "You must pay the fee."}])
    build_index(first, tmp_path / "index", settings=QUICK)
    with pytest.raises(LicetError, match="held by"):
        update_index(tmp_path / "index", add=second)
    build_index([first, second], tmp_path / "both", settings=QUICK)
    with open_index(tmp_path / "both") as index:
        assert [each.document for each in list_documents(index)] == ["eula", f"eula ({second})"]
    assert update_index(tmp_path / "both", add=[first, second]).unchanged == 2


def test_adding_to_no_index_makes_nothing(corpus, tmp_path):
    with pytest.raises(LicetError, match="no index"):
        update_index(tmp_path / "absent", add=corpus)
    assert not (tmp_path / "absent").exists()


def test_the_reference_index_is_built_once_and_opened_by_default(reference_index):
    before = generation_id(reference_index)
    assert generation_id(ensure_reference()) == before
    with open_index() as index:
        assert index.id == before


def test_one_huge_sentence_is_indexed_in_bounded_memory(tmp_path):
    (tmp_path / "huge.txt").write_text("you may copy the tool and " * 4000)
    tracemalloc.start()
    build_index(tmp_path / "huge.txt", tmp_path / "index", settings=Settings(catalogue=False))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 300e6
