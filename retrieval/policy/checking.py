"""Hold the packages and files that a scan finds to a policy."""

import os
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

import msgspec

from licet.indexer.building.progress import Progress, silent
from licet.indexer.errors import LicetError, require_choice, require_share
from licet.indexer.reading import require_english
from licet.indexer.reading.corpus import Paths, path_list
from licet.indexer.records import Document, Sentence
from licet.retrieval.policy.approval import Approval, license_ids
from licet.retrieval.policy.baseline import (
    Acceptance,
    Names,
    all_terms,
    read_baseline,
    save_baseline,
)
from licet.retrieval.policy.findings import CheckReport, Finding, Unchecked
from licet.retrieval.policy.judging import Judge
from licet.retrieval.policy.migration import FileAcceptances
from licet.retrieval.policy.rules import Policy, read_policy
from licet.retrieval.policy.topics import reader_topics, require_form
from licet.retrieval.scanning.entries import ScanEntry
from licet.retrieval.scanning.files import part_to_read
from licet.retrieval.scanning.packages.package import is_installed
from licet.retrieval.scanning.scanner import scan

if TYPE_CHECKING:
    from licet.retrieval.index import Index

# Files with these names can forbid, but are not where rights are granted.
_COMPANION = re.compile(r"(?i)authors|contributors|credits|notice|patents|copyright|trademark")


def check(
    index: "Index | None",
    paths: Paths,
    policy: Policy | Path | str,
    *,
    baseline: Path | str | None = None,
    update_baseline: bool = False,
    cutoff: float | None = None,
    progress: Progress = silent,
) -> CheckReport:
    """Check the named files, and the packages and license files under the named folders.

    Only a policy that names an index's own topics or documents needs `index`, and `cutoff` is for
    those topics. `update_baseline` makes today's findings the whole baseline, unless something is
    unchecked.
    """
    policy = policy if isinstance(policy, Policy) else read_policy(policy)
    roots = path_list(paths)
    if not roots:
        raise LicetError("There is nothing to check.", "Give a license file or a folder.")
    if update_baseline and baseline is None:
        raise LicetError("There is no baseline to update.", "Name its file with --baseline.")
    held: list[Acceptance] = []
    if baseline is not None and (not update_baseline or Path(baseline).exists()):
        held = read_baseline(Path(baseline))
    progress("Loading the known licenses", 0, None)
    judge = _judge(policy, index, cutoff)

    entries = scan(roots, exclude=policy.exclude, progress=progress)
    unchecked = [Unchecked(str(it), f"{it} holds no license file.") for it in _bare(roots, entries)]
    named = set(map(str, roots))
    found: list[tuple[ScanEntry, list[Finding]]] = []
    for entry in entries:
        needs_license = _needs_license(entry, is_named=entry.path in named)
        unchecked += (Unchecked(it.path, it.problem) for it in entry.unread)
        findings = list(judge.findings(entry, needs_license=needs_license))
        if needs_license and (problem := _why_unjudged(entry)):
            unchecked.append(Unchecked(entry.path, problem))
        elif findings:
            found.append((entry, findings))

    names = Names(Path(baseline or "baseline"), roots)
    if baseline is not None and update_baseline and not unchecked:
        held = [names.acceptance(entry, it) for entry, findings in found for it in findings]
        save_baseline(Path(baseline), held)
    standing = list(_not_accepted(found, held, names)) if held else found
    return CheckReport(
        not standing and not unchecked,
        sum(len(entry.files) for entry in entries),
        len({text for entry in entries for text in _distinct_texts(entry)}),
        _merged(standing),
        sum(len(it) for _, it in found) - sum(len(it) for _, it in standing),
        tuple(unchecked),
        sum(entry.name is not None for entry in entries),
    )


def _judge(policy: Policy, index: "Index | None", cutoff: float | None) -> Judge:
    """Refuse a policy with a name that is not known, or a rule that nothing can match."""
    if cutoff is not None:
        require_share("cutoff", cutoff)
    approval = Approval(policy)
    own_topics = []
    for rule in policy.topic_rules:
        if rule.topic in reader_topics():
            require_form(rule)
        else:
            own_topics.append(rule.topic)
    if index is None or not (own_topics or approval.unknown):
        see = "If it is from an index of your own, name that with --index."
        for topic in own_topics:
            require_choice("topic", topic, reader_topics(), see=see)
        for name in approval.unknown:
            require_choice("license", name, license_ids(), see=see)
        return Judge(policy, approval, None)
    from licet.retrieval.policy.indexed import IndexedTerms

    return Judge(policy, approval, IndexedTerms(index, own_topics, approval.unknown, cutoff))


def _bare(roots: Sequence[Path], entries: Sequence[ScanEntry]) -> Iterator[Path]:
    """Yield the folders in which nothing was found, since a wrong path must not pass."""
    paths = [it for entry in entries for it in (entry.path, *(file.path for file in entry.files))]
    for root in filter(Path.is_dir, roots):
        for locate in (os.path.abspath, os.path.realpath):
            if any(Path(locate(path)).is_relative_to(locate(root)) for path in paths):
                break
        else:
            yield root


def _needs_license(entry: ScanEntry, *, is_named: bool) -> bool:
    path = Path(entry.path)
    if entry.manifest or entry.name:  # The user's own project needs none.
        return not entry.private or is_installed(entry.path)
    is_license = part_to_read(path.as_posix(), at_top=True) == "whole"
    return is_named or (is_license and not _COMPANION.match(path.name))


def _why_unjudged(entry: ScanEntry) -> str | None:
    """Say why a file that is in no package cannot be judged at all."""
    if entry.name or entry.manifest or entry.found or entry.unread:
        return None
    if not entry.files and not entry.leftover:
        return f"{entry.path} has no text."
    try:
        require_english(Document(entry.path, "", tuple(Sentence(it.text) for it in entry.leftover)))
    except LicetError as error:
        return error.problem
    return None


def _not_accepted(
    found: Sequence[tuple[ScanEntry, list[Finding]]], held: Sequence[Acceptance], names: Names
) -> Iterator[tuple[ScanEntry, list[Finding]]]:
    keys = {acceptance.key for acceptance in held}
    by_file = FileAcceptances((it for it in held if it.package is msgspec.UNSET), names)
    for entry, findings in found:
        was_accepted = by_file.test_for(entry)
        if left := [
            finding
            for finding in findings
            if names.acceptance(entry, finding).key not in keys and not was_accepted(finding)
        ]:
            yield entry, left


def _distinct_texts(entry: ScanEntry) -> Iterator[object]:
    for file in entry.files:
        leftover = tuple(it.text for it in entry.leftover if it.document == file.path)
        yield frozenset(match.license for match in file.matches), leftover


def _merged(found: Sequence[tuple[ScanEntry, list[Finding]]]) -> tuple[Finding, ...]:
    """Report once what copies of one package, or files with the same terms, have in common."""
    copies: dict[object, list[list[Finding]]] = {}
    for entry, findings in found:
        same = tuple((it.rule, it.license, it.text) for it in findings)
        copies.setdefault((entry.purl, all_terms(entry), same), []).append(findings)
    return tuple(
        replace(first, also_in=tuple(other.document for other in others))
        for lists in copies.values()
        for first, *others in zip(*lists, strict=True)
    )
