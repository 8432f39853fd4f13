"""Turn the verbs of a walked sentence into (argument, relation, argument) claims."""

import re
from collections.abc import Iterator

from licet.indexer.relations import lexicon, objects
from licet.indexer.relations.agents import agent_of
from licet.indexer.relations.claims import Claim
from licet.indexer.relations.conditions import condition_of
from licet.indexer.relations.confidence import Evidence
from licet.indexer.relations.outline import Outline
from licet.indexer.relations.phrases import phrase_of, settle_infinitives
from licet.indexer.relations.placing import actor_words, quoted_words
from licet.indexer.relations.rulings import seeks_permission
from licet.indexer.relations.stance import stance_as_party, stance_of
from licet.indexer.relations.structure import NOWHERE, Clause, Span, Verb

# What ReVerb's "V | V P | V W* P" adds to the verb. Only a light verb takes in a noun.
_PREPOSITION = re.compile(r"(?:R?p?|(?<=[e!])R?J)[Pf](?=.)|p+")
_NOUN_AND_PREPOSITION = re.compile(r"D?J?N[Pf](?=.)")
_DIGRESSION = re.compile(",R?[ng]")


def claims_of(outline: Outline, start: int) -> Iterator[tuple[Verb, Claim]]:
    """Yield the claims made from word `start` on; earlier words are a lead-in."""
    wording = outline.wording
    for verb in outline.verbs:
        stance_of(wording, verb)
    settle_infinitives(outline)
    objects.settle_objects(wording, outline.verbs)
    for verb, item in _speakers(outline, start):
        if claim := _claim(outline, verb, item):
            yield verb, claim


def _speakers(outline: Outline, start: int) -> list[tuple[Verb, Clause | None]]:
    """Return the verbs that make a claim, each with the list item that completes it, if any."""
    wording = outline.wording
    items = [(objects.completed_verb(wording, item), item) for item in outline.items]
    completed = {verb for verb, _ in items}
    offset = wording.starts[start] if start else 0
    has_colon = ":" in wording.codes
    speakers: list[tuple[Verb, Clause | None]] = [
        (verb, None)
        for verb in outline.verbs
        if verb.form and not verb.silent and wording.starts[verb.stop - 1] >= offset
        if verb not in completed and not (has_colon and objects.awaits_list(wording, verb))
    ]
    return speakers + [(verb, item) for verb, item in items if verb and item.start >= start]


def _claim(outline: Outline, verb: Verb, item: Clause | None) -> Claim | None:
    wording, stance = outline.wording, verb.stance or "states"
    if verb.role == "participle" and verb.subject == NOWHERE:
        return None
    subject, relation = phrase_of(wording, verb)
    own, shared = verb.own, verb.shared
    if outline.is_limited:
        own = objects.without_exception(wording, own)
        shared = objects.without_exception(wording, shared)
    if stance == "states" and (end := _DIGRESSION.search(wording.codes, own[0] + 1, own[1])):
        own = own[0], end.start()
    pattern = _NOUN_AND_PREPOSITION if verb.word in lexicon.LIGHT_VERBS else _PREPOSITION
    if tail := pattern.match(wording.codes, own[0], own[1] + (shared != NOWHERE)):
        relation += " " + wording.span(*tail.span())
        own = tail.end(), own[1]

    arg2 = wording.span(*own)
    if shared != NOWHERE:
        arg2 = f"{arg2} {wording.span(*shared)}".strip()
    if item:
        rest = objects.without_exception(wording, (item.start, item.end))
        arg2 = f"{arg2} {wording.span(*rest)}".strip()
    arg2 = arg2 or wording.span(*objects.earlier_object(wording, verb))
    if not arg2 and verb.role == "participle":
        return None
    if fronted := objects.fronted_phrase(wording, verb):
        arg2 = f"{arg2} {fronted}".strip()

    if verb.cut and stance == "may" and verb.word in lexicon.GRANTING:
        stance = "states"  # Each of its acts has a permission of its own.
    as_party = stance_as_party(wording, verb) if verb.modal else None
    if "may" in (stance, as_party) and seeks_permission(wording, verb):
        stance, as_party = "states", None
    return Claim(
        wording.span(*subject),
        relation,
        arg2,
        stance,
        _evidence(outline, verb, subject, own if shared == NOWHERE else shared),
        agent_of(wording, verb, stance),
        condition_of(wording, verb, item) if outline.is_limited or verb.word == "require" else None,
        as_party,
        actor_words(wording, verb, stance),
        (verb.stop - 1, verb.stop),
        (item.start, item.end) if item else (verb.stop - 1, max(verb.own[1], verb.stop)),
        tuple(quoted_words(wording, verb, item)),
    )


def _evidence(outline: Outline, verb: Verb, subject: Span, target: Span) -> Evidence:
    codes, source = outline.codes, verb
    while source.role == "infinitive" and source.governor:
        source = source.governor
    subject_size, object_size = subject[1] - subject[0], target[1] - target[0]
    return Evidence(
        source.role,
        verb.clause.kind,
        verb.form + "e" * verb.passive,
        source.source,
        codes[subject[1] - 1] if subject_size else "",
        subject_size.bit_length() if subject_size < 16 else 5,
        codes[target[0]] if object_size > 0 else "",
        max(object_size, 0).bit_length() if object_size < 16 else 5,
        min(len(outline.verbs), 6),
    )
