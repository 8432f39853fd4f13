"""Hold one text to a policy."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from licet.indexer.errors import require_choice
from licet.indexer.records import Sentence
from licet.retrieval.comparison.nearest import KnownDocuments
from licet.retrieval.comparison.wording import Wording, plain_words
from licet.retrieval.index import Index
from licet.retrieval.policy.rules import Policy, Requirement, Rule
from licet.retrieval.reviewing.claims import BINDING, Claim, find_claims
from licet.retrieval.reviewing.scoring import ScoredSentence, Scores, score_sentences
from licet.retrieval.reviewing.unusual import Standing

Kind = Literal["denied", "missing", "uncertain", "unusual"]

# Every text has some nearest topic. Below this score it has nothing to do with it.
_FAINTEST = 0.1
_PLAIN_FROM = 0.5
_DEFINITION = re.compile(r"""["”] ?(?:\([^()]*\) )?(?:\w+ )?(?:shall mean|means|refers? to)\b""")


@dataclass(frozen=True)
class Breach:
    kind: Kind
    rule: str
    detail: str
    reason: str = ""
    place: int | None = None  # Of the sentence, unless it is about the whole text.
    topic: str | None = None


class Judge:
    def __init__(self, index: Index, policy: Policy, cutoff: float) -> None:
        for rule in (*policy.deny, *policy.require):
            index.require_topic(rule.topic)
        self.index, self.policy, self.cutoff = index, policy, cutoff
        self.known = KnownDocuments(index)
        self.approved: set[tuple[tuple[str, ...], ...]] = set()
        for name in policy.approved:
            see = "`licet info --documents` lists them."
            require_choice("indexed license", name, self.known.names, see=see)
            self.approved.update(map(wording_key, self.known.read(name).wording.sentences))

    def breaches(self, wording: Wording, *, holds_terms: bool) -> list[Breach]:
        """What is required is asked only of a text that `holds_terms`."""
        case = _Case(self, wording)
        found = [*case.denied(), *case.not_standard()]
        if holds_terms:
            found += filter(None, map(case.unmet, self.policy.require))
        return found


def wording_key(sentence: Sentence) -> tuple[tuple[str, ...], ...]:
    return plain_words(sentence.lead_in), plain_words(sentence.text)


class _Case:
    def __init__(self, judge: Judge, wording: Wording) -> None:
        self._judge, self._policy, self._wording = judge, judge.policy, wording
        self._scored = score_sentences(judge.index, wording.sentences, judge.cutoff)
        self._claims = {at: find_claims(self._scored[at], judge.cutoff) for at in wording.body}
        self._standing = Standing(judge.known, wording, self._scored)
        self._open = [
            place
            for place in wording.body
            if wording_key(wording.sentences[place]) not in judge.approved
        ]
        self._reported: set[int] = set()

    def denied(self) -> Iterator[Breach]:
        for place in self._open:
            for rule in self._policy.deny:
                found = _against(rule, self._scored[place], self._claims[place])
                if found and place not in self._from_approved:
                    self._reported.add(place)
                    yield Breach(found[0], f"deny {rule}", found[1], rule.reason, place, rule.topic)

    def not_standard(self) -> Iterator[Breach]:
        doubts = {}
        forbids = any(rule.takes("must-not") for rule in self._policy.deny)
        for place in self._open:
            claims = self._claims[place]
            if not self._scored[place].classification.english:
                yield Breach("uncertain", "English", "it is not in English", place=place)
            elif forbids and place not in self._reported and _forbids_unknown(claims):
                doubts[place] = Breach(
                    "uncertain",
                    "deny must-not",
                    "an unusual prohibition fits no topic",
                    place=place,
                )
        if self._policy.deny_unusual:
            for place in sorted(self._standing.unusual(self._open)):
                yield Breach("unusual", "deny unusual", self._why_unusual, place=place)
        else:
            yield from map(doubts.__getitem__, sorted(self._standing.unusual(list(doubts))))

    def unmet(self, rule: Requirement) -> Breach | None:
        about = [
            (place, claim)
            for place, claims in self._claims.items()
            for claim in claims
            if claim.topic == rule.topic and rule.binds(claim.party)
        ]
        meeting = [(place, claim) for place, claim in about if rule.takes(claim.stance)]
        limits = [(at, it.condition) for at, it in meeting if it.condition and it.stance == "may"]
        if rule.stances == ("may",):
            limits += [(at, "it is also forbidden") for at, it in about if it.stance == "must-not"]
        if not meeting:
            return Breach(
                "missing", f"require {rule}", "no sentence says so", rule.reason, None, rule.topic
            )
        if not limits or rule.allow_conditions:
            return None
        place, limit = limits[0]
        detail = f"the permission is conditional: {limit}"
        return Breach("missing", f"require {rule}", detail, rule.reason, place, rule.topic)

    @cached_property
    def _from_approved(self) -> set[int]:
        """The sentences that differ from an approved license's only in holder or layout."""
        found = self._standing.resemblance if self._policy.approved else None
        if not found or not found.nearest.close or found.nearest.name not in self._policy.approved:
            return set()
        return set(self._open) - set(self._standing.unusual(self._open))

    @property
    def _why_unusual(self) -> str:
        found = self._standing.resemblance
        if found and found.nearest.close:
            return f"{found.nearest.name} lacks it"
        return "the index holds nothing like it"


def _forbids_unknown(claims: tuple[Claim, ...]) -> bool:
    bans = [it for it in claims if it.stance == "must-not" and it.party != "licensor"]
    return bool(bans) and all(claim.topic is None for claim in bans)


def _against(
    rule: Rule, scored: ScoredSentence, claims: tuple[Claim, ...]
) -> tuple[Kind, str] | None:
    about = [claim for claim in claims if claim.topic == rule.topic]
    taken = [claim for claim in about if rule.takes(claim.stance)]
    if claim := next((it for it in taken if rule.binds(it.party)), None):
        return "denied", " ".join(filter(None, (claim.party, claim.stance, claim.topic)))
    if any(claim.party is None for claim in taken):
        return "uncertain", "it is not clear whom it binds"
    binding = [each for each in scored.relations if each.relation.stance in BINDING]
    suspects = [
        each
        for each in (binding if rule.stances else scored.relations)
        if rule.takes(each.relation.stance)
        and (each.relation.party is None or rule.binds(each.relation.party))
    ]
    score = max([_if_nearest(rule, each.whole) for each in suspects], default=0.0)
    own = _if_nearest(rule, scored.scores)
    if suspects or not rule.stances:
        score = max(score, own)
    if score >= _FAINTEST:
        return "uncertain", f"{rule.topic} is its nearest named topic, at {score:.2f}"
    # "Commercial use requires a key" binds with no "must". A definition alone binds nobody.
    is_plain = not any(it.stance in BINDING for it in about) and not _DEFINITION.search(
        scored.sentence.text
    )
    if is_plain and own >= _PLAIN_FROM and not set(rule.stances).isdisjoint(BINDING):
        return "uncertain", f"it is about {rule.topic}, and its stance is not clear"
    return None


def _if_nearest(rule: Rule, scores: Scores) -> float:
    return scores[rule.topic] if next(iter(scores), None) == rule.topic else 0.0
