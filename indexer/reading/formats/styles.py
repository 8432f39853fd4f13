"""What a web page's style sheets do to its text: hide it, strike it out or raise it."""

import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Literal

from selectolax.lexbor import LexborHTMLParser, LexborNode, SelectolaxError

from licet.indexer.reading.limits import UnreadableFile

Effect = Literal["hidden", "off-screen", "struck", "raised"]

_MAX_MATCHES = 200_000_000  # Selectors times elements.
_PROPERTY = re.compile(
    r"(?<![\w-])(display|visibility|text-decoration|vertical-align|clip|font-size|left|text-indent)"
    r"(?:-line|-path)?\s*+:\s*+([^;!]*+)"
)
_EFFECTS: dict[str, tuple[Effect, re.Pattern[str]]] = {
    "display": ("hidden", re.compile("none")),
    "visibility": ("hidden", re.compile("hidden|collapse")),
    "text-decoration": ("struck", re.compile(".*line-through")),
    "vertical-align": ("raised", re.compile("super")),
    "clip": ("off-screen", re.compile(r"rect\((?:[01](?:px)?[ ,]*+){4}\)|inset\((?:50|100)%")),
    "left": ("off-screen", re.compile(r"-\d{4}|-999")),
    "text-indent": ("off-screen", re.compile(r"-\d{4}|-999")),
    "font-size": ("off-screen", re.compile(r"0(?:p[xt]|r?em)?\s*+$")),
}
# What these classes do is the same everywhere, and their style sheets are seldom saved.
_CLASSES: dict[str, Effect] = {
    "line-through": "struck",
    **dict.fromkeys(("sr-only", "visually-hidden", "visuallyhidden"), "off-screen"),
    **dict.fromkeys(("screen-reader-text", "screen-reader-only", "headerlink"), "off-screen"),
}
_NAME = re.compile(r"(?<!\()[.#]([\w-]++)(?!\\)")


class Styles:
    """The page's own rules. A later one wins over an earlier, and an element's own over both."""

    def __init__(self, tree: LexborHTMLParser, path: Path | str) -> None:
        self._declared: dict[int, dict[str, str]] = defaultdict(dict)
        sheets = [it.text() for it in tree.css("style") if it.attributes.get("media") != "print"]
        try:
            rules = list(_rules(sheets)) if any(map(_effects_in, sheets)) else []
        except RecursionError as error:
            reason = "has a style sheet that is nested too deeply"
            raise UnreadableFile(path, reason, "Save it as plain text.") from error
        if rules:
            self._apply(rules, tree, path)

    def effects(self, node: LexborNode, attributes: dict[str, str | None]) -> set[Effect]:
        """Return what is done to this element, besides what it inherits."""
        declared = self._declared.get(node.mem_id, {})
        if "hidden" in attributes:
            declared = {"display": "none", **declared}
        if style := attributes.get("style"):
            declared = declared | dict(_PROPERTY.findall(style.lower()))
        found = {_effect(name, value) for name, value in declared.items()}
        # A parent's size of nothing only closes the gaps between its children.
        if "font-size" in declared and next(node.iter(), None) is not None:
            found = {
                _effect(name, value) for name, value in declared.items() if name != "font-size"
            }
        found.update(map(_CLASSES.get, (attributes.get("class") or "").split()))
        return {effect for effect in found if effect}

    def _apply(
        self, rules: list[tuple[str, dict[str, str]]], tree: LexborHTMLParser, path: Path | str
    ) -> None:
        elements = tree.css("*")
        names = {
            name
            for element in elements
            for key in ("class", "id")
            for name in (element.attributes.get(key) or "").split()
        }
        used = [rule for rule in rules if names.issuperset(_NAME.findall(rule[0]))]
        if len(used) * len(elements) > _MAX_MATCHES:
            raise UnreadableFile(path, "has too many style rules", "Save it as plain text.")
        for selector, declared in used:
            try:
                matches = tree.css(selector)
            except SelectolaxError:
                continue  # As a browser does with a selector that it does not know.
            for node in matches:
                self._declared[node.mem_id].update(declared)


def _rules(sheets: list[str]) -> Iterator[tuple[str, dict[str, str]]]:
    """Yield each selector that holds on every screen, with what it declares of interest."""
    import tinycss2

    for sheet in sheets:
        for rule in tinycss2.parse_stylesheet(sheet, skip_comments=True):
            if rule.type == "qualified-rule":
                declared = dict(_PROPERTY.findall(tinycss2.serialize(rule.content).lower()))
                for selector in tinycss2.serialize(rule.prelude).split(",") if declared else ():
                    yield selector.strip(), declared


def _effects_in(sheet: str) -> bool:
    return any(
        _effect(name, value[:60])
        for name, value in _PROPERTY.findall(sheet.lower().replace("}", ";"))
    )


def _effect(name: str, value: str) -> Effect | None:
    effect, pattern = _EFFECTS[name]
    return effect if pattern.match(value) else None
