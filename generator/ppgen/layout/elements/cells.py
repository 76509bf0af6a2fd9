"""The one painter of cells, for `hexes`, `squares`, `dots`, `track`, `map` and `sectors`."""

import math
from abc import ABC, abstractmethod
from collections import Counter
from dataclasses import replace
from itertools import accumulate, pairwise

from ppgen.game.look import SHARE
from ppgen.layout.cells.plan import Spot, at_row, sector
from ppgen.layout.elements.base import Element
from ppgen.layout.elements.drawings import drawn, inner_radius, radius_in, round_room
from ppgen.layout.expand import Box
from ppgen.layout.frame import Frame
from ppgen.layout.shapes import CellShape, outline_of
from ppgen.model.face import Group, Item, Path, Source
from ppgen.model.geometry import Rect, bounds, shift, transformed, turn
from ppgen.model.paint import colors_in
from ppgen.model.problems import BadValue
from ppgen.model.units import Size

_PALE = 0.6  # in luminance


class Divided(Element, ABC):
    @abstractmethod
    def cells(self, box: Box, room: Rect) -> list[Group]: ...

    def paint(self, box: Box, frame: Frame) -> list[Item]:
        is_round = box.plan.is_round if box.plan else True
        radius_in(room := round_room(box.look, frame) if is_round else frame.room)
        with self.face.apart():
            items = _told_apart(self.cells(box, room))
        self.face.strays = True
        if not box.look.clip:
            return items
        clip = outline_of(frame.shape, frame.filled, box.look.radius)
        return [Group(tuple(items), clip=clip, source=box.node.source)]

    def fill(self, box: Box, spot: Spot) -> Group:
        """Each box is painted about its own center, so that like cells are painted once."""
        if spot.outline and not spot.outline[0].closed:
            items = self._line(box, spot)
        else:
            items = self._area(box, spot)
        return Group(tuple(items), turn(spot.turn).then(shift(*spot.center)))

    def _area(self, box: Box, spot: Spot) -> list[Item]:
        look, outline, room = box.look, spot.outline, spot.room
        rect = bounds(outline) if outline else _about_origin(room)
        if look.shape or look.width.unit != "fr" or look.height.unit != "fr":
            whole = _around_origin(rect)
            if outline and look.width.unit == look.height.unit == "fr":
                whole = _within(spot, look.shape, whole)
            width = self.layout.width(box, *whole)
            own = Size(width, self.layout.height(box, width, whole.height))
            if not own.fits(whole):
                hint = "make it smaller, or put it in layers, where it may reach beyond the cell"
                raise BadValue(f"a box of {own} is larger than its cell", hint, "box-overflow")
            return self.layout.paint(box, _about_origin(own), CellShape())
        if not outline:
            return self.layout.paint(box, rect, CellShape())
        if not look.rotate:
            return self.layout.paint(
                box, rect, CellShape(outline, rect.center, _about_origin(room))
            )
        # `rotate` turns what is in the cell, and the cell stays.
        room = room.turned() if look.rotate % 180 == 90 else room
        upright = replace(box, look=look._replace(rotate=0), painted=None)
        turned = Spot((0, 0), room, transformed(outline, turn(-look.rotate)), look.rotate)
        return [self.fill(upright, turned)]

    def _line(self, box: Box, spot: Spot) -> list[Item]:
        """The box's paint draws the line, and what the box holds lies at its middle."""
        look = box.look
        items = drawn(spot.outline, look, Source(box.node.place, part="way"), is_line=True)
        if look.opacity < 1:
            items = [Group(tuple(items), opacity=look.opacity)]
        bare = replace(box, look=look._replace(fill=(), stroke=None), painted=None)
        return items + self._area(bare, spot._replace(outline=()))


def _ground(cell: Group) -> Path | None:
    first = cell.items[0] if cell.items else None
    if isinstance(first, Group) and len(cell.items) == 1 and not first.role:
        return _ground(first)
    return first if isinstance(first, Path) and first.fill and first.source else None


def _told_apart(cells: list[Group]) -> list[Item]:
    """Notes on each cell's fill whether it means something, for low ink to keep."""
    grounds = [*map(_ground, cells)]
    fills = Counter(ground.fill for ground in grounds if ground)
    if len(fills) < 2 and fills.total() in (0, len(cells)):
        return [*cells]

    def noted(cell: Group) -> Group:
        first = cell.items[0]
        if isinstance(first, Group):
            return cell._replace(items=(noted(first),))
        assert isinstance(first, Path) and first.fill and first.source
        is_pale = all(color.luminance > _PALE for color in colors_in(first.fill))
        is_plain = is_pale and 2 * fills[first.fill] > fills.total() > fills[first.fill]
        source = first.source._replace(part="plain" if is_plain else "marked")
        return cell._replace(items=(first._replace(source=source), *cell.items[1:]))

    return [noted(cell) if ground else cell for cell, ground in zip(cells, grounds, strict=True)]


def _about_origin(size: Size) -> Rect:
    return Rect(-size.width / 2, -size.height / 2, *size)


def _around_origin(rect: Rect) -> Size:
    return Size(2 * min(-rect.x, rect.right), 2 * min(-rect.y, rect.bottom))


def _within(spot: Spot, shape: str | None, whole: Size) -> Size:
    """The size at which a shape stays inside a cell that slants or curves."""
    if shape not in ("circle", "hexagon"):
        return spot.room
    points = [complex(*point) for point in spot.outline[0].points(16)]
    if shape == "hexagon" and len({round(abs(p), 3) for p in points}) == 1 and len({*points}) == 6:
        return whole
    radius = min(whole) / 2
    for start, end in pairwise(points + points[:1]):
        along = min(max((-start / (end - start)).real, 0), 1) if end != start else 0
        radius = min(radius, abs(start + along * (end - start)))
    return Size(2 * radius, 2 * radius)


class CellsElement(Divided):
    def width(self, box: Box, room: float, height: float) -> float:
        return box.plan.size(room, height).width if box.plan else 0

    def height(self, box: Box, width: float) -> float:
        return box.plan.size(width, math.inf).height if box.plan else 0

    def cells(self, box: Box, room: Rect) -> list[Group]:
        items = []
        for child, cell in zip(box.children, box.plan.cells if box.plan else (), strict=True):
            with at_row(self.face, cell.row):
                try:
                    spot = cell.spot(room)
                except BadValue as fault:
                    if box.node.kind != "map" or not cell.row:  # only there do rows place cells
                        raise
                    self.face.problems.add(fault.at(cell.row.place, box.node.place))
                    continue
                items.append(self.fill(child, spot))
        return items


class SectorsElement(Divided):
    def width(self, box: Box, room: float, height: float) -> float:
        return min(room, height)

    def height(self, box: Box, width: float) -> float:
        return width

    def cells(self, box: Box, room: Rect) -> list[Group]:
        widths = [child.look.width for child in box.children]
        shares = sum(width.amount for width in widths if width.unit == "fr")
        left = 360 - sum(width.of(360) for width in widths if width.unit == "%")
        if any(width.unit not in ("fr", "%") for width in widths):
            hint = "write a share such as 2fr, or a percentage"
            raise BadValue("the width of a sector is a part of the circle", hint)
        if left < (0.01 if shares else -0.01):
            raise BadValue("the sectors fill more than the circle", "lower a width", "box-overflow")
        angles = (w.of(360) if w.unit == "%" else left * w.amount / shares for w in widths)
        inner = inner_radius(box.look, radius_in(room))
        return [
            self.fill(_unsized(child), sector(room, inner, start, end))
            for child, (start, end) in zip(
                box.children, pairwise([0, *accumulate(angles)]), strict=True
            )
            if end > start
        ]


def _unsized(box: Box) -> Box:
    return replace(box, look=box.look._replace(width=SHARE), painted=None)
