"""A sentence in its place, as the word pieces that the network reads. Training uses these too."""

import re
import unicodedata
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache
from itertools import accumulate, chain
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
_MOST_PICTURES = 1  # Several may say something together, and so stay illegible.
_MOST_KNOWN = 100_000  # Words whose pieces are remembered.
# The vocabulary has no ticks or crosses, and the network learned these words for them.
_SIGNS = dict.fromkeys("✓✔✅☑", "yes") | dict.fromkeys("✗✘❌✕✖🚫⛔", "no")
_SIGN = re.compile(f"[{''.join(_SIGNS)}]")
_PICTURE = re.compile(
    "[↩☀-☏☓-➿⭐\U0001f000-\U0001faff]"
)  # Nor has it these, but it has their names.
_COMPOUND = re.compile(r"\w+(?:-\w+)+")


class _Reworded(NamedTuple):
    text: str
    swaps: list[tuple[Span, Span]]  # Each new word's place, and the place of what it stands for.


class _Word(NamedTuple):
    """What stands between two spaces."""

    ids: list[int]
    spans: list[Span]  # For each piece, the run of letters or the mark that it is part of.


class Window(NamedTuple):
    ids: list[int]
    parts: list[int]
    shift: int  # How far its pieces stand from their own places.


class Pieces(NamedTuple):
    ids: list[int]
    parts: list[int]
    start: int  # Where the sentence's own pieces begin.
    words: list[_Word]
    text: str  # The sentence as it was cut.
    swaps: list[tuple[Span, Span]]

    def windows(self) -> Iterator[Window]:
        """The later stretches of a very long sentence are read behind its opening words."""
        yield Window(self.ids[:_WINDOW], self.parts[:_WINDOW], 0)
        opened = self.start + _LEAD_IN_PIECES
        for first in range(_STRIDE, len(self.ids) - (_WINDOW - _STRIDE) - 1, _STRIDE):
            ids = self.ids[:opened] + self.ids[first : first + _WINDOW]
            parts = self.parts[: self.start] + [LEAD_IN] * _LEAD_IN_PIECES
            yield Window(ids, parts + self.parts[first : first + _WINDOW], first - opened)

    def spans(self, pieces: Iterable[int]) -> list[Span]:
        """Return the characters of the whole word that each of these pieces is part of."""
        firsts = [*accumulate([len(word.ids) for word in self.words], initial=self.start)]
        before = [*accumulate(map(len, self.text.split(" ")), initial=0)]
        found = []
        for piece in pieces:
            at, start, end = bisect_right(firsts, piece) - 1, 0, 0
            if at < len(self.words):  # A sentence of no words is read as one unknown piece.
                start, end = self.words[at].spans[piece - firsts[at]]
                start, end = start + before[at] + at, end + before[at] + at
            found.append(self._as_written(start, end))
        return found

    def _as_written(self, start: int, end: int) -> Span:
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


@dataclass(eq=False)
class Cutter:
    tokenizer: Tokenizer
    first: int
    separator: int
    unknown: int
    # Looking a word up is ten times as quick as cutting it again.
    _known: dict[str, _Word] = field(default_factory=dict)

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
        texts = {part.text: part.text.split(" ") for each in parts for part in each}
        known = self._knowing({*chain.from_iterable(texts.values())})
        words = {text: [*map(known.__getitem__, split)] for text, split in texts.items()}
        ids = {text: [it for word in each for it in word.ids] for text, each in words.items()}
        return [
            self._join([ids[part.text] for part in each], words[each[BODY].text], each[BODY])
            for each in parts
        ]

    def _knowing(self, words: set[str]) -> dict[str, _Word]:
        if len(self._known) > _MOST_KNOWN:
            self._known = {}  # Another thread may still be using the old one.
        known = self._known
        new = [word for word in words if word not in known]
        # A teacher's pieces may tell a word's start by the space before it.
        spaced = [f" {word}" for word in new]
        encodings = self.tokenizer.encode_batch(spaced, add_special_tokens=False)
        known.update(zip(new, map(_word, encodings), strict=True))
        return known

    def _join(self, parts: list[list[int]], words: list[_Word], sentence: _Reworded) -> Pieces:
        above = [self.first, *self._closed(parts[HEADING][:_HEADING_PIECES])]
        before = self._closed(parts[LEAD_IN][-_LEAD_IN_PIECES:])
        body = parts[BODY] or [self.unknown]
        return Pieces(
            [*above, *before, *body, self.separator],
            [HEADING] * len(above) + [LEAD_IN] * len(before) + [BODY] * len(body) + [HEADING],
            len(above) + len(before),
            words,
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


def _word(encoding: Encoding) -> _Word:
    runs = encoding.word_ids
    ends = {run: end - 1 for run, (_, end) in zip(runs, encoding.offsets, strict=True)}
    starts = {
        run: start for run, (start, _) in zip(runs[::-1], encoding.offsets[::-1], strict=True)
    }
    return _Word(encoding.ids, [(max(starts[run] - 1, 0), ends[run]) for run in runs])


def _reword(text: str, context: Context) -> _Reworded:
    found: list[tuple[Span, str]] = list(context.parties.mentions(text))
    if not text.isascii():
        found += [(match.span(), f" {_SIGNS[match[0]]} ") for match in _SIGN.finditer(text)]
        pictures = [match for match in _PICTURE.finditer(text) if match[0] not in _SIGNS]
        if len(pictures) <= _MOST_PICTURES:
            found += [(it.span(), f" {unicodedata.name(it[0], it[0])} ") for it in pictures]
    new, swaps, done = "", [], 0
    for (start, end), word in sorted(found):
        new += text[done:start] + word
        swaps.append(((len(new) - len(word), len(new)), (start, end)))
        done = end
    return _Reworded(new + text[done:], swaps)
