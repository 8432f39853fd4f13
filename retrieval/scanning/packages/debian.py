"""Debian's copyright files: https://www.debian.org/doc/packaging-manuals/copyright-format/1.0/."""

import re
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from pathlib import Path

from licet.indexer.errors import LicetError
from licet.indexer.matching import Expression, parse_expression
from licet.indexer.matching.expressions import join
from licet.retrieval.scanning.files import TermsFile
from licet.retrieval.scanning.packages.package import Package, read_text

_FORMAT = re.compile(r"\s*Format(?:-Specification)?:")
_FIELD = re.compile(r"^([A-Za-z][\w-]*):(.*(?:\n[ \t].*)*)", re.MULTILINE)
_NOT_TERMS = re.compile(r"(?i)format|upstream-|source|files|name|maintainer|authors?$")
_EMPTY_LINE = re.compile(r"^[ \t]+\.[ \t]*$", re.MULTILINE)
_INSTALLED = re.compile(r"^Package: (\S+)\n(?:.+\n)*?Version: (\S+)", re.MULTILINE)
_CHANGELOG = re.compile(r"(\S+) \((\S+)\)")
_SYSTEM = re.compile(r'^ID="?([\w.-]+)', re.MULTILINE)
# The format's own short names, where they are not SPDX's.
_SHORT_NAMES = {
    "expat": "MIT",
    "artistic": "Artistic-1.0-Perl",
    "perl": "Artistic-1.0-Perl OR GPL-1.0-or-later",
    "gpl": "GPL-1.0-or-later",
    "lgpl": "LGPL-2.0-or-later",
    "public-domain": "LicenseRef-scancode-public-domain",
}


def is_debian(folder: Path) -> bool:
    """Whether a file called "copyright" in this folder is a Debian package's."""
    return folder.name == "debian" or folder.absolute().parts[-3:-1] == ("share", "doc")


def is_machine_readable(text: str) -> bool:
    return _FORMAT.match(text) is not None


def read_debian(folder: Path) -> Package:
    folder, manifest = folder.absolute(), folder / "copyright"
    package = Package(str(manifest.parent), str(manifest), "deb", folder.name, namespace="debian")
    if folder.name == "debian":
        entry = _CHANGELOG.match(_text_if_any(folder / "changelog"))
        package.name, package.version = entry.groups() if entry else (folder.parent.name, None)
    elif is_debian(folder) and len(folder.parents) > 3:
        package.namespace, versions = _system(folder.parents[3])
        package.version = versions.get(folder.name)
    with package.reading("a copyright file"):
        text = read_text(manifest)
        package.files.append(
            TermsFile(str(manifest), "debian" if is_machine_readable(text) else "whole")
        )
        if is_machine_readable(text):
            package.stated = [str(it) for it in _declared(text)]
    return package


@lru_cache(8)
def _system(root: Path) -> tuple[str, dict[str, str]]:
    """Return the name of the system that is installed under `root`, and its packages' versions."""
    name = _SYSTEM.search(_text_if_any(root / "usr/lib/os-release"))
    versions = dict(_INSTALLED.findall(_text_if_any(root / "var/lib/dpkg/status")))
    return name[1] if name else "debian", versions


def _text_if_any(path: Path) -> str:
    with suppress(LicetError):
        return read_text(path)
    return ""


def _declared(text: str) -> Iterator[Expression]:
    """Yield the licenses of the files. One with a name of its own is known by its text alone."""
    for stanza in re.split(r"\n\s*\n", text):
        fields = {name.lower(): value for name, value in _FIELD.findall(stanza)}
        label = fields.get("license", "").partition("\n")[0]
        if ("files" in fields or "format" in fields) and (expression := parse_label(label)):
            yield expression


def parse_label(label: str) -> Expression | None:
    """Read short names, where "and" binds before "or" and a comma loosens what follows it."""
    first, *rest = re.split(r",\s*(and|or)\s", label.strip().lower())
    whole = _parse_names(first)
    for operator, names in zip(rest[::2], rest[1::2], strict=True):
        part = _parse_names(names)
        whole = whole and part and join("OR" if operator == "or" else "AND", (whole, part))
    return whole


def _parse_names(names: str) -> Expression | None:
    def spdx(found: re.Match[str]) -> str:
        name, later = found[1], found[2]
        options = (_SHORT_NAMES.get(name, ""), f"{name}.0{later}", name + later)
        known = next(filter(None, map(parse_expression, options)), None)
        return f"({known})" if known and name not in ("and", "or") else found[0]

    # An exception's name is free text, and leaving it out claims no more than the license gives.
    return parse_expression(
        re.sub(r"([\w.-]+)(\+?)", spdx, re.sub(r" with .*?exception", "", names))
    )


def terms_and_holders(text: str) -> tuple[str, list[str]]:
    """Return the file with only its licenses' texts and comments left, and its copyright lines."""
    holders: list[str] = []
    described = {
        value.partition("\n")[0].strip().lower()
        for name, value in _FIELD.findall(text)
        if name.lower() == "license" and "\n" in value
    }

    def rewrite(field: re.Match[str]) -> str:
        name, (first, newline, rest) = field[1].lower(), field[2].partition("\n")
        if name == "copyright":
            holders.extend(filter(None, (line.strip(" \t.") for line in field[2].split("\n"))))
        if name == "copyright" or _NOT_TERMS.match(name):
            return "\n" * field[2].count("\n")
        if name == "license":
            names = re.split(r",?\s+(?:and|or)\s+", first.strip().lower())
            is_known = all(it in described or parse_label(it) for it in names)
            first = (
                ""
                if is_known or first.strip().lower() in described
                else field[0].partition("\n")[0]
            )
        return first + newline + _EMPTY_LINE.sub("", rest)

    terms = _FIELD.sub(rewrite, text)
    marked = re.compile(r"(?i)copyright|©|\(c\)")
    return terms, [it if marked.match(it) else f"Copyright {it}" for it in holders]
