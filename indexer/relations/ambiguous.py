"""Words whose letter in `codes` the tagger gets wrong, or cannot give, and that matter most."""

import re
from collections.abc import Callable
from typing import NamedTuple

from licet.indexer.relations.lexicon import APPROVALS, CONSENTS, LICENSEES, NOUNLIKE_VERBS

NOUN_PHRASE = r"(?:O|D{0,2}[JCNZS]{0,6}[NZCD](?:[f&]D{0,2}[JCNZS]{0,6}[NZC]){0,3})"
_CLAUSE_AFTER_AS = re.compile(rf"M|O[RM]?[Mbzdeho]|{NOUN_PHRASE}[zd]")
_CLAUSE_AFTER_PROVIDED = re.compile(rf'"?{NOUN_PHRASE}R?[Mbzeho]|[:L]')
_VERB_AFTER_TO = re.compile(r"[,:(]|(?:R&R|[R!])*[beho]")
_PASSING_ON = frozenset(["convey", "copy", "distribute", "modify", "redistribute", "sell"])
_SENT = frozenset(["addressed", "delivered", "emailed", "mailed", "reported", "sent", "submitted"])
_RULING_VERBS = (
    "acknowledges",
    "agrees",
    "covenants",
    "disclaims",
    "distributes",
    "reserves",
    "retains",
    "undertakes",
    "waives",
    "warrants",
)


class Context(NamedTuple):
    code: str  # The word's letter by its tag.
    before: str  # The letters of the two words before it; "." fills in at the start.
    after: str  # The letters of some words after it, then ".".
    previous: str  # The word before it.
    following: list[str]  # Some words after it.


def _to(at: Context) -> str:
    if at.previous in _SENT and at.after[0] == ":":
        return "P"  # An address follows.
    is_listed = at.after[1:2] in (",", "&", "D") and at.following[0] in NOUNLIKE_VERBS
    if is_listed or _VERB_AFTER_TO.match(at.after):
        return "T"
    return "P" if at.after[0] in "DOZ" else at.code


def _should(at: Context) -> str:
    """Read "should you wish" as "if you wish"."""
    opens_clause = at.after[0] in "DOZN&" and at.before[-1] not in "!xNZO" and at.previous != "nor"
    return "I" if opens_clause or (at.before[-1] in "NZ" and at.after[0] == "O") else "M"


def _provided(at: Context) -> str:
    """Tell "provided you pay" from "is provided as is" and "the files provided"."""
    if (
        "e" in at.before
        or at.before[-1] == "D"
        or (at.before[-1] in "NZ" and at.after[0] not in "OD")
    ):
        return at.code
    is_set_off = at.before[-1] in ",;" and at.after[0] in "DOZ"
    return "I" if is_set_off or _CLAUSE_AFTER_PROVIDED.match(at.after) else at.code


def _without(at: Context) -> str:
    """Only "without consent" and "without a license" are conditions."""
    needs_license = at.following[:1] == ["a"] and "license" in at.following[:4]
    return "i" if needs_license or not CONSENTS.isdisjoint(at.following) else "P"


def _with(at: Context) -> str:
    """Read "with our written consent" as a condition."""
    named = at.following[: len(at.after) - len(at.after.lstrip("DJNZSnR"))]
    return "i" if named and named[-1] in APPROVALS else "P"


def _except(at: Context) -> str:
    """Read "except sell it" as "but", and "except you may" as "except that"."""
    is_listed = at.after[1:3] in ("&b", ",b") and at.following[0] in NOUNLIKE_VERBS
    return "&" if at.after[0] == "b" or is_listed else "I" if at.after.startswith("OM") else at.code


def _that(at: Context) -> str:
    """Tell "convey that work" and "both that notice" from "agree that"."""
    points = at.previous == "both" or (at.previous in _PASSING_ON and at.before[-1] == "b")
    if points and at.after[0] in "gnJNZ":
        return "D"
    return "t" if at.code in "PR" else at.code


def _neither(at: Context) -> str:
    is_adverb = (
        at.after[0] in "bzdngT" or at.after.startswith(("MO", "MD")) or at.before[-1] in "Me"
    )
    return "!" if is_adverb else "D"


def _grants(at: Context) -> str:
    names_grantee = not LICENSEES.isdisjoint(at.following[:2]) and at.before[-1] not in "DS"
    has_subject = at.before[-1] in "ZRN" and at.previous != "license"
    return "z" if names_grantee or (has_subject and at.after[0] in "ODZPT") else at.code


def _verb_or_plural(at: Context) -> str:
    return "z" if at.before[-1] in "NZ" and at.after[0] in "DOPW&!" else at.code


RULES: dict[str, Callable[[Context], str]] = {
    "absent": lambda at: "i" if _without(at) == "i" else at.code,
    "as": lambda at: "U" if _CLAUSE_AFTER_AS.match(at.after) else "P",
    "available": lambda at: "p" if at.previous == "make" else at.code,
    "both": lambda at: "D" if at.after[0] in "DONZJ" else "x",
    "control": lambda at: "N" if at.following[:1] in (["over"], ["of"]) else at.code,
    "either": lambda at: "D" if at.after[0] in "DONZJ" else "x",
    "except": _except,
    "express": lambda at: at.code if at.after[0] == "D" else "J",
    "grants": _grants,
    "harmless": lambda at: "p" if at.previous == "hold" else at.code,
    "may": lambda at: "M" if at.after[0] in "!b" or at.before[-1] == "O" else at.code,
    "need": lambda at: "M" if at.after[0] == "!" else at.code,
    "neither": _neither,
    "provided": _provided,
    "right": lambda at: "N" if at.after[0] in "TP,&" else at.code,
    "said": lambda at: "J" if at.before[-1] in "PfIi&" and at.after[0] in "NZJ" else at.code,
    "should": _should,
    "that": _that,
    "to": _to,
    "whatever": lambda at: "x" if at.before == "xx" and at.after[0] in "bMe" else at.code,
    "with": _with,
    "without": _without,
    "'s": lambda at: "e" if at.code == "z" else at.code,
    "’s": lambda at: "e" if at.code == "z" else at.code,
    **dict.fromkeys(_RULING_VERBS, _verb_or_plural),
}


def disambiguate(lower: list[str], codes: list[str], place: int) -> str:
    """Return the letter of a word that `RULES` lists."""
    at = Context(
        codes[place],
        "".join(codes[place - 2 : place]) if place > 1 else "." + "".join(codes[:place]),
        "".join(codes[place + 1 : place + 12]) + ".",
        lower[place - 1] if place else "",
        lower[place + 1 : place + 9],
    )
    return RULES[lower[place]](at)
