"""`licet extract`."""

from collections.abc import Iterator
from itertools import groupby
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from licet.cli.options import JsonOption, TextColumnOption
from licet.cli.output import note_skipped, print_lines, show, table, text
from licet.cli.readings import laid_down, stance_of, triple_of

if TYPE_CHECKING:
    from rich.text import Text

    from licet.indexer.extraction import ExtractedSentence
    from licet.indexer.reading import Skipped


def extract(
    paths: Annotated[
        list[Path], typer.Argument(metavar="PATH...", help="Documents or folders; `-` is stdin.")
    ],
    lines: Annotated[bool, typer.Option("--lines", help="Take each line as a sentence.")] = False,
    text_column: TextColumnOption = None,
    as_json: JsonOption = False,
) -> None:
    """Show a document's sentences, claims and relations. Needs no index.

    Example: `licet extract LICENSE`
    """
    from licet.indexer import extract_sentences

    skipped: list[Skipped] = []
    found = extract_sentences(paths, lines=lines, text_column=text_column, skipped=skipped)
    for document, sentences in groupby(found, lambda sentence: sentence.document):
        if as_json:
            print_lines(sentences)
        else:
            rows = [row for sentence in sentences for row in _rows(sentence)]
            show(text((document, "bold")), table(["", ""], rows, header=False), "")
    note_skipped(skipped)


def _rows(sentence: "ExtractedSentence") -> "Iterator[tuple[Text, Text]]":
    yield text(""), text("")
    yield text((f"Line {sentence.line}", "cyan")), text(sentence.text)
    relations = [("Relation", stance_of(it) + ": " + triple_of(it)) for it in sentence.relations]
    for label, line in [*laid_down(sentence), *relations]:
        yield text((f"  {label}", "dim")), line
