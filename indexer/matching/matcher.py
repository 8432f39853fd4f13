"""Match a text, its lines or its sentences."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from typing import Literal

from licet.indexer.matching.accounts import Accounts
from licet.indexer.matching.alignment import Alignment
from licet.indexer.matching.expressions import conjoin
from licet.indexer.matching.initials import find_initials
from licet.indexer.matching.lookup import load_lookup
from licet.indexer.matching.mentions import (
    Mention,
    as_mention,
    find_tags,
    loose_licenses,
    resolve,
    stated_expressions,
)
from licet.indexer.matching.results import Leftover, Match, Matching, Place, Rewording
from licet.indexer.matching.search import Search
from licet.indexer.matching.words import Passage, split_words
from licet.indexer.reading.layout import Layout
from licet.indexer.reading.sentences import split_layout
from licet.indexer.records import Sentence

_LONGEST_SENTENCE = 500  # Words. Following a longer one for each match in it would take too long.


def match_text(text: str, *, names: Iterable[str] = ()) -> Matching:
    """Match plain text. Places refer to `split_text(text)`."""
    return match_layout(Layout.from_text(text), names=names)


def match_layout(layout: Layout, *, names: Iterable[str] = ()) -> Matching:
    """Match a file of any format. Places refer to `split_layout(layout)`."""
    return match_sentences(split_layout(layout), names=names, layout=layout)


def match_sentences(
    sentences: Sequence[Sentence], *, names: Iterable[str] = (), layout: Layout | None = None
) -> Matching:
    """Match a document's sentences.

    `names` are those of the product and its authors, which may then stand where a name can. Without
    the `layout` that the sentences came from, a match's lines are those on which its first and its
    last sentence start.
    """
    passage = Passage(sentences, load_lookup().codes)
    search = Search(passage)
    mentions = resolve(_mentions(search.find(), passage), passage)
    accounts = Accounts(passage, mentions, search.usual, split_words(" ".join(names)))
    matches = [
        _as_match(mention, extent, accounts.similarity(extent, mention), passage, layout)
        for mention, extent in zip(mentions, accounts.extents, strict=True)
    ]
    return Matching(
        tuple(matches),
        conjoin(stated_expressions(mentions, passage)),
        loose_licenses(mentions, passage),
        tuple(dict.fromkeys(holder for _, holder in accounts.holders())),
        tuple(_leftover(sentences, accounts, matches)),
    )


def _mentions(alignments: list[Alignment], passage: Passage) -> list[Mention]:
    found = [mention for it in alignments if (mention := as_mention(it))]
    # A tag is parsed, where a rule might fit only its first id. A license's own heading is no tag.
    tags = []
    for tag in find_tags(passage):
        around = [it for it in found if _overlap(it, tag)]
        long = [it for it in around if it.kind in ("text", "notice") and it.end - it.start > 20]
        if not any(_explains(it, tag) for it in long):
            tags.append(tag)
            replaced = {id(it) for it in around} - {id(it) for it in long}
            found = [it for it in found if id(it) not in replaced] if replaced else found
    if initials := list(find_initials(passage)):
        taken = {at for it in alignments for at in range(it.start, it.end)}
        taken.update(at for it in tags for at in range(it.start, it.end))
        initials = [it for it in initials if it.start not in taken]
    return sorted([*found, *tags, *initials], key=lambda it: it.start)


def _overlap(one: Mention, other: Mention) -> bool:
    return one.start < other.end and other.start < one.end


def _explains(mention: Mention, tag: Mention) -> bool:
    runs = mention.alignment.runs if mention.alignment and _overlap(mention, tag) else ()
    return any(run.start <= tag.start and tag.end <= run.end for run in runs)


def _as_match(
    mention: Mention, extent: range, similarity: float, passage: Passage, layout: Layout | None
) -> Match:
    first, last = extent[0], extent[-1]
    return Match(
        mention.expression,
        mention.kind,
        mention.alignment.text.name if mention.alignment else "",
        Place(passage.sentence_of(first), passage.span(first)[0]),
        Place(passage.sentence_of(last), passage.span(last)[1]),
        _line_of(first, passage, layout),
        _line_of(last, passage, layout),
        1.0 if similarity == 1 else min(round(similarity, 3), 0.999),
    )


def _line_of(word: int, passage: Passage, layout: Layout | None) -> int:
    """Follow a sentence's words down the lines. Their letters count, as hyphens may be mended."""
    index = passage.sentence_of(word)
    line = passage.sentences[index].line
    if layout is None or not 0 < word - passage.starts[index] < _LONGEST_SENTENCE:
        return line
    wanted = "".join(passage.words[passage.starts[index] : word + 1])
    limit = next((it.line for it in passage.sentences[index + 1 : index + 2]), None)
    at = 0
    for row in range(bisect_left(layout.numbers, line), len(layout.lines)):
        if limit is not None and layout.numbers[row] > limit:
            break
        letters = "".join(split_words(layout.lines[row]))
        # On its first line, the sentence may follow another.
        skips = range(len(letters)) if not at else range(min(len(letters), 4))
        for skip in skips:
            if (rest := letters[skip : skip + len(wanted) - at]) and wanted.startswith(rest, at):
                at, line = at + len(rest), layout.numbers[row]
                break
        if at == len(wanted):
            break
    return line


def _leftover(
    sentences: Sequence[Sentence], accounts: Accounts, matches: Sequence[Match]
) -> Iterator[Leftover]:
    overlapping: dict[int, list[Match]] = {}
    for match in matches:
        for index in range(match.start.sentence, match.end.sentence + 1):
            overlapping.setdefault(index, []).append(match)
    heading, reserved = "", accounts.reserved()
    for index, sentence in enumerate(sentences):
        is_changed, rewordings = accounts.rewordings(index)
        kind: Literal["added", "changed", "reserved"] = "changed" if is_changed else "added"
        if index == reserved:
            kind, rewordings = "reserved", [Rewording(0, len(sentence.text), "")]
        if rewordings:
            around = tuple(overlapping.get(index, ()))
            yield Leftover(kind, index, sentence, heading, tuple(rewordings), around)
        if sentence.heading:
            heading = sentence.text
