"""Arrange a review for people. The terminal and the page show the same."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from typing import Literal

from licet.indexer.reading.vocabulary import word_set
from licet.indexer.records import Claim, Party, Stance
from licet.retrieval.comparison.changes import Change, marked
from licet.retrieval.reviewing.records import Aside, Clause, Concern, Fact, Part, Review
from licet.retrieval.statements import state, topic_name, topic_rank

Tone = Stance | Literal["vendor"]

_TONES: tuple[Tone, ...] = ("must-not", "must", "vendor", "may", "need-not", "denies", "states")
_HEADINGS: dict[tuple[Party | None, Stance], str] = {
    ("licensee", "may"): "What you may do",
    ("licensee", "must"): "What you must do",
    ("licensee", "must-not"): "What you must not do",
    ("licensee", "need-not"): "What you need not do",
    ("licensor", "may"): "What the vendor may do",
    ("licensor", "must"): "What the vendor must do",
    ("licensor", "must-not"): "What the vendor must not do",
    ("licensor", "need-not"): "What the vendor need not do",
    ("either", "may"): "What either party may do",
    ("either", "must"): "What both parties must do",
    ("either", "must-not"): "What neither party may do",
    ("either", "need-not"): "What neither party need do",
    (None, "states"): "What else it lays down",
}
_LIKELY_FROM, _CLEAR_FROM = 0.8, 0.95
_SELF_EXPLAINING = word_set("""
    governing-law liability-limit term trial-use age-limit copy-limit claim-deadline
""")
_LEADING_CHANGES = 10  # More would push the risks off the first pages.
_SECTION_NUMBER = re.compile(r"(?:[A-Z]{1,4}|[a-z]|[ivx]{2,4}|(?=.*[\d(])[\w.()-]{1,16})")
_COMPOUND = re.compile(r"[\w-]+")
_LONGEST_HEADING = 6  # Words.


@dataclass(frozen=True)
class Quote:
    clause: int
    words: str
    condition: str | None  # Its own, if the words do not hold it.
    is_conditional: bool


@dataclass(frozen=True)
class Point:
    statements: tuple[str, ...]  # Several where one clause lays down several things.
    quote: Quote  # The clearest.
    others: tuple[Quote, ...]  # Of the other sentences that lay down the same.
    limited_by: tuple[int, ...]  # For a permission, the clauses that restrict the same topic.

    @property
    def is_conditional(self) -> bool:
        return any(quote.is_conditional for quote in (self.quote, *self.others))


@dataclass(frozen=True)
class Group:
    heading: str
    tone: Tone
    points: tuple[Point, ...]
    others: tuple[Quote, ...]  # What fits no topic.


@dataclass(frozen=True)
class Portion:
    """The terms of one license in a bundle, or else of the whole document."""

    title: str  # Empty for the whole document.
    groups: tuple[Group, ...]


@dataclass(frozen=True)
class FactLine:
    clause: int
    values: str
    about: str  # Whose right or duty it is, where the fact's name leaves that open.


@dataclass(frozen=True)
class Doubt:
    clause: int
    guess: str


def verdict(review: Review) -> str:
    """Say what the document is. A license that was changed is never called the same."""
    pages = ", ".join(map(str, review.unread_pages))
    return _identity(review) + f" Not read, being only a picture: page {pages}." * bool(pages)


def _identity(review: Review) -> str:
    nearest = review.nearest_document
    if review.kind == "notice":
        return f"A notice that names {review.licenses}. It does not hold that license's terms."
    if review.kind == "several":
        count = len({part.license for part in review.parts})
        return f"{count} licenses in one file{_with_changes(review.changes)}: {review.licenses}."
    if review.kind == "own" or nearest is None:
        held = " and ".join(dict.fromkeys(map(_named, review.parts)))
        return f"Its own terms, {f'with the text of {held}' if held else 'not a known license'}."
    rest = ", with more in the file" if review.kind == "changed" else ", unchanged"
    changes = _with_changes(review.changes) or rest
    if not review.parts:
        return f"A copy of {nearest.name}{changes}."
    part = max(review.parts, key=lambda it: it.last_clause - it.first_clause)
    more = f" With what else it names, it is {review.licenses}." * (review.licenses != part.license)
    return f"A known license{changes}: {_named(part)}.{more}"


def _named(part: Part) -> str:
    is_named = "LicenseRef-" in part.license or part.license == part.title
    return part.title if is_named else f"{part.title} ({part.license})"


def _with_changes(changes: Sequence[Change]) -> str:
    return f", with {len(changes):,} change{'s' * (len(changes) > 1)}" if changes else ""


def split_changes(review: Review) -> tuple[Sequence[Change], Sequence[Change]]:
    """Return the changes to show first, and those to leave for the end."""
    return review.changes[:_LEADING_CHANGES], review.changes[_LEADING_CHANGES:]


def section_number(section: str | None) -> str:
    """Return "7.2(a)" as it is, and nothing for a heading's words."""
    return section if section and _SECTION_NUMBER.fullmatch(section) else ""


def name_section(section: str | None) -> str:
    if number := section_number(section):
        return f"§ {number}"
    is_caption = section and len(section.split()) <= _LONGEST_HEADING
    return f"§ {section}" if is_caption else ""


def cite(place: Clause | Aside) -> str:
    """Such as "§ 7.2(a), page 3, line 41"."""
    section = name_section(place.section) if isinstance(place, Clause) else ""
    page = f"page {place.page}" if place.page else ""
    return ", ".join(filter(None, (section, page, f"line {place.line}")))


def whole_quote(clause: Clause) -> str:
    """A list item stands behind its lead-in, with a mark for any items between."""
    return " … ".join(filter(None, (*clause.lead_in.split("\n"), clause.text)))


def marked_quote(review: Review, concern: Concern) -> Iterator[tuple[str, bool]]:
    """Cut the whole quote into runs, and tell which one is the word that names the risk."""
    quote = whole_quote(review.clauses[concern.clause])
    place = concern.at[0] + len(quote) - len(concern.text) if concern.at else -1
    words = (word.span() for word in _COMPOUND.finditer(quote))
    return marked(quote, tuple(span for span in words if span[0] <= place < span[1]))


def fact_rows(review: Review) -> Iterator[tuple[str, list[FactLine]]]:
    """Yield each kind of fact, with a line for each sentence."""
    for name, facts in groupby(review.facts, lambda fact: fact.name):
        yield name, [_fact_line(list(found)) for _, found in groupby(facts, lambda it: it.clause)]


def _fact_line(facts: Sequence[Fact]) -> FactLine:
    first = facts[0]
    about = first.statement[0].lower() + first.statement[1:]
    values = "; ".join(fact.value for fact in facts)
    return FactLine(first.clause, values, about * (first.topic not in _SELF_EXPLAINING))


def absent_names(review: Review) -> list[str]:
    return [topic_name(topic) for topic in review.absent]


def doubts(review: Review) -> list[Doubt]:
    guesses = enumerate(map(_guess, review.clauses))
    return [Doubt(place, guess) for place, guess in guesses if guess]


def _guess(clause: Clause) -> str:
    if not clause.english:
        return "Not in English"
    claims = [it for it in clause.not_understood if it.topic != "definitions"]
    guesses = dict.fromkeys(state(it.topic, it.stance, it.party) for it in claims)
    return f"Perhaps: {'. '.join(guesses)}" if guesses else ""


def tone(stance: Stance, party: Party | None) -> Tone:
    """Choose a color. What the vendor may do must not look like a permission of the reader's."""
    return "vendor" if party == "licensor" and stance not in ("states", "denies") else stance


def main_tone(clause: Clause) -> Tone:
    """The tone that a reader can least afford to miss."""
    tones = (tone(claim.stance, claim.party) for claim in clause.claims)
    return min(tones, key=_TONES.index, default="states")


def other_lines(review: Review, point: Point) -> list[int]:
    lines = {review.clauses[quote.clause].line for quote in point.others}
    return sorted(lines - {review.clauses[point.quote.clause].line})


def portions(review: Review) -> list[Portion]:
    """Take a bundle license by license. Copies of one license are taken together."""
    if not review.parts or review.kind in ("known", "changed"):
        return [Portion("", _groups(review, range(len(review.clauses))))]
    own = "Its own terms" if review.kind == "own" else "Outside those licenses"
    titles = [own] * len(review.clauses)
    for part in review.parts:
        for place in range(part.first_clause, part.last_clause + 1):
            titles[place] = _named(part)
    places: dict[str, list[int]] = {own: []}
    for place, title in enumerate(titles):
        places.setdefault(title, []).append(place)
    found = [Portion(title, _groups(review, each)) for title, each in places.items()]
    return [portion for portion in found if portion.groups]


_Cited = tuple[int, Claim]
_Form = tuple[str | None, Stance, Party | None]


def _groups(review: Review, places: Sequence[int]) -> tuple[Group, ...]:
    """Every claim but a definition is quoted under one heading."""
    cited = [(place, claim) for place in places for claim in review.clauses[place].claims]
    forms: dict[_Form, list[_Cited]] = {}
    for place, claim in sorted(cited, key=lambda each: topic_rank(each[1].topic)):
        if claim.topic != "definitions":
            forms.setdefault((claim.topic, claim.stance, claim.party), []).append((place, claim))
    named = {(at, it.words, (it.party, it.stance)) for at, it in cited if it.topic}
    statements = {(it.topic, it.stance, it.party): it.statement for it in review.terms}
    points: dict[tuple[Party | None, Stance], list[Point]] = {key: [] for key in _HEADINGS}
    others: dict[tuple[Party | None, Stance], list[Quote]] = {key: [] for key in _HEADINGS}
    for (topic, stance, party), found in forms.items():
        key = (party, stance) if (party, stance) in _HEADINGS else (None, "states")
        if topic is None:
            others[key] += [_quote(at, it) for at, it in found if (at, it.words, key) not in named]
            continue
        best = _clearest(review, found)
        bans = forms.get((topic, "must-not", party), []) if stance == "may" else []
        points[key].append(
            Point(
                (statements[topic, stance, party],),
                _quote(*best),
                tuple(_quote(*each) for each in found if each[0] != best[0]),
                tuple(dict.fromkeys(place for place, _ in bans)),
            )
        )
    return tuple(
        Group(
            heading,
            tone(key[1], key[0]),
            tuple(_merged(review, points[key])),
            tuple(_with_lead_ins_once(review, others[key])),
        )
        for key, heading in _HEADINGS.items()
        if points[key] or others[key]
    )


def _with_lead_ins_once(review: Review, quotes: Sequence[Quote]) -> Iterator[Quote]:
    """An item goes on from the quote before it, where that one opens with the same lead-in."""
    before = ""
    for quote in quotes:
        lead_in = review.clauses[quote.clause].lead_in.replace("\n", " ")
        rest = quote.words.removeprefix(lead_in).lstrip(" …")
        goes_on = (
            lead_in and rest and before.startswith(lead_in) and quote.words.startswith(lead_in)
        )
        yield replace(quote, words=f"… {rest}") if goes_on else quote
        before = quote.words


def _clearest(review: Review, found: Sequence[_Cited]) -> _Cited:
    """The general rule usually opens the section that says most of it. A change counts for more.

    A preamble or an appendix, which has no number, only retells the terms.
    """
    sections = Counter(review.clauses[place].section for place, _ in found)

    def merit(cited: _Cited) -> tuple[float, ...]:
        place, claim = cited
        clause = review.clauses[place]
        is_changed, clarity = clause.unusual and bool(review.changes), min(claim.score, _CLEAR_FROM)
        is_term = bool(section_number(clause.section)) and claim.score >= _LIKELY_FROM
        weight = sections[clause.section], round(clause.concern or 0, 1)
        return is_changed, not clause.heading, is_term, clarity, *weight, -place

    return max(found, key=merit)


def _quote(place: int, claim: Claim) -> Quote:
    is_shown = not claim.condition or all(it in claim.words for it in claim.condition.split("; "))
    return Quote(place, claim.words, None if is_shown else claim.condition, bool(claim.condition))


def _merged(review: Review, points: Sequence[Point]) -> Iterator[Point]:
    """Quote a sentence once for all its like terms, unless their own clauses are shorter."""
    groups: dict[object, list[Point]] = {}
    for point in points:
        quote = point.quote
        groups.setdefault((quote.clause, quote.condition, point.limited_by), []).append(point)
    for group in groups.values():
        quote, clauses = group[0].quote, {point.quote.words for point in group}
        if len(clauses) > 1:
            quote = replace(quote, words=whole_quote(review.clauses[quote.clause]))
        if len(quote.words) > sum(map(len, clauses)):
            yield from group
            continue
        others = dict.fromkeys(other for point in group for other in point.others)
        yield Point(
            tuple(statement for point in group for statement in point.statements),
            replace(quote, is_conditional=any(point.quote.is_conditional for point in group)),
            tuple(sorted(others, key=lambda it: it.clause)),
            group[0].limited_by,
        )
