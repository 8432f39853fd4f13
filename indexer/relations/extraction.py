"""From sentences to relations."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence

from licet.indexer.records import Relation, Sentence
from licet.indexer.relations import lexicon, nominals
from licet.indexer.relations.claims import Claim, Extraction
from licet.indexer.relations.confidence import confidence
from licet.indexer.relations.fragments import is_a_ban
from licet.indexer.relations.parties import Parties
from licet.indexer.relations.placing import InlineList, Triple, in_characters
from licet.indexer.relations.structure import Clause
from licet.indexer.relations.triples import claims_of
from licet.indexer.relations.walk import walk
from licet.indexer.relations.wording import Wording, read_wording
from licet.indexer.tagging import tag

_BATCH = 1000  # Sentences tagged at once.


def extract(sentences: Sequence[Sentence]) -> list[tuple[Extraction, ...]]:
    """Return each sentence's relations, which depend only on its text, lead-in and heading flag."""
    return [tuple(map(_finish, claims)) for claims in find_claims(sentences)]


def extract_relations(sentences: Sequence[Sentence]) -> list[tuple[Relation, ...]]:
    """Return the relations of one document's sentences, with the parties as it defines them."""
    parties = Parties.defined_in(sentences)
    return [tuple(map(parties.resolve, found)) for found in extract(sentences)]


def find_triples(sentences: Sequence[Sentence]) -> list[tuple[Triple, ...]]:
    """Return each sentence's triples, which depend only on its text, lead-in and heading flag."""
    return [
        tuple(_triple(inline, wording, claim) for claim in claims)
        for inline, wording, claims in _read(sentences)
    ]


def find_claims(sentences: Sequence[Sentence]) -> Iterator[list[Claim]]:
    return (claims for _, _, claims in _read(sentences))


def _read(sentences: Sequence[Sentence]) -> Iterator[tuple[InlineList, Wording, list[Claim]]]:
    for first in range(0, len(sentences), _BATCH):
        batch = sentences[first : first + _BATCH]
        inlines = list(map(InlineList, batch))
        all_tagged = tag([inline.text for inline in inlines])
        for sentence, inline, tagged in zip(batch, inlines, all_tagged, strict=True):
            wording = read_wording(tagged)
            claims = _claims(wording, inline.offset)
            yield inline, wording, [c for c in claims if not sentence.heading or _is_a_rule(c)]


def _triple(inline: InlineList, wording: Wording, claim: Claim) -> Triple:
    verb, extent = (
        inline.in_item(next(iter(in_characters(wording, [span])), (0, 0)))
        for span in (claim.head, claim.extent)
    )
    quote = in_characters(wording, claim.quote) or [(0, len(inline.text))]
    return Triple(
        claim.arg1,
        claim.relation,
        claim.arg2,
        confidence(claim.evidence),
        claim.stance_as_party or claim.stance,
        claim.condition,
        wording.span(*claim.actor_words),
        verb,
        extent,
        tuple(span for span in map(inline.in_whole, quote) if span[1]),
    )


def _claims(wording: Wording, offset: int) -> list[Claim]:
    """Return the claims of the words from character `offset` on."""
    outline = walk(wording)
    main_length = wording.main_length
    start = bisect_left(wording.starts, offset, 0, main_length) if offset else 0
    if start == main_length and offset:
        return []
    claims: list[Claim] = []
    for verb, claim in claims_of(outline, start):
        if claim.stance in ("may", "must-not"):
            claims += nominals.refine(wording, verb, claim)
        else:
            claims.append(claim)
    if "without" in wording.lower:
        claims += nominals.optional_changes(wording, claims[:])
        claims += nominals.absent_warranty(wording, claims[:], start)
    if not lexicon.RESTRICTIVE_ADJECTIVES.isdisjoint(wording.lower):
        claims += nominals.restrictive_adjectives(wording, claims[:], start)
    for clause in (*outline.roots, *outline.items):
        if start <= clause.start < main_length and _is_a_fragment(wording, clause):
            for found in nominals.fragments(wording, clause):
                if found.stance != "states" or not (claims or outline.roots[0].head):
                    claims.append(found)
    if "," in wording.codes and outline.verbs:
        claims += nominals.appositions(wording, start)
    outline.release()
    return claims


def _is_a_fragment(wording: Wording, clause: Clause) -> bool:
    if clause.head or (clause.last and clause.last.stance == "must-not"):
        return False
    return not clause.anchor or is_a_ban(wording, clause)


def _is_a_rule(claim: Claim) -> bool:
    """Whether a heading says something ("No Resale"), or only names a subject ("Right to Copy")."""
    is_fragment = claim.evidence.origin == "fragment"
    return claim.stance != "states" and (is_fragment or bool(claim.arg1) or claim.stance != "may")


def _finish(claim: Claim) -> Extraction:
    relation = Relation(
        claim.arg1,
        claim.relation,
        claim.arg2,
        confidence(claim.evidence),
        claim.stance,
        claim.actor.party,
        claim.condition,
    )
    return Extraction(relation, claim.actor.name, claim.stance_as_party or claim.stance)
