"""A document's words, less what differs between copies: case, punctuation, numbering and years."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from pathlib import Path

from licet.indexer.claims import Context, Parties, in_context, interpret_contexts
from licet.indexer.errors import LicetError
from licet.indexer.reading import read_document, require_english
from licet.indexer.reading.vocabulary import known_words, word_set
from licet.indexer.records import Document, Reading
from licet.retrieval.comparison.incidental import (
    BINDING_WORDS,
    FILLERS,
    holder_words,
    is_copyright_line,
    is_incidental,
)

Source = Path | str | Document

MOST_SENTENCES = 20_000  # Pairing changed sentences takes time with the square of their number.

_TOKEN = re.compile(
    r"""(?ix)
    (?P<skipped>
        (?:(?<=[:;,.]\s)|(?<=\band\s)|(?<=\bor\s)|(?<=\bthat\s)|^)
            (?:\(\d\d?\)|(?:\d\d?|[a-z]|[ivx]+)\)|(?<=[:;.]\s)\d\d?\.(?=\s[^\W\d]))
      | (?<!\S)(?:\((?:[a-z]|[ivx]+)|(?-i:[a-z]))\)
      | (?<=[.*]\s)\d+(?:\.\d+){2,}\.(?!\S)
      | (?:(?<=\(c\))|(?<=©)|(?<=copyright))(?:[\s,–-]*(?:19|20)\d\d\b)+
    )
    | \d+(?:[.,]\d+)*(?:\(\w{1,4}\))* | [^\W\d_]+ | [$€£¥%≤≥✓✔✅☑☒☐✗✘❌✕✖]
    # These are signs only beside a number. Elsewhere they are bullets, brackets and dashes.
    | (?<=\d)\+ | (?<!\S)[<>]=?(?=\s?[$€£¥]?\d) | (?<![\w%-])[-−+](?=[\d.,]+\s?%)
    """
)
_COMMENT_MARK = re.compile(r"%%|(?<![\d)])\s%|^%")  # TeX's, which rewrapping runs into the text.
_SPELLINGS = {
    "https": "http",
    "licence": "license",
    "licences": "licenses",
    "licenced": "licensed",
    "sublicence": "sublicense",
    "acknowledgement": "acknowledgment",
    "organisation": "organization",
    "authorised": "authorized",
}
_ANY_HOLDER = word_set("""
    author authors holder holders owner owners contributor contributors organization regents
    inc ltd llc gmbh corp
""")
IN_NAMES = word_set("the of and or nor its their any s copyright above listed")
_NAMING_NOBODY = _ANY_HOLDER | IN_NAMES | FILLERS | {"software"}
# Where the common permissive licenses name their holder, in a sentence's words joined by spaces.
_HOLDER_SLOT = re.compile(
    r"\bnames? (?:s )?(?:of )?((?:\S+ ){1,16}?)(?:nor|may|shall|must|not|be) "
    r"|\bnor (?:the )?names? of ((?:\S+ ){1,12}?)(?:may|shall) "
    r"|\bprovided by ((?:\S+ ){1,16}?)as is "
    r"|\bevent (?:shall|will) ((?:\S+ ){1,20}?)be (?:held )?liable "
    r"|(?:^|\bas is and )((?:\S+ ){1,8}?)(?:disclaims?|makes no) "
)


@dataclass(frozen=True, slots=True)
class Word:
    plain: str  # What is compared.
    sentence: int
    start: int
    end: int


@lru_cache(maxsize=50_000)
def _tokens(text: str) -> tuple[tuple[str, ...], tuple[tuple[int, int], ...]]:
    found = [match for match in _TOKEN.finditer(text) if not match.lastgroup]
    if "%" in text and _COMMENT_MARK.search(text):
        found = [it for it in found if it[0] != "%" or text[it.start() - 1].isdigit()]
    lower = [match[0].lower() for match in found]
    return tuple(map(_SPELLINGS.get, lower, lower)), tuple([match.span() for match in found])


def plain_words(text: str) -> tuple[str, ...]:
    return _tokens(text)[0]


class Wording:
    """One document, ready to be compared with any number of others."""

    def __init__(self, document: Document) -> None:
        if len(document.sentences) > MOST_SENTENCES:
            raise LicetError(
                f"{document.name} has over {MOST_SENTENCES:,} sentences, too many for one license.",
                "Split it into its licenses.",
            )
        self.document = document
        self.sentences = document.sentences
        self.incidental = [is_incidental(sentence) for sentence in self.sentences]
        self.body = [place for place, incidental in enumerate(self.incidental) if not incidental]
        self._readings: dict[int, Reading] = {}

    def readings(self, places: Iterable[int]) -> list[Reading]:
        """Read each sentence once. It is far quicker to ask for many at a time."""
        places = list(places)
        if unread := [place for place in places if place not in self._readings]:
            found = interpret_contexts([self._contexts[place] for place in unread])
            self._readings.update(zip(unread, found, strict=True))
        return [self._readings[place] for place in places]

    @cached_property
    def _contexts(self) -> list[Context]:
        return in_context(self.sentences)

    @cached_property
    def plain(self) -> list[tuple[str, ...]]:
        return [plain_words(sentence.text) for sentence in self.sentences]

    def text(self, places: Sequence[int]) -> str:
        return " ".join(self.sentences[place].text for place in places)

    def size(self, places: Sequence[int]) -> int:
        """Count the words that are not incidental."""
        return sum(len(self.plain[place]) for place in places if not self.incidental[place])

    def words(self, places: Sequence[int]) -> list[Word]:
        return [
            Word(plain, place, *span)
            for place in places
            for plain, span in zip(*_tokens(self.sentences[place].text), strict=True)
        ]

    def quote(self, words: Sequence[Word]) -> str:
        """Return consecutive words as they are written."""
        ends = {word.sentence: word.end for word in words}
        starts = {word.sentence: word.start for word in reversed(words)}
        return " ".join(self.sentences[at].text[starts[at] : end] for at, end in ends.items())

    def holders(self, words: Sequence[Word]) -> list[bool]:
        """Tell for each word whether it is part of the name of the copyright holder."""
        joined = "".join(f"{word.plain} " for word in words)
        in_slot: set[int] = set()
        place = 0
        while match := _HOLDER_SLOT.search(joined, place):
            start, place = match.span(match.lastindex or 0)
            in_slot.update(range(joined.count(" ", 0, start), joined.count(" ", 0, place)))
        return [
            word.plain not in BINDING_WORDS
            and (place in in_slot or word.plain in _ANY_HOLDER or self._is_named(word))
            for place, word in enumerate(words)
        ]

    def mentions(self, name: Sequence[Word]) -> bool:
        """Whether the terms hold a name, or a word of it that can only be a name."""
        words = [word.plain for word in name if word.plain not in _NAMING_NOBODY]
        rare = [word for word in words if len(word) > 2 and word not in known_words()]
        return bool(words) and any(f" {it} " in self._terms for it in (" ".join(words), *rare))

    @cached_property
    def _terms(self) -> str:
        words = [it for at in self.body for it in self.plain[at] if it not in _NAMING_NOBODY]
        return f" {' '.join(words)} "

    def _is_named(self, word: Word) -> bool:
        return (
            self.sentences[word.sentence].text[word.start].isupper() and word.plain in self._names
        )

    @cached_property
    def _names(self) -> set[str]:
        parties = Parties.defined_in(self.sentences).names
        names = [name for name, party in parties if party == "licensor"]
        names += [each.text for each in self.sentences if is_copyright_line(each.text)]
        return {word for name in names for word in holder_words(name)} - {"software"}


def read_wording(source: Source) -> Wording:
    document = source if isinstance(source, Document) else read_document(source)
    require_english(document)
    return Wording(document)
