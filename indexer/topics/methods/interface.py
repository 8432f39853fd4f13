"""What a method of discovery takes and gives."""

from collections.abc import Sequence
from dataclasses import dataclass
from importlib import import_module
from typing import Protocol

from licet.indexer.engines.interface import TermVector
from licet.indexer.settings import Settings
from licet.indexer.terms.vocabulary import Vocabulary
from licet.indexer.topics.weights import Matrix


@dataclass(frozen=True)
class Material:
    """Distinct texts, none of them without terms."""

    texts: Sequence[str]
    vectors: Matrix
    vocabulary: Vocabulary
    # The built-in catalogue's term weights, a row for each topic, where it names no topic itself.
    hints: Matrix | None


class Discover(Protocol):
    def __call__(self, material: Material, count: int, settings: Settings) -> list[TermVector]:
        """Return up to `count` topic documents of at most unit length, with positive weights.

        `count` is at most the number of texts. The same seed gives the same documents.
        """


def load_method(settings: Settings) -> Discover:
    """Import a method, so that a missing library is found before any work is done."""
    discover: Discover = import_module(f"{__package__}.{settings.method}").discover
    return discover
