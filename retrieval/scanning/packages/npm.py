"""package.json: https://docs.npmjs.com/cli/configuring-npm/package-json."""

import re
from pathlib import Path

import msgspec

from licet.retrieval.scanning.packages.package import Package, read_text, string

_POINTER = re.compile(r"(?i)SEE LICEN[CS]E IN <?(?!https?:)(.+?)>?")
_ON_TERMS = re.compile(
    r"(?i)(?:licen[cs](?:es?|ing)|eula|terms|legal)(?:[-_]?(?:text|of|url|not)|$)"
)


def read_npm(folder: Path) -> Package:
    package = Package(str(folder), str(folder / "package.json"), "npm")
    with package.reading("JSON"):
        source = read_text(folder / "package.json")
        fields = msgspec.json.decode(source, type=dict[str, object])
        package.name, package.version = string(fields.get("name")), string(fields.get("version"))
        package.private = fields.get("private") is True
        # Old packages list objects, and npm reads a list as a choice.
        package.stated = _values(fields.get("license") or fields.get("licenses"), "type", "url")
        package.operator = "OR"
        package.authors = _values(fields.get("author"), "name")
        for stated in package.stated:
            if pointer := _POINTER.fullmatch(stated):
                package.add_named_file(pointer[1])
        package.add_field(string(fields.get("description")), "remarks", source)
        for key in filter(_ON_TERMS.match, fields):
            others = [it for it in _values(fields[key], "type") if it not in package.stated]
            package.add_field("\n\n".join(others), "whole", source)
    return package


def points_to_file(stated: str) -> bool:
    return _POINTER.fullmatch(stated) is not None


def is_installed(folder: Path) -> bool:
    parent = folder.parent.parent if folder.parent.name.startswith("@") else folder.parent
    return parent.name == "node_modules" and not folder.name.startswith((".", "@"))


def installed_name(folder: Path) -> str:
    scope = folder.parent.name
    return f"{scope}/{folder.name}" if scope.startswith("@") else folder.name


def _values(field: object, *keys: str) -> list[str]:
    """Return the text of a field that may be text, an object or a list of either."""
    values = []
    for item in field if isinstance(field, list) else [field]:
        options = [item.get(key) for key in keys] if isinstance(item, dict) else [item]
        values += list(filter(None, map(string, options)))[:1]
    return values
