"""How many documents of a background corpus hold each stem."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain, islice
from math import log
from pathlib import Path

import numpy as np

from licet.indexer.errors import LicetError
from licet.indexer.reading import (
    Skipped,
    UnreadableFile,
    find_files,
    is_table,
    read_corpus,
    read_lines,
)
from licet.indexer.records import Document
from licet.indexer.terms.tokens import count_cells, tokenize
from licet.retrieval.index import Index
from licet.retrieval.studies.corpora.cache import Arrays, cached_arrays, pack_words, unpack_words
from licet.retrieval.studies.corpora.languages import Language, find_language
from licet.retrieval.studies.corpora.passages import indexed_documents

# The Dutch cloze study did best with 100 to 200 lines a document.
DEFAULT_LINES_PER_DOCUMENT = 100
GROUPINGS = (1, 10, 50, 100, 200, 1000)

_FEWEST_DOCUMENTS = 100
_BATCH_CHARACTERS = 4_000_000
_CACHE_FORMAT = 1  # Raise it when the same index would give other counts.


@dataclass(frozen=True)
class Background:
    language: Language
    documents: int
    frequencies: Mapping[str, int]  # For each stem, the documents that hold it.

    def idf(self, stem: str) -> float:
        """Return log(N / df), smoothed to be positive and finite for any stem."""
        return log((self.documents + 1) / (self.frequencies.get(stem, 0) + 0.5))

    def rarity(self, stem: str) -> float:
        """Return the IDF as a share of an unseen stem's, which is 0 to 1 at any corpus size."""
        return self.idf(stem) / self.idf("")


def count_background(
    lines: Iterable[str], *, lines_per_document: int = 1, language: str = "en"
) -> Background:
    """Take each run of `lines_per_document` texts as one document. The texts are streamed."""
    if lines_per_document < 1:
        raise LicetError(f"A document cannot have {lines_per_document} lines.", "Give 1 or more.")
    known = find_language(language)
    stem_ids: dict[str, int] = {}
    word_ids: dict[str, int] = {}
    counts = np.zeros(0, np.int64)
    documents = 0
    for batch in _batches(lines, lines_per_document):
        tokens = tokenize(batch)
        new = [word for word in tokens.words if word not in word_ids]
        for word, stem in zip(new, known.stems(new), strict=True):
            word_ids[word] = stem_ids.setdefault(stem, len(stem_ids))
        ids = np.fromiter(map(word_ids.__getitem__, tokens.words), np.int64)[tokens.ids]
        height = -(-len(batch) // lines_per_document)
        cells = count_cells(tokens.rows // lines_per_document, ids, (height, len(stem_ids)))
        counts = np.pad(counts, (0, len(stem_ids) - len(counts)))
        counts += np.bincount(cells.columns, minlength=len(stem_ids))
        documents += height
    if not stem_ids:
        raise LicetError("The background corpus has no words.", "Give a corpus that has text.")
    return Background(known, documents, dict(zip(stem_ids, counts.tolist(), strict=True)))


def corpus_background(
    paths: Sequence[Path | str],
    *,
    lines_per_document: int | None = None,
    language: str = "en",
    text_column: str | None = None,
    skipped: list[Skipped] | None = None,
) -> Background:
    """Count a corpus by its own documents, or by runs of `lines_per_document` lines.

    One text alone has no documents to compare, so it is always cut into runs: of 100 lines, or
    of fewer if that leaves under 100 documents.
    """
    if lines_per_document is None and _has_documents(paths):
        documents = read_corpus(paths, text_column=text_column, skipped=skipped)
        return count_background(map(_whole_text, documents), language=language)
    lines: Iterable[str] = _corpus_lines(paths, text_column=text_column, skipped=skipped)
    if lines_per_document is None:
        lines = iter(lines)
        first = list(islice(lines, _FEWEST_DOCUMENTS * DEFAULT_LINES_PER_DOCUMENT))
        lines_per_document = max(1, len(first) // _FEWEST_DOCUMENTS)
        lines = chain(first, lines)
    return count_background(lines, lines_per_document=lines_per_document, language=language)


def index_background(
    index: Index, *, lines_per_document: int | None = None, language: str = "en"
) -> Background:
    """Count an index by its documents, or by runs of its sentences. The counts are cached."""
    known = find_language(language)

    def compute() -> Arrays:
        if lines_per_document is None and index.counts.documents > 1:
            texts: Iterable[str] = map(_whole_text, indexed_documents(index))
        else:
            texts = _index_lines(index)
        found = count_background(
            texts, lines_per_document=lines_per_document or 1, language=language
        )
        return {
            "documents": np.array(found.documents),
            "stems": pack_words(found.frequencies),
            "counts": np.fromiter(found.frequencies.values(), np.int64),
        }

    key = f"{_CACHE_FORMAT} {index.id} {lines_per_document} {known.code}"
    saved = cached_arrays("backgrounds", key, compute)
    frequencies = zip(unpack_words(saved["stems"]), saved["counts"].tolist(), strict=True)
    return Background(known, int(saved["documents"]), dict(frequencies))


def corpus_groupings(
    paths: Sequence[Path | str], *, language: str = "en", text_column: str | None = None
) -> list[tuple[int | None, Background]]:
    """Count a corpus by its own documents (None), if it has several, and by each usual grouping."""
    grouped = _groupings(list(_corpus_lines(paths, text_column=text_column)), language)
    if not _has_documents(paths):
        return grouped
    return [(None, corpus_background(paths, language=language, text_column=text_column)), *grouped]


def index_groupings(index: Index, *, language: str = "en") -> list[tuple[int | None, Background]]:
    """Count an index by its own documents (None), and by each usual grouping of its sentences."""
    grouped = _groupings(list(_index_lines(index)), language)
    return [(None, index_background(index, language=language)), *grouped]


def _groupings(lines: list[str], language: str) -> list[tuple[int | None, Background]]:
    return [
        (size, count_background(lines, lines_per_document=size, language=language))
        for size in GROUPINGS
        if size == 1 or size < len(lines)
    ]


def _has_documents(paths: Sequence[Path | str]) -> bool:
    files = list(islice(find_files(paths), 2))
    return len(files) != 1 or is_table(files[0].path)


def _corpus_lines(
    paths: Sequence[Path | str],
    *,
    text_column: str | None = None,
    skipped: list[Skipped] | None = None,
) -> Iterator[str]:
    """Stream the lines of text files, the rows of tables and the sentences of other formats."""
    for found in find_files(paths):
        try:
            yield from chain.from_iterable(read_lines(found.path, text_column=text_column))
        except UnreadableFile as error:
            if found.named:
                raise
            if skipped is not None:
                skipped.append(Skipped(found.path, error.reason))


def _index_lines(index: Index) -> Iterator[str]:
    for document in indexed_documents(index):
        yield from (sentence.text for sentence in document.sentences)


def _whole_text(document: Document) -> str:
    return " ".join(sentence.text for sentence in document.sentences)


def _batches(lines: Iterable[str], lines_per_document: int) -> Iterator[list[str]]:
    """Cut the stream only between documents."""
    batch: list[str] = []
    characters = 0
    for line in lines:
        batch.append(line)
        characters += len(line)
        if characters >= _BATCH_CHARACTERS and len(batch) % lines_per_document == 0:
            yield batch
            batch, characters = [], 0
    yield batch
