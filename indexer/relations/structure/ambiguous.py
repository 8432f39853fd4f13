"""Words whose letter in `codes` the tagger gets wrong, or cannot give, and that matter most."""

import re
from collections.abc import Callable
from typing import NamedTuple

from licet.indexer.relations.structure.lexicon import CONSENTS, RIGHTS

NOUN_PHRASE = r"(?:O|D{0,2}[JCNZS]{0,6}[NZCD](?:[f&]D{0,2}[JCNZS]{0,6}[NZC]){0,3})"
_CLAUSE_AFTER_AS = re.compile(rf"M|O[RM]?[Mbzdeho]|{NOUN_PHRASE}[zd]")
_CLAUSE_AFTER_PROVIDED = re.compile(rf'"?{NOUN_PHRASE}R?[Mbzeho]|[:L]')
_VERB_AFTER_TO = re.compile(r"[,(]|:(?![ZC])|(?:R&R|[R!])*[beho]|[NJ](?:D|(?:,N)*[,&]{1,2}R?b)")
_PERFORMATIVES = "acknowledges agrees covenants grants promises reserves retains undertakes waives"


class Surroundings(NamedTuple):
    code: str  # The word's letter by its tag.
    before: str  # The letters of the two words before it; "." fills in at the start.
    after: str  # The letters of some words after it, then ".".
    previous: str  # The word before it.
    following: list[str]  # Some words after it.


def _to(at: Surroundings) -> str:
    is_verb = _VERB_AFTER_TO.match(at.after) or (at.previous in RIGHTS and at.after[0] in "NJ")
    return "T" if is_verb else "P" if at.after[0] in "DOZ:" else at.code


def _should(at: Surroundings) -> str:
    """Read "should you wish" as "if you wish"."""
    opens_clause = at.after[0] in "DOZN&" and at.before[-1] not in "!xNZO" and at.previous != "nor"
    return "I" if opens_clause or (at.before[-1] in "NZ" and at.after[0] == "O") else "M"


def _provided(at: Surroundings) -> str:
    """Tell "provided you pay" from "is provided as is" and "the files provided"."""
    describes = at.before[-1] == "D" or (at.before[-1] in "NZ" and at.after[0] not in "OD")
    if "e" in at.before or describes:
        return at.code
    is_set_off = at.before[-1] in ",;" and at.after[0] in "DOZ"
    return "I" if is_set_off or _CLAUSE_AFTER_PROVIDED.match(at.after) else at.code


def _with(at: Surroundings) -> str:
    """Read "with our written consent" as a condition."""
    named = at.following[: len(at.after) - len(at.after.lstrip("DJNZSnR"))]
    return "i" if named and named[-1] in CONSENTS else "P"


def _except(at: Surroundings) -> str:
    """Read "except sell it" as "but", and "except you may" as "except that"."""
    is_verb = at.after[0] == "b" or at.after.startswith(("N&b", "N,b", "NO"))
    return "&" if is_verb else "I" if at.after.startswith("OM") else at.code


def _that(at: Surroundings) -> str:
    """Tell "both that notice" from "agree that"."""
    return "D" if at.previous == "both" else "t" if at.code in "PR" else at.code


def _neither(at: Surroundings) -> str:
    precedes_verb = at.after[0] in "bzdngT" or at.after.startswith(("MO", "MD"))
    return "!" if precedes_verb or at.before[-1] in "Me" else "D"


def _verb_or_plural(at: Surroundings) -> str:
    return (
        "z" if at.before.endswith(("N", "Z", "R", ".J")) and at.after[0] in "DOZPTW!" else at.code
    )


RULES: dict[str, Callable[[Surroundings], str]] = {
    "absent": lambda at: at.code if CONSENTS.isdisjoint(at.following) else "i",
    "as": lambda at: "U" if _CLAUSE_AFTER_AS.match(at.after) else "P",
    "available": lambda at: "p" if at.previous == "make" else at.code,
    "both": lambda at: "D" if at.after[0] in "DONZJ" else "x",
    "either": lambda at: "D" if at.after[0] in "DONZJ" else "x",
    "except": _except,
    "express": lambda at: at.code if at.after[0] == "D" else "J",
    "may": lambda at: "M" if at.after[0] in "!b" or at.before[-1] == "O" else at.code,
    "need": lambda at: "M" if at.after[0] == "!" else at.code,
    "neither": _neither,
    "provided": _provided,
    "right": lambda at: "N" if at.after[0] in "TP,&" else at.code,
    "said": lambda at: "J" if at.before[-1] in "PfIi&" and at.after[0] in "NZJ" else at.code,
    "should": _should,
    "that": _that,
    "to": _to,
    "whether": lambda at: "P" if at.after[:2] in ("N,", "N(") else at.code,
    "with": _with,
    "without": lambda at: "i" if {*at.following} & (CONSENTS | {"agreement"}) else "P",
    **dict.fromkeys(["'s", "’s"], lambda at: "e" if at.code == "z" else at.code),
    **dict.fromkeys(_PERFORMATIVES.split(), _verb_or_plural),
}


def disambiguate(lower: list[str], codes: list[str], place: int) -> str:
    """Return the letter of a word that `RULES` lists."""
    at = Surroundings(
        codes[place],
        "".join(codes[place - 2 : place]) if place > 1 else "." + "".join(codes[:place]),
        "".join(codes[place + 1 : place + 12]) + ".",
        lower[place - 1] if place else "",
        lower[place + 1 : place + 9],
    )
    return RULES[lower[place]](at)
