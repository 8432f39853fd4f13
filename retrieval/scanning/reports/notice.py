"""The notices that must go with a product: each package's holders and full texts."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from licet.indexer.matching import License, parse_expression, read_known
from licet.indexer.matching.expressions import same_text
from licet.retrieval.scanning.entries import ScanEntry

_OPENING = "Third-party notices\n\nThis product includes the following software."
_RULE = "=" * 80


def is_notice(path: Path) -> bool:
    """Whether a file was written by `as_notice`, and so may be written again."""
    if not path.is_file():
        return False
    with path.open(encoding="utf-8", errors="replace") as stream:
        return stream.read(len(_OPENING)) == _OPENING


def as_notice(entries: Sequence[ScanEntry]) -> str:
    """Packages whose notices are the same share one section. No path of this machine is in it."""
    sections: dict[str, dict[str, None]] = {}
    lacking: dict[License, None] = {}
    for entry in sorted(entries, key=lambda it: _title(it).lower()):
        missing = list(_without_text(entry))
        lacking |= dict.fromkeys(missing)
        sections.setdefault("\n\n".join(_paragraphs(entry, missing)), {})[_title(entry)] = None
    parts = [_OPENING]
    parts += ["\n".join([_RULE, *titles, _RULE, "", body]) for body, titles in sections.items()]
    parts += [
        "\n".join([_RULE, f"The text of {known.spdx}", _RULE, "", _text(known)])
        for known in sorted(lacking, key=lambda it: it.spdx)
    ]
    return "\n\n".join(parts) + "\n"


def _title(entry: ScanEntry) -> str:
    return " ".join(filter(None, (entry.name, entry.version))) or _last_parts(entry.path, 2)


def _last_parts(path: str, count: int) -> str:
    return "/".join(path.replace("\\", "/").split("/")[-count:])


def _paragraphs(entry: ScanEntry, missing: list[License]) -> Iterator[str]:
    named = str(entry.licenses or entry.declared or "none that is known")
    further = ", with the further terms below" if entry.licenses and entry.unexplained else ""
    yield f"License: {named}{further}"
    texts = {file.text: _last_parts(file.path, 1) for file in reversed(entry.files)}
    shown = " ".join(" ".join(texts).split())
    if holders := [holder for holder in entry.holders if holder not in shown]:
        yield "\n".join(holders)
    for text, name in reversed(texts.items()):
        yield f"--- {name} ---\n\n{text.replace(chr(13), '').rstrip()}"
    if missing:
        yield f"The text of {' and of '.join(it.spdx for it in missing)} is at the end."
    for unread in entry.unread:
        yield f"Its file {_last_parts(unread.path, 1)} could not be read, and is missing here."


def _without_text(entry: ScanEntry) -> Iterator[License]:
    """Yield the licenses that a package names but does not ship."""
    texts = (it.license for file in entry.files for it in file.matches if it.kind == "text")
    shipped = [known for it in filter(None, map(parse_expression, texts)) for known in it.licenses]
    for known in entry.licenses.licenses if entry.licenses else ():
        if not known.is_generic and not any(same_text(known, other) for other in shipped):
            yield known


def _text(known: License) -> str:
    text = read_known(f"{known.key}.LICENSE")
    # LicenseDB has only the notice for an "or later", so the version's own text follows it.
    base = known.key.removesuffix("-plus")
    is_notice = base != known.key and parse_expression(base) is not None
    return f"{text}\n\n{read_known(f'{base}.LICENSE')}" if is_notice else text
