"""Take the words of removed documents out of a model, and leave every other answer as it was."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from licet.indexer.engines.interface import TermVector
from licet.indexer.terms.vocabulary import NAME, NUMBER
from licet.indexer.terms.words import stem_words, words
from licet.indexer.topics.examples import Lessons, catalogue_lessons, off_topic_texts
from licet.indexer.topics.model import HeldOut, Model, Topic


def forget(
    model: Model, documents: Sequence[TermVector], kept: set[str], removed: set[str]
) -> Model:
    """Return the model without the words that neither the `kept` words nor a catalogue hold.

    A forgotten stem leaves a blank, so that term ids and topic documents stay as they are.
    """
    vocabulary, named = model.vocabulary, len(model.named_topics)
    kept = kept.union(words(" ".join([*catalogue_lessons().texts(), *off_topic_texts()])))
    known = {NAME, NUMBER, *stem_words(kept)}
    if model.settings.labels:  # What the labelled rows taught stays, unless they were removed.
        known |= set(vocabulary.stems) - set(stem_words(removed))
        gone = removed - kept
    else:  # An earlier version of a removed document may have taught words of its own.
        worded = map(vocabulary.wording_of, documents[:named])
        taught = {term for document in worded for term in document.terms.tolist()}
        known.update(stem for term in taught for stem in vocabulary.term(term))
        shown = [text for topic in model.topics[named:] for text in (topic.name, *topic.terms)]
        gone = set(words(" ".join(shown))) - kept

    taken = {topic.name.lower() for topic in model.topics}

    def without_gone(topic: Topic, place: int) -> Topic:
        if place < named and not model.settings.labels:
            return topic  # It is described in its catalogue's words.
        terms = tuple(each for each in topic.terms if gone.isdisjoint(words(each)))
        is_safe = place < named or gone.isdisjoint(words(topic.name))
        unused = (it.capitalize() for it in terms if it not in taken)
        name = topic.name if is_safe else next(unused, topic.id)
        taken.add(name.lower())
        return replace(topic, name=name, terms=terms)

    return replace(
        model,
        vocabulary=replace(
            vocabulary,
            stems=[stem if stem in known else "" for stem in vocabulary.stems],
            names=vocabulary.names & kept,
        ),
        topics=tuple(without_gone(topic, place) for place, topic in enumerate(model.topics)),
    )


def forget_rows(
    held_out: HeldOut, documents: Collection[str], kept: set[int], removed: set[int]
) -> HeldOut:
    """Drop the labelled rows that come from removed documents, or hold a sentence of only those.

    The sentences are given by their `text_key`.
    """
    gone = removed - kept
    return {
        key: taught
        for key, taught in held_out.items()
        if not any(row.document in documents for row in taught.rows)
        and gone.isdisjoint(Lessons(examples=taught.rows).covered())
    }
