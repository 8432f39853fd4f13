"""`licet lsa similar`, `extremes` and `summarize`."""

from itertools import groupby
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from licet.cli.corpora import CorpusOption, LanguageOption, PathArgument, require_documents
from licet.cli.opening import open_for_reading
from licet.cli.options import IndexOption, JsonOption, TextColumnOption
from licet.cli.output import counted, note, print_json, print_lines, show, table, text
from licet.indexer.errors import LicetError

if TYPE_CHECKING:
    from licet.retrieval.studies.lsa.space import Space

app = typer.Typer(
    name="lsa",
    no_args_is_help=True,
    help="Latent Semantic Analysis of a corpus.\n\nExample: `licet lsa similar patent`",
)

_DEFAULT_DIMENSIONS = 300
DimensionsOption = Annotated[
    int, typer.Option(min=0, metavar="K", help="How many to keep; 0 means unreduced.")
]
MinCountOption = Annotated[
    int | None,
    typer.Option(
        min=1,
        metavar="N",
        help="Leave out words that are in fewer paragraphs.",
        show_default="grows with the corpus",
    ),
]


@app.command()
def similar(
    words: Annotated[list[str], typer.Argument(metavar="WORD...", help="Words of the corpus.")],
    corpus: CorpusOption = None,
    location: IndexOption = None,
    dimensions: Annotated[
        list[str] | None,
        typer.Option(
            metavar="K",
            help="How many to keep; 0 means unreduced. Give `0,50,300` to compare several.",
            show_default=str(_DEFAULT_DIMENSIONS),
        ),
    ] = None,
    top: Annotated[int, typer.Option(min=1, help="The most neighbors to show.")] = 10,
    min_count: MinCountOption = None,
    language: LanguageOption = "en",
    text_column: TextColumnOption = None,
    as_json: JsonOption = False,
) -> None:
    """Find the words that are used most like a word.

    Example: `licet lsa similar patent --dimensions 0,50,300`
    """
    from licet.retrieval.lsa import similar_words

    sizes = _parse_dimensions(dimensions or [str(_DEFAULT_DIMENSIONS)])
    space = _space(corpus, location, max(sizes), language, text_column)
    by_size = [
        similar_words(space, words, dimensions=size, top=top, min_count=min_count) for size in sizes
    ]
    for found in zip(*by_size, strict=True):
        if as_json:
            print_lines(found)
            continue
        columns = [name for each in found for name in (_size_name(each.dimensions), "Cosine")]
        rows = [
            [cell for one in rank for cell in (one.word, one.cosine)]
            for rank in zip(*(each.neighbours for each in found), strict=True)
        ]
        show(text((found[0].word, "bold")), table(columns, rows), "")


@app.command()
def extremes(
    corpus: CorpusOption = None,
    location: IndexOption = None,
    dimensions: DimensionsOption = _DEFAULT_DIMENSIONS,
    top: Annotated[int, typer.Option(min=1, help="The length of each list.")] = 10,
    min_count: MinCountOption = None,
    language: LanguageOption = "en",
    text_column: TextColumnOption = None,
    as_json: JsonOption = False,
) -> None:
    """Show the commonest words, and the most and least similar pairs of words.

    Example: `licet lsa extremes --corpus novel.txt --top 5`
    """
    from licet.retrieval.lsa import find_extremes

    space = _space(corpus, location, dimensions, language, text_column)
    found = find_extremes(space, dimensions=dimensions, top=top, min_count=min_count)
    if as_json:
        print_json(found)
        return
    show(table(["Commonest", "Count"], [(one.word, one.count) for one in found.commonest]), "")
    for name, pairs in ("Most similar", found.most_similar), ("Least similar", found.least_similar):
        rows = [(f"{pair.first}, {pair.second}", pair.cosine) for pair in pairs]
        show(table([name, "Cosine"], rows), "")
    compared = f"Every pair of {counted(found.words_compared, 'word')}"
    show(text((f"{compared}; {_size_name(found.dimensions).lower()}.", "dim")))


@app.command()
def summarize(
    path: PathArgument,
    corpus: CorpusOption = None,
    location: IndexOption = None,
    dimensions: DimensionsOption = _DEFAULT_DIMENSIONS,
    top: Annotated[int, typer.Option(min=1, help="The most words for a paragraph.")] = 3,
    language: LanguageOption = "en",
    text_column: TextColumnOption = None,
    as_json: JsonOption = False,
) -> None:
    """Give each paragraph's best words, and the sentences that hold them.

    Example: `licet lsa summarize LICENSE`
    """
    from licet.retrieval import lsa

    documents = require_documents([path], text_column)
    space = _space(corpus, location, dimensions, language, text_column)
    found = list(lsa.summarize(space, documents, dimensions=dimensions, top=top))
    if not found:
        note(f"No paragraph of {path} has a word of the corpus.")
    if as_json:
        print_lines(found)
        return
    for document, summaries in groupby(found, lambda summary: summary.document):
        rows = [
            (one.line, text((", ".join(one.words), "cyan"), "\n", " … ".join(one.sentences)))
            for one in summaries
        ]
        show(text((document, "bold")), table(["Line", "Best words and their sentences"], rows), "")


def _space(
    corpus: list[Path] | None,
    location: str | None,
    dimensions: int,
    language: str,
    text_column: str | None,
) -> "Space":
    from licet.retrieval.lsa import build_space, index_space

    if corpus:
        documents = require_documents(corpus, text_column)
        return build_space(documents, dimensions=dimensions, language=language)
    with open_for_reading(location) as index:
        return index_space(index, dimensions=dimensions, language=language)


def _parse_dimensions(given: list[str]) -> list[int]:
    parts = " ".join(given).replace(",", " ").split()
    if not parts or not all(part.isdecimal() and len(part) < 10 for part in parts):
        raise LicetError(
            f"--dimensions cannot be {','.join(given)!r}.", "Give whole numbers, as in 0,50,300."
        )
    return list(dict.fromkeys(map(int, parts)))


def _size_name(dimensions: int) -> str:
    return counted(dimensions, "dimension") if dimensions else "Unreduced"
