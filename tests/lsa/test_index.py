import pytest

from licet.indexer.building.build import build_index
from licet.indexer.building.growth import update_index
from licet.retrieval.index import open_index
from licet.retrieval.keywords import index_background
from licet.retrieval.lsa import index_space, related_words
from licet.retrieval.studies.corpora import cache
from licet.retrieval.studies.lsa import space
from tests.samples import QUICK

LICENSES = {
    "rent.txt": "You may not rent or lease the tool.\n\nNobody may rent or lease any copy.\n\n"
    "Whoever leases or rents must pay.\n\nHe who leases or rents is in breach.",
    "law.txt": "The courts of Ohio hear disputes.\n\nAll disputes go to the courts.",
}
ADDED = "We collect telemetry and cookies.\n\nYou may refuse telemetry and cookies."


@pytest.fixture
def built(location, tmp_path, monkeypatch):
    monkeypatch.setattr(cache, "user_cache_dir", lambda name: tmp_path / "cache")
    for name, text in LICENSES.items():
        (tmp_path / name).write_text(text)
    build_index([tmp_path / name for name in LICENSES], location, settings=QUICK)
    return location


def related(location, *words):
    with open_index(location) as index:
        return related_words(index, words)


def test_related_words_are_close_and_of_other_stems(built):
    found = related(built, "Rent", "court", "zebra", "the", "")
    assert found == [["lease"], ["disputes"], [], [], []]


def test_the_space_is_computed_once(built, monkeypatch):
    with open_index(built) as index:
        first = index_space(index)
        monkeypatch.delattr(space, "build_space")
        second = index_space(index, dimensions=2)
    assert second.words == first.words
    assert (second.reduced == first.reduced[:, :2]).all()


def test_added_documents_bring_their_words_and_removed_ones_take_them(built, tmp_path):
    assert related(built, "telemetry") == [[]]
    (tmp_path / "data.txt").write_text(ADDED)
    update_index(built, add=[tmp_path / "data.txt"], remove=[str(tmp_path / "law.txt")])
    assert related(built, "telemetry", "courts") == [["cookies"], []]


def test_an_index_is_a_keyword_background_by_document_or_by_sentence(built):
    with open_index(built) as index:
        found = [index_background(index, lines_per_document=n) for n in (None, 1, None)]
    assert [(each.documents, each.frequencies["rent"]) for each in found] == [
        (2, 1),
        (6, 4),
        (2, 1),
    ]


def test_an_index_and_its_generation_give_the_same_answers(built):
    with open_index(built) as index:
        assert index_space(index.generation).words == index_space(index).words
        assert index_background(index.generation) == index_background(index)
