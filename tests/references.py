"""What licet builds once from LicenseDB: the matching tables and the reference index.

They are kept in pytest's cache, where the workers of a run share them and the next run finds them.
licet keys each by the code that builds it, so none is ever stale. `--cache-clear` deletes them.
"""

import shutil
from contextlib import contextmanager

import pytest
from filelock import FileLock
from platformdirs import user_cache_path
from xxhash import xxh3_64_hexdigest

# What the tests and the manual's examples name or search for.
NAMED = {
    *("apache-2.0", "bsd-new", "gpl-3.0", "mit", "mpl-2.0"),
    *("openai-tou-20241211", "sun-communications-api", "xceed-community-2021"),
}


@contextmanager
def kept_cache(config, name):
    """Make a folder that outlasts the run licet's cache, for one process at a time."""
    folder = config.cache.mkdir(name)
    with FileLock(folder / "lock"), pytest.MonkeyPatch.context() as patch:
        patch.setenv("XDG_CACHE_HOME", str(folder))
        yield patch


@pytest.fixture(scope="session", autouse=True)
def matching_tables(pytestconfig, user_folders):
    from licet.indexer.matching import lookup

    with kept_cache(pytestconfig, "matching"):
        tables = lookup.cache_folder()
        lookup.open_lookup(tables)
    user_cache_path("licet", ensure_exists=True)
    lookup.cache_folder().symlink_to(tables)


@pytest.fixture(scope="session")
def reference_index(pytestconfig, user_folders):
    """A reference index of a few dozen licenses, where commands look for it by default."""
    from licet.indexer.building import sources
    from licet.indexer.locations import ensure_reference, reference_location

    files = sources.reference_files()
    few = [path for at, path in enumerate(files) if at % 70 == 0 or path.stem in NAMED]
    with kept_cache(pytestconfig, f"reference-{xxh3_64_hexdigest(repr(few).encode())}") as patch:
        patch.setattr(sources, "reference_files", lambda: few)
        built = ensure_reference()
    return shutil.copytree(built, reference_location(), dirs_exist_ok=True)


@pytest.fixture(scope="session")
def whole_reference_index(pytestconfig):
    """The index of all of LicenseDB, which takes a minute to build. Tests do not change it."""
    from licet.indexer import ensure_reference

    with kept_cache(pytestconfig, "reference"):
        return ensure_reference()
