"""What each difference does to the terms."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import Literal

from rapidfuzz.distance import OSA

from licet.indexer.claims.values import Value, find_values
from licet.indexer.reading.vocabulary import known_words
from licet.indexer.records import Claim, Reading, Relation, Stance
from licet.indexer.terms.words import stems
from licet.retrieval.comparison.differences import Difference
from licet.retrieval.comparison.edits import WordEdit
from licet.retrieval.comparison.wording import Word, Wording, plain_words
from licet.retrieval.statements import state, topic_name

Kind = Literal["reversed", "added", "removed", "reworded"]
Spans = tuple[tuple[int, int], ...]

_SHORTEST_MISSPELLED = 4  # Letters.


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
    section: str | None  # The new sentence's, or else the old one's.
    clause: int | None  # The place of the new sentence among its document's, from 0.
    lost: tuple[str, ...]  # The claims and facts that only the old text has, in plain words.
    gained: tuple[str, ...]
    concern: float  # The higher of the two sides'.
    typo: bool  # It only mends spelling.
    set_aside: bool = False  # It is in a footer, a comment or the like, and so has no `clause`.

    @property
    def alters_terms(self) -> bool:
        return self.kind == "reversed" or bool(self.lost or self.gained)


@dataclass(frozen=True)
class _Meaning:
    """What one side of a difference lays down."""

    readings: list[Reading]
    values: list[Value]

    @property
    def claims(self) -> list[Claim]:
        return [claim for reading in self.readings for claim in reading.claims]

    @property
    def relations(self) -> list[Relation]:
        return [relation for reading in self.readings for relation in reading.relations]

    def points(self) -> dict[object, tuple[str | None, str]]:
        """Key each claim and fact by what counts in it, and give its topic and its plain words."""
        found: dict[object, tuple[str | None, str]] = {
            (it.topic, it.stance, it.party): (it.topic, state(it.topic, it.stance, it.party))
            for it in self.claims
            if it.topic != "definitions"
        }
        for claim, text in self.values:
            name = topic_name(claim.topic or "")
            found[claim.topic, plain_words(text)] = claim.topic, f"{name}: {text}"
        return found


def describe_changes(differences: Sequence[Difference]) -> list[tuple[Difference, Change]]:
    """Put first the reversed, then the others that alter the terms, each by concern. Typos go last.

    An item whose lead-in was edited is left out, unless that reverses it.
    """
    old = _meanings([(each.before, each.old) for each in differences])
    new = _meanings([(each.after, each.new) for each in differences])
    found = [
        (difference, change)
        for difference, change in zip(differences, map(_change, differences, old, new), strict=True)
        if difference.edits or difference.moved or change.kind != "reworded"
    ]
    return sorted(found, key=lambda each: _rank(each[1]))


def _rank(change: Change) -> tuple[bool, bool, bool, float]:
    alters = change.alters_terms
    return change.kind != "reversed", not alters, change.typo, -change.concern if alters else 0


def _meanings(sides: Sequence[tuple[Wording, range]]) -> list[_Meaning]:
    for wording, group in groupby(sides, lambda side: side[0]):
        wording.readings(place for _, places in group for place in places)
    readings = [wording.readings(places) for wording, places in sides]
    texts = [wording.sentences[place].text for wording, places in sides for place in places]
    values = iter(find_values(texts, [it.claims for side in readings for it in side]))
    return [_Meaning(side, [it for _ in side for it in next(values)]) for side in readings]


def _change(difference: Difference, was: _Meaning, now: _Meaning) -> Change:
    before, after = difference.before, difference.after
    old = before.sentences[difference.old[0]] if difference.old else None
    new = after.sentences[difference.new[0]] if difference.new else None
    is_typo = bool(difference.edits) and all(map(_mends_spelling, difference.edits))
    kind: Kind = "reworded" if old and new else "added" if new else "removed"
    if kind == "reworded" and not is_typo and _is_reversed(was, now):
        kind = "reversed"
    lost, gained = ([], []) if is_typo else _altered(was, now)
    strongest = sorted(now.claims or was.claims, key=lambda it: -it.score)
    topics = [*(topic for topic, _ in (*gained, *lost)), *(it.topic for it in strongest)]
    return Change(
        kind,
        before.text(difference.old) or None,
        after.text(difference.new) or None,
        next(filter(None, topics), None),
        old.line if old else None,
        new.line if new else None,
        old.lead_in if old else "",
        new.lead_in if new else "",
        _spans(before, difference.old, [edit.old for edit in difference.edits]),
        _spans(after, difference.new, [edit.new for edit in difference.edits]),
        next(it.section for it in (new, old) if it),
        difference.new[0] if new and not difference.set_aside else None,
        tuple(dict.fromkeys(words for _, words in lost)),
        tuple(dict.fromkeys(words for _, words in gained)),
        max(reading.concern for reading in (*was.readings, *now.readings)),
        is_typo,
        difference.set_aside,
    )


_Points = list[tuple[str | None, str]]


def _altered(was: _Meaning, now: _Meaning) -> tuple[_Points, _Points]:
    return list(_only_in(was, now)), list(_only_in(now, was))


def _only_in(one: _Meaning, other: _Meaning) -> Iterator[tuple[str | None, str]]:
    """Yield claims, facts, and the conditions of the claims that both have."""
    points, others = one.points(), other.points()
    # A claim that only slipped under the reader's cutoff has not gone.
    doubted = {(it.topic, it.stance, it.party) for r in other.readings for it in r.not_understood}
    yield from (it for key, it in points.items() if key not in others and key not in doubted)
    conditions = {plain_words(it.condition or "") for it in other.claims}
    for claim in one.claims:
        is_shared = (claim.topic, claim.stance, claim.party) in others
        if is_shared and claim.condition and plain_words(claim.condition) not in conditions:
            yield claim.topic, f"Condition: {claim.condition}"


def _is_reversed(was: _Meaning, now: _Meaning) -> bool:
    """Whether a claim lost one stance and gained another.

    A claim has one form however it is worded, so "need not" or "not" may end it and leave no other.
    Then its verb tells.
    """
    sides = (_stances(was), _stances(now))
    return any(
        stances - sides[1].get(subject, stances) and sides[1][subject] - stances
        for subject, stances in sides[0].items()
    )


def _stances(meaning: _Meaning) -> dict[object, set[Stance]]:
    found: dict[object, set[Stance]] = {}
    for claim in meaning.claims:
        found.setdefault((claim.topic, claim.party), set()).add(claim.stance)
    for relation in meaning.relations:
        verb = tuple(stems(relation.relation)[-1:])
        act = plain_words(relation.arg1), verb, plain_words(relation.arg2)
        found.setdefault(act, set()).add(relation.stance)
    return found


def _mends_spelling(edit: WordEdit) -> bool:
    """Whether a word that is none became one that is, by one letter."""
    if len(edit.old) != 1 or len(edit.new) != 1:
        return False
    old, new = edit.old[0].plain, edit.new[0].plain
    is_mended = old.isalpha() and old not in known_words() and new in known_words()
    is_short = len(old) < _SHORTEST_MISSPELLED and sorted(old) != sorted(new)
    return is_mended and not is_short and OSA.distance(old, new) == 1


def _spans(wording: Wording, places: range, edited: list[Sequence[Word]]) -> Spans:
    spans = []
    for words in edited:
        for place, group in groupby(words, lambda word: word.sentence):
            run = list(group)
            offset = sum(len(wording.sentences[at].text) + 1 for at in range(places[0], place))
            spans.append((offset + run[0].start, offset + run[-1].end))
    return tuple(spans)


def marked(text: str, spans: Spans) -> Iterator[tuple[str, bool]]:
    """Cut a text into runs, and tell which of them are changed."""
    done = 0
    for start, end in spans:
        yield from ((text[done:start], False), (text[start:end], True))
        done = end
    yield text[done:], False
