"""What the commands that study a corpus share."""

from pathlib import Path
from typing import Annotated

import typer

from licet.cli.output import counted, note_list, note_skipped
from licet.indexer.errors import LicetError
from licet.indexer.records import Document

PathArgument = Annotated[
    Path, typer.Argument(metavar="PATH", help="A document, a folder or a table; `-` is stdin.")
]
CorpusOption = Annotated[
    list[Path] | None,
    typer.Option(metavar="PATH", help="The corpus; may be repeated.", show_default="the index"),
]
LanguageOption = Annotated[
    str, typer.Option(metavar="CODE", help="The language of text and corpus, such as `nl`.")
]


def require_documents(paths: list[Path], text_column: str | None) -> list[Document]:
    """Read the documents, say which were skipped, and fail if there is none."""
    from licet.indexer.reading import Skipped, read_corpus

    skipped: list[Skipped] = []
    documents = list(read_corpus(paths, text_column=text_column, skipped=skipped))
    note_skipped(skipped)
    if not documents:
        raise LicetError(
            f"There is no document in {', '.join(map(str, paths))}.",
            "Give text, Markdown, HTML, PDF, DOCX or RTF files, or a table.",
        )
    return documents


def note_foreign(names: list[str]) -> None:
    note_list(f"Skipped {counted(len(names), 'document')} not in English", names)
