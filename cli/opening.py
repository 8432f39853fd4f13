"""Choose the index that a command reads, and say which it is."""

from typing import TYPE_CHECKING

from licet.cli.output import note, progress_bars

if TYPE_CHECKING:
    from licet.retrieval.index import Index


def open_for_reading(
    location: str | None, *, prefer_reference: bool = False, again: bool = False
) -> "Index":
    """Open the named index, or else the user's own if there is one, or else the reference index."""
    from licet.retrieval.index import open_index

    if location is not None:
        index, kind = open_index(location), "the index"
    elif not prefer_reference and (own := _own_index()):
        index, kind = open_index(own), "your default index"
    else:
        index, kind = open_index(_reference_index()), "the reference index"
    if not again:
        note(f"Reading {kind} at {index.engine.location}")
    return index


def _own_index() -> str | None:
    from licet.indexer.engines.locate import open_engine
    from licet.indexer.locations import default_location

    engine = open_engine(default_location())
    return engine.location if engine.exists() else None


def _reference_index() -> str:
    from licet.indexer.locations import ensure_reference, reference_location

    location = reference_location()
    if (location / "manifest.json").exists():
        return str(ensure_reference())
    note("Building the reference index from ScanCode's LicenseDB. This happens once.")
    with progress_bars() as progress:
        return str(ensure_reference(progress))
