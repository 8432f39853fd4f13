"""Read one file that may hold terms, and match it."""

import os
import pickle
from collections.abc import Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from licet.indexer.building.progress import Progress
from licet.indexer.claims.context import Context, in_context
from licet.indexer.errors import LicetError
from licet.indexer.matching import Leftover, Matching, Rewording, match_sentences
from licet.indexer.reading import limits, split_text
from licet.indexer.reading.content import read_bytes
from licet.indexer.reading.formats.choice import find_format, lay_out
from licet.indexer.reading.layout import Layout
from licet.indexer.reading.sentences import split_layout
from licet.indexer.workers import Workers
from licet.retrieval.scanning.files import Part, TermsFile
from licet.retrieval.scanning.packages.debian import terms_and_holders
from licet.retrieval.scanning.packages.package import as_text
from licet.retrieval.scanning.remarks import keep_remarks
from licet.retrieval.scanning.sections import keep_sections

_Job = tuple[bytes, list[tuple[TermsFile, list[str]]]]  # One text, and the files that hold it.
_SHARED_FROM_BYTES = 1_500_000  # Matching less takes no longer than starting workers does.
_JOBS_AT_ONCE = 16


@dataclass(frozen=True)
class Terms:
    """What one file holds."""

    text: str = ""
    matchings: tuple[Matching, ...] = ()  # Of its running text, and of what stands outside that.
    leftover: tuple[tuple[Leftover, Context], ...] = ()
    holders: tuple[str, ...] = ()
    problem: str = ""  # Why all or some of it went unread.
    remarks: tuple[tuple[Leftover, Context], ...] = ()  # From outside its sections on licensing.


def read_terms(files: Sequence[tuple[TermsFile, list[str]]], progress: Progress) -> list[Terms]:
    """Read files, each with the names of its package. Each distinct text is matched once."""
    found: dict[int, Terms] = {}
    copies: dict[tuple[bytes, Part, str], list[int]] = {}
    for at, (file, _) in enumerate(files):
        try:
            copies.setdefault((_data(file), file.part, Path(file.path).name), []).append(at)
        except LicetError as error:
            found[at] = Terms(problem=error.problem)
    jobs = [(data, [files[at] for at in places]) for (data, _, _), places in copies.items()]
    for places, results in zip(copies.values(), _run(jobs), strict=True):
        found |= zip(places, results, strict=True)
        progress("Matching", len(found), len(files))
    return [found[at] for at in range(len(files))]


def _run(jobs: list[_Job]) -> Iterator[list[Terms]]:
    # Most of a README is only skimmed.
    size = sum(len(data) // (10 if files[0][0].part == "sections" else 1) for data, files in jobs)
    if size < _SHARED_FROM_BYTES or len(jobs) < 2 * _JOBS_AT_ONCE or os.cpu_count() == 1:
        yield from map(_match_copies, jobs)
        return
    with closing(Workers()) as workers:
        batches = (jobs[at : at + _JOBS_AT_ONCE] for at in range(0, len(jobs), _JOBS_AT_ONCE))
        futures = [workers.submit(partial(pickle.dumps, it), _work, pickle.loads) for it in batches]
        for future in futures:
            yield from future.result()


def _work(batch: bytes) -> bytes:
    return pickle.dumps([_match_copies(job) for job in pickle.loads(batch)])


def _match_copies(job: _Job) -> list[Terms]:
    data, files = job
    results, plain = [], None
    for file, names in files:
        try:
            if plain is None or plain.problem:  # A problem names its own file.
                plain = _match(file, data, [])
            has_names = any(_could_be_cleared(it, names) for it, _ in plain.leftover)
            results.append(_match(file, data, names) if has_names else plain)
        except LicetError as error:
            results.append(Terms(problem=error.problem))
    return results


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
    remarks: tuple[tuple[Leftover, Context], ...] = ()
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
        else:
            sections = keep_sections(typed)
            remarks = _remarks(keep_remarks(typed, sections, file.path), file.path)
            if not sections:
                return Terms(remarks=remarks)
            layout, typed = _lay_out_prose(sections, file.path), None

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
            leftover += [(it, contexts[it.index]) for it in found.leftover if _counts(it, file)]
    pages = " and ".join(map(str, layout.unread_pages))
    return Terms(
        ("\n".join(layout.lines) if typed is None else typed).strip("\r\n"),
        tuple(matchings),
        tuple(leftover),
        tuple(holders),
        f"{file.path} has only a picture on page {pages}, which was not read." if pages else "",
        remarks,
    )


def _lay_out_prose(text: str, path: str) -> Layout:
    if path.lower().endswith((".txt", ".rst")):
        return Layout.from_text(text)
    return lay_out(text.encode(errors="replace"), "README.md")


def _remarks(text: str, path: str) -> tuple[tuple[Leftover, Context], ...]:
    sentences = split_layout(_lay_out_prose(text, path)) if text else ()
    return tuple(
        (Leftover("added", at, it, context.heading, (Rewording(0, len(it.text), ""),), ()), context)
        for at, (it, context) in enumerate(zip(sentences, in_context(sentences), strict=True))
    )


def _counts(leftover: Leftover, file: TermsFile) -> bool:
    """A notice file is not where its package's own license is granted, so it withholds none."""
    return leftover.kind != "reserved" or not Path(file.path).name.upper().startswith("NOTICE")
