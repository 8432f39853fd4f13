"""Section numbers and list markers."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

from licet.indexer.reading.vocabulary import REFERRING

BULLET = "•"
# The last are those of LibreOffice's and Word's symbol fonts.
_GLYPHS = "•◦▪▫■□●○‣⁃∙·➢►▶✓✔❖\ue000-\ue0ff\uf000-\uf0ff"
_LABEL = r"\d{1,3}|[a-zA-Z]|[ivx]{2,6}|[IVX]{2,6}|aa|bb|cc|dd"
_NUMBER = r"\d{1,3}(?:\.\d{1,3}){0,6}"
_END = r"(?:\s+|$)"
_MARKER = (
    rf"[{_GLYPHS}]\s*|(?:--|[-*+–—])\s+|o\s+(?=[A-Z]|\s)|§\s+(?=[A-Za-z]{{2}})"
    rf"|(?:Section|SECTION|Article|ARTICLE|Clause|CLAUSE|§)\s*(?:{_NUMBER}|[IVX]{{1,6}})"
    rf"(?:[.:]?\s+--?\s+|\s*[–—]\s*|[.:]{_END}|$|\s+(?=[A-Z][a-z]|[A-Z]{{6}}))"
    rf"|(?:\d{{1,3}}|[A-Z])(?:\.\d{{1,3}}){{1,6}}(?:\.?[a-z](?=[.)]))?"
    rf"(?:[.):]?(?:\s+[-–—](?=\s))?{_END}|\.?(?=\(\w{{1,4}}\)|[A-Z][a-z]))"
    rf"|\((?:{_LABEL})\)(?:\.?{_END}|(?=\(|[A-Za-z]{{2}}))|\[(?:{_LABEL})\]{_END}"
    rf"|(?:{_LABEL})(?:\.?\)|\.){_END}|(?:\d{{1,3}}|[a-z]|[ivx]{{2,4}})[.)](?=[A-Z][A-Za-z]+\s)"
    rf"|\d{{1,2}}(?:\s+[-–—])?\s+(?=[A-Z])"
)
_PLAIN_WORD = r"(?!Sect|Arti|Clau)[A-Za-z][a-z]{2}(?<![ivx])"  # Most lines start so, and fail fast.
MARKER = re.compile(rf"(?!{_PLAIN_WORD})(?:{_MARKER})(?:\|\s+)?")  # The bar parts a table's cells.
_PARTS = re.compile(r"(?i:(section|article|clause|§)\s*)?([(\[]?)([^\W_]+(?:\.\w+)*)\.?([)\]]?)")
_INLINE = re.compile(r" (\(?\w{1,5}\)|\w{1,3}\.|[-*•])(?= |$)")
_ITEM_END = re.compile(r"(?:;|[;,] (?i:and|or|and/or|nor),?)$")
_COPYRIGHT = re.compile(r"(?i)\d{4}|copyright\s+(?:\d|by)|by\s.{0,40}\d{4}")
_ROMAN = {
    tens + units: 10 * ten + unit
    for ten, tens in enumerate(("", "x", "xx", "xxx"))
    for unit, units in enumerate(("", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix"))
}

Position = tuple[str, int]  # A numbering style, and a place in it.


@dataclass(frozen=True, slots=True)
class Marker:
    """What stands before a section or a list item."""

    label: str  # "7.2" or "a"; empty for a bullet.
    positions: tuple[Position, ...]  # Two for "(i)": the ninth letter, or the first numeral.
    bracketed: bool = False
    bare: bool = False  # A number with no punctuation.

    @property
    def first(self) -> bool:
        """Whether it can open a list."""
        return any(place <= 1 for _, place in self.positions)

    def follows(self, earlier: "set[Position] | tuple[Position, ...]") -> bool:
        """Whether it comes next after one of `earlier`. A bullet follows its like."""
        step = 1 if self.label else 0
        return any((style, place - step) in earlier for style, place in self.positions)


@lru_cache(maxsize=4096)
def parse_marker(written: str) -> Marker:
    """Interpret a match of `MARKER`."""
    parts = _PARTS.match(written)
    if parts is None or written.split()[0] == "o":
        return Marker("", ((written[0], 0),))
    word, opening, label, closing = parts.groups()
    shape = "§" if word else opening + closing
    parent, _, last = label.rpartition(".")
    if parent:
        return Marker(label, ((parent + ".", int(last) if last.isdecimal() else 1),))
    if label.isdecimal():
        bare = not shape and not written.startswith(label + ".")
        return Marker(label, (("1" + shape, int(label)),), bool(closing), bare)
    letter, numeral = "AI" if label.isupper() else "ai"
    positions = []
    if len(set(label)) == 1 and (len(label) == 1 or label.lower() not in _ROMAN):
        positions.append((letter + shape, ord(label[0]) - ord(letter) + 26 * len(label) - 25))
    if label.lower() in _ROMAN:
        positions.append((numeral + shape, _ROMAN[label.lower()]))
    return Marker(label, tuple(positions) or (("?", 2),), bool(closing))


def is_believable(marker: Marker, rest: str, seen: set[Position]) -> bool:
    """Tell a marker from its look-alikes: "(c) 2020", "J. Smith", "1.5 million", "30 Days"."""
    label = marker.label
    if marker.bare:
        short = len(rest) < 60 and not any(map(str.isdigit, rest))
        return marker.follows(seen) or (marker.first and short and "," not in rest)
    if label in ("c", "C"):
        return (marker.follows(seen) or rest[:1].islower()) and not _COPYRIGHT.match(rest)
    initial = len(label) == 1 and label.isalpha() and not marker.bracketed
    quantity = "." in label and rest[:1].islower()
    if initial or quantity:
        return marker.first or marker.follows(seen) or label.islower()
    return True


def inline_markers(text: str) -> Iterator[tuple[int, Marker]]:
    """Yield what could be list markers inside a line, with their offsets."""
    for found in _INLINE.finditer(text):
        before = text[max(0, found.start() - 14) : found.start()].rpartition(" ")[2]
        if before.lower() not in REFERRING and MARKER.fullmatch(f"{found[1]} "):
            yield found.start(1), parse_marker(found[1])


def ends_item(text: str) -> bool:
    """Whether `text` ends as an item does that is not its list's last."""
    return _ITEM_END.search(text[-12:]) is not None


def write_number(number: int, style: str) -> str:
    """Spell a list item's number in one of HTML's styles: "1", "a", "A", "i" or "I"."""
    written = str(number)
    if style in ("a", "A") and 0 < number <= 52:
        written = chr(ord("a") + (number - 1) % 26) * ((number + 25) // 26)
    elif style in ("i", "I") and 0 < number < len(_ROMAN):
        written = list(_ROMAN)[number]
    return written.upper() if style.isupper() else written
