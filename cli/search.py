"""`licet search`."""

from typing import Annotated

import typer

from licet.cli.opening import open_for_reading
from licet.cli.options import IndexOption, JsonOption
from licet.cli.output import note, print_lines, show, table, text
from licet.cli.readings import stance_of, triple_of
from licet.indexer.records import Party, Stance


def search(
    words: Annotated[
        list[str] | None, typer.Argument(metavar="[WORDS]...", help="All must occur, in any form.")
    ] = None,
    location: IndexOption = None,
    topic: Annotated[str | None, typer.Option(metavar="ID", help="Only in this topic.")] = None,
    stance: Annotated[Stance | None, typer.Option(help="Only with this stance.")] = None,
    party: Annotated[Party | None, typer.Option(help="Only where this party acts.")] = None,
    document: Annotated[
        str | None, typer.Option(metavar="NAME", help="Only in this document.")
    ] = None,
    related: Annotated[
        bool, typer.Option("--related", help="Also accept each word's LSA neighbors.")
    ] = False,
    limit: Annotated[int, typer.Option(min=1, help="The most relations to show.")] = 20,
    as_json: JsonOption = False,
) -> None:
    """Find indexed relations. Exits with 1 if there are none.

    Example: `licet search --topic benchmarking --stance must-not`
    """
    from licet import retrieval

    with open_for_reading(location) as index:
        matches = retrieval.search(
            index,
            " ".join(words or []),
            topic=topic,
            stance=stance,
            party=party,
            document=document,
            related=related,
            limit=limit + 1,
        )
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
