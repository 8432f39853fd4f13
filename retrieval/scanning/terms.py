"""Read one file that may hold terms, and match it."""

from dataclasses import dataclass, replace
from pathlib import Path

from licet.indexer.claims.context import Context, in_context
from licet.indexer.errors import LicetError
from licet.indexer.matching import Leftover, Matching, match_sentences
from licet.indexer.reading import limits, split_text
from licet.indexer.reading.content import read_bytes
from licet.indexer.reading.formats.choice import find_format, format_by_name, lay_out
from licet.indexer.reading.layout import Layout
from licet.indexer.reading.sentences import split_layout
from licet.retrieval.scanning.files import Part, TermsFile
from licet.retrieval.scanning.packages.debian import terms_and_holders
from licet.retrieval.scanning.packages.package import as_text
from licet.retrieval.scanning.sections import keep_sections


@dataclass(frozen=True)
class Terms:
    """What one file holds."""

    text: str = ""
    matchings: tuple[Matching, ...] = ()  # Of its running text, and of what stands outside that.
    leftover: tuple[tuple[Leftover, Context], ...] = ()
    holders: tuple[str, ...] = ()
    problem: str = ""  # Why all or some of it went unread.


class TermsReader:
    """Matches each distinct text once."""

    def __init__(self) -> None:
        self._known: dict[tuple[bytes, Part, str | None], Terms] = {}

    def read(self, file: TermsFile, names: list[str]) -> Terms:
        try:
            data = _data(file)
            key = data, file.part, format_by_name(file.path)
            if key not in self._known or self._known[key].problem:
                self._known[key] = _match(file, data, [])
            terms = self._known[key]
            if any(_could_be_cleared(it, names) for it, _ in terms.leftover):
                return _match(file, data, names)
        except LicetError as error:
            return Terms(problem=error.problem)
        return terms


def _data(file: TermsFile) -> bytes:
    if file.data is not None:
        return file.data
    path = Path(file.path)
    return b"" if path.is_file() and not path.stat().st_size else read_bytes(file.path)


def _could_be_cleared(leftover: Leftover, names: list[str]) -> bool:
    text = leftover.sentence.text.lower()
    return any(name in text[it.start : it.end] for it in leftover.rewordings for name in names)


def _match(file: TermsFile, data: bytes, names: list[str]) -> Terms:
    holders: list[str] = []
    typed = None
    if not data.strip():
        return Terms()
    if file.part == "whole":
        layout = lay_out(data, file.path)
        if find_format(data, file.path) == "markdown":  # A notice should keep its links.
            typed = as_text(data, file.path)
    else:
        limits.require_size(file.path, len(data), limits.MAX_TEXT_BYTES)
        typed = as_text(data, file.path)
        if file.part == "debian":
            text, holders = terms_and_holders(typed.replace("\r\n", "\n"))
            layout = Layout.from_text(text)
        elif not (typed := keep_sections(typed)):
            return Terms()
        elif file.path.lower().endswith((".txt", ".rst")):
            layout = Layout.from_text(typed)
        else:
            layout = lay_out(typed.encode(errors="replace"), "README.md")
            typed = None

    asides = [
        replace(sentence, line=line, page=page, heading=False)
        for text, (line, page) in layout.asides.items()
        for sentence in split_text(text)
    ]
    matchings, leftover = [], []
    for sentences, source in ((split_layout(layout), layout), (asides, None)):
        if sentences:
            matchings.append(found := match_sentences(sentences, names=names, layout=source))
            holders += found.holders
            contexts = in_context(sentences) if found.leftover else []
            leftover += [(it, contexts[it.index]) for it in found.leftover]
    pages = " and ".join(map(str, layout.unread_pages))
    return Terms(
        ("\n".join(layout.lines) if typed is None else typed).strip("\r\n"),
        tuple(matchings),
        tuple(leftover),
        tuple(holders),
        f"{file.path} has only a picture on page {pages}, which was not read." if pages else "",
    )
