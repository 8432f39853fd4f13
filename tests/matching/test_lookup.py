"""The cached tables."""

import shutil

from licet.indexer.matching.lookup import cache_folder, load_lookup, open_lookup


def test_a_damaged_cache_is_built_again_and_holds_no_pickle(tmp_path):
    expected = load_lookup()
    folder = shutil.copytree(cache_folder(), tmp_path / "tables")
    whole = (folder / "words.npy").read_bytes()
    (folder / "words.npy").write_bytes(whole[:1000])
    assert open_lookup(folder).code(0, 100) == expected.code(0, 100)
    assert (folder / "words.npy").read_bytes() == whole
    assert [path.name for path in tmp_path.iterdir()] == ["tables"]
    assert {path.suffix for path in folder.iterdir()} == {".npy", ".json"}
