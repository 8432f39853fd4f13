"""A package, as its manifest tells of it."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path

from packageurl import PackageURL

from licet.indexer.errors import LicetError
from licet.indexer.matching.expressions import Operator
from licet.indexer.reading.content import decode, read_bytes
from licet.retrieval.scanning.entries import UnreadFile
from licet.retrieval.scanning.files import Part, TermsFile
from licet.retrieval.scanning.headers import without_years

_FOUND_BY = 30  # Characters. A longer start of a value is likelier to be escaped in its manifest.


@dataclass
class Package:
    path: str
    manifest: str | None = None
    kind: str = ""  # The type of its package URL. Empty for a file that belongs to no package.
    name: str | None = None
    version: str | None = None
    namespace: str | None = None  # Of its package URL, where its name does not hold it.
    private: bool = False
    stated: list[str] = field(default_factory=list)  # Its licenses, as typed.
    operator: Operator = "AND"  # What joins them.
    authors: list[str] = field(default_factory=list)
    files: list[TermsFile] = field(default_factory=list)
    unread: list[UnreadFile] = field(default_factory=list)
    headers: dict[bytes, TermsFile] = field(default_factory=dict)  # The first of each wording.

    @property
    def purl(self) -> str | None:
        if not (self.kind and self.name and self.name.strip("/: ")):
            return None
        namespace, _, name = self.name.strip("/: ").replace(":", "/").rpartition("/")
        return str(PackageURL(self.kind, namespace or self.namespace, name, self.version))

    def add_named_file(self, name: str) -> None:
        """Take a file that the manifest names as the license, unless it lies outside."""
        path = Path(self.path, name)
        if Path(name).is_absolute() or ".." in Path(name).parts:
            problem = f"{self.manifest} names a license file outside the package, {name}."
            self.unread.append(UnreadFile(str(self.manifest), problem))
        else:
            self.files.append(TermsFile(str(path)))

    def add_field(self, value: str | None, part: Part, source: str) -> None:
        """Take some text of the manifest, whose whole `source` gives its line."""
        if value:
            line = source.count("\n", 0, max(source.find(value[:_FOUND_BY]), 0))
            text = "\n" * line + value.replace("\0", " ")
            self.files.append(TermsFile(str(self.manifest), part, text.encode(errors="replace")))

    def add_header(self, header: TermsFile | None) -> None:
        if header:
            self.headers.setdefault(without_years(header), header)

    @contextmanager
    def reading(self, kind: str) -> Iterator[None]:
        """Note a manifest that cannot be read, so that the package is still listed."""
        try:
            yield
        except LicetError as error:
            self.unread.append(UnreadFile(str(self.manifest), error.problem))
        except (ValueError, SyntaxError, RecursionError) as error:
            problem = f"{self.manifest} cannot be read as {kind} ({error})."
            self.unread.append(UnreadFile(str(self.manifest), problem))


def is_installed(path: str) -> bool:
    """Whether a package is somebody else's, though its manifest may call it private."""
    return not {"node_modules", "vendor"}.isdisjoint(Path(path).absolute().parts)


def as_text(data: bytes, path: Path | str) -> str:
    """Manifests are UTF-8 by their specifications, and detecting that is a tenth of a scan."""
    if b"\0" not in data:
        with suppress(UnicodeDecodeError):
            return data.decode("utf-8-sig")
    return decode(data, path)


def read_text(path: Path | str) -> str:
    return as_text(read_bytes(path), path)


def string(value: object) -> str | None:
    """Return a manifest's value if it is text that is not blank."""
    return (value.strip() or None) if isinstance(value, str) else None
