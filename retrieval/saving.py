"""Write results to files: whole or not at all, with users' text kept as text."""

import csv
import os
import secrets
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TextIO

from platformdirs import user_cache_path
from xxhash import xxh3_128_hexdigest

from licet.indexer.engines.embedded.files import seal
from licet.indexer.errors import LicetError
from licet.retrieval.printing import printable

# https://owasp.org/www-community/attacks/CSV_Injection
_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r", "\n", "＝", "＋", "－", "＠")


@contextmanager
def replacing(path: Path | str) -> Iterator[Path]:
    """Yield a new path to write, which takes the place of `path` if the block succeeds."""
    target = Path(path)
    try:
        if target.exists() and not target.is_file():  # A pipe or a device is written in place.
            yield target
            return
        target = target.resolve()
        draft = target.with_name(f".{target.name}.{secrets.token_hex(4)}")
        try:
            yield draft
            if target.exists():
                draft.chmod(target.stat().st_mode)
            draft.replace(target)
            with suppress(OSError):  # Then writing it again takes --force.
                _receipt(target).parent.mkdir(parents=True, exist_ok=True)
                _receipt(target).write_text(seal(target).digest, encoding="ascii")
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise LicetError(
            f"Cannot write {path}: {error.strerror}.", "Check the folder, or give another path."
        ) from error


def require_apart(
    output: Path | str | None, *inputs: Path | str | None, force: bool = False
) -> None:
    """Refuse to write a result over its input or, without `force`, over anyone else's file.

    A file is licet's own for as long as it holds just what licet wrote to that path.
    """
    if output is None or not Path(output).exists():
        return
    for source in filter(None, inputs):
        if Path(source).exists() and os.path.samefile(output, source):  # noqa: PTH121
            raise LicetError(f"Writing {output} would destroy the input.", "Give another path.")
    target = Path(output).resolve()
    if force or not target.is_file() or not target.stat().st_size:
        return
    with suppress(OSError):
        if _receipt(target).read_bytes() == seal(target).digest.encode():
            return
    raise LicetError(
        f"{output} exists, and licet did not write it, or it has been changed since.",
        "Give another path, or --force to replace it.",
    )


def _receipt(target: Path) -> Path:
    """Return the file that holds the hash of what licet last wrote to `target`."""
    return user_cache_path("licet") / "written" / xxh3_128_hexdigest(os.fsencode(target))


def write_csv(stream: TextIO, header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Write rows so that a spreadsheet takes no cell for a formula, nor a terminal for an order."""
    writer = csv.writer(stream)
    writer.writerow(header)
    writer.writerows([_as_text(cell) for cell in row] for row in rows)


def save_csv(path: Path | str, header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    # Without the byte order mark, Excel reads UTF-8 as the local code page.
    with replacing(path) as draft, draft.open("w", encoding="utf-8-sig", newline="") as stream:
        write_csv(stream, header, rows)


def save_page(path: Path | str, package: str, template: str, **values: object) -> None:
    """Fill in an HTML template that lies in `package`. Every value is escaped."""
    from jinja2 import Environment, PackageLoader, StrictUndefined

    environment = Environment(
        loader=PackageLoader(package, "."),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    page = environment.get_template(template).render(values)
    with replacing(path) as draft:
        draft.write_text(page, encoding="utf-8", errors="replace")


def _as_text(cell: object) -> object:
    if not isinstance(cell, str):
        return cell
    return printable(f"'{cell}" if cell.lstrip(" ").startswith(_FORMULA_STARTS) else cell)
