"""Hold files and folders of licenses to a policy."""

import os
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from xxhash import xxh3_128_hexdigest

from licet.indexer.errors import LicetError
from licet.indexer.reading import UnreadableFile, find_files, read_documents
from licet.retrieval.comparison.changes import read_wording
from licet.retrieval.comparison.wording import Wording
from licet.retrieval.index import Index
from licet.retrieval.policy.baseline import Acceptance, read_baseline, save_baseline, stable_name
from licet.retrieval.policy.judging import Breach, Judge, Kind, wording_key
from licet.retrieval.policy.rules import Policy, read_policy

# Packages keep these beside their licenses. They can forbid, but are not where rights are granted.
_COMPANION = re.compile(r"(?i)(?:authors|contributors|credits|notice|patents|copyright)s?\b")


@dataclass(frozen=True)
class Finding:
    kind: Kind
    rule: str
    topic: str | None
    detail: str
    reason: str  # The policy's own.
    document: str
    line: int | None  # None, like `text`, for what a whole document lacks.
    text: str | None
    lead_in: str
    also_in: tuple[str, ...] = ()  # Documents with the same text, but for holder and layout.


@dataclass(frozen=True)
class Unchecked:
    path: str
    problem: str


@dataclass(frozen=True)
class CheckReport:
    passed: bool  # Nothing was found, and nothing was left unchecked.
    documents: int
    distinct_texts: int
    findings: tuple[Finding, ...]
    accepted: int  # Findings that the baseline holds, counted for each document.
    unchecked: tuple[Unchecked, ...]


def check(
    index: Index,
    paths: Iterable[Path | str] | Path | str,
    policy: Policy | Path | str,
    *,
    baseline: Path | str | None = None,
    update_baseline: bool = False,
    cutoff: float | None = None,
) -> CheckReport:
    """Check the named files, and the license files under the named folders.

    `update_baseline` makes today's findings the whole baseline, unless something is unchecked.
    """
    policy = policy if isinstance(policy, Policy) else read_policy(policy)
    roots = [Path(path) for path in ([paths] if isinstance(paths, Path | str) else paths)]
    if not roots:
        raise LicetError("There is nothing to check.", "Give a license file or a folder.")
    if update_baseline and baseline is None:
        raise LicetError("There is no baseline to update.", "Name its file with --baseline.")
    held: set[tuple[str, str, str]] = set()
    if baseline is not None and (not update_baseline or Path(baseline).exists()):
        held = {acceptance.key for acceptance in read_baseline(Path(baseline))}
    judge = Judge(index, policy, index.choose_cutoff(cutoff))

    unchecked: list[Unchecked] = []
    judged: dict[tuple[str, bool], list[tuple[Breach, int | None]]] = {}
    found: list[tuple[object, Finding, Acceptance]] = []
    documents = 0
    for root, file, wording in _read(roots, policy, unchecked):
        documents += 1
        digest = _fingerprint(wording, wording.body)
        key = (digest, file == root or not _COMPANION.match(file.name))
        if key not in judged:
            # Copies differ in their titles and copyright lines, so places count the body alone.
            in_body = {place: number for number, place in enumerate(wording.body)}
            breaches = judge.breaches(wording, holds_terms=key[1])
            judged[key] = [(it, None if it.place is None else in_body[it.place]) for it in breaches]
        name = stable_name(file, root, Path(baseline or "baseline"))
        for breach, number in judged[key]:
            place = None if number is None else wording.body[number]
            finding = _finding(breach, wording, place)
            mark = (
                digest
                if place is None or breach.kind == "missing"
                else _fingerprint(wording, [place])
            )
            accepting = Acceptance(name, breach.rule, mark, finding.text or breach.detail)
            found.append(((digest, breach.rule, number), finding, accepting))

    if baseline is not None and update_baseline and not unchecked:
        save_baseline(Path(baseline), [acceptance for _, _, acceptance in found])
        held = {acceptance.key for _, _, acceptance in found}
    groups: dict[object, list[Finding]] = {}
    for same, finding, acceptance in found:
        if acceptance.key not in held:
            groups.setdefault(same, []).append(finding)
    return CheckReport(
        not groups and not unchecked,
        documents,
        len({digest for digest, _ in judged}),
        tuple(
            replace(first, also_in=tuple(other.document for other in others))
            for first, *others in groups.values()
        ),
        len(found) - sum(map(len, groups.values())),
        tuple(unchecked),
    )


def _read(
    roots: list[Path], policy: Policy, unchecked: list[Unchecked]
) -> Iterator[tuple[Path, Path, Wording]]:
    seen: set[str] = set()
    for root, files in [(root, _license_files(root, policy)) for root in roots]:
        if not files:
            unchecked.append(Unchecked(str(root), f"{root} holds no license file."))
        for file in files:
            if (real := os.path.realpath(file)) in seen:
                continue
            seen.add(real)
            try:
                wordings = [read_wording(document) for document in read_documents(file)]
            except LicetError as error:
                problem = error.problem if isinstance(error, UnreadableFile) else str(error)
                unchecked.append(Unchecked(str(file), problem))
            else:
                yield from ((root, file, wording) for wording in wordings)


def _license_files(root: Path, policy: Policy) -> list[Path]:
    return [
        found.path
        for found in find_files([root], licenses_only=True)
        if found.named or not any(map(found.path.match, policy.exclude))
    ]


def _fingerprint(wording: Wording, places: list[int]) -> str:
    keys = [wording_key(wording.sentences[place]) for place in places]
    return xxh3_128_hexdigest("\n".join(" ".join(words) for key in keys for words in key).encode())


def _finding(breach: Breach, wording: Wording, place: int | None) -> Finding:
    sentence = None if place is None else wording.sentences[place]
    return Finding(
        breach.kind,
        breach.rule,
        breach.topic,
        breach.detail,
        breach.reason,
        wording.document.name,
        sentence.line if sentence else None,
        sentence.text if sentence else None,
        sentence.lead_in if sentence else "",
    )
