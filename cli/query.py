"""`licet query`."""

import sys
from collections.abc import Iterable
from typing import TYPE_CHECKING, Annotated

import typer

from licet.cli.opening import open_for_reading
from licet.cli.options import CutoffOption, IndexOption, JsonOption, TextColumnOption
from licet.cli.output import counted, note, print_lines, show, table, text
from licet.cli.readings import laid_down, stance_of, triple_of
from licet.indexer.errors import LicetError

if TYPE_CHECKING:
    from rich.text import Text

    from licet.retrieval import Classification
    from licet.retrieval.explanation import Explanation

_LONGEST_QUOTE = 240


def query(
    sentences: Annotated[
        list[str] | None, typer.Argument(metavar="[SENTENCE]...", help="Sentences to classify.")
    ] = None,
    file: Annotated[
        str | None,
        typer.Option(metavar="PATH", help="A table, or one sentence a line; `-` is stdin."),
    ] = None,
    location: IndexOption = None,
    cutoff: CutoffOption = None,
    top: Annotated[int, typer.Option(min=1, help="How many nearest topics to show.")] = 3,
    no_relations: Annotated[
        bool, typer.Option("--no-relations", help="Skip claims and relations, which is faster.")
    ] = False,
    text_column: TextColumnOption = None,
    as_json: JsonOption = False,
) -> None:
    """Find the topic nearest to each sentence, and what it lays down.

    Example: `licet query "You may not reverse engineer the Software."`
    """
    from licet.retrieval import classify

    if not sentences and file is None:
        if sys.stdin.isatty():
            raise LicetError("There is nothing to classify.", "Give a sentence, or --file PATH.")
        file = "-"
    foreign = 0
    with open_for_reading(location) as index:
        cutoff = index.choose_cutoff(cutoff)
        for batch in _batches(sentences or [], file, text_column):
            results = classify(index, batch, cutoff=cutoff, top=top, relations=not no_relations)
            foreign += sum(not result.english for result in results)
            if as_json:
                print_lines(results)
                continue
            from licet.retrieval import explain

            for result, explanation in zip(results, explain(index, results), strict=True):
                _show(result, explanation)
    if foreign:
        note(f"Not in English, and so given no topic: {counted(foreign, 'sentence')}.")


def _batches(sentences: list[str], file: str | None, column: str | None) -> Iterable[list[str]]:
    if sentences:
        yield [sentence.encode(errors="replace").decode() for sentence in sentences]
    if file is not None:
        from licet.indexer.reading.lines import read_lines

        yield from read_lines(file, text_column=column)


def _show(result: "Classification", explanation: "Explanation") -> None:
    rows: list[tuple[Text, Text]] = []

    def add(label: str, value: "Text") -> None:
        rows.append((text((f"  {label}", "dim")), value))

    add("Topic", _verdict(result))
    if further := [each for each in result.nearest if each.topic in result.topics[1:]]:
        add("Also", text(", ".join(f"{each.name} {each.score:.2f}" for each in further)))
    others = [each for each in result.nearest if each.topic not in result.topics]
    if others:
        add("Nearest", text(", ".join(f"{each.name} {each.score:.2f}" for each in others)))
    if result.topic and explanation.matched:
        add("Matched", text(", ".join(explanation.matched)))
    if similar := explanation.similar:
        quote = similar.text[:_LONGEST_QUOTE] + "…" * (len(similar.text) > _LONGEST_QUOTE)
        add("Similar", text(quote, (f" ({similar.document}, line {similar.line})", "dim")))
    for label, line in laid_down(result):
        add(label, line)
    for relation in result.relations:
        topic = f" → {relation.topic} {relation.score:.2f}" if relation.topic else " → no topic"
        add("Relation", stance_of(relation) + ": " + triple_of(relation) + text((topic, "dim")))
    show(text((result.text, "bold")), table(["", ""], rows, header=False), "")


def _verdict(result: "Classification") -> "Text":
    if result.topic and result.name:
        name = (result.name, "bold cyan")
        shown_id = f" ({result.topic})" if result.topic != result.name else ""
        return text(name, f"{shown_id}, score {result.score:.2f}")
    if not result.english:
        reason = "it is not in English"
    elif not result.nearest:
        reason = "it shares no term with any topic"
    else:
        reason = f"its score {result.score:g} is below the cutoff {result.cutoff:g}"
    return text(("No topic", "bold yellow"), f": {reason}")
