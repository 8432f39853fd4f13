"""From the network's chances to what it asserts of a sentence, and what it cannot tell."""

from typing import NamedTuple

import numpy as np

from licet.indexer.claims.network import CONCERN, SUSPECT, Chances, Form, Network
from licet.indexer.claims.pieces import shipped_cutter
from licet.indexer.records import Span

_DECIMALS = 3
_TRUSTED_SHARE = 0.005


class Guess(NamedTuple):
    at: Span
    form: Form
    score: float


class Decision(NamedTuple):
    sure: list[Guess]  # In the sentence's order, like the next.
    doubted: list[Guess]
    concern: float
    concern_at: int
    harmless: bool
    suspect: bool
    is_trusted: bool  # It is so surely harmless that it was in all likelihood taught as such.


def decide(network: Network, chances: Chances) -> Decision:
    numbers = np.flatnonzero(chances.of >= network.doubted_from).tolist()
    numbers = [number for number in numbers if number in network.forms]
    *spans, (concern_at, _) = chances.pieces.spans(map(chances.anchors.item, [*numbers, CONCERN]))
    guesses = [
        Guess(span, network.forms[number], _chance(chances, number))
        for number, span in zip(numbers, spans, strict=True)
    ]
    guesses.sort(key=lambda it: (it.at, -it.score))
    sure = [it for it in guesses if it.score >= network.cutoff and not _is_contested(it, guesses)]
    doubted = [it for it in guesses if not any(_settles(other, it) for other in sure)]
    is_legible = shipped_cutter().unknown not in chances.pieces.ids[chances.pieces.start :]
    suspicion = chances.of.item(SUSPECT)
    verdict = is_legible and suspicion < network.harmless_below, suspicion >= network.suspect_from
    is_trusted = suspicion < network.harmless_below * _TRUSTED_SHARE
    return Decision(sure, doubted, _chance(chances, CONCERN), concern_at, *verdict, is_trusted)


def _chance(chances: Chances, number: int) -> float:
    return round(chances.of.item(number), _DECIMALS)


def _is_contested(guess: Guess, guesses: list[Guess]) -> bool:
    """One word lays down one thing of a topic, and what may be a ban is never a permission."""
    return any(
        other.score > guess.score or (guess.form.stance, other.form.stance) == ("may", "must-not")
        for other in guesses
        if other.at == guess.at and other.form.topic == guess.form.topic
    )


def _settles(sure: Guess, guess: Guess) -> bool:
    """Whether a guess is no more than a claim that stands, or a weaker reading of its word."""
    is_same_word = sure.at == guess.at
    if guess.form.topic is None:
        return sure.form.stance == guess.form.stance or is_same_word
    return sure.form.topic == guess.form.topic and (
        is_same_word or sure.form.stance == guess.form.stance
    )
