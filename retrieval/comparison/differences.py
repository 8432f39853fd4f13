"""The passages in which two aligned documents differ."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from licet.indexer.records import Document
from licet.retrieval.comparison.alignment import Pair, SentenceAlignment, align
from licet.retrieval.comparison.edits import WordEdit
from licet.retrieval.comparison.wording import Wording, plain_words

NOWHERE = range(0)


@dataclass(frozen=True)
class Difference:
    """Places in two documents. One is empty for what is added or removed.

    With both and no edits, it is a list item whose lead-in is not what it was.
    """

    before: Wording
    after: Wording
    old: range
    new: range
    edits: tuple[WordEdit, ...] = ()
    moved: bool = False  # To another list, where otherwise its own lead-in was edited.
    set_aside: bool = False  # Its documents are the footers, comments and the like of two others.

    @property
    def changed_words(self) -> int:
        if self.old and self.new:
            return sum(len(edit.old) + len(edit.new) for edit in self.edits)
        return self.before.size(self.old) + self.after.size(self.new)

    @property
    def new_places(self) -> set[int]:
        """The new sentences that it touches."""
        if self.edits and all(edit.new for edit in self.edits):
            return {word.sentence for edit in self.edits for word in edit.new}
        return set(self.new)


def find_differences(alignment: SentenceAlignment) -> list[Difference]:
    """Follow the new document's order."""
    sides = alignment.old, alignment.new
    found = list(_changed(alignment))
    found += [Difference(*sides, NOWHERE, range(at, at + 1)) for at in alignment.added]
    found += [Difference(*sides, range(at, at + 1), NOWHERE) for at in alignment.removed]
    # What was removed stands after whatever became of the sentence before it.
    became = {pair.old[-1]: pair.new[-1] for pair in alignment.pairs}
    for place in range(len(alignment.old.sentences)):
        became.setdefault(place, became.get(place - 1, -1))
    return sorted(found, key=lambda it: it.new[0] if it.new else became[it.old[0]] + 0.5)


def find_aside_differences(old: Document | None, new: Document) -> list[Difference]:
    """Compare what stands outside the running text.

    Menus, dates and labels differ between any two copies, so only what may be a term counts.
    """
    before, after = (
        Wording(replace(new, sentences=side.set_aside if side else ())) for side in (old, new)
    )
    found = find_differences(align(before, after))
    old_terms = _terms(before, [place for each in found for place in each.old])
    new_terms = _terms(after, [place for each in found for place in each.new])
    return [
        replace(each, set_aside=True)
        for each in found
        if old_terms.intersection(each.old) or new_terms.intersection(each.new)
    ]


def _terms(wording: Wording, places: list[int]) -> set[int]:
    """Keep what lays something down, and whole sentences that are not recognized as harmless."""
    return {
        place
        for place, reading in zip(places, wording.readings(places), strict=True)
        if reading.claims
        or reading.not_understood
        or (wording.sentences[place].text.endswith(".") and not reading.harmless)
    }


def _changed(alignment: SentenceAlignment) -> Iterator[Difference]:
    old, new = alignment.old, alignment.new
    old_lists = {plain_words(sentence.lead_in) for sentence in old.sentences}
    new_lists = {plain_words(new.sentences[place].lead_in) for place in alignment.within}
    for pair in alignment.pairs:
        was = plain_words(old.sentences[pair.old[0]].lead_in)
        now = plain_words(new.sentences[pair.new[0]].lead_in)
        if pair.edits:
            yield Difference(old, new, pair.old, pair.new, pair.edits)
        # A list that was run into its lead-in is read a little differently, but says the same.
        elif was and now and was != now and not _is_only_laid_out_anew(new, pair, was, now):
            yield Difference(old, new, pair.old, pair.new, (), was in new_lists or now in old_lists)


def _is_only_laid_out_anew(new: Wording, pair: Pair, *lead_ins: tuple[str, ...]) -> bool:
    """Whether nothing changed from the lead-ins down to the item, or the item is only a title."""
    if new.incidental[pair.new[0]]:
        return True
    if pair.unchanged_from is None:
        return False
    above = {word for at in range(pair.unchanged_from, pair.new[0]) for word in new.plain[at]}
    differing = set(lead_ins[0]) ^ set(lead_ins[1])
    return pair.unchanged_from == 0 or (set().union(*lead_ins) <= above and bool(differing))
