"""Python's core metadata: https://packaging.python.org/specifications/core-metadata/."""

import csv
import os
import re
from collections.abc import Iterator
from email.parser import HeaderParser
from pathlib import Path

from licet.indexer.errors import LicetError
from licet.indexer.matching import parse_expression
from licet.retrieval.scanning.files import TermsFile, is_source, part_to_read
from licet.retrieval.scanning.packages.package import Package, read_text

METADATA_FOLDERS = (".dist-info", ".egg-info")

_LICENSE_FIELD = re.compile(r"^License:(.*(?:\n[ \t].*)*)", re.MULTILINE)
_FILE = re.compile(r"(?:LICEN[CS]E|COPYING)(?:\.\w+)?")  # Some packages name the file instead.
_FOLDED = re.compile(r"^(?: {7}\|| {8})", re.MULTILINE)
# A classifier that names a kind of license, under which others name one.
_NO_LICENSE = ("", "UNKNOWN", "OSI Approved", "DFSG approved", "Freely Distributable")
_LONGEST_NAME = 100


def read_installed(path: Path) -> Package:
    """Read a .dist-info or an .egg-info, which may be a file."""
    is_egg = path.name.endswith(".egg-info")
    manifest = path if path.is_file() else path / ("PKG-INFO" if is_egg else "METADATA")
    package = Package(str(path), str(manifest), "pypi", path.stem.partition("-")[0])
    with package.reading("metadata"):
        for name in fill_in(package, read_text(manifest)):
            # Any other name is found where the folder is walked.
            if (path / name).is_file() and ".." not in name and not part_to_read(name, at_top=True):
                package.add_named_file(name)
    return package


def fill_in(package: Package, metadata: str) -> list[str]:
    """Take a package's fields from its metadata, and return the license files that it names."""
    metadata = metadata.replace("\r\n", "\n")
    head, _, description = metadata.partition("\n\n")
    fields = HeaderParser().parsestr(head)
    package.name = str(fields.get("Name", "")).strip() or package.name
    package.version = str(fields.get("Version", "")).strip() or None
    package.authors = [
        str(fields.get(name, "")).partition("<")[0] for name in ("Author", "Author-email")
    ]
    classifiers = [
        name
        for classifier in map(str, fields.get_all("Classifier", []))
        if classifier.startswith("License ::")
        and (name := classifier.rpartition("::")[2].strip()) not in _NO_LICENSE
    ]
    found = _LICENSE_FIELD.search(head)
    typed = found[1].strip() if found else ""
    is_name = "\n" not in typed and len(typed) <= _LONGEST_NAME and typed not in _NO_LICENSE
    if expression := str(fields.get("License-Expression", "")).strip():
        package.stated = [expression]
    elif is_name and (parse_expression(typed) or not (classifiers or _FILE.fullmatch(typed))):
        package.stated = [typed]
    else:
        package.stated = classifiers

    manifest = str(package.manifest)
    if found and typed not in (*_NO_LICENSE, *package.stated):
        text = "\n" * head.count("\n", 0, found.start()) + _FOLDED.sub("", found[1])
        package.files.append(TermsFile(manifest, "whole", text.encode()))
    if classifiers and package.stated != classifiers:
        lines = (it for it in head.split("\n") if it.endswith(tuple(classifiers)) and "::" in it)
        package.add_field("\n\n".join(it.partition(": ")[2] for it in lines), "header", head)
    package.add_field(str(fields.get("Summary", "")).strip(), "remarks", head)
    text = "\n" * (head.count("\n") + 2) + description
    package.files.append(TermsFile(manifest, "sections", text.encode()))
    return [str(name).strip() for name in fields.get_all("License-File", [])]


def installed_files(path: Path) -> Iterator[str]:
    """Yield the files that a .dist-info's package put beside it, which may hold terms."""
    try:
        lines = read_text(path / "RECORD").splitlines()
        names = [row[0] for row in csv.reader(it for it in lines if ".pyc," not in it) if row]
    except (LicetError, csv.Error):
        return  # They are then entries of their own.
    folder = str(path.parent)
    for name in names:
        if is_source(name) or part_to_read(name, at_top=True):
            yield os.path.normpath(f"{folder}/{name}")
