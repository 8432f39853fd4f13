"""Scan folders and files for packages and their licenses."""

import os
import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from pathlib import Path

from licet.indexer.building.progress import Progress, silent
from licet.indexer.claims.context import Context
from licet.indexer.errors import LicetError
from licet.indexer.matching import Leftover, Matching
from licet.indexer.matching.lookup import load_lookup
from licet.indexer.reading.corpus import Paths, path_list
from licet.indexer.records import Reading, Sentence
from licet.retrieval.scanning.declarations import conclude, is_unexplained
from licet.retrieval.scanning.entries import (
    ChangedWords,
    FoundLicense,
    LeftoverSentence,
    ScanEntry,
    ScannedFile,
    UnreadFile,
)
from licet.retrieval.scanning.files import TermsFile, part_to_read
from licet.retrieval.scanning.packages.package import Package
from licet.retrieval.scanning.remarks import restricts
from licet.retrieval.scanning.terms import Terms, as_leftover, read_terms
from licet.retrieval.scanning.walking import find_packages

_Read = list[tuple[str, Terms]]  # A package's files, by path.
_READ_AT_ONCE = 500
_PACKAGE = r"@?[a-z][a-z\d._/-]*+(?:[@ ]v?\d++\.\d[\w.+-]*+)?"
_PACKAGES = re.compile(rf"{_PACKAGE}(?:, {_PACKAGE})*+")
_LEAST_BUNDLED, _LEAST_LISTED = 3, 5  # Licenses' texts, and lines of packages.


def scan(
    paths: Paths, *, exclude: Iterable[str] = (), skip: Paths = (), progress: Progress = silent
) -> list[ScanEntry]:
    """List the packages under `paths`, and the files of terms that belong to none.

    Paths keep their order, and a folder's contents are sorted. A file or folder below them that
    fits a pattern of `exclude`, as `Path.match` takes it, is left out, as is a file in `skip`. A
    path that does not exist is an error; a file that cannot be read is in its entry's `unread`.
    """
    roots = path_list(paths)
    if not roots:
        raise LicetError("There is nothing to scan.", "Give a license file or a folder.")
    progress("Loading the known licenses", 0, None)
    load_lookup()
    progress("Loading the known licenses", 1, 1)
    packages, read = read_packages(roots, list(exclude), path_list(skip), progress)
    all_terms = [each for files in read for _, each in files]
    contexts = [it for each in all_terms for _, it in (*each.leftover, *each.remarks)]
    readings = _interpret(list(dict.fromkeys(contexts)), progress)
    read = [[(path, _with_remarks(each, readings)) for path, each in files] for files in read]
    named = set(map(str, roots))
    entries = [_entry(*each, readings) for each in zip(packages, read, strict=True)]
    return [
        entry
        for package, entry in zip(packages, entries, strict=True)
        if entry.path in named or _is_listed(package, entry)
    ]


def read_packages(
    roots: list[Path], exclude: list[str], skip: list[Path], progress: Progress
) -> tuple[list[Package], list[_Read]]:
    """Find the packages, and match each one's files."""
    packages = find_packages(roots, exclude, skip)
    read = _read(packages, [[*it.files, *it.headers.values()] for it in packages], progress)
    linked = [list(_linked(*each, exclude)) for each in zip(packages, read, strict=True)]
    more = _read(packages, linked, silent)
    for package, files, others in zip(packages, read, more, strict=True):
        files += (*others, *_unexplained_declarations(package))
    return packages, read


def _read(packages: list[Package], files: list[list[TermsFile]], progress: Progress) -> list[_Read]:
    """`files` has a list for each package."""
    names = map(_names, packages)
    jobs = [(file, own) for own, each in zip(names, files, strict=True) for file in each]
    terms = iter(read_terms(jobs, progress))
    return [[(file.path, next(terms)) for file in each] for each in files]


def _linked(package: Package, files: _Read, exclude: list[str]) -> Iterator[TermsFile]:
    """Yield the package's other documents that its terms link to, as if they lay at its top."""
    known = {os.path.normpath(it.path) for it in package.files if it.part != "remarks"}
    for path, terms in files if package.kind else ():
        for link in terms.links:
            target = Path(os.path.normpath(Path(path).parent / link))
            part = part_to_read(target.name, at_top=True)
            is_inside = target.is_relative_to(os.path.normpath(package.path))
            is_new = str(target) not in known and not any(map(target.match, exclude))
            if part and is_inside and is_new and os.path.isfile(target):  # noqa: PTH113
                known.add(str(target))
                yield TermsFile(str(target), part)


def _names(package: Package) -> list[str]:
    """Return the words of the package's and its authors' names."""
    typed = " ".join([package.name or "", *(re.split("[<(]", it)[0] for it in package.authors)])
    return re.findall(r"[^\W\d_]{2,}", typed.lower())


def _unexplained_declarations(package: Package) -> Iterator[tuple[str, Terms]]:
    for typed in filter(is_unexplained, package.stated):
        text = " ".join(typed.split())
        leftover = as_leftover(Sentence(text), "License")
        yield str(package.manifest), Terms(leftover=((leftover, Context(text, "", "License")),))


def _interpret(contexts: list[Context], progress: Progress) -> dict[Context, Reading]:
    readings: list[Reading] = []
    for first in range(0, len(contexts), _READ_AT_ONCE):
        from licet.indexer.claims import interpret_contexts

        readings += interpret_contexts(contexts[first : first + _READ_AT_ONCE])
        progress("Reading what is left over", len(readings), len(contexts))
    return dict(zip(contexts, readings, strict=True))


def _with_remarks(terms: Terms, readings: Mapping[Context, Reading]) -> Terms:
    found = [it for it in terms.remarks if restricts(readings[it[1]], is_brief=terms.is_brief)]
    if not found:
        return terms
    leftover = sorted([*terms.leftover, *found], key=lambda it: it[0].sentence.line)
    return replace(terms, leftover=tuple(leftover))


def _with_skimmed(terms: Terms, telling: list[Matching]) -> Terms:
    for matching, text in terms.skimmed:
        if any(matching is it for it in telling):
            terms = replace(
                terms,
                text=f"{terms.text}\n\n{text}".lstrip("\n"),
                matchings=(*terms.matchings, matching),
                holders=terms.holders + matching.holders,
            )
    return terms


def _is_listed(package: Package, entry: ScanEntry) -> bool:
    """A README or code that is in no package and says nothing of terms is not worth a row."""
    is_terms = any(it.part == "whole" for it in package.files)
    return bool(package.kind or package.unread or is_terms or entry.files or entry.leftover)


def _entry(package: Package, files: _Read, readings: Mapping[Context, Reading]) -> ScanEntry:
    conclusion = conclude(
        package,
        [(path, it) for path, terms in files for it in terms.matchings],
        [matching for _, terms in files for matching, _ in terms.skimmed],
    )
    files = [(path, _with_skimmed(terms, conclusion.telling)) for path, terms in files]
    scanned: dict[str, ScannedFile] = {}
    for path, terms in files:
        if terms.text:
            matches = tuple(
                FoundLicense(it.license, it.start_line, it.end_line, it.similarity, it.kind)
                for matching in terms.matchings
                for it in matching.matches
            )
            before = scanned.get(path, ScannedFile(path, (), ""))  # METADATA has two parts.
            text = f"{before.text}\n\n{terms.text}".lstrip("\n")
            scanned[path] = ScannedFile(path, before.matches + matches, text)
    problems = [UnreadFile(path, terms.problem) for path, terms in files if terms.problem]
    return ScanEntry(
        package.name,
        package.version,
        package.purl,
        package.path,
        package.manifest,
        package.private,
        conclusion.declared,
        conclusion.found,
        conclusion.combined,
        conclusion.disagrees,
        tuple(scanned.values()),
        tuple(dict.fromkeys(holder for _, terms in files for holder in terms.holders)),
        tuple(
            _sentence(path, leftover, readings[context], is_listed=leftover.sentence in listed)
            for path, terms in files
            for listed in [_listed_packages(terms)]
            for leftover, context in terms.leftover
        ),
        (*package.unread, *problems),
    )


def _listed_packages(terms: Terms) -> set[Sentence]:
    """Return the lines that name packages in a bundle of licenses, if there is a list of them."""
    texts = sum(it.kind == "text" for matching in terms.matchings for it in matching.matches)
    if texts < _LEAST_BUNDLED:
        return set()
    names = {it.sentence for it, _ in terms.leftover if _PACKAGES.fullmatch(it.sentence.text)}
    return names if len(names) >= _LEAST_LISTED else set()


def _sentence(
    path: str, leftover: Leftover, reading: Reading, *, is_listed: bool
) -> LeftoverSentence:
    sentence = leftover.sentence
    is_name = is_listed and not (reading.claims or reading.not_understood)
    return LeftoverSentence(
        path,
        sentence.line,
        sentence.text,
        reading.claims,
        reading.not_understood,
        (reading.harmless or is_name) and leftover.kind == "added",
        leftover.kind,
        sentence.lead_in,
        tuple(
            ChangedWords(sentence.text[it.start : it.end], it.known) for it in leftover.rewordings
        ),
        tuple(dict.fromkeys(match.license for match in leftover.matches)),
    )
