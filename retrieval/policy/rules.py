"""A policy, and the TOML file that holds it."""

from importlib.resources import files
from pathlib import Path
from typing import Literal, TypeVar

import msgspec

from licet.indexer.errors import LicetError
from licet.indexer.reading.content import decode, read_bytes
from licet.indexer.records import Party, Stance
from licet.indexer.topics.family import family

_Name = TypeVar("_Name", bound=str)


def listed(value: _Name | tuple[_Name, ...]) -> tuple[_Name, ...]:
    return value if isinstance(value, tuple) else (value,)


class Rule(msgspec.Struct, frozen=True, forbid_unknown_fields=True, kw_only=True):
    """It names a topic, a license or a category. A stance or party left out stands for any."""

    topic: str = ""
    stance: Stance | tuple[Stance, ...] = ()
    party: Party | None = None
    license: str | tuple[str, ...] = ()  # SPDX ids or LicenseDB keys.
    category: str | tuple[str, ...] = ()  # LicenseDB's.
    reason: str = ""

    def __post_init__(self) -> None:
        if sum(map(bool, (self.topic, self.license, self.category))) != 1:
            raise ValueError("a rule names exactly one of `topic`, `license` and `category`")
        if not self.topic and (self.stance or self.party):
            raise ValueError("only a rule on a `topic` has a `stance` or a `party`")

    @property
    def stances(self) -> tuple[Stance, ...]:
        return listed(self.stance)

    def covers(self, topic: str | None) -> bool:
        return topic in family(self.topic)

    def takes(self, stance: Stance) -> bool:
        return not self.stances or stance in self.stances

    def binds(self, party: Party | None) -> bool:
        return self.party in (None, party) or party == "either"

    def fits(self, topic: str | None, stance: Stance, party: Party | None) -> bool:
        return self.covers(topic) and self.takes(stance) and self.binds(party)

    def __str__(self) -> str:
        return " ".join(filter(None, (self.party, "/".join(self.stances), self.topic)))


class Requirement(Rule, frozen=True, kw_only=True):
    allow_conditions: bool = False

    def __post_init__(self) -> None:
        if not self.topic:
            raise ValueError("only a `topic` can be required; list licenses in `approved`")
        Rule.__post_init__(self)


class Policy(msgspec.Struct, frozen=True, forbid_unknown_fields=True, kw_only=True):
    deny: tuple[Rule, ...] = ()
    require: tuple[Requirement, ...] = ()
    deny_unusual: bool | Literal["restrictive"] = False
    deny_unapproved: bool = False
    approved: tuple[str, ...] = ()  # SPDX ids, LicenseDB keys, or names of indexed documents.
    exclude: tuple[str, ...] = ()  # Patterns of files and folders, as for `Path.match`.

    @property
    def topic_rules(self) -> tuple[Rule, ...]:
        return tuple(rule for rule in (*self.deny, *self.require) if rule.topic)


def read_policy(path: Path | str) -> Policy:
    """A key that is not known is an error, since a misspelled rule would pass everything."""
    remedy = "`licet check --example-policy` prints one to start from."
    try:
        policy = msgspec.toml.decode(decode(read_bytes(path), path), type=Policy)
    except msgspec.DecodeError as error:
        raise LicetError(f"The policy {path} is not valid: {error}.", remedy) from error
    if not (policy.deny or policy.require or policy.deny_unusual or policy.deny_unapproved):
        if policy.approved:
            remedy = "To fail what it does not approve, add `deny_unapproved = true`."
        raise LicetError(f"The policy {path} has no rule, so it would pass anything.", remedy)
    if "" in policy.exclude:
        raise LicetError(f"The policy {path} excludes an empty pattern.", "Remove it.")
    return policy


def example_policy(kind: Literal["product", "buyer"] = "product") -> str:
    return files(__package__).joinpath(f"{kind}.toml").read_text(encoding="utf-8")
