"""Which files can hold terms, going by their names."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from pathlib import PurePosixPath
from typing import Literal

from licet.indexer.reading.formats.choice import format_by_name
from licet.indexer.reading.vocabulary import word_set

# All of a file, its sections on licensing and its remarks, its remarks alone, a comment at the top
# of source code, or Debian's format for copyright files.
Part = Literal["whole", "sections", "remarks", "header", "debian"]

LICENSE_AS_DATA = re.compile(r"(?i)licen[cs]e\.(?:json|ya?ml|toml|xml)")

FOREIGN_LICENSE = word_set("""
    lizenz licencia licenza licenca licença licentie licencja lisenssi лицензия ліцензія 许可 许可证
    授權 ライセンス 라이선스 라이센스
""")

_LICENSE = re.compile(
    r"(?i)(?<![a-z])(?:un)?licen[cs](?:es?|ing)(?![a-z])|copying|(?<![a-z])eula(?![a-z])"
    r"|third[-_ ]?party[-_ ]?(?:notice|licen|terms)|3rd[-_ ]?party"
    rf"|^(?:{'|'.join(FOREIGN_LICENSE)})|^(?:terms|legal)\.(?:md|txt)$"
)
# Deep in a package, a file with one of these in lower case is a page of its manual or a test's.
_TERMS = re.compile(
    r"(?i)(?<![a-z])(?:copyrights?|notices?|patents?|terms|tos|legal|agreements?|conditions"
    r"|restrictions?|commercial|noncommercial|proprietary|disclaimers?|trademarks?|addendum|rider"
    r"|aup|acceptable[-_ ]?use|(?:use|usage)[-_ ]?policy|commons[-_ ]?clause|third[-_ ]?party"
    r"|amendments?|supplement(?:al)?|ethics|ethical|pricing|^policy|^exceptions?\.txt"
    r"|attributions?|[al]?gpl|gfdl|mpl|ofl|cc0|cc[-_]by)(?:v?\d+)?(?![a-z])"
    r"|^(?:mit|bsd|isc|apache|artistic)(?:[-_.\d]+(?:clause)?)?(?:\.txt|\.md)?$"
)
_CAMEL_CASE = re.compile(r"(?<=[a-z])(?=[A-Z])")
_LICENSE_FOLDERS = word_set("license licenses licence licences legal")
# These are mostly about something else, but may have a section on licensing.
_ASIDE_FROM_TERMS = re.compile(r"(?i)(?:readme|authors?|contributors|credits|thanks|maintainers)\b")
# What Python's packaging tools write. The metadata is read as a manifest.
_PACKAGING = word_set("METADATA PKG-INFO RECORD WHEEL INSTALLER REQUESTED")
_HISTORY = re.compile(r"(?i)change|history|news|release|contributing")
_PROSE = word_set(".txt .text .md .markdown .mdown .mkd .rst .adoc")
_PROSE_SUFFIXES = tuple(_PROSE)
_DOCUMENTS = _PROSE | word_set(".html .htm .xhtml .pdf .docx .rtf .doc .odt .pages .wpd .license")
_PICTURES = word_set(".png .jpg .jpeg .gif .tif .tiff .webp .bmp")
_MORE_SOURCE = word_set(".coffee .cts .flow .less .mts .svelte .vue")
_NOT_TEXT = _PICTURES | word_set("""
    .7z .a .bin .bz2 .class .csv .dat .db .dll .dylib .exe .gz .ico .in .j2 .jar .jinja .jmod .json
    .jsonl .lock .map .mo .node .o .po .pyc .pyd .pyo .rule .snap .so .svg .tar .tgz .tmpl .tsv .ttf
    .wasm .whl .woff .woff2 .xz .zip
""")


@dataclass(frozen=True)
class TermsFile:
    path: str
    part: Part = "whole"
    data: bytes | None = None  # Of what is not a file of its own, such as a member of an archive.


def is_source(name: str) -> bool:
    """Whether it is code, which is read for its header alone."""
    return _is_source_suffix(name[name.rfind(".") :]) and not LICENSE_AS_DATA.fullmatch(name)


@lru_cache(256)
def _is_source_suffix(suffix: str) -> bool:
    return suffix in _MORE_SOURCE or format_by_name(f"a{suffix}") == "source"


def is_named_for_terms(name: str) -> bool:
    """Whether a page has a name such as "terms" or "pricing"."""
    return bool(_TERMS.search(name)) or name.lower().startswith("eula")


def is_manual(name: str, beside: Iterable[str]) -> bool:
    """Whether prose in no package, below the top, is no README and has no license beside it."""
    return not _ASIDE_FROM_TERMS.match(name) and not any(map(_LICENSE.match, beside))


def part_to_read(path: str, *, at_top: bool) -> Part | None:
    """Say what to read of a file, if anything. `path` starts at its package's folder.

    `at_top` is for a file beside its package's manifest, or in no package.
    """
    folder, _, name = path.rpartition("/")
    words = _CAMEL_CASE.sub(" ", name)
    is_license = _LICENSE.search(words)
    in_folder = not _LICENSE_FOLDERS.isdisjoint(folder.lower().split("/"))
    if name.startswith((".", "~$")):
        return None
    if not (at_top or is_license or in_folder or name[:3].isupper()):
        return "remarks" if name.endswith(_PROSE_SUFFIXES) and _TERMS.search(words) else None
    if LICENSE_AS_DATA.fullmatch(name) and (at_top or name[:3].isupper()):
        return "whole"
    suffix = PurePosixPath(name).suffix.lower()
    if suffix in _NOT_TEXT or is_source(name):
        # A picture of a license is reported as unreadable.
        return "whole" if suffix in _PICTURES and at_top and name.startswith("LICEN") else None
    is_document = not suffix or suffix in _DOCUMENTS or suffix[1].isdigit()
    if is_license and (is_document or is_license.start() == 0):
        return "whole"
    if _HISTORY.match(name) or name in _PACKAGING:
        return None
    is_prose = not suffix or suffix in _PROSE
    if _ASIDE_FROM_TERMS.match(name):
        return "sections" if is_prose and (at_top or in_folder) else None
    if (is_document or name[:3].isupper()) and (in_folder or _TERMS.search(words)):
        return "whole"
    return "sections" if at_top and is_prose and (suffix or name.isupper()) else None
