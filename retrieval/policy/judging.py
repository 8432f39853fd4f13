"""Hold one text to a policy."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from licet.indexer.errors import require_choice
from licet.indexer.reading import is_english
from licet.indexer.records import Sentence
from licet.retrieval.comparison.differences import Relations, find_differences
from licet.retrieval.comparison.nearest import CLOSE_FROM, KnownDocuments, Resemblance
from licet.retrieval.comparison.wording import Wording, plain_words
from licet.retrieval.index import Index
from licet.retrieval.policy.rules import Policy, Requirement, Rule
from licet.retrieval.policy.variants import VARIANT_FROM, departures, is_routine
from licet.retrieval.reviewing.claims import (
    BINDING,
    Claim,
    find_claims,
    is_for_unpaid_use,
)
from licet.retrieval.reviewing.scoring import ScoredSentence, Scores, score_sentences
from licet.retrieval.reviewing.unusual import Standing, changed_places

Kind = Literal["denied", "missing", "uncertain", "unusual"]

# Every text has some nearest topic. Below this score it has nothing to do with it.
_FAINTEST = 0.1
_STATED_FROM = 0.25  # The same, for a sentence in which nothing has the denied stance.
_RESTRICTING = re.compile(
    r"(?i)\b(?:needs?|requires?|only|solely|paid|pay|purchase|prohibit\w*|forbid\w*|expires?"
    r"|(?:non-?)?commercial|personal|revenue|approval|(?:has|have) to|outside the scope"
    r"|(?<!not )(?:limited|restricted) to|not (?:for|allowed|permitted|apply to|extend to))\b"
)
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
        self.sizes: list[int] = []  # Of the approved licenses, in words.
        for name in policy.approved:
            see = "`licet info --documents` lists them."
            require_choice("indexed license", name, self.known.names, see=see)
            wording = self.known.read(name).wording
            self.approved.update(map(wording_key, wording.sentences))
            self.sizes.append(wording.size(wording.body))

    def breaches(
        self, wording: Wording, relations: Relations, *, holds_terms: bool
    ) -> list[Breach]:
        """What is required is asked only of a text that `holds_terms`."""
        case = _Case(self, wording, relations)
        found = [*case.denied(), *case.not_standard()]
        if holds_terms:
            found += filter(None, map(case.unmet, self.policy.require))
        return found


def wording_key(sentence: Sentence) -> tuple[tuple[str, ...], ...]:
    return plain_words(sentence.lead_in), plain_words(sentence.text)


class _Case:
    def __init__(self, judge: Judge, wording: Wording, relations: Relations) -> None:
        self._judge, self._policy, self._wording = judge, judge.policy, wording
        self._relations = relations
        self._scored = score_sentences(judge.index, wording.sentences, relations, quoted=False)
        ruled = {rule.topic for rule in (*self._policy.deny, *self._policy.require)}
        self._claims = {
            at: find_claims(self._scored[at], judge.cutoff)
            for at in wording.body
            if ruled & _topics(self._scored[at])
            or any(it.stance == "must-not" for it in relations[at])
        }
        self._standing = Standing(judge.known, wording, self._scored)
        self._open = [
            place
            for place in wording.body
            if wording_key(wording.sentences[place]) not in judge.approved
        ]
        self._reported: set[int] = set()

    def denied(self) -> Iterator[Breach]:
        for place in filter(self._claims.__contains__, self._open):
            topics = _topics(self._scored[place])
            for rule in (rule for rule in self._policy.deny if rule.topic in topics):
                found = _against(rule, self._scored[place], self._claims[place])
                if found and place not in self._from_approved:
                    self._reported.add(place)
                    yield Breach(found[0], f"deny {rule}", found[1], rule.reason, place, rule.topic)

    def not_standard(self) -> Iterator[Breach]:
        sentences, scope = self._wording.sentences, self._policy.deny_unusual
        foreign = [place for place in self._open if not is_english(sentences[place].text)]
        yield from (
            Breach("uncertain", "English", "it is not in English", place=at) for at in foreign
        )
        places = [place for place in self._open if place not in foreign]
        if scope is True:
            unusual = self._unusual(places)
        else:
            places = [place for place in places if place not in self._reported]
            suspects = list(filter(self._restricts if scope else self._forbids_unknown, places))
            original = self._original if suspects or (scope and places) else None
            if original and scope:
                departed = departures(original.alignment, self._scored, self._policy.approved)
                suspects = sorted(set(departed).intersection(places).union(suspects))
            if original and original.nearest.similarity >= VARIANT_FROM:
                # An approved license with a clause added may itself be indexed, under another name.
                unusual = [place for place in suspects if place not in self._from_approved]
            else:
                unusual = self._unusual(self._standing.unheard_of(suspects))
        for place in unusual:
            if scope:
                yield Breach("unusual", "deny unusual", self._why_unusual, place=place)
            elif any(rule.takes("must-not") for rule in self._policy.deny):
                detail = "an unusual prohibition fits no topic"
                yield Breach("uncertain", "deny must-not", detail, place=place)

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

    def _unusual(self, places: list[int]) -> list[int]:
        return [
            at for at in sorted(self._standing.unusual(places)) if at not in self._from_approved
        ]

    def _restricts(self, place: int) -> bool:
        if is_routine(self._scored[place]):
            return False
        binds = any(
            it.stance in ("must", "must-not") and it.party != "licensor"
            for it in self._relations[place]
        )
        return binds or bool(_RESTRICTING.search(self._wording.sentences[place].text))

    def _forbids_unknown(self, place: int) -> bool:
        claims = self._claims.get(place, ())
        bans = [it for it in claims if it.stance == "must-not" and it.party != "licensor"]
        return bool(bans) and all(claim.topic is None for claim in bans)

    @property
    def _original(self) -> Resemblance | None:
        """The approved license that this text is a changed copy of."""
        size = self._wording.size(self._wording.body)
        # Lengths alone rule out most texts, and cost far less than a comparison.
        if all(2 * min(size, it) < CLOSE_FROM * (size + it) for it in self._judge.sizes):
            return None
        best = max(self._approved_parts, key=lambda it: it.nearest.similarity, default=None)
        return best if best and best.nearest.close else None

    @cached_property
    def _approved_parts(self) -> list[Resemblance]:
        return self._judge.known.contained(self._wording, self._policy.approved)

    @cached_property
    def _from_approved(self) -> set[int]:
        """The sentences that differ from an approved license's only in holder or layout."""
        places: set[int] = set()
        for found in self._approved_parts:
            differences = find_differences(found.alignment, found.known.relations, self._relations)
            places |= set(self._open) - changed_places(differences)
        return places

    @property
    def _why_unusual(self) -> str:
        for found in (*self._approved_parts, self._standing.resemblance):
            if found and found.nearest.close:
                return f"{found.nearest.name} lacks it"
        return "the index holds nothing like it"


def _topics(scored: ScoredSentence) -> set[str]:
    return scored.topics | {"commercial-use"} if is_for_unpaid_use(scored) else scored.topics


def _against(
    rule: Rule, scored: ScoredSentence, claims: tuple[Claim, ...]
) -> tuple[Kind, str] | None:
    about = [claim for claim in claims if claim.topic == rule.topic]
    taken = [claim for claim in about if rule.takes(claim.stance)]
    if claim := next((it for it in taken if rule.binds(it.party)), None):
        return "denied", " ".join(filter(None, (claim.party, claim.stance, claim.topic)))
    if any(claim.party is None for claim in taken):
        return "uncertain", "it is not clear whom it binds"
    if rule.topic == "commercial-use" and rule.takes("must-not") and is_for_unpaid_use(scored):
        return "uncertain", "it allows only some kinds of use"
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
    stated = [it.whole.get(rule.topic, 0) for it in scored.relations if it not in binding]
    is_stated = own >= _STATED_FROM and (not binding or max(stated, default=0) >= _STATED_FROM)
    is_read = any(it.stance in BINDING for it in about) or _DEFINITION.search(scored.sentence.text)
    if is_stated and not is_read and not set(rule.stances).isdisjoint(BINDING):
        return "uncertain", f"it is about {rule.topic}, and its stance is not clear"
    return None


def _if_nearest(rule: Rule, scores: Scores) -> float:
    return scores[rule.topic] if next(iter(scores), None) == rule.topic else 0.0
