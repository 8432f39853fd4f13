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
from licet.indexer.claims.parties import Parties
from licet.indexer.errors import LicetError
from licet.indexer.matching import Leftover, Matching, Rewording, match_sentences
from licet.indexer.reading import limits, split_text
from licet.indexer.reading.content import read_bytes
from licet.indexer.reading.formats.choice import find_format, lay_out
from licet.indexer.reading.layout import Layout
from licet.indexer.reading.sentences import split_layout
from licet.indexer.records import Sentence
from licet.indexer.workers import Workers
from licet.retrieval.scanning.files import LICENSE_AS_DATA, Part, TermsFile
from licet.retrieval.scanning.links import find_links
from licet.retrieval.scanning.packages.debian import terms_and_holders
from licet.retrieval.scanning.packages.package import as_text
from licet.retrieval.scanning.remarks import TextKind, is_all_remarks, keep_remarks, outside, skim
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
    # From what is only skimmed: sentences that may restrict, and licenses with their texts.
    remarks: tuple[tuple[Leftover, Context], ...] = ()
    skimmed: tuple[tuple[Matching, str], ...] = ()
    is_brief: bool = False  # So little was skimmed that all of it is among the remarks.
    links: tuple[str, ...] = ()  # The relative paths that its terms link to.


def read_terms(files: Sequence[tuple[TermsFile, list[str]]], progress: Progress) -> list[Terms]:
    """Read files, each with the names of its package. Each distinct text is matched once."""
    found: dict[int, Terms] = {}
    copies: dict[tuple[bytes, Part, str], list[int]] = {}
    for at, (file, _) in enumerate(files):
        try:
            name = "" if file.part == "header" else Path(file.path).name
            copies.setdefault((_data(file), file.part, name), []).append(at)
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
    if not data.strip():
        return Terms()
    if file.part == "header":
        return _skim(Terms(), Layout.from_text(data.decode(errors="replace")), "header")
    if file.part == "whole" and not LICENSE_AS_DATA.fullmatch(Path(file.path).name):
        layout = lay_out(data, file.path)
        if find_format(data, file.path) != "markdown":
            return _account(file, layout, names)
        typed = as_text(data, file.path)  # A notice should keep its links.
        return replace(_account(file, layout, names, typed), text=typed.strip("\r\n"))
    limits.require_size(file.path, len(data), limits.MAX_TEXT_BYTES)
    typed = as_text(data, file.path)
    if file.part == "whole":
        return _account(file, Layout.from_text(typed), names)
    if file.part == "debian":
        text, holders = terms_and_holders(typed.replace("\r\n", "\n"))
        terms = _account(file, Layout.from_text(text), [*names, *holders])
        return replace(terms, text=typed.strip("\r\n"), holders=(*holders, *terms.holders))
    terms, sections = Terms(), keep_sections(typed) if file.part == "sections" else ""
    if sections:
        terms = _account(file, _lay_out_prose(sections, file.path), names, sections)
    is_short = file.data is None and is_all_remarks(typed, file.path)
    remarks = keep_remarks(outside(typed, sections), keeps_all=is_short)
    if not remarks:
        return terms
    return _skim(terms, _lay_out_prose(remarks, file.path), "short" if is_short else "prose")


def _account(file: TermsFile, layout: Layout, names: list[str], markdown: str = "") -> Terms:
    """Account for every word."""
    links = find_links(markdown)
    for link in links:
        if link.is_to_terms:
            layout.set_aside(link.address, link.line)
    asides = [
        replace(sentence, line=line, page=page, heading=False)
        for text, (line, page) in layout.asides.items()
        for sentence in split_text(text)
    ]
    matchings, leftover = [], []
    for sentences, source in ((split_layout(layout), layout), (asides, None)):
        if sentences:
            matchings.append(found := match_sentences(sentences, names=names, layout=source))
            contexts = in_context(sentences) if found.leftover else []
            if found.licenses and 2 * len(found.leftover) <= len(sentences):
                # These are remarks, and a credit reads oddly with "licensor" for its name.
                contexts = [it._replace(parties=Parties()) for it in contexts]
            counted = (it for it in found.leftover if _counts(it, file))
            leftover += [(it, _to_read(it, contexts[it.index])) for it in counted]
    pages = " and ".join(map(str, layout.unread_pages))
    terms = Terms(
        "\n".join(layout.lines).strip("\r\n"),
        tuple(matchings),
        tuple(leftover),
        tuple(holder for it in matchings for holder in it.holders),
        f"{file.path} has only a picture on page {pages}, which was not read." if pages else "",
        links=tuple(it.address for it in links if it.is_local),
    )
    addresses = Layout()
    for link in links:
        if not link.is_local and not link.is_to_terms:
            addresses.add_paragraph(link.address, link.line)
    return _skim(terms, addresses, "addresses") if addresses.lines else terms


def _to_read(leftover: Leftover, context: Context) -> Context:
    """What runs on after a license's full stop is read alone, or the license would drown it."""
    before, stop, _ = context.text[: leftover.rewordings[0].start].rpartition(". ")
    if leftover.kind == "added" and any(
        it.kind == "text" and it.end == (leftover.index, len(before)) for it in leftover.matches
    ):
        return context._replace(text=context.text.removeprefix(before + stop))
    return context


def _skim(terms: Terms, layout: Layout, kind: TextKind) -> Terms:
    contexts, is_brief, named, changed = skim(layout, kind)
    remarks = [
        (changed.get(it) or as_leftover(it, context.heading), context) for it, context in contexts
    ]
    return replace(
        terms,
        remarks=(*terms.remarks, *remarks),
        skimmed=(*terms.skimmed, *named),
        is_brief=is_brief,
    )


def _lay_out_prose(text: str, path: str) -> Layout:
    if path.lower().endswith((".txt", ".rst")):
        return Layout.from_text(text)
    return lay_out(text.encode(errors="replace"), "README.md")


def as_leftover(sentence: Sentence, heading: str) -> Leftover:
    return Leftover("added", 0, sentence, heading, (Rewording(0, len(sentence.text), ""),), ())


def _counts(leftover: Leftover, file: TermsFile) -> bool:
    """A notice file is not where its package's own license is granted, so it withholds none."""
    return leftover.kind != "reserved" or not Path(file.path).name.upper().startswith("NOTICE")
