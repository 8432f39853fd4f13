"""What a PDF page shows besides its text layer: pictures, rules, comments and form fields."""

import ctypes
import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import pypdfium2 as pdfium
from pypdfium2 import raw

from licet.indexer.reading.signs import TICKED, UNTICKED

LARGEST_CHECKBOX = 20  # Points.
_THICKEST_RULE = 2.5
_THICKEST_PEN = 8
_TALLEST_COVER = 60
_MAX_SEGMENTS = 400  # A path with more is a drawing.
_MAX_FORM_DEPTH = 15
_MAX_BACKDROPS = 200
_OUTLINED_TEXT = 500  # Segments on a page whose letters were turned into shapes.
_LARGEST_LOGO = 10_000  # Square points.
_BULLET_SIZES = 2, 6
_MOST_SMALL_SHAPES = 2_000
_WHITE, _PALE = 250, 200  # Of 255.
_HANDWRITTEN = (raw.FPDF_ANNOT_INK, raw.FPDF_ANNOT_STAMP, raw.FPDF_ANNOT_LINE)
_BOXES = (raw.FPDF_FORMFIELD_CHECKBOX, raw.FPDF_FORMFIELD_RADIOBUTTON)


class Box(NamedTuple):
    left: float
    bottom: float
    right: float
    top: float

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.top - self.bottom

    def holds(self, other: "Box") -> bool:
        """Whether the other's center is inside."""
        across = 2 * self.left <= other.left + other.right <= 2 * self.right
        return across and 2 * self.bottom <= other.bottom + other.top <= 2 * self.top


class SmallShape(NamedTuple):
    """A small figure, which may be a checkbox or the mark in one."""

    box: Box
    is_closed: bool = False
    is_round: bool = False
    is_hollow: bool = False


@dataclass
class Drawing:
    """Places are in the page's own space."""

    strokes: list[Box] = field(default_factory=list)  # Thin lines, which may strike text out.
    bullets: list[Box] = field(default_factory=list)  # A browser draws them as shapes.
    small: list[SmallShape] = field(default_factory=list)
    struck: list[Box] = field(default_factory=list)  # By annotations.
    hidden: set[int] = field(default_factory=set)  # Addresses of the text objects that don't show.
    # White or black bars, each with the number of text objects that were drawn before it.
    covers: list[tuple[Box, int]] = field(default_factory=list)
    texts: list[Any] = field(default_factory=list)
    filled_in: list[tuple[str, Box]] = field(default_factory=list)
    comments: list[str] = field(default_factory=list)
    pictures: list[Box] = field(default_factory=list)
    shapes: int = 0

    @property
    def pictured(self) -> float:
        return sum(it.width * it.height for it in self.pictures)

    @property
    def may_picture_text(self) -> bool:
        return self.pictured > _LARGEST_LOGO or self.shapes > _OUTLINED_TEXT

    def add_small(self, shape: SmallShape) -> None:
        is_small = max(shape.box.width, shape.box.height) <= LARGEST_CHECKBOX
        if is_small and len(self.small) < _MOST_SMALL_SHAPES:
            self.small.append(shape)


def read_drawing(page: pdfium.PdfPage) -> Drawing:
    """Survey one page."""
    drawing = Drawing()
    backdrops: list[Box] = []
    unpainted: list[tuple[int, Box]] = []
    color = [ctypes.c_uint() for _ in range(4)]

    def lightness(item: Any) -> int:
        """Return the darkest part of the color that fills something, as it shows on white."""
        if not raw.FPDFPageObj_GetFillColor(item, *color):
            return 0
        red, green, blue, opacity = color
        return 255 - (255 - min(red.value, green.value, blue.value)) * opacity.value // 255

    objects = _objects(page.raw, raw.FPDFPage_CountObjects, raw.FPDFPage_GetObject, ())
    for item, kind, matrix in objects:
        if kind == raw.FPDF_PAGEOBJ_TEXT:
            drawing.texts.append(item)
            mode = raw.FPDFTextObj_GetTextRenderMode(item)
            if mode == raw.FPDF_TEXTRENDERMODE_INVISIBLE or (not mode and lightness(item) > _WHITE):
                unpainted.append((address(item), _bounds(item, matrix)))
            continue
        box = _bounds(item, matrix)
        if kind == raw.FPDF_PAGEOBJ_IMAGE:
            is_rule = box.height <= _THICKEST_RULE < box.width
            (drawing.strokes if is_rule else drawing.pictures).append(box)
            drawing.add_small(SmallShape(box))
        elif kind == raw.FPDF_PAGEOBJ_PATH:
            filled, stroked = ctypes.c_int(), ctypes.c_int()
            raw.FPDFPath_GetDrawMode(item, filled, stroked)
            fill = lightness(item) if filled.value else 255
            is_white = fill > _WHITE
            # White shows on the color of a ticked box.
            if not is_white or stroked.value or (backdrops and backdrops[-1].holds(box)):
                is_hollow = bool(stroked.value) and fill > _PALE
                shows = not is_white or bool(stroked.value)
                _add_path(drawing, item, matrix, is_hollow=is_hollow, is_line=shows)
                is_even = abs(box.width - box.height) < 0.5
                if shows and is_even and _BULLET_SIZES[0] < box.width < _BULLET_SIZES[1]:
                    drawing.bullets.append(box)
            is_bar = filled.value and _THICKEST_RULE < box.height < _TALLEST_COVER and not matrix
            if is_bar and len(drawing.covers) < _MAX_BACKDROPS and _covers(item, color):
                drawing.covers.append((box, len(drawing.texts)))
            if is_white:
                continue
        backdrops.append(box)
    # White text shows on a color, and invisible text is what OCR lays over a scan.
    if len(backdrops) <= _MAX_BACKDROPS:
        drawing.hidden = {
            at for at, box in unpainted if not any(_meet(box, it) for it in backdrops)
        }
    for index in range(raw.FPDFPage_GetAnnotCount(page)):
        if annotation := raw.FPDFPage_GetAnnot(page, index):
            _add_annotation(drawing, annotation, page.formenv)
            raw.FPDFPage_CloseAnnot(annotation)
    return drawing


def address(item: Any) -> int:
    return ctypes.cast(item, ctypes.c_void_p).value or 0


_Matrices = tuple[pdfium.PdfMatrix, ...]  # Innermost first.


def _objects(
    holder: Any, count: Callable[..., int], get: Callable[..., Any], matrices: _Matrices
) -> Iterator[tuple[Any, int, _Matrices]]:
    for index in range(count(holder)):
        item = get(holder, index)
        if (kind := raw.FPDFPageObj_GetType(item)) != raw.FPDF_PAGEOBJ_FORM:
            yield item, kind, matrices
        elif len(matrices) < _MAX_FORM_DEPTH:
            inner = (_matrix(item), *matrices)
            yield from _objects(
                item, raw.FPDFFormObj_CountObjects, raw.FPDFFormObj_GetObject, inner
            )


def _matrix(item: Any) -> pdfium.PdfMatrix:
    matrix = raw.FS_MATRIX(1, 0, 0, 1, 0, 0)
    raw.FPDFPageObj_GetMatrix(item, matrix)
    return pdfium.PdfMatrix.from_raw(matrix)


def _placed(box: Box, matrices: _Matrices) -> Box:
    for matrix in matrices:
        box = Box(*matrix.on_rect(*box))
    return box


def _bounds(item: Any, matrices: _Matrices) -> Box:
    sides = [ctypes.c_float() for _ in range(4)]
    raw.FPDFPageObj_GetBounds(item, *sides)
    return _placed(Box(*(side.value for side in sides)), matrices)


def _meet(one: Box, other: Box) -> bool:
    across = one.left <= other.right and other.left <= one.right
    return across and one.bottom <= other.top and other.bottom <= one.top


def _covers(path: Any, color: list[ctypes.c_uint]) -> bool:
    """Whether a filled path is a plain white or black rectangle, and so hides what is under it."""
    is_plain = {part.value for part in color[:3]} in ({0}, {255})
    if (
        not is_plain
        or raw.FPDFPath_CountSegments(path) > 5
        or raw.FPDFPageObj_HasTransparency(path)
    ):
        return False
    clip = raw.FPDFPageObj_GetClipPath(path)
    return not clip or raw.FPDFClipPath_CountPaths(clip) < 1


def _add_path(
    drawing: Drawing, path: Any, matrices: _Matrices, *, is_hollow: bool, is_line: bool
) -> None:
    """Note the parts of a path that are thin lines or small shapes."""
    count = raw.FPDFPath_CountSegments(path)
    drawing.shapes += count * is_line
    parts: list[list[tuple[float, float]]] = []
    x, y = ctypes.c_float(), ctypes.c_float()
    for index in range(count if count <= _MAX_SEGMENTS else 0):
        segment = raw.FPDFPath_GetPathSegment(path, index)
        if not parts or raw.FPDFPathSegment_GetType(segment) == raw.FPDF_SEGMENT_MOVETO:
            parts.append([])
        raw.FPDFPathSegment_GetPoint(segment, x, y)
        parts[-1].append((x.value, y.value))
    matrices = (_matrix(path), *matrices)
    for points in parts:
        xs, ys = zip(*points, strict=True)
        own = _around(xs, ys)
        box = _placed(own, matrices)
        short, long = sorted((box.width, box.height))
        if is_line and short <= _THICKEST_RULE < long:
            drawing.strokes.append(box)
        if 0 < long <= LARGEST_CHECKBOX:
            is_closed = len(points) > 4 and math.dist(points[0], points[-1]) < own.width / 50
            # How near it comes to the corner that it keeps furthest from.
            gap = max(
                min(abs(across - side) + abs(up - level) for across, up in points)
                for side in (own.left, own.right)
                for level in (own.bottom, own.top)
            )
            is_frame = is_closed and gap < 0.4 * own.width
            drawing.add_small(SmallShape(box, is_frame, gap > 0.2 * own.width, is_hollow))


def _add_annotation(drawing: Drawing, annotation: Any, form: Any) -> None:
    if raw.FPDFAnnot_GetFlags(annotation) & raw.FPDF_ANNOT_FLAG_HIDDEN:
        return
    kind, rect = raw.FPDFAnnot_GetSubtype(annotation), raw.FS_RECTF()
    raw.FPDFAnnot_GetRect(annotation, rect)
    box = _around((rect.left, rect.right), (rect.bottom, rect.top))
    contents = _string(raw.FPDFAnnot_GetStringValue, annotation, b"Contents")
    if kind == raw.FPDF_ANNOT_WIDGET:
        drawing.filled_in.append((_field_value(annotation, form), box))
    elif kind == raw.FPDF_ANNOT_FREETEXT:
        drawing.filled_in.append((contents, box))
    elif kind == raw.FPDF_ANNOT_CARET:  # It points up, from under the line, at where words go in.
        drawing.filled_in.append((contents, box._replace(top=box.top + box.height)))
    elif kind not in (raw.FPDF_ANNOT_LINK, raw.FPDF_ANNOT_POPUP):
        drawing.comments.append(contents)
    if kind in _HANDWRITTEN:
        drawing.add_small(SmallShape(box))
        if box.height < min(_THICKEST_PEN, box.width):
            drawing.strokes.append(box)
    if kind == raw.FPDF_ANNOT_STRIKEOUT:
        count, at = raw.FPDFAnnot_CountAttachmentPoints(annotation), raw.FS_QUADPOINTSF()
        drawing.struck += [
            _around((at.x1, at.x2, at.x3, at.x4), (at.y1, at.y2, at.y3, at.y4))
            for index in range(count)
            if raw.FPDFAnnot_GetAttachmentPoints(annotation, index, at)
        ] or [box]


def _around(xs: tuple[float, ...], ys: tuple[float, ...]) -> Box:
    return Box(min(xs), min(ys), max(xs), max(ys))


def _field_value(widget: Any, form: Any) -> str:
    kind = raw.FPDFAnnot_GetFormFieldType(form, widget) if form else -1
    state = _string(raw.FPDFAnnot_GetStringValue, widget, b"AS")
    if kind == raw.FPDF_FORMFIELD_PUSHBUTTON:
        return ""
    if kind in _BOXES or (kind < 0 and state):
        is_ticked = state != "Off" if state else raw.FPDFAnnot_IsChecked(form, widget)
        return TICKED if is_ticked else UNTICKED
    if kind < 0:  # Joining files often loses the list of their fields.
        return _string(raw.FPDFAnnot_GetStringValue, widget, b"V")
    chosen = [
        _string(raw.FPDFAnnot_GetOptionLabel, form, widget, index)
        for index in range(raw.FPDFAnnot_GetOptionCount(form, widget))
        if raw.FPDFAnnot_IsOptionSelected(form, widget, index)
    ]
    return ", ".join(chosen) or _string(raw.FPDFAnnot_GetFormFieldValue, form, widget)


def _string(function: Callable[..., int], *arguments: object) -> str:
    """Call one of the functions that write UTF-16 into a buffer."""
    buffer = (ctypes.c_ushort * (function(*arguments, None, 0) // 2))()
    function(*arguments, buffer, ctypes.sizeof(buffer))
    return bytes(buffer).decode("utf-16-le", errors="replace").rstrip("\0")
