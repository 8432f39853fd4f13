"""The sections and lists that are open at a point in a document."""

from dataclasses import dataclass

from licet.indexer.reading.markers import Marker, Position

_MAX_DEPTH = 10


@dataclass(frozen=True, slots=True)
class Item:
    """What can be seen of a section or list item where it starts."""

    marker: Marker
    indent: int
    lower_case: bool
    introduces: bool  # It ends in a colon.


@dataclass(slots=True)
class Level:
    """A numbered series or a list, at its latest item."""

    item: Item
    position: Position
    lead_in: str
    titled: bool = False  # Whether the latest item has a title.


class Numbering:
    """Places each marker among the open levels."""

    def __init__(self) -> None:
        self._levels: list[Level] = []
        self._depth = 0  # Deeper levels have been left, but their next marker resumes them.
        self._title: str | None = None
        self.section: str | None = None

    def enter(self, item: Item, lead_in: str, *, insists: bool) -> Level:
        """Start an item. `lead_in` is what introduces it if it turns out to open a list.

        A lead-in that `insists` takes over even a list whose numbering runs on.
        """
        depth, position = self._place(item, introduced=bool(lead_in))
        titled = False
        if not insists and depth < len(self._levels) and self._continues(depth, position):
            lead_in, titled = self._levels[depth].lead_in, self._levels[depth].titled
        elif not insists and depth < self._depth and position[1] > 1:
            lead_in = ""  # It belongs to the item before.
        level = Level(item, position, lead_in, titled)
        self._levels[depth:] = [level]
        self._set_depth(depth + 1)
        return level

    def leave_lists(self, indent: int) -> None:
        """Note a paragraph with no marker: it ends the lists that it is not indented under."""
        depth = self._depth
        while depth:
            level = self._levels[depth - 1]
            is_section = level.item.marker.label and (level.titled or not level.lead_in)
            if is_section or indent > level.item.indent:
                break
            depth -= 1
        if depth != self._depth:
            self._set_depth(depth)

    def start_titled_section(self, title: str) -> None:
        """Note a heading that has no number."""
        self._title = title.rstrip(".: ")
        self._set_depth(0)

    def _continues(self, depth: int, position: Position) -> bool:
        style, place = self._levels[depth].position
        # Bullets, and items that are all numbered alike, have no order by which to resume.
        repeated = position[1] == place and depth < self._depth
        return style == position[0] and (position[1] > place or repeated)

    def _place(self, item: Item, *, introduced: bool) -> tuple[int, Position]:
        """Return the depth at which `item` belongs, and the reading of its marker that fits."""
        marker, levels = item.marker, self._levels
        opening = min(marker.positions, key=lambda position: position[1])
        deeper = min(self._depth, _MAX_DEPTH)
        if "." in marker.label:
            return self._depth_of_decimal(marker.label, opening[0]), opening
        if not marker.label:
            return self._depth_of_bullet(item), opening
        fits = [
            (
                place - level.position[1] == 1,
                level.item.indent == item.indent,
                level.item.lower_case == item.lower_case,
                depth,
                (style, place),
            )
            for depth, level in enumerate(levels)
            for style, place in marker.positions
            if style == level.position[0]
        ]
        is_next, _, _, depth, position = max(fits, default=(False, False, False, -1, opening))
        under_colon = self._depth > 0 and levels[self._depth - 1].item.introduces
        if is_next and not (under_colon and opening[1] == 1):  # "(i)" after "(h) You may:".
            return depth, position
        if opening[1] == 1:
            indented = 0 <= depth < self._depth and item.indent > levels[depth].item.indent + 1
            if introduced or indented or position != opening:
                return deeper, opening
        if depth >= 0:
            return min(depth, deeper), position
        is_section = "§" in opening[0] or (opening[0] == "1" and opening[1] > 1 and not introduced)
        return 0 if is_section else deeper, opening

    def _depth_of_decimal(self, label: str, style: str) -> int:
        for depth in reversed(range(len(self._levels))):
            level = self._levels[depth]
            if level.position[0] == style:
                return depth
            if label.startswith(level.item.marker.label + "."):
                return depth + 1
        return 0

    def _depth_of_bullet(self, item: Item) -> int:
        levels, depth = self._levels, self._depth
        while depth and not levels[depth - 1].item.marker.label:
            if item.indent >= levels[depth - 1].item.indent - 1:
                break
            depth -= 1
        alike = [
            candidate
            for candidate, level in enumerate(levels[:depth])
            if level.item.marker == item.marker and abs(level.item.indent - item.indent) <= 1
        ]
        if not alike:
            return min(depth, _MAX_DEPTH)
        # Where the indents were lost, bullets nest under one that ends in a colon, until the next.
        latest = levels[alike[-1]].item
        if item.introduces or (len(alike) > 1 and latest.lower_case and not item.lower_case):
            return alike[0]
        return depth if latest.introduces and alike[-1] == self._depth - 1 else alike[-1]

    def _set_depth(self, depth: int) -> None:
        self._depth = depth
        section = ""
        for level in self._levels[:depth]:
            label = level.item.marker.label
            if "." in label or (not section and (label.isdecimal() or label.isupper())):
                section = label
            elif label:
                section += f"({label})"
        if self._title and (not section or section[0] == "("):
            section = f"{self._title} {section}".rstrip()
        self.section = section or None
