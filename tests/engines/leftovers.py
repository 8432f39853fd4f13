"""What is really stored at a location, seen past licet."""

from pathlib import Path

from tests.locations import server_indexes


def generations(location):
    """Return all that is there besides the manifest and the lock."""
    if location.startswith("http"):
        return server_indexes(f"{location}-")
    paths = Path(location).glob("generations/*")
    return sorted(path.name for path in paths if path.name != "licet.lock")
