"""`licet extract`."""

from itertools import groupby
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from licet.cli.options import JsonOption, TextColumnOption
from licet.cli.output import note_skipped, print_lines, show, table, text
from licet.cli.relations import stance_of, triple_of

if TYPE_CHECKING:
    from rich.text import Text

    from licet.indexer import ExtractedSentence, Skipped


def extract(
    paths: Annotated[
        list[Path], typer.Argument(metavar="PATH...", help="Documents or folders; `-` is stdin.")
    ],
    lines: Annotated[bool, typer.Option("--lines", help="Take each line as a sentence.")] = False,
    text_column: TextColumnOption = None,
    as_json: JsonOption = False,
) -> None:
    """Show a document's sentences and relations. Needs no index.

    Example: `licet extract LICENSE`
    """
    from licet.indexer import extract_sentences

    skipped: list[Skipped] = []
    found = extract_sentences(paths, lines=lines, text_column=text_column, skipped=skipped)
    for document, sentences in groupby(found, lambda sentence: sentence.document):
        if as_json:
            print_lines(sentences)
        else:
            rows = [(sentence.line, _with_relations(sentence)) for sentence in sentences]
            show(text((document, "bold")), table(["Line", "Sentence and relations"], rows), "")
    note_skipped(skipped)


def _with_relations(sentence: "ExtractedSentence") -> "Text":
    result = text(sentence.text)
    for relation in sentence.relations:
        result.append(text("\n  • ") + stance_of(relation) + ": " + triple_of(relation))
    return result
