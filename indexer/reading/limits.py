"""What reading refuses, and how it says so."""

from pathlib import Path

from licet.indexer.errors import LicetError

MEGABYTE = 1_000_000
MAX_FILE_BYTES = 200 * MEGABYTE  # A table, or a PDF or Word file with its pictures.
MAX_TEXT_BYTES = 20 * MEGABYTE  # One document's text: six times War and Peace.
MAX_UNPACKED_BYTES = 200 * MEGABYTE
MAX_PAGES = 5_000
MAX_FIELDS_A_PAGE = 1_000
MAX_NESTING = 250
MAX_CELLS = 20_000_000


class UnreadableFile(LicetError):
    """A file that gives no text. `reason` reads on from the file's name: "is empty"."""

    def __init__(self, path: Path | str, reason: str, remedy: str) -> None:
        super().__init__(f"{'Standard input' if path == '-' else path} {reason}.", remedy)
        self.args = (path, reason, remedy)  # What unpickling passes back, out of a worker.
        self.path = Path(path)
        self.reason = reason


class UnreadPagesWarning(UserWarning):
    """Some pages of a file are pictures, and the rest was read without them."""


def require_size(path: Path | str, size: int, limit: int, *, what: str = "is") -> None:
    """Refuse a size in bytes that is past `limit`."""
    if size > limit:
        reason = f"{what} over the limit of {limit // MEGABYTE} MB"
        raise UnreadableFile(path, reason, "Split it into smaller files.")


def require_nesting(path: Path | str, depth: int, limit: int = MAX_NESTING) -> None:
    """Refuse markup that is nested deeper than `limit`."""
    if depth > limit:
        reason = f"is nested deeper than the limit of {limit} levels"
        raise UnreadableFile(path, reason, "Save it as plain text.")


def tangled(path: Path | str, kind: str) -> UnreadableFile:
    """Describe a file on which a library's work grows faster than the file."""
    return UnreadableFile(path, f"is too tangled to read as {kind}", "Save it as plain text.")


def damaged(path: Path | str, kind: str, error: Exception) -> UnreadableFile:
    """Translate a format library's complaint."""
    reason = f"cannot be read as {kind} ({str(error).rstrip('.')})"
    return UnreadableFile(path, reason, "Open it and save it again, without a password.")
