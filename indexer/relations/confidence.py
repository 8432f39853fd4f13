"""How likely a triple is to be a right reading: ReVerb's logistic regression, refitted."""

import math
from functools import cache, lru_cache
from pathlib import Path

import msgspec

WEIGHTS = Path(__file__).with_name("confidence.json")
BIAS = "bias"


@cache
def _weights() -> dict[str, float]:
    return msgspec.json.decode(WEIGHTS.read_bytes(), type=dict[str, float])


@lru_cache(maxsize=50_000)
def confidence(evidence: tuple[str, ...]) -> float:
    """Return a number from 0 to 1. `benchmarks/training/confidence.py` fits the weights."""
    return weigh(evidence, _weights())


def weigh(evidence: tuple[str, ...], weights: dict[str, float]) -> float:
    total = weights[BIAS] + sum(weights.get(sign, 0.0) for sign in evidence)
    return round(1 / (1 + math.exp(-total)), 3)
