"""A sentence as the grammar reads it: its words and their codes, with the clutter set aside."""

import re
from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import compress

from licet.indexer.records import Span
from licet.indexer.relations.structure.codes import encode, restore_verbs
from licet.indexer.relations.structure.lexicon import REFERENCES
from licet.indexer.tagging import Tagged
from licet.indexer.tagging.tokens import LIST_MARKER

LONGEST_PART = 90  # In words. Cutting there keeps the output linear in the sentence's length.

_CLUTTER = re.compile(r'[x"()L]|[:;].\..')
_BARE_MARKER = re.compile(r".\)|(?:(?<=[:;])|(?<=;&)).\.(?=.)")
_BRACKETS = re.compile(r"\((?:[^()]|\([^()]*\)){0,150}+\)")
# "shall not, directly or indirectly, copy"; "may, at its option, refund"
_INTERRUPTION = re.compile(
    r"(?<=[MTe!]),x*[PRiJ][^MWIUL;:.(),]{0,24}(?:,[PR&][^MWIUL;:.(),bz]{0,12}){0,2},"
    r"(?=[R!]{0,2}[bndeh]|[JN][DOZ])"
    r"|(?<=M),&(?:e!|M!e|M?hD)[nJN]T,(?=R?[bN])"  # "may, but is not obliged to, check"
    r"|(?<=e!)PD?J?N(?=R?[nd])"  # "is not in any way permitted"
)
_WORTH_READING = re.compile(r"[MIiTbzeho!]")
_LIST_OPENERS = frozenset(["(a)", "(i)", "(1)", "a", "i", "1", "•", "●"])
_EDGES = ",;:.-&L("


@dataclass(slots=True)
class Words:
    """Asides are moved to the end, each behind a "(", so that what they interrupt reads on."""

    text: str
    codes: str
    lower: list[str]
    starts: Sequence[int]
    ends: Sequence[int]
    asides: dict[int, int]  # From each "(" to the word before which its aside stood.
    main_length: int  # How many words come before the first aside.
    backwards: str = ""

    def characters(self, start: int, end: int) -> Span:
        """Return where these words stand in the text, less punctuation or "and" at either edge."""
        while start < end and self.codes[start] in _EDGES and self.lower[start] != "nor":
            start += 1
        while start < end and self.codes[end - 1] in _EDGES:
            end -= 1
        return (self.starts[start], self.ends[end - 1]) if start < end else (0, 0)

    def span(self, start: int, end: int) -> str:
        """Return the text of these words, trimmed in the same way."""
        end = end if end - start <= LONGEST_PART else start + LONGEST_PART
        start, end = self.characters(start, end)
        return self.text[start:end]

    def word(self, place: int) -> str:
        return self.text[self.starts[place] : self.ends[place]]

    def phrase(self, start: int, end: int) -> str:
        """Return the text of these words without the asides that stood among them."""
        text = self.span(start, end)
        return " ".join(map(self.word, range(start, end))) if "," in text or "(" in text else text

    def announces_list(self, place: int) -> bool:
        """Whether the object that starts here is like "any of the following"."""
        named = self.codes[place : place + 8].partition("i")[0]
        return "following" in self.lower[place : place + len(named)]

    def start_of(self, backward_pattern: re.Pattern[str], end: int, floor: int = 0) -> int:
        """Return where a phrase that ends at `end` starts, or `end` if there is none."""
        size = len(self.codes)
        floor = max(floor, end - LONGEST_PART)
        match = backward_pattern.match(self.backwards, size - end, size - floor)
        return size - match.end() if match else end


def read_words(tagged: Tagged) -> Words:
    lower = " ".join(tagged.words).lower().split(" ")
    codes = encode(tagged, lower)
    words = Words(tagged.text, codes, lower, tagged.starts, tagged.ends, {}, len(codes))
    if _CLUTTER.search(codes) or _INTERRUPTION.search(codes):
        words = _without_clutter(words)
    words.codes = restore_verbs(words.codes, words.lower)
    words.backwards = words.codes[::-1]
    return words


def _without_clutter(whole: Words) -> Words:
    codes = _settle_markers(_with_bare_markers(whole.codes, whole.lower), whole.lower)
    starts, ends = _with_clutter_attached(whole)
    asides: list[tuple[int, int]] = []

    def set_aside(match: re.Match[str]) -> str:
        if _WORTH_READING.search(match[0]):
            asides.append(match.span())
        return "x" * len(match[0])

    main = _INTERRUPTION.sub(set_aside, _BRACKETS.sub(set_aside, codes))
    kept = list(compress(range(len(main)), [code not in 'x"()' for code in main]))
    letters = [main[place] for place in kept]
    hosts, main_length = {}, len(kept)
    for start, end in sorted(asides):
        hosts[len(kept)] = bisect_left(kept, start, 0, main_length)
        inside = [place for place in range(start + 1, end - 1) if codes[place] not in 'x"()']
        kept += [start, *inside]
        letters += ["(", *(codes[place] for place in inside)]
    return Words(
        whole.text,
        "".join(letters),
        [whole.lower[place] for place in kept],
        [starts[place] for place in kept],
        [ends[place] for place in kept],
        hosts,
        main_length,
    )


def _with_clutter_attached(whole: Words) -> tuple[list[int], list[int]]:
    """Widen each word over the quotation marks that touch it, so that no part loses one."""
    starts, ends = list(whole.starts), list(whole.ends)
    for match in re.finditer('"', whole.codes):
        place = match.start()
        if place and ends[place - 1] == starts[place] and whole.codes[place - 1] not in "(:":
            ends[place - 1] = ends[place]
        elif place + 1 < len(starts) and starts[place + 1] == ends[place]:
            starts[place + 1] = starts[place]
    for match in re.finditer("!xx|Ix+", whole.codes):
        if whole.lower[match.start()] != "not":  # "In no event" is read as one word.
            ends[match.start()] = ends[match.end() - 1]
    return starts, ends


def _with_bare_markers(codes: str, lower: list[str]) -> str:
    """Read "a)" as a list marker where the bracket closes nothing, and "a." after a colon."""
    if codes.count(")") <= codes.count("(") and "." not in codes[:-1]:
        return codes
    marked = list(codes)
    for match in _BARE_MARKER.finditer(_BRACKETS.sub(lambda pair: "x" * len(pair[0]), codes)):
        if LIST_MARKER.fullmatch(f"({lower[match.start()]})"):
            marked[match.start() : match.end()] = "Lx"
    return "".join(marked)


def _settle_markers(codes: str, lower: list[str]) -> str:
    """Keep the markers that start list items; skip "Section 2 (a)" and "thirty (30) days"."""
    settled = list(codes)
    for match in re.finditer("L", codes):
        place = match.start()
        before = settled[place - 1] if place else "."
        if before in "&,":
            starts_item = not (settled[place - 2] == "x" and codes[place - 2] == "L")
        elif before in ";:.-!":
            starts_item = True
        else:
            is_reference = codes[place - 1] in "CL" or lower[place - 1] in REFERENCES
            starts_item = lower[place] in _LIST_OPENERS and not is_reference
        if not starts_item or codes[place + 1 : place + 2] in ("", "&", ",", ".", "f", ")"):
            settled[place] = "x"
    return "".join(settled)
