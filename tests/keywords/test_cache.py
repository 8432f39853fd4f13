import numpy as np
import pytest

from licet.retrieval.studies.corpora import cache


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setattr(cache, "user_cache_dir", lambda name: tmp_path)
    return tmp_path / "kind"


def fetch(key, value):
    return int(cache.cached_arrays("kind", key, lambda: {"value": np.array(value)})["value"])


def test_a_key_is_computed_once(folder):
    assert [fetch("a", 1), fetch("a", 2), fetch("b", 3)] == [1, 1, 3]


def test_only_a_few_files_stay(folder):
    for number in range(10):
        fetch(str(number), number)
    assert len(list(folder.iterdir())) == cache.FILES_KEPT
    assert fetch("9", -1) == 9


@pytest.mark.parametrize("kept", [0, 3, 100])
def test_a_damaged_file_is_replaced(folder, kept):
    fetch("a", 1)
    [file] = folder.iterdir()
    file.write_bytes(file.read_bytes()[:kept])
    assert [fetch("a", 2), fetch("a", 3)] == [2, 2]


def test_a_cache_that_cannot_be_written_still_gives_the_result(folder):
    folder.write_text("A file is in the folder's place.")
    assert [fetch("a", 1), fetch("a", 2)] == [1, 2]
