"""`licet review`."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from licet.cli.layout import shortened, show_lines, wrapped
from licet.cli.opening import open_for_reading
from licet.cli.options import CutoffOption, IndexOption, JsonOption
from licet.cli.output import STANCE_STYLES, console, note, print_json, text

if TYPE_CHECKING:
    from rich.text import Text

    from licet.retrieval import Clause, Review
    from licet.retrieval.reviewing.summary import Part, Point

_NAME_WIDTH = 27
_SCREEN_LINES = 50


def review(
    path: Annotated[
        Path, typer.Argument(help="A license, EULA or terms of service; `-` is stdin.")
    ],
    html: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write one self-contained web page.")
    ] = None,
    brief: Annotated[
        bool, typer.Option("--brief", help="Stop after the summary and the unusual sentences.")
    ] = False,
    location: IndexOption = None,
    cutoff: CutoffOption = None,
    as_json: JsonOption = False,
) -> None:
    """Show what a license allows and demands, and which sentences are not standard.

    Example: `licet review LICENSE --html review.html`
    """
    from licet import retrieval
    from licet.indexer import read_document
    from licet.retrieval.saving import require_apart

    require_apart(html, path)
    document = read_document(path)
    with open_for_reading(location, prefer_reference=True) as index:
        result = retrieval.review(index, document, cutoff=cutoff)
    if html:
        retrieval.save_review_page(result, html)
        note(f"Wrote {html}")
    if as_json:
        print_json(result)
        return
    show_lines([*_summary(result), *_unusual(result), *(() if brief or html else _clauses(result))])


def _summary(result: "Review") -> "Iterator[Text]":
    from licet.retrieval.reviewing.summary import summarize, verdict

    yield text((result.document, "bold"))
    yield from wrapped("", verdict(result), "bold yellow" if result.changes else "")
    parts = summarize(result)
    if not parts:
        yield text("No sentence was read as a permission, a duty or a prohibition.")
    # Quote fewer points, and name more of them, until the summary fits one screen.
    room = max(console().height, _SCREEN_LINES) - 3
    for quoted in range(max((len(part.points) for part in parts), default=0), 0, -1):
        lines = list(_parts([part.quoting(quoted) for part in parts]))
        if len(lines) + len(parts) <= room or quoted == 1:
            yield from lines
            return
    yield from _parts(parts)


def _parts(parts: "Sequence[Part]") -> "Iterator[Text]":
    for part in parts:
        yield text("\n", (part.heading, f"bold {STANCE_STYLES[part.stance]}"))
        for point in part.points:
            yield from _point(point)
        if part.others:
            named = _named(part.others, part.stance != "states")
            yield from wrapped("  ", f"Also: {named}" if part.points else named)


def _named(points: "Sequence[Point]", with_conditions: bool) -> str:
    groups: dict[str, list[Point]] = {}
    for point in points:
        groups.setdefault(point.name, []).append(point)
    named = []
    for name, group in groups.items():
        is_limited = with_conditions and any(it.conditions or it.limited_by for it in group)
        marks = "unusual, " * any(it.unusual for it in group) + "conditional, " * is_limited
        lines = list(dict.fromkeys(line for point in group for line in point.lines))
        named.append(f"{name} ({marks}{_cite(lines, most=1)})")
    return "; ".join(named)


def _point(point: "Point") -> "Iterator[Text]":
    room = max(console().width - _NAME_WIDTH - 4, 40)
    cited = f" ({'unusual, ' * point.unusual}{_cite(point.lines)})"
    words = shortened(point.words, room - len(cited))
    rows = [text(words, (cited, "bold yellow" if point.unusual else "dim"))]
    if limits := _limits(point, words, room - 2):
        rows.append(text((f"↳ {limits}", "italic")))
    name = point.name
    if len(name) > _NAME_WIDTH:
        yield from wrapped("  ", name)
        name = ""
    for place, row in enumerate(rows):
        yield text(f"  {'' if place else name:<{_NAME_WIDTH}}  ") + row


def _limits(point: "Point", shown: str, room: int) -> str:
    """Give the first condition that the quote does not show, and the lines of any others."""
    hidden = [it for it in point.conditions if it.text not in shown]
    if not hidden:
        return f"limited by {_cite(point.limited_by)}" if point.limited_by else ""
    first, *others = hidden
    before = "" if first.own else f"another sentence, line {first.line}: "
    more = sorted({it.line for it in others} | set(point.limited_by))
    after = f"; more at {_cite(more)}" if more else ""
    return before + shortened(first.text, room - len(before + after)) + after


def _unusual(result: "Review") -> "Iterator[Text]":
    from licet.retrieval.reviewing.summary import unusual_clauses

    nearest = result.nearest_document.name if result.nearest_document else ""
    if clauses := unusual_clauses(result):
        why = f"{nearest} lacks them" if result.changes else "the index holds nothing like them"
        yield text("\n", ("Unusual sentences", "bold yellow"), (f" ({why})", "dim"))
        for clause in clauses:
            lead_in = f"[{shortened(clause.lead_in, 60)}] " if clause.lead_in else ""
            yield from wrapped(f"{clause.line:>6}  ", lead_in + clause.text)
    if missing := [change.old or "" for change in result.changes if change.kind == "removed"]:
        yield text("\n", (f"Left out of {nearest}", "bold yellow"))
        yield from (text(f"     -  {shortened(it, console().width - 8)}") for it in missing)


def _clauses(result: "Review") -> "Iterator[Text]":
    yield text("\n", ("Clauses", "bold"))
    for clause in result.clauses:
        yield from wrapped(f"{clause.line:>6}  ", clause.text, "bold" if clause.heading else "")
        if clause.claims or not clause.heading:
            yield from _reading(clause)


def _reading(clause: "Clause") -> "Iterator[Text]":
    section = clause.section and f"§ {shortened(clause.section, 24)}"
    marks = [section, clause.page and f"page {clause.page}", clause.unusual and "unusual"]
    place = "".join(f" · {mark}" for mark in marks if mark)
    groups: dict[tuple[str, str, str | None], dict[str, None]] = {}
    for claim in clause.claims:
        party = f"{claim.party} " if claim.party else ""
        topics = groups.setdefault((party, claim.stance, claim.condition), {})
        topics[claim.topic or "no topic"] = None
    if not groups:
        yield text(
            (f"        → {'no topic' if clause.english else 'not in English'}{place}", "dim")
        )
    for (party, stance, condition), topics in groups.items():
        limit = f" ({shortened(condition, 80)})" if condition else ""
        reading = f"{party}{stance}: {', '.join(topics)}{limit}{place}"
        yield from wrapped("        → ", reading, STANCE_STYLES[stance])
        place = ""


def _cite(lines: Sequence[int], most: int = 3) -> str:
    cited, others = ", ".join(map(str, lines[:most])), len(lines) - most
    return f"line{'s' * (len(lines) > 1)} {cited}{f' +{others}' if others > 0 else ''}"
