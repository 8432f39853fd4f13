"""Arrange a review for people: one verdict, and a few points under each heading."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

from licet.indexer.records import Stance
from licet.retrieval.reviewing.claims import DISCLAIMERS, RIGHTS, Claim
from licet.retrieval.reviewing.report import STANCE_ORDER, Clause, Review, topic_order

_HEADINGS: dict[str, Stance] = {
    "You must not": "must-not",
    "You must": "must",
    "You may": "may",
    "You need not": "need-not",
    "The licensor may": "may",
    "The licensor must": "must",
    "The licensor must not": "must-not",
    "The licensor disclaims": "denies",
    "Also covered": "states",
}
# Where the points would not fit one screen, only so many are quoted.
_FITTING_POINTS = 16
_QUOTED = {
    "You must not": 6,
    "You must": 4,
    "You may": 4,
    "The licensor may": 3,
    "The licensor disclaims": 2,
}
_MOST_OTHERS = 4
_LONGEST_CAPTION = 6  # Words.
_CLEAR_FROM = 0.8

_Cited = tuple[Clause, Claim]


@dataclass(frozen=True)
class Condition:
    text: str
    line: int
    own: bool  # It is the quoted sentence's. One line can hold several sentences.


@dataclass(frozen=True)
class Point:
    topics: tuple[str, ...]  # Empty for what fits no topic.
    name: str
    words: str  # Those of its clearest claim.
    lines: tuple[int, ...]  # That claim's first, and then the others in order.
    conditions: tuple[Condition, ...]  # Those of the quoted words first.
    unusual: bool  # The close license lacks the quoted sentence.
    limited_by: tuple[int, ...]  # For a permission: the lines that forbid something of its kind.


@dataclass(frozen=True)
class Part:
    heading: str
    stance: Stance
    points: tuple[Point, ...]  # Worth quoting on the first screen.
    others: tuple[Point, ...]  # Only named there.

    def quoting(self, most: int) -> "Part":
        """Quote at most so many points, or twice as many prohibitions, and all unusual ones."""
        most *= 2 if self.stance == "must-not" else 1
        kept = tuple(it for place, it in enumerate(self.points) if place < most or it.unusual)
        named = tuple(it for it in self.points if it not in kept)
        return replace(self, points=kept, others=named + self.others)


def verdict(review: Review) -> str:
    """Say in a sentence which license this is. One that was changed is never called the same."""
    nearest = review.nearest_document
    unusual = sum(clause.unusual for clause in review.clauses)
    if nearest is None:
        return "No indexed license resembles it."
    name = f"{nearest.title} ({nearest.name})" if nearest.title else nearest.name
    shared = f"{int(nearest.similarity * 100)}% of the wording"
    if not nearest.close:
        return f"No indexed license is close. The nearest, {name}, shares {shared}."
    if not review.changes:
        return f"The same terms as {name}."
    missing = sum(change.kind == "removed" for change in review.changes)
    counts = [
        f"{count} sentence{'s' * (count > 1)} {what}"
        for count, what in ((unusual, "added or changed"), (missing, "left out"))
        if count
    ]
    return f"Differs from {name}, its nearest license: {' and '.join(counts)}."


def summarize(review: Review) -> list[Part]:
    """Every claim's line is cited under one heading. What was changed comes first under each."""
    names = {term.topic: term.name for term in review.terms}
    order = topic_order(names)
    groups: dict[str, dict[str | None, list[_Cited]]] = {heading: {} for heading in _HEADINGS}
    # In a text that is new throughout, an unusual sentence is seldom its topic's general rule.
    clauses = [it if review.changes else replace(it, unusual=False) for it in review.clauses]
    cited = [(clause, claim) for clause in clauses for claim in _distinct(clause.claims)]
    cited.sort(key=lambda each: order.get(each[1].topic or "", len(order)))
    for clause, claim in cited:
        groups[_heading(claim)].setdefault(claim.topic, []).append((clause, claim))
    listed: dict[str, list[Point]] = {}
    for heading, topics in groups.items():
        forbidden = groups["You must not"] if heading == "You may" else {}
        points = [
            _point(group, names.get(topic or "", "Other"), forbidden.get(topic, []))
            for topic, found in topics.items()
            for group in ([found] if topic else _by_sentence(found))
        ]
        if points:
            # A duty that is "about" a right is mostly a detail of how to exercise it.
            minor = RIGHTS if _HEADINGS[heading] == "must" else frozenset()
            points.sort(key=lambda it: (not it.unusual, not minor.isdisjoint(it.topics)))
            listed[heading] = list(_merged(points))
    fits = sum(len(listed[it]) for it in listed if _HEADINGS[it] != "states") <= _FITTING_POINTS
    return [_part(heading, points, fits) for heading, points in listed.items()]


def _part(heading: str, points: list[Point], fits: bool) -> Part:
    stance = _HEADINGS[heading]
    most = len(points) if fits and stance != "states" else _QUOTED.get(heading, 0)
    has_topics = any(point.topics for point in points)
    quoted = [it for it in points if it.topics or it.unusual or not has_topics][:most]
    return Part(heading, stance, tuple(quoted), tuple(it for it in points if it not in quoted))


def main_stance(clause: Clause) -> Stance:
    """The stance that a reader can least afford to miss."""
    stances = {_HEADINGS[_heading(claim)] for claim in clause.claims}
    return next((stance for stance in STANCE_ORDER if stance in stances), "states")


def unusual_clauses(review: Review) -> list[Clause]:
    """Prohibitions first, then duties, and otherwise in the document's order."""
    found = [clause for clause in review.clauses if clause.unusual]
    return sorted(found, key=lambda clause: min(STANCE_ORDER.index(main_stance(clause)), 2))


def _distinct(claims: Sequence[Claim]) -> list[Claim]:
    """Leave out "must keep the notice" where it only restates "must not remove the notice"."""
    banned = {(it.topic, it.words) for it in claims if it.stance == "must-not"}
    return [it for it in claims if it.stance != "must" or (it.topic, it.words) not in banned]


def _heading(claim: Claim) -> str:
    stance, licensor = claim.stance, claim.party == "licensor"
    binds_licensee = claim.party == "licensee" and stance in ("must", "must-not")
    if claim.topic in DISCLAIMERS and not binds_licensee:
        return "The licensor disclaims"
    if stance in ("states", "denies") or (claim.party is None and stance in ("may", "need-not")):
        return "Also covered"
    if licensor and stance == "need-not":
        return "The licensor disclaims"
    return f"{'The licensor' if licensor else 'You'} {stance.replace('-', ' ')}"


def _by_sentence(found: list[_Cited]) -> list[list[_Cited]]:
    """Claims with no topic have nothing in common, so a few get a point each."""
    groups: dict[int, list[_Cited]] = {}
    for clause, claim in sorted(found, key=lambda each: not each[0].unusual):
        groups.setdefault(id(clause), []).append((clause, claim))
    first, rest = list(groups.values())[:_MOST_OTHERS], list(groups.values())[_MOST_OTHERS:]
    first[-1] += [each for group in rest for each in group]
    return first


def _point(found: list[_Cited], name: str, forbidden: list[_Cited]) -> Point:
    clause, best = max(found, key=_merit)
    ordered = sorted(found, key=lambda each: (each[1] is not best, each[0].line))
    conditions = [
        Condition(it.condition, at.line, at is clause) for at, it in ordered if it.condition
    ]
    if (best.topic, best.stance) == ("notice-retention", "must-not"):
        name = "Altering notices"  # Under "You must not", its own name would read backwards.
    return Point(
        (best.topic,) if best.topic else (),
        f"{name} (both parties)" if best.party == "either" else name,
        best.words,
        tuple(dict.fromkeys(at.line for at, _ in ordered)),
        _own_first(conditions),
        clause.unusual,
        tuple(sorted({at.line for at, _ in forbidden})),
    )


def _own_first(conditions: Iterable[Condition]) -> tuple[Condition, ...]:
    distinct: dict[str, Condition] = {}
    for condition in sorted(conditions, key=lambda it: not it.own):
        distinct.setdefault(condition.text, condition)
    return tuple(distinct.values())


def _merit(cited: _Cited) -> tuple[bool, float, bool, bool, int]:
    """Of the clear claims, the first is usually the general rule, and later ones special cases."""
    clause, claim = cited
    is_flat_ban = claim.stance == "must-not" and not claim.condition
    is_sentence = len(clause.text.split(maxsplit=_LONGEST_CAPTION)) > _LONGEST_CAPTION or bool(
        clause.lead_in
    )
    return clause.unusual, min(claim.score, _CLEAR_FROM), is_sentence, is_flat_ban, -clause.line


def _merged(points: Sequence[Point]) -> Iterator[Point]:
    """Write the topics of "may copy, modify and sell it" as one point."""
    groups: dict[object, list[Point]] = {}
    for point in points:
        groups.setdefault((point.words, point.lines[0], point.limited_by), []).append(point)
    for group in groups.values():
        named = [point for point in group if point.topics] or group[:1]
        yield replace(
            group[0],
            topics=tuple(topic for point in named for topic in point.topics),
            name=", ".join(point.name for point in named),
            lines=tuple(dict.fromkeys(line for point in group for line in point.lines)),
            conditions=_own_first(it for point in group for it in point.conditions),
        )
