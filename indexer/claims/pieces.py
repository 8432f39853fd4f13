"""A sentence in its place, as the word pieces that the network reads. Training uses these too."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import NamedTuple

from tokenizers import Encoding, Tokenizer, models, normalizers, pre_tokenizers

from licet.indexer.claims.context import Context
from licet.indexer.records import Span

HEADING, LEAD_IN, BODY = range(3)  # The part that each piece is marked with.
_HEADING_PIECES = 16  # From its start.
_LEAD_IN_PIECES = 64  # From its end.
_WINDOW, _STRIDE = 320, 256  # Much further from its opening, the network forgets a "not".
_LONGEST_PIECE = 20  # Characters. So no more of a heading or a lead-in need be cut up.
# The vocabulary has no ticks or crosses, and the network learned these words for them.
_SIGNS = dict.fromkeys("✓✔✅☑", "yes") | dict.fromkeys("✗✘❌✕✖🚫⛔", "no")
_SIGN = re.compile(f"[{''.join(_SIGNS)}]")
_COMPOUND = re.compile(r"\w+(?:-\w+)+")


class _Reworded(NamedTuple):
    text: str
    swaps: list[tuple[Span, Span]]  # Each new word's place, and the place of what it stands for.


class Pieces(NamedTuple):
    ids: list[int]
    parts: list[int]
    start: int  # Where the sentence's own pieces begin.
    encoding: Encoding
    text: str  # The sentence as it was cut.
    swaps: list[tuple[Span, Span]]

    def windows(self) -> Iterator[tuple[list[list[int]], int]]:
        """Yield ids and parts to read, each with how far its pieces stand from their own places.

        The later stretches of a very long sentence are read behind its opening words.
        """
        yield [self.ids[:_WINDOW], self.parts[:_WINDOW]], 0
        opened = self.start + _LEAD_IN_PIECES
        for first in range(_STRIDE, len(self.ids) - (_WINDOW - _STRIDE) - 1, _STRIDE):
            ids = self.ids[:opened] + self.ids[first : first + _WINDOW]
            parts = self.parts[: self.start] + [LEAD_IN] * _LEAD_IN_PIECES
            yield [ids, parts + self.parts[first : first + _WINDOW]], first - opened

    def span(self, piece: int) -> Span:
        """Return the characters of the whole word that a piece of the sentence is part of."""
        word = self.encoding.token_to_word(piece - self.start)
        start, end = (word is not None and self.encoding.word_to_chars(word)) or (0, 0)
        if "-" in self.text[max(start - 1, 0) : end + 1]:
            nearby = _COMPOUND.finditer(self.text, max(start - 40, 0), end + 40)
            start, end = next(
                (it.span() for it in nearby if it.start() <= start < it.end()), (start, end)
            )
        shift = 0
        for (first, last), original in self.swaps:
            if first <= start < last:
                return original
            if last <= start:
                shift = original[1] - last
        return start + shift, end + shift


@dataclass(frozen=True, eq=False)
class Cutter:
    tokenizer: Tokenizer
    first: int
    separator: int
    unknown: int

    def cut(self, contexts: Sequence[Context]) -> list[Pieces]:
        """Put each party's role in place of its name, which is how definitions outrank a guess."""
        parts = [
            (
                _reword(each.heading[: _HEADING_PIECES * _LONGEST_PIECE], each),
                _reword(each.lead_in[-_LEAD_IN_PIECES * _LONGEST_PIECE :], each),
                _reword(each.text, each),
            )
            for each in contexts
        ]
        texts = list({part.text: None for each in parts for part in each})
        found = self.tokenizer.encode_batch(texts, add_special_tokens=False)
        encodings = dict(zip(texts, found, strict=True))
        return [
            self._join(*(encodings[part.text] for part in each), sentence=each[BODY])
            for each in parts
        ]

    def _join(self, *parts: Encoding, sentence: _Reworded) -> Pieces:
        above = [self.first, *self._closed(parts[HEADING].ids[:_HEADING_PIECES])]
        before = self._closed(parts[LEAD_IN].ids[-_LEAD_IN_PIECES:])
        body = parts[BODY].ids or [self.unknown]
        return Pieces(
            [*above, *before, *body, self.separator],
            [HEADING] * len(above) + [LEAD_IN] * len(before) + [BODY] * len(body) + [HEADING],
            len(above) + len(before),
            parts[BODY],
            *sentence,
        )

    def _closed(self, ids: list[int]) -> list[int]:
        return [*ids, self.separator] if ids else []


@cache
def shipped_cutter() -> Cutter:
    vocabulary = str(Path(__file__).with_name("vocabulary.txt"))
    tokenizer = Tokenizer(models.WordPiece.from_file(vocabulary))
    tokenizer.normalizer = normalizers.Sequence([normalizers.NFKC(), normalizers.BertNormalizer()])
    tokenizer.pre_tokenizer = pre_tokenizers.BertPreTokenizer()
    return Cutter(tokenizer, first=101, separator=102, unknown=100)  # As in every BERT.


def _reword(text: str, context: Context) -> _Reworded:
    found: list[tuple[Span, str]] = list(context.parties.mentions(text))
    if not text.isascii():
        found += [(match.span(), f" {_SIGNS[match[0]]} ") for match in _SIGN.finditer(text)]
    new, swaps, done = "", [], 0
    for (start, end), word in sorted(found):
        new += text[done:start] + word
        swaps.append(((len(new) - len(word), len(new)), (start, end)))
        done = end
    return _Reworded(new + text[done:], swaps)
