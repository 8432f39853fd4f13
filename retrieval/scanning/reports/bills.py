"""What the two formats for a bill of materials share."""

import os
from datetime import UTC, datetime
from functools import cache
from importlib.metadata import version
from typing import Any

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
    """Write an expression as validators want it."""
    if expression.license is not None:
        return standalone_id(expression.license)
    if expression.operator == "WITH":
        license, exception = expression.licenses
        if _is_valid(f"MIT WITH {exception.spdx}"):
            return f"{standalone_id(license)} WITH {exception.spdx}"
        return f"({standalone_id(license)} AND {standalone_id(exception)})"
    parts = (
        f"({strict(it)})" if it.operator in ("AND", "OR") else strict(it)
        for it in expression.operands
    )
    return f" {expression.operator} ".join(parts)


def standalone_id(known: License) -> str:
    """Validators refuse an exception that stands alone, and an id newer than their list."""
    # They take some "LicenseRef-scancode-" ids for other names of exceptions.
    if not known.is_listed and not _is_valid(f"MIT WITH {known.spdx}"):
        return known.spdx
    return known.spdx if _is_valid(known.spdx) else f"LicenseRef-licet-{known.key}"


@cache
def _is_valid(expression: str) -> bool:
    return not _licensing().validate(expression).errors


@cache
def _licensing() -> Any:
    from license_expression import get_spdx_licensing

    return get_spdx_licensing()


def remarks(entry: ScanEntry) -> list[str]:
    """Say what an expression cannot."""
    said = [each.problem for each in entry.unread]
    if entry.declared and not entry.declared_licenses:
        said.append(f"The manifest declares: {entry.declared}")
    if entry.disagrees:
        said.append("The manifest and the files disagree.")
    return said
