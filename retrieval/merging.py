"""Make one topic of several. It shows when the index is next opened."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from licet.indexer.building.progress import Progress, silent
from licet.indexer.engines.interface import FORMAT_VERSION, IndexedDocument, IndexedSentence
from licet.indexer.errors import LicetError
from licet.indexer.topics.model import Model, Taught, attachments, load_held_out
from licet.retrieval.choices import sole_writer
from licet.retrieval.index import Index


def merge_topics(
    index: Index, topics: Sequence[str] | str, *, into: str, progress: Progress = silent
) -> None:
    """Give to `into` every sentence and relation of `topics`, now and in later queries.

    No score changes. Only a rebuild parts them again. A catalogue's topic can take others in, but
    cannot be merged away, since claims and policies rely on its id.
    """
    gone = dict.fromkeys([topics] if isinstance(topics, str) else topics, into)
    _require_mergeable(index, list(gone), into)
    with sole_writer(index) as (writer, current):

        def documents() -> Iterator[IndexedDocument]:
            for done, document in enumerate(current.documents(), 1):
                sentences = tuple(_moved(each, gone) for each in document.sentences)
                yield replace(document, sentences=sentences)
                progress("Rewriting", done, current.counts.documents)

        held_out = {key: _retaught(it, gone) for key, it in load_held_out(current).items()}
        stored = attachments(_merged(index.model, gone), held_out)
        writer.rewrite(stored, current.topic_documents(), documents(), erase=False)


def _require_mergeable(index: Index, topics: list[str], into: str) -> None:
    for topic in [*topics, into]:
        index.require_topic(topic)
    if into in topics or not topics:
        raise LicetError(f"There is nothing to merge into {into} but itself.", "Name two topics.")
    named = () if index.model.settings.labels else index.model.named_topics
    if fixed := [each.id for each in named if each.id in topics]:
        raise LicetError(
            f"{fixed[0]} is a topic of the catalogue, and cannot be merged away.",
            "Merge a discovered topic into it instead.",
        )
    if index.generation.format < FORMAT_VERSION:
        raise LicetError(
            f"The index at {index.engine.location} has an older format.",
            "Run `licet index --migrate` first.",
        )


def _merged(model: Model, gone: dict[str, str]) -> Model:
    places = {topic.id: place for place, topic in enumerate(model.topics)}
    merged = {topic: gone.get(into, into) for topic, into in model.merged.items()} | gone
    pairs = tuple((places[topic], places[into]) for topic, into in merged.items())
    return replace(model, calibration=replace(model.calibration, merged=pairs))


def _moved(sentence: IndexedSentence, gone: dict[str, str]) -> IndexedSentence:
    relations = tuple(
        replace(each, topic=gone[each.topic]) if each.topic in gone else each
        for each in sentence.relations
    )
    return replace(sentence, topic=_now(sentence.topic, gone), relations=relations)


def _retaught(taught: Taught, gone: dict[str, str]) -> Taught:
    nearest, further = _now(taught.nearest, gone), dict[str, float]()
    for topic, score in taught.further:
        further.setdefault(gone.get(topic, topic), score)
    rows = tuple(
        replace(row, labels=tuple(dict.fromkeys(gone.get(it, it) for it in row.labels)))
        for row in taught.rows
    )
    others = tuple(each for each in further.items() if each[0] != nearest)
    return taught._replace(nearest=nearest, further=others, rows=rows)


def _now(topic: str | None, gone: dict[str, str]) -> str | None:
    return topic and gone.get(topic, topic)
