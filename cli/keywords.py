"""`licet keywords` and `licet cloze`."""

from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from licet.cli.corpora import (
    CorpusOption,
    LanguageOption,
    PathArgument,
    note_foreign,
    require_documents,
)
from licet.cli.opening import open_for_reading
from licet.cli.options import IndexOption, JsonOption, TextColumnOption
from licet.cli.output import counted, note, note_skipped, print_json, show, table, text
from licet.indexer.records import Document

if TYPE_CHECKING:
    from licet.indexer.reading import Skipped
    from licet.retrieval.studies.keywords.background import Background

LinesOption = Annotated[
    int | None,
    typer.Option(
        min=1,
        metavar="N",
        help="Cut the corpus into documents of this many lines.",
        show_default="its own documents",
    ),
]
WeightingOption = Annotated[
    Literal["tfidf", "idf", "best"],
    typer.Option(help="`best` adds noun phrases and position to TF-IDF."),
]


@dataclass(frozen=True)
class _Source:
    """Where the background comes from."""

    corpus: list[Path] | None
    location: str | None
    lines_per_document: int | None
    language: str
    text_column: str | None

    def background(self) -> "Background":
        from licet.retrieval.keywords import corpus_background, index_background

        size, language = self.lines_per_document, self.language
        if not self.corpus:
            with open_for_reading(self.location) as index:
                return index_background(index, lines_per_document=size, language=language)
        skipped: list[Skipped] = []
        found = corpus_background(
            self.corpus,
            lines_per_document=size,
            language=language,
            text_column=self.text_column,
            skipped=skipped,
        )
        note_skipped(skipped)
        return found

    def groupings(self) -> "list[tuple[int | None, Background]]":
        from licet.retrieval.keywords import corpus_groupings, index_groupings

        if self.lines_per_document:
            return [(self.lines_per_document, self.background())]
        if self.corpus:
            return corpus_groupings(
                self.corpus, language=self.language, text_column=self.text_column
            )
        with open_for_reading(self.location) as index:
            return index_groupings(index, language=self.language)


def keywords(
    path: PathArgument,
    corpus: CorpusOption = None,
    location: IndexOption = None,
    lines_per_document: LinesOption = None,
    weighting: WeightingOption = "best",
    language: LanguageOption = "en",
    top: Annotated[
        int | None,
        typer.Option(
            min=1, help="The most words to show.", show_default="10, or all with --cutoff"
        ),
    ] = None,
    cutoff: Annotated[
        float | None, typer.Option(min=0, help="The lowest score to show; `--evaluate` fits one.")
    ] = None,
    evaluate: Annotated[
        bool, typer.Option("--evaluate", help="Score against the table's `keywords` column.")
    ] = False,
    text_column: TextColumnOption = None,
    as_json: JsonOption = False,
) -> None:
    """Rank a text's words against a background corpus.

    Example: `licet keywords LICENSE --top 5`
    """
    from licet.retrieval.keywords import find_keywords

    source = _Source(corpus, location, lines_per_document, language, text_column)
    if evaluate:
        _evaluate(path, source, as_json)
        return
    documents = _read_texts(path, language, text_column)
    background = source.background()
    top = top or (10 if cutoff is None else None)
    for document in documents:
        found = find_keywords(
            document, background, weighting=weighting, top=top, cutoff=cutoff or 0.0
        )
        if as_json:
            print_json({"document": document.name, "keywords": found})
        else:
            rows = [(keyword.word, keyword.score) for keyword in found]
            show(text((document.name, "bold")), table(["Word", "Score"], rows), "")


def cloze(
    path: PathArgument,
    gaps: Annotated[
        int, typer.Option("--gaps", "--top", min=1, help="How many words to hide.")
    ] = 10,
    corpus: CorpusOption = None,
    location: IndexOption = None,
    lines_per_document: LinesOption = None,
    weighting: WeightingOption = "best",
    language: LanguageOption = "en",
    text_column: TextColumnOption = None,
    as_json: JsonOption = False,
) -> None:
    """Blank out a text's best words and print the answer key.

    Example: `licet cloze LICENSE --gaps 5`
    """
    from licet.retrieval.keywords import make_cloze

    documents = _read_texts(path, language, text_column)
    background = _Source(corpus, location, lines_per_document, language, text_column).background()
    short = 0
    for document in documents:
        test = make_cloze(document, background, gaps=gaps, weighting=weighting)
        short += len(test.answers) < gaps
        if as_json:
            print_json(test)
        else:
            key = table(["Gap", "Answer"], enumerate(test.answers, 1))
            show(text((test.document, "bold")), test.text, "", key, "")
    if short:
        note(f"There was room for fewer than {counted(gaps, 'gap')} in {counted(short, 'text')}.")


def _read_texts(path: Path, language: str, text_column: str | None) -> list[Document]:
    from licet.retrieval.studies.corpora.languages import find_language
    from licet.retrieval.studies.keywords.usage import in_language

    known = find_language(language)
    foreign: list[str] = []
    documents = in_language(require_documents([path], text_column), known, foreign=foreign)
    note_foreign(foreign)
    return documents


def _evaluate(path: Path, source: _Source, as_json: bool) -> None:
    from licet.retrieval.keywords import evaluate_keywords, read_marked_texts

    texts, unmarked = read_marked_texts(path, text_column=source.text_column)
    if unmarked:
        note(f"Skipped {counted(unmarked, 'row')} with no keyword in the text.")
    scores = evaluate_keywords(texts, source.groupings())
    if as_json:
        print_json({"texts": len(texts), "scores": scores})
        return
    columns = [
        "Lines",
        "Weighting",
        "Top x",
        "Top 10",
        "Top 5",
        "Cutoff",
        "Precision",
        "Recall",
        "F1",
    ]
    rows = [
        (
            row.lines_per_document or "own",
            *(row.weighting, row.top_x, row.top_10, row.top_5),
            *(f"{row.cutoff:.3g}", row.precision, row.recall, row.f1),
        )
        for row in scores
    ]
    show(
        table(columns, rows, title=f"Accuracy on {counted(len(texts), 'text')}"),
        "",
        text(("Lines: lines a background document; own: the corpus's own documents.", "dim")),
        text(("Precision, recall and F1 are the cutoff's, under cross-validation.", "dim")),
    )
