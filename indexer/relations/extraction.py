"""From sentences to relations."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence

from licet.indexer.records import Relation, Sentence
from licet.indexer.relations import lexicon, nominals
from licet.indexer.relations.claims import Claim, Extraction
from licet.indexer.relations.confidence import confidence
from licet.indexer.relations.fragments import is_a_ban
from licet.indexer.relations.parties import Parties
from licet.indexer.relations.structure import Clause
from licet.indexer.relations.triples import claims_of
from licet.indexer.relations.walk import walk
from licet.indexer.relations.wording import Wording, read_wording
from licet.indexer.tagging import tag

_BATCH = 1000  # Sentences tagged at once.
_LONGEST_LEAD_IN = 1200  # In characters, counted from its end.


def extract(sentences: Sequence[Sentence]) -> list[tuple[Extraction, ...]]:
    """Return each sentence's relations, which depend only on its text, lead-in and heading flag."""
    return [tuple(map(_finish, claims)) for claims in find_claims(sentences)]


def extract_relations(sentences: Sequence[Sentence]) -> list[tuple[Relation, ...]]:
    """Return the relations of one document's sentences, with the parties as it defines them."""
    parties = Parties.defined_in(sentences)
    return [tuple(map(parties.resolve, found)) for found in extract(sentences)]


def find_claims(sentences: Sequence[Sentence]) -> Iterator[list[Claim]]:
    for first in range(0, len(sentences), _BATCH):
        batch = sentences[first : first + _BATCH]
        for sentence, tagged in zip(batch, tag(list(map(_as_inline_list, batch))), strict=True):
            wording = read_wording(tagged)
            claims = _claims(wording, len(tagged.text) - len(sentence.text))
            yield [claim for claim in claims if not sentence.heading or _is_a_rule(claim)]


def _as_inline_list(sentence: Sentence) -> str:
    """Put an item behind its lead-ins, so that it reads as the first item of an inline list."""
    if not sentence.lead_in:
        return sentence.text
    lead_ins = sentence.lead_in[-_LONGEST_LEAD_IN:].split("\n")
    return "".join(f"{words.rstrip(' .:;,-–—')}: (a) " for words in lead_ins) + sentence.text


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
