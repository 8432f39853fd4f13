"""The site around a web page's text."""

import re

from selectolax.lexbor import LexborNode

from licet.indexer.reading.content import flatten
from licet.indexer.reading.headings import is_operative
from licet.indexer.reading.vocabulary import word_set

_TAGS = word_set("header footer aside")
_ROLES = word_set("navigation banner contentinfo search menu menubar")
_NAMES = re.compile(
    r"(?i)(?<![\w-])(?:(?:site|main|top|page)[-_]?)?"
    r"(?:nav|navbar|navigation|menu|breadcrumbs?|footer|sidebar|toc)(?![\w-])"
)
_CONTROLS = word_set("a button label nav option script style svg")
_NOTICE = re.compile(r"(?i)(?:©|copyright\b)[^.]{0,100}\.?|all rights reserved\.?")
_LINK = "_"
_WORD = re.compile(r"[^\W\d_]{2,}")
_SENTENCE = re.compile(r"\w \w++[.!](?!\w)")


def is_edge(node: LexborNode, tag: str, attributes: dict[str, str | None]) -> bool:
    """Whether an element is named as a menu, a banner, a sidebar or a footer."""
    if tag in ("html", "body") or (tag == "header" and node.parent and node.parent.tag != "body"):
        return False
    names = f"{attributes.get('class') or ''} {attributes.get('id') or ''}"
    return tag in _TAGS or attributes.get("role") in _ROLES or _NAMES.search(names) is not None


def says_something(node: LexborNode) -> bool:
    """Whether an element holds a statement, and not just links, names and a copyright notice."""
    parts, pending = [], [node]
    while pending:
        if (each := pending.pop()).is_text_node:
            parts.append(each.text_content or "")
        elif each.tag in _CONTROLS:
            parts.append(_LINK)  # It may be the end of a sentence.
        else:
            pending += reversed(list(each.iter(include_text=True)))
    text = _NOTICE.sub("", flatten(" ".join(parts)).replace(" .", "."))
    if _SENTENCE.search(text) or (_LINK not in parts and len(_WORD.findall(text)) > 2):
        return True
    return _WORD.search(text) is not None and is_operative(text)
