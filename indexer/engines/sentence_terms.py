"""The weighted terms by which a whole sentence is found: its stems, its claims and its topic.

Weights are whole numbers below 256, which a server holds exactly. No stem has a "/" or a "#", so
the kinds of term cannot collide. None has a dot, which a server would take for a path.
"""

from collections import Counter
from itertools import product

from xxhash import xxh3_64_hexdigest

from licet.indexer.engines.interface import IndexedSentence
from licet.indexer.engines.packing import LONGEST_WORD
from licet.indexer.records import Claim
from licet.indexer.terms.words import stems

UNIT = 100  # A stem that a sentence of the usual length has once, or a claim that is certain.
# BM25 (Robertson and Zaragoza 2009). The usual length is fixed, so that no update moves a weight.
_SATURATION = 1.2
_LENGTH_EFFECT = 0.4  # The usual 0.75 puts fragments and addresses above clauses.
_USUAL_WORDS = 30
_CAPTION_SHARE = 0.25  # A caption is short, and would outrank the sentences that it stands over.
_LONGEST_CAPTION = 5  # Words.


def stem_term(stem: str) -> str:
    return stem[:LONGEST_WORD]


def claim_term(topic: str | None, stance: str | None, party: str | None) -> str:
    """Return the term of the sentences in which one claim has all of the parts that are given."""
    return f"{topic or ''}/{stance or ''}/{party or ''}"


def claim_terms(claim: Claim) -> list[str]:
    """Return a term for each choice among the claim's parts, so that a filter needs only one."""
    choices = product((claim.topic, None), (claim.stance, None), (claim.party, None))
    return list(dict.fromkeys(claim_term(*parts) for parts in choices if any(parts)))


def topic_term(topic: str) -> str:
    """Return the term of the sentences that are nearest to one of the index's topics."""
    return f"#{xxh3_64_hexdigest(topic.encode(errors='replace'))}"


def is_caption(indexed: IndexedSentence) -> bool:
    """Whether it is a heading, or a few words that lay nothing down, such as "Cancellations."."""
    at = indexed.sentence
    is_bare = not (indexed.claims or at.lead_in)
    return at.heading or (is_bare and at.text.count(" ") < _LONGEST_CAPTION)


def sentence_terms(indexed: IndexedSentence) -> dict[str, int]:
    found = stems(indexed.sentence.text)
    unit = UNIT * (_CAPTION_SHARE if is_caption(indexed) else 1)
    damping = _SATURATION * (1 - _LENGTH_EFFECT + _LENGTH_EFFECT * len(found) / _USUAL_WORDS)
    most = unit * (_SATURATION + 1)
    terms = {
        stem: round(most * count / (count + damping)) or 1
        for stem, count in Counter(map(stem_term, found)).items()
    }
    scored = [(term, claim.score) for claim in indexed.claims for term in claim_terms(claim)]
    if indexed.topic is not None:
        scored.append((topic_term(indexed.topic), indexed.score))
    for term, score in scored:
        terms[term] = max(terms.get(term, 1), round(unit * float(score)))
    return terms
