"""Fixtures that every test can use. No test reads or writes the user's own folders."""

import os
from pathlib import Path

import pytest

pytest_plugins = ["tests.commands", "tests.locations", "tests.references", "tests.samples"]

# Each core has a worker already, and threads that share a core spin. NumPy has not loaded yet.
for name in ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS"):
    os.environ.setdefault(name, "1")


def pytest_collection_modifyitems(items):
    """Start with the file of the longest build, so that no worker is left to finish it alone."""
    first = {item.path for item in items if "whole_reference_index" in item.fixturenames}
    items.sort(key=lambda item: item.path not in first)


@pytest.fixture(scope="session", autouse=True)
def user_folders(tmp_path_factory):
    home = tmp_path_factory.mktemp("home")
    with pytest.MonkeyPatch.context() as patch:
        # Downloaded models stay where they are, so that they are fetched once.
        cache = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache")
        patch.setenv("HF_HOME", os.environ.get("HF_HOME", str(cache / "huggingface")))
        patch.setenv("XDG_CACHE_HOME", str(home / "cache"))
        patch.setenv("XDG_DATA_HOME", str(home / "data"))
        patch.delenv("LICET_INDEX", raising=False)
        # The command starts many times, and need not compile licet each time.
        patch.delenv("PYTHONDONTWRITEBYTECODE", raising=False)
        yield home
