"""Account for each word of a passage, by a known text or as a holder's name."""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence

from licet.indexer.matching.edits import Edit, free_runs, keeps_the_terms, line_up, may_be_dropped
from licet.indexer.matching.known import FRAME, name_words
from licet.indexer.matching.mentions import Mention
from licet.indexer.matching.names import (
    find_statements,
    has_afterword,
    is_name,
    is_ordinary,
    reserves_rights,
)
from licet.indexer.matching.precedents import is_usual_sentence, names_terms, vouched_words
from licet.indexer.matching.results import Rewording
from licet.indexer.matching.words import Passage, split_words
from licet.indexer.reading.vocabulary import word_set

_LEAST_TERMS = 40  # Words. A shorter notice is worded freely, so an edit of it changes no terms.
_LEAST_STEWARDED = 500  # Words. The copyright line in a longer license is that of the license.
_MOST_AROUND_HOLDER = 6  # Known words in a copyright line, such as "Copyright (c)".
# With no license named beside them, the rest of `FRAME` could be a term: "Source available".
_HEADING = word_set("""
    the and license licenses licensing copyright notice terms conditions text software s c
    see file md txt copying more full details information please in this credits authors
""")
# Many packages ship a Chinese README too, in which the last of these say "released under".
_APPLYING = word_set("""
    work offered issued uses please check reproduced below permissive
    基于 采用 本项目基于 本项目采用 许可证 协议 开源协议 许可证发布 协议发布 协议开源
""")
_DETAILS = word_set("details information text")
_CHOICE = word_set("you may can choose either or your option choice dual")
_OWN_FILES = word_set("license licenses copying copyright notice")
_LIMITING = word_set("no non not only without")
_SUBJECT = re.compile(
    r"(.{1,60}?) is (?:(?:\S{1,20}[ -])?licen[sc]ed|released|distributed|available)\b"
)
_GOES_ON = re.compile(r"(?i)^\W*(?:(?:19|20)\d\d|all rights? reserved|https?://|inc\b|see\b)|\w@\w")


class Accounts:
    """`usual` are words already accounted for. `names` may stand for the product or its holder."""

    def __init__(
        self,
        passage: Passage,
        mentions: Sequence[Mention],
        usual: Sequence[range],
        names: Collection[str],
    ) -> None:
        self._passage = passage
        self._mentions = mentions
        self._accounted = bytearray(len(passage.words))
        self._in_terms = bytearray(len(passage.words))  # Aligned with a license's terms.
        self._stewarded = bytearray(len(passage.words))
        self._edits: defaultdict[int, list[Edit]] = defaultdict(list)  # By sentence.
        self._statements = {
            index: starts
            for index, sentence in enumerate(passage.sentences)
            if (starts := find_statements(sentence.text))
        }
        self._names = {*names}
        self._starts = [mention.start for mention in mentions]
        expressions = {it.expression for it in mentions}
        named = {word for it in expressions for word in name_words(it)}
        self._keys = {it.key for each in expressions for it in each.licenses if not it.is_generic}
        self._keys |= {
            it.alignment.text.keys
            for it in mentions
            if it.alignment and names_terms(it.alignment.text)
        }
        self._license_names = {word for word in named if not is_ordinary(word)}
        self.extents: list[range] = []  # Each mention's words, with the edits at its ends.

        # A holder that is doubted in its own line is leftover there, and need not be so again.
        holders = {
            word
            for index, starts in self._statements.items()
            for word in self._statement_words(index, starts[0])
        }
        for at, mention in enumerate(mentions):
            self.extents.append(self._enter(mention, self._room(at), holders | self._names))
        for words in usual:
            _fill(self._accounted, words, True)
        self._clear_sentences()

    def _statement_words(self, index: int, offset: int) -> list[str]:
        start = self._passage.word_at(index, offset)
        inside = any(it.kind == "text" for it in self._overlapping(start, start + 1))
        if start == len(self._passage.words) or (inside and offset):
            return []
        return self._passage.words[start : self._statement_end(index, start)]

    def _statement_end(self, index: int, start: int) -> int:
        end = self._passage.starts[index + 1]
        following = bisect_left(self._starts, start + 2)
        return min([end, *self._starts[following : following + 1]])

    def _room(self, at: int) -> range:
        """Return the words up to the mentions on each side."""
        mentions, mention = self._mentions, self._mentions[at]
        start = min(mentions[at - 1].end, mention.start) if at else 0
        end = mentions[at + 1].start if at + 1 < len(mentions) else len(self._accounted)
        return range(start, max(end, mention.end))

    def _enter(self, mention: Mention, room: range, familiar: set[str]) -> range:
        alignment, passage = mention.alignment, self._passage
        if alignment is None:
            named = not any(it.is_generic for it in mention.expression.licenses)
            _fill(self._accounted, range(mention.start, mention.end), named)
        if alignment is None or not names_terms(alignment.text):
            return range(mention.start, mention.end)
        text = alignment.text
        runs, edits = line_up(alignment, passage, room)
        vouched = vouched_words(text)
        holds_terms = text.is_license or (text.is_text and len(text.code) >= _LEAST_TERMS)
        for run in runs:
            self._accounted[run.start : run.end] = vouched[run.known : run.known_end]
            terms = text.terms if text.is_license else range(len(text.code))
            first, last = max(terms.start, run.known), min(terms.stop, run.known_end)
            shift = run.start - run.known
            _fill(self._in_terms, range(first + shift, max(first, last) + shift), holds_terms)
            if text.is_license and len(text.code) >= _LEAST_STEWARDED and run.size > 4:
                _fill(self._stewarded, range(run.start, run.end), True)
        for edit in edits:
            # A statement that fills a blank, as in Apache's appendix, cannot vouch for itself.
            is_own = bool(edit.typed) and self._is_in_statement(edit.typed[-1])
            if keeps_the_terms(edit, passage, self._names if is_own else familiar):
                _fill(self._accounted, edit.typed, True)
            elif holds_terms and not (is_own and self._is_only_statement(edit.typed[-1])):
                self._note(edit)
        typed = [it.typed for it in edits if it.typed]
        return range(
            min(runs[0].start, typed[0].start) if typed else runs[0].start,
            max(runs[-1].end, typed[-1].stop) if typed else runs[-1].end,
        )

    def _is_in_statement(self, word: int) -> bool:
        return self._statements.get(self._passage.sentence_of(word), [None])[0] == 0

    def _is_only_statement(self, word: int) -> bool:
        """Whether a word's sentence is a copyright line that holds none of a license's terms."""
        known = self._in_terms.count(1, *self._passage.bounds(word))
        return self._is_in_statement(word) and known <= _MOST_AROUND_HOLDER

    def _note(self, edit: Edit) -> None:
        """Keep an edit that loses known words. What it adds is in the accounts already."""
        if edit.known and not may_be_dropped(edit):
            word = edit.typed.start - (not edit.typed and not edit.after)
            self._edits[self._passage.sentence_of(word)].append(edit)

    def _free(self, index: int) -> list[range]:
        return list(free_runs(self._accounted, *self._passage.starts[index : index + 2]))

    def _clear_sentences(self) -> None:
        """Account for copyright statements, and for the words that frame a license's name."""
        passage = self._passage
        after_statement = False
        for index, sentence in enumerate(passage.sentences):
            offsets = self._statements.get(index)
            if not offsets and after_statement and _GOES_ON.search(sentence.text):
                offsets = [0]
            after_statement = bool(offsets)
            if not self._free(index):
                continue
            start, end = passage.starts[index : index + 2]
            statement = passage.word_at(index, offsets[0]) if offsets else end
            if offsets:
                self._clear_names(range(statement, self._statement_end(index, statement)))
            subject = _SUBJECT.match(sentence.text)
            if subject and any(self._accounted[start:end]) and is_name(subject[1], self._names):
                _fill(self._accounted, range(start, start + len(split_words(subject[1]))), True)
            if not any(self._in_terms[start:end]) and self._only_frames(index):
                _fill(self._accounted, range(start, end), True)
            if self._free(index) and is_usual_sentence(passage.code[start:end], self._keys):
                _fill(self._accounted, range(start, end), True)

    def _only_frames(self, index: int) -> bool:
        """Whether what is left is a title's words, or says that a named license applies."""
        passage = self._passage
        start, end = passage.starts[index : index + 2]
        mentions = [it for it in self._overlapping(start, end) if self._accounted[it.start]]
        frame = (FRAME | _APPLYING if mentions else _HEADING) | self._names | self._license_names
        frame = frame.union(*(name_words(it.expression) - _LIMITING for it in mentions))
        if not mentions and _OWN_FILES.isdisjoint(passage.words[start:end]):
            frame -= {"see"}  # Other terms may stand anywhere.
        if len({known for it in mentions for known in it.expression.licenses}) > 1:
            frame |= _CHOICE
        if (
            passage.sentences[index].heading
            and not passage.words[start].isalnum()
            and end > start + 1
        ):
            frame |= {passage.words[start]}  # An ornament.
        words = passage.words
        for at in range(start, end - 1):  # "Sorted Lists" is a name if "sortedlists" is.
            if words[at] + words[at + 1] in self._names:
                frame |= {*words[at : at + 2]}
        return all(
            words[at] in frame
            or (words[at] == "for" and not _DETAILS.isdisjoint(words[at + 1 : end][:2]))
            for run in self._free(index)
            for at in run
        )

    def _overlapping(self, start: int, end: int) -> Sequence[Mention]:
        """Return the mentions that start in a range of words, and the one before if it runs in."""
        first, last = bisect_left(self._starts, start), bisect_left(self._starts, end)
        return self._mentions[first - (first > 0 and self._mentions[first - 1].end > start) : last]

    def _clear_names(self, statement: range) -> None:
        # Word by word, an address or "all rights reserved" would be cut where a known text ends.
        whole = self._passage.quote(statement.start, statement.stop)
        runs = list(free_runs(self._accounted, statement.start, statement.stop))
        parts = [self._passage.quote(run.start, run.stop) for run in runs]
        if has_afterword(whole, self._names):
            return
        if is_name(whole, self._names) or is_name(", ".join(parts), self._names):
            _fill(self._accounted, statement, True)

    def holders(self) -> Iterator[tuple[int, str]]:
        """Yield each copyright statement, with the index of its sentence."""
        passage = self._passage
        for index, offsets in self._statements.items():
            text = passage.sentences[index].text
            for start, stop in zip(offsets, [*offsets[1:], len(text)], strict=True):
                first = passage.word_at(index, start)
                end = min(self._statement_end(index, first), passage.word_at(index, stop))
                if end < passage.starts[index + 1]:
                    stop = min(stop, passage.span(end)[0])
                words = set(passage.words[first:end]) - {"copyright", "c", "year", "yyyy", "name"}
                is_filled = words - {"of", "owner", "author", "holder", "holders", "fullname"}
                if is_filled and not all(self._stewarded[first:end]):
                    yield index, text[start:stop].strip(" ,;|(-")

    def reserved(self) -> int | None:
        """Return the sentence in which a first holder reserves all rights and grants none."""
        first = next((it for it in self._mentions if it.kind in ("text", "notice")), None)
        if first is None:
            return None
        sentences, end = self._passage.sentences, self._passage.sentence_of(first.start)
        holders = [index for index in self._statements if index <= end]
        if len(holders) < 2 or self._passage.sentence_of(self._mentions[0].start) <= holders[0]:
            return None
        between = range(holders[0], holders[1])
        reserving = next((at for at in between if reserves_rights(sentences[at].text)), None)
        if reserving is None or not any(self._free(at) for at in between if at > reserving):
            return None
        return reserving

    def rewordings(self, index: int) -> tuple[bool, list[Rewording]]:
        """Say whether a sentence changes a known license, and list what is unaccounted for."""
        passage, edits = self._passage, self._edits.get(index, [])
        start, end = passage.starts[index : index + 2]
        free = self._free(index)
        if not free and not edits:
            return False, []
        found = {(run.start, run.stop): "" for run in free}
        for edit in edits:
            known = edit.text.quote(edit.known.start, edit.known.stop)
            found[edit.typed.start, min(edit.typed.stop, end)] = known
        terms = [at for at in range(start, end) if self._in_terms[at] and self._accounted[at]]
        # A title or a copyright line that runs on into a license changes nothing in it.
        is_inside = not self._is_only_statement(start) and any(
            not self._in_terms[run.start] and run.start > terms[0] for run in free if terms
        )
        if is_inside and free[0].start > terms[-1]:  # Nor does a tag after its last full stop.
            is_inside = ". " not in passage.quote(free[0].start - 1, free[0].start + 1)
        listed = [
            Rewording(*self._offsets(index, *at), known) for at, known in sorted(found.items())
        ]
        return bool(edits) or is_inside or self._qualifies(index, terms, free), listed

    def _qualifies(self, index: int, terms: list[int], free: list[range]) -> bool:
        """Whether words before a license's own are part of its first sentence."""
        if not terms or not free or free[0].start > terms[0] or index in self._statements:
            return False
        if self._in_terms[free[0].start]:  # The known text has them too, though few others do.
            return False
        return self._passage.quote(terms[0], terms[0] + 1).islower()

    def _offsets(self, index: int, start: int, end: int) -> tuple[int, int]:
        if start < end:
            return self._passage.span(start)[0], self._passage.span(end - 1)[1]
        is_last = start == self._passage.starts[index + 1]
        offset = self._passage.span(start - 1)[1] if is_last else self._passage.span(start)[0]
        return offset, offset

    def similarity(self, extent: range, mention: Mention) -> float:
        """Return the share of a mention's words, and of those it lost, that is accounted for."""
        if mention.alignment is None:
            return 1.0
        if not names_terms(mention.alignment.text):
            return mention.alignment.share
        sentences = range(*(self._passage.sentence_of(at) for at in (extent.start, extent.stop)))
        edits = [it for at in [*sentences, sentences.stop] for it in self._edits.get(at, ())]
        lost = sum(len(it.known) for it in edits if it.text is mention.alignment.text)
        return self._accounted.count(1, extent.start, extent.stop) / (len(extent) + lost)


def _fill(flags: bytearray, words: range, value: bool) -> None:
    flags[words.start : words.stop] = bytes([value]) * len(words)
