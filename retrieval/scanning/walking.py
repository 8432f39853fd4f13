"""Find the packages under some folders, and give each the files that may hold its terms."""

import os
from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from licet.indexer.errors import LicetError
from licet.indexer.reading import UnreadableFile
from licet.indexer.reading.content import STDIN
from licet.indexer.reading.corpus import SKIPPED_FOLDERS
from licet.indexer.reading.vocabulary import word_set
from licet.retrieval.scanning.entries import UnreadFile
from licet.retrieval.scanning.files import Part, TermsFile, is_manual, is_source, part_to_read
from licet.retrieval.scanning.headers import find_header, read_head, without_years
from licet.retrieval.scanning.packages import cargo, debian, go, npm, python
from licet.retrieval.scanning.packages.archives import ARCHIVES, read_archive
from licet.retrieval.scanning.packages.package import Package, is_installed, read_text

_MANIFESTS = word_set("package.json Cargo.toml go.mod")


class _Folder(NamedTuple):
    path: Path
    root: Path
    owner: Package | None = None
    below: str = ""  # Its path from its owner's folder or else from the root, with a last "/".
    installed: bool = False  # It is within a dependency, and not the user's own project.


def find_packages(
    paths: Sequence[Path], exclude: Sequence[str], skip: Sequence[Path] = ()
) -> list[Package]:
    """Return the packages, and a `Package` of no kind for each other file, in the order found."""
    for path in paths:
        if str(path) != STDIN and not os.path.exists(path):  # noqa: PTH110 (it never raises)
            raise UnreadableFile(path, "does not exist", "Check the path.")
    if "" in exclude or "." in exclude:
        raise LicetError("A pattern to exclude is empty.", "Give one such as `*/test`.")
    walk = _Walk(exclude, skip)
    for path in dict.fromkeys(paths):
        if str(path) != STDIN and path.is_dir():
            walk.add_tree(path)
        else:
            walk.add_named_file(path)
    return walk.packages


class _Walk:
    def __init__(self, exclude: Sequence[str], skip: Sequence[Path]) -> None:
        self._skipped = set(map(os.path.realpath, skip))
        self.packages: list[Package] = []
        self._exclude = exclude
        self._seen: set[str] = set()  # The real paths of folders, archives and files in no package.
        self._listed: dict[str, Package] = {}  # Paths that a manifest elsewhere gives to a package.
        self._links: list[_Folder] = []
        self._loose_headers: dict[Path, dict[bytes, TermsFile]] = {}  # In no package, by folder.

    def add_named_file(self, path: Path) -> None:
        if path.name in _MANIFESTS and (package := self._read_manifest(path.parent, {path.name})):
            self.packages.append(package)
            folder = _Folder(path.parent, path.parent, package)
            for file in sorted(filter(Path.is_file, path.parent.iterdir())):
                if not file.name.lower().endswith(ARCHIVES):
                    self._add_file(file.name, folder)
        elif not self._is_new(path):
            return
        elif path.name.lower().endswith(ARCHIVES):
            self.packages += read_archive(str(path))
        elif path.name == "copyright" and debian.is_debian(path.parent):
            self.packages.append(debian.read_debian(path.parent))
        else:
            is_readme = path.name.lower().startswith("readme")
            self._add_alone(path, "sections" if is_readme else "whole")

    def add_tree(self, root: Path) -> None:
        # Links wait, so that a package is listed where it really is if that is under the root too.
        self._links.append(_Folder(root, root))
        while self._links:
            pending = [self._links.pop(0)]
            while pending:
                pending += reversed(list(self._visit(pending.pop())))

    def _is_new(self, path: Path) -> bool:
        real = os.path.realpath(path)
        is_new = real not in self._seen
        self._seen.add(real)
        return is_new

    def _is_excluded(self, path: Path) -> bool:
        return any(path.match(pattern) for pattern in self._exclude)

    def _visit(self, folder: _Folder) -> Iterator[_Folder]:
        path = folder.path
        if not self._is_new(path):
            return
        try:
            entries = sorted(os.scandir(path), key=lambda entry: entry.name)
        except OSError as error:
            problem = f"{path} cannot be opened ({error.strerror})."
            self.packages.append(Package(str(path), unread=[UnreadFile(str(path), problem)]))
            return
        names = {entry.name for entry in entries}
        if package := self._package_at(folder, names):
            installed = folder.installed or package.kind != "npm" or npm.is_installed(path)
            folder = _Folder(path, folder.root, package, "", installed)
            if self._is_excluded(Path(package.manifest or path)):
                folder = folder._replace(owner=Package(str(path)))  # Its files go unread.
            else:
                self.packages.append(package)
        elif folder.below == "node_modules/" or path.name in ("site-packages", "dist-packages"):
            folder = _Folder(path, folder.root)
        if any(name.endswith(".dist-info") for name in names):
            folder = folder._replace(installed=True)
        self._list_members(path, names)
        for entry in entries:
            if is_source(entry.name) and entry.is_file(follow_symlinks=False):
                self._add_source(entry.path, folder)
                continue
            child = path / entry.name
            if entry.name in SKIPPED_FOLDERS or self._is_excluded(child):
                continue
            if not os.path.isdir(entry):  # noqa: PTH112 (it never raises)
                self._add_file(entry.name, folder, beside=names)
            elif entry.is_symlink():
                self._follow(folder._replace(path=child, below=f"{folder.below}{entry.name}/"))
            else:
                yield folder._replace(path=child, below=f"{folder.below}{entry.name}/")

    def _follow(self, link: _Folder) -> None:
        real = Path(os.path.realpath(link.path))
        if Path(os.path.realpath(link.path.parent)).is_relative_to(real):
            return
        self._links.append(link)
        if ".pnpm" in real.parts and npm.is_installed(real):
            # pnpm links a package's dependencies beside it, maybe outside the root.
            beside = next(it for it in real.parents if it.name == "node_modules")
            shown = beside if link.root.is_absolute() else Path(os.path.relpath(beside))
            self._links.append(_Folder(shown, link.root))

    def _list_members(self, path: Path, names: set[str]) -> None:
        """Read the lists that say which package a file or folder below this one belongs to."""
        if "modules.txt" in names and path.absolute().name == "vendor":
            self._listed |= {os.path.normpath(it.path): it for it in go.read_vendored(path)}
            if unreadable := self._listed.get(os.path.normpath(path)):
                self.packages.append(unreadable)
        for name in sorted(name for name in names if name.endswith(python.METADATA_FOLDERS)):
            package = python.read_installed(path / name)
            self._listed |= dict.fromkeys(python.installed_files(path / name), package)
            self._listed[os.path.normpath(path / name)] = package

    def _package_at(self, folder: _Folder, names: set[str]) -> Package | None:
        path = folder.path
        if listed := self._listed.get(os.path.normpath(path)):
            return listed
        if path.name.endswith(python.METADATA_FOLDERS):
            return python.read_installed(path)
        if "copyright" in names and debian.is_debian(path):
            return debian.read_debian(path)
        package = self._read_manifest(path, names)
        # A real node_modules lies at the top of its package. One further down is a test's.
        is_dependency = folder.owner is None and npm.is_installed(path.absolute())
        if package is None or package.kind == "golang" or is_dependency:
            return package
        if not package.manifest:
            return None
        # A dependency's subfolders have manifests for bundlers and tests, which are not packages.
        if folder.installed and (package.kind == "npm" or folder.owner is None):
            usual = folder.owner.stated if folder.owner else []
            return package if package.name and package.stated not in ([], usual) else None
        return package if package.name or package.stated or package.unread else None

    def _read_manifest(self, path: Path, names: set[str]) -> Package | None:
        if npm.is_installed(path.absolute()):
            package = (
                npm.read_npm(path) if "package.json" in names else Package(str(path), None, "npm")
            )
            package.name = package.name or npm.installed_name(path.absolute())
            return package if names else None
        if "Cargo.toml" in names and (crate := cargo.read_crate(path)):
            return crate
        if "go.mod" in names or go.is_cached(path):
            return go.read_module(path)
        return npm.read_npm(path) if "package.json" in names else None

    def _add_file(self, name: str, folder: _Folder, beside: Collection[str] = ()) -> None:
        path, owner = folder.path / name, folder.owner
        if name.lower().endswith(ARCHIVES):
            if self._is_new(path):
                self.packages += read_archive(str(path))
            return
        listed = self._listed.get(os.path.normpath(path)) if self._listed else None
        if listed and listed.path == str(path):  # An .egg-info that is one file.
            self.packages.append(listed)
            return
        at_top = not folder.below or (owner is None and listed is None)
        part = part_to_read(folder.below + name, at_top=at_top)
        # A pipe or a device would never end. A broken link is read, so that it is reported.
        if part is None or (path.exists() and not path.is_file()):
            return
        if self._skipped and os.path.realpath(path) in self._skipped:
            return
        if owner := listed or owner:
            # What else lies beside a Debian package's copyright file is its manual.
            is_skipped = owner.kind == "deb" and part != "whole"
            if not is_skipped and all(file.path != str(path) for file in owner.files[:12]):
                owner.files.append(TermsFile(str(path), part))
        elif part == "sections" and folder.below and is_manual(name, beside):
            return
        elif self._is_new(path):
            self._add_alone(path, part)

    def _add_source(self, path: str, folder: _Folder) -> None:
        owner = self._listed.get(os.path.normpath(path), folder.owner)
        # The user's own private project is under whatever terms it likes.
        if owner and (owner.kind == "deb" or (owner.private and not is_installed(owner.path))):
            return
        header = find_header(path, read_head(path))
        if header is None:
            return
        wording = without_years(header)
        known = owner.headers if owner else self._loose_headers.setdefault(folder.path, {})
        if wording not in known and not self._is_excluded(Path(path)):
            known[wording] = header
            if owner is None:
                self.packages.append(Package(path, files=[header]))

    def _add_alone(self, path: Path, part: Part) -> None:
        if path.name == "copyright":
            with suppress(LicetError):  # Reading it again reports that.
                if debian.is_machine_readable(read_text(path)):
                    self.packages.append(debian.read_debian(path.parent))
                    return
        self.packages.append(Package(str(path), files=[TermsFile(str(path), part)]))
