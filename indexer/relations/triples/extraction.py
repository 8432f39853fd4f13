"""From sentences to triples."""

from bisect import bisect_left
from collections.abc import Sequence
from typing import NamedTuple

from licet.indexer.records import Sentence, Span, Stance
from licet.indexer.relations.structure import NOWHERE, Words
from licet.indexer.relations.structure.walk import walk
from licet.indexer.relations.structure.words import read_words
from licet.indexer.relations.triples.quotes import stretches
from licet.indexer.relations.triples.sketches import Sketch, confidence
from licet.indexer.relations.triples.verbless import appositions, fragments
from licet.indexer.relations.triples.verbs import sketches_of
from licet.indexer.tagging import tag

_BATCH = 1000  # Sentences tagged at once.
_LONGEST_LEAD_IN = 1200  # In characters, counted from its end.


class Triple(NamedTuple):
    """An (argument, relation, argument) triple, with its mood and its place in the sentence."""

    arg1: str
    relation: str
    arg2: str
    confidence: float  # 0 to 1: how likely the three parts are right.
    stance: Stance
    condition: str | None
    actor: str  # Who may or must act, as written; empty if nobody is named.
    verb: Span  # In the sentence's text; (0, 0) if it stands in the lead-in, or there is none.
    extent: Span  # From the verb to the end of its own object.
    quote: tuple[Span, ...]  # In the lead-ins and the text, joined by spaces and stripped.


def find_triples(sentences: Sequence[Sentence]) -> list[tuple[Triple, ...]]:
    """Return each sentence's triples, which depend only on its text, lead-in and heading flag."""
    found = []
    for first in range(0, len(sentences), _BATCH):
        batch = sentences[first : first + _BATCH]
        lists = list(map(_InlineList, batch))
        all_tagged = tag([each.text for each in lists])
        for sentence, inline, tagged in zip(batch, lists, all_tagged, strict=True):
            words = read_words(tagged)
            sketches = find_sketches(words, inline.offset)
            if sentence.heading:  # "No Resale" says something, but "Right to Copy" only names it.
                sketches = [each for each in sketches if each.stance not in ("states", "may")]
            found.append(tuple([inline.finish(words, each) for each in sketches]))
    return found


def find_sketches(words: Words, offset: int = 0) -> list[Sketch]:
    """Sketch the triples of the words from character `offset` on."""
    start = bisect_left(words.starts, offset, 0, words.main_length)
    if start == words.main_length and offset:
        return []
    outline = walk(words)
    sketches = list(sketches_of(outline, start))
    for clause in (*outline.roots, *outline.items):
        if not clause.head and start <= clause.start < words.main_length:
            sketches += fragments(words, clause, is_all=not sketches and not outline.roots[0].head)
    if "," in words.codes and outline.verbs:
        sketches += appositions(words, start)
    outline.release()
    return sketches


class _InlineList:
    """An item behind its lead-ins, so that it reads as the first item of an inline list."""

    def __init__(self, sentence: Sentence) -> None:
        whole = f"{sentence.lead_in} {sentence.text}"
        place = max(len(sentence.lead_in) - _LONGEST_LEAD_IN, 0) - len(whole) + len(whole.lstrip())
        self.text = ""
        self._shifts: dict[int, int] = {}  # From where each part starts, to its shift in `whole`.
        for lead_in in sentence.lead_in[-_LONGEST_LEAD_IN:].split("\n"):
            self._shifts[len(self.text)] = place - len(self.text)
            self.text += f"{lead_in.rstrip(' .:;,-–—')}: (a) " if lead_in else ""
            place += len(lead_in) + 1
        self.offset = len(self.text)
        self._shifts[self.offset] = place - self.offset
        self.text += sentence.text

    def finish(self, words: Words, sketch: Sketch) -> Triple:
        verb, quote = sketch.verb, stretches(words, sketch.quote)
        return Triple(
            *sketch.parts,
            confidence(sketch.shape),
            sketch.stance,
            sketch.condition,
            words.span(*sketch.actor),
            self._in_item(words.starts[verb], words.ends[verb]) if verb >= 0 else NOWHERE,
            self._in_item(*words.characters(*sketch.extent)),
            tuple([(self._in_whole(start), self._in_whole(end - 1) + 1) for start, end in quote]),
        )

    def _in_item(self, start: int, end: int) -> Span:
        return (max(start - self.offset, 0), end - self.offset) if end > self.offset else NOWHERE

    def _in_whole(self, place: int) -> int:
        if place >= self.offset:
            return place + self._shifts[self.offset]
        return place + self._shifts[max(start for start in self._shifts if start <= place)]
