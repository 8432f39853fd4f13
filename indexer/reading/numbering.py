"""The sections and lists that are open at a point in a document."""

from dataclasses import dataclass

from licet.indexer.reading.markers import Marker, Position

_MAX_DEPTH = 10


@dataclass(slots=True)
class Level:
    """A numbered series or a list, at its latest item."""

    marker: Marker
    position: Position
    indent: int
    lead_in: str
    lower_case: bool  # Whether the latest item starts in lower case.
    titled: bool = False  # Whether the latest item has a title.


class Numbering:
    """Places each marker among the open levels."""

    def __init__(self) -> None:
        self._levels: list[Level] = []
        self._depth = 0  # Deeper levels have been left, but their next marker resumes them.
        self._title: str | None = None
        self.section: str | None = None

    @property
    def lead_in(self) -> str:
        """The lead-in of the innermost open list."""
        return self._levels[self._depth - 1].lead_in if self._depth else ""

    def enter(self, marker: Marker, indent: int, lower_case: bool, lead_in: str | None) -> Level:
        """Start an item. `lead_in` is what introduces it if it turns out to open a list."""
        depth, position = self._place(marker, indent, lower_case, introduced=lead_in is not None)
        if depth < len(self._levels) and self._continues(depth, position, lead_in):
            lead_in = self._levels[depth].lead_in
        elif depth < self._depth:
            lead_in = None  # It would be the end of another list's item.
        level = Level(marker, position, indent, lead_in or "", lower_case)
        self._levels[depth:] = [level]
        self._set_depth(depth + 1)
        return level

    def leave_lists(self, indent: int) -> None:
        """Note a paragraph with no marker: it ends the lists that it is not indented under."""
        depth = self._depth
        while depth:
            level = self._levels[depth - 1]
            if indent > level.indent or level.titled or (level.marker.label and not level.lead_in):
                break
            depth -= 1
        if depth != self._depth:
            self._set_depth(depth)

    def start_titled_section(self, title: str) -> None:
        """Note a heading that has no number."""
        self._title = title.rstrip(".: ")
        for level in self._levels:
            level.lead_in = level.lead_in if level.marker.label else ""
        self._set_depth(0)

    def _continues(self, depth: int, position: Position, lead_in: str | None) -> bool:
        style, place = self._levels[depth].position
        if place == position[1] == 0:  # Bullets have no order by which to resume.
            return style == position[0] and depth < self._depth
        repeated = position[1] == place and depth < self._depth and lead_in is None
        return style == position[0] and (position[1] > place or repeated)

    def _place(
        self, marker: Marker, indent: int, lower_case: bool, *, introduced: bool
    ) -> tuple[int, Position]:
        """Return the depth at which `marker` belongs, and the reading of it that fits there."""
        levels, opening = self._levels, min(marker.positions, key=lambda position: position[1])
        deeper = min(self._depth, _MAX_DEPTH)
        if "." in marker.label:
            return self._depth_of_decimal(marker.label, opening[0]), opening
        if not marker.label:
            return self._depth_of_bullet(opening, indent, introduced), opening
        if introduced and opening[1] == 1:
            return deeper, opening
        fits = [
            (place - level.position[1] == 1, level.indent == indent, level.lower_case == lower_case)
            + (depth, (style, place))
            for depth, level in enumerate(levels)
            for style, place in marker.positions
            if style == level.position[0]
        ]
        if fits:
            is_next, _, _, depth, position = max(fits)
            if is_next:
                return depth, position
            if opening[1] == 1 and depth < self._depth and indent > levels[depth].indent + 1:
                return deeper, opening
            if opening[1] > 1 or position == opening:
                return min(depth, deeper), position
        if opening[0] in ("1", "1§", "I§") and (opening[1] > 1 or opening[0] != "1"):
            return 0, opening
        return deeper, opening

    def _depth_of_decimal(self, label: str, style: str) -> int:
        for depth in reversed(range(len(self._levels))):
            level = self._levels[depth]
            if level.position[0] == style:
                return depth
            if label.startswith(level.marker.label + "."):
                return depth + 1
        return 0

    def _depth_of_bullet(self, position: Position, indent: int, introduced: bool) -> int:
        depth = self._depth
        while depth and not self._levels[depth - 1].marker.label:
            if indent >= self._levels[depth - 1].indent - 1:
                break
            depth, introduced = depth - 1, False
        if not introduced:
            for candidate in reversed(range(depth)):
                level = self._levels[candidate]
                if level.position == position and abs(level.indent - indent) <= 1:
                    return candidate
        return min(depth, _MAX_DEPTH)

    def _set_depth(self, depth: int) -> None:
        self._depth = depth
        section = ""
        for level in self._levels[:depth]:
            label = level.marker.label
            if "." in label or (not section and (label.isdecimal() or label.isupper())):
                section = label
            elif label:
                section += f"({label})"
        if self._title and (not section or section[0] == "("):
            section = f"{self._title} {section}".rstrip()
        self.section = section or None
