"""Hold what a scan found of one package, or of one file, to a policy."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache
from pathlib import PurePath
from typing import TYPE_CHECKING

from licet.indexer.matching import License, parse_expression
from licet.indexer.matching.expressions import same_text
from licet.indexer.reading import is_english
from licet.indexer.records import Claim, Reading, Sentence
from licet.retrieval.policy.approval import Approval
from licet.retrieval.policy.findings import NOT_ENGLISH, Breach, Finding
from licet.retrieval.policy.known import KnownLicenses, Verdict
from licet.retrieval.policy.rules import Policy
from licet.retrieval.policy.sentences import sentences_of, wording
from licet.retrieval.policy.slips import is_slip
from licet.retrieval.policy.topics import denials, doubts, shortfall
from licet.retrieval.scanning.entries import LeftoverSentence, ScanEntry
from licet.retrieval.scanning.packages.npm import points_to_file

if TYPE_CHECKING:
    from licet.retrieval.policy.indexed import IndexedTerms

_MOST_CHANGES = 3


class Judge:
    def __init__(self, policy: Policy, approval: Approval, indexed: "IndexedTerms | None") -> None:
        self._policy, self._approval, self._indexed = policy, approval, indexed
        self._denied = [rule for rule in policy.deny if rule.topic]
        self._known = KnownLicenses(policy, approval, indexed)
        self._verdicts = cache(self._known.verdicts)

    def findings(self, entry: ScanEntry, *, needs_license: bool) -> Iterator[Finding]:
        """Those about the whole entry come first, and only if it `needs_license`."""
        licenses = entry.licenses
        chosen = self._approval.choose(licenses, self._cost) if licenses else []
        sentences = [Sentence(it.text, it.line, lead_in=it.lead_in) for it in entry.leftover]
        readings = [Reading((), it.claims, it.not_understood) for it in entry.leftover]
        if self._indexed:
            readings = self._indexed.with_topics(sentences, readings)
        approved = [bool(self._indexed and self._indexed.approves(it)) for it in sentences]

        if needs_license and (entry.files or not entry.unread):
            missing = self._missing(entry, chosen, readings, is_approved=any(approved))
            for breach in (*_conflicts(entry), *missing):
                yield _finding(entry, breach, entry.manifest or entry.path)
        for known in chosen:
            if verdicts := self._verdicts(known):
                yield from _on_license(entry, known, verdicts)
        for leftover, sentence, reading, is_approved in zip(
            entry.leftover, sentences, readings, approved, strict=True
        ):
            if not is_approved and not _is_declaration(entry, leftover):
                for breach in self._breaches(entry, leftover, reading):
                    yield _finding(entry, breach, leftover.document, sentence)

    def _cost(self, known: License) -> int:
        """Prefer an approved side to one that merely passes, since it is surely not read."""
        is_approved = self._approval.standing(known) == "approved"
        return 0 if is_approved else 1 + 1000 * len(self._verdicts(known))

    def _missing(
        self,
        entry: ScanEntry,
        chosen: Sequence[License],
        readings: Sequence[Reading],
        *,
        is_approved: bool,
    ) -> Iterator[Breach]:
        has_terms = any(not _is_declaration(entry, it) for it in entry.unexplained)
        wants_known = self._policy.deny_unusual or self._policy.deny_unapproved
        # Without a package, a text is there to be read, and its claims say what it lacks.
        is_read = not wants_known and (has_terms or not entry.name)
        if entry.licenses is None and not is_approved and not is_read:
            declared = f'it declares "{entry.declared}", and ' if entry.declared else ""
            lacking = "its terms are no known license" if has_terms else "no file holds a license"
            yield Breach("missing", "require a license", declared + lacking)
            if entry.name and not has_terms:
                return
        # What a license that fails by its id lacks besides is of no interest.
        if any(it.sentence is None for known in chosen for it in self._verdicts(known)):
            return
        licenses = entry.licenses
        claims: list[Claim] = [claim for reading in readings for claim in reading.claims]
        for rule in self._policy.require:
            # A license that is approved only with its exception is still read for what it grants.
            granting = chosen or (licenses.licenses if licenses else ())
            granted = [it for known in granting for it in self._known.claims(known, rule)]
            if breach := shortfall(rule, [*granted, *claims]):
                yield breach

    def _breaches(
        self, entry: ScanEntry, leftover: LeftoverSentence, reading: Reading
    ) -> list[Breach]:
        scope = self._policy.deny_unusual
        found = list(denials(self._denied, reading))
        if denied := [breach for breach in found if breach.kind == "denied"]:
            return denied if scope else found
        if not is_english(leftover.text):
            return [NOT_ENGLISH]
        if scope is True or (scope and not leftover.harmless and not is_slip(leftover, entry)):
            return [Breach("unusual", "deny unusual", _why_unusual(leftover))]
        return found or ([] if leftover.harmless else list(doubts(self._denied, reading)))


def _conflicts(entry: ScanEntry) -> Iterator[Breach]:
    if entry.found is None or entry.declared is None or points_to_file(entry.declared):
        return
    declared = entry.declared if entry.declared_licenses else f'"{entry.declared}"'
    if entry.disagrees or not entry.declared_licenses:
        detail = f"it declares {declared}, and its files hold {entry.found}"
        yield Breach("conflict", "require agreement", detail)


def _is_declaration(entry: ScanEntry, leftover: LeftoverSentence) -> bool:
    """Such words make the license missing or in conflict, so they are reported already."""
    is_typed = leftover.text in " ".join((entry.declared or "").split())
    return is_typed and leftover.document == entry.manifest and not entry.declared_licenses


def _why_unusual(leftover: LeftoverSentence) -> str:
    if leftover.kind == "reserved":
        return "the licenses in this file are other holders'"
    if leftover.kind == "added":
        return "no known license has it" + ("" if leftover.harmless else ", and it may hold terms")
    changes = [
        f'"{it.words}" for "{it.known}"'
        if it.words and it.known
        else (f'"{it.words}" added' if it.words else f'"{it.known}" left out')
        for it in leftover.changes[:_MOST_CHANGES]
    ]
    more = ["…"] if len(leftover.changes) > _MOST_CHANGES else []
    return (
        f"it changes {' and '.join(leftover.licenses) or 'a license'}: {', '.join(changes + more)}"
    )


def _on_license(entry: ScanEntry, known: License, verdicts: Sequence[Verdict]) -> Iterator[Finding]:
    """Cite the manifest if it declares the license and no sentence is at issue, or else a file."""
    places = [
        (match.kind != "text", len(PurePath(file.path).parts), file.path, match.start_line)
        for file in entry.files
        for match in file.matches
        if names(match.license, known)
    ]
    is_quoted = any(verdict.sentence for verdict in verdicts)
    is_declared = entry.manifest and names(entry.declared or "", known)
    document, start = entry.manifest or entry.path, None
    if places and (is_quoted or not is_declared):
        document, start = min(places)[2:]
    own = sentences_of(document) if is_quoted and start else ()
    lines = {wording(it.text): it.line for it in reversed(own) if start and it.line >= start}
    for breach, sentence in verdicts:
        line = lines.get(wording(sentence.text), start) if sentence else start
        yield replace(_finding(entry, breach, document, sentence), line=line, license=known.spdx)


def names(expression: str, known: License) -> bool:
    """Whether an SPDX expression has this license, or its text under "only" or "or later"."""
    parsed = parse_expression(expression)
    return parsed is not None and any(same_text(it, known) for it in parsed.licenses)


def _finding(
    entry: ScanEntry, breach: Breach, document: str, sentence: Sentence | None = None
) -> Finding:
    return Finding(
        breach.kind,
        breach.rule,
        breach.topic,
        breach.detail,
        breach.reason,
        document,
        sentence.line if sentence else None,
        sentence.text if sentence else None,
        sentence.lead_in if sentence else "",
        package=entry.name,
        version=entry.version,
        purl=entry.purl,
    )
