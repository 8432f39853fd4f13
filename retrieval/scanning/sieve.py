"""Pick the few sentences of a README or a comment that the reader should see.

The reader would take ten times as long as the rest of a scan to read them all. This is a logistic
regression on words, which `training/sieve.py` fits. It decides nothing but what is read.
"""

import re
from functools import cache
from itertools import repeat
from pathlib import Path

WEIGHTS = Path(__file__).with_name("sieve.txt")
BIAS = b"(bias)"

_LETTERS = (
    bytes(ord(it.lower()) if it.isalpha() else 32 for it in map(chr, range(128))) + b" " * 128
)
_BREAK = re.compile(r"[.!?][*_\"')]*\s|\n *[-*+|#] |\n\n")


def cut(prose: str) -> list[str]:
    """Cut raw text roughly into sentences, at a small part of the cost of laying it out."""
    return _BREAK.split(prose)


def words_of(sentence: str) -> set[bytes]:
    return set(sentence.encode(errors="replace").translate(_LETTERS).split())


def is_worth_reading(prose: str) -> bool:
    """Whether a sentence in it is worded like a restriction."""
    weights = _weights()
    least = -weights[BIAS]
    return any(sum(map(weights.get, words_of(it), repeat(0))) > least for it in cut(prose))


@cache
def _weights() -> dict[bytes, int]:
    fields = WEIGHTS.read_bytes().split()
    return dict(zip(fields[::2], map(int, fields[1::2]), strict=True))
