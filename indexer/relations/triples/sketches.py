"""A triple in the making, and its confidence: ReVerb's logistic regression, refitted."""

import math
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

import msgspec

from licet.indexer.records import Span, Stance
from licet.indexer.relations.structure import NOWHERE

WEIGHTS = Path(__file__).with_name("confidence.json")
BIAS = "bias"


class Shape(NamedTuple):
    """The signs, after ReVerb's, that a triple is or is not a right reading."""

    origin: str  # The verb's role, or what stands in for a verb: "apposition".
    clause: str | None = None
    form: str | None = None
    subject_source: str | None = None
    subject_end: str | None = None
    subject_size: int | None = None  # Sizes are the bit lengths of counts of words.
    object_start: str | None = None
    object_size: int | None = None
    verb_count: int | None = None

    def signs(self) -> list[str]:
        named = self._asdict().items()
        pair = f"{self.origin} in {self.clause}"
        return [pair, *(f"{name}={value}" for name, value in named if value is not None)]


class Sketch(NamedTuple):
    """The fields of a `Triple`, with places that count words."""

    parts: tuple[str, str, str]
    stance: Stance
    shape: Shape
    verb: int  # -1 if there is none.
    extent: Span
    quote: list[Span]
    actor: Span = NOWHERE
    condition: str | None = None


@cache
def _weights() -> dict[str, float]:
    return msgspec.json.decode(WEIGHTS.read_bytes(), type=dict[str, float])


@lru_cache(maxsize=50_000)
def confidence(shape: Shape) -> float:
    """Return a number from 0 to 1. `benchmarks/training/confidence.py` fits the weights."""
    return weigh(shape, _weights())


def weigh(shape: Shape, weights: dict[str, float]) -> float:
    total = weights[BIAS] + sum(weights.get(sign, 0.0) for sign in shape.signs())
    return round(1 / (1 + math.exp(-total)), 3)
