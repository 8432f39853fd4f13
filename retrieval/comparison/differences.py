"""Name the kind of each difference between two aligned documents."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

from licet.indexer.reading.vocabulary import word_set
from licet.indexer.records import Relation
from licet.indexer.terms.words import stem_words, stems
from licet.retrieval.comparison.alignment import Alignment, Pair
from licet.retrieval.comparison.edits import Edit
from licet.retrieval.comparison.wording import plain_words

Kind = Literal["reversed", "added", "removed", "reworded"]
Relations = Sequence[Sequence[Relation]]

_NEGATIONS = word_set("not no never")
_STANCE_WORDS = _NEGATIONS | word_set("""
    may must shall will can cannot t should need needs neither nor nothing none without free
    permitted permits allowed allows entitled authorized granted grants prohibited prohibits
    forbidden denied withheld required requires obliged obligated optional disclaims disclaimed
""")
_NOT_THE_ACT = frozenset(stem_words([*_STANCE_WORDS, *word_set("is are be do does to the a any")]))
_SAME_ACT_FROM = 0.5


@dataclass(frozen=True)
class Difference:
    """Places in the old and the new document. One is empty for what is added or removed."""

    kind: Kind
    old: range
    new: range
    edits: tuple[Edit, ...] = ()


def find_differences(alignment: Alignment, old: Relations, new: Relations) -> list[Difference]:
    """List the reversed sentences first, and otherwise follow the new document's order."""
    found = list(_changed(alignment, old, new))
    found += [Difference("added", range(0), range(at, at + 1)) for at in alignment.added]
    found += [Difference("removed", range(at, at + 1), range(0)) for at in alignment.removed]
    # What was removed stands after whatever became of the sentence before it.
    became = {pair.old[-1]: pair.new[-1] for pair in alignment.pairs}
    for place in range(len(old)):
        became.setdefault(place, became.get(place - 1, -1))
    return sorted(
        found,
        key=lambda it: (it.kind != "reversed", it.new[0] if it.new else became[it.old[0]] + 0.5),
    )


def _changed(alignment: Alignment, old: Relations, new: Relations) -> Iterator[Difference]:
    old_lists = {plain_words(sentence.lead_in) for sentence in alignment.old.sentences}
    new_lists = {plain_words(sentence.lead_in) for sentence in alignment.new.sentences}
    for pair in alignment.pairs:
        was = plain_words(alignment.old.sentences[pair.old[0]].lead_in)
        now = plain_words(alignment.new.sentences[pair.new[0]].lead_in)
        if not pair.edits and (was == now or alignment.new.incidental[pair.new[0]]):
            continue
        edited = {word.plain for edit in pair.edits for word in (*edit.old, *edit.new)}
        before = [relation for place in pair.old for relation in old[place]]
        after = [relation for place in pair.new for relation in new[place]]
        has_cue = not _STANCE_WORDS.isdisjoint(edited | (set(was) ^ set(now)))
        moved = was != now and was and now and (was in new_lists or now in old_lists)
        # A list that was run into its lead-in is read a little differently, but says the same.
        comparable = pair.edits or (was and now)
        if _is_plainly_reversed(pair) or (comparable and _stance_differs(before, after, has_cue)):
            yield Difference("reversed", pair.old, pair.new, pair.edits)
        elif pair.edits or moved:
            yield Difference("reworded", pair.old, pair.new, pair.edits)


def _is_plainly_reversed(pair: Pair) -> bool:
    """Whether all that changed is a "not" or a "may", whatever the relations made of it."""
    edited = sorted(word.plain for edit in pair.edits for word in (*edit.old, *edit.new))
    is_negated = len(edited) == 1 and edited[0] in _NEGATIONS
    return is_negated or edited in (["may", "must"], ["may", "shall"])


def _stance_differs(before: list[Relation], after: list[Relation], has_cue: bool) -> bool:
    acts = [_act(relation) for relation in after]
    for relation in before:
        act = _act(relation)
        likeness = [len(act & other) / max(len(act | other), 1) for other in acts]
        best = max([_SAME_ACT_FROM, *likeness])
        stances = {it.stance for it, like in zip(after, likeness, strict=True) if like == best}
        # With no word of stance changed, a statement is more likely a misreading.
        is_credible = has_cue or "states" not in {relation.stance, *stances}
        if stances and relation.stance not in stances and is_credible:
            return True
    return False


def _act(relation: Relation) -> set[str]:
    act = set(stems(f"{relation.relation} {relation.arg2}")) - _NOT_THE_ACT
    return act or set(stems(relation.arg1)) - _NOT_THE_ACT
