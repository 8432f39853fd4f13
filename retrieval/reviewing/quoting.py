"""Quote the part of a sentence that a relation was read from.

A relation's parts, joined, can say what the text does not ("may not modify derivative works"),
so a summary shows the document's own words.
"""

import re
from bisect import bisect_left
from functools import lru_cache
from itertools import pairwise

from licet.indexer.reading.vocabulary import word_set
from licet.indexer.records import Relation, Sentence
from licet.indexer.terms.words import WORD

_SHORT_SENTENCE = 14  # In words, like the rest.
_LONGEST_GAP = 8
_LONGEST_TAIL = 36
_SUBJECT = 4
_MOST_CANDIDATES = 100
_NEGATIONS = word_set("no not t neither nothing never none non cannot")
_MODALS = word_set("may can shall will is are be has have reserves reserve")

_Places = dict[str, list[int]]  # Where each word stands, so that no quote scans the whole sentence.


def quote(relation: Relation, sentence: Sentence) -> str:
    """Run from the subject to the end of the verb's clause, with "…" for what is left out."""
    text = with_lead_in(sentence)
    found, words, places = _read(text)
    if len(words) <= _SHORT_SENTENCE:
        return text
    verb = _verb_places(relation, words, places, len(_read(sentence.lead_in)[1]))
    if not verb:
        return text
    kept = [*_backwards(_lower(relation.arg1)[:_SUBJECT], places, verb[0]), *verb]
    if relation.stance == "may" and _MODALS.isdisjoint(_lower(relation.relation)):
        kept = verb  # In "grants you a perpetual, worldwide license to copy", "you" is no subject.
    for place in range(1, len(kept) - 1):  # "No right to" stays whole, whichever "to" was found.
        if words[kept[place - 1] + 1] == words[kept[place]]:
            kept[place] = kept[place - 1] + 1
    # A negation ahead of the subject may govern the verb, as in "In no event shall Acme pay".
    negation = min(
        (places[it][0] for it in _NEGATIONS if it in places and places[it][0] < kept[0]),
        default=None,
    )
    shown = {words[at] for at in kept} | set(words[kept[-1] : kept[-1] + 3])
    is_negative = relation.stance in ("must-not", "need-not", "denies") or negation in (0, 1)
    if negation is not None and is_negative and _NEGATIONS.isdisjoint(shown):
        kept = [*range(max(negation - 2, 0), min(negation + 2, kept[0])), *kept]
    if kept[0] <= 2:
        kept = [0, *kept]
    pieces, start = ["…"] * (kept[0] > 0), kept[0]
    for before, after in pairwise(kept):
        if after - before > _LONGEST_GAP:
            pieces += [text[found[start].start() : found[before].end()], "…"]
            start = after
    last = kept[-1] + _LONGEST_TAIL
    end = found[last].start() if last < len(found) else len(text)
    if (stop := text.find(";", found[kept[-1]].end(), end)) >= 0:
        end = stop
    pieces.append(text[found[start].start() if start else 0 : end].strip())
    return " ".join([*pieces, *["…"] * (end < len(text))])


def with_lead_in(sentence: Sentence) -> str:
    return " ".join([*sentence.lead_in.split("\n"), sentence.text]).strip()


@lru_cache(maxsize=8)  # A sentence is quoted once for each of its relations.
def _read(text: str) -> tuple[list[re.Match[str]], list[str], _Places]:
    found = list(WORD.finditer(text))
    words = [match[0].lower() for match in found]
    places: _Places = {}
    for place, word in enumerate(words):
        places.setdefault(word, []).append(place)
    return found, words, places


def _verb_places(relation: Relation, words: list[str], places: _Places, own_from: int) -> list[int]:
    """Find the relation's middle words: the fullest match, and then the nearest to its object."""
    wanted, following = _lower(relation.relation), _lower(relation.arg2)[:3]
    ends = places.get(wanted[-1], []) if wanted else []

    if len(ends) == 1:
        return _backwards(wanted, places, ends[0] + 1)

    def merit(end: int) -> tuple[int, bool, int]:
        ahead = range(end + 1, min(end + _LONGEST_TAIL, len(words)))
        distance = next((at - end for at in ahead if words[at : at + 3] == following), len(words))
        return len(_backwards(wanted, places, end + 1)), end >= own_from, -distance

    return _backwards(wanted, places, max(ends[:_MOST_CANDIDATES], key=merit) + 1) if ends else []


def _backwards(wanted: list[str], places: _Places, before: int) -> list[int]:
    """Place each wanted word as late as it can stand ahead of the next. Absent ones are skipped."""
    chosen: list[int] = []
    for word in reversed(wanted):
        if earlier := bisect_left(places.get(word, []), before):
            before = places[word][earlier - 1]
            chosen.insert(0, before)
    return chosen


def _lower(text: str) -> list[str]:
    return WORD.findall(text.lower())
