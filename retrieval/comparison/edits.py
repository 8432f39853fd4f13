"""The words in which two passages differ, and which of those differences matter."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from rapidfuzz.distance import Indel

from licet.indexer.reading.vocabulary import word_set
from licet.retrieval.comparison.incidental import is_title_or_notice
from licet.retrieval.comparison.wording import IN_NAMES, Word, Wording

_REFERENCES = word_set("section sections clause clauses paragraph paragraphs article subsection")
_MARKER = re.compile(r"^\d+(?:\.\d+)*|(?<=\()\w+|^\w{1,4}$")
_NUMBER_PART = re.compile(r"\b(?:\d+(?:\.\d+)*|[a-z]|[ivx]+)\b|(?<=\.)\d+")
_BEFORE_ITEMS = word_set("article section o")  # The last is a bullet.
_REFERENCE_REACH = 5  # Words, as in "Sections 2, 3, 5 and 7".


@dataclass(frozen=True)
class WordEdit:
    """Consecutive words of the old text, and those that took their place. One side may be empty."""

    old: Sequence[Word]
    new: Sequence[Word]


def find_edits(
    old: Wording,
    new: Wording,
    old_places: Sequence[int],
    new_places: Sequence[int],
    renumbered: Mapping[str, str],
) -> tuple[WordEdit, ...]:
    """Return the edits that are more than another holder, title, hyphen or section number."""
    before, after = old.words(old_places), new.words(new_places)
    old_holders, new_holders = old.holders(before), new.holders(after)
    sections = [old.sentences[at].section for at in old_places]
    sections += [new.sentences[at].section for at in new_places]
    markers = {part for it in sections for part in _MARKER.findall((it or "").lower())}
    edits = []
    for cut, put in _gaps([word.plain for word in before], [word.plain for word in after]):
        edit = WordEdit(before[cut], after[put])
        context = {word.plain for word in before[max(cut.start - _REFERENCE_REACH, 0) : cut.start]}
        at_edge = cut.start == 0 or cut.stop == len(before)
        if not (
            _is_respelled(edit)
            or _is_marker(old, new, edit, markers)
            or (not edit.old and _was_set_aside(edit.new, old, old_places, before, cut.start))
            or (not edit.new and _was_set_aside(edit.old, new, new_places, after, put.start))
            or (
                _is_holder(edit, [*old_holders[cut], *new_holders[put]])
                and _is_renamed(old, new, edit)
            )
            or (context & _REFERENCES and _is_renumbered(edit, renumbered))
            or (_is_incidental(old, edit.old, at_edge) and _is_incidental(new, edit.new, at_edge))
        ):
            edits.append(edit)
    return tuple(edits)


def _gaps(before: list[str], after: list[str]) -> Iterator[tuple[slice, slice]]:
    old_at = new_at = 0
    for block in Indel.opcodes(before, after).as_matching_blocks():
        if (block.a, block.b) != (old_at, new_at):
            yield slice(old_at, block.a), slice(new_at, block.b)
        old_at, new_at = block.a + block.size, block.b + block.size


def _is_respelled(edit: WordEdit) -> bool:
    old, new = ("".join(word.plain for word in side) for side in (edit.old, edit.new))
    return old == new and old.isalpha()


def _is_marker(old: Wording, new: Wording, edit: WordEdit, markers: set[str]) -> bool:
    """Whether one text has an item's number inside a sentence, and the other before one."""
    if len(edit.old) + len(edit.new) != 1:
        return False
    wording, word = (old, edit.old[0]) if edit.old else (new, edit.new[0])
    is_closed = wording.sentences[word.sentence].text[word.end :].startswith((".", ")"))
    return word.plain in markers and (is_closed or "." in word.plain)


def _was_set_aside(
    extra: Sequence[Word], wording: Wording, places: Sequence[int], words: list[Word], gap: int
) -> bool:
    """Whether the text that lacks some words took them for the number of a sentence there."""
    if 0 < gap < len(words) and words[gap - 1].sentence == words[gap].sentence:
        return False
    following = words[gap].sentence if gap < len(words) else places[-1] + 1
    sections = [it.section or "" for it in wording.sentences[following : following + 2]]
    numbers = {part for it in sections for part in _NUMBER_PART.findall(it.lower())}
    numbers |= {it.lower() for it in sections} | _BEFORE_ITEMS
    return all(word.plain in numbers for word in extra)


def _is_holder(edit: WordEdit, holders: list[bool]) -> bool:
    words = [*edit.old, *edit.new]
    return any(holders) and all(
        holder or word.plain in IN_NAMES for word, holder in zip(words, holders, strict=True)
    )


def _is_renamed(old: Wording, new: Wording, edit: WordEdit) -> bool:
    """Whether one name took another's place throughout, and not a right that changed hands."""
    return not new.mentions(edit.old) and not old.mentions(edit.new)


def _is_renumbered(edit: WordEdit, renumbered: Mapping[str, str]) -> bool:
    """Whether cross-references still point to the same text under its new numbers."""
    return [renumbered.get(word.plain) for word in edit.old] == [word.plain for word in edit.new]


def _is_incidental(wording: Wording, words: Sequence[Word], at_edge: bool) -> bool:
    """Whether the words are a title or a copyright line, which rewrapping joins to a sentence."""
    if all(wording.incidental[word.sentence] for word in words):
        return True
    return at_edge and len(words) > 1 and words[0].start < 3 and _is_whole_title(wording, words)


def _is_whole_title(wording: Wording, words: Sequence[Word]) -> bool:
    following = wording.sentences[words[-1].sentence].text[words[-1].end :].lstrip(" .,)>]")
    return following[:1].isupper() and is_title_or_notice(wording.quote(words))
