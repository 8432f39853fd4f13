"""Labelled examples of named topics: from the catalogue, or from a user's table."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from pathlib import Path

import msgspec
import numpy as np
from numpy.typing import NDArray

from licet.indexer.errors import LicetError
from licet.indexer.reading import TableRow, split_text
from licet.indexer.reading.content import decode, read_bytes
from licet.indexer.topics.corrections import HOW_TO_CORRECT, is_sampled
from licet.indexer.topics.model import Example, Topic, text_key

DISCOVERED_ID = re.compile(r"topic-\d+")


@dataclass(frozen=True)
class Lessons:
    """The named topics to learn, and what to learn them from."""

    topics: tuple[Topic, ...] = ()
    examples: tuple[Example, ...] = ()
    built_in: bool = False  # They include the built-in catalogue.

    def texts(self) -> list[str]:
        return [example.text for example in self.examples]

    def covered(self) -> set[int]:
        """Return the `text_key` of each example, and of each sentence of one."""
        texts = self.texts()
        return set(map(text_key, [*texts, *(it.text for each in texts for it in split_text(each))]))

    def labels(self) -> NDArray[np.bool_]:
        """Return a row for each example and a column for each topic."""
        return np.array([[it.id in each.labels for it in self.topics] for each in self.examples])


class _Entry(msgspec.Struct, forbid_unknown_fields=True):
    examples: list[str] = []
    name: str = ""
    description: str = ""
    group: str = ""


class _Catalogue(msgspec.Struct, forbid_unknown_fields=True):
    topics: dict[str, _Entry]
    other: list[str] = []
    extend: bool = False


@cache
def _built_in() -> _Catalogue:
    data = files(__package__).joinpath("catalogue.toml").read_bytes()
    return msgspec.toml.decode(data, type=_Catalogue)


@cache
def built_in_names() -> dict[str, str]:
    """Leave out the examples, since parsing them would take a tenth of a review's time."""
    text = files(__package__).joinpath("catalogue.toml").read_text(encoding="utf-8")
    bare = re.sub(r"(?m)^\w+ = \[\n(?:[^\]\n].*\n|\n)*\]", "", text)
    topics = msgspec.toml.decode(bare, type=_Catalogue).topics
    return {topic: entry.name for topic, entry in topics.items()}


def off_topic_texts() -> list[str]:
    """Return model-written lines of everyday text, which teach an index what to decline."""
    return files(__package__).joinpath("off_topic.txt").read_text(encoding="utf-8").splitlines()


def catalogue_lessons(path: str | None = None) -> Lessons:
    """Read the built-in catalogue, or a user's, which replaces it unless it sets `extend`."""
    parts = [_built_in()]
    built_in = True
    if path is not None:
        own = _read_catalogue(Path(path))
        # With nothing to reject, a few topics would share out every sentence among them.
        rejected = _Catalogue({}, [] if own.other else _built_in().other)
        parts = [*parts, own] if own.extend else [rejected, own]
        built_in = own.extend
    topics: dict[str, Topic] = {}
    labels: dict[str, list[str]] = {text: [] for part in parts for text in part.other}
    for part in parts:
        for topic_id, entry in part.topics.items():
            known = topics.get(topic_id, Topic(topic_id, topic_id, ()))
            topics[topic_id] = Topic(
                topic_id, entry.name or known.name, (), entry.description or known.description
            )
            for text in entry.examples:
                labels.setdefault(text, []).append(topic_id)
    taught = {label for found in labels.values() for label in found}
    untaught = [topic for topic in topics if topic not in taught]
    if untaught or not topics:
        raise LicetError(
            f"{path} has no examples for {', '.join(untaught) if topics else 'any topic'}.",
            "Give each topic a list of `examples`.",
        )
    examples = tuple(Example(text, tuple(found)) for text, found in labels.items())
    return Lessons(tuple(topics.values()), examples, built_in)


def _read_catalogue(path: Path) -> _Catalogue:
    try:
        catalogue = msgspec.toml.decode(decode(read_bytes(path), path), type=_Catalogue)
    except msgspec.DecodeError as error:
        raise LicetError(
            f"{path} is not a catalogue: {error}.",
            "Write each topic as [topics.ID] with a `name`, a `description` and `examples`.",
        ) from error
    if reserved := [topic for topic in catalogue.topics if DISCOVERED_ID.fullmatch(topic)]:
        raise LicetError(
            f"In {path}, the id {reserved[0]!r} is kept for discovered topics.", "Choose another."
        )
    return catalogue


def table_lessons(rows: Sequence[TableRow], path: str) -> Lessons:
    """Rows that are not labelled teach nothing."""
    if not any(row.labels for row in rows):
        raise no_labels(rows, path)
    return own_lessons(
        [Example(it.text, it.labels, it.doc) for it in rows if it.labels is not None]
    )


def no_labels(rows: Sequence[TableRow], path: str) -> LicetError:
    remedy = "Fill in a `label` column, or name the right one with --label-column."
    is_sample = any(map(is_sampled, rows))
    return LicetError(f"No row of {path} has a label.", HOW_TO_CORRECT if is_sample else remedy)


def own_lessons(examples: Sequence[Example]) -> Lessons:
    """Make a topic of each label."""
    labels = sorted({label for example in examples for label in example.labels})
    return Lessons(tuple(Topic(label, label, ()) for label in labels), tuple(examples))
