"""The licenses that a passage names, and which of the mentions speak of the same one."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from licet.indexer.matching.alignment import Alignment
from licet.indexer.matching.expressions import Expression, join, parse_expression
from licet.indexer.matching.licensedb import License, MatchKind
from licet.indexer.matching.lookup import load_lookup
from licet.indexer.matching.names import find_statements
from licet.indexer.matching.words import Passage

_TAG = re.compile(r"(?i)\bSPDX-Licen[sc]e-Identifier\s*:\s*")
_OPERAND = r"\(*[\w.+-]*[\w+]\)*"
_EXPRESSION = re.compile(rf"{_OPERAND}(?:\s+(?i:AND|OR|WITH)\s+{_OPERAND})*")
_LABEL = re.compile(r"(?i)(?:licen[sc]e\s*:\s*)?")
# These say that there are terms, and nothing of which.
_VAGUE = "Unstated License"
_MOST_BETWEEN = 4  # Words between the two sides of a choice.


@dataclass(frozen=True)
class Mention:
    """A range of words that is, or names, some licenses."""

    expression: Expression
    kind: MatchKind
    start: int
    end: int
    alignment: Alignment | None = None


def find_tags(passage: Passage) -> Iterator[Mention]:
    """Yield the SPDX expressions that follow a tag or stand alone, as in "MIT © Jane Doe"."""
    for index, sentence in enumerate(passage.sentences):
        text = sentence.text
        starts = [tag.span() for tag in _TAG.finditer(text)] if "-" in text else []
        for start, after in starts:
            if found := _EXPRESSION.match(text, after):
                yield from _tag(passage, index, start, found)
        if not starts and len(text) < 200 and (label := _LABEL.match(text)):
            found = _EXPRESSION.match(text, label.end())
            end = min(find_statements(text), default=len(text))
            if found and not text[found.end() : end].strip(" .,-") and _is_id(found[0], label[0]):
                yield from _tag(passage, index, 0, found)


def _is_id(typed: str, label: str) -> bool:
    """A bare "Fair" or "JSON" is a word like any other, unless a label says that it is an id."""
    return bool(label) or not typed.isalpha() or typed.upper() in ("MIT", "ISC", "UNLICENSE")


def _tag(passage: Passage, index: int, start: int, found: re.Match[str]) -> Iterator[Mention]:
    if (expression := parse_expression(found[0])) and not _is_vague(expression):
        words = passage.word_at(index, start), passage.word_at(index, found.end())
        yield Mention(expression, "tag", *words)


def as_mention(alignment: Alignment) -> Mention | None:
    """None for an alignment that names no license."""
    text = alignment.text
    if text.expression is None or _is_vague(text.expression):
        return None
    kind = "text" if text.is_text else load_lookup().kind(text.number)
    return Mention(_without_vague(text.expression), kind, alignment.start, alignment.end, alignment)


def _is_vague(expression: Expression) -> bool:
    return all(it.is_generic and it.category == _VAGUE for it in expression.licenses)


def _without_vague(expression: Expression) -> Expression:
    if expression.operator != "AND":
        return expression
    return join("AND", (it for it in expression.operands if not _is_vague(it)))


def resolve(mentions: Sequence[Mention], passage: Passage) -> list[Mention]:
    """Let a loose name, such as the title "BSD License", mean the text or version beside it."""
    exact = [it for it in mentions if _is_exact(it, passage)]
    exact.sort(key=lambda it: it.kind not in ("text", "notice"))
    meant = list(dict.fromkeys(known for it in exact for known in it.expression.licenses))
    resolved = []
    for mention in mentions:
        if not _is_exact(mention, passage):
            loose = [known for known in mention.expression.licenses if known not in meant]
            mention = replace(mention, expression=mention.expression.meaning(loose, meant))
        resolved.append(mention)
    return resolved


def _is_exact(mention: Mention, passage: Passage) -> bool:
    words = passage.words[mention.start : mention.end]
    is_parsed = mention.alignment is None
    return is_parsed or mention.kind == "text" or any(it.isdigit() and len(it) < 3 for it in words)


def loose_licenses(mentions: Sequence[Mention], passage: Passage) -> frozenset[License]:
    exact = {known for it in mentions if _is_exact(it, passage) for known in it.expression.licenses}
    return frozenset(known for it in mentions for known in it.expression.licenses) - exact


def stated_expressions(mentions: Sequence[Mention], passage: Passage) -> list[Expression]:
    """Return what the mentions say, with "X or Y" as a choice and each exception on its license."""
    stated: list[Expression] = []
    last: Mention | None = None
    for mention in mentions:
        expression = mention.expression
        if last and _offers_choice(last, mention, passage):
            stated[-1] = join("OR", (stated[-1], expression))
        elif stated and expression.license and expression.license.is_exception:
            if not any(expression.license in it.licenses for it in stated):
                stated[-1] = join("WITH", (stated[-1], expression))
        else:
            stated.append(expression)
        last = mention
    return stated


def _offers_choice(one: Mention, other: Mention, passage: Passage) -> bool:
    between = passage.words[one.end : other.start]
    if len(between) > _MOST_BETWEEN or "text" in (one.kind, other.kind):
        return False
    together = passage.sentence_of(one.end - 1) == passage.sentence_of(other.start)
    return together and between[:1] == ["or"] and not {"and", "later"} & {*between}
