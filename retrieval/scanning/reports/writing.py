"""Write a scan's report."""

import io
import json
from collections.abc import Sequence
from pathlib import Path
from typing import Literal, get_args

from licet.indexer.errors import require_choice
from licet.retrieval.saving import replacing, require_apart, write_csv
from licet.retrieval.scanning.entries import ScanEntry
from licet.retrieval.scanning.reports import bills
from licet.retrieval.scanning.reports.cyclonedx import as_cyclonedx
from licet.retrieval.scanning.reports.notice import as_notice, is_notice
from licet.retrieval.scanning.reports.spdx import as_spdx

ReportFormat = Literal["cyclonedx", "spdx", "notice", "csv"]

_COLUMNS = (
    *("name", "version", "purl", "path", "declared", "found", "concluded"),
    *("holders", "leftover", "remarks"),
)
_LONGEST_CELL = 32_000  # Characters. Excel breaks the row at a cell of more than 32,767.


def scan_report(entries: Sequence[ScanEntry], format: ReportFormat) -> str:
    """Return the entries as CycloneDX or SPDX in JSON, as a notice file, or as CSV."""
    require_choice("format", format, get_args(ReportFormat))
    if format == "notice":
        return as_notice(entries)
    if format == "csv":
        write_csv(stream := io.StringIO(), _COLUMNS, map(_row, entries))
        return stream.getvalue()
    document = as_spdx(entries) if format == "spdx" else as_cyclonedx(entries)
    return json.dumps(document, indent=2, ensure_ascii=False) + "\n"


def save_scan_report(
    entries: Sequence[ScanEntry], format: ReportFormat, path: Path | str, *, force: bool = False
) -> None:
    """Write `scan_report` whole or not at all, and never over a file that the scan read.

    Only `force` replaces a file that licet did not write. A notice file says itself who wrote it.
    """
    report = scan_report(entries, format)
    sources = [it.manifest for it in entries] + [file.path for it in entries for file in it.files]
    require_apart(path, *sources, force=force or (format == "notice" and is_notice(Path(path))))
    # Without the byte order mark, Excel reads UTF-8 as the local code page.
    encoding = "utf-8-sig" if format == "csv" else "utf-8"
    with replacing(path) as draft:
        draft.write_bytes(report.encode(encoding, errors="replace"))


def _row(entry: ScanEntry) -> list[str | None]:
    lists = entry.holders, [it.text for it in entry.unexplained], bills.remarks(entry)
    cells = ["\n".join(items) for items in lists]
    return [
        *(entry.name, entry.version, entry.purl, entry.path, entry.declared, entry.found),
        bills.concluded(entry),
        *(cell if len(cell) <= _LONGEST_CELL else f"{cell[:_LONGEST_CELL]}…" for cell in cells),
    ]
