"""`licet index`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from licet.cli.options import IndexOption, JsonOption, LabelColumnOption, TextColumnOption
from licet.cli.output import counted, note, note_list, note_skipped, print_json, progress_bars, show
from licet.indexer.errors import LicetError
from licet.indexer.settings import Method, Settings, Unit

if TYPE_CHECKING:
    from licet.indexer.building.build import BuildReport
    from licet.indexer.building.growth import UpdateReport
    from licet.indexer.building.relearning import LearningReport
    from licet.indexer.engines.interface import Counts


def index(
    paths: Annotated[
        list[Path] | None, typer.Argument(metavar="[PATH]...", help="Documents, tables or folders.")
    ] = None,
    location: IndexOption = None,
    reference: Annotated[
        bool, typer.Option("--reference", help="Add ScanCode's LicenseDB to the corpus.")
    ] = False,
    add: Annotated[
        bool, typer.Option("--add", help="Classify new and changed documents into the index.")
    ] = False,
    remove: Annotated[
        list[str] | None, typer.Option(metavar="NAME", help="Drop a document. Can be repeated.")
    ] = None,
    learn: Annotated[
        list[Path] | None,
        typer.Option(metavar="TABLE", help="Learn from more labelled rows. Can be repeated."),
    ] = None,
    migrate: Annotated[
        bool, typer.Option("--migrate", help="Give an index of an older format its claims.")
    ] = False,
    replace: Annotated[bool, typer.Option("--replace", help="Build the index anew.")] = False,
    topics: Annotated[
        int | None,
        typer.Option(help="How many topics to discover.", show_default="what the corpus supports"),
    ] = None,
    method: Annotated[Method, typer.Option(help="How topics are discovered.")] = "lsa",
    unit: Annotated[Unit, typer.Option(help="What topics are learned from.")] = "sentence",
    min_confidence: Annotated[
        float, typer.Option(help="Learn only from relations this sure, 0 to 1.")
    ] = 0.0,
    keep_names: Annotated[
        bool, typer.Option("--keep-names", help="Leave names of companies and products in.")
    ] = False,
    no_catalogue: Annotated[
        bool, typer.Option("--no-catalogue", help="Leave out the named topics.")
    ] = False,
    catalogue: Annotated[
        str | None, typer.Option(metavar="FILE", help="Your own named topics, in TOML.")
    ] = None,
    labels: Annotated[
        str | None, typer.Option(metavar="TABLE", help="Make this table's labels the topics.")
    ] = None,
    model: Annotated[
        str | None,
        typer.Option(
            metavar="NAME",
            help="The semantic method's hub model or folder.",
            show_default="licet's reader",
        ),
    ] = None,
    seed: Annotated[int, typer.Option(help="The same corpus and seed give the same index.")] = 0,
    shards: Annotated[int | None, typer.Option(min=1, help="On a server: shards.")] = None,
    replicas: Annotated[int | None, typer.Option(min=0, help="On a server: replicas.")] = None,
    text_column: TextColumnOption = None,
    label_column: LabelColumnOption = None,
    as_json: JsonOption = False,
) -> None:
    """Build an index of a corpus, or grow, shrink, teach or migrate one.

    Example: `licet index --reference licenses/ --index my-index`
    """
    from licet.indexer import build_index, default_location, learn_labels, update_index

    settings = Settings(
        topics=topics,
        method=method,
        unit=unit,
        min_confidence=min_confidence,
        keep_names=keep_names,
        catalogue=not no_catalogue,
        catalogue_file=catalogue,
        labels=labels,
        model=model,
        seed=seed,
    )
    place = default_location() if location is None else location
    has_corpus = bool(paths or reference or labels)
    if learn:
        changes = has_corpus or add or remove or migrate or replace or settings != Settings()
        if changes or shards is not None or replicas is not None:
            raise LicetError(
                "--learn takes one table, and keeps the index's corpus and settings.",
                "Repeat it for each table, and leave out the other paths and options.",
            )
        with progress_bars() as progress:
            learned = learn_labels(
                place, learn, text_column=text_column, label_column=label_column, progress=progress
            )
        print_json(learned) if as_json else _report_learning(learned)
        return
    if not has_corpus and (add or not (remove or migrate)):
        raise LicetError("There is nothing to index.", "Name files or folders, or add --reference.")
    if add or remove or migrate:
        if replace or settings != Settings() or shards is not None:
            raise LicetError(
                "--add, --remove and --migrate keep the index's topics and settings.",
                "Leave out the options that change them, or use --replace alone.",
            )
        if has_corpus and not (add or remove):
            raise LicetError("--migrate takes no path.", "Name the index with --index.")
        if has_corpus and not add:
            raise LicetError("--remove takes one name.", "Repeat it for each, or also give --add.")
        with progress_bars() as progress:
            update = update_index(
                place,
                add=paths or [],
                remove=remove or [],
                reference=reference,
                text_column=text_column,
                replicas=replicas,
                progress=progress,
            )
        _report_update(update, bool(add or remove), as_json)
        return
    with progress_bars() as progress:
        report = build_index(
            paths or [],
            place,
            settings=settings,
            reference=reference,
            replace=replace,
            text_column=text_column,
            label_column=label_column,
            shards=shards,
            replicas=replicas,
            progress=progress,
        )
    _report_build(report, topics, as_json)


def _report_build(report: "BuildReport", asked: int | None, as_json: bool) -> None:
    note_skipped(report.skipped)
    discarded = [f"the name {name!r} of {topic}" for topic, name in report.discarded.names.items()]
    if report.discarded.cutoff is not None:
        discarded.insert(0, f"the saved cutoff {report.discarded.cutoff:g}")
    note_list("Discarded with the old index", discarded)
    if asked and report.discovered_topics < asked:
        note(
            f"Discovered {report.discovered_topics} of the {asked} topics asked for: "
            "the corpus has too few distinct texts left for more."
        )
    if as_json:
        print_json(report)
        return
    show(
        f"Indexed {_contents(report.counts)} at {report.location}",
        f"Topics: {report.named_topics} named and {report.discovered_topics} discovered. "
        f"Cutoff: {report.cutoff:g}.",
    )


def _report_update(report: "UpdateReport", changes_asked: bool, as_json: bool) -> None:
    note_skipped(report.skipped)
    if as_json:
        print_json(report)
        return
    if report.migrated:
        show("Migrated the index to the current format.")
    elif not changes_asked:
        show("The index already has the current format.")
    if changes_asked:
        show(
            *(f"Replaced {name}" for name in report.replaced),
            *(f"Removed {name}" for name in report.removed),
            f"{len(report.added):,} added, {len(report.replaced):,} replaced, "
            f"{len(report.removed):,} removed, {report.unchanged:,} unchanged.",
        )
    show(f"The index at {report.location} holds {_contents(report.counts)}.")


def _report_learning(report: "LearningReport") -> None:
    if report.unlabelled_rows:
        note(f"Skipped {counted(report.unlabelled_rows, 'row')} with no label.")
    if report.discarded_cutoff is not None:
        note(f"Discarded the saved cutoff {report.discarded_cutoff:g}, as the scores have changed.")
    show(
        *(f"New topic: {it} ({counted(rows, 'row')})" for it, rows in report.new_topics.items()),
        *(f"No row has {it} any more, so it is no longer a topic." for it in report.lost_topics),
        f"Learned from {counted(report.rows, 'row')}: {report.new_rows:,} new and "
        f"{report.changed_rows:,} changed. Cutoff: {report.cutoff:g}.",
        f"Classified the corpus at {report.location} anew.",
    )


def _contents(counts: "Counts") -> str:
    return (
        f"{counted(counts.documents, 'document')}, {counted(counts.sentences, 'sentence')}, "
        f"{counted(counts.claims, 'claim')} and {counted(counts.relations, 'relation')}"
    )
