"""What changed from one license to another."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path

from licet.indexer.claims import extract_relations
from licet.indexer.errors import LicetError
from licet.indexer.reading import read_document, require_english
from licet.indexer.records import Document
from licet.retrieval.classifier import classify
from licet.retrieval.comparison.alignment import Alignment, align
from licet.retrieval.comparison.differences import Difference, Kind, find_differences
from licet.retrieval.comparison.nearest import KnownDocuments, Resemblance
from licet.retrieval.comparison.wording import Word, Wording
from licet.retrieval.index import Index

Source = Path | str | Document
Spans = tuple[tuple[int, int], ...]


@dataclass(frozen=True)
class Change:
    """Where a sentence was split or joined as well as changed, a text holds all of its parts."""

    kind: Kind
    old: str | None
    new: str | None
    topic: str | None
    old_line: int | None
    new_line: int | None
    old_lead_in: str  # The words that introduce a list item, which may be all that changed.
    new_lead_in: str
    old_spans: Spans  # The start and end of each run of changed words in `old`.
    new_spans: Spans


@dataclass(frozen=True)
class Diff:
    old: str
    new: str
    similarity: float  # The share of the two texts' words that are unchanged, from 0 to 1.
    changes: tuple[Change, ...]  # The reversed first, and otherwise in the new text's order.


def diff(index: Index, new: Source, *, old: Source | None = None) -> Diff:
    """Compare `new` with `old`, or with its nearest indexed document, which must be close.

    Wrapping, numbering, order, titles, holder and year are not changes.
    """
    after = read_wording(new)
    if old is None:
        resemblance = _require_close(KnownDocuments(index).nearest(after), after.document.name)
        alignment, relations = resemblance.alignment, resemblance.known.relations
    else:
        before = read_wording(old)
        alignment, relations = align(before, after), extract_relations(before.sentences)
    differences = find_differences(alignment, relations, extract_relations(after.sentences))
    changes = describe_changes(index, alignment, differences)
    return Diff(alignment.old.document.name, after.document.name, alignment.similarity, changes)


def read_wording(source: Source) -> Wording:
    document = source if isinstance(source, Document) else read_document(source)
    require_english(document)
    return Wording(document)


def describe_changes(
    index: Index, alignment: Alignment, differences: Sequence[Difference]
) -> tuple[Change, ...]:
    old, new = alignment.old, alignment.new
    texts = [new.text(each.new) or old.text(each.old) for each in differences]
    return tuple(
        Change(
            each.kind,
            old.text(each.old) or None,
            new.text(each.new) or None,
            classification.topic,
            old.sentences[each.old[0]].line if each.old else None,
            new.sentences[each.new[0]].line if each.new else None,
            old.sentences[each.old[0]].lead_in if each.old else "",
            new.sentences[each.new[0]].lead_in if each.new else "",
            _spans(old, each.old, [edit.old for edit in each.edits]),
            _spans(new, each.new, [edit.new for edit in each.edits]),
        )
        for each, classification in zip(
            differences, classify(index, texts, top=1, relations=False), strict=True
        )
    )


def _spans(wording: Wording, places: range, edited: list[Sequence[Word]]) -> Spans:
    spans = []
    for words in edited:
        for place, group in groupby(words, lambda word: word.sentence):
            run = list(group)
            offset = sum(len(wording.sentences[at].text) + 1 for at in range(places[0], place))
            spans.append((offset + run[0].start, offset + run[-1].end))
    return tuple(spans)


def _require_close(resemblance: Resemblance | None, name: str) -> Resemblance:
    if resemblance and resemblance.nearest.close:
        return resemblance
    problem = f"No indexed license is close to {name}."
    if resemblance:
        nearest = resemblance.nearest
        problem += f" The nearest, {nearest.name}, shares {nearest.similarity:.0%} of the wording."
    raise LicetError(problem, "Give a file to compare it with, or read it with `licet review`.")
