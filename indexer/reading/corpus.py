"""The documents under files and folders."""

import os
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

from licet.indexer.reading.content import STDIN
from licet.indexer.reading.documents import read_documents
from licet.indexer.reading.formats.choice import format_by_name
from licet.indexer.reading.limits import UnreadableFile
from licet.indexer.reading.tables import is_table
from licet.indexer.reading.vocabulary import word_set
from licet.indexer.records import Document

Paths = Iterable[Path | str] | Path | str

SKIPPED_FOLDERS = word_set(".git .hg .svn .bzr .jj _darcs CVS __pycache__ __MACOSX")
_LICENSE_NAME = re.compile(r"(?i)(?:un)?licen[sc]e|copying|eula|.*[-_.]licen[sc]e(?:\.txt|\.md)?$")
_LICENSE_FOLDERS = ("licenses", "licences")
_VERSION_SUFFIX = re.compile(r"\.\d[\w+-]*")  # As in "GPL-2.0" and "LGPL-2.1-only".
# Documents that licet cannot read are found all the same, so that they are reported.
_UNSUPPORTED = word_set(".doc .odt .pages .wpd")
_NOT_DOCUMENTS = word_set("""
    .7z .a .bin .bmp .class .cts .db .dll .dylib .exe .gif .gz .ico .jar .jpeg .jpg .lock .map .mo
    .mts .node .o .png .pyc .pyd .pyo .so .svg .tar .tgz .ttf .vue .wasm .webp .whl .woff
    .woff2 .zip
""")


@dataclass(frozen=True)
class FoundFile:
    """A file to read."""

    path: Path
    named: bool  # The user named it, as against a folder above it.


@dataclass(frozen=True)
class Skipped:
    """A file in a folder that gave no document."""

    path: Path
    reason: str  # Reads on from the path: "is empty".


def path_list(paths: Paths) -> list[Path]:
    """Take one path or many. A string is one path, never its characters."""
    return [Path(path) for path in ([paths] if isinstance(paths, Path | str) else paths)]


def find_files(paths: Paths) -> Iterator[FoundFile]:
    """Yield the named files and the documents under the named folders, each real file once.

    Paths keep their order, and a folder's contents are sorted. A missing path is an error before
    anything is yielded.
    """
    given = path_list(paths)
    for path in given:
        if str(path) != STDIN and not os.path.exists(path):  # noqa: PTH110 (it never raises)
            raise UnreadableFile(path, "does not exist", "Check the path.")
    named = {os.path.realpath(path) for path in given if not path.is_dir()}
    seen: set[str] = set()
    for path in given:
        is_folder = str(path) != STDIN and path.is_dir()
        for file in _walk(path) if is_folder else (path,):
            real = os.path.realpath(file)
            if real not in seen:
                seen.add(real)
                yield FoundFile(file, real in named)


def read_found(
    found: FoundFile, *, lines: bool = False, text_column: str | None = None
) -> list[Document] | Skipped:
    """Read one found file. If it is unreadable, a named one raises and another is `Skipped`."""
    try:
        return read_documents(found.path, lines=lines, text_column=text_column)
    except UnreadableFile as error:
        if found.named:
            raise
        return Skipped(found.path, error.reason)


def read_corpus(
    paths: Iterable[Path | str],
    *,
    text_column: str | None = None,
    skipped: list[Skipped] | None = None,
) -> Iterator[Document]:
    """Yield the documents of `find_files(paths)`, and append to `skipped` what gave none."""
    for found in find_files(paths):
        result = read_found(found, text_column=text_column)
        if not isinstance(result, Skipped):
            yield from result
        elif skipped is not None:
            skipped.append(result)


def _walk(root: Path) -> Iterator[Path]:
    visited: set[tuple[str, bool]] = set()
    pending = [(root, root.resolve().name.lower() in _LICENSE_FOLDERS)]
    while pending:
        folder, holds_licenses = pending.pop()
        if (key := (os.path.realpath(folder), holds_licenses)) in visited:
            continue
        visited.add(key)
        try:
            entries = sorted(os.scandir(folder), key=lambda entry: entry.name)
        except OSError:
            yield folder  # Reading it fails in the same way, and so it is reported.
            continue
        if {"manifest.json", "generations"} <= {entry.name for entry in entries}:
            continue
        folders = []
        for entry in entries:
            linked = entry.is_symlink()  # `Path` answers False for a link that loops.
            target = folder / entry.name if linked else entry
            if target.is_dir():
                leads_up = linked and Path(key[0]).is_relative_to(os.path.realpath(entry))
                if entry.name not in SKIPPED_FOLDERS and not leads_up:
                    below = holds_licenses or entry.name.lower() in _LICENSE_FOLDERS
                    folders.append((folder / entry.name, below))
            elif _is_wanted(entry.name, holds_licenses) and (
                target.is_file() or not os.path.exists(entry)  # noqa: PTH110 (a broken link)
            ):
                yield folder / entry.name
        pending += reversed(folders)


def _is_wanted(name: str, in_license_folder: bool) -> bool:
    if name.startswith((".", "~$")):  # Settings, and the lock files of Word and Excel.
        return False
    is_license = in_license_folder or _LICENSE_NAME.match(name) is not None
    suffix, kind = Path(name).suffix.lower(), format_by_name(name)
    if kind == "source" or is_table(name):
        return True
    if kind or not suffix or suffix in _UNSUPPORTED or _VERSION_SUFFIX.fullmatch(suffix):
        return True
    return is_license and suffix not in _NOT_DOCUMENTS
