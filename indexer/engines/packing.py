"""How records become the values that both engines store, so that both answer alike."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import fields
from operator import attrgetter
from typing import Any

import msgspec
import numpy as np
import xxhash

from licet.indexer.engines.interface import Filters, Hit, IndexedSentence, SentenceQuery, TermVector
from licet.indexer.errors import LicetError
from licet.indexer.records import Claim, ClassifiedRelation, Relation, Sentence
from licet.indexer.terms.words import stems, words

# The attachment that holds the topic documents as arrays: reading postings back takes seconds.
TOPIC_ARRAYS = ".topics"
# A topic document's fields. Searchers want positive weights, so we subtract the second's score.
SIGNS = {"positive": 1, "negative": -1}
# A server splits a word of over 255 UTF-16 units, such as an embedded image.
LONGEST_WORD = 100
# A server takes 1,024 clauses in a query.
_MOST_TERMS = 1000

# Records are stored as rows in the order of their fields, at half the size of objects.
relation_row = attrgetter(*(field.name for field in fields(ClassifiedRelation)))
layout_row = attrgetter(*(field.name for field in fields(Sentence) if field.name != "text"))


def _plain_number(number: np.generic) -> object:
    return number.item()


to_json = msgspec.json.Encoder(enc_hook=_plain_number).encode
to_msgpack = msgspec.msgpack.Encoder(enc_hook=_plain_number).encode


def pack_topics(topics: Sequence[TermVector]) -> bytes:
    return to_msgpack(
        [(t.terms.astype("<i4").tobytes(), t.weights.astype("<f4").tobytes()) for t in topics]
    )


def unpack_topics(packed: bytes) -> list[TermVector]:
    return [
        TermVector(np.frombuffer(terms, "<i4").copy(), np.frombuffer(weights, "<f4").copy())
        for terms, weights in msgspec.msgpack.decode(packed)
    ]


def unpack_relations(rows: Iterable[Sequence[Any]]) -> tuple[ClassifiedRelation, ...]:
    return tuple(ClassifiedRelation(*row) for row in rows)


def claim_rows(indexed: IndexedSentence) -> list[Any]:
    """Return all that the reader made of a sentence, as `unpack_claims` reads it."""
    text = indexed.sentence.text

    def row(claim: Claim) -> tuple[Any, ...]:
        quote = None if claim.words == text else claim.words
        return claim.topic, claim.stance, claim.party, claim.condition, quote, claim.score, claim.at

    claims, unclear = list(map(row, indexed.claims)), list(map(row, indexed.not_understood))
    return [claims, unclear, indexed.concern, *indexed.claim_terms]


def unpack_claims(
    rows: Sequence[Any] | None, text: str
) -> tuple[tuple[Claim, ...], tuple[Claim, ...], float, tuple[int, ...]]:
    """Format 1 has no rows."""

    def claim(row: Sequence[Any]) -> Claim:
        topic, stance, party, condition, quote, score, (start, end) = row
        return Claim(topic, stance, party, condition, quote or text, score, (start, end))

    sure, unclear, concern, *terms = rows or ((), (), 0.0)
    return tuple(map(claim, sure)), tuple(map(claim, unclear)), concern, tuple(terms)


def unpack_hit(row: Sequence[Any], document: str, line: int, sentence: str) -> Hit:
    """Return the relation stored as `row`, at one of its places."""
    values: list[Any] = [*row, document, line, sentence]
    return Hit(*values)


def text_key(text: str) -> int:
    """Return the number, of 63 bits, that tells sentences apart and breaks ties between them."""
    return xxhash.xxh3_64_intdigest(text.encode()) >> 1


def repeat_key(indexed: IndexedSentence) -> int:
    """Return the number that a sentence shares with its repeats, in any letter case.

    A list item that is allowed in one place and banned in another is no repeat.
    """
    stances = {claim.stance for claim in indexed.claims} if indexed.sentence.lead_in else ()
    return text_key("\n".join([indexed.sentence.text.lower(), *sorted(stances)]))


def wording(text: str) -> str:
    """Return the words in which a phrase is looked for, with one space between each two."""
    return " ".join([word[:LONGEST_WORD] for word in words(text)])


def searchable_text(relation: Relation) -> str:
    """Return the words by which a relation is found."""
    return f"{relation.text} {relation.condition}" if relation.condition else relation.text


def search_cost(text: str, confidence: float) -> int:
    """Rank a relation among those that hold the same words; the lowest comes first.

    The words make up more of a short `text`, but the shortest are often doubtful fragments.
    """
    return round(len(text) / max(float(confidence), 0.01))


def index_stems(text: str) -> set[str]:
    return {stem[:LONGEST_WORD] for stem in stems(text)}


def query_stems(groups: Sequence[Sequence[str]]) -> list[tuple[str, ...]]:
    """Return a search's distinct groups of stems, cut as those in the index are."""
    distinct = {tuple(sorted({stem[:LONGEST_WORD] for stem in group})) for group in groups}
    require_few(sum(map(len, distinct)))
    return sorted(distinct)


def require_few(terms: int) -> None:
    if terms > _MOST_TERMS:
        raise LicetError(
            f"A search takes at most {_MOST_TERMS:,} terms, and this has {terms:,}.",
            "Search for fewer words.",
        )


def is_storable(text: str | None) -> bool:
    """Whether an index could hold `text`: a path or argument whose bytes are not Unicode cannot."""
    return text is None or text.encode(errors="ignore").decode() == text


def storable_names(names: Iterable[str]) -> list[str]:
    return sorted(set(filter(is_storable, names)))


def finds_nothing(groups: Sequence[Collection[str]], filters: Filters | SentenceQuery) -> bool:
    """Whether a search is empty whatever the index holds."""
    return not all(groups) or not all(map(is_storable, [*filters.topics, filters.document]))
