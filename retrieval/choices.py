"""Save a topic's name or a cutoff on an index. They show when it is next opened."""

from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from dataclasses import replace

from licet.indexer.engines.interface import Choices, Generation, Writer
from licet.indexer.errors import LicetError, require_share
from licet.retrieval.index import Index


def rename_topic(index: Index, topic: str, name: str) -> None:
    """Give a topic a new name. Its id stays."""
    index.require_topic(topic)
    if not name.strip():
        raise LicetError("The new name is blank.", "Give the topic a name of a few words.")
    _save(index, lambda saved: replace(saved, names={**saved.names, topic: name.strip()}))


def save_cutoff(index: Index, cutoff: float, *, reason: str = "saved by a user") -> None:
    """Make `cutoff` the index's default."""
    require_share("cutoff", cutoff)
    _save(index, lambda saved: replace(saved, cutoff=cutoff, cutoff_reason=reason))


@contextmanager
def sole_writer(index: Index) -> Iterator[tuple[Writer, Generation]]:
    """Take the lock, and give the index as it now stands, if its topics are still the same."""
    with index.engine.writer() as writer, closing(index.engine.open()) as current:
        if current.id != index.generation.id:
            raise LicetError(
                f"The index at {index.engine.location} was rewritten meanwhile.",
                "Nothing was saved; try again.",
            )
        yield writer, current


def _save(index: Index, change: Callable[[Choices], Choices]) -> None:
    with sole_writer(index) as (writer, current):
        writer.save(change(current.choices))
