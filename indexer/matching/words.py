"""Text as the words that matching compares. Case, punctuation and layout do not count."""

import re
from bisect import bisect_right
from collections.abc import Mapping, Sequence
from itertools import accumulate, chain, repeat

from licet.indexer.records import Sentence

# Letters and digits part, so that "GPLv2" has a version. A tick or a no-entry sign is a word.
WORD = re.compile(r"[^\W\d_]+|\d+|(?<=\w)\+|[©\u2600-\u27bf\u2b50-\u2b55\U0001f000-\U0001faff]")
_ASCII_WORD = re.compile(r"[a-z]+|[0-9]+|(?<=\w)\+", re.ASCII)  # The same, at twice the speed.
UNKNOWN = "\0"  # The code of every word that LicenseDB does not have.
_SPELLINGS = {
    "©": "c",
    "acknowledgement": "acknowledgment",
    "authorisation": "authorization",
    "authorised": "authorized",
    "https": "http",
    "licence": "license",
    "licenced": "licensed",
    "licences": "licenses",
    "organisation": "organization",
    "sublicence": "sublicense",
    "v": "version",
}


def split_words(text: str) -> list[str]:
    """Return one word in lower case for each match of `WORD`."""
    if text.isascii():
        words = _ASCII_WORD.findall(text.lower())
    else:  # Lowering the text first could part a word, as it does at "İ".
        words = " ".join(WORD.findall(text)).lower().split()
    return list(map(_SPELLINGS.get, words, words))


class Passage:
    """Sentences as one run of words. `code` has a character for each, to be compared quickly."""

    def __init__(self, sentences: Sequence[Sentence], codes: Mapping[str, str]) -> None:
        self.sentences = sentences
        split = [split_words(sentence.text) for sentence in sentences]
        self.words = list(chain.from_iterable(split))
        self.code = "".join(map(codes.get, self.words, repeat(UNKNOWN)))
        self.starts = [0, *accumulate(map(len, split))]  # Each sentence's first word, then the end.
        self._spans: dict[int, list[tuple[int, int]]] = {}

    def sentence_of(self, word: int) -> int:
        return bisect_right(self.starts, word) - 1

    def bounds(self, word: int) -> tuple[int, int]:
        """Return the range of words of the sentence that holds this one."""
        index = self.sentence_of(word)
        return self.starts[index], self.starts[index + 1]

    def is_boundary(self, word: int) -> bool:
        """Whether a sentence starts here, or the last one ends."""
        return self.starts[self.sentence_of(word)] == word

    def spans(self, index: int) -> list[tuple[int, int]]:
        """Return where each word of a sentence stands in its text."""
        if index not in self._spans:
            self._spans[index] = [word.span() for word in WORD.finditer(self.sentences[index].text)]
        return self._spans[index]

    def span(self, word: int) -> tuple[int, int]:
        index = self.sentence_of(word)
        return self.spans(index)[word - self.starts[index]]

    def word_at(self, index: int, offset: int) -> int:
        """Return the first word that ends after this character of a sentence."""
        return self.starts[index] + bisect_right(self.spans(index), offset, key=lambda it: it[1])

    def quote(self, start: int, end: int) -> str:
        """Return a range of words as they were typed."""
        parts = []
        while start < end:
            stop = min(end, self.bounds(start)[1])
            text = self.sentences[self.sentence_of(start)].text
            parts.append(text[self.span(start)[0] : self.span(stop - 1)[1]])
            start = stop
        return " ".join(parts)
