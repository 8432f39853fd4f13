"""The English documents of a corpus."""

from collections.abc import Iterator
from pathlib import Path

from licet.indexer.building.progress import Progress
from licet.indexer.errors import LicetError
from licet.indexer.reading import (
    FoundFile,
    Skipped,
    find_files,
    is_table,
    read_found,
    read_reference,
    reference_files,
    require_english,
)
from licet.indexer.reading.corpus import Paths
from licet.indexer.records import Document


class Sources:
    """Files to read. A missing path is an error at once; the rest is read on demand."""

    def __init__(
        self,
        paths: Paths,
        *,
        reference: bool = False,
        lines: bool = False,
        text_column: str | None = None,
        skipped: list[Skipped] | None = None,
    ) -> None:
        self._files = list(find_files(paths))
        self._reference = reference_files() if reference else []
        self._lines, self._text_column = lines, text_column
        self.skipped = [] if skipped is None else skipped

    def documents(self, progress: Progress) -> Iterator[Document]:
        """Yield at least one document, or raise."""
        found = 0
        steps: list[Path | FoundFile] = [*self._reference, *self._files]
        for done, step in enumerate(steps, 1):
            for document in self._read(step):
                found += 1
                yield document
            progress("Reading", done, len(steps))
        if not found:
            reasons = "".join(f" {each.path} {each.reason}." for each in self.skipped[:3])
            raise LicetError(
                f"There is no document to read.{reasons}",
                "Name files or folders that hold English text.",
            )

    def _read(self, step: Path | FoundFile) -> Iterator[Document]:
        if isinstance(step, Path):
            yield from filter(None, [read_reference(step)])
            return
        documents = read_found(step, lines=self._lines, text_column=self._text_column)
        if isinstance(documents, Skipped):
            self.skipped.append(documents)
            return
        for document in documents:
            try:
                require_english(document)
            except LicetError:
                if step.named and not is_table(step.path):
                    raise
                self.skipped.append(Skipped(Path(document.name), "is not in English"))
            else:
                yield document
