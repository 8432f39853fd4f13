"""Read what a permission excepts, "for any purpose except resale", as a prohibition."""

import re
from collections.abc import Iterator
from dataclasses import replace

from licet.indexer.relations import lexicon
from licet.indexer.relations.claims import Claim
from licet.indexer.relations.conditions import condition_spans
from licet.indexer.relations.structure import Span, Verb
from licet.indexer.relations.wording import LONGEST_PART, Wording

_BUT_NOT = re.compile(r"&!(?=[PfDJNZ])")
_OPENER = re.compile(r"i(?P<preposition>P)?(?P<named>[DJNZg][DJNZg,&]*)(?P<rest>[^,iI;:.]*)")
_MEMBER = re.compile(r"[^,&]*[NZg]|J+(?:[,&]+J+)+[NZ]+")
_EXCEPTING = re.compile(r"(?i)except|excluding|other than|save|apart|but|with the exception")
_POINTING = frozenset(["the", "this", "these", "that", "those", "such", "our", "your", "its"])
_PURPOSES = frozenset(["gain", "profit", "purpose", "purposes"])
# "Excluding modifications" leaves out a part of the work, and forbids no act.
_PRODUCTS = frozenset(["changes", "copies", "derivatives", "distributions", "modifications"])
_ACTS = (lexicon.ACT_NOUNS - _PRODUCTS) | {"exploitation"}
_EVERY = frozenset(["all", "any", "anything", "every"])
_PREPOSITIONS = frozenset(["as", "by", "for", "in", "on", "to", "under", "with"])
_AUXILIARIES = frozenset(["are", "can", "is", "may", "shall", "will"])


def excepted_uses(wording: Wording, verb: Verb, permission: Claim) -> Iterator[Claim]:
    """Yield a prohibition, for the same party, of each use that `permission` leaves out."""
    ban = replace(permission, stance="must-not", condition=None)
    if permission.stance_as_party:
        ban.stance_as_party = "must-not"
    end = min(verb.end, verb.stop + LONGEST_PART)
    match = _BUT_NOT.search(wording.codes, verb.stop, end)
    if match and wording.lower[match.end()] != "all":
        yield _with_verb(wording, verb, ban, wording.span(match.end(), end))
    if not permission.condition:
        return
    for match in _exceptions(wording, verb):
        members = [each.span() for each in _MEMBER.finditer(wording.codes, *match.span("named"))]
        preposition = wording.word(match.start() + 1) if match["preposition"] else "for"
        if preposition.lower() == "as" or not members:
            continue
        if preposition.lower() == "for" and _is_act(wording, members[0]):
            for act in _acts(wording, members, match.end()):
                yield replace(ban, arg1=act, relation="is not permitted", arg2="")
        elif _is_purpose(wording, match):
            purpose = wording.span(match.start("named"), match.end())
            yield _with_verb(wording, verb, ban, f"{preposition} {purpose}")


def _exceptions(wording: Wording, verb: Verb) -> Iterator[re.Match[str]]:
    """Find each exception to `verb`. One that several verbs share is left to the last."""
    seen = set()
    is_shared = verb.following and verb.following.stance == "may"
    for start, end in condition_spans(wording, verb, None):
        if wording.codes[start] != "i":
            continue
        for match in _OPENER.finditer(wording.codes, start, min(end, start + LONGEST_PART)):
            place = match.start()
            if place in seen or (is_shared and not verb.stop <= place < verb.own[1]):
                continue
            seen.add(place)
            is_exception = _EXCEPTING.match(wording.text, wording.starts[place])
            if is_exception and not _widens(wording, verb, match):
                yield match


def _widens(wording: Wording, verb: Verb, match: re.Match[str]) -> bool:
    """Whether "other than" names further uses: "for purposes other than study if you pay"."""
    place = match.start()
    if wording.lower[place] != "other" or "commercial" in wording.lower[place : match.end()]:
        return False
    is_total = not _EVERY.isdisjoint(wording.lower[max(place - 4, 0) : place])
    has_terms = wording.lower[match.end() : match.end() + 1] in (["only"], ["with"], ["if"])
    return not is_total or has_terms or "r" in wording.codes[verb.lead.start : verb.lead.stop]


def _acts(wording: Wording, members: list[Span], end: int) -> list[str]:
    """Name each act apart, unless they share an object: "altering or removing the notice"."""
    if wording.codes[members[0][0]] == "g":
        return [wording.span(members[0][0], end)]
    start, stop = members[-1]
    spans = [*members[:-1], (start, stop if wording.codes.startswith((",", "&"), stop) else end)]
    pairs = zip(members, spans, strict=True)
    return [wording.span(*span) for member, span in pairs if _is_act(wording, member)]


def _is_act(wording: Wording, member: Span) -> bool:
    words = wording.lower[slice(*member)]
    if wording.codes[member[0]] == "g":
        return lexicon.BASE_FORMS.get(words[0]) in lexicon.LICENSED_ACTS
    if words[0] in _POINTING:  # "The distribution" can be a thing; "the sale of it" cannot.
        return words[-1] in _ACTS and wording.codes.startswith("f", member[1])
    return words[-1] in _ACTS


def _is_purpose(wording: Wording, match: re.Match[str]) -> bool:
    words = wording.lower[slice(*match.span("named"))]
    is_commercial = "commercial" in words and words[0] not in _POINTING
    if match["preposition"] and wording.lower[match.start() + 1] != "for":
        return is_commercial  # "except in commercial products"
    return not _PURPOSES.isdisjoint(words) or (is_commercial and bool(match["preposition"]))


def _with_verb(wording: Wording, verb: Verb, ban: Claim, excepted: str) -> Claim:
    """Return `ban` as the permission's own words negated: "may not use", "for profit"."""
    first, *rest = ban.relation.split()
    if first.lower() not in _AUXILIARIES:
        first, rest = "may", ["be"] * verb.passive + [wording.word(verb.stop - 1)]
    elif rest and {rest[-1].lower(), excepted.partition(" ")[0].lower()} <= _PREPOSITIONS:
        rest.pop()  # The exception brings its own.
    return replace(ban, relation=" ".join([first, "not", *rest]), arg2=excepted)
