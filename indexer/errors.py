"""The base class of every expected failure."""


class LicetError(Exception):
    """A failure that the user can put right."""

    def __init__(self, problem: str, remedy: str) -> None:
        # Passing both up lets the error be unpickled after leaving a worker.
        super().__init__(problem, remedy)
        self.problem = problem
        self.remedy = remedy

    def __str__(self) -> str:
        return f"{self.problem} {self.remedy}"
