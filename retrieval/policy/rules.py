"""A policy, and the TOML file that holds it."""

from importlib.resources import files
from pathlib import Path
from typing import Literal

import msgspec

from licet.indexer.errors import LicetError
from licet.indexer.reading.content import decode, read_bytes
from licet.indexer.records import Party, Stance


class Rule(msgspec.Struct, frozen=True, forbid_unknown_fields=True, kw_only=True):
    """A stance or a party that is left out stands for any."""

    topic: str
    stance: Stance | tuple[Stance, ...] = ()
    party: Party | None = None
    reason: str = ""

    @property
    def stances(self) -> tuple[Stance, ...]:
        return (self.stance,) if isinstance(self.stance, str) else self.stance

    def takes(self, stance: Stance) -> bool:
        return not self.stances or stance in self.stances

    def binds(self, party: Party | None) -> bool:
        return self.party in (None, party) or party == "either"

    def __str__(self) -> str:
        return " ".join(filter(None, (self.party, "/".join(self.stances), self.topic)))


class Requirement(Rule, frozen=True, kw_only=True):
    allow_conditions: bool = False


class Policy(msgspec.Struct, frozen=True, forbid_unknown_fields=True, kw_only=True):
    deny: tuple[Rule, ...] = ()
    require: tuple[Requirement, ...] = ()
    deny_unusual: bool | Literal["restrictive"] = False
    approved: tuple[str, ...] = ()  # Names of indexed documents.
    exclude: tuple[str, ...] = ()  # Patterns of files and folders, as for `Path.match`.


def read_policy(path: Path | str) -> Policy:
    """A key that is not known is an error, since a misspelled rule would pass everything."""
    remedy = "`licet check --example-policy` prints one to start from."
    try:
        policy = msgspec.toml.decode(decode(read_bytes(path), path), type=Policy)
    except msgspec.DecodeError as error:
        raise LicetError(f"The policy {path} is not valid: {error}.", remedy) from error
    if not (policy.deny or policy.require or policy.deny_unusual):
        raise LicetError(f"The policy {path} has no rule, so it would pass anything.", remedy)
    if "" in policy.exclude:
        raise LicetError(f"The policy {path} excludes an empty pattern.", "Remove it.")
    return policy


def example_policy() -> str:
    return files(__package__).joinpath("example.toml").read_text(encoding="utf-8")
