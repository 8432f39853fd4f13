"""Wheels and JAR files, read in memory."""

import io
import re
import zipfile
import zlib
from collections.abc import Iterator
from email.parser import HeaderParser
from pathlib import Path, PurePosixPath
from xml.etree import ElementTree

from licet.indexer.reading import limits
from licet.retrieval.scanning.entries import UnreadFile
from licet.retrieval.scanning.files import TermsFile, is_source, part_to_read
from licet.retrieval.scanning.headers import HEAD_BYTES, find_header
from licet.retrieval.scanning.packages import python
from licet.retrieval.scanning.packages.package import Package, as_text, read_text, string

_JAVA = (".jar", ".war", ".ear", ".aar")
ARCHIVES = (".whl", *_JAVA)
_DEEPEST = 3  # A library in a web application in an enterprise application.
_MOST_PARENTS = 10
_POM = re.compile(r"META-INF/maven/([^/]+)/([^/]+)/pom\.xml")
_VERSIONED = re.compile(r"(.+?)-(\d.*)")
_BUNDLE_LICENSE = re.compile(r'\s*(?:"([^"]*)"|([^;,]+))(?:;(?:"[^"]*"|[^,])*)?,?')
_FAULTS = (OSError, EOFError, ValueError, RuntimeError, zipfile.BadZipFile, zlib.error)


def read_archive(path: str, data: bytes | None = None, depth: int = 1) -> list[Package]:
    """Return the archive's package, and then those that it holds."""
    is_wheel = path.lower().endswith(".whl")
    package = Package(path, path, "pypi" if is_wheel else "maven")
    stem = PurePosixPath(path.replace("\\", "/")).stem
    named = _VERSIONED.fullmatch(stem)
    package.name, package.version = named.groups() if named else (stem, None)
    others: list[Package] = []
    with package.reading("an archive"):
        try:
            with zipfile.ZipFile(path if data is None else io.BytesIO(data)) as opened:
                archive = _Archive(opened, path)
                package.files += archive.terms_files()
                for name in filter(is_source, archive.names):
                    package.add_header(find_header(archive.path(name), archive.head(name)))
                if is_wheel:
                    _read_wheel(archive, package)
                else:
                    others += _read_jar(archive, package, beside=data is None)
                    others += _read_nested(archive, package, depth)
        except _FAULTS as error:
            raise ValueError(error) from error
    if not is_wheel and ":" not in str(package.name):
        package.kind = "generic"  # A Maven package URL needs the group.
    return [package, *others]


class _Archive:
    def __init__(self, opened: zipfile.ZipFile, path: str) -> None:
        self._opened, self._path = opened, path
        self._unpacked = 0
        self.names = sorted({it.filename for it in opened.infolist() if not it.is_dir()})

    def path(self, name: str) -> str:
        return f"{self._path}!/{name}"

    def read(self, name: str) -> bytes:
        self._unpacked += self._opened.getinfo(name).file_size
        limits.require_size(
            self._path, self._unpacked, limits.MAX_UNPACKED_BYTES, what="unpacks to"
        )
        return self._opened.read(name)

    def text(self, name: str) -> str:
        return as_text(self.read(name), self.path(name))

    def terms_files(self) -> Iterator[TermsFile]:
        for name in self.names:
            folder = name.rpartition("/")[0]
            at_top = folder in ("", "META-INF") or folder.endswith(".dist-info")
            if "/services/" not in name and (part := part_to_read(name, at_top=at_top)):
                yield TermsFile(self.path(name), part, self.read(name))

    def head(self, name: str) -> bytes:
        with self._opened.open(name) as member:
            return member.read(HEAD_BYTES)


def _read_wheel(archive: _Archive, package: Package) -> None:
    found = [name for name in archive.names if re.fullmatch(r"[^/]+\.dist-info/METADATA", name)]
    if not found:
        raise ValueError("it has no METADATA")
    package.manifest = archive.path(found[0])
    python.fill_in(package, archive.text(found[0]))


def _read_jar(archive: _Archive, package: Package, *, beside: bool) -> Iterator[Package]:
    """Fill in `package`, and yield the libraries that were shaded into it."""
    poms = [found for name in archive.names if (found := _POM.fullmatch(name))]
    own = next((it for it in poms if it[2] == package.name), poms[0] if len(poms) == 1 else None)
    for pom in poms:
        path = archive.path(pom[0])
        target = package if pom is own else Package(path.rpartition("/")[0], kind="maven")
        target.manifest, target.name = path, f"{pom[1]}:{pom[2]}"
        with target.reading("XML"):
            _fill_in_pom(target, archive.text(pom[0]))
        if target is not package:
            yield target
    # Maven's local repository keeps the POM next to the JAR.
    sibling = Path(package.path).with_suffix(".pom")
    if beside and not package.stated and sibling.is_file():
        package.manifest = str(sibling)
        with package.reading("XML"):
            _fill_in_pom(package, read_text(sibling))
            _inherit_licenses(package, sibling)
    if not package.stated and (name := "META-INF/MANIFEST.MF") in archive.names:
        unwrapped = re.sub(r"\r?\n ", "", archive.text(name))
        stated = str(HeaderParser().parsestr(unwrapped).get("Bundle-License", ""))
        parts = [(quoted or bare).strip() for quoted, bare in _BUNDLE_LICENSE.findall(stated)]
        if parts and own is None:
            package.manifest = archive.path(name)
        # A comma parts addresses, but is also in "Apache License, Version 2.0".
        package.stated = parts if len(parts) < 2 or all("://" in it for it in parts) else [stated]


def _fill_in_pom(package: Package, source: str) -> None:
    project = _parse(source)

    def inherited(name: str) -> str | None:
        value = string(
            project.findtext(f"{{*}}{name}") or project.findtext(f"{{*}}parent/{{*}}{name}")
        )
        return None if value is None or "${" in value else value

    if (group := inherited("groupId")) and (artifact := inherited("artifactId")):
        package.name = f"{group}:{artifact}"
    package.version = inherited("version") or package.version
    # Maven's model says that "the user can select any of them".
    package.stated, package.operator = _licenses(project), "OR"
    for comments in project.findall("{*}licenses/{*}license/{*}comments"):
        package.add_field(string(comments.text), "remarks", source)


def _licenses(project: ElementTree.Element) -> list[str]:
    names = (
        string(it.findtext("{*}name")) or string(it.findtext("{*}url"))
        for it in project.findall("{*}licenses/{*}license")
    )
    return list(filter(None, names))


def _inherit_licenses(package: Package, pom: Path) -> None:
    """Follow a POM's parents through the local repository that it lies in."""
    depth = str(package.name).partition(":")[0].count(".") + 3
    for repository in pom.absolute().parents[depth : depth + 1]:
        project = _parse(read_text(pom))
        for _ in range(_MOST_PARENTS):
            group, artifact, version = (
                string(project.findtext(f"{{*}}parent/{{*}}{it}")) or ""
                for it in ("groupId", "artifactId", "version")
            )
            pom = repository.joinpath(
                *group.split("."), artifact, version, f"{artifact}-{version}.pom"
            )
            if package.stated or not pom.is_file():
                return
            package.stated = _licenses(project := _parse(read_text(pom)))


def _parse(pom: str) -> ElementTree.Element:
    return ElementTree.fromstring(pom.lstrip())


def _read_nested(archive: _Archive, package: Package, depth: int) -> Iterator[Package]:
    for name in archive.names:
        # An Android library keeps its own code in classes.jar.
        if name.lower().endswith(_JAVA) and name != "classes.jar":
            path = archive.path(name)
            if depth < _DEEPEST:
                yield from read_archive(path, archive.read(name), depth + 1)
            else:
                problem = f"{path} lies more than {_DEEPEST} archives deep."
                package.unread.append(UnreadFile(path, problem))
