"""Findings that were accepted, in a file that is kept under version control."""

import os
import re
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

import msgspec

from licet.indexer.errors import LicetError
from licet.retrieval.saving import replacing

_VERSION = re.compile(r"[-@]v?\d[^/]*(?=/)")


@dataclass(frozen=True, order=True)
class Acceptance:
    """It holds for one file, so that a new package with the same sentence is a new finding."""

    file: str
    rule: str
    fingerprint: str  # Of the sentence's words or, for what is required, of the whole text's.
    text: str  # For whoever reads the file.

    @property
    def key(self) -> tuple[str, str, str]:
        return self.file, self.rule, self.fingerprint


class _Baseline(msgspec.Struct, forbid_unknown_fields=True):
    accepted: list[Acceptance]


def stable_name(file: Path, root: Path, baseline: Path) -> str:
    """Name a file under `root` alike in every checkout and every version of its package."""
    file, root, home = (Path(os.path.abspath(it)) for it in (file, root, baseline.parent))  # noqa: PTH100
    name = file.relative_to(home if file.is_relative_to(home) else root.parent).as_posix()
    return _VERSION.sub("", os.fsencode(name).decode(errors="backslashreplace"))


def read_baseline(path: Path) -> list[Acceptance]:
    try:
        return msgspec.json.decode(path.read_text(encoding="utf-8-sig"), type=_Baseline).accepted
    except FileNotFoundError:
        raise LicetError(
            f"The baseline {path} does not exist.", "Make it with --update-baseline."
        ) from None
    except (msgspec.DecodeError, UnicodeError) as error:
        raise LicetError(
            f"{path} is not a baseline: {error}.", "Mend it, delete it, or give another path."
        ) from error


def save_baseline(path: Path, accepted: Iterable[Acceptance]) -> None:
    encoded = msgspec.json.encode(_Baseline(sorted(set(accepted))))
    with replacing(path) as draft:
        draft.write_bytes(msgspec.json.format(encoded) + b"\n")
