import os
from pathlib import Path

import pytest

from licet.indexer.reading import Skipped, UnreadableFile, find_files, read_corpus


@pytest.fixture
def make(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def make(names):
        for path in map(Path, names.split()):
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text("You may use it.")

    return make


def found(*paths, **options):
    return [file.path.as_posix() for file in find_files(paths, **options)]


def test_a_folder_gives_its_documents_in_order(make):
    make("a/z.md a/GPL-2.0 a/b/COPYING.LIB a/b/c.py a/logo.png a/.git/HEAD a/~$x.docx a/.DS_Store")
    make("a/index/manifest.json a/index/generations/1/notes.txt")
    assert found("a") == ["a/GPL-2.0", "a/z.md", "a/b/COPYING.LIB", "a/b/c.py"]


def test_each_real_file_comes_once_and_loops_and_pipes_are_survived(make):
    make("a/b/LICENSE outside.txt")
    Path("a/b/up").symlink_to("../..")
    Path("a/b/again").symlink_to("LICENSE")
    Path("a/c").symlink_to("b")
    os.mkfifo("a/pipe")
    assert found("a", "a/b") == ["a/b/LICENSE"]


def test_a_file_counts_as_named_even_if_its_folder_came_first(make):
    make("a/x.txt a/y.txt")
    assert [file.named for file in find_files(["a", "a/y.txt"])] == [False, True]


def test_a_missing_path_is_an_error_before_anything_is_read(make):
    make("a.txt")
    with pytest.raises(UnreadableFile, match="gone does not exist"):
        next(find_files(["a.txt", "gone"]))


def test_an_unreadable_file_is_skipped_in_a_folder_and_an_error_when_named(make):
    make("a/good.txt")
    Path("a/empty.txt").touch()
    Path("a/link.txt").symlink_to("link.txt")
    skipped = []
    (document,) = read_corpus(["a"], skipped=skipped)
    assert (document.name, document.source) == ("a/good.txt", str(Path("a/good.txt").resolve()))
    assert skipped[0] == Skipped(Path("a/empty.txt"), "is empty")
    assert [item.path.name for item in skipped] == ["empty.txt", "link.txt"]
    with pytest.raises(UnreadableFile, match="is empty"):
        list(read_corpus(["a/empty.txt"]))
