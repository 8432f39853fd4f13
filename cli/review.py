"""`licet review`."""

from contextlib import nullcontext
from pathlib import Path
from typing import Annotated

import typer

from licet.cli.layout import page_lines, show_lines
from licet.cli.opening import open_for_reading
from licet.cli.options import CutoffOption, ForceOption, IndexOption, JsonOption
from licet.cli.output import note, print_lines


def review(
    paths: Annotated[
        list[Path],
        typer.Argument(
            metavar="PATH...",
            help="A license, EULA or terms of service; `-` is stdin. Several give one table.",
        ),
    ],
    html: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write one self-contained web page.")
    ] = None,
    csv: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write the table of topics by document.")
    ] = None,
    force: ForceOption = False,
    brief: Annotated[
        bool, typer.Option("--brief", help="Show only the points that fit one screen.")
    ] = False,
    location: IndexOption = None,
    cutoff: CutoffOption = None,
    as_json: JsonOption = False,
) -> None:
    """Show a document's risks, key facts and terms, or compare several documents.

    Example: `licet review eula.txt --html review.html`
    """
    from licet import retrieval
    from licet.cli import reviews
    from licet.indexer import read_document
    from licet.indexer.errors import require_share
    from licet.retrieval.saving import require_apart

    require_apart(html, *paths, force=force)
    require_apart(csv, *paths, force=force)
    if cutoff is not None:
        require_share("cutoff", cutoff)
    documents = [read_document(path) for path in paths]
    # Only the JSON holds each sentence's topic, so nothing else waits for the reference index.
    needs_index = as_json or location is not None
    opened = open_for_reading(location, prefer_reference=True) if needs_index else nullcontext()
    with opened as index:
        results = [retrieval.review(index, document, cutoff=cutoff) for document in documents]
    if html and len(results) == 1:
        retrieval.save_review_page(results[0], html)
    elif html:
        retrieval.save_overview_page(results, html)
    if csv:
        retrieval.save_overview_csv(results, csv)
    is_brief = bool(brief or html or csv)
    if as_json:
        print_lines(results)
    elif len(results) > 1:
        page_lines(reviews.table_lines(results, brief=is_brief))
    elif is_brief:
        show_lines(reviews.brief_lines(results[0]))
    else:
        page_lines(list(reviews.whole_lines(results[0])))
    for written in filter(None, (html, csv)):
        note(f"Wrote {written}")
