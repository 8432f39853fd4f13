"""Tagged sentences."""

from collections.abc import Sequence
from dataclasses import dataclass

from licet.indexer.tagging.network import shipped_network
from licet.indexer.tagging.tokens import split_words


@dataclass(frozen=True, slots=True)
class Tagged:
    """A text with its words, punctuation included: `words[i] == text[starts[i]:ends[i]]`."""

    text: str
    words: tuple[str, ...]
    tags: tuple[str, ...]  # Penn Treebank tags.
    starts: tuple[int, ...]
    ends: tuple[int, ...]


def tag(texts: Sequence[str]) -> list[Tagged]:
    """Tag English sentences, in order. Large batches are quickest, and change no tag."""
    tokens = [split_words(text) for text in texts]
    tags = shipped_network().predict([words for words, _, _ in tokens])
    return [
        Tagged(text, words, found, starts, ends)
        for text, (words, starts, ends), found in zip(texts, tokens, tags, strict=True)
    ]
