"""An index in a folder survives kills, full disks and damage, and harms nothing around it."""

import errno
import itertools
import json
import os
import resource
import shutil
import signal
import sqlite3
import sys
import traceback
from contextlib import closing
from pathlib import Path

import pytest

from licet.indexer.engines.interface import Choices, Filters, SentenceQuery
from licet.indexer.engines.locate import open_engine
from licet.indexer.errors import LicetError
from tests.engines.corpus import assert_holds, document, opened, update, vector, write
from tests.engines.leftovers import generations

# The children only write an index, and take no lock that another thread could hold.
pytestmark = pytest.mark.filterwarnings("ignore:.*fork.*:DeprecationWarning")

OLD = [document("old", "copy the software"), document("kept", "copy the notice")]
NEW = [document("new", "rent the software")]
DISK_EVENTS = {"open", "os.mkdir", "os.rename", "os.remove", "os.rmdir", "sqlite3.connect"}
REFUSED = 2


def save(location):
    with open_engine(location).writer() as writer:
        writer.save(Choices(cutoff=0.5))


# Each write, with what the index holds before and after it.
WRITES = {
    "first": (lambda location: write(location, NEW), None, (NEW, None)),
    "replace": (lambda location: write(location, NEW), (OLD, None), (NEW, None)),
    "update": (lambda location: update(location, ["old"], NEW), (OLD, None), (OLD[1:] + NEW, None)),
    "save": (save, (OLD, None), (OLD, 0.5)),
}


@pytest.fixture
def folder(tmp_path):
    location = str(tmp_path / "index")
    write(location, NEW)
    write(location, OLD)
    return location


def in_child(prepare, action, location):
    """Run both in a process of their own, and return its exit code."""
    if child := os.fork():
        return os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
    code = 1
    try:
        prepare()
        action(location)
        code = 0
    except LicetError as error:
        code = REFUSED if error.problem.startswith("Cannot write the index") else 1
    except BaseException:
        traceback.print_exc()
    finally:
        os._exit(code)


def kill_at(step, location):
    steps = itertools.count()

    def hook(event, arguments):
        if event in DISK_EVENTS and location in str(arguments[0]) and next(steps) == step:
            os.kill(os.getpid(), signal.SIGKILL)

    return lambda: sys.addaudithook(hook)


def fill_disk_at(step, location):
    steps = itertools.count()

    def hook(event, arguments):
        writes = event in ("os.mkdir", "os.rename") or (
            event == "open" and arguments[2] & os.O_ACCMODE != os.O_RDONLY
        )
        if writes and location in str(arguments[0]) and next(steps) >= step:
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    return lambda: sys.addaudithook(hook)


def limit_files_at(step, _):
    """Make the system itself refuse writes in the middle of a file, SQLite's too."""
    size = 2**step - 1
    return lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (size, size))


def state(location):
    if not open_engine(location).exists():
        return None
    with opened(location) as generation:
        documents = list(generation.documents())
        assert_holds(location, documents)
        return documents, generation.choices.cutoff


def normal(expected):
    return expected and (sorted(expected[0], key=lambda each: each.entry.name), expected[1])


@pytest.mark.parametrize("fault", [kill_at, fill_disk_at, limit_files_at])
@pytest.mark.parametrize("kind", WRITES)
def test_a_fault_at_any_step_leaves_the_old_index_or_the_new(folder, tmp_path, kind, fault):
    action, before, after = WRITES[kind]
    for step in itertools.count():
        location = str(tmp_path / f"trial-{step}")
        if before:
            shutil.copytree(folder, location)
        code = in_child(fault(step, location), action, location)
        if code == 0:
            break
        if fault is kill_at:
            assert code == -signal.SIGKILL
            assert state(location) in (normal(before), normal(after))
            with open_engine(location).writer():
                pass
        else:
            assert (code, state(location)) == (REFUSED, normal(before))
        manifest = Path(location, "manifest.json")
        named = json.loads(manifest.read_bytes()) if manifest.exists() else {}
        assert set(generations(location)) == {named.get("generation"), named.get("previous")} - {
            None
        }
    assert step >= 3
    assert state(location) == normal(after)


def current_files(location):
    with opened(location) as generation:
        paths = Path(location, "generations", generation.id).iterdir()
        return sorted(path for path in paths if path.stat().st_size)


def read_everything(location):
    with opened(location) as generation:
        generation.attachment("model")
        generation.topic_documents()
        generation.score([vector({1: 1.0})])
        generation.search([["copi"]], Filters(), 5)
        generation.search_sentences(SentenceQuery({"copi": 1}), 5)


HARMS = {
    "deleted": Path.unlink,
    "cut short": lambda path: path.write_bytes(path.read_bytes()[:-1]),
    "overwritten": lambda path: path.write_bytes(b"\xff" * path.stat().st_size),
}


@pytest.mark.parametrize("harm", HARMS)
def test_each_damaged_file_is_named_and_can_be_replaced(folder, harm):
    for number in range(len(current_files(folder))):
        path = current_files(folder)[number]
        HARMS[harm](path)
        with pytest.raises(LicetError, match=f"is damaged: {path.name}.*--replace"):
            read_everything(folder)
        with pytest.raises(LicetError, match="is damaged"):
            update(folder, [], NEW)
        write(folder, OLD)
        assert_holds(folder, OLD)


def test_records_that_are_well_formed_nonsense_are_named_as_damage(folder):
    (records,) = (path for path in current_files(folder) if path.suffix == ".sqlite")
    with closing(sqlite3.connect(records)) as database, database:
        database.execute("UPDATE readings SET relations = 7")
    with pytest.raises(LicetError, match=r"records\.sqlite has changed"):
        read_everything(folder)


def test_one_changed_byte_is_neither_served_nor_copied(folder):
    (records,) = (path for path in current_files(folder) if path.suffix == ".sqlite")
    records.write_bytes(records.read_bytes().replace(b"the notice", b"the nOtice"))
    with opened(folder) as generation, pytest.raises(LicetError, match="sqlite has changed"):
        list(generation.documents())
    with pytest.raises(LicetError, match=r"records\.sqlite has changed"):
        update(folder, [], NEW)


@pytest.mark.parametrize(
    ("edit", "message"),
    [
        (lambda text: "", "damaged: its manifest"),
        (lambda text: text[:50], "damaged: its manifest"),
        (lambda text: "[]", "damaged: its manifest"),
        (lambda text: text.replace('"generation": "', '"generation": "../'), "damaged"),
        (lambda text: text.replace('"records', '"../records'), "damaged"),
        (lambda text: '{"licet_format": 99}', r"newer format \(99\).*Upgrade licet"),
    ],
)
def test_an_unreadable_manifest_is_named_and_loses_nothing_until_replaced(folder, edit, message):
    manifest = Path(folder, "manifest.json")
    manifest.write_text(edit(manifest.read_text()))
    kept = generations(folder)
    assert open_engine(folder).exists()
    with pytest.raises(LicetError, match=message):
        open_engine(folder).open()
    with pytest.raises(LicetError, match=message):
        update(folder, [], NEW)
    assert generations(folder) == kept
    write(folder, NEW)
    assert_holds(folder, NEW)


@pytest.mark.parametrize(
    "theirs", ["notes.txt", "manifest.json", "generations/2024/family.txt", "generations", "."]
)
def test_a_place_that_holds_something_else_is_left_alone(tmp_path, theirs):
    location = tmp_path / "theirs"
    path = location / theirs
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text('{"name": "a web app"}')
    before = sorted(tmp_path.rglob("*"))
    assert not open_engine(location).exists()
    for attempt in (open_engine(location).open, lambda: write(location, NEW)):
        with pytest.raises(LicetError, match="is not a licet index"):
            attempt()
    assert sorted(tmp_path.rglob("*")) == before
    assert path.read_text() == '{"name": "a web app"}'


def test_files_that_users_put_in_an_index_are_never_deleted(folder):
    places = [Path(folder), Path(folder, "generations"), current_files(folder)[0].parent]
    for place in places:
        (place / "notes.txt").write_text("mine")
    for _ in range(3):
        write(folder, NEW)
    assert [(place / "notes.txt").read_text() for place in places] == ["mine"] * 3
    assert [path.name for path in places[-1].iterdir()] == ["notes.txt"]


def test_a_folder_under_a_file_is_refused(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(LicetError, match=r"Cannot write the index.*Not a directory"):
        write(tmp_path / "file" / "index", NEW)
