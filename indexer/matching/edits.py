"""Where a passage departs from a known text, and whether that changes the terms."""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace
from itertools import pairwise

from rapidfuzz.distance import OSA

from licet.indexer.matching.alignment import Alignment, Run, common_runs
from licet.indexer.matching.known import FRAME, KnownText
from licet.indexer.matching.names import HOLDERS, IN_NAMES, is_name, is_ordinary
from licet.indexer.matching.precedents import precedents
from licet.indexer.matching.words import UNKNOWN, Passage
from licet.indexer.reading.vocabulary import ACTS, word_set

_ARTICLES = word_set("a an the this s")
_PRODUCTS = word_set("software program library file package product work code")
_AROUND_HOLDERS = word_set("nor any above listed those x his her related entities")
_HOLDERS = HOLDERS | word_set("name names consortium institute")
# Added to a license, these only spell out what it covers.
_WHOLE_WORK = (
    "and documentation",
    "and its documentation",
    "of the software as well as documentation",
    "of this software",
)
_CONDITIONS_FOLLOW = "subject to the following conditions"  # Any that do are leftover themselves.
_MARKER = re.compile(r"\d{1,3}|[a-z]|[ivx]{2,5}|version|section|article|clause|part")
_LONGEST_EDGE = 12  # Words between a match and the end of its sentence that may reword it.
_LONGEST_PRECEDENT = 8  # Words. A longer addition is a clause, however many variants have it.
_LONGEST_NAME, _LONGEST_NUMBER = 20, 5
_LONGEST_CAPTION = 20  # Words of a first or last sentence, such as a date of effect.
_CONTEXT = 2
_LEAST_MISSPELLED = 4  # Letters.


@dataclass(frozen=True)
class Edit:
    """Words of the passage that stand in place of the known text's. Either may be none."""

    text: KnownText
    known: range
    typed: range
    before: int  # How many words agree just before it.
    after: int


def line_up(alignment: Alignment, passage: Passage, free: range) -> tuple[list[Run], list[Edit]]:
    """Return the runs and the edits around them, which reach no further than the `free` words."""
    text, runs = alignment.text, list(alignment.runs)
    size = len(text.code)
    # A changed word near either end cuts off the few after it, so finish the sentence.
    start, end = alignment.start, alignment.end
    head = range(max(passage.bounds(start)[0], free.start), start)
    if 0 < runs[0].known <= _LONGEST_EDGE and len(head) <= _LONGEST_EDGE:
        runs[:0] = common_runs(text.code, passage.code, range(runs[0].known), head)
        start = head.start
    tail = range(end, min(passage.bounds(end - 1)[1], free.stop))
    if 0 < size - runs[-1].known_end <= _LONGEST_EDGE and len(tail) <= _LONGEST_EDGE:
        runs += common_runs(text.code, passage.code, range(runs[-1].known_end, size), tail)
        end = tail.stop
    for at in range(len(runs) - 1):
        runs[at : at + 2] = _slid(runs[at], runs[at + 1], text, passage)
    edits = [
        Edit(text, range(a.known_end, b.known), range(a.end, b.start), a.size, b.size)
        for a, b in pairwise([Run(0, start, 0), *runs, Run(size, end, 0)])
        if a.known_end < b.known or a.end < b.start
    ]
    return runs, edits


def _slid(one: Run, other: Run, text: KnownText, passage: Passage) -> tuple[Run, Run]:
    """Move a gap to the start of a sentence, if repeated words let it stand there as well."""
    if one.known_end == other.known:
        code, start, end = passage.code, one.end, other.start
    elif one.end == other.start:
        code, start, end = text.code, one.known_end, other.known
    else:
        return one, other
    for shift in range(min(one.size, _LONGEST_EDGE)):
        if passage.is_boundary(one.end - shift):
            moved = Run(other.known - shift, other.start - shift, other.size + shift)
            return one._replace(size=one.size - shift), moved
        if code[start - shift - 1] != code[end - shift - 1]:
            break
    return one, other


def keeps_the_terms(edit: Edit, passage: Passage, familiar: Collection[str]) -> bool:
    """Whether an edit only respells, fills in a name, or is usual in copies of the license."""
    old = edit.text.words[edit.known.start : edit.known.stop]
    new = passage.words[edit.typed.start : edit.typed.stop]
    if min(len(old), len(new)) > 1 and _is_same_word(old[-1], new[-1]):  # A verb after a name.
        edit = replace(edit, known=edit.known[:-1], typed=edit.typed[:-1])
        old, new = old[:-1], new[:-1]
    return (
        _is_respelling(old, new)
        or (not new and may_be_dropped(edit))
        or (not old and " ".join(new) in (*_WHOLE_WORK, _CONDITIONS_FOLLOW))
        or _is_numbering(edit, old, new, passage)
        or _fills_a_blank(edit, old, new, passage, familiar)
        or _has_precedent(edit, passage)
    )


def may_be_dropped(edit: Edit) -> bool:
    """Whether the known words are a title, a placeholder, or a passage that copies often lack."""
    text = edit.text
    lost = [at for at in edit.known if at in text.terms and at not in text.blanks]
    if not lost or (not edit.before and all(_is_in_title(text.words[at], text) for at in lost)):
        return True
    passage = text.code[lost[0] : lost[-1] + 1]
    if not (edit.before and edit.after) and len(passage) <= _LONGEST_CAPTION:
        acts = ACTS.intersection(text.words[edit.known.start : edit.known.stop]) - {"license"}
        if not acts and text.is_sentence(edit.known.start, edit.known.stop):
            return True
    is_long = len(passage) > _LONGEST_PRECEDENT
    return is_long and precedents(text.keys).often_lack(passage, len(text.code))


def _is_in_title(word: str, text: KnownText) -> bool:
    return word in FRAME or word in text.name_words or not is_ordinary(word)


def _is_respelling(old: list[str], new: list[str]) -> bool:
    if "".join(old) == "".join(new) or " ".join(old) == " ".join(new).replace("n t", " not"):
        return True
    old, new = ([word for word in words if word not in _ARTICLES] for words in (old, new))
    return len(old) == len(new) and all(map(_is_same_word, old, new))


def _is_same_word(old: str, new: str) -> bool:
    if old == new or (len(old) > 3 and old.removesuffix("s") == new.removesuffix("s")):
        return True
    is_typo = not (is_ordinary(old) and is_ordinary(new)) and OSA.distance(old, new) == 1
    return is_typo and len(old) >= _LEAST_MISSPELLED and old.isalpha()


def _is_numbering(edit: Edit, old: list[str], new: list[str], passage: Passage) -> bool:
    if max(len(old), len(new)) > _LONGEST_NUMBER or not all(map(_MARKER.fullmatch, old + new)):
        return False
    is_slip = not old and len("".join(new)) == 1 and new[0].isalpha()
    if is_slip or passage.is_boundary(edit.typed.start):
        return True
    if not new:
        return all(word.isalpha() and len(word) < 5 for word in old)
    text = passage.sentences[passage.sentence_of(edit.typed.start)].text
    start, end = passage.span(edit.typed.start)[0], passage.span(edit.typed[-1])[1]
    is_set_off = text[start - 1] in " (" and text[end : end + 1] in (")", ".")
    return is_set_off and not (old and old[0].isdigit() and new[0].isdigit())


def _fills_a_blank(
    edit: Edit, old: list[str], new: list[str], passage: Passage, familiar: Collection[str]
) -> bool:
    if max(len(old), len(new)) > _LONGEST_NAME:
        return False
    if not _has_room_for_holder(edit) and not _has_room_for_product(edit, old, new, familiar):
        return False
    allowed = {*familiar, *_AROUND_HOLDERS, *_PRODUCTS, *_ARTICLES}
    return is_name(passage.quote(edit.typed.start, edit.typed.stop), allowed)


def _has_room_for_holder(edit: Edit) -> bool:
    text = edit.text

    def is_holder(at: int) -> bool:
        word = text.words[at]
        if word == "copyright" and text.words[at + 1 : at + 2] == ["notice"]:
            return False
        if word in text.name_words and not text.is_license:
            return False  # In a notice, that is the license's name and nobody's.
        return word in _HOLDERS or at in text.blanks or (len(word) > 2 and not is_ordinary(word))

    others = {text.words[at] for at in edit.known if not is_holder(at)}
    near = range(max(edit.known.start - 1, 0), min(edit.known.stop + 1, len(text.words)))
    after_name_of = text.words[max(near.start - 1, 0) : near.start + 1] == ["name", "of"]
    fits = others <= IN_NAMES | _AROUND_HOLDERS | _PRODUCTS | _ARTICLES
    return fits and (after_name_of or any(map(is_holder, near)))


def _has_room_for_product(
    edit: Edit, old: list[str], new: list[str], familiar: Collection[str]
) -> bool:
    if _PRODUCTS.isdisjoint(old) or not {*old} <= _PRODUCTS | _ARTICLES:
        return False
    if not new:  # "THIS SOFTWARE" is as good without its noun.
        return edit.text.words[edit.known.start - 1] == "this"
    return any(word in _PRODUCTS or word in familiar or not is_ordinary(word) for word in new)


def _has_precedent(edit: Edit, passage: Passage) -> bool:
    before, after = min(edit.before, _CONTEXT), min(edit.after, _CONTEXT)
    if max(len(edit.typed), len(edit.known)) > _LONGEST_PRECEDENT or not (before and after):
        return False
    lost = {*edit.text.words[edit.known.start : edit.known.stop]}
    if (lost & ACTS).difference(passage.words[edit.typed.start : edit.typed.stop]):
        return False  # Some variants grant less, and are filed under the same id.
    phrase = passage.code[edit.typed.start - before : edit.typed.stop + after]
    # Wording from elsewhere in the same text is in every variant, and says nothing of this place.
    if UNKNOWN in phrase or phrase in edit.text.code:
        return False
    return precedents(edit.text.keys).has(phrase)


def free_runs(accounted: bytearray, start: int, end: int) -> Iterator[range]:
    """Yield the ranges of words that are not accounted for."""
    while (start := accounted.find(0, start, end)) >= 0:
        stop = accounted.find(1, start, end)
        yield range(start, stop := end if stop < 0 else stop)
        start = stop
