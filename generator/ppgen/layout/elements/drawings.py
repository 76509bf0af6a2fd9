"""`line`, `polygon`, `star`, `path`, `wedge` and `arc`: an outline in the box's own paint."""

import math
from abc import abstractmethod

from ppgen.game.drawings import angles_of, count_of, path_of, points_of, words_of
from ppgen.game.look import Look
from ppgen.layout.elements.base import ValueElement
from ppgen.layout.expand import Box
from ppgen.layout.frame import Frame
from ppgen.layout.shapes import paint_of
from ppgen.model.curves import Polyline, arc, heading, toward, wedge
from ppgen.model.face import Item, Path, Source
from ppgen.model.geometry import Contour, Outline, Point, Rect, bounds, polygon, shift, transformed
from ppgen.model.paint import BLACK, Stroke, colors_in
from ppgen.model.problems import BadValue
from ppgen.model.units import Size, pixels_at

_MOST_POINTS = 360
_MOST_PIECES = 3  # a path this many times as large as its piece was drawn in pixels


def drawn(outline: Outline, look: Look, source: Source, is_line: bool = False) -> list[Item]:
    """With no paint stated it is a black line. What `is_line` has no inside to fill."""
    if not outline:
        return []
    fill = paint_of(look.fill, look.gradient, bounds(outline)) if look.fill else None
    color = look.stroke or (None if fill else BLACK)
    if is_line and fill:
        color = color or colors_in(fill)[0]
        fill = None
    if not (color and look.stroke_width):
        return [Path(outline, fill, source=source)] if fill else []
    stroke = Stroke(color, look.stroke_width, look.dash, cap=0 if look.dash else 1, join=1)
    if look.arrow == "none":
        return [Path(outline, fill, stroke, source=source)]
    arrow = source._replace(part="arrow")
    shafts, heads = zip(*(_arrow(contour, look) for contour in outline), strict=True)
    return [
        *([Path(outline, fill, source=source)] if fill else []),
        Path(shafts, None, stroke._replace(cap=0), source=arrow),
        *(Path(head, color, source=arrow) for pair in heads for head in pair),
    ]


def _arrow(contour: Contour, look: Look) -> tuple[Contour, list[Outline]]:
    """The shaft stops within each head, so that the tip is sharp and lies at the line's end."""
    line = Polyline(contour.points(32))
    if contour.closed or not line.length:
        return contour, []
    has_start, has_end = look.arrow != "end", look.arrow != "start"
    size = min(1.2 + 2.6 * look.stroke_width, line.length / (has_start + has_end))
    ends = [(0.0, size)] * has_start + [(line.length, line.length - size)] * has_end
    heads = []
    for tip, base in ((line.at(one), line.at(other)) for one, other in ends):
        wings = (toward(base, heading(base, tip) + side, 0.45 * size) for side in (90, -90))
        heads.append(polygon([tip, *wings]))
    shaft = line.between(0.9 * size * has_start, line.length - 0.9 * size * has_end)
    return polygon(shaft, closed=False)[0], heads


def inner_radius(look: Look, outer: float, default: float = 0) -> float:
    inner = default * outer if look.inner.unit == "auto" else look.inner.of(outer)
    if look.inner.unit == "fr" or inner >= outer:
        raise BadValue("inner must be less than the radius", "write a share of it, such as 50%")
    return inner


def round_room(look: Look, frame: Frame) -> Rect:
    """What is round itself has all of a round box, and not just the square within it."""
    return frame.rect.inset(*look.pad) if frame.shape == "circle" else frame.room


class DrawingElement(ValueElement):
    takes_paint = True
    is_line = is_round = False

    @abstractmethod
    def outline(self, box: Box, room: Rect) -> Outline: ...

    def size(self, box: Box, width: float, height: float) -> Size:
        return Size(min(width, height), min(width, height))

    def content(self, box: Box, frame: Frame) -> list[Item]:
        room = round_room(box.look, frame) if self.is_round else frame.room
        return drawn(self.outline(box, room), box.look, box.node.source, self.is_line)

    def points(self, box: Box, room: Rect, least: int) -> list[Point]:
        with pixels_at(self.face.typesetter.library.dpi):
            return points_of(box.value, room, least)

    def extent(self, box: Box, width: float, height: float) -> Size:
        """From the box's corner to the far side of the outline."""
        room = Rect(0, 0, width, width if height == math.inf else height)
        area = bounds(self.outline(box, room))
        return Size(max(area.right, 0), max(area.bottom, 0))


def radius_in(room: Rect) -> float:
    if min(room.width, room.height) < 0.01:
        hint = "give it a height, or make the boxes around it smaller"
        raise BadValue("there is no room left to draw this", hint, "box-overflow")
    return min(room.width, room.height) / 2


class LineElement(DrawingElement):
    is_line = True
    size = DrawingElement.extent

    def outline(self, box: Box, room: Rect) -> Outline:
        return polygon(self.points(box, room, 2), closed=False)


class PolygonElement(DrawingElement):
    size = DrawingElement.extent

    def outline(self, box: Box, room: Rect) -> Outline:
        if len(words_of(box.value)) > 1:
            return polygon(self.points(box, room, 3))
        sides = count_of(box.value, 3, _MOST_POINTS)
        return polygon(
            [toward(room.center, 360 * n / sides, radius_in(room)) for n in range(sides)]
        )


class StarElement(DrawingElement):
    is_round = True

    def outline(self, box: Box, room: Rect) -> Outline:
        count, outer = count_of(box.value, 3, _MOST_POINTS), radius_in(room)
        radii = [outer, inner_radius(box.look, outer, 0.45)] * count
        return polygon([toward(room.center, 180 * n / count, r) for n, r in enumerate(radii)])


class PathElement(DrawingElement):
    size = DrawingElement.extent

    def outline(self, box: Box, room: Rect) -> Outline:
        outline = path_of(box.value)
        size = Size(*bounds(outline)[2:]) if outline else Size(0, 0)
        if max(size) > _MOST_PIECES * max(self.face.edge[2:]):
            hint = "a path is in millimeters; for art that scales, use an SVG file as an image"
            raise BadValue(f"this path is {size}, far larger than the piece", hint)
        return transformed(outline, shift(room.x, room.y))


class WedgeElement(DrawingElement):
    is_round = True

    def outline(self, box: Box, room: Rect) -> Outline:
        (start, end), outer = angles_of(box.value), radius_in(room)
        inner = inner_radius(box.look, outer)
        return wedge(room.center, inner, outer, start, end) if end > start else ()


class ArcElement(DrawingElement):
    is_line = is_round = True

    def outline(self, box: Box, room: Rect) -> Outline:
        start, end = angles_of(box.value)
        return (arc(room.center, radius_in(room), start, end),) if end > start else ()
