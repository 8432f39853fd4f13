"""Skim text that is mostly about something else: most of a README, a comment, a link's address.

It cannot be accounted for word by word, so only a restriction that the reader finds counts,
or a known id that it applies. Where the text is brief, so does whatever the reader is sure is more
than a remark.
"""

import re
from collections.abc import Sequence
from dataclasses import replace
from pathlib import PurePath
from typing import Literal, NamedTuple

from licet.indexer.claims.context import Context, in_context
from licet.indexer.matching import Expression, Leftover, Match, Matching, match_sentences
from licet.indexer.matching.expressions import conjoin, same_text
from licet.indexer.reading.layout import Layout
from licet.indexer.reading.sentences import split_layout
from licet.indexer.reading.vocabulary import word_set
from licet.indexer.records import Reading, Sentence
from licet.retrieval.scanning.sections import states_license
from licet.retrieval.scanning.sieve import is_worth_reading

TextKind = Literal["prose", "short", "header", "addresses"]

RESTRICTIONS = {
    "must-not": word_set("""
        commercial-use field-of-use non-compete network-use ai-training distribution acceptable-use
        copying
    """),
    "must": word_set("fees source-disclosure same-license confidentiality"),
}
# The reader's own cutoff is lower, since it is for licenses, in which restrictions are common.
_LIKELY = 0.5
_PARAGRAPH = re.compile(r"(?:[^\n]*\S[^\n]*(?:\n|$))+")
_FENCED = re.compile(r"(?ms)^ *+```[^`\n]*+$.*?(?:^ *+```|\Z)")
_LONGEST_PARAGRAPH = 2_000
_PASSING = 16  # Characters. So few, as in "the license JSON", may meet by chance.
_SHORT = 600  # Characters.
_LISTS = re.compile(r"(?i)top_level|entry_points|requires|sources|requirements|namespace|robots")


class Skimmed(NamedTuple):
    sentences: list[tuple[Sentence, Context]]  # Those that may restrict.
    is_brief: bool  # They are all that no known license explains.
    licenses: list[tuple[Matching, str]]  # Those that apply, each with its text.
    changed: dict[Sentence, Leftover]  # Those of the sentences that reword a known license.


def outside(text: str, sections: str) -> str:
    """Blank the lines that `sections` kept."""
    lines = text.replace("\r\n", "\n").replace("\r", "\n").split("\n")
    for at, line in enumerate(sections.split("\n")):
        lines[at] = "" if line else lines[at]
    return "\n".join(lines)


def is_all_remarks(text: str, path: str) -> bool:
    """Whether a file is so short that the reader may as well see all of it."""
    return len(text) <= _SHORT and not _LISTS.match(PurePath(path).name)


def keep_remarks(prose: str, *, keeps_all: bool) -> str:
    """Blank code, and the paragraphs that neither apply a license nor may restrict."""

    def keep(found: re.Match[str]) -> str:
        text = found[0]
        is_prose = len(text) <= _LONGEST_PARAGRAPH and not text.startswith(("    ", "\t"))
        is_kept = is_prose and (keeps_all or states_license(text) or is_worth_reading(text))
        return text if is_kept else _blank(found)

    kept = _PARAGRAPH.sub(keep, _FENCED.sub(_blank, prose))
    return kept if kept.strip() else ""


def _blank(found: re.Match[str]) -> str:
    return "\n" * found[0].count("\n")


def skim(layout: Layout, kind: TextKind) -> Skimmed:
    sentences = split_layout(layout)
    is_prose = kind in ("prose", "short")
    naming = [it for it in sentences if states_license(it.text)] if is_prose else sentences
    explained, named, changed = set(), [], {}
    if naming:
        found = match_sentences(naming, layout=layout)
        explained = {*naming} - {it.sentence for it in found.leftover}
        changed = {it.sentence: it for it in found.leftover if it.kind == "changed"}
        if licenses := found.licenses if kind == "addresses" else _applied(found, naming):
            text = "\n".join([it.text for it in naming] if is_prose else layout.lines)
            named.append((replace(found, licenses=licenses, leftover=()), text.strip("\n")))
    rest = {at: it for at, it in enumerate(sentences) if it not in explained}
    size = sum(len(it.text) for it in rest.values())
    is_brief = kind == "short" or (kind == "header" and size <= _SHORT)
    chosen = [
        at for at, it in rest.items() if is_brief or is_worth_reading(f"{it.lead_in} {it.text}")
    ]
    contexts = in_context(sentences) if chosen else []
    return Skimmed([(sentences[at], contexts[at]) for at in chosen], is_brief, named, changed)


def _applied(found: Matching, sentences: Sequence[Sentence]) -> Expression | None:
    """Leave out the licenses that are only named in passing, or only resemble the text."""
    with_more = {it.index for it in found.leftover}

    def is_applied(match: Match) -> bool:
        at, is_parsed = match.start.sentence, not match.known
        is_short = match.end.sentence == at and match.end.offset - match.start.offset < _PASSING
        if match.kind == "reference" or (is_short and not is_parsed):
            return at not in with_more or states_license(sentences[at].text)
        return match.similarity == 1 or not any(it.is_generic for it in match.expression.licenses)

    sure = [known for it in filter(is_applied, found.matches) for known in it.expression.licenses]
    terms = found.licenses.terms if found.licenses else ()
    return conjoin(it for it in terms if any(same_text(a, b) for a in it.licenses for b in sure))


def restricts(reading: Reading, *, is_brief: bool) -> bool:
    return (is_brief and reading.suspect) or any(
        claim.party != "licensor"
        and claim.topic in RESTRICTIONS.get(claim.stance, ())
        and claim.score >= _LIKELY
        for claim in reading.claims
    )
