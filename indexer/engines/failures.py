"""The failures that every engine reports in the same words."""

from licet.indexer.errors import LicetError


class DamagedIndexError(LicetError):
    """An index that cannot be read, though a new one can replace it."""


def missing(location: str) -> LicetError:
    return LicetError(f"There is no index at {location}.", "Build one with `licet index`.")


def foreign(location: str) -> LicetError:
    return LicetError(
        f"{location} is not a licet index, and holds something else.",
        "Give `--index` a licet index, or a new or empty place for one.",
    )


def damaged(location: str, cause: str) -> DamagedIndexError:
    return DamagedIndexError(
        f"The index at {location} is damaged: {cause}.",
        "Build it again with `licet index --replace`.",
    )


def superseded(location: str) -> LicetError:
    return LicetError(
        f"The index at {location} was rewritten since it was opened.", "Open it again."
    )


def busy(location: str, writer: str = "another process") -> LicetError:
    return LicetError(
        f"The index at {location} is being written by {writer}.", "Try again when it has finished."
    )


def inaccessible(location: str, error: OSError) -> LicetError:
    return LicetError(
        f"Cannot read the index at {location}: {error.strerror}.",
        "Check the path, and that you may read it.",
    )


def outdated(location: str, lack: str, otherwise: str = "") -> LicetError:
    return LicetError(
        f"The index at {location} has an older format, which {lack}.",
        f"Run `licet index --migrate` on it, which keeps its topics, names and cutoff{otherwise}.",
    )
