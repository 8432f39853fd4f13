"""Hold files and folders of licenses to a policy."""

import os
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from xxhash import xxh3_128_hexdigest

from licet.indexer.claims import interpret
from licet.indexer.errors import LicetError
from licet.indexer.reading import find_files, read_documents, require_english
from licet.indexer.reading.corpus import Paths, path_list
from licet.indexer.records import Document, Sentence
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


@dataclass(frozen=True)
class _Copy:
    root: Path
    file: Path
    document: Document
    digest: str  # Equal for texts that differ only in layout.

    @property
    def holds_terms(self) -> bool:
        return self.file == self.root or not _COMPANION.match(self.file.name)

    @property
    def key(self) -> tuple[str, bool]:
        return self.digest, self.holds_terms


def check(
    index: Index,
    paths: Paths,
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
    roots = path_list(paths)
    if not roots:
        raise LicetError("There is nothing to check.", "Give a license file or a folder.")
    if update_baseline and baseline is None:
        raise LicetError("There is no baseline to update.", "Name its file with --baseline.")
    held: set[tuple[str, str, str]] = set()
    if baseline is not None and (not update_baseline or Path(baseline).exists()):
        held = {acceptance.key for acceptance in read_baseline(Path(baseline))}
    index.choose_cutoff(cutoff)
    judge = Judge(index, policy)

    unchecked: list[Unchecked] = []
    copies = list(_read(roots, policy, unchecked))
    breaches = _judge(judge, copies)
    home = Path(baseline or "baseline")
    found = [each for copy in copies for each in _findings(copy, breaches[copy.key], home)]
    if baseline is not None and update_baseline and not unchecked:
        save_baseline(Path(baseline), [acceptance for _, _, acceptance in found])
        held = {acceptance.key for _, _, acceptance in found}
    groups: dict[object, list[Finding]] = {}
    for same, finding, acceptance in found:
        if acceptance.key not in held:
            groups.setdefault(same, []).append(finding)
    return CheckReport(
        not groups and not unchecked,
        len(copies),
        len({copy.digest for copy in copies}),
        tuple(
            replace(first, also_in=tuple(other.document for other in others))
            for first, *others in groups.values()
        ),
        len(found) - sum(map(len, groups.values())),
        tuple(unchecked),
    )


def _read(roots: list[Path], policy: Policy, unchecked: list[Unchecked]) -> Iterator[_Copy]:
    seen: set[str] = set()
    for root, files in [(root, _license_files(root, policy)) for root in roots]:
        if not files:
            unchecked.append(Unchecked(str(root), f"{root} holds no license file."))
        for file in files:
            if (real := os.path.realpath(file)) in seen:
                continue
            seen.add(real)
            try:
                documents = read_documents(file)
                for document in documents:
                    require_english(document)
            except LicetError as error:
                unchecked.append(Unchecked(str(file), error.problem))
            else:
                yield from (_Copy(root, file, it, _fingerprint(it.sentences)) for it in documents)


def _license_files(root: Path, policy: Policy) -> list[Path]:
    return [
        found.path
        for found in find_files([root], licenses_only=True)
        if found.named or not _is_excluded(found.path, root, policy.exclude)
    ]


def _is_excluded(file: Path, root: Path, patterns: tuple[str, ...]) -> bool:
    below_root = [file, *file.parents][: len(file.parts) - len(root.parts)]
    return any(path.match(pattern) for path in below_root for pattern in patterns)


def _fingerprint(sentences: Sequence[Sentence]) -> str:
    return xxh3_128_hexdigest("\n".join(map(wording_key, sentences)).encode())


def _judge(judge: Judge, copies: list[_Copy]) -> dict[tuple[str, bool], list[Breach]]:
    """Judge each distinct text once."""
    return {
        key: list(judge.breaches(sentences, interpret(sentences), holds_terms=key[1]))
        for key, sentences in {it.key: it.document.sentences for it in copies}.items()
    }


def _findings(
    copy: _Copy, breaches: list[Breach], baseline: Path
) -> Iterator[tuple[object, Finding, Acceptance]]:
    """Yield each finding, with what it shares with those of other copies and what accepts it."""
    for breach in breaches:
        sentence = None if breach.place is None else copy.document.sentences[breach.place]
        finding = Finding(
            breach.kind,
            breach.rule,
            breach.topic,
            breach.detail,
            breach.reason,
            copy.document.name,
            sentence.line if sentence else None,
            sentence.text if sentence else None,
            sentence.lead_in if sentence else "",
        )
        acceptance = Acceptance(
            stable_name(copy.file, copy.root, baseline),
            breach.rule,
            _fingerprint([sentence]) if sentence else copy.digest,
            finding.text or breach.detail,
        )
        yield (copy.digest, breach.rule, breach.place), finding, acceptance
