"""Keep arrays that were worked out from an index, so that only the first use pays for them."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path
from tempfile import NamedTemporaryFile
from typing import Any
from zipfile import BadZipFile

import numpy as np
from numpy.typing import NDArray
from platformdirs import user_cache_dir
from xxhash import xxh3_128_hexdigest

Arrays = dict[str, NDArray[Any]]

FILES_KEPT = 4


def cached_arrays(kind: str, key: str, compute: Callable[[], Arrays]) -> Arrays:
    """Return what `compute` gave for `key`. The few files of a kind that were used last stay.

    A cache that is damaged or cannot be written costs only time.
    """
    path = Path(user_cache_dir("licet"), kind, f"{xxh3_128_hexdigest(key.encode())}.npz")
    with suppress(OSError, EOFError, ValueError, BadZipFile), path.open("rb") as file:
        arrays = dict(np.load(file, allow_pickle=False))
        with suppress(OSError):
            path.touch()
        return arrays
    arrays = compute()
    with suppress(OSError):
        _store(path, arrays)
    return arrays


def _store(path: Path, arrays: Arrays) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    # This also clears away what a killed writer left.
    by_last_use = sorted(path.parent.iterdir(), key=lambda file: -file.stat().st_mtime_ns)
    for stale in by_last_use[FILES_KEPT - 1 :]:
        stale.unlink(missing_ok=True)
    with NamedTemporaryFile(dir=path.parent, delete=False) as aside:
        np.savez(aside, allow_pickle=False, **arrays)
    Path(aside.name).replace(path)


def pack_words(words: Iterable[str]) -> NDArray[np.uint8]:
    """Store words end to end: an array of strings would pad each to the longest."""
    return np.frombuffer("".join(f"{word}\n" for word in words).encode(), np.uint8)


def unpack_words(packed: NDArray[np.uint8]) -> list[str]:
    return packed.tobytes().decode().split("\n")[:-1]
