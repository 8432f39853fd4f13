"""The triples of words with no verb: "No smoking.", "Acme, a Dutch firm,"."""

import re
from collections.abc import Iterator

from licet.indexer.records import Stance
from licet.indexer.relations.structure import NOWHERE, ClauseNode, Words, lexicon
from licet.indexer.relations.structure.subjects import NOUN_PHRASE_WITH_OF
from licet.indexer.relations.triples.sketches import Shape, Sketch

_APPOSITION = re.compile(
    r"(?<=[NZ]),((?:D[JCNZSR]*[NZ]|[JN]+N?(?=f)|(?<=N,)Z+)(?:[fP][DJCNZS]+)*)(?=[,.;]|$)"
)
_TURN = re.compile(r"[,&-]{1,2}(?=[!D])")
_HEAD = re.compile("[NZg]+|J(?![JNZg])")
_ACT = re.compile(r"(?:ing|[st]ion|ment|al|ure|sale|uses?)$")  # How nouns made from verbs end.
_FORBIDDEN = frozenset(["disallowed", "forbidden", "prohibited", "prohibitions", "restrictions"])
_PERMITTED = frozenset(["allowed", "permissions", "permitted"])
_LONGEST = 14  # In words. More are no title or notice.


def title_stance(words: Words, item: ClauseNode) -> Stance | None:
    """Return the stance that a title such as "Prohibited uses:" gives the items under it."""
    start, end = item.lead_in
    named = set(words.lower[max(start, end - _LONGEST) : end])
    if named & _FORBIDDEN or (named & _PERMITTED and "!" in words.codes[start:end][-_LONGEST:]):
        return "must-not"
    return "may" if named & _PERMITTED else None


def notice_stance(words: Words, start: int, end: int) -> Stance:
    """Return the stance of a notice: "No" forbids an act, and denies any other thing."""
    named = words.lower[start : min(end, start + _LONGEST)]
    if named[:1] not in (["no"], ["not"]) or words.codes[start + 1 : start + 2] in ".C":
        return "must-not" if {"forbidden", "prohibited"} & {*named[1:][-2:]} else "states"
    if lexicon.LIABILITIES & {*named} or "required" in named or "necessary" in named:
        return "need-not"
    head = _HEAD.search(words.codes, start, end)
    is_act = head and _ACT.search(words.lower[head.end() - 1]) and not lexicon.RIGHTS & {*named}
    return "must-not" if is_act or "for" in named[:2] or _PERMITTED & {*named} else "denies"


def fragments(words: Words, clause: ClauseNode, *, is_all: bool) -> Iterator[Sketch]:
    """Read a clause or list item that has no verb. It states only if it `is_all` there is."""
    is_ban = notice_stance(words, clause.start, clause.end) == "must-not"
    if (clause.anchor and not is_ban) or (clause.last and clause.last.stance == "must-not"):
        return
    spans = [(clause.start, clause.end)]
    turn = _TURN.search(words.codes, clause.start, clause.end)
    if turn and notice_stance(words, turn.end(), clause.end) == "must-not":
        spans = [(clause.start, turn.start()), (turn.end(), clause.end)]  # "Free, not for resale."
    for span in spans:
        stance, head = notice_stance(words, *span), _HEAD.search(words.codes, *span)
        stance = (stance == "states" and title_stance(words, clause)) or stance
        if head and (is_all or stance != "states"):
            parts, quote = ("", words.span(*span), ""), [clause.lead_in, span]
            yield Sketch(parts, stance, Shape("fragment"), head.end() - 1, span, quote)


def appositions(words: Words, start: int) -> Iterator[Sketch]:
    """Read "Acme, a Dutch firm," as (Acme, is, a Dutch firm)."""
    codes = words.codes
    for match in _APPOSITION.finditer(codes, start):
        first = words.start_of(NOUN_PHRASE_WITH_OF, match.start())
        is_list = "&" in codes[match.end() : match.end() + 5] and codes[match.start(1)] != "D"
        if is_list or "Z" not in codes[first : match.end()] or codes[first - 1 : first] == ",":
            continue
        named, description = (first, match.start()), match.span(1)
        if codes[match.start(1)] == "Z":
            named, description = description, named
        shape = Shape("apposition", form=codes[match.start() - 1] + codes[match.start(1)])
        parts = words.span(*named), "is", words.span(*description)
        # With no extent, it takes no word away from the clause in which it stands.
        yield Sketch(parts, "states", shape, -1, NOWHERE, [(first, match.end())])
