"""The row that every benchmark reports."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Figure:
    measure: str
    value: float
    goal: float | None = None
    peer: str = ""  # The best alternative and its figure, such as "BERTopic 0.621".
    lower_is_better: bool = False

    @property
    def missed(self) -> bool:
        if self.goal is None:
            return False
        return self.value > self.goal if self.lower_is_better else self.value < self.goal
