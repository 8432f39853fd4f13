"""Where indexes live when the user names none."""

import os
import re
import shutil
from functools import cache
from pathlib import Path

from platformdirs import user_cache_path, user_data_path

from licet.indexer.building.progress import Progress, silent

# The second kind of name is that of licet 0.1.0.
_REFERENCE = re.compile(r"reference-(?:[0-9a-f]{16}|\d[^-]*-\d[^-]*)")
_BUILT_WITH = ("licensedcode-data", "PyStemmer")


def default_location() -> Path:
    """The user's own index, which is the same from every working directory."""
    return user_data_path("licet") / "index"


def clear_derived() -> None:
    """Delete the cached word counts and LSA spaces, which hold the words of indexed documents."""
    for kind in ("backgrounds", "lsa"):
        for path in user_cache_path("licet").glob(f"{kind}/*"):
            path.unlink(missing_ok=True)


def reference_location() -> Path:
    """The reference index's cache folder, which is new whenever what builds it has changed."""
    return user_cache_path("licet") / f"reference-{_fingerprint(Path(__file__).parent)}"


def is_reference(folder: Path) -> bool:
    real = folder.resolve()
    return (
        bool(_REFERENCE.fullmatch(real.name)) and real.parent == user_cache_path("licet").resolve()
    )


def ensure_reference(progress: Progress = silent) -> Path:
    """Return the reference index's folder, building the index first if it is absent or damaged.

    It is read-only. Building it deletes those that other versions built.
    """
    location = reference_location()
    if _opens(location):
        return location

    from filelock import FileLock

    from licet.indexer.building.build import build_index

    location.parent.mkdir(parents=True, exist_ok=True)
    # Jobs that start together wait for one build, where a second writer would be refused.
    with FileLock(location.with_name("reference.lock")):
        if not _opens(location):
            # It is built under another name, since nothing may write to it under its own.
            draft = location.with_name("reference-draft")
            shutil.rmtree(draft, ignore_errors=True)
            build_index([], draft, reference=True, progress=progress)
            for old in filter(is_reference, list(location.parent.iterdir())):
                shutil.rmtree(old, ignore_errors=True)
            draft.rename(location)
    return location


@cache
def _fingerprint(package: Path) -> str:
    """Hash the code, the weights and the licenses. A version number can outlast all three."""
    from importlib.metadata import version

    from xxhash import xxh3_64

    digest = xxh3_64(" ".join(map(version, _BUILT_WITH)).encode())
    for folder, folders, names in os.walk(package):
        folders[:] = sorted(set(folders) - {"__pycache__"})
        for name in sorted(names):
            digest.update(name.encode())
            digest.update(Path(folder, name).read_bytes())
    return digest.hexdigest()


def _opens(location: Path) -> bool:
    from licet.indexer.engines.locate import open_engine
    from licet.indexer.errors import LicetError

    try:
        open_engine(location).open().close()
    except LicetError:
        return False
    return True
