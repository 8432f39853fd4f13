"""Opening an index folder runs nothing that is in it, whoever wrote its files and its manifest."""

import json
import pickle
import shutil
from dataclasses import asdict
from pathlib import Path

import pytest

from licet.indexer import LicetError, update_index
from licet.indexer.engines.embedded import files, postings, segments
from licet.retrieval import classify, open_index, search
from tests.formats.saving import restore


class Trap:
    """Unpickling it makes a folder."""

    def __init__(self, path):
        self.path = path

    def __reduce__(self):
        return Path.mkdir, (self.path,)


@pytest.fixture
def trap(tmp_path):
    trap = Trap(tmp_path / "sprung")
    pickle.loads(pickle.dumps(trap))
    trap.path.rmdir()
    yield trap
    assert not trap.path.exists()


@pytest.fixture(params=["format 1", "current"])
def folder(request, tmp_path):
    """The folder of an index's generation."""
    restore(1, str(tmp_path / "index"))
    if request.param == "current":
        update_index(tmp_path / "index")
    manifest = json.loads((tmp_path / "index" / "manifest.json").read_bytes())
    return tmp_path / "index" / "generations" / manifest["generation"]


def reseal(folder):
    path = folder.parents[1] / "manifest.json"
    manifest = json.loads(path.read_bytes())
    manifest["files"] = {name: asdict(files.seal(folder / name)) for name in manifest["files"]}
    path.write_text(json.dumps(manifest))


def answers(folder):
    with open_index(folder.parents[1]) as index:
        return classify(index, "You may not rent it.", relations=False), search(index, "tool")


def write_contents(folder, name, *, schema=None, listed=None, number=0):
    fields = segments.schema_of(["words"])
    fields.extra = schema
    listed = listed or segments.read_segments(folder, name)
    (folder / f"_{name}_{number}.toc").unlink(missing_ok=True)
    postings.index.TOC(fields, listed, number).write(postings.FileStorage(str(folder)), name)


@pytest.mark.parametrize("name", ["topics", "relations"])
def test_a_stray_table_of_contents_and_a_schema_are_not_read(folder, trap, name):
    expected = answers(folder)
    write_contents(folder, name, listed=[trap], number=7)
    write_contents(folder, name, schema=trap)
    reseal(folder)
    assert answers(folder) == expected
    assert len(expected[1]) == 2


@pytest.mark.parametrize("name", ["topics", "relations"])
def test_a_list_of_segments_that_names_code_is_refused(folder, trap, name):
    write_contents(folder, name, listed=[trap])
    reseal(folder)
    with pytest.raises(LicetError, match=r"is damaged.*asks to run"):
        answers(folder)


@pytest.mark.parametrize("place", ["footer", "postings"])
def test_a_term_file_that_names_code_is_refused(folder, trap, place):
    with (folder / "relations_0.trm").open("wb") as file:
        table = postings.OrderedHashWriter(segments.StructFile(file))
        table.extras |= {"fieldmap": {"words": 0}, "more": trap if place == "footer" else None}
        info = segments.W3TermInfo()
        info.set_inlined([trap], (), ())
        table.add(b"\0\0tool", info.to_bytes())
        table.close()
    reseal(folder)
    with pytest.raises(LicetError, match=r"is damaged.*asks to run"):
        answers(folder)


def test_adding_to_it_runs_nothing_either(small_index, trap, tmp_path):
    (folder,) = shutil.copytree(small_index, tmp_path / "index").glob("generations/licet-*")
    write_contents(folder, "sentences", listed=[trap])
    reseal(folder)
    (tmp_path / "new.txt").write_text("You may lend the Tool.")
    with pytest.raises(LicetError, match=r"is damaged.*asks to run"):
        update_index(tmp_path / "index", add=tmp_path / "new.txt")
