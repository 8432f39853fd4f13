"""How a text uses each of its words: how often, how early and in what phrases."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from licet.indexer.records import Document
from licet.indexer.tagging import tag
from licet.indexer.terms.words import words
from licet.retrieval.studies.corpora.languages import Language
from licet.retrieval.studies.corpora.passages import english_documents, paragraphs, sentence_texts

ADDRESS = re.compile(r"(?<![\w.+-])(?:https?://|www\.|[\w.+-]{1,64}@)\S+")

_UNTAGGED = ""
# One letter a token; "-" stands for every other tag, and for stop words.
_LETTERS = {
    **dict.fromkeys(("NN", "NNS", "NNP", "NNPS"), "N"),
    **dict.fromkeys(("VBG", "VBN"), "P"),
    "JJ": "J",
    _UNTAGGED: "U",
}
_NOUN_PHRASE = re.compile(r"[NJ][NJP]{0,8}N|[NU]")


@dataclass
class Usage:
    """One word of one text, as it stands there, in lower case."""

    word: str
    stem: str
    first_position: int  # In words, from 0.
    count: int = 0
    in_opening: bool = False  # It is in the first sentence, which is often a title.
    in_compounds: int = 0  # Occurrences in noun phrases of several words.
    longest_phrase: int = 0  # In words; 0 if it is never in a noun phrase.
    modifies_noun: bool = False  # As a noun itself: "source" in "source code".


@dataclass(frozen=True)
class TextUsage:
    length: int  # In words, stop words included.
    usages: list[Usage]  # In order of first use.


def find_usage(document: Document, language: Language) -> TextUsage:
    """Describe a document's content words. Outside English, each is a noun phrase of its own."""
    [document] = in_language([document], language, foreign=[])
    texts = [ADDRESS.sub(",", text) for run in paragraphs(document) for text in sentence_texts(run)]
    usages: dict[str, Usage] = {}
    length = 0
    for number, (tokens, tags) in enumerate(_tag(texts, language)):
        parts = [words(token) for token in tokens]
        letters = "".join(
            _LETTERS.get(tag, "-") if any(map(language.is_content, part)) else "-"
            for part, tag in zip(parts, tags, strict=True)
        )
        phrase_lengths = [0] * len(parts)
        for phrase in _NOUN_PHRASE.finditer(letters):
            start, end = phrase.span()
            phrase_lengths[start:end] = [sum(map(len, parts[start:end]))] * (end - start)
        for place, part in enumerate(parts):
            for word in filter(language.is_content, part):
                usage = usages.get(word) or usages.setdefault(word, Usage(word, "", length))
                usage.count += 1
                usage.in_opening |= number == 0
                usage.in_compounds += phrase_lengths[place] > 1
                usage.longest_phrase = max(usage.longest_phrase, phrase_lengths[place])
                usage.modifies_noun |= letters.startswith("NN", place)
            length += len(part)
    # The tagger cuts "won't" into "wo" and "n't", and no text has the word "wo".
    written = set(words(" ".join(sentence.text for sentence in document.sentences)))
    found = [usage for usage in usages.values() if usage.word in written]
    for usage, stem in zip(found, language.stems(usage.word for usage in found), strict=True):
        usage.stem = stem
    return TextUsage(length, found)


def in_language(
    documents: Iterable[Document], language: Language, *, foreign: list[str]
) -> list[Document]:
    """Where English is expected, leave out what is not, as `english_documents` does."""
    if language.code != "en":
        return list(documents)
    remedy = "Name its language, as in `--language nl`, and give a `--corpus` in it."
    return list(english_documents(documents, remedy=remedy, foreign=foreign))


def _tag(texts: list[str], language: Language) -> Iterator[tuple[Sequence[str], Sequence[str]]]:
    if language.code == "en":
        yield from ((sentence.words, sentence.tags) for sentence in tag(texts))
    else:
        yield from ((found, [_UNTAGGED] * len(found)) for found in map(words, texts))
