"""`licet search`."""

import sys
from collections.abc import Iterator
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from licet.cli.layout import shortened, show_lines
from licet.cli.opening import open_for_reading
from licet.cli.options import IndexOption, JsonOption
from licet.cli.output import console, counted, note, print_lines, show, table, text
from licet.cli.readings import claim_of, stance_of, triple_of
from licet.indexer.errors import LicetError
from licet.indexer.records import Party, Stance
from licet.indexer.settings import Unit

if TYPE_CHECKING:
    from rich.text import Text

    from licet.retrieval.searching.relations import RelationMatch
    from licet.retrieval.searching.sentences import SearchResult, SentenceMatch

_USUAL_LIMIT = 20
_LONGEST_QUOTE = 480  # Characters.
_LONGEST_LEAD_IN = 90
_MOST_NAMED = 3
_MOST_CLAIMS = 4


def search(
    words: Annotated[
        list[str] | None,
        typer.Argument(metavar="[WORDS]...", help='A question, some words, or a "phrase".'),
    ] = None,
    location: IndexOption = None,
    topic: Annotated[str | None, typer.Option(metavar="ID", help="Only on this topic.")] = None,
    stance: Annotated[Stance | None, typer.Option(help="Only with this stance.")] = None,
    party: Annotated[Party | None, typer.Option(help="Only where this party acts.")] = None,
    document: Annotated[
        str | None, typer.Option(metavar="NAME", help="Only in this document.")
    ] = None,
    related: Annotated[
        bool, typer.Option("--related", help="Also accept each word's LSA neighbors.")
    ] = False,
    by: Annotated[
        Literal["sentence", "document"],
        typer.Option(help="List each sentence once, or each document with its best sentence."),
    ] = "sentence",
    unit: Annotated[Unit, typer.Option(help="What is searched.")] = "sentence",
    limit: Annotated[
        int | None,
        typer.Option(min=1, help="The most to show.", show_default="20, or every document"),
    ] = None,
    as_json: JsonOption = False,
) -> None:
    """Find the sentences that answer a question or have a claim. Exits with 1 if there are none.

    Example: `licet search --topic benchmarking --stance must-not --by document`
    """
    from licet import retrieval

    query, by_document = " ".join(words or []), by == "document"
    if by_document and unit == "relation":
        raise LicetError("--by document searches sentences.", "Leave out --unit relation.")
    limit = limit or (sys.maxsize if by_document else _USUAL_LIMIT)
    with open_for_reading(location) as index:
        if unit == "relation":
            matches = retrieval.search(
                index,
                query,
                topic=topic,
                stance=stance,
                party=party,
                document=document,
                related=related,
                limit=limit + 1,
            )
            _report_relations(matches, limit, as_json)
            return
        result = retrieval.search_sentences(
            index,
            query,
            topic=topic,
            stance=stance,
            party=party,
            document=document,
            related=related,
            by_document=by_document,
            limit=limit,
        )
    if not result.matches:
        note(f"No sentence matches, in {counted(result.all_documents, 'document')}.")
        raise typer.Exit(1)
    if as_json:
        print_lines(result.matches)
        note("\n".join(_totals(result, by_document, limit)))
        return
    width = max(console().width - 2, 20)
    for match in result.matches:
        rows = [row for line in _lines(match, by_document) for row in line.wrap(console(), width)]
        show_lines([_place(match), *(text("  ") + row for row in rows), text("")])
    show(*_totals(result, by_document, limit))


def _totals(result: "SearchResult", by_document: bool, limit: int) -> Iterator[str]:
    share = f"{result.documents:,} of {counted(result.all_documents, 'document')}"
    sentences = counted(result.sentences, "sentence")
    total = (
        f"Matched {share}, by {sentences}." if by_document else f"Matched {sentences} in {share}."
    )
    if len(result.matches) == limit < (result.documents if by_document else result.sentences):
        total += f" Raise --limit for more than these {limit:,}."
    yield total
    if by_document and result.read_as:
        yield (
            "Any uncommon word of the search is enough to match. For an exact count, leave out the "
            f"words, and give --topic {result.read_as[0]} and a --stance."
        )


def _place(match: "SentenceMatch") -> "Text":
    section = f" ({shortened(match.section, 40)})" if match.section else ""
    return text((match.document, "cyan"), (f":{match.line}{section}", "dim"))


def _lines(match: "SentenceMatch", by_document: bool) -> "Iterator[Text]":
    if lead_in := match.lead_in.rpartition("\n")[2]:
        yield text((_ending(lead_in), "dim"))
    yield _highlighted(match)
    claims = sorted(match.claims, key=lambda claim: claim.at not in match.highlights)
    for claim in claims[:_MOST_CLAIMS]:
        yield text(("→ ", "dim")) + claim_of(claim, brief=True)
    if len(claims) > _MOST_CLAIMS:
        yield text((f"→ and {len(claims) - _MOST_CLAIMS} more", "dim"))
    if match.also_in and not by_document:
        more = len(match.also_in) - _MOST_NAMED
        names = ", ".join(match.also_in[:_MOST_NAMED]) + f" and {more:,} more" * (more > 0)
        yield text((f"Also in {names}", "dim"))


def _highlighted(match: "SentenceMatch") -> "Text":
    """Of a long sentence, show the stretch that has the most of the words."""
    marks = match.highlights
    starts = [0, *(max(first - _LONGEST_QUOTE // 4, 0) for first, _ in marks[:50])]
    start = max(starts, key=lambda it: sum(it <= a and b <= it + _LONGEST_QUOTE for a, b in marks))
    start = match.text.rfind(" ", max(start - 30, 0), start) + 1 or start
    end = start + _LONGEST_QUOTE
    shown, done = text("…" * (start > 0)), start
    for first, last in match.highlights:
        if start <= first and last <= end:
            shown += text(match.text[done:first], (match.text[first:last], "bold reverse"))
            done = last
    return shown + text(match.text[done:end], "…" * (end < len(match.text)))


def _ending(lead_in: str) -> str:
    """A lead-in's last words are those that bind its items."""
    is_short = len(lead_in) <= _LONGEST_LEAD_IN
    return lead_in if is_short else f"… {lead_in[-_LONGEST_LEAD_IN:].partition(' ')[2]}"


def _report_relations(matches: "list[RelationMatch]", limit: int, as_json: bool) -> None:
    if not matches:
        note("No relation matches.")
        raise typer.Exit(1)
    if as_json:
        print_lines(matches[:limit])
    else:
        rows = [
            (
                text((match.document, "cyan"), (f":{match.line}", "dim")),
                stance_of(match)
                + ": "
                + triple_of(match)
                + text((f" → {match.topic}" if match.topic else "", "dim")),
            )
            for match in matches[:limit]
        ]
        listing = table(["Place", "Relation"], rows)
        listing.columns[0].max_width = 32
        show(listing)
    if len(matches) > limit:
        note(f"There are more than these {limit:,}; raise --limit to see them.")
