"""Where a triple stands in its sentence."""

from collections.abc import Iterable
from typing import NamedTuple

from licet.indexer.records import Sentence, Span, Stance
from licet.indexer.relations import lexicon
from licet.indexer.relations.actors import actor_at
from licet.indexer.relations.agents import grantee_span
from licet.indexer.relations.conditions import condition_spans
from licet.indexer.relations.stance import BINDING, governing_verb
from licet.indexer.relations.structure import NOWHERE, Clause, Verb
from licet.indexer.relations.wording import LONGEST_PART, Wording

LONGEST_LEAD_IN = 1200  # In characters, counted from its end.
_JOINT = ": (a) "


class Triple(NamedTuple):
    """An (argument, relation, argument) triple, with its mood and its place in the sentence."""

    arg1: str
    relation: str
    arg2: str
    confidence: float
    stance: Stance
    condition: str | None
    actor: str  # Who may or must act, as written; empty if nobody is named.
    verb: Span  # In the sentence's text; (0, 0) if it stands in the lead-in.
    extent: Span  # From the verb to the end of its own object.
    quote: tuple[Span, ...]  # In the lead-ins and the text, joined by spaces.


class InlineList:
    """An item behind its lead-ins, so that it reads as the first item of an inline list."""

    def __init__(self, sentence: Sentence) -> None:
        whole = f"{sentence.lead_in} {sentence.text}"
        lead_ins = sentence.lead_in[-LONGEST_LEAD_IN:].split("\n") if sentence.lead_in else []
        place = max(len(sentence.lead_in) - LONGEST_LEAD_IN, 0) - len(whole) + len(whole.lstrip())
        self._pieces = []
        self.text = ""
        for words in lead_ins:
            kept = words.rstrip(" .:;,-–—")
            self._pieces.append((len(self.text), len(self.text) + len(kept), place))
            self.text += kept + _JOINT
            place += len(words) + 1
        self.offset = len(self.text)
        self.text += sentence.text
        self._pieces.append((self.offset, len(self.text), place + (not lead_ins)))

    def in_item(self, span: Span) -> Span:
        start, end = span
        return (max(start - self.offset, 0), end - self.offset) if end > self.offset else NOWHERE

    def in_whole(self, span: Span) -> Span:
        ends = [
            at - first + place
            for first, last, place in self._pieces
            if span[0] < last and span[1] > first
            for at in (max(span[0], first), min(span[1], last))
        ]
        return (ends[0], ends[-1]) if ends else NOWHERE


def in_characters(wording: Wording, spans: Iterable[Span]) -> list[Span]:
    """Return the stretches of text that these runs of words cover, in order."""
    stretches: list[Span] = []
    for start, end in sorted(filter(None, (_trimmed(wording, *span) for span in spans))):
        if stretches and not any(map(str.isalnum, wording.text[stretches[-1][1] : start][:40])):
            start, earlier = stretches.pop()
            end = max(end, earlier)
        stretches.append((start, end))
    return stretches


def _trimmed(wording: Wording, start: int, end: int) -> Span | None:
    codes = wording.codes[start:end].partition("(")[0]
    kept = len(codes.strip(",;:.-&L"))
    start += len(codes) - len(codes.lstrip(",;:.-&L"))
    return (wording.starts[start], wording.ends[start + kept - 1]) if kept else None


def quoted_words(wording: Wording, verb: Verb, item: Clause | None) -> list[Span]:
    spans = [(verb.start, verb.stop), verb.own, verb.shared, *condition_spans(wording, verb, item)]
    if item:
        spans.append((item.start, item.end))
    while True:
        lead = verb.lead
        if lead is not verb:
            spans.append((lead.start, lead.stop - bool(lead.form)))
        governor = governing_verb(verb) if verb.role == "infinitive" else None
        if not governor or not verb.governor:
            break
        spans.append((governor.start, min(lead.start, governor.end)))
        verb = governor
    if governor:
        spans.append((governor.subject[0], governor.end))
    if lead is lead.clause.head and lead.clause.kind == "main":
        spans.append((max(lead.clause.start, lead.start - LONGEST_PART), lead.start))
    return [*spans, verb.subject]


def actor_words(wording: Wording, verb: Verb, stance: Stance) -> Span:
    if stance not in BINDING:
        return NOWHERE if verb.passive else verb.subject
    if verb.passive and wording.lower[verb.stop : verb.stop + 1] == ["by"]:
        return verb.stop + 1, min(verb.end, verb.stop + 6)
    if verb.passive and not actor_at(wording, verb.subject).is_person:
        return NOWHERE
    while verb.role == "infinitive" and (governor := governing_verb(verb)):
        if governor.word in lexicon.GRANTING and governor.stance != "must-not":
            return grantee_span(wording, governor)
        has_object = verb.trigger == governor.stop - 1 and verb.lead.start > governor.stop
        if has_object and not governor.passive and not governor.modal:
            return governor.stop, verb.lead.start
        if not verb.governor:
            return NOWHERE
        verb = governor
    if verb.word in lexicon.GRANTING and stance == "may" and not verb.modal:
        return grantee_span(wording, verb)
    return verb.subject
