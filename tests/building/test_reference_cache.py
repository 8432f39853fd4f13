"""The cached reference index is that of the code that runs, and nothing changes it."""

from functools import partial

import pytest

from licet.indexer import LicetError, build_index, ensure_reference, locations, update_index
from licet.indexer.building import build, sources
from licet.retrieval import open_index, rename_topic, save_cutoff
from tests.samples import QUICK


@pytest.fixture
def cache(tmp_path, monkeypatch):
    """An empty cache folder, and a reference index of two licenses and two topics."""
    two = [path for path in sources.reference_files() if path.stem in ("mit", "isc")]
    monkeypatch.setattr(sources, "reference_files", lambda: two)
    monkeypatch.setattr(build, "build_index", partial(build_index, settings=QUICK))
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    return locations.reference_location().parent


def test_any_change_to_code_or_weights_gives_another_key(tmp_path):
    def key(name, content):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(content)
        return locations._fingerprint.__wrapped__(tmp_path)

    keys = [key("a.py", "1"), key("a.py", "2"), key("claims/reader.onnx", "1")]
    assert len(set(keys)) == 3
    assert key("__pycache__/a.pyc", "1") == key("a.py", "2") == keys[-1]


def test_building_it_clears_out_old_ones_and_nothing_else(cache):
    for name in ("reference-0.1.0-33.0.0", f"reference-{'0' * 16}", "reference-draft", "lsa"):
        (cache / name).mkdir(parents=True)
        (cache / name / "manifest.json").write_text("{}")
    location = ensure_reference()
    assert {path.name for path in cache.iterdir() if path.is_dir()} == {location.name, "lsa"}


def test_it_is_read_only_by_any_path_and_mends_itself(cache, corpus, tmp_path):
    location = ensure_reference()
    manifest = (location / "manifest.json").read_bytes()
    (tmp_path / "link").symlink_to(location)
    with open_index(location) as index:
        for write in (
            lambda: rename_topic(index, "rental", "Hiring out"),
            lambda: save_cutoff(index, 0.9),
            lambda: update_index(tmp_path / "link", remove="mit"),
            lambda: build_index(corpus, location, replace=True),
        ):
            with pytest.raises(LicetError, match="read-only"):
                write()
    assert (location / "manifest.json").read_bytes() == manifest
    next(location.glob("generations/*/records.sqlite")).unlink()
    with open_index(ensure_reference()) as index:
        assert index.generation.counts.documents == 2
