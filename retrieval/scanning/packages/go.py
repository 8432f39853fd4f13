"""Go modules, which declare no license: https://go.dev/ref/mod."""

import re
from collections.abc import Iterator
from pathlib import Path

from licet.retrieval.scanning.packages.package import Package, read_text

# "# path version", which may go on with "=> replacement version".
_VENDORED = re.compile(r"# (\S+)(?: (v\S+))?(?: => \S+(?: (v\S+))?)?")
_MODULE = re.compile(r'^module\s+"?([^\s"]+)', re.MULTILINE)
_CACHED = re.compile(r".+@(v\d+\.\d+\.\d+\S*)")
_ESCAPED_CAPITAL = re.compile(r"!([a-z])")


def read_vendored(folder: Path) -> Iterator[Package]:
    """Yield the modules that vendor/modules.txt lists and that have code here."""
    manifest = folder / "modules.txt"
    listing = Package(str(folder), str(manifest))
    with listing.reading("a list of modules"):
        for line in read_text(manifest).splitlines():
            found = _VENDORED.fullmatch(line.strip())
            if found and (found[2] or found[3]) and (folder / found[1]).is_dir():
                path, version = str(folder / found[1]), found[3] or found[2]
                yield Package(path, str(manifest), "golang", found[1], version)
    if listing.unread:
        yield listing


def is_cached(folder: Path) -> bool:
    """Whether it is a module of the module cache, where an old one has no go.mod."""
    return _CACHED.fullmatch(folder.name) is not None and "mod" in folder.absolute().parts


def read_module(folder: Path) -> Package:
    cached = _CACHED.fullmatch(folder.name)
    manifest = folder / "go.mod"
    package = Package(str(folder), None, "golang", None, cached[1] if cached else None)
    if manifest.is_file():
        package.manifest = str(manifest)
        with package.reading("go.mod"):
            found = _MODULE.search(read_text(manifest))
            package.name = found[1] if found else folder.name
    else:
        escaped = folder.absolute().as_posix().rpartition("/mod/")[2].rpartition("@")[0]
        package.name = _ESCAPED_CAPITAL.sub(lambda it: it[1].upper(), escaped)
    return package
