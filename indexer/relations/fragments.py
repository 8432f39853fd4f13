"""The stance of words with no verb, such as "No commercial use."."""

from licet.indexer.records import Stance
from licet.indexer.relations import lexicon
from licet.indexer.relations.structure import Clause
from licet.indexer.relations.wording import Wording

_FORBIDDEN = frozenset(["forbidden", "prohibited", "prohibitions", "restrictions", "disallowed"])
_BANNED = frozenset(["forbidden", "prohibited"])
_PERMITTED = frozenset(["allowed", "permissions", "permitted"])
_LONGEST = 14


def _words(wording: Wording, clause: Clause) -> list[str]:
    end = min(clause.end or len(wording.codes), clause.start + _LONGEST)
    words = []
    for place in range(clause.start, end):
        if wording.codes[place] in ":L":
            break
        words.append(wording.lower[place])
    return words


def heading_stance(wording: Wording, clause: Clause) -> Stance | None:
    """Return the stance that a title such as "Prohibited uses:" gives the items under it."""
    words = set(_words(wording, clause))
    if words & _FORBIDDEN or (words & _PERMITTED and "not" in words):
        return "must-not"
    return "may" if words & _PERMITTED else None


def is_a_ban(wording: Wording, item: Clause) -> bool:
    """Whether a list item forbids something by itself, whatever its lead-in permits."""
    return not item.head and fragment_stance(wording, item) == "must-not"


def fragment_stance(wording: Wording, clause: Clause) -> Stance:
    words = _words(wording, clause)
    if not words:
        return "states"
    named = set(words)
    names_act = bool(named & lexicon.ACT_NOUNS) or "commercial" in named
    if words[0] in ("no", "not") and wording.codes[clause.start + 1 :][:1] not in ".C":
        if named & lexicon.WARRANTIES or named & lexicon.RIGHTS:
            return "denies"
        if named & lexicon.LIABILITIES or "required" in named or "necessary" in named:
            return "need-not"
        is_gerund = "g" in wording.codes[clause.start : clause.start + len(words)]
        is_limit = bool(named & {"restrictions", "restriction", "limit", "limits", "fee", "charge"})
        return "must-not" if (names_act or is_gerund) and not is_limit else "denies"
    if not _BANNED.isdisjoint(words[1:][-2:]) and "not" not in named and len(words) < 8:
        return "must-not"  # "False attribution prohibited."
    if (
        names_act
        and len(words) < _LONGEST
        and (words[-1] == "only" or words[-2:] == ["only", "."] or words[:2] == ["free", "for"])
    ):
        return "may"
    return "states"
