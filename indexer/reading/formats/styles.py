"""What a web page's style sheets do to its text: hide it, strike it out or raise it."""

import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any, Literal

from selectolax.lexbor import LexborHTMLParser, LexborNode, SelectolaxError

from licet.indexer.reading.limits import UnreadableFile

Effect = Literal["hidden", "off-screen", "struck", "raised"]

_MAX_MATCHES = 200_000_000  # Selectors times elements.
_PROPERTY = re.compile(
    r"(?<![\w-])(display|visibility|text-decoration|vertical-align|clip|font-size|left|text-indent"
    r"|top|bottom)(?:-line|-path)?\s*+:\s*+([^;]*+)"
)
_EFFECTS: dict[str, tuple[Effect, re.Pattern[str]]] = {
    "display": ("hidden", re.compile("none")),
    "visibility": ("hidden", re.compile("hidden|collapse")),
    "text-decoration": ("struck", re.compile(".*line-through")),
    "vertical-align": ("raised", re.compile("super")),
    "clip": ("off-screen", re.compile(r"rect\((?:[01](?:px)?[ ,]*+){4}\)|inset\((?:50|100)%")),
    "left": ("off-screen", re.compile(r"-\d{4}|-999")),
    "text-indent": ("off-screen", re.compile(r"-\d{4}|-999")),
    "font-size": ("off-screen", re.compile(r"0(?:p[xt]|r?em)?\s*+(?:!|$)")),
}
# These raise a footnote's mark, if it is also set small.
_LIFTS = {
    "vertical-align": re.compile(r"top|text-top|[\d.]*[1-9]"),
    "top": re.compile(r"-[\d.]*[1-9]"),
    "bottom": re.compile(r"[\d.]*[1-9]"),
}
_SMALL = re.compile(r"smaller|x+-small|(?:[4-7]\d|80)%|0?\.(?:[4-7]|8(?!\d))|[4-8]p[xt]")
_GENERATES = re.compile(r"""(?<![\w-])content\s*+:\s*+(["'][^;}]*+)""")
_PSEUDO = re.compile(r"::?(before|after)$")
_SCREEN = re.compile(r"(?i)\s*+(?:only )?(?:screen|all)\s*+")
# What these classes do is the same everywhere, and their style sheets are seldom saved.
_CLASSES: dict[str, Effect] = {
    "line-through": "struck",
    **dict.fromkeys(("footnote-ref", "footnote-reference", "footnote-anchor"), "raised"),
    **dict.fromkeys(("sr-only", "visually-hidden", "visuallyhidden"), "off-screen"),
    **dict.fromkeys(("screen-reader-text", "screen-reader-only", "headerlink"), "off-screen"),
}
_NAME = re.compile(r"(?<!\()[.#]([\w-]++)(?!\\)")


class Styles:
    """The page's own rules. The more specific or later wins, and an element's own over all."""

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
            declared = _cascade(declared, dict(_PROPERTY.findall(style.lower())))
        found = {_effect(name, value) for name, value in declared.items()}
        is_lifted = _SMALL.match(declared.get("font-size", "")) and any(
            lift.match(declared.get(name, "")) for name, lift in _LIFTS.items()
        )
        # A parent's size of nothing only closes the gaps between its children.
        if "font-size" in declared and next(node.iter(), None) is not None:
            found = {
                _effect(name, value) for name, value in declared.items() if name != "font-size"
            }
        found.update(map(_CLASSES.get, (attributes.get("class") or "").split()))
        if (is_lifted and node.tag in ("a", "span")) or attributes.get("role") == "doc-noteref":
            found.add("raised")
        return {effect for effect in found if effect}

    def generated(self, node: LexborNode, side: Literal["before", "after"]) -> str:
        """Return the words that a style sheet adds to an element."""
        return self._declared.get(node.mem_id, {}).get(side, "")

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
        used.sort(key=lambda rule: (rule[0].count("#"), sum(map(rule[0].count, ".[:"))))
        for selector, declared in used:
            try:
                matches = tree.css(selector)
            except SelectolaxError:
                continue  # As a browser does with a selector that it does not know.
            for node in matches:
                self._declared[node.mem_id] = _cascade(self._declared[node.mem_id], declared)


def _cascade(weaker: dict[str, str], stronger: dict[str, str]) -> dict[str, str]:
    important = {it: value for it, value in weaker.items() if "!" in value}
    return (
        weaker
        | stronger
        | {it: value for it, value in important.items() if "!" not in stronger.get(it, "")}
    )


def _rules(sheets: list[Any]) -> Iterator[tuple[str, dict[str, str]]]:
    """Yield each selector that holds on every screen, with what it declares of interest."""
    import tinycss2

    for sheet in sheets:
        for rule in tinycss2.parse_stylesheet(sheet, skip_comments=True):
            if rule.type not in ("at-rule", "qualified-rule") or not rule.content:
                continue
            prelude = tinycss2.serialize(rule.prelude)
            if rule.type == "at-rule":
                if rule.lower_at_keyword == "layer" or _SCREEN.fullmatch(prelude):
                    yield from _rules([rule.content])
                continue
            written = tinycss2.serialize(rule.content)
            declared = dict(_PROPERTY.findall(written.lower()))
            content = _GENERATES.search(written)
            values = tinycss2.parse_component_value_list(content[1]) if content else ()
            words = "".join(it.value for it in values if it.type == "string")
            for selector in map(str.strip, prelude.split(",")):
                if (pseudo := _PSEUDO.search(selector)) and any(map(str.isalpha, words)):
                    yield selector[: pseudo.start()], {pseudo[1]: words}
                elif declared and not pseudo:
                    yield selector, declared


def _effects_in(sheet: str) -> bool:
    return _GENERATES.search(sheet) is not None or any(
        _effect(name, value[:60]) or (name in _LIFTS and _LIFTS[name].match(value[:60]))
        for name, value in _PROPERTY.findall(sheet.lower().replace("}", ";"))
    )


def _effect(name: str, value: str) -> Effect | None:
    effect, pattern = _EFFECTS.get(name, (None, None))
    return effect if pattern and pattern.match(value) else None
