"""How a review, or a table of several, looks in the terminal."""

import shutil
from collections.abc import Iterable, Iterator, Sequence
from itertools import zip_longest
from typing import NamedTuple

from rich.text import Text

from licet.cli.changes import change_lines
from licet.cli.layout import wrapped, wrapped_text
from licet.cli.output import STANCE_STYLES, console, counted, text
from licet.retrieval.reviewing import summary
from licet.retrieval.reviewing.overview import Remark, make_overview
from licet.retrieval.reviewing.records import Review

_STYLES = STANCE_STYLES | {"vendor": "magenta"}
_PIPED_SCREEN = 80, 50  # Columns and lines.
_SPARE_LINES = 4  # For the count of what is left out, a note on what was written, and the prompt.
_TOPIC_WIDTH, _NARROWEST_COLUMN = 16, 22
_CHANGES, _CONCERNS, _FACTS = "Changes", "Read these first", "Key facts"


class _Block(NamedTuple):
    """A point, which is shown whole or not at all."""

    heading: str
    lines: list[Text]


def whole_lines(review: Review) -> Iterator[Text]:
    first_changes, later_changes = summary.split_changes(review)
    yield from _identity(review)
    for part in review.parts if review.kind in ("several", "own") else ():
        yield from _cited("  ", part.title, f"lines {part.start_line}–{part.end_line}")
    yield from _sections(_Block(_CHANGES, list(change_lines(it))) for it in first_changes)
    yield from _sections([*_asides(review), *_concerns(review), *_facts(review)])
    for portion in summary.portions(review):
        if portion.title:
            yield from (text(), text((portion.title, "bold reverse")))
        for group in portion.groups:
            yield from _group(review, group)
    yield from _sections([*_absent(review), *_doubts(review)])
    yield from _sections(_Block("More changes", list(change_lines(it))) for it in later_changes)


def brief_lines(review: Review) -> list[Text]:
    """Take the parts' points in turn, for as long as they fit one screen."""
    top = list(_identity(review))
    parts = [
        [_Block(_CHANGES, list(change_lines(change))) for change in review.changes],
        list(_asides(review)),
        list(_concerns(review)),
        list(_facts(review)),
    ]
    terms = [*_statements(review), *_absent(review)]
    room = _screen_height() - len(top)
    turns = [block for turn in zip_longest(*parts) for block in turn if block]
    chosen: dict[int, _Block] = {}
    for block in [*turns, *terms]:
        is_headed = any(it.heading == block.heading for it in chosen.values())
        if (size := len(block.lines) + 2 * (not is_headed)) <= room:
            chosen[id(block)], room = block, room - size
    shown = [block for part in (*parts, terms) for block in part if id(block) in chosen]
    left = len(turns) + len(terms) + len(summary.doubts(review)) - len(shown)
    return [*top, *_sections(shown), *_left_out(left, "point")]


def table_lines(reviews: Sequence[Review], *, brief: bool) -> list[Text]:
    """When brief, keep to one screen, and to the risks and the facts."""
    overview = make_overview(reviews)
    width = max((console().width - _TOPIC_WIDTH) // len(reviews) - 2, _NARROWEST_COLUMN)
    rule = text(("─" * (_TOPIC_WIDTH + (width + 2) * len(reviews)), "dim"))
    lines = _row("Topic", [[text((name, "bold"))] for name in overview.documents], width)
    lines += [rule, *_row("What this is", [[text(it)] for it in overview.verdicts], width)]
    rows = list(overview.rows)
    if brief:
        rows.sort(key=lambda row: -sum(it.flagged for cell in row[1] for it in cell))
    left = 0
    for name, cells in rows:
        if brief:
            cells = tuple(_briefest(cell) for cell in cells)
        row = [rule, *_row(name, [list(map(_remark, cell)) for cell in cells], width)]
        if brief and len(lines) + len(row) >= _screen_height():
            left += 1
        else:
            lines += row
    legend = "! marks what to read first. A dash means that nothing was found."
    return [*lines, *wrapped("", legend, "dim"), *_left_out(left, "topic")]


def _briefest(cell: tuple[Remark, ...]) -> tuple[Remark, ...]:
    is_flagged = any(it.flagged for it in cell)
    return tuple(it for it in cell if it.flagged or not it.tone or not is_flagged)


def _remark(remark: Remark) -> Text:
    if remark.tone is None:
        return text((f"“{remark.text}”", "italic"))
    mark = ("! ", "bold red") if remark.flagged else ("· ", "dim")
    return text(mark, (remark.text, _STYLES[remark.tone]))


def _row(name: str, cells: Sequence[Sequence[Text]], width: int) -> list[Text]:
    widths = [_TOPIC_WIDTH, *[width] * len(cells)]
    columns = [
        [line for each in cell or [text(("–", "dim"))] for line in each.wrap(console(), size)]
        for cell, size in zip([[text((name, "bold"))], *cells], widths, strict=True)
    ]
    lines = []
    for row in zip_longest(*columns):
        padded = [each or text() for each in row]
        for each, size in zip(padded, widths, strict=True):
            each.truncate(size, pad=True)
        lines.append(line := Text("  ").join(padded))
        line.rstrip()
    return lines


def _screen_height() -> int:
    return shutil.get_terminal_size(_PIPED_SCREEN).lines - _SPARE_LINES


def _left_out(count: int, noun: str) -> Iterator[Text]:
    if count:
        yield from (
            text(),
            text((f"The whole review has {counted(count, f'more {noun}')}.", "dim")),
        )


def _identity(review: Review) -> Iterator[Text]:
    yield text((review.document, "bold"))
    differs = review.changes or review.kind == "changed"
    yield from wrapped("", summary.verdict(review), "bold yellow" if differs else "")
    if not any(clause.claims for clause in review.clauses):
        yield from wrapped("", "No sentence was read as a permission, a duty or a prohibition.")


def _sections(blocks: Iterable[_Block]) -> Iterator[Text]:
    heading = None
    for block in blocks:
        if block.heading != heading:
            heading = block.heading
            yield from (text(), text((heading, "bold underline")))
        yield from block.lines


def _cited(margin: str, words: str, place: str, style: str = "") -> list[Text]:
    """Put the place after the words, on their last line if there is room."""
    *lines, last = list(wrapped(margin, words, style)) or [text(margin)]
    if len(last) + len(place) + 2 <= console().width:
        return [*lines, last + text((f"  {place}", "dim"))]
    return [*lines, last, *wrapped(" " * len(margin), place, "dim")]


def _asides(review: Review) -> Iterator[_Block]:
    for aside in review.asides:
        yield _Block("Also in the file", _cited("  ", f"“{aside.text}”", summary.cite(aside)))


def _concerns(review: Review) -> Iterator[_Block]:
    for number, concern in enumerate(review.concerns, 1):
        clause = review.clauses[concern.clause]
        lines = _cited(f"{number:>3}. ", concern.statement, summary.cite(clause), "bold")
        runs = [(run, "bold red" * is_key) for run, is_key in summary.marked_quote(review, concern)]
        yield _Block(_CONCERNS, [*lines, *wrapped_text(text(" " * 5), text("“", *runs, "”"))])
    if not review.concerns:
        yield _Block(_CONCERNS, [text("  No sentence stood out as one-sided.")])


def _facts(review: Review) -> Iterator[_Block]:
    width = max((len(fact.name) for fact in review.facts), default=0)
    for name, values in summary.fact_rows(review):
        lines: list[Text] = []
        for each in values:
            value = f"{each.values} ({each.about})" if each.about else each.values
            margin = f"  {'' if lines else name:<{width}}  "
            lines += _cited(margin, value, summary.cite(review.clauses[each.clause]))
        yield _Block(_FACTS, lines)


def _group(review: Review, group: summary.Group) -> Iterator[Text]:
    style = f"bold {_STYLES[group.tone]}"
    yield from (text(), text((group.heading, f"{style} underline")))
    for point in group.points:
        for statement in point.statements:
            yield from wrapped("  ", statement, style)
        yield from _quote(review, point.quote)
        limits = sorted({review.clauses[place].line for place in point.limited_by})
        for label, lines in (
            ("Restricted by", limits),
            ("Also", summary.other_lines(review, point)),
        ):
            if lines:
                cited = f"{label} line{'s' * (len(lines) > 1)} {', '.join(map(str, lines))}"
                yield from wrapped(" " * 6, cited, "dim")
    if group.others:
        yield text("  ", ("Other", style))
    for quote in group.others:
        yield from _quote(review, quote)


def _quote(review: Review, quote: summary.Quote) -> Iterator[Text]:
    yield from _cited(" " * 6, f"“{quote.words}”", summary.cite(review.clauses[quote.clause]))
    if quote.condition:
        yield from wrapped(" " * 6, f"Condition: {quote.condition}", "italic")


def _statements(review: Review) -> Iterator[_Block]:
    """Give the terms without their quotes, a heading's together, so that none seems to be all."""
    for portion in summary.portions(review):
        for group in portion.groups:
            lines = []
            for point in group.points:
                is_limited = group.tone == "may" and (point.limited_by or point.is_conditional)
                place = summary.cite(review.clauses[point.quote.clause])
                for statement in point.statements:
                    words = f"{statement}{', on conditions' * bool(is_limited)}"
                    lines += _cited("  ", words, place, _STYLES[group.tone])
            for quote in group.others:
                lines += _cited(
                    "  ", f"“{quote.words}”", summary.cite(review.clauses[quote.clause])
                )
            yield _Block(": ".join(filter(None, (portion.title, group.heading))), lines)


def _absent(review: Review) -> Iterator[_Block]:
    if names := summary.absent_names(review):
        words = f"Usual in such a document, and not found: {'; '.join(names)}."
        yield _Block("Absent", list(wrapped("  ", words)))


def _doubts(review: Review) -> Iterator[_Block]:
    for doubt in summary.doubts(review):
        clause = review.clauses[doubt.clause]
        lines = _cited("  ", f"“{summary.whole_quote(clause)}”", summary.cite(clause))
        yield _Block("Not understood", [*lines, *wrapped(" " * 6, doubt.guess, "italic")])
