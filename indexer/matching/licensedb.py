"""LicenseDB's licenses, and its rules: the other texts by which each license is known."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Literal

from licet.indexer.errors import LicetError
from licet.indexer.reading.reference import reference_files

MatchKind = Literal["text", "notice", "reference", "tag"]
KINDS: tuple[MatchKind, ...] = ("text", "notice", "reference", "tag")
LICENSE_SUFFIX = ".LICENSE"
# The categories of licenses that let anyone use, change and pass on the work.
FREE_CATEGORIES = ("Permissive", "Public Domain")

_DIVIDER = re.compile(r"^--- *$", re.MULTILINE)
# The front matter is YAML, but only flat values and lists are needed, and this is 20 times quicker.
_FIELD = re.compile(r"^(\w+):(.*(?:\n +.*)*)", re.MULTILINE)
# Sentences lose their list markers, so known texts must too. A wrapped "version\n2. " is none.
_MARKER = re.compile(
    r"(^|[\n.:;]|\band|\bor)( *\n[^\w\n(]*)\(?(?:\d{1,2}(?:\.\d{1,2})*[.)]|\d{1,2}(?:\.\d{1,2})+"
    r"|(?:[a-zA-Z]|[ivx]{2,4})[.)])(?=\s+\D)"
)
_ENTITY = re.compile(r"&(?:quot|amp|lt|gt|nbsp|apos);")


@dataclass(frozen=True)
class License:
    """One license or exception of LicenseDB."""

    key: str  # LicenseDB's own, such as "bsd-new".
    spdx: str  # "BSD-3-Clause", or a "LicenseRef-scancode-" id if it is not on the SPDX list.
    name: str
    short_name: str
    category: str  # Such as "Permissive", "Copyleft Limited" or "Proprietary Free".
    is_exception: bool
    is_generic: bool  # It stands for a kind of terms, as "proprietary-license" does, not a text.
    other_ids: tuple[str, ...]

    @property
    def is_listed(self) -> bool:
        """Whether it is on the SPDX license list."""
        return not self.spdx.startswith("LicenseRef-")


@dataclass(frozen=True)
class Entry:
    """One file of LicenseDB."""

    name: str
    fields: dict[str, str]
    text: str

    def value(self, field: str) -> str:
        value = " ".join(self.fields.get(field, "").split())
        return value[1:-1].replace("''", "'") if value[:1] in ("'", '"') else value

    def values(self, field: str) -> list[str]:
        return [item.strip() for item in self.fields.get(field, "").split(" - ")[1:]]

    @property
    def kind(self) -> MatchKind:
        if self.name.endswith(LICENSE_SUFFIX):
            return "text"
        return next((kind for kind in KINDS if f"is_license_{kind}" in self.fields), "reference")

    @property
    def wording(self) -> str:
        """The text as it is matched."""
        return _MARKER.sub(r"\1\2", _ENTITY.sub(" ", self.text))

    def as_license(self) -> License:
        return License(
            self.value("key"),
            self.value("spdx_license_key") or f"LicenseRef-scancode-{self.value('key')}",
            self.value("name"),
            self.value("short_name"),
            self.value("category"),
            "is_exception" in self.fields,
            "is_generic" in self.fields or "is_unknown" in self.fields,
            tuple(self.values("other_spdx_license_keys")),
        )


@cache
def _folder(holds_licenses: bool) -> Path:
    return reference_files()[0].parent.with_name("licenses" if holds_licenses else "rules")


def read_entry(name: str) -> Entry:
    source = (_folder(name.endswith(LICENSE_SUFFIX)) / name).read_text(encoding="utf-8")
    _, front_matter, text = _DIVIDER.split(source, maxsplit=2)
    return Entry(name, dict(_FIELD.findall(front_matter)), text)


def read_entries(*, licenses: bool) -> Iterator[Entry]:
    """Yield the licenses or the rules, by name."""
    names = sorted(path.name for path in _folder(licenses).iterdir())
    return (read_entry(name) for name in names if name.endswith((LICENSE_SUFFIX, ".RULE")))


def read_known(name: str) -> str:
    """Return the text of a LicenseDB file, such as `Match.known` or "mit.LICENSE"."""
    try:
        return read_entry(Path(name).name).text.replace("{{", "").replace("}}", "").strip("\n")
    except (OSError, ValueError) as error:
        raise LicetError(f"LicenseDB has no {name!r}.", "Give a match's `known`.") from error
