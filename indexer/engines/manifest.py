"""The one small record that names an index's current generation."""

import os
from dataclasses import dataclass, field
from typing import Annotated

import msgspec

from licet.indexer.engines import failures
from licet.indexer.engines.interface import FORMAT_VERSION, Choices, Counts

GENERATION_PATTERN = "licet-[0-9a-f]{24}"


@dataclass(frozen=True)
class Seal:
    """What a file of a generation held when it was published."""

    size: int
    digest: str


@dataclass(frozen=True, kw_only=True)
class Manifest:
    licet_format: int = FORMAT_VERSION
    generation: Annotated[str, msgspec.Meta(pattern=f"^{GENERATION_PATTERN}$")]
    previous: str | None  # Kept for the readers that opened it.
    counts: Counts
    choices: Choices
    files: dict[str, Seal] = field(default_factory=dict)  # A server checks its own files.


@dataclass(frozen=True)
class _Version:
    """All that the manifests of every format have in common."""

    licet_format: int


def name_generation() -> str:
    """Return a new name, which no seed can make collide with another."""
    return f"licet-{os.urandom(12).hex()}"


def encode_manifest(manifest: Manifest) -> bytes:
    return msgspec.json.format(msgspec.json.encode(manifest, enc_hook=float)) + b"\n"


def is_manifest(content: bytes) -> bool:
    """Whether some version of licet wrote `content`."""
    try:
        msgspec.json.decode(content, type=_Version)
    except ValueError:
        return False
    return True


def decode_manifest(content: bytes, location: str) -> Manifest:
    """Read a manifest, or raise `DamagedIndexError` if it is broken or of a newer format."""
    try:
        version = msgspec.json.decode(content, type=_Version).licet_format
        if 1 <= version <= FORMAT_VERSION:
            return msgspec.json.decode(content, type=Manifest)
    except ValueError as error:
        raise failures.damaged(location, f"its manifest is unreadable ({error})") from error
    if version < 1:
        raise failures.damaged(location, f"its manifest names no known format ({version})")
    raise failures.DamagedIndexError(
        f"The index at {location} has a newer format ({version}) than this licet reads "
        f"({FORMAT_VERSION}).",
        "Upgrade licet, or build it again with `licet index --replace`.",
    )
