"""Build a new index."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, suppress
from dataclasses import dataclass, replace
from itertools import chain
from pathlib import Path

from licet.indexer.building.annotation import Annotator
from licet.indexer.building.progress import Progress, silent
from licet.indexer.building.recollection import Recollection
from licet.indexer.building.sample import SentenceSample
from licet.indexer.building.sources import Sources
from licet.indexer.building.staging import StagedCorpus
from licet.indexer.building.units import needs_relations, select_units
from licet.indexer.engines.interface import Choices, Counts, Engine
from licet.indexer.engines.locate import open_engine
from licet.indexer.errors import LicetError
from licet.indexer.reading import Skipped
from licet.indexer.reading.corpus import Paths, path_list
from licet.indexer.records import Document, Relation
from licet.indexer.settings import Settings
from licet.indexer.topics.corrections import read_labels
from licet.indexer.topics.examples import Lessons, catalogue_lessons, table_lessons
from licet.indexer.topics.model import attachments


class IndexExistsError(LicetError):
    """There is an index already, and replacing it was not asked for."""


@dataclass(frozen=True)
class BuildReport:
    location: str
    counts: Counts
    named_topics: int
    discovered_topics: int
    cutoff: float
    skipped: tuple[Skipped, ...]
    discarded: Choices  # What users had saved on the index that this one replaced.


def build_index(
    paths: Paths,
    location: str | Path,
    *,
    settings: Settings | None = None,
    reference: bool = False,
    replace: bool = False,
    text_column: str | None = None,
    label_column: str | None = None,
    shards: int | None = None,
    replicas: int | None = None,
    progress: Progress = silent,
) -> BuildReport:
    """Index the documents under `paths`, with the reference licenses if `reference` is set.

    A table of labels in `settings` is the corpus only if there is no other. An existing index is
    refused unless `replace` is set, and stays as it was if this raises. The same corpus and
    settings give the same index.
    """
    settings = settings or Settings()
    engine = open_engine(location, shards=shards, replicas=replicas)
    given = path_list(paths)
    if settings.labels and not (given or reference):
        given.append(Path(settings.labels))
    sources = Sources(given, reference=reference, text_column=text_column)
    lessons = _lessons(settings, text_column, label_column)
    if settings.method != "lsa" and not settings.labels:
        from licet.indexer.topics.methods.interface import load_method

        load_method(settings)  # Its library may be missing.
    read = sources.documents(progress)
    read = chain([next(read)], read)  # With nothing to index, not even a folder is made.
    with engine.writer() as writer, StagedCorpus() as corpus:
        if engine.exists() and not replace:
            raise IndexExistsError(
                f"There is already an index at {engine.location}.",
                "Use --add to grow it, --replace to build it anew, or another --index.",
            )
        discarded = _saved_choices(engine)
        sample = SentenceSample(settings.seed)
        corpus.stage(_sampling(_named_apart(read), sample))
        sentences = sample.placements()
        units = list(sentences)
        impress = Recollection(corpus.impressions).impress
        if needs_relations(settings):
            progress("Extracting relations", 0, None)
            units = select_units(_relations(corpus, set(sentences)), settings, impress)
            progress("Extracting relations", 1, 1)

        progress("Learning topics", 0, None)
        # Imported only now, so that workers are already extracting while scikit-learn loads.
        from licet.indexer.topics.learning import learn_model

        learned = learn_model(sentences, units, lessons, settings, impress)
        progress("Learning topics", 1, 1)
        model = learned.model
        documents = Annotator(model, learned.documents).annotate(corpus, progress)
        writer.replace(attachments(model, learned.held_out), learned.documents, documents)
        with closing(engine.open()) as generation:
            counts = generation.counts
    named = len(model.named_topics)
    return BuildReport(
        engine.location,
        counts,
        named,
        len(model.topics) - named,
        model.cutoff,
        tuple(sources.skipped),
        discarded,
    )


def _lessons(settings: Settings, text_column: str | None, label_column: str | None) -> Lessons:
    if settings.labels:
        rows = read_labels(settings.labels, text_column=text_column, label_column=label_column)
        return table_lessons(rows, settings.labels)
    return catalogue_lessons(settings.catalogue_file) if settings.catalogue else Lessons()


def _saved_choices(engine: Engine) -> Choices:
    # There may be no index, or a damaged one, and either can be replaced.
    with suppress(LicetError), closing(engine.open()) as generation:
        return generation.choices
    return Choices()


def _named_apart(documents: Iterable[Document]) -> Iterator[Document]:
    """Keep both of two documents that different tables give the same name."""
    taken: set[str] = set()
    for document in documents:
        if document.name in taken:
            document = replace(document, name=f"{document.name} ({document.source})")
        taken.add(document.name)
        yield document


def _sampling(documents: Iterable[Document], sample: SentenceSample) -> Iterator[Document]:
    for document in documents:
        sample.add(document.name, document.sentences)
        yield document


def _relations(corpus: StagedCorpus, texts: set[str]) -> Iterator[tuple[str, Sequence[Relation]]]:
    for chunk in corpus.chunks():
        for context, reading in chunk.readings.items():
            if context.text in texts:
                yield context.text, reading.relations
