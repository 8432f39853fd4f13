"""Turn the verbs of a walked sentence into triples."""

import re
from collections.abc import Iterator

from licet.indexer.records import Span
from licet.indexer.relations.structure import LONGEST_PART, NOWHERE, ClauseNode, Verb, Words
from licet.indexer.relations.structure.outline import Outline
from licet.indexer.relations.triples import objects
from licet.indexer.relations.triples.actors import actor_of
from licet.indexer.relations.triples.conditions import conditions_of
from licet.indexer.relations.triples.phrases import phrase_of, settle_infinitive
from licet.indexer.relations.triples.quotes import quoted_words
from licet.indexer.relations.triples.sketches import Shape, Sketch
from licet.indexer.relations.triples.stance import stance_of

# What ReVerb's "V | V P | V W* P" adds to the verb. Only a light verb takes in a noun.
_PREPOSITION = re.compile(r"(?:R?p?|(?<=[e!])R?J)[Pf](?=.)|p+")
_NOUN_AND_PREPOSITION = re.compile(r"D?J?N[Pf](?=.)")
_DIGRESSION = re.compile(",R?[ng]")
_BUT_NOT = re.compile(r"&!(?=[PfDJNZ])[PfDJR&,]{0,9}[NZg]*")


def sketches_of(outline: Outline, start: int) -> Iterator[Sketch]:
    """Yield the triples of the verbs from word `start` on; earlier words are a lead-in."""
    words = outline.words
    for verb in outline.verbs:
        stance_of(words, verb)
        if verb.role == "infinitive":
            settle_infinitive(words, verb)
    objects.settle_objects(words, outline.verbs)
    for verb, item in _speakers(outline, start):
        if sketch := _sketch(outline, verb, item):
            yield sketch
            if sketch.stance == "may" and (turn := _BUT_NOT.search(words.codes, *verb.own)):
                yield _excepted(words, verb, sketch, turn)


def _speakers(outline: Outline, start: int) -> list[tuple[Verb, ClauseNode | None]]:
    """Return the verbs that have a triple, each with the list item that completes it, if any."""
    words = outline.words
    items = [(objects.completed_verb(words, item), item) for item in outline.items]
    completed = {verb for verb, _ in items}
    offset = words.starts[start] if start else 0
    speakers: list[tuple[Verb, ClauseNode | None]] = [
        (verb, None)
        for verb in outline.verbs
        if verb.form and not verb.silent and words.starts[verb.stop - 1] >= offset
        if verb not in completed and not objects.awaits_list(words, verb)
    ]
    return speakers + [(verb, item) for verb, item in items if verb and item.start >= start]


def _sketch(outline: Outline, verb: Verb, item: ClauseNode | None) -> Sketch | None:
    words = outline.words
    if verb.role == "participle" and verb.subject == NOWHERE:
        return None
    subject, relation = phrase_of(words, verb)
    own, shared = verb.own, verb.shared
    if outline.is_limited:
        own = objects.without_exception(words, own)
        shared = objects.without_exception(words, shared)
    end = own[1]
    if verb.stance == "states" and (
        turn := _DIGRESSION.search(words.codes, own[0] + 1, min(end, own[0] + LONGEST_PART))
    ):
        own = own[0], turn.start()
    pattern = _NOUN_AND_PREPOSITION if verb.word in ("make", "take") else _PREPOSITION
    if tail := pattern.match(words.codes, own[0], own[1] + (shared != NOWHERE)):
        relation += " " + words.span(*tail.span())
        own = tail.end(), own[1]
    rest = objects.without_exception(words, (item.start, item.end)) if item else NOWHERE
    arg2 = " ".join(filter(None, [words.span(*each) for each in (own, shared, rest) if each[1]]))
    arg2 = arg2 or words.span(*objects.earlier_object(words, verb))
    if not arg2 and verb.role == "participle":
        return None
    main = verb.start + len(words.codes[verb.start : verb.stop].rstrip("R!")) - 1
    conditions = conditions_of(words, verb, item) if outline.is_limited else []
    return Sketch(
        (words.span(*subject), relation, f"{arg2} {objects.fronted_phrase(words, verb)}".strip()),
        verb.stance or "states",
        _shape(outline, verb, subject, own if shared == NOWHERE else shared),
        main,
        (main, max(end, rest[1], verb.stop)),
        quoted_words(words, verb, item) + conditions,
        actor_of(words, verb),
        "; ".join(filter(None, [words.span(*each) for each in conditions])) or None,
    )


def _excepted(words: Words, verb: Verb, may: Sketch, turn: re.Match[str]) -> Sketch:
    """Return the ban in "may use it at home but not for profit", whose verb is left unsaid."""
    relation = f"may not {'be ' * verb.passive}{words.word(verb.stop - 1)}"
    parts = may.parts[0], relation, words.span(turn.start() + 2, verb.own[1])
    extent = turn.start(), verb.own[1]
    return Sketch(parts, "must-not", may.shape, turn.end() - 1, extent, may.quote, may.actor)


def _shape(outline: Outline, verb: Verb, subject: Span, target: Span) -> Shape:
    codes, source = outline.codes, verb
    while source.role == "infinitive" and source.governor:
        source = source.governor
    subject_size, object_size = subject[1] - subject[0], target[1] - target[0]
    return Shape(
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
