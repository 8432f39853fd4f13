"""Who a noun phrase names, by the words that all licenses share."""

import re
from dataclasses import dataclass
from functools import lru_cache

from licet.indexer.records import Party
from licet.indexer.relations.lexicon import (
    ACT_NOUNS,
    LICENSEES,
    LICENSORS,
    NEGATIVE_DETERMINERS,
    PEOPLE,
    THINGS,
)
from licet.indexer.relations.structure import Span
from licet.indexer.relations.wording import Wording

_FIRST_NOUN = re.compile(
    r"(?:[DNC]f(?=[DO]))?[&R]?(?:D(?=O))?(O|D{0,2}(?:[JCNZSR]|(?<=J)[&,](?=J))*)"
)
_LONGEST = 12


@dataclass(frozen=True, slots=True)
class Actor:
    name: str = ""  # In lower case with no determiner; empty if no document could define it.
    head: str = ""
    party: Party | None = None
    is_person: bool = False
    is_name: bool = False
    negated: bool = False  # "neither party", "no part of it"

    @property
    def can_act(self) -> bool:
        return self.is_person or self.is_name


NOBODY = Actor()
LICENSEE = Actor(party="licensee", is_person=True)
LICENSOR = Actor(party="licensor", is_person=True)


def opens_with_act(wording: Wording, span: Span) -> bool:
    """Whether a phrase is like "modification of the Kit", where `actor_at` sees only the Kit."""
    return wording.codes.startswith("Nf", *span) and wording.lower[span[0]] in ACT_NOUNS


def actor_at(wording: Wording, span: Span) -> Actor:
    start, end = span
    if end - start > _LONGEST:
        end = start + _LONGEST
    return _describe(tuple(wording.lower[start:end]), wording.codes[start:end])


@lru_cache(maxsize=20_000)
def _describe(words: tuple[str, ...], codes: str) -> Actor:
    match = _FIRST_NOUN.match(codes)
    if not words or not match:
        return NOBODY
    negated = words[0] in NEGATIVE_DETERMINERS
    start, end = match.span(1)
    if start == end:
        return Actor(negated=negated)
    head = words[end - 1]
    party = _party(words[start:end], codes[end - 1])
    others = words[end + 1 : end + 3] if codes[end : end + 1] == "&" else ()
    if party and "you" in (head, *others) and not LICENSORS.isdisjoint((head, *others)):
        party = "either"
    if head == "you" and _joins_a_name(words[end:], codes[end:]):
        party = "either"
    is_thing = head in THINGS or "S" in codes[start:end] or words[start] in ("your", "our")
    name = " ".join(
        word for word, code in zip(words[start:end], codes[start:end], strict=True) if code != "D"
    )
    is_person = bool(party) or head in PEOPLE
    is_name = codes[end - 1] == "Z" and not (is_thing or is_person or head in ACT_NOUNS)
    return Actor("" if is_thing else name, head, party, is_person, is_name, negated)


def _joins_a_name(words: tuple[str, ...], codes: str) -> bool:
    """Whether these are the last words of "you and Acme", and not of "you and Your Users"."""
    is_name = words[:1] == ("and",) and bool(re.fullmatch("&Z+R?", codes))
    return is_name and (LICENSEES | PEOPLE | {"your"}).isdisjoint(words)


def _party(words: tuple[str, ...], head_code: str) -> Party | None:
    head = words[-1]
    if head in ("party", "parties"):
        return None if {"third", "any", "such"} & set(words) else "either"
    if "third" in words or "third-party" in words or "other" in words:
        return None
    if words[-2:] in (("initial", "developer"), ("license", "steward")):
        return "licensor"
    if head in LICENSEES or (head in LICENSORS | PEOPLE and words[0] == "your"):
        return "licensee"
    if head in LICENSORS and (head not in ("i", "us") or len(words) == 1 or head_code == "O"):
        return "licensor"
    return "licensee" if head in ("person", "one") and words[0] in ("any", "no", "one") else None
