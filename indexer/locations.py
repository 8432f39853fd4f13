"""Where indexes live when the user names none."""

from pathlib import Path

from platformdirs import user_cache_path, user_data_path

from licet.indexer.building.progress import Progress, silent


def default_location() -> Path:
    """The user's own index, which is the same from every working directory."""
    return user_data_path("licet") / "index"


def clear_derived() -> None:
    """Delete the cached word counts and LSA spaces, which hold the words of indexed documents."""
    for kind in ("backgrounds", "lsa"):
        for path in user_cache_path("licet").glob(f"{kind}/*"):
            path.unlink(missing_ok=True)


def reference_location() -> Path:
    """The reference index's cache folder, which is new whenever licet or the licenses are."""
    from importlib.metadata import version

    return user_cache_path("licet") / f"reference-{version('licet')}-{version('licensedcode-data')}"


def ensure_reference(progress: Progress = silent) -> Path:
    """Return the reference index's folder, building the index first if it is absent or damaged."""
    location = reference_location()
    if _opens(location):
        return location

    from filelock import FileLock

    from licet.indexer.building.build import build_index

    location.parent.mkdir(parents=True, exist_ok=True)
    # Jobs that start together wait for one build, where a second writer would be refused.
    with FileLock(location.with_name("reference.lock")):
        if not _opens(location):
            build_index([], location, reference=True, replace=True, progress=progress)
    return location


def _opens(location: Path) -> bool:
    from licet.indexer.engines.locate import open_engine
    from licet.indexer.errors import LicetError

    try:
        open_engine(location).open().close()
    except LicetError:
        return False
    return True
