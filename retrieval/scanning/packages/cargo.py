"""Cargo.toml: https://doc.rust-lang.org/cargo/reference/manifest.html."""

import tomllib
from pathlib import Path

from licet.retrieval.scanning.packages.package import Package, read_text, string


def read_crate(folder: Path) -> Package | None:
    """None for the manifest of a bare workspace."""
    package = Package(str(folder), str(folder / "Cargo.toml"), "cargo", folder.name)
    with package.reading("TOML"):
        source = read_text(folder / "Cargo.toml")
        fields = tomllib.loads(source).get("package")
        if not isinstance(fields, dict):
            return None
        package.name = string(fields.get("name")) or folder.name
        package.version = string(fields.get("version"))
        package.private = fields.get("publish") is False
        authors = fields.get("authors")
        listed = filter(None, map(string, authors if isinstance(authors, list) else []))
        package.authors = [author.partition("<")[0] for author in listed]
        if stated := string(fields.get("license")):
            package.stated, package.operator = stated.split("/"), "OR"  # The old "MIT/Apache-2.0".
        if name := string(fields.get("license-file")):
            package.add_named_file(name)
        package.add_field(string(fields.get("description")), "remarks", source)
    return package
