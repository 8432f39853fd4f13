"""Findings that were accepted, in a file that is kept under version control."""

import os
import re
from collections.abc import Iterable, Sequence
from pathlib import Path

import msgspec
from packageurl import PackageURL
from xxhash import xxh3_128_hexdigest

from licet.indexer.errors import LicetError
from licet.retrieval.policy.findings import Finding
from licet.retrieval.policy.sentences import wording
from licet.retrieval.saving import replacing
from licet.retrieval.scanning.entries import ScanEntry

# Only a dotted number that ends a folder's name is a version: "auth-2fa" is not "auth".
_VERSION = re.compile(
    r"[-@]v?\d+(?:\.\d+)+(?:[-.+]?(?:a|b|rc|alpha|beta|dev|post)\.?\d+)*(?:\.dist-info)?(?=/)"
)


class Acceptance(msgspec.Struct, frozen=True, order=True, kw_only=True):
    """It holds in one package, or for one file that is in none."""

    # A package URL with no version. Empty outside a package, and absent if licet 0.1 wrote it.
    package: str | msgspec.UnsetType = msgspec.UNSET
    file: str  # From the package's folder, or else from the baseline's.
    rule: str
    fingerprint: str  # Of the sentence, the license's id or, for what is missing, all the terms.
    text: str  # For whoever reads the file.

    @property
    def key(self) -> tuple[object, ...]:
        return self.package, self.file, self.rule, self.fingerprint


class _Baseline(msgspec.Struct, forbid_unknown_fields=True):
    accepted: list[Acceptance]


class Names:
    """Names files alike in every checkout, and in every version of their package."""

    def __init__(self, baseline: Path, roots: Sequence[Path]) -> None:
        self._bases = [_absolute(baseline).parent, *(_absolute(root).parent for root in roots)]

    def of_file(self, path: str, package: str | None = None) -> str:
        file = _absolute(path)
        base = next(filter(file.is_relative_to, self._bases), Path(file.anchor))
        name = os.fsencode(file.relative_to(base).as_posix()).decode(errors="backslashreplace")
        # What looks like a version may be a part of the package's name, as in "oauth-1.0".
        return _VERSION.sub(lambda it: it[0] if it[0] in (package or "") else "", name)

    def acceptance(self, entry: ScanEntry, finding: Finding) -> Acceptance:
        package, file = "", self.of_file(finding.document)
        if entry.purl:
            package = str(PackageURL.from_string(entry.purl)._replace(version=None))
            inside = finding.document.removeprefix(entry.path).lstrip("!/\\").replace("\\", "/")
            if inside == finding.document.lstrip("/"):  # A Python package's files lie beside it.
                inside = os.path.relpath(finding.document, Path(entry.path).parent)
            file = _VERSION.sub("", inside)
        if finding.license:
            # The id says it all, whichever file holds the text and whichever sentence is quoted.
            file, terms, text = "" if package else file, finding.license, finding.license
        elif finding.text is None:
            terms, text = all_terms(entry), finding.detail
        else:
            terms, text = wording(finding.lead_in, finding.text), finding.text
        fingerprint = xxh3_128_hexdigest(terms.encode(errors="replace"))
        return Acceptance(
            package=package, file=file, rule=finding.rule, fingerprint=fingerprint, text=text
        )


def all_terms(entry: ScanEntry) -> str:
    """Return what is the same for copies that differ only in their holders and layout."""
    leftover = [part for it in entry.leftover for part in (it.lead_in, it.text)]
    return "\n".join([entry.declared or "", entry.found or "", wording(*leftover)])


def _absolute(path: Path | str) -> Path:
    return Path(os.path.abspath(path))  # noqa: PTH100 (links stay as they are)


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
    distinct = {acceptance.key: acceptance for acceptance in sorted(accepted)}
    encoded = msgspec.json.encode(_Baseline(list(distinct.values())))
    with replacing(path) as draft:
        draft.write_bytes(msgspec.json.format(encoded) + b"\n")
