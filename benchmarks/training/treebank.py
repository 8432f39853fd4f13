"""Files of tagged sentences: a word and its tag on each line, and a blank line after a sentence."""

from pathlib import Path

Labelled = list[tuple[str, str]]


def read_treebank(path: Path) -> list[Labelled]:
    blocks = path.read_text(encoding="utf-8").strip("\n").split("\n\n")
    rows = ([line.partition("\t") for line in block.split("\n")] for block in blocks)
    return [[(word, tag) for word, _, tag in sentence] for sentence in rows]
