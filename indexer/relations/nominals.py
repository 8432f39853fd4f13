"""Claims that nouns and adjectives make, with no verb of their own."""

import re
from collections.abc import Iterator
from dataclasses import replace

from licet.indexer.relations import lexicon
from licet.indexer.relations.actors import LICENSEE, NOBODY
from licet.indexer.relations.claims import Claim
from licet.indexer.relations.confidence import Evidence
from licet.indexer.relations.exceptions import excepted_uses
from licet.indexer.relations.fragments import fragment_stance, heading_stance
from licet.indexer.relations.stance import BINDING
from licet.indexer.relations.structure import Clause, Verb
from licet.indexer.relations.subjects import NOUN_PHRASE_WITH_OF
from licet.indexer.relations.wording import Wording

_NOUN_LIST = re.compile(r"[DJ]*([NZgb](?:[,&]{1,2}[JR]?N?[NZgb])+)(?![NZ])")
_LIST_MEMBER = re.compile(r"[^,&]+")
_APPOSITION = re.compile(
    r"(?<=[NZ]),((?:D[JCNZSR]*[NZ]|[JN]+N?(?=f)|(?<=N,)Z+)(?:[fP][DJCNZS]+)*)(?=[,.;]|$)"
)
_RESTRICTIVE = re.compile(
    rf"(?:{'|'.join(lexicon.RESTRICTIVE_ADJECTIVES)})(?:,? (?:and |or )?)?", re.IGNORECASE
)
_UNTIL_CLAUSE = re.compile(r"[^;:.L(IMzeh]*")
_TURN = re.compile(r"[,&-]{1,2}(?=[!D])")


def refine(wording: Wording, verb: Verb, claim: Claim) -> Iterator[Claim]:
    """Yield the permission or prohibition `claim`, with one more for each act among its nouns."""
    yield from _each_act_in_subject(wording, verb, claim)
    if claim.stance == "may":
        yield from excepted_uses(wording, verb, claim)


def _each_act_in_subject(wording: Wording, verb: Verb, claim: Claim) -> Iterator[Claim]:
    """Split "Redistribution and use in any form are permitted" into its two acts."""
    match = _NOUN_LIST.match(wording.codes, *verb.subject)
    if match and verb.role == "finite" and verb.word not in lexicon.LICENSED_ACTS:
        members = [each.span() for each in _LIST_MEMBER.finditer(wording.codes, *match.span(1))]
        if all(_names_act(wording.lower[end - 1]) for _, end in members):
            before = wording.span(verb.subject[0], match.start(1))
            after = wording.span(match.end(), verb.subject[1])
            for member in members:
                arg1 = " ".join(filter(None, (before, wording.span(*member), after)))
                yield replace(claim, arg1=arg1)
            return
    yield claim


def _names_act(word: str) -> bool:
    return word in lexicon.ACT_NOUNS or lexicon.BASE_FORMS.get(word, word) in lexicon.LICENSED_ACTS


def optional_changes(wording: Wording, claims: list[Claim]) -> Iterator[Claim]:
    """Read "with or without modification" as the permission to modify that it is."""
    permission = next((claim for claim in claims if claim.stance == "may"), None)
    match = re.search(r"with or without (?:modification|change|alteration)s?", wording.text, re.I)
    if permission and match:
        yield replace(permission, arg1="", relation=match[0], arg2="")


def absent_warranty(wording: Wording, claims: list[Claim], start: int) -> Iterator[Claim]:
    """Read "provided without warranty" as the denial that it is."""
    place = start + [*wording.lower[start:], "without"].index("without")
    if not lexicon.WARRANTIES.isdisjoint(wording.lower[place : place + 7]):
        subject = claims[0].arg1 if claims else ""
        denied = _UNTIL_CLAUSE.match(wording.codes, place + 1)
        arg2 = wording.span(*denied.span()) if denied else ""
        yield Claim(
            subject, wording.span(place, place + 1), arg2, "denies", Evidence("modifier"), NOBODY
        )


def restrictive_adjectives(wording: Wording, claims: list[Claim], start: int) -> Iterator[Claim]:
    """Read "non-transferable" as a prohibition, and take it out of the permissions."""
    holder = next((claim.actor for claim in claims if claim.stance == "may"), LICENSEE)
    for claim in claims:
        if claim.stance == "may":
            claim.arg2 = _RESTRICTIVE.sub("", claim.arg2)
    limits = wording.exceptions()
    for place in range(start, len(wording.lower)):
        if wording.lower[place] in lexicon.RESTRICTIVE_ADJECTIVES:
            word = wording.span(place, place + 1)
            yield Claim("", word, "", "must-not", Evidence("modifier"), holder, limits.get(place))


def appositions(wording: Wording, start: int) -> Iterator[Claim]:
    """Read "Acme, a Delaware company," as (Acme, is, a Delaware company)."""
    codes = wording.codes
    for match in _APPOSITION.finditer(codes, start):
        first = wording.start_of(NOUN_PHRASE_WITH_OF, match.start())
        is_list = "&" in codes[match.end() : match.end() + 5] and codes[match.start(1)] != "D"
        if is_list or (codes[match.end() : match.end() + 2] == ",&" and codes[first - 1] == ","):
            continue
        if "Z" not in codes[first : match.end()] or codes[first - 1 : first] == ",":
            continue
        named, description = (first, match.start()), match.span(1)
        if codes[match.start(1)] == "Z":
            named, description = description, named
        evidence = Evidence("apposition", form=codes[match.start() - 1] + codes[match.start(1)])
        yield Claim(
            wording.span(*named), "is", wording.span(*description), "states", evidence, NOBODY
        )


def fragments(wording: Wording, clause: Clause) -> list[Claim]:
    """Return the claims of a clause or list item that has no verb."""
    parts = [clause]
    if turn := _TURN.search(wording.codes, clause.start, clause.end):
        halves = [replace(clause, end=turn.start()), replace(clause, start=turn.end())]
        if [fragment_stance(wording, half) for half in halves] == ["may", "must-not"]:
            parts = halves  # "Free for personal use, not for resale."
    return [claim for part in parts if (claim := _fragment(wording, part))]


def _fragment(wording: Wording, clause: Clause) -> Claim | None:
    text = wording.span(clause.start, clause.end)
    if not re.search("[NZJg]", wording.codes[clause.start : clause.end]):
        return None
    stance = fragment_stance(wording, clause)
    if clause.outer and stance == "states":
        stance = heading_stance(wording, clause.outer) or stance
    limited = stance == "may" and not clause.outer
    actor = LICENSEE if stance in BINDING - {"need-not"} else NOBODY
    claim = Claim("", text, "", stance, Evidence("fragment"), actor, text if limited else None)
    head = re.compile("[NZg]+|$").search(wording.codes, clause.start, clause.end)
    claim.head = (head.end() - 1, head.end()) if head else claim.head
    claim.extent = clause.start, clause.end
    claim.quote = (claim.extent,)
    return claim
