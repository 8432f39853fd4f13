"""The styles and automatic numbers of a Word document."""

import re
from collections import defaultdict
from functools import cache
from xml.etree.ElementTree import Element

from licet.indexer.reading.layout import INDENT
from licet.indexer.reading.markers import BULLET, MARKER, write_number
from licet.indexer.reading.signs import LEAST_RAISE, in_font

_STYLES = {"lowerLetter": "a", "upperLetter": "A", "lowerRoman": "i", "upperRoman": "I"}
_HEADING_STYLE = re.compile(r"(?i)heading ?\d|title")
_MAX_STYLE_CHAIN = 20
_LEVELS = 9


def is_set(switch: Element | None) -> bool:
    return switch is not None and switch.get("val") not in ("0", "false", "off")


def value_at(element: Element | None, where: str) -> str | None:
    found = None if element is None else element.find(where)
    return None if found is None else found.get("val")


def whole_number(text: str | None, default: int) -> int:
    return int(text) if text and text.isdecimal() and len(text) < 10 else default


class Formatting:
    """Works out what Word would show (ECMA-376, part 1, 17.7 and 17.9)."""

    def __init__(self, styles: Element, numbering: Element) -> None:
        self._styles = {style.get("styleId"): style for style in styles.iter("style")}
        self._lists = {entry.get("numId"): entry for entry in numbering.iter("num")}
        self._definitions = {
            entry.get("abstractNumId"): entry for entry in numbering.iter("abstractNum")
        }
        self._counts: dict[str | None, dict[int, int]] = defaultdict(dict)
        self._started: set[tuple[str | None, int]] = set()
        self._styled, self._level = cache(self._find_styled), cache(self._find_level)

    def is_heading(self, paragraph: Element) -> bool:
        style = self._styles.get(value_at(paragraph, "pPr/pStyle"))
        return _HEADING_STYLE.fullmatch(value_at(style, "name") or "") is not None

    def is_on(self, switch: str, run: Element, paragraph: Element) -> bool:
        """Whether a run is bold, struck or the like. Two styles that both set it cancel out."""
        if (own := run.find(f"rPr/{switch}")) is not None:
            return is_set(own)
        by_run, by_paragraph = (
            is_set(self._styled(style, f"rPr/{switch}"))
            for style in (value_at(run, "rPr/rStyle"), value_at(paragraph, "pPr/pStyle"))
        )
        return by_run != by_paragraph

    def is_raised(self, run: Element) -> bool:
        found = run.find("rPr/vertAlign")
        if found is None:
            found = self._styled(value_at(run, "rPr/rStyle"), "rPr/vertAlign")
        lifted = whole_number(value_at(run, "rPr/position"), 0) >= LEAST_RAISE
        is_mark = run.find("*[@customMarkFollows]") is not None
        return lifted or is_mark or (found is not None and found.get("val") == "superscript")

    def marker(self, paragraph: Element) -> str:
        """Return the paragraph's indented number or bullet, and count it."""
        list_id = self._inherited(paragraph, "pPr/numPr/numId")
        depth = min(whole_number(self._depth(paragraph, list_id), 0), _LEVELS)
        level = self._level(list_id, depth)
        if level is None or value_at(level, "numFmt") == "none":
            return ""
        if value_at(level, "numFmt") == "bullet":
            font = level.find("rPr/rFonts")
            sign = in_font(
                value_at(level, "lvlText") or "", "" if font is None else font.get("ascii", "")
            )
            return f"{INDENT * depth}{sign if sign in ('✗', '☑', '☒') else BULLET} "
        entry = self._lists[list_id]
        counts = self._counts[value_at(entry, "abstractNumId")]
        restart = value_at(entry, f"lvlOverride[@ilvl='{depth}']/startOverride")
        if restart and (list_id, depth) not in self._started:
            counts[depth] = whole_number(restart, 1) - 1
        self._started.add((list_id, depth))
        counts[depth] = counts.get(depth, whole_number(value_at(level, "start"), 1) - 1) + 1
        for other in range(_LEVELS + 1):
            defined = self._level(list_id, other)
            if other < depth:  # A level that was skipped has used up its first number.
                counts.setdefault(other, whole_number(value_at(defined, "start"), 1))
            elif other > depth and depth < whole_number(value_at(defined, "lvlRestart"), other):
                counts.pop(other, None)

        def spell(placeholder: re.Match[str]) -> str:
            outer = self._level(list_id, at := int(placeholder[1]) - 1)
            style = _STYLES.get(value_at(outer, "numFmt") or "", "1")
            count = counts.get(at, whole_number(value_at(outer, "start"), 1))
            written = write_number(count, style if level.find("isLgl") is None else "1")
            return written.zfill(2 if value_at(outer, "numFmt") == "decimalZero" else 0)

        label = re.sub(r"%([1-9])", spell, (value_at(level, "lvlText") or "")[:60]).strip()
        if label.isalnum() and not MARKER.fullmatch(f"{label} "):
            label += "."
        return f"{INDENT * depth}{label} "

    def _depth(self, paragraph: Element, list_id: str | None) -> str | None:
        """A level may name its paragraph style, in place of the style naming its level."""
        depth, style = (
            self._inherited(paragraph, "pPr/numPr/ilvl"),
            value_at(paragraph, "pPr/pStyle"),
        )
        if depth is None and style is not None:
            levels = (self._level(list_id, at) for at in range(_LEVELS))
            return next(
                (str(at) for at, it in enumerate(levels) if value_at(it, "pStyle") == style), None
            )
        return depth

    def _inherited(self, paragraph: Element, where: str) -> str | None:
        found = paragraph.find(where)
        if found is None:
            found = self._styled(value_at(paragraph, "pPr/pStyle"), where)
        return None if found is None else found.get("val")

    def _find_styled(self, style_id: str | None, where: str) -> Element | None:
        for _ in range(_MAX_STYLE_CHAIN):
            if style_id is None or (style := self._styles.get(style_id)) is None:
                break
            if (found := style.find(where)) is not None:
                return found
            style_id = value_at(style, "basedOn")
        return None

    def _find_level(self, list_id: str | None, depth: int) -> Element | None:
        entry = self._lists.get(list_id)
        definition = self._definitions.get(value_at(entry, "abstractNumId"))
        if entry is None or definition is None:
            return None
        if (link := value_at(definition, "numStyleLink")) is not None:  # A list style holds it.
            linked = self._lists.get(value_at(self._styles.get(link), "pPr/numPr/numId"))
            definition = self._definitions.get(value_at(linked, "abstractNumId"), definition)
        override = entry.find(f"lvlOverride/lvl[@ilvl='{depth}']")
        return definition.find(f"lvl[@ilvl='{depth}']") if override is None else override
