"""SPDX 2.3: https://spdx.github.io/spdx-spec/v2.3/."""

import uuid
from collections.abc import Iterator, Sequence

from licet.indexer.matching import read_known
from licet.retrieval.scanning.entries import ScanEntry
from licet.retrieval.scanning.reports import bills

_UNKNOWN = "NOASSERTION"
_DOCUMENT = "SPDXRef-DOCUMENT"
_Json = dict[str, object]


def as_spdx(entries: Sequence[ScanEntry]) -> _Json:
    packages = [_package(entry, number) for number, entry in enumerate(entries, 1)]
    unlisted = {name: (title, text) for it in entries for name, title, text in _unlisted(it)}
    return {
        "spdxVersion": "SPDX-2.3",
        "dataLicense": "CC0-1.0",
        "SPDXID": _DOCUMENT,
        "name": "licet scan",
        "documentNamespace": f"https://spdx.org/spdxdocs/licet-{uuid.uuid4()}",
        "creationInfo": {
            "created": bills.timestamp(),
            "creators": [f"Tool: licet-{bills.tool_version()}"],
        },
        "packages": packages,
        "hasExtractedLicensingInfos": [
            {"licenseId": name, "name": title, "extractedText": text}
            for name, (title, text) in unlisted.items()
        ],
        "relationships": [
            {"spdxElementId": _DOCUMENT, "relationshipType": "DESCRIBES", "relatedSpdxElement": it}
            for it in [package["SPDXID"] for package in packages] or ["NONE"]
        ],
    }


def _package(entry: ScanEntry, number: int) -> _Json:
    declared = entry.declared_licenses
    purl = {"referenceCategory": "PACKAGE-MANAGER", "referenceType": "purl"}
    package = {
        "SPDXID": f"SPDXRef-Package-{number}",
        "name": entry.name or entry.path,
        "versionInfo": entry.version,
        "packageFileName": entry.path,
        "downloadLocation": _UNKNOWN,
        "filesAnalyzed": False,  # True would promise a checksum of every file.
        "licenseDeclared": bills.strict(declared) if declared else _UNKNOWN,
        "licenseConcluded": bills.concluded(entry) or _UNKNOWN,
        "licenseComments": "\n".join(bills.remarks(entry)) or None,
        "copyrightText": "\n".join(entry.holders) or _UNKNOWN,
        "externalRefs": [purl | {"referenceLocator": entry.purl}] if entry.purl else None,
    }
    return {key: value for key, value in package.items() if value is not None}


def _unlisted(entry: ScanEntry) -> Iterator[tuple[str, str, str]]:
    """Yield the id, name and text of each license that the document has to define."""
    for expression in filter(None, (entry.licenses, entry.declared_licenses)):
        for known in expression.licenses:
            name = bills.standalone_id(known)
            if name.startswith("LicenseRef-") and name in bills.strict(expression):
                yield name, known.name, read_known(f"{known.key}.LICENSE").strip() or known.name
    if own := bills.own_terms(entry):
        yield own[0], f"Terms of {entry.name or entry.path} that no known license has", own[1]
