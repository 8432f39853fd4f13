"""Hold a known text to a policy: by its id or, where the policy does not name it, its terms."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, NamedTuple

from licet.indexer.matching import License, find_license, read_known
from licet.indexer.matching.licensedb import FREE_CATEGORIES, LICENSE_SUFFIX
from licet.indexer.reading import is_english, split_text
from licet.indexer.records import Claim, Reading, Sentence
from licet.retrieval.policy.approval import Approval
from licet.retrieval.policy.findings import NOT_ENGLISH, Breach
from licet.retrieval.policy.rules import Policy, Requirement
from licet.retrieval.policy.topics import denials, restrictions, said

if TYPE_CHECKING:
    from licet.retrieval.policy.indexed import IndexedTerms

_FREEDOMS = [
    Claim(topic, "may", "licensee", None, "", 1.0, (0, 0))
    for topic in ("use-grant", "copying", "modification", "distribution", "commercial-use")
]


class Verdict(NamedTuple):
    breach: Breach
    sentence: Sentence | None = None  # Of LicenseDB's text. None if the id is what fails.


class KnownLicenses:
    def __init__(self, policy: Policy, approval: Approval, indexed: "IndexedTerms | None") -> None:
        self._policy, self._approval, self._indexed = policy, approval, indexed
        self._denied = [rule for rule in policy.deny if rule.topic]
        self._terms: dict[License, list[tuple[Sentence, Reading]]] = {}

    def verdicts(self, known: License) -> list[Verdict]:
        """Return what fails in a license, which is nothing if it passes."""
        standing = self._approval.standing(known)
        if standing == "approved":
            return []
        if standing is not None:
            return [Verdict(standing._replace(detail=_named(known)))]
        unapproved = Verdict(Breach("unapproved", "deny unapproved", _named(known)))
        if self._policy.deny_unapproved:
            return [unapproved]
        found = list(self._by_terms(known))
        if known.category in FREE_CATEGORIES:
            return found
        if self._policy.deny_unusual:
            return [unapproved, *(it for it in found if it.breach.kind == "denied")]
        # Some ids stand for a kind of terms, as "commercial-license" does, and have no text.
        return [unapproved] if self._denied and not self._read(known) else found

    def claims(self, known: License, rule: Requirement) -> Sequence[Claim]:
        """Return what a license lays down. Its category settles whether it grants the basics."""
        is_free = known.category in FREE_CATEGORIES and (
            rule.allow_conditions or known.category == "Public Domain"
        )
        if is_free and any(rule.fits(it.topic, it.stance, it.party) for it in _FREEDOMS):
            return _FREEDOMS
        return [claim for _, reading in self._read(known) for claim in reading.claims]

    def _by_terms(self, known: License) -> Iterator[Verdict]:
        # LicenseDB calls a few licenses permissive that are not, such as JSON's "Good, not Evil".
        is_trusted = self._policy.deny_unusual and known.category in FREE_CATEGORIES
        for sentence, reading in self._read(known) if self._denied or is_trusted else ():
            breaches = list(denials(self._denied, reading))
            if not breaches and not is_english(sentence.text):
                breaches = [NOT_ENGLISH]
            if not breaches and is_trusted and (claims := restrictions(reading)):
                detail = f"{known.spdx} is not approved, and may restrict: {said(claims[0])}"
                breaches = [Breach("unusual", "deny unusual", detail)]
            yield from (Verdict(breach, sentence) for breach in breaches)

    def _read(self, known: License) -> list[tuple[Sentence, Reading]]:
        if known not in self._terms:
            from licet.indexer.claims import interpret

            sentences = split_text("" if known.is_generic else _text(known))
            readings = interpret(sentences)
            if self._indexed:
                readings = self._indexed.with_topics(sentences, readings)
            self._terms[known] = list(zip(sentences, readings, strict=True))
        return self._terms[known]


def _text(known: License) -> str:
    """An "or later" id has only a notice for its text, and its terms are those of the version."""
    version = find_license(known.key.removesuffix("-plus")) or known
    return read_known(version.key + LICENSE_SUFFIX)


def _named(known: License) -> str:
    return f"{known.spdx} ({known.category})"
