"""Add documents to an index, remove them or migrate it, keeping its topics, names and cutoff."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from itertools import chain
from pathlib import Path

from licet.indexer.building.annotation import Annotator, digest
from licet.indexer.building.progress import Progress, silent
from licet.indexer.building.sources import Sources
from licet.indexer.building.staging import StagedCorpus
from licet.indexer.engines.interface import (
    FORMAT_VERSION,
    Counts,
    DocumentEntry,
    Generation,
    IndexedDocument,
    Writer,
)
from licet.indexer.engines.locate import open_engine
from licet.indexer.errors import LicetError, require_choice
from licet.indexer.locations import clear_derived
from licet.indexer.reading import Skipped
from licet.indexer.reading.corpus import Paths, path_list
from licet.indexer.records import Document
from licet.indexer.terms.tokens import tokenize
from licet.indexer.topics.forgetting import forget, forget_rows
from licet.indexer.topics.model import attachments, load_held_out, load_model, text_key


@dataclass(frozen=True)
class UpdateReport:
    location: str
    counts: Counts
    added: tuple[str, ...]
    replaced: tuple[str, ...]
    removed: tuple[str, ...]
    unchanged: int
    skipped: tuple[Skipped, ...]
    migrated: bool  # It had an older format.


def update_index(
    location: str | Path,
    *,
    add: Paths = (),
    remove: Sequence[str] | str = (),
    reference: bool = False,
    text_column: str | None = None,
    replicas: int | None = None,
    progress: Progress = silent,
) -> UpdateReport:
    """Remove the documents named in `remove` and add those under `add`, in one step.

    A changed document replaces the one of its name from the same source; a name that another
    source holds is an error. No word that only a removed document held stays in the index. An
    index of an older format is migrated; otherwise, with nothing to change, nothing is written.
    """
    engine = open_engine(location, replicas=replicas)
    given = path_list(add)
    removed = tuple(dict.fromkeys([remove] if isinstance(remove, str) else remove))
    sources = Sources(given, reference=reference, text_column=text_column)
    engine.open().close()  # Taking the lock would make a folder where there is no index.
    with engine.writer() as writer, closing(engine.open()) as current, StagedCorpus() as corpus:
        entries = {entry.name: entry for entry in current.entries()}
        for name in removed:
            require_choice("document", name, entries, see="`licet info --documents` lists them.")
            del entries[name]
        changes = _Changes(entries)
        if given or reference:
            corpus.stage(changes.sift(sources.documents(progress)))
        migrated = current.format < FORMAT_VERSION
        if removed or migrated:
            kept = entries.keys() - set(changes.replaced)
            _rewrite(writer, current, corpus, kept, removed, progress)
        elif corpus.documents:
            annotator = Annotator(load_model(current), current.topic_documents())
            writer.update(changes.replaced, annotator.annotate(corpus, progress))
        with closing(engine.open()) as updated:
            counts = updated.counts
    return UpdateReport(
        engine.location,
        counts,
        tuple(changes.added),
        tuple(changes.replaced),
        removed,
        changes.unchanged,
        tuple(sources.skipped),
        migrated,
    )


def _rewrite(
    writer: Writer,
    current: Generation,
    corpus: StagedCorpus,
    kept: set[str],
    removed: Sequence[str],
    progress: Progress,
) -> None:
    """Write the kept and the staged documents anew, since a copy would hold traces of the rest."""
    model, topics, held_out = load_model(current), current.topic_documents(), load_held_out(current)
    if current.format < FORMAT_VERSION:
        corpus.stage(map(_plain, current.documents(kept)))
        kept = set()
    if removed:
        staged = (document for chunk in corpus.chunks() for document in chunk.documents)
        staying, kept_keys = _traces(chain(map(_plain, current.documents(kept)), staged))
        leaving, removed_keys = _traces(map(_plain, current.documents(removed)))
        model = forget(model, topics, staying, leaving)
        held_out = forget_rows(held_out, removed, kept_keys, removed_keys)
        clear_derived()

    def documents() -> Iterator[IndexedDocument]:
        for done, document in enumerate(current.documents(kept), 1):
            yield document
            progress("Rewriting", done, len(kept))
        current.close()  # Windows deletes no file that is open.
        yield from Annotator(model, topics).annotate(corpus, progress)

    writer.rewrite(attachments(model, held_out), topics, documents(), erase=bool(removed))


def _plain(indexed: IndexedDocument) -> Document:
    entry, sentences = indexed.entry, tuple(each.sentence for each in indexed.sentences)
    return Document(entry.name, entry.source, sentences, entry.title)


def _traces(documents: Iterable[Document]) -> tuple[set[str], set[int]]:
    """Return the documents' words, and the `text_key` of each of their sentences."""
    words: set[str] = set()
    keys: set[int] = set()
    for document in documents:
        texts = [each.text for each in document.sentences]
        words.update(tokenize(texts).words)
        keys.update(map(text_key, texts))
    return words, keys


class _Changes:
    def __init__(self, entries: dict[str, DocumentEntry]) -> None:
        self._sources = {name: entry.source for name, entry in entries.items()}
        self._entries = {_identity(entry.name, entry.source): entry for entry in entries.values()}
        self.added: list[str] = []
        self.replaced: list[str] = []
        self.unchanged = 0

    def sift(self, documents: Iterable[Document]) -> Iterator[Document]:
        """Yield the new and the changed documents."""
        for document in documents:
            entry = self._entries.get(_identity(document.name, document.source))
            if entry is None:
                holder = self._sources.setdefault(document.name, document.source)
                if holder != document.source:
                    raise LicetError(
                        f"{document.source} has a document named {document.name!r}, but that "
                        f"name is held by one from {holder}.",
                        "Give it by another path or name, or drop the old one with --remove.",
                    )
                self.added.append(document.name)
                yield document
            elif entry.digest == digest(document):
                self.unchanged += 1
            else:
                self.replaced.append(entry.name)
                yield replace(document, name=entry.name)


def _identity(name: str, source: str) -> tuple[str, str]:
    """Identify a document however its path was spelled: "a.txt" and "docs/../a.txt" are one."""
    name = name.removesuffix(f" ({source})")
    file, colon, row = name.rpartition(":")
    if Path(name).name == Path(source).name:
        return source, ""
    if row.isdigit() and Path(file).name == Path(source).name:
        return source, colon + row
    return source, name
