"""CycloneDX 1.6: https://cyclonedx.org/docs/1.6/json/."""

import uuid
from collections.abc import Sequence

from licet.indexer.matching import find_license
from licet.retrieval.scanning.entries import ScanEntry
from licet.retrieval.scanning.reports import bills

_Json = dict[str, object]


def as_cyclonedx(entries: Sequence[ScanEntry]) -> _Json:
    tool = {"type": "application", "name": "licet", "version": bills.tool_version()}
    return {
        "$schema": "http://cyclonedx.org/schema/bom-1.6.schema.json",
        "bomFormat": "CycloneDX",
        "specVersion": "1.6",
        "serialNumber": uuid.uuid4().urn,
        "version": 1,
        "metadata": {"timestamp": bills.timestamp(), "tools": {"components": [tool]}},
        "components": [_component(entry, number) for number, entry in enumerate(entries, 1)],
    }


def _component(entry: ScanEntry, number: int) -> _Json:
    licenses = entry.declared_licenses
    declared = bills.strict(licenses) if licenses else entry.declared
    concluded = bills.concluded(entry)
    choices = [_choice(declared, "declared", is_valid=bool(licenses))] if declared else []
    choices += [_choice(concluded, "concluded", is_valid=True)] if concluded else []
    evidence: _Json = {"occurrences": [{"location": entry.path}]}
    # The format takes any number of single licenses, but an expression only by itself.
    if len(choices) == 2 and any("expression" in it for it in choices):
        evidence["licenses"] = [choices.pop(0)]
    own = bills.own_terms(entry)
    properties = [("licet:remark", it) for it in bills.remarks(entry)]
    properties += [(f"licet:{own[0]}", own[1])] if own else []
    component = {
        "type": "library" if entry.name else "file",
        "bom-ref": f"component-{number}",
        "name": entry.name or entry.path,
        "version": entry.version,
        "purl": entry.purl,
        "licenses": choices,
        "copyright": "\n".join(entry.holders),
        "evidence": evidence,
        "properties": [{"name": name, "value": value} for name, value in properties],
    }
    return {key: value for key, value in component.items() if value}


def _choice(text: str, acknowledgement: str, *, is_valid: bool) -> _Json:
    if is_valid and " " in text:
        return {"expression": text, "acknowledgement": acknowledgement}
    known = find_license(text) if is_valid else None
    key = "id" if known and known.is_listed else "name"
    return {"license": {key: text, "acknowledgement": acknowledgement}}
