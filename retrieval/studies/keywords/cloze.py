"""Blank out a text's best words."""

import re
import unicodedata
from bisect import bisect_left
from collections import defaultdict
from dataclasses import dataclass
from itertools import pairwise

from licet.indexer.records import Document
from licet.indexer.terms.words import words
from licet.retrieval.studies.corpora.passages import paragraphs
from licet.retrieval.studies.keywords.background import Background
from licet.retrieval.studies.keywords.ranking import Weighting, find_keywords
from licet.retrieval.studies.keywords.usage import ADDRESS

WORDS_BETWEEN_GAPS = 3
MOST_BLANKS_A_WORD = 3  # Or ten words could leave hundreds of blanks in a long text.

# A compound or an address is one piece, so that no gap is part of a word.
_PIECE = re.compile(rf"{ADDRESS.pattern}|[^\W_]+(?:[-‐‑][^\W_]+)*")
_BLANK = "_" * 8  # The same for every word, or its length would be a hint.


@dataclass(frozen=True)
class Cloze:
    document: str
    text: str  # A gap reads "________(1)". Paragraphs are parted by blank lines.
    answers: tuple[str, ...]  # For gap 1, 2 and so on, as each first stands in the text.


def make_cloze(
    document: Document, background: Background, *, gaps: int = 10, weighting: Weighting = "best"
) -> Cloze:
    """Hide the `gaps` best words that can be hidden, or as many as can.

    A word is blanked wherever it stands, under one number, and each of its other forms under a
    number of its own. It is passed over if that would take more than three blanks or bring two
    too close, or if it would still show inside a longer word.
    """
    text = "\n\n".join(" ".join(one.text for one in run) for run in paragraphs(document))
    text = unicodedata.normalize("NFC", text)
    pieces = list(_PIECE.finditer(text))
    places: dict[str, list[int]] = defaultdict(list)
    for place, piece in enumerate(pieces):
        places[" ".join(words(piece[0]))].append(place)
    language = background.language
    families: dict[str, list[str]] = defaultdict(list)
    for form in places:
        for stem in set(language.stems(form.split())):
            families[stem].append(form)

    taken: list[int] = []
    hidden: list[str] = []
    for keyword in find_keywords(document, background, weighting=weighting):
        if len(hidden) >= gaps:
            break
        forms = families.pop(language.stems([keyword.word])[0], [])
        if len(hidden) + len(forms) > gaps or any(" " in form for form in forms):
            continue
        wanted = sorted(place for form in forms for place in places[form])
        if len(wanted) > MOST_BLANKS_A_WORD or not _are_apart(wanted, taken):
            continue
        if not any(form in other for form in forms for other in places if other not in forms):
            taken = sorted(taken + wanted)
            hidden += forms

    hidden.sort(key=lambda form: places[form][0])
    numbers = {place: number for number, form in enumerate(hidden, 1) for place in places[form]}
    parts, end = [], 0
    for place in taken:
        parts += [text[end : pieces[place].start()], f"{_BLANK}({numbers[place]})"]
        end = pieces[place].end()
    answers = tuple(pieces[places[form][0]][0] for form in hidden)
    return Cloze(document.name, "".join(parts) + text[end:], answers)


def _are_apart(wanted: list[int], taken: list[int]) -> bool:
    """Whether the places in `wanted` are clear of each other and of those in `taken`."""
    reach = WORDS_BETWEEN_GAPS
    return all(later - earlier > reach for earlier, later in pairwise(wanted)) and all(
        bisect_left(taken, place - reach) == bisect_left(taken, place + reach + 1)
        for place in wanted
    )
