"""Marks that are not words: footnote marks, boxes and ticks."""

import re
from collections.abc import Iterable
from itertools import groupby
from operator import itemgetter

UNTICKED, TICKED = "☐", "☑"
BOXES = "☐☑☒"
LEAST_RAISE = 4  # Half points. Word processors nudge whole lines by less.
RAISED_DIGITS = "⁰¹²³⁴⁵⁶⁷⁸⁹"

_RAISE = str.maketrans("0123456789", RAISED_DIGITS)
_NOTE_MARK = re.compile(r"(?:[*†‡§¶,\d–-]|\[[\w ]{1,10}\]|\(\w{1,3}\))+|[a-z]\)?|[ivx]{2,4}|\d+\)")
_RAISED_NUMBER = re.compile(rf"[{RAISED_DIGITS}]++(?:[,˒][{RAISED_DIGITS}]++)*+⁾?")
_TAKES_A_POWER = re.compile(r"(?:(?<![\w$€£¥.,])(?:10|2)|(?<![^\W\d])(?:[ckm]?m|ft))$")
_BOXES_AND_CROSSES = BOXES + "✅✗✘❌✕✖🚫⛔"
_CROSS = re.compile("[✗✘❌✕✖🚫⛔]")
_YES_OR_NO = re.compile(
    r"(?i)(?:[☑☒] ?(?P<first>yes|no)[ |/]{1,9}☐ ?(?:yes|no)"
    r"|☐ ?(?:yes|no)[ |/]{1,9}[☑☒] ?(?P<second>yes|no))"
    r"(?=\.? {0,9}$)"
)
_TYPED_BOXES = {"[ ]": UNTICKED, "[x]": TICKED, "[X]": TICKED}
_WINGDINGS_TICKED = {"\uf0fd": "☒", "\uf0fe": TICKED}  # As a PDF gives them.
_SQUARES = "□\uf06f\uf071\uf0a8"  # Bullets, unless some box is ticked.
# Symbol fonts put their pictures at the codes of letters.
_SYMBOLS = {
    "wingdings": {0x6F: "☐", 0x71: "☐", 0xA8: "☐", 0xFB: "✗", 0xFC: "✓", 0xFD: "☒", 0xFE: "☑"},
    "wingdings 2": {0x4F: "✗", 0x50: "✓", 0x52: "☑", 0x53: "☒", 0x54: "☒", 0xA3: "☐"},
    "symbol": {0xA3: "≤", 0xB1: "±", 0xB3: "≥", 0xB7: "•", 0xD3: "©", 0xE3: "©"},
}


def is_unticked(text: str) -> bool:
    """Whether `text` offers an option that was not chosen."""
    return UNTICKED in text or text.startswith("[ ]")


def as_answered(line: str) -> str:
    """Leave the chosen one of "☐ Yes ☑ No", and put a box that follows its option in front."""
    line = _YES_OR_NO.sub(lambda it: it["first"] or it["second"], line)
    bare = line.strip()
    option = bare[:-1].rstrip(" |")
    if option and bare[-1] in BOXES and set(BOXES).isdisjoint(option) and option[-1] in ".;":
        return f"{line[: line.index(bare)]}{bare[-1]} {option}"
    return line


def raised(text: str) -> str:
    """Write what a format sets as a superscript. Words, such as the "st" of "1st", stay."""
    mark = text.strip()
    if mark.isdecimal():
        return text.translate(_RAISE)
    return text.replace(mark, "") if _NOTE_MARK.fullmatch("".join(mark.split())) else text


def join_runs(runs: Iterable[tuple[bool, str]]) -> str:
    """Return a paragraph from its pieces, each with whether it is raised."""
    groups = [
        (is_raised, "".join(text for _, text in group))
        for is_raised, group in groupby(runs, itemgetter(0))
    ]
    has_baseline = any(text.strip() for is_raised, text in groups if not is_raised)
    return "".join(raised(text) if up and has_baseline else text for up, text in groups)


def drop_note_marks(text: str) -> str:
    """Remove raised numbers, except in "10⁶", "m²", "I²C" and "¹/₂"."""

    def replace(mark: re.Match[str]) -> str:
        before, after = (
            text[max(0, mark.start() - 4) : mark.start()],
            text[mark.end() : mark.end() + 1],
        )
        is_power = mark[0] != "¹" and _TAKES_A_POWER.search(before)
        if is_power or after in ("/", "⁄") or (before[-1:].isupper() and after.isalpha()):
            return mark[0]
        return " " if before.strip() and before[-1] != " " and after.isalnum() else ""

    return _RAISED_NUMBER.sub(replace, text)


def in_font(text: str, font: str) -> str:
    """Return the signs that `text` shows when it is set in this font."""
    if (symbols := _SYMBOLS.get(font.lower())) is None:
        return text
    return "".join(
        symbols.get(ord(sign) & 0xFF, sign) if ord(sign) >> 8 in (0, 0xF0) else sign
        for sign in text
    )


def bullet_signs(lines: list[str]) -> list[str]:
    """Make a list item of each line that starts with a box or a cross, which stays in its text.

    A tick is a mere bullet, unless there are crosses to tell it from.
    """
    starts = {line.lstrip()[:3] for line in lines}
    if "[ ]" not in starts and all(map(str.isascii, starts)):
        return lines
    boxes = _TYPED_BOXES if "[ ]" in starts else {}
    if any(start.startswith(("☑", "☒", *_WINGDINGS_TICKED)) for start in starts):
        boxes = boxes | _WINGDINGS_TICKED | dict.fromkeys(_SQUARES, UNTICKED)
    for written, box in boxes.items():
        lines = [
            line.replace(written, box, 1) if line.lstrip().startswith(written) else line
            for line in lines
        ]
    signs = tuple(_BOXES_AND_CROSSES + "✓✔" * bool(_CROSS.search("".join(lines))))
    return [
        f"{line.removesuffix(bare)}- {bare}" if (bare := line.lstrip()).startswith(signs) else line
        for line in lines
    ]
