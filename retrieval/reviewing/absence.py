"""What documents of a kind usually settle.

kinds.json holds, for each kind of reference license, the share of them that have a claim on each
topic. `python -m benchmarks.training.kinds` makes it.
"""

from collections.abc import Collection, Iterable
from functools import cache
from math import log
from pathlib import Path

import msgspec

from licet.indexer.records import Reading

KINDS = Path(__file__).with_name("kinds.json")
_USUAL_FROM = 0.75
_LEAST_SHARE = 0.01  # So that one rare topic does not rule out a kind.
# A document that lacks more of its kind's usual topics, such as a privacy policy, is of no kind.
_MOST_ABSENT = 0.4
_FORMALITIES = frozenset(["acceptance", "definitions"])  # Nothing follows from their absence.


class DocumentKind(msgspec.Struct):
    documents: int
    shares: dict[str, float]


def settled_topics(readings: Iterable[Reading]) -> set[str]:
    return {claim.topic for reading in readings for claim in reading.claims if claim.topic}


def find_absent(readings: Collection[Reading]) -> tuple[str, ...]:
    """A topic that a sentence may lay down, though it was not understood, is not absent."""
    settled = settled_topics(readings)
    shares = max(_kinds(), key=lambda kind: _log_likelihood(kind, settled)).shares
    usual = sorted((it for it in shares if shares[it] >= _USUAL_FROM), key=lambda it: -shares[it])
    doubted = {claim.topic for reading in readings for claim in reading.not_understood}
    absent = [topic for topic in usual if topic not in settled and topic not in doubted]
    if len(absent) > len(usual) * _MOST_ABSENT:
        return ()
    return tuple(topic for topic in absent if topic not in _FORMALITIES)


def _log_likelihood(kind: DocumentKind, settled: Collection[str]) -> float:
    """Naive Bayes, with each topic present or not."""
    chances = (share if it in settled else 1 - share for it, share in kind.shares.items())
    return log(kind.documents) + sum(log(max(chance, _LEAST_SHARE)) for chance in chances)


@cache
def _kinds() -> list[DocumentKind]:
    return msgspec.json.decode(KINDS.read_bytes(), type=list[DocumentKind])
