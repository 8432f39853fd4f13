"""`licet check`."""

from collections.abc import Iterator
from itertools import groupby
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from licet.cli.layout import shortened, show_lines, wrapped
from licet.cli.opening import open_for_reading
from licet.cli.options import CutoffOption, IndexOption, JsonOption
from licet.cli.output import counted, note, note_list, print_json, text

if TYPE_CHECKING:
    from rich.text import Text

    from licet.retrieval import CheckReport, Finding

_KIND_STYLES = {"denied": "red", "missing": "red", "uncertain": "yellow", "unusual": "yellow"}
_MOST_COPIES = 5
_MOST_QUOTED = 2
_LONGEST_QUOTE = 300


def _print_example(wanted: bool) -> None:
    if wanted:
        from licet.retrieval.policy.rules import example_policy

        print(example_policy(), end="")
        raise typer.Exit


def check(
    paths: Annotated[
        list[Path], typer.Argument(metavar="PATH...", help="Licenses, or folders to find them in.")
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
            callback=_print_example,
            is_eager=True,
            help="Print a policy to start from.",
        ),
    ] = False,
    location: IndexOption = None,
    cutoff: CutoffOption = None,
    as_json: JsonOption = False,
) -> None:
    """Hold licenses to a policy. Exits with 1 for findings, and 2 if a file went unchecked.

    Example: `licet check node_modules --policy policy.toml`
    """
    from licet import retrieval

    rules = retrieval.read_policy(policy)
    with open_for_reading(location, prefer_reference=True) as index:
        report = retrieval.check(
            index, paths, rules, baseline=baseline, update_baseline=update_baseline, cutoff=cutoff
        )
    if as_json:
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
    for (document, copies), found in groupby(report.findings, lambda it: (it.document, it.also_in)):
        yield text((document, "bold"))
        yield from (text((f"also {copy}", "dim")) for copy in copies[:_MOST_COPIES])
        if len(copies) > _MOST_COPIES:
            yield text((f"and {len(copies) - _MOST_COPIES:,} more, which --json lists", "dim"))
        by_rule: dict[str, list[Finding]] = {}
        for finding in sorted(found, key=lambda it: it.kind == "uncertain"):
            by_rule.setdefault(finding.rule, []).append(finding)
        for breaches in by_rule.values():
            yield from _rule(breaches)
        yield text("")


def _rule(findings: "list[Finding]") -> "Iterator[Text]":
    """Quote the first few sentences that break one rule, and cite the others."""
    first = findings[0]
    yield text(f"  {first.rule}", (f"  {first.reason}" if first.reason else "", "dim"))
    for finding in findings[:_MOST_QUOTED]:
        place = f" at line {finding.line}" if finding.line else ""
        detail = "" if finding.kind == "denied" else f": {shortened(finding.detail, 120)}"
        yield text("    ", (finding.kind, f"bold {_KIND_STYLES[finding.kind]}"), place, detail)
        lead_in = f"[{shortened(finding.lead_in, 60)}] " if finding.lead_in else ""
        yield from wrapped("      ", lead_in + shortened(finding.text or "", _LONGEST_QUOTE))
    if others := findings[_MOST_QUOTED:]:
        lines = sorted({finding.line or 0 for finding in others})
        yield from wrapped("    ", f"and at line {', '.join(map(str, lines))}", "dim")


def _total(report: "CheckReport") -> "Text":
    accepted = f", and {report.accepted:,} accepted in the baseline" if report.accepted else ""
    return text(
        ("Passed", "bold green") if report.passed else ("Failed", "bold red"),
        f": {counted(len(report.findings), 'finding')} in {counted(report.documents, 'document')}"
        f" ({counted(report.distinct_texts, 'distinct text')}){accepted}.",
    )
