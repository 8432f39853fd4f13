"""`licet check`."""

from collections.abc import Callable, Iterator
from contextlib import nullcontext
from itertools import groupby
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from licet.cli.layout import shortened, show_lines, wrapped
from licet.cli.opening import open_for_reading
from licet.cli.options import CutoffOption, IndexOption, JsonOption
from licet.cli.output import counted, note, note_list, print_json, progress_bars, text
from licet.indexer.errors import LicetError

if TYPE_CHECKING:
    from rich.text import Text

    from licet.retrieval import CheckReport
    from licet.retrieval.policy.findings import Finding

_DOUBTS = ("uncertain", "unusual")
_MOST_COPIES = 5
_MOST_QUOTED = 2
_MOST_CITED = 12
_LONGEST_QUOTE = 300


def _printer(kind: Literal["product", "buyer"]) -> Callable[[bool], None]:
    def print_example(wanted: bool) -> None:
        if wanted:
            from licet.retrieval.policy.rules import example_policy

            print(example_policy(kind), end="")
            raise typer.Exit

    return print_example


def check(
    paths: Annotated[
        list[Path],
        typer.Argument(metavar="PATH...", help="Folders of packages, licenses or terms."),
    ],
    policy: Annotated[Path, typer.Option(metavar="FILE", help="The rules, in TOML.")],
    baseline: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Findings that were accepted.")
    ] = None,
    update_baseline: Annotated[
        bool, typer.Option("--update-baseline", help="Accept today's findings, and only them.")
    ] = False,
    example_policy: Annotated[
        bool,
        typer.Option(
            "--example-policy",
            callback=_printer("product"),
            is_eager=True,
            help="Print a policy for shipping a product.",
        ),
    ] = False,
    example_buyer_policy: Annotated[
        bool,
        typer.Option(
            "--example-buyer-policy",
            callback=_printer("buyer"),
            is_eager=True,
            help="Print a policy for buying a service.",
        ),
    ] = False,
    output_format: Annotated[
        Literal["text", "json", "sarif"],
        typer.Option("--format", help="SARIF 2.1 is for code scanning."),
    ] = "text",
    location: IndexOption = None,
    cutoff: CutoffOption = None,
    as_json: JsonOption = False,
) -> None:
    """Hold licenses to a policy. Exits with 1 for findings, and 2 if a file went unchecked.

    Example: `licet check node_modules --policy policy.toml`
    """
    from licet import retrieval

    if as_json and output_format == "sarif":
        raise LicetError("--json and --format sarif ask for different output.", "Give one.")
    rules = retrieval.read_policy(policy)
    opened = nullcontext() if location is None else open_for_reading(location)
    with opened as index, progress_bars() as progress:
        report = retrieval.check(
            index,
            paths,
            rules,
            baseline=baseline,
            update_baseline=update_baseline,
            cutoff=cutoff,
            progress=progress,
        )
    if output_format == "sarif":
        print_json(retrieval.as_sarif(report))
    elif as_json or output_format == "json":
        print_json(report)
    else:
        show_lines([*_findings(report), _total(report)])
    if report.unchecked:
        heading = f"Error: {counted(len(report.unchecked), 'path')} could not be checked"
        note_list(heading, [each.problem for each in report.unchecked])
        note(
            "Give a readable license, or put what you have read yourself in the policy's `exclude`."
        )
        if update_baseline:
            note("The baseline was left as it was.")
        raise typer.Exit(2)
    if update_baseline:
        note(f"Wrote {baseline}")
    raise typer.Exit(0 if report.passed else 1)


def _findings(report: "CheckReport") -> "Iterator[Text]":
    """Show the packages that surely fail last, where a terminal leaves them in view."""
    groups = [list(found) for _, found in groupby(report.findings, _subject)]
    for found in sorted(groups, key=lambda group: any(it.kind not in _DOUBTS for it in group)):
        yield text((_subject(found[0]), "bold"))
        by_document: dict[str, list[Finding]] = {}
        for finding in found:
            by_document.setdefault(finding.document, []).append(finding)
        for findings in by_document.values():
            yield from _document(findings)
        yield text("")


def _subject(finding: "Finding") -> str:
    return " ".join(filter(None, (finding.package, finding.version))) or finding.document


def _document(findings: "list[Finding]") -> "Iterator[Text]":
    first = findings[0]
    margin = "  " if first.package else ""
    if first.package:
        yield text(margin, (first.document, "dim"))
    yield from (text(margin, (f"also {copy}", "dim")) for copy in first.also_in[:_MOST_COPIES])
    if (more := len(first.also_in) - _MOST_COPIES) > 0:
        yield text(margin, (f"and {more:,} more, which --json lists", "dim"))
    by_rule: dict[str, list[Finding]] = {}
    for finding in sorted(findings, key=lambda it: it.kind in _DOUBTS):
        by_rule.setdefault(finding.rule, []).append(finding)
    for breaches in by_rule.values():
        yield from _rule(breaches, f"{margin}  ")


def _rule(findings: "list[Finding]", margin: str) -> "Iterator[Text]":
    """Quote the first few sentences that break one rule, and cite the others."""
    first = findings[0]
    quoted = [it for it in findings if it.text]
    for finding in [*(it for it in findings if not it.text), *quoted[:_MOST_QUOTED]]:
        style = "bold yellow" if finding.kind in _DOUBTS else "bold red"
        place = f" at line {finding.line}" if finding.line else ""
        detail = finding.detail
        if finding.kind == "missing" and finding.topic:
            detail = f"{finding.rule.removeprefix('require ')}: {detail}"
        yield text(margin, (finding.kind, style), place, f": {shortened(detail, 200)}")
        # A lead-in's last words are the ones that allow or forbid.
        lead_in = f"[{shortened(finding.lead_in[::-1], 60)[::-1]}] " if finding.lead_in else ""
        yield from wrapped(f"{margin}  ", lead_in + shortened(finding.text or "", _LONGEST_QUOTE))
    if others := quoted[_MOST_QUOTED:]:
        lines = [str(line) for line in sorted({it.line for it in others if it.line})]
        cited = ", ".join(lines[:_MOST_CITED] + ["…"] * (len(lines) > _MOST_CITED))
        where = f", at line {cited}" if cited else ""
        yield from wrapped(margin, f"and {len(others):,} more{where}", "dim")
    if first.reason:
        yield from wrapped(f"{margin}  ", f"Policy: {first.reason}", "dim")


def _total(report: "CheckReport") -> "Text":
    found = counted(len(report.findings), "finding")
    if failing := {(it.package, it.version) for it in report.findings if it.package}:
        found += f" in {counted(len(failing), 'package')}"
    if files := {it.document for it in report.findings if not it.package}:
        found += f" {'and' if failing else 'in'} {counted(len(files), 'file')}"
    accepted = f", and {report.accepted:,} accepted in the baseline" if report.accepted else ""
    packages = f"{counted(report.packages, 'package')} and " if report.packages else ""
    return text(
        ("Passed", "bold green") if report.passed else ("Failed", "bold red"),
        f": {found}{accepted}. Checked {packages}{counted(report.documents, 'file')}.",
    )
