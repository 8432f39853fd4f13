"""`licet topics` and `licet info`."""

from typing import TYPE_CHECKING, Annotated

import typer

from licet.cli.opening import open_for_reading
from licet.cli.options import IndexOption, JsonOption
from licet.cli.output import counted, note, print_json, progress_bars, show, table, text
from licet.indexer.errors import LicetError

if TYPE_CHECKING:
    from licet.retrieval.contents import TopicSummary
    from licet.retrieval.index import Index


def topics(
    topic: Annotated[
        str | None, typer.Argument(metavar="[ID]", help="Show this topic's typical sentences.")
    ] = None,
    location: IndexOption = None,
    rename: Annotated[str | None, typer.Option(metavar="NAME", help="Name the topic.")] = None,
    into: Annotated[
        str | None,
        typer.Option("--merge-into", metavar="ID", help="Give all of the topic to another one."),
    ] = None,
    as_json: JsonOption = False,
) -> None:
    """List an index's topics, or show, rename or merge one.

    Example: `licet topics reverse-engineering`
    """
    from dataclasses import replace

    from licet.retrieval import list_topics, merge_topics, rename_topic, show_topic

    if rename is not None and topic is None:
        raise LicetError("--rename needs a topic.", "Run `licet topics ID --rename NAME`.")
    if into is not None:
        if topic is None:
            raise LicetError(
                "--merge-into needs a topic.", "Run `licet topics ID --merge-into ID`."
            )
        with open_for_reading(location) as index, progress_bars() as progress:
            merge_topics(index, topic, into=into, progress=progress)
        note(f"Merged {topic} into {into}.")
        topic = into
    with open_for_reading(location, again=into is not None) as index:
        if topic is None:
            summaries = list_topics(index)
            if as_json:
                print_json(summaries)
            else:
                _show_topics(index, summaries)
            return
        detail = show_topic(index, topic)
        if rename is not None:
            rename_topic(index, topic, rename)
            detail = replace(detail, name=rename.strip())
            note(f"Renamed {topic}.")
    if as_json:
        print_json([detail])
        return
    extent = f"{counted(detail.size, 'sentence')}, {counted(detail.documents, 'document')}"
    show(
        text((detail.name, "bold cyan"), f" ({topic}), {extent}"),
        *filter(None, [detail.description]),
        f"Terms: {', '.join(detail.terms)}",
    )
    for each in detail.sentences:
        show("", text(each.text, (f" ({each.document}, line {each.line})", "dim")))


def _show_topics(index: "Index", summaries: "list[TopicSummary]") -> None:
    named = {topic.id for topic in index.model.named_topics}
    for title, is_named in (("Named topics", True), ("Discovered topics", False)):
        chosen = [each for each in summaries if (each.topic in named) == is_named]
        width = 5 if any(each.claimed_in is not None for each in chosen) else 4
        columns = ["Topic", "Name", "Sentences", "Documents", "Claimed in"][:width]
        rows = [(it.topic, it.name, it.size, it.documents, it.claimed_in)[:width] for it in chosen]
        if rows:
            show(table(columns, rows, title=title), "")
    counts = index.generation.counts
    show(
        f"{sum(each.size for each in summaries):,} of {counted(counts.sentences, 'sentence')} in "
        f"{counted(counts.documents, 'document')} have a topic at the cutoff {index.cutoff:g}."
    )


def info(
    location: IndexOption = None,
    documents: Annotated[bool, typer.Option("--documents", help="List the documents.")] = False,
    as_json: JsonOption = False,
) -> None:
    """Show an index's contents and settings.

    Example: `licet info --index my-index`
    """
    from licet.retrieval import describe_index, list_documents

    with open_for_reading(location) as index:
        about, listed = describe_index(index), list_documents(index) if documents else []
    if as_json:
        print_json(listed if documents else about)
        return
    if documents:
        rows = [(each.document, each.title, each.source) for each in listed]
        show(table(["Document", "Title", "Source"], rows))
        return
    settings = about.settings
    catalogue = settings.catalogue_file or (
        "the built-in catalogue" if settings.catalogue else "none"
    )
    model = f" with {settings.model or 'the reader'}" if settings.method == "semantic" else ""
    facts: dict[str, str | int] = {
        "Location": about.location,
        "Engine": f"{about.engine}, format {about.format}",
        "Documents": about.documents,
        "Sentences": about.sentences,
        "Claims": "none yet: run `licet index --migrate`" if about.claims is None else about.claims,
        "Relations": about.relations,
        "Terms": about.terms,
        "Topics": f"{about.named_topics} named, {about.topics - about.named_topics} discovered, "
        f"{len(about.renamed)} renamed",
        "Named by": settings.labels or catalogue,
        "Method": "trained on labels" if settings.labels else settings.method + model,
        "Unit": f"{settings.unit}, least confidence {settings.min_confidence:g}",
        "Names": "kept" if settings.keep_names else "masked",
        "Seed": str(settings.seed),
        "Cutoff": f"{about.cutoff:g}: {about.cutoff_reason}",
    }
    show(table(["", ""], [(text((k, "bold")), v) for k, v in facts.items()], header=False))
