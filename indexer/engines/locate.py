"""Choose the engine that a location stands for."""

import re
from pathlib import Path

from licet.indexer.engines.interface import Engine
from licet.indexer.errors import LicetError

# A mistyped URL ("htps://...", "localhost:9200/name") must not become a folder, least of all one
# that is named after a password. `Path` leaves one slash after a scheme.
_LOOKS_LIKE_URL = re.compile(r"\s*([a-z][a-z0-9+.-]+:/|[^/\\]+:\d+(/|$)|[^/\\]+:[^/\\]*@)", re.I)


def open_engine(
    location: str | Path, *, shards: int | None = None, replicas: int | None = None
) -> Engine:
    """Return the engine for a folder or an http(s) URL, without touching either yet.

    `shards` and `replicas` apply to what is then written on a server.
    """
    if _LOOKS_LIKE_URL.match(str(location)):
        from licet.indexer.engines.server.engine import ServerEngine

        return ServerEngine(str(location), shards=shards, replicas=replicas)
    if shards is not None or replicas is not None:
        raise LicetError(
            f"Shards and replicas belong to an index on a server, and {location} is a folder.",
            "Leave them out, or give `--index` a URL.",
        )
    if location == "":
        raise LicetError("The index's location is empty.", "Give `--index` a folder or a URL.")
    from licet.indexer.engines.embedded.engine import FolderEngine

    return FolderEngine(Path(location))
