"""What changed from one document to another."""

from dataclasses import dataclass

from licet.indexer.errors import LicetError
from licet.retrieval.comparison.alignment import align
from licet.retrieval.comparison.changes import Change, describe_changes
from licet.retrieval.comparison.differences import (
    Difference,
    find_aside_differences,
    find_differences,
)
from licet.retrieval.comparison.nearest import KnownDocuments
from licet.retrieval.comparison.origin import Origin, find_origin
from licet.retrieval.comparison.wording import Source, read_wording
from licet.retrieval.index import Index


@dataclass(frozen=True)
class Diff:
    old: str
    new: str
    similarity: float  # The share of the running texts' words that are unchanged, from 0 to 1.
    changes: tuple[Change, ...]  # Those that alter the terms come first.


def diff(index: Index | None, new: Source, *, old: Source | None = None) -> Diff:
    """Compare `new` with `old`, or else with the known licenses that it is a copy of.

    The documents of an `index` count as known too. Wrapping, numbering, order, titles, holder and
    year are not changes.
    """
    after = read_wording(new)
    before = None if old is None else read_wording(old)
    differences: tuple[Difference, ...]
    if before is None:
        origin = find_origin(after, KnownDocuments(index) if index else None)
        name, similarity = _require_known(origin, after.document.name)
        differences = origin.differences
    else:
        alignment = align(before, after)
        name, similarity = alignment.old.document.name, alignment.similarity
        differences = tuple(find_differences(alignment))
    asides = find_aside_differences(before.document if before else None, after.document)
    changes = tuple(change for _, change in describe_changes([*differences, *asides]))
    return Diff(name, after.document.name, similarity, changes)


def _require_known(origin: Origin, name: str) -> tuple[str, float]:
    nearest = origin.nearest
    if nearest and origin.makeup == "known":
        return nearest.name, origin.similarity
    if origin.makeup == "several":
        return origin.licenses or "", origin.similarity
    problem = f"No known license is close to {name}."
    if origin.makeup == "notice":
        problem = f"{name} only names {origin.licenses}, and does not hold its text."
    raise LicetError(problem, "Give a file to compare it with, or read it with `licet review`.")
