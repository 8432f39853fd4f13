"""The amounts, periods and places that a lawyer looks up first."""

from collections.abc import Sequence

from licet.indexer.claims.values import find_values
from licet.indexer.records import Reading, Sentence
from licet.retrieval.comparison.wording import plain_words
from licet.retrieval.reviewing.records import Fact
from licet.retrieval.statements import state

# In the order in which they are shown. A name must be true of any value that its topic can have:
# a period in a sentence on termination may be one of notice, or the time to cure a breach.
_NAMES = {
    "governing-law": "Law and venue",
    "liability-limit": "Liability cap",
    "term": "Term",
    "renewal": "Renewal",
    "trial-use": "Trial",
    "termination": "Termination",
    "amendment": "Changes to the terms",
    "price-change": "Changes to prices",
    "service-change": "Changes to the product",
    "refunds": "Refunds",
    "age-limit": "Age",
    "copy-limit": "Seats and copies",
    "limited-warranty": "Warranty",
    "claim-deadline": "Deadline for claims",
    "arbitration": "Disputes",
    "fees": "Payment",
    "audit": "Audits and records",
    "data-retention": "Keeping data",
    "confidentiality": "Confidentiality",
    "non-compete": "Competition",
    "source-disclosure": "Source code",
    "support": "Service level",
    "insurance": "Insurance",
}
_ORDER = {topic: place for place, topic in enumerate(_NAMES)}


def find_facts(sentences: Sequence[Sentence], readings: Sequence[Reading]) -> tuple[Fact, ...]:
    """A value that one section repeats is given once."""
    values = find_values([it.text for it in sentences], [it.claims for it in readings])
    facts: dict[object, Fact] = {}
    for place, (sentence, found) in enumerate(zip(sentences, values, strict=True)):
        for claim, text in found:
            if claim.topic is not None:
                statement = state(claim.topic, claim.stance, claim.party)
                fact = Fact(claim.topic, text, sentence.line, _NAMES[claim.topic], statement, place)
                facts.setdefault((claim.topic, plain_words(text), sentence.section), fact)
    return tuple(sorted(facts.values(), key=lambda fact: _ORDER[fact.topic]))
