"""`licet scan`."""

import sys
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import msgspec
import typer

from licet.cli.layout import shortened, show_lines, wrapped
from licet.cli.options import ForceOption, JsonOption
from licet.cli.output import (
    console,
    counted,
    note,
    note_list,
    print_lines,
    progress_bars,
    text,
)
from licet.indexer.errors import LicetError
from licet.retrieval.printing import printable

if TYPE_CHECKING:
    from rich.text import Text

    from licet.retrieval import ScanEntry
    from licet.retrieval.scanning.entries import LeftoverSentence

_MOST_QUOTED = 3
_LONGEST_QUOTE = 240
_WIDEST_NAME, _WIDEST_DECLARED = 44, 24
_MOST_LICENSES = 6


def scan(
    paths: Annotated[
        list[Path],
        typer.Argument(metavar="PATH...", help="Folders of packages, archives or files."),
    ],
    kind: Annotated[
        Literal["cyclonedx", "spdx", "notice", "csv"] | None,
        typer.Option("--format", help="Write a report in place of the table."),
    ] = None,
    output: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Where to write it.", show_default="stdout")
    ] = None,
    force: ForceOption = False,
    exclude: Annotated[
        list[str] | None,
        typer.Option(metavar="PATTERN", help="Files or folders to leave out. May be repeated."),
    ] = None,
    as_json: JsonOption = False,
) -> None:
    """List packages, what each declares, and what its files really hold.

    Example: `licet scan node_modules --format cyclonedx --output sbom.json`
    """
    from licet import retrieval
    from licet.retrieval.scanning.reports.notice import is_notice

    if kind and as_json:
        raise LicetError("--json and --format ask for different output.", "Give one of them.")
    if output and not kind:
        raise LicetError("--output needs --format.", "Choose cyclonedx, spdx, notice or csv.")
    target = None if str(output) == "-" else output
    earlier = [target] if target and is_notice(target) else []
    with progress_bars() as progress:
        entries = retrieval.scan(paths, exclude=exclude or (), skip=earlier, progress=progress)
    if kind and target:
        retrieval.save_scan_report(entries, kind, target, force=force)
        note(f"Wrote {_counted_entries(entries)} to {target}")
    elif kind:
        _print_report(retrieval.scan_report(entries, kind))
    elif as_json:
        print_lines(map(_without_texts, entries))
    elif entries:
        show_lines(_table(entries))
    if not entries:
        note("Found no package, and no file of terms.")
    unread = [each for entry in entries for each in entry.unread]
    if kind or as_json:
        note_list(f"Could not read {counted(len(unread), 'file')}", [it.problem for it in unread])
    if {it.path for it in unread} & {*map(str, paths)}:
        raise typer.Exit(2)


def _print_report(report: str) -> None:
    shown = printable(report.replace("\r\n", "\n")) if sys.stdout.isatty() else report
    try:
        sys.stdout.buffer.write(shown.encode(errors="replace"))
        sys.stdout.buffer.flush()
    except BrokenPipeError:
        console().on_broken_pipe()


def _without_texts(entry: "ScanEntry") -> object:
    fields = msgspec.to_builtins(entry)
    for file in fields["files"]:
        del file["text"]
    return fields


def _counted_entries(entries: "Sequence[ScanEntry]") -> str:
    files = sum(entry.name is None for entry in entries)
    packages = counted(len(entries) - files, "package")
    if not files:
        return packages
    return (
        counted(files, "file")
        if files == len(entries)
        else f"{packages} and {counted(files, 'file')}"
    )


def _needs_a_look(entry: "ScanEntry") -> bool:
    return bool(entry.unexplained or entry.disagrees or entry.unread or not entry.licenses)


def _title(entry: "ScanEntry") -> str:
    return " ".join(filter(None, (entry.name, entry.version))) or entry.path


def _short(expression: str | None) -> str:
    return (expression or "–").replace("LicenseRef-scancode-", "")


def _table(entries: "Sequence[ScanEntry]") -> "Iterator[Text]":
    """Those that need a look come last, where they stay on the screen."""
    names = min(max(len(it) for it in ["Package", *map(_title, entries)]), _WIDEST_NAME)
    declared = min(max(8, *(len(_short(it.declared)) for it in entries)), _WIDEST_DECLARED)
    yield text((f"{'Package':{names}}  {'Declared':{declared}}  Found", "bold"))
    flagged = [entry for entry in entries if _needs_a_look(entry)]
    for entry in sorted(entries, key=_needs_a_look):
        found = _short(entry.found)
        if entry.unexplained:
            is_changed = any(it.kind == "changed" for it in entry.unexplained)
            more = ", changed" if is_changed else " + other terms"
            found = found + more if entry.found else "Its own terms"
        row = f"  {shortened(_short(entry.declared), 100):{declared}}  {found}"
        if _needs_a_look(entry):
            yield text("")
            yield text((f"{_title(entry):{names}}", "bold"), (row, "yellow"))
            yield from _details(entry)
        else:
            yield text(f"{_title(entry):{names}}{row}")
    yield text("")
    usual = Counter(_short(str(it.licenses)) for it in entries if not _needs_a_look(it))
    common = usual.most_common(_MOST_LICENSES)
    counts = [f"{count:,} {name}" for name, count in common]
    if others := usual.total() - sum(count for _, count in common):
        counts.append(f"{others:,} under others")
    counts += [f"{len(flagged):,} to look at"] * bool(flagged)
    yield from wrapped("", f"{_counted_entries(entries)}: {', '.join(counts)}.", "bold")


def _details(entry: "ScanEntry") -> "Iterator[Text]":
    if entry.name:
        yield text((f"  {entry.path}", "dim"))
    if entry.disagrees:
        yield text(("  The manifest and the files disagree.", "red"))
    for unread in entry.unread:
        yield from wrapped("  ", unread.problem, "red")
    if not (entry.licenses or entry.unexplained or entry.unread):
        yield text(("  No license was found.", "red"))
    # A sentence that forbids or demands something is likelier to be why anybody would care.
    ranked = sorted(entry.unexplained, key=lambda it: not _binds(it))
    for sentence in ranked[:_MOST_QUOTED]:
        place = f"{sentence.document.removeprefix(entry.path).lstrip('!/') or 'line '}"
        place = f"{place}{':' * (sentence.document != entry.path)}{sentence.line}"
        yield from wrapped(f"  {Path(place).name}  ", _quote(sentence))
    if len(ranked) > _MOST_QUOTED:
        yield text((f"  and {len(ranked) - _MOST_QUOTED:,} more, which --json lists", "dim"))


def _binds(sentence: "LeftoverSentence") -> bool:
    return sentence.kind != "added" or any(
        it.stance in ("must", "must-not") for it in sentence.claims
    )


def _quote(sentence: "LeftoverSentence") -> str:
    if sentence.kind != "changed":
        return shortened(f"{sentence.lead_in} {sentence.text}", _LONGEST_QUOTE)
    said = []
    for change in sentence.changes[:_MOST_QUOTED]:
        words, known = (f"“{shortened(it, 80)}”" for it in (change.words, change.known))
        if change.words and change.known:
            said.append(f"has {words} for {known}")
        else:
            said.append(f"adds {words}" if change.words else f"lacks {known}")
    return f"{', '.join(said)} in: {shortened(sentence.text, 60)}"
