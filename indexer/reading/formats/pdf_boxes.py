"""Checkboxes and radio buttons that a PDF only draws, as a printed or flattened form does."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from licet.indexer.reading.formats.pdf_drawing import LARGEST_CHECKBOX, Box, SmallShape

_SMALLEST = 6  # Points.
_SLACK = 1.5  # By which the ends of a frame's sides may miss each other.
_INNER_EDGE = 0.7  # Of a frame's size. What is smaller inside it is a mark.
_MOST_NEIGHBORS = 40
_MOST_A_PAGE = 200


class Checkbox(NamedTuple):
    box: Box
    is_marked: bool
    is_round: bool
    is_hollow: bool


def find_checkboxes(shapes: list[SmallShape]) -> list[Checkbox]:
    """Return the small frames. Round and solid ones are icons, unless they show a choice."""
    neighbors = _Neighbors(shapes)
    frames = [it for it in shapes if it.is_closed and _could_frame(it.box)]
    frames += [frame for it in shapes if (frame := _frame_on(it.box, neighbors))]
    found: list[Checkbox] = []
    for frame in sorted(frames, key=lambda it: -it.box.width)[: 4 * _MOST_A_PAGE]:
        if not any(it.box.holds(frame.box) for it in found) and len(found) < _MOST_A_PAGE:
            found.append(_checkbox(frame, neighbors.near(frame.box)))
    found = [it for it in found if it.is_hollow or it.is_marked]
    states = {(it.is_round, it.is_marked) for it in found}
    return [
        it
        for it in found
        if (it.is_hollow and not it.is_round) or (it.is_round, not it.is_marked) in states
    ]


class _Neighbors:
    def __init__(self, shapes: list[SmallShape]) -> None:
        self._squares: dict[tuple[float, float], list[SmallShape]] = defaultdict(list)
        for shape in shapes:
            self._squares[self._square(shape.box)].append(shape)

    def near(self, box: Box) -> Iterator[SmallShape]:
        x, y = self._square(box)
        for across in (x - 1, x, x + 1):
            for up in (y - 1, y, y + 1):
                yield from self._squares.get((across, up), [])[:_MOST_NEIGHBORS]

    @staticmethod
    def _square(box: Box) -> tuple[float, float]:
        return box.left // LARGEST_CHECKBOX, box.bottom // LARGEST_CHECKBOX


def _could_frame(box: Box) -> bool:
    short, long = sorted((box.width, box.height))
    return short >= _SMALLEST and long < 1.5 * short


def _frame_on(base: Box, neighbors: _Neighbors) -> SmallShape | None:
    """Return the frame of four separate lines that has this one at its bottom."""
    if base.height > _SLACK or base.width < _SMALLEST:
        return None
    near = [it.box for it in neighbors.near(base)]
    for side in near:
        box = Box(base.left, base.bottom, base.right, side.top)
        if _alike(side, box._replace(right=box.left)) and _could_frame(box):
            others = box._replace(left=box.right), box._replace(bottom=box.top)
            if all(any(_alike(it, other) for it in near) for other in others):
                return SmallShape(box, is_closed=True, is_round=False, is_hollow=True)
    return None


def _alike(one: Box, other: Box) -> bool:
    return all(abs(a - b) <= _SLACK for a, b in zip(one, other, strict=True))


def _checkbox(frame: SmallShape, near: Iterator[SmallShape]) -> Checkbox:
    box, is_marked, is_hollow = frame.box, False, frame.is_hollow
    middle = Box(box.left + _SLACK, box.bottom + _SLACK, box.right - _SLACK, box.top - _SLACK)
    for shape in near:
        if not middle.holds(shape.box):
            continue
        if (
            shape.is_closed
            and _could_frame(shape.box)
            and shape.box.width > _INNER_EDGE * box.width
        ):
            # The same frame again, or the inner edge of one that is painted as a ring.
            is_hollow |= shape.is_hollow or shape.box.width < box.width - _SLACK / 2
        else:
            is_marked = True
    return Checkbox(box, is_marked, frame.is_round, is_hollow)
