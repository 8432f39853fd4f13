"""How an index's topics are learned."""

from dataclasses import dataclass
from typing import Literal, get_args

from licet.indexer.errors import LicetError, require_choice, require_share

Method = Literal["lsa", "lda", "semantic"]
Unit = Literal["sentence", "relation"]


@dataclass(frozen=True, kw_only=True)
class Settings:
    """Stored with the index, and fixed until it is replaced."""

    topics: int | None = None  # How many to discover; None keeps what the corpus supports.
    method: Method = "lsa"
    unit: Unit = "sentence"
    min_confidence: float = 0.0  # Relations below it are not learned from.
    keep_names: bool = False
    catalogue: bool = True
    catalogue_file: str | None = None  # In place of the built-in one, or extending it.
    labels: str | None = None  # A table whose labels are the topics.
    model: str | None = None  # For the semantic method: a hub name or a folder. None is the reader.
    seed: int = 0

    def __post_init__(self) -> None:
        require_choice("method", self.method, get_args(Method))
        require_choice("unit", self.unit, get_args(Unit))
        require_share("least confidence", self.min_confidence)
        if self.topics is not None and self.topics < 0:
            raise LicetError(f"Cannot discover {self.topics} topics.", "Ask for 0 or more.")
        if not 0 <= self.seed < 2**32:
            raise LicetError(f"The seed {self.seed} is out of range.", "Use 0 to 4294967295.")
        if self.catalogue_file and (self.labels or not self.catalogue):
            raise LicetError(
                "--catalogue cannot go with --labels or --no-catalogue.", "Leave one of them out."
            )
        if self.labels and self.topics:
            raise LicetError(
                "With --labels the topics are exactly the table's labels.", "Leave out --topics."
            )
        if self.topics == 0 and not (self.catalogue or self.labels):
            raise LicetError(
                "--topics 0 with --no-catalogue leaves no topic at all.", "Leave one of them out."
            )
