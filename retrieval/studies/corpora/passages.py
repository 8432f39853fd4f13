"""The stretches of text that the corpus methods count words in."""

import re
from collections.abc import Iterable, Iterator
from itertools import groupby

from licet.indexer.errors import LicetError
from licet.indexer.reading import require_english, split_text
from licet.indexer.records import Document, Sentence
from licet.retrieval.index import Index

_INNER_STOP = re.compile(r"[.?!]\S{0,2} ")


def paragraphs(document: Document) -> list[list[Sentence]]:
    return [list(run) for _, run in groupby(document.sentences, lambda one: one.paragraph)]


def sentence_texts(paragraph: list[Sentence]) -> list[str]:
    """Return a paragraph's sentences, also where it is a table's row, which is read whole."""
    if len(paragraph) == 1 and _INNER_STOP.search(paragraph[0].text):
        paragraph = list(split_text(paragraph[0].text)) or paragraph
    return [sentence.text for sentence in paragraph]


def english_documents(
    documents: Iterable[Document], *, remedy: str, foreign: list[str]
) -> Iterator[Document]:
    """Yield the English documents and name the others in `foreign`. Fail if all are foreign."""
    refusal, found = None, False
    for document in documents:
        try:
            require_english(document)
        except LicetError as error:
            refusal = refusal or error
            foreign.append(document.name)
        else:
            found = True
            yield document
    if refusal and not found:
        raise LicetError(refusal.problem, remedy) from refusal


def indexed_documents(index: Index) -> Iterator[Document]:
    for indexed in index.documents():
        sentences = tuple(one.sentence for one in indexed.sentences)
        yield Document(indexed.entry.name, indexed.entry.source, sentences, indexed.entry.title)
