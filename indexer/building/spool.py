"""Set things aside on disk, so that memory does not grow with the corpus."""

import tempfile
import threading
from collections.abc import Iterator
from contextlib import contextmanager

from licet.indexer.errors import LicetError

Place = tuple[int, int]


class Spool:
    """A temporary file with no name, so that even a killed run leaves nothing behind."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        with self._access():
            self._file = tempfile.TemporaryFile()  # noqa: SIM115 (see `close`)

    def append(self, data: bytes) -> Place:
        with self._access():
            offset = self._file.seek(0, 2)
            self._file.write(data)
            self._file.flush()
        return offset, len(data)

    def read(self, place: Place) -> bytes:
        offset, size = place
        with self._access():
            self._file.seek(offset)
            return self._file.read(size)

    def close(self) -> None:
        with self._access():
            self._file.close()

    @contextmanager
    def _access(self) -> Iterator[None]:
        try:
            with self._lock:
                yield
        except OSError as error:
            raise LicetError(
                f"Cannot write a temporary file in {tempfile.gettempdir()}: {error.strerror}.",
                "Free some space there, or set TMPDIR to another folder.",
            ) from error
