"""Choose the words that a faithful quotation of a verb's clause needs."""

import re
from collections.abc import Iterator

from licet.indexer.records import Span
from licet.indexer.relations.structure import LONGEST_PART, ClauseNode, Verb, Words
from licet.indexer.relations.structure.parts import LONGEST_CLIMB

_BRACKETS = re.compile(r"(?:\(\w{1,5}\)| \([^()]{6,300}\))+")  # After "Section 2", or an aside.


def quoted_words(words: Words, verb: Verb, item: ClauseNode | None) -> list[Span]:
    """Return the verb with its object, and all that governs it. Its conditions come on top."""
    spans = [(verb.start, verb.end if verb.cut else verb.own[1]), verb.shared]
    spans += [(item.start, item.end)] if item else []
    for _ in range(LONGEST_CLIMB):
        lead, clause = verb.lead, verb.lead.clause
        if lead is not verb:
            is_general = lead.word == "do" or words.announces_list(lead.stop)
            spans.append((lead.start, lead.end if is_general else lead.stop - bool(lead.form)))
        if verb.negated and not lead.negated:  # "may copy it but not rent or sell it"
            turn = words.codes.rfind("!", lead.stop, verb.stop)
            spans.append((turn, turn + 1) if turn >= 0 else (lead.end - 1, verb.start))
        if verb.role == "infinitive" and (above := verb.ruler):
            if not verb.governor:  # "Permission to copy is granted"
                return [*spans, (clause.start, lead.start), (above.start, above.end)]
            reach = min(above.cut or lead.start, above.end)
            if verb.follows_noun and verb.trigger >= reach:  # ", and no right to"
                spans.append((max(reach, verb.trigger - 3), lead.start))
        else:
            spans += _opening(words, lead)
            if clause.kind != "complement" or not (above := clause.host):
                break
            reach = min(clause.start, above.stop + 6, above.end)
        spans.append((above.start, reach))
        verb = above
    return spans


def _opening(words: Words, lead: Verb) -> Iterator[Span]:
    """Yield the subject, and the words that open the verb's clause: "if", "in no event"."""
    clause = lead.clause
    opener = clause.kind != "main"
    yield lead.subject
    if clause.head and lead.role != "participle" and lead.subject == clause.head.subject:
        yield clause.antecedent
        start = clause.start - (opener and words.codes[clause.start - 1] in "IUWt")
        yield max(start, clause.head.start - LONGEST_PART), clause.head.start
    if lead.start and words.lower[lead.start - 1] == "nor":
        yield lead.start - 1, lead.start + 1
    if clause.outer and (not clause.outer.head or lead.role == "imperative"):
        yield max(clause.outer.start - opener, 0), clause.outer.list_start


def stretches(words: Words, spans: list[Span]) -> list[Span]:
    """Return the characters of these words, in order. An aside between two of them stays in."""
    runs: list[Span] = []
    for start, end in sorted(spans):
        if runs and start <= runs[-1][1] and start not in words.asides:
            runs[-1] = runs[-1][0], max(end, runs[-1][1])
        elif start < end:
            runs.append((start, end))
    found: list[Span] = []
    for start, end in sorted([words.characters(*run) for run in runs]):
        end = rest.end() if end and (rest := _BRACKETS.match(words.text, end)) else end
        if found and start <= found[-1][1] + 2:  # Only punctuation is between them.
            found[-1] = found[-1][0], max(end, found[-1][1])
        elif start < end:
            found.append((start, end))
    return found
