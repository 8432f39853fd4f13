"""Which party a name stands for."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple, Self

from licet.indexer.claims.definitions import ROLES, defined_names
from licet.indexer.records import Party, Sentence, Span

# The reader needs no telling who these are.
_SELF_EVIDENT = frozenset(["you", "your", "we", "us", "our", "licensee", "licensor"])
_WORD = re.compile(r"[\w&-]+(?:['’]s?)?")
_YOU_AND_A_NAME = re.compile(r"[Yy]ou and (?!Your)[A-Z]\S*")
_LONGEST_NAME = 6  # Words.


class Parties(NamedTuple):
    """A document's names for its parties, in lower case."""

    names: tuple[tuple[str, Party], ...] = ()

    @classmethod
    def defined_in(cls, sentences: Sequence[Sentence]) -> Self:
        """Read definitions such as `Acme Inc. ("Licensor")`, and "Acme grants you"."""
        names = defined_names("\n".join(sentence.text for sentence in sentences))
        return cls(tuple(sorted(it for it in names.items() if it[0] not in _SELF_EVIDENT)))

    def named_in(self, text: str) -> "Parties":
        lower = text.lower() if self.names else ""
        return Parties(tuple([it for it in self.names if it[0] in lower]))

    def mentions(self, text: str) -> Iterator[tuple[Span, Party]]:
        """Find the names that stand with a capital. In lower case one is an ordinary word."""
        if self.names:
            names = dict(self.names)
            for match in _pattern(self).finditer(text):
                if not match[0].islower() and (party := names.get(match[0].lower())):
                    yield match.span(), party

    def of(self, actor: str) -> Party | None:
        """Return the party that a clause's subject names. A definition outranks usage."""
        return _party_of(self, actor[:200]) if actor else None


@lru_cache(maxsize=1000)
def _pattern(parties: Parties) -> re.Pattern[str]:
    names = sorted((name for name, _ in parties.names), key=len, reverse=True)
    return re.compile(rf"(?<![\w./@-])(?:{'|'.join(map(re.escape, names))})(?![\w@-])", re.I)


@lru_cache(maxsize=20_000)
def _party_of(parties: Parties, actor: str) -> Party | None:
    for (start, end), party in reversed(list(parties.mentions(actor))):
        actor = actor[:start] + party + actor[end:]
    members = re.split(r",? (?:and|or|nor|and/or) |, ", actor.lower())
    named = [_role(member) for member in members]
    # The other one in "you and Acme" is a name, and no agent of yours.
    is_pair = bool(_YOU_AND_A_NAME.fullmatch(actor)) and not named[-1]
    if is_pair or {"licensee", "licensor"} <= set(named):
        return "either"
    return named[0]


def _role(phrase: str) -> Party | None:
    head = re.split(r" (?:of|who|that|which|in|to|under|from|with|\w+ing)\b| \(", phrase)[0]
    words = _WORD.findall(head)
    if not words or len(words) > _LONGEST_NAME or not {"third", "other"}.isdisjoint(words):
        return None
    if words[-1] in ("party", "parties"):
        return None if {"any", "such"} & set(words) else "either"
    if words[0] == "your" and words[-1] in ROLES:
        return "licensee"  # "Your suppliers"
    return ROLES.get(words[-1])
