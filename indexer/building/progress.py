"""How long work reports where it is."""

from collections.abc import Callable

# Called with a stage's name, the steps done, and their total where it is known.
Progress = Callable[[str, int, int | None], None]


def silent(stage: str, done: int, total: int | None) -> None:
    """Report nothing."""
