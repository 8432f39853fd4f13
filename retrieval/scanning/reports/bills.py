"""What the two formats for a bill of materials share."""

import os
from datetime import UTC, datetime
from importlib.metadata import version

from xxhash import xxh3_64_hexdigest

from licet.indexer.matching import Expression, License
from licet.retrieval.scanning.entries import ScanEntry


def tool_version() -> str:
    return version("licet")


def timestamp() -> str:
    """Now, unless a reproducible build fixes it: https://reproducible-builds.org/specs/."""
    fixed = os.environ.get("SOURCE_DATE_EPOCH", "")
    moment = datetime.fromtimestamp(int(fixed), UTC) if fixed.isdecimal() else datetime.now(UTC)
    return moment.strftime("%Y-%m-%dT%H:%M:%SZ")


def own_terms(entry: ScanEntry) -> tuple[str, str] | None:
    """Return an id and a text for the leftover that may hold terms."""
    text = "\n".join(dict.fromkeys(sentence.text for sentence in entry.unexplained))
    return (f"LicenseRef-licet-{xxh3_64_hexdigest(text.encode())}", text) if text else None


def concluded(entry: ScanEntry) -> str | None:
    """A license with terms added is never given as the plain one. None if a file went unread."""
    if entry.unread:
        return None
    own = own_terms(entry)
    if entry.licenses is None:
        return own and own[0]
    if own is None:
        return strict(entry.licenses)
    known = strict(entry.licenses)
    return f"({known}) AND {own[0]}" if entry.licenses.operator == "OR" else f"{known} AND {own[0]}"


def strict(expression: Expression) -> str:
    """Write an expression as validators want it, with no exception standing as a license."""
    if expression.license is not None:
        return standalone_id(expression.license)
    if expression.operator == "WITH":
        return str(expression)
    parts = (
        f"({strict(it)})" if it.operator in ("AND", "OR") else strict(it)
        for it in expression.operands
    )
    return f" {expression.operator} ".join(parts)


def standalone_id(known: License) -> str:
    return (
        f"LicenseRef-scancode-{known.key}" if known.is_exception and known.is_listed else known.spdx
    )


def remarks(entry: ScanEntry) -> list[str]:
    """Say what an expression cannot."""
    said = [each.problem for each in entry.unread]
    if entry.declared and not entry.declared_licenses:
        said.append(f"The manifest declares: {entry.declared}")
    if entry.disagrees:
        said.append("The manifest and the files disagree.")
    return said
