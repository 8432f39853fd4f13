"""One known text, with the parts of it that a copy may fill in, leave out or must have."""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import cache, cached_property, lru_cache

from licet.indexer.matching.expressions import Expression, parse_keys
from licet.indexer.matching.licensedb import LICENSE_SUFFIX, Entry, read_entry
from licet.indexer.matching.lookup import load_lookup
from licet.indexer.matching.names import HOLDERS
from licet.indexer.matching.words import WORD, split_words
from licet.indexer.reading.vocabulary import word_set

# What a license's name is set in. None of it can limit a license or deny that it applies.
FRAME = word_set("""
    a an and the this it its is are of in on at as by under see details information more full
    license licenses licensed licensing released distributed available provided published covered
    terms conditions text copy file version notice copyright c spdx identifier
    software project package library program module code source open free
    txt md rst html copying
""")
_LEAST_NAMELESS = 20  # Words. A longer "notice" that does not name its license is a part of it.

_REQUIRED = re.compile(r"\{\{(.*?)\}\}", re.DOTALL)
_BLANK = re.compile(
    r"<[^<>]{1,90}>|\[[^\[\]]{1,60}\]|(?<!\{)\{[^{}]{1,60}\}|(?<=\])\(\S+\)"
    r"|https?://\S+|www\.\S+|(?<!\S)\S+@\S+"
    r"|^[^\w\n]*(?:Portions )?(?:(?:Copyright|COPYRIGHT)\b(?! (?i:hold|own|not|law|and|lic))|©).*"
    r"|(?i:all rights reserved)"
    r"|^ *(?:[A-Z][A-Z\d .-]{0,70}[A-Z\d]|[A-Z][a-z]+)(?= *\n[ =-]*\n)",
    re.MULTILINE,
)
_TITLES = re.compile(r"(?:\s*(?:[^\n]{0,90}[^\s.:;,]|.*(?:Copyright|©).*(?:\n.+)?) *\n\s*\n)*")
_STOP = re.compile(r"[.!][^\w\s]{0,3}\s|\n[^\w\n]{0,80}\n")
_LONGEST_TITLES = 600  # Characters.
_END_OF_TERMS = ("end", "of", "terms", "and", "conditions")


class KnownText:
    """Positions count its words. Its file is read only when one of them is asked for."""

    def __init__(self, number: int) -> None:
        lookup = load_lookup()
        self.number = number
        self.name = lookup.catalogue.names[number]
        self.code = lookup.code(number)
        self.keys = lookup.expression(number)
        self.is_license = self.name.endswith(LICENSE_SUFFIX)  # Its own text, and not a rule.

    @cached_property
    def expression(self) -> Expression | None:
        """None for wording that only looks like a license."""
        return parse_keys(self.keys)

    @cached_property
    def words(self) -> list[str]:
        return list(map(load_lookup().catalogue.words.__getitem__, map(ord, self.code)))

    @cached_property
    def name_words(self) -> frozenset[str]:
        return name_words(self.expression) if self.expression else frozenset()

    @cached_property
    def is_text(self) -> bool:
        """Whether it is the terms themselves, and not a pointer to them."""
        return load_lookup().kind(self.number) == "text" or (
            len(self.code) >= _LEAST_NAMELESS
            and not any(word.isalpha() for word in (self.name_words - FRAME) & {*self.words})
        )

    @cached_property
    def substance(self) -> str:
        return substance(self.code)

    @cached_property
    def least_share(self) -> float:
        """The share of its words that LicenseDB asks of a match."""
        if self.is_license:
            return 0
        exact = "is_continuous" in self._entry.fields or not self.keys
        return 1 if exact else float(self._entry.value("minimum_coverage") or 0) / 100

    @cached_property
    def required(self) -> frozenset[int]:
        """The words without which it is not this license."""
        return frozenset() if self.is_license else frozenset(self._covered(_REQUIRED))

    @cached_property
    def blanks(self) -> frozenset[int]:
        """The words of placeholders, addresses, copyright lines and headings."""
        return frozenset(self._covered(_BLANK))

    @cached_property
    def terms(self) -> range:
        """The words between its titles and its appendix."""
        titles = _TITLES.match(
            replace(self._entry, text=self._entry.text[:_LONGEST_TITLES]).wording
        )
        appendix = self.code.find("".join(map(load_lookup().codes.__getitem__, _END_OF_TERMS)))
        return range(
            _count(titles[0]) if titles else 0, len(self.code) if appendix < 0 else appendix
        )

    def is_sentence(self, start: int, end: int) -> bool:
        """Whether a range of words has a full stop or a blank line on each side."""
        spans, size = self._spans, len(self._spans)
        return end <= size and all(
            at in (0, size) or _STOP.search(self._wording, spans[at - 1][1], spans[at][0])
            for at in (start, end)
        )

    def quote(self, start: int, end: int) -> str:
        """Return a range of words as they are written."""
        if start == end:
            return ""
        typed = self._wording[self._spans[start][0] : self._spans[end - 1][1]]
        return " ".join(typed.replace("{{", "").replace("}}", "").split())

    @cached_property
    def _entry(self) -> Entry:
        return read_entry(self.name) if self.name else Entry("", {}, " ".join(self.words))

    @cached_property
    def _wording(self) -> str:
        return self._entry.wording

    @cached_property
    def _spans(self) -> list[tuple[int, int]]:
        return [word.span() for word in WORD.finditer(self._wording)]

    def _covered(self, pattern: re.Pattern[str]) -> Iterator[int]:
        word = offset = 0
        for found in pattern.finditer(self._wording):
            start = word + _count(self._wording[offset : found.start()])
            word, offset = start + _count(found[0]), found.end()
            yield from range(start, word)


known_text = lru_cache(4096)(KnownText)


def own_text(key: str) -> KnownText | None:
    """Return a license's own text, if it has one that no other license has too."""
    number = load_lookup().numbers.get(key + LICENSE_SUFFIX)
    return None if number is None else known_text(number)


@lru_cache(1024)
def name_words(expression: Expression) -> frozenset[str]:
    """Return the words of the licenses' names and ids."""
    names = (f"{it.key} {it.spdx} {it.name} {it.short_name}" for it in expression.licenses)
    words = split_words(" ".join(names))
    return frozenset([*words, *(f"{it}v" for it in words if it.endswith("gpl"))])  # As in "GPLv3".


def substance(code: str) -> str:
    """Drop the words in which copies of one license differ most, so that they decide nothing."""
    return _incidental().sub("", code)


@cache
def _incidental() -> re.Pattern[str]:
    codes = load_lookup().codes
    words = sorted((HOLDERS | {"the", "and"}) & codes.keys())
    return re.compile(f"[{re.escape(''.join(codes[word] for word in words))}]")


def _count(text: str) -> int:
    return len(WORD.findall(text))
