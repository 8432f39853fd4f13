"""Hold one text to a policy."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

from licet.indexer.errors import require_choice
from licet.indexer.reading import is_english
from licet.indexer.records import Claim, Reading, Sentence
from licet.indexer.topics.family import family
from licet.retrieval.index import Index
from licet.retrieval.policy.rules import Policy, Requirement, Rule

Kind = Literal["denied", "missing", "uncertain", "unusual"]


@dataclass(frozen=True)
class Breach:
    kind: Kind
    rule: str
    detail: str
    reason: str = ""
    place: int | None = None  # Of the sentence, unless it is about the whole text.
    topic: str | None = None


class Judge:
    def __init__(self, index: Index, policy: Policy) -> None:
        for rule in (*policy.deny, *policy.require):
            index.require_topic(rule.topic)
        names = [entry.name for entry in index.generation.entries()]
        for name in policy.approved:
            require_choice("indexed license", name, names, see="`licet info` lists them.")
        self._policy = policy
        self._approved = {
            wording_key(each.sentence)
            for document in index.generation.documents(list(policy.approved))
            for each in document.sentences
        }

    def breaches(
        self, sentences: Sequence[Sentence], readings: Sequence[Reading], *, holds_terms: bool
    ) -> Iterator[Breach]:
        """What is required is asked only of a text that `holds_terms`."""
        for place, (sentence, reading) in enumerate(zip(sentences, readings, strict=True)):
            if wording_key(sentence) not in self._approved:
                yield from list(self._denied(place, reading)) or self._odd(place, sentence, reading)
        for rule in self._policy.require if holds_terms else ():
            yield from _unmet(rule, readings)

    def _denied(self, place: int, reading: Reading) -> Iterator[Breach]:
        for rule in self._policy.deny:
            name = f"deny {rule}"
            if any(_fits(rule, claim) for claim in reading.claims):
                yield Breach("denied", name, str(rule), rule.reason, place, rule.topic)
            elif any(_fits(rule, claim) for claim in reading.not_understood):
                yield Breach("uncertain", name, "it may say so", rule.reason, place, rule.topic)

    def _odd(self, place: int, sentence: Sentence, reading: Reading) -> Iterator[Breach]:
        if not is_english(sentence.text):
            yield Breach("uncertain", "English", "it is not in English", place=place)
        elif self._policy.deny_unusual and (reading.claims or reading.not_understood):
            yield Breach("unusual", "deny unusual", "no approved license has it", place=place)


def wording_key(sentence: Sentence) -> str:
    return " ".join(re.findall(r"\w+", f"{sentence.lead_in} {sentence.text}".lower()))


def _fits(rule: Rule, claim: Claim) -> bool:
    return (
        claim.topic in family(rule.topic) and rule.takes(claim.stance) and rule.binds(claim.party)
    )


def _unmet(rule: Requirement, readings: Sequence[Reading]) -> Iterator[Breach]:
    meeting = [it for reading in readings for it in reading.claims if _fits(rule, it)]
    if not meeting:
        detail = "no sentence says so"
    elif not rule.allow_conditions and any(it.condition for it in meeting):
        detail = "the permission is conditional"
    else:
        return
    yield Breach("missing", f"require {rule}", detail, rule.reason, None, rule.topic)
