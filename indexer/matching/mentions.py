"""The licenses that a passage names, and which of the mentions speak of the same one."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from licet.indexer.matching import creative_commons, gnu
from licet.indexer.matching.alignment import Alignment
from licet.indexer.matching.expressions import Expression, join, parse_expression, same_text
from licet.indexer.matching.licensedb import License, MatchKind
from licet.indexer.matching.lookup import load_lookup
from licet.indexer.matching.names import find_statements
from licet.indexer.matching.words import Passage

_TAG = re.compile(r"(?i)\bSPDX-Licen[sc]e-Identifier\s*:\s*")
_OPERAND = r"\(*[\w.+-]*[\w+]\)*"
_EXPRESSION = re.compile(rf"{_OPERAND}(?:\s+(?i:AND|OR|WITH)\s+{_OPERAND})*")
# Elsewhere, these are as likely to be the institute and the consortium.
_BARE = re.compile(
    r"(?:(?<=under )|(?<=under the )|^(?=MIT, see|ISC, see))(?:MIT|ISC)(?=[.,;]?(?: see|$))"
    r"|MIT(?= ?(?:许可|协议|开源))"
)
_LABEL = re.compile(r"(?i)(?:licen[sc]e\s*:\s*)?")
# A generic id of these says that there are terms, or terms for contributors, and nothing of which.
_VAGUE = ("Unstated License", "CLA")
_REACH = 60  # Words of its own sentence that bear on a mention.
_SCRAP = 50  # Words.
_MOST_BETWEEN = 4  # Words between the two sides of a choice.


@dataclass(frozen=True)
class Mention:
    """A range of words that is, or names, some licenses."""

    expression: Expression
    kind: MatchKind
    start: int
    end: int
    alignment: Alignment | None = None  # None for a tag, which is parsed, and for initials.
    is_reread: bool = False  # Its own words name another version than its known text does.


def find_tags(passage: Passage) -> Iterator[Mention]:
    """Yield the SPDX expressions that follow a tag or stand alone, as in "MIT © Jane Doe"."""
    has_tags = "spdx" in passage.words
    for index, sentence in enumerate(passage.sentences):
        text = sentence.text
        starts = [tag.span() for tag in _TAG.finditer(text)] if has_tags else []
        for start, after in starts:
            if found := _EXPRESSION.match(text, after):
                yield from _tag(passage, index, start, found)
        if "MIT" in text or "ISC" in text:
            for bare in _BARE.finditer(text):
                yield from _tag(passage, index, bare.start(), bare)
        if not starts and len(text) < 200 and (label := _LABEL.match(text)):
            found = _EXPRESSION.match(text, label.end())
            if found and _is_id(found[0], label[0]):
                end = min(find_statements(text), default=len(text))
                if not text[found.end() : end].strip(" .,-"):
                    yield from _tag(passage, index, 0, found)


def _is_id(typed: str, label: str) -> bool:
    """A bare "JSON" or "asn1" may be a package's name, unless a label says that it is an id."""
    return (
        bool(label) or not typed.isalnum() or typed.upper() in ("MIT", "ISC", "0BSD", "UNLICENSE")
    )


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
    expression = _without_vague(text.expression)
    originals = {it: _original(it) for it in expression.licenses if not it.is_listed}
    return Mention(expression.replacing(originals), kind, alignment.start, alignment.end, alignment)


def _original(known: License) -> License:
    """An official translation has no SPDX id of its own, and goes by its original's."""
    original = load_lookup().licenses.get(re.sub(r"-(?:en|fr)$", "", known.key), known)
    return original if original.is_listed else known


def _is_vague(expression: Expression) -> bool:
    return all(it.is_generic and it.category in _VAGUE for it in expression.licenses)


def _without_vague(expression: Expression) -> Expression:
    if expression.operator != "AND":
        return expression
    return join("AND", (it for it in expression.operands if not _is_vague(it)))


def resolve(mentions: Sequence[Mention], passage: Passage) -> list[Mention]:
    """Let a loose name, such as the title "BSD License", mean the text or version beside it."""
    mentions = [_reread(it, passage) for it in mentions if not _adds_nothing(it, mentions)]
    exact = [it for it in mentions if _is_exact(it, passage)]
    exact.sort(key=lambda it: (_is_pointer(it, passage), it.kind not in ("text", "notice")))
    meant = list(dict.fromkeys(known for it in exact for known in it.expression.licenses))
    applied = (it.expression.licenses for it in exact if not _is_pointer(it, passage))
    gnu_applied = [known for licenses in applied for known in licenses if gnu.is_gnu(known)]
    resolved = []
    for mention in mentions:
        expression = mention.expression
        if gnu_applied and _is_pointer(mention, passage):
            same = (it for it in gnu_applied if same_text(it, expression.licenses[0]))
            expression = Expression(next(same, gnu_applied[0]))
        elif not _is_exact(mention, passage):
            expression = expression.meaning(expression.licenses, meant)
        resolved.append(replace(mention, expression=expression))
    return resolved


def _adds_nothing(mention: Mention, mentions: Sequence[Mention]) -> bool:
    """Beside a license, a scrap of "other-permissive" is only leftover. So is the FSF's address."""
    known = mention.expression.license
    if known is None or not known.key.startswith("other-") or mention.end - mention.start > _SCRAP:
        return False
    family = known.category.split()[0]
    others = (other for it in mentions for other in it.expression.licenses if not other.is_generic)
    return any(other.category.startswith(family) for other in others)


def _sentences(mention: Mention, passage: Passage) -> list[list[str]]:
    first, last = passage.sentence_of(mention.start), passage.sentence_of(mention.end - 1)
    edges = passage.starts[first : last + 2]
    edges[0], edges[-1] = (
        max(edges[0], mention.start - _REACH),
        min(edges[-1], mention.end + _REACH),
    )
    return [passage.words[start:end] for start, end in pairwise(edges)]


def _reread(mention: Mention, passage: Passage) -> Mention:
    known = mention.expression.license
    if known and mention.kind == "notice":
        words = passage.words[mention.start : mention.end + _REACH]
        if stricter := gnu.with_invariants(words, known):
            return replace(mention, expression=Expression(stricter), is_reread=True)
    if mention.alignment is None or mention.kind == "text":
        return mention
    licenses, named = mention.expression.licenses, None
    if len(guesses := [*filter(gnu.is_gnu, licenses)]) == 1:
        named = gnu.read_name(_sentences(mention, passage), guesses[0])
    elif guesses := [*filter(creative_commons.is_creative_commons, licenses)]:
        named = creative_commons.read_name(_sentences(mention, passage), guesses[0])
    if named is None:
        return mention
    expression = mention.expression.replacing(dict.fromkeys(guesses, named))
    return replace(mention, expression=expression, is_reread=True)


def _is_pointer(mention: Mention, passage: Passage) -> bool:
    known = mention.expression.license
    if known is None or not gnu.is_gnu(known) or mention.kind == "text" or not mention.alignment:
        return False
    if known.key.startswith("agpl"):  # Nobody writes that by mistake.
        return False
    naming = [it for it in _sentences(mention, passage) if {"license", "gpl", "lgpl"} & {*it}]
    return bool(naming) and all(map(gnu.points_to_a_copy, naming))


def _is_exact(mention: Mention, passage: Passage) -> bool:
    if mention.alignment is None or mention.kind == "text":
        return mention.kind != "reference"
    words = passage.words[mention.start : mention.end]
    return mention.is_reread or any(word.isdigit() and len(word) == 1 for word in words)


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
    # The texts of a choice stand next to it. Further off in a bundle, one is another part's.
    texts = set()
    for at, expression in enumerate(stated):
        for side in (range(at + 1, len(stated)), range(at - 1, -1, -1)):
            for other in side if expression.operator in ("OR", "WITH") else ():
                if not stated[other].is_text_of(expression):
                    break
                texts.add(other)
    return [expression for at, expression in enumerate(stated) if at not in texts]


def _offers_choice(one: Mention, other: Mention, passage: Passage) -> bool:
    if other.start - one.end > _MOST_BETWEEN or "text" in (one.kind, other.kind):
        return False
    between = passage.words[one.end : other.start]
    together = passage.sentence_of(one.end - 1) == passage.sentence_of(other.start)
    if not together or {"later", "not"} & {*between}:
        return False
    is_dual = "dual" in _sentences(one, passage)[0]
    return between[:1] == ["or"] or (is_dual and between[:1] == ["and"])
