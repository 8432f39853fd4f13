"""Which known texts a document is made of, and how it departs from them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Literal

from licet.indexer.matching import Match, Matching, Place, combine, match_sentences, read_known
from licet.indexer.reading.reference import REFERENCE
from licet.indexer.reading.sentences import split_text
from licet.indexer.records import Document
from licet.retrieval.comparison.alignment import align, unchanged_share
from licet.retrieval.comparison.differences import NOWHERE, Difference, find_differences
from licet.retrieval.comparison.nearest import CLOSE_FROM, KnownDocuments, NearestDocument
from licet.retrieval.comparison.wording import Wording

Makeup = Literal["known", "several", "notice", "own"]
_LONGEST_CAPTION = 3  # Words.


@dataclass(frozen=True)
class Origin:
    makeup: Makeup
    licenses: str | None = None  # An SPDX expression.
    texts: tuple[Match, ...] = ()  # The whole licenses in it, in order.
    nearest: NearestDocument | None = None
    differences: tuple[Difference, ...] = ()  # Empty for a text with its own terms.
    similarity: float = 0.0  # To all the known texts together.
    remarks: tuple[int, ...] = ()  # A single license's titles and notices that are not its own.


def find_origin(wording: Wording, indexed: KnownDocuments | None) -> Origin:
    """A close document of the user's own counts for more than a reference license."""
    origin = _among_reference(wording)
    found = indexed.nearest(wording) if indexed else None
    if found and found.nearest.close:
        differences = tuple(find_differences(found.alignment))
        nearest = found.nearest
        return Origin("known", origin.licenses, (), nearest, differences, nearest.similarity)
    return replace(origin, nearest=found.nearest) if found and not origin.nearest else origin


def places_of(match: Match) -> range:
    return range(match.start.sentence, match.end.sentence + 1)


def title_of(match: Match) -> str:
    return " with ".join(known.name for known in match.expression.licenses)


def _among_reference(wording: Wording) -> Origin:
    matching = match_sentences(wording.sentences)
    named = [it for it in matching.matches if not any(k.is_generic for k in it.expression.licenses)]
    texts = [it for it in named if it.kind == "text"]
    # An exception or a rider is a change to the license that it comes with.
    whole = [it for it in texts if not all(k.is_exception for k in it.expression.licenses)] or texts
    leftover = {each.index for each in matching.leftover if each.kind != "reserved"}
    if not whole:
        unknown = wording.size(sorted(leftover))
        is_notice = named and unknown <= wording.size(wording.body) * (1 - CLOSE_FROM)
        return Origin("notice", matching.expression) if is_notice else Origin("own")
    is_bundle = len({it.license for it in whole}) > 1
    held = {place for it in whole for place in places_of(it)}
    riders = _riders(whole, texts if is_bundle else named) - held
    outside = (leftover | riders) - held
    differences = [each for it in whole for each in _inside(wording, it, matching, leftover)]
    if len(whole) > 1:
        differences = [it for it in differences if not _is_caption(it, whole)]
    differences += _added(wording, sorted(outside - riders), only_terms=len(whole) > 1)
    differences += [_addition(wording, at) for at in sorted(riders)]
    # Unchanged words count on both sides, as in a comparison of two files.
    changed = sum(each.changed_words for each in differences)
    inside = sum(wording.size(places_of(it)) for it in whole)
    new_inside = sum(_new_words(it) for it in differences if it.new and it.new[0] not in outside)
    similarity = unchanged_share(changed, 2 * (inside - new_inside) + changed)
    largest = max(whole, key=lambda it: wording.size(places_of(it)))
    share = similarity
    if is_bundle:
        size = wording.size(places_of(largest))
        share = min(similarity, unchanged_share(inside - size, inside + size))
    close = similarity >= CLOSE_FROM
    nearest = NearestDocument(
        largest.expression.keys[0], title_of(largest), share, close and not is_bundle
    )
    if close:
        makeup: Makeup = "several" if is_bundle else "known"
        unlisted = outside.difference(*(it.new for it in differences)) if len(whole) == 1 else ()
        found = tuple(whole), nearest, tuple(differences), similarity, tuple(sorted(unlisted))
        return Origin(makeup, matching.expression, *found)
    # A text that was mostly rewritten is no longer that license.
    kept = tuple(it for it in whole if it.similarity >= CLOSE_FROM)
    licenses = combine(it.expression for it in kept)
    return Origin("own", str(licenses) if licenses else None, kept, nearest)


def _riders(whole: Sequence[Match], others: Sequence[Match]) -> set[int]:
    """Return the sentences that bring in another license. "Or later" is not another."""

    def keys(match: Match) -> set[str]:
        return {key.removesuffix("-plus") for key in match.expression.keys}

    own = set().union(*map(keys, whole))
    return {place for it in others if keys(it) - own for place in places_of(it)}


def _is_caption(difference: Difference, texts: Sequence[Match]) -> bool:
    """Whether a sentence only ran into a word or two between licenses, such as a package's name."""
    words = [word for edit in difference.edits for word in edit.new]
    if not 0 < len(words) <= _LONGEST_CAPTION or any(edit.old for edit in difference.edits):
        return False
    places = {Place(word.sentence, word.start) for word in words}
    readings = zip(difference.new, difference.after.readings(difference.new), strict=True)
    claimed = {
        Place(at, claim.at[0]) for at, it in readings for claim in (*it.claims, *it.not_understood)
    }
    is_inside = any(text.start <= place < text.end for text in texts for place in places)
    return not is_inside and places.isdisjoint(claimed)


def _new_words(difference: Difference) -> int:
    if difference.old:
        return sum(len(edit.new) for edit in difference.edits)
    return difference.after.size(difference.new)


def _inside(
    wording: Wording, match: Match, matching: Matching, leftover: set[int]
) -> Iterator[Difference]:
    """Matching tells which sentences depart from a license. Aligning tells what each was."""
    places = places_of(match)
    if match.similarity == 1 and leftover.isdisjoint(places):
        return
    differences = find_differences(align(_known_wording(match.known), wording, places))
    for each in differences:
        is_item = each.old and each.new and not each.edits
        if not each.new or is_item or not leftover.isdisjoint(each.new):
            yield each
    # LicenseDB's variants of a license may hold a rider themselves.
    seen = {place for each in differences for place in each.new}
    unvouched = [
        each.index
        for each in matching.leftover
        if each.index in places
        and each.index not in seen
        and 2 * sum(it.end - it.start for it in each.rewordings) > len(each.sentence.text)
    ]
    yield from _added(wording, unvouched, only_terms=True)


def _added(wording: Wording, places: Sequence[int], *, only_terms: bool) -> Iterator[Difference]:
    """Titles count only if they lay something down. With `only_terms`, so does any sentence."""
    for place, reading in zip(places, wording.readings(places), strict=True):
        may_be_remark = only_terms or wording.incidental[place]
        if reading.claims or reading.not_understood or not may_be_remark:
            yield _addition(wording, place)


def _addition(wording: Wording, place: int) -> Difference:
    return Difference(wording, wording, NOWHERE, range(place, place + 1))


@lru_cache(maxsize=64)
def _known_wording(name: str) -> Wording:
    return Wording(Document(name, REFERENCE, split_text(read_known(name))))
