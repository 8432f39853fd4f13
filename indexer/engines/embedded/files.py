"""The files of one generation: their names, their seals and their way to the disk."""

import os
import re
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path, PurePath
from typing import BinaryIO
from urllib.parse import quote_from_bytes

import xxhash

from licet.indexer.engines.manifest import Seal
from licet.indexer.errors import LicetError

RECORDS = "records.sqlite"
PLACES = "places.bin"
# The Whoosh indexes. Each has a table of contents, and two files for a segment.
TOPICS = "topics"
RELATIONS = "relations"
SENTENCES = "sentences"
# Every name that licet writes in a generation, and so the only ones that it ever deletes.
OWN_FILE = re.compile(
    r"records\.sqlite|places\.bin|attachment-[0-9a-f]{16}"
    r"|(topics|relations|sentences)_\d+\.(trm|pst)|_(topics|relations|sentences)_0\.toc[.\d]*"
)


def attachment_file(name: str) -> str:
    return f"attachment-{xxhash.xxh3_64_hexdigest(name.encode())}"


def seal(path: Path) -> Seal:
    with path.open("rb") as file:
        return seal_open(file)


def seal_open(file: BinaryIO) -> Seal:
    digest = xxhash.xxh3_64()
    file.seek(0)
    while block := file.read(1 << 18):
        digest.update(block)
    return Seal(file.tell(), digest.hexdigest())


def read_only_uri(path: PurePath) -> str:
    """Return an absolute path as SQLite wants it (https://www.sqlite.org/uri.html).

    `Path.as_uri` makes the server of a Windows UNC path the authority, which SQLite refuses.
    """
    posix = path.as_posix()
    rooted = posix if posix.startswith("/") else f"/{posix}"
    return f"file://{quote_from_bytes(os.fsencode(rooted), '/:')}?mode=ro&immutable=1"


def sync(path: Path) -> None:
    """Wait until a file, or a folder's list of files, is on the disk."""
    folder = path.is_dir()
    if folder and os.name == "nt":
        return  # Windows cannot open a folder.
    descriptor = os.open(path, os.O_RDONLY if folder else os.O_RDWR)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)


@contextmanager
def writing(location: str) -> Iterator[None]:
    """Report a failure of the disk as the user's to put right."""
    try:
        yield
    except (OSError, sqlite3.OperationalError) as error:
        cause = getattr(error, "strerror", None) or error
        raise LicetError(
            f"Cannot write the index at {location}: {cause}.",
            "Check that the disk has room and that you may write there, and try again.",
        ) from error
