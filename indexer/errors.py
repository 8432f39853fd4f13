"""The base class of every expected failure, and the checks that raise it on bad values."""

from collections.abc import Collection


class LicetError(Exception):
    """A failure that the user can put right."""

    def __init__(self, problem: str, remedy: str) -> None:
        # Passing both up lets the error be unpickled after leaving a worker.
        super().__init__(problem, remedy)
        self.problem = problem
        self.remedy = remedy

    def __str__(self) -> str:
        return f"{self.problem} {self.remedy}"


_MOST_LISTED = 12


def require_choice(what: str, value: str, choices: Collection[str], *, see: str = "") -> None:
    """Refuse an unknown name, listing the valid ones or, where they are many, the closest."""
    if value in choices:
        return
    from difflib import get_close_matches

    if len(choices) <= _MOST_LISTED:
        remedy = f"Choose from: {', '.join(choices)}." if choices else "There are none at all."
    else:
        close = get_close_matches(value, choices) or [each for each in choices if value in each][:3]
        remedy = f"Did you mean {' or '.join(map(repr, close))}? {see}" if close else see
    raise LicetError(f"There is no {what} {value!r}.", remedy.strip())


def require_share(what: str, value: float) -> None:
    if not 0 <= value <= 1:  # Also refuses NaN.
        raise LicetError(f"The {what} {value} is out of range.", "Give a number from 0 to 1.")


def require_positive(what: str, value: int) -> None:
    if value < 1:
        raise LicetError(f"The {what} cannot be {value}.", "Give 1 or more.")
