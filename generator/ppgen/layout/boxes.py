"""A tree of Boxes becomes the items of a Face: sized, framed, and filled by their elements."""

import math
from collections.abc import Callable

from ppgen.game.look import Look
from ppgen.layout.context import FaceContext
from ppgen.layout.elements import ELEMENTS
from ppgen.layout.elements.base import Arrangement, Element
from ppgen.layout.expand import Box
from ppgen.layout.frame import (
    Frame,
    Surround,
    background,
    frame_of,
    framed,
    mask_of,
    surround_of,
)
from ppgen.layout.idle_keys import warn_of_idle_keys
from ppgen.layout.shapes import Shape
from ppgen.model.face import Group, Item, Source
from ppgen.model.geometry import Rect, rectangle, turn
from ppgen.model.problems import BadValue

# A box's rectangle and shape, and the face's safe area, edge and reach.
_Where = tuple[Rect, Shape, Rect, Rect, Rect]
# Where a box is, its element, and the look, frame and surround that it has there.
_Framed = tuple[_Where, type[Element], Look, Frame, Surround]


class KnownLayout:
    """What outlives a face, because it depended on no content."""

    def __init__(self) -> None:
        # By a box's room, and its own and its children's variants.
        self.arrangements: dict[tuple[object, ...], Arrangement] = {}
        self.frames: dict[int, _Framed] = {}  # the last of each variant


class BoxLayout:
    """For one face."""

    def __init__(self, face: FaceContext, known: KnownLayout) -> None:
        self.face, self._known = face, known
        self._saw_content = False
        self._wants: dict[tuple[object, ...], float] = {}

    def paint(self, box: Box, rect: Rect, shape: Shape = "") -> list[Item]:
        """`shape` is the piece's or the cell's. A faulty box is reported, and leaves a marker."""
        face = self.face
        key = rect, shape, face.safe, face.edge, face.reach
        if box.painted and box.painted[0] == key and box.painted[1] == face.obstacles:
            face.strays |= box.painted[2]
            return box.painted[3]
        strays, is_fitted = face.strays, face.is_fitted
        face.strays = face.is_fitted = False
        items = self._paint(box, key)
        if face.problems.is_empty and not face.is_fitted:
            box.painted = key, face.obstacles, face.strays, items
        face.strays |= strays
        face.is_fitted |= is_fitted
        return items

    def _paint(self, box: Box, key: _Where) -> list[Item]:
        face, node, known = self.face, box.node, self._known.frames.get(box.variant)
        if not (known and known[0] == key):
            known = self._framed(box, key)
        _, element, look, frame, surround = known
        if obstacles := face.obstacles:
            back = turn(-look.rotate - look.spin, frame.rect.center)
            face.obstacles = tuple(obstacle.moved(back) for obstacle in obstacles)
        try:
            content = element(self).paint(box, frame)
        except BadValue as fault:
            face.report(fault, node.place, node.value, box.value if node.kind == "image" else "")
            return [_marker(box, key[0], fault)]
        finally:
            face.obstacles = obstacles
        try:
            mask = mask_of(look, frame, face, node.source) if look.mask else ()
        except BadValue as fault:
            file = look.mask if isinstance(look.mask, str) else ""
            face.report(fault, node.place, node.stated.varying.get("mask"), file)
            return [_marker(box, key[0], fault)]
        return framed(look, frame, face, surround, content, node.source, mask)

    def _framed(self, box: Box, key: _Where) -> _Framed:
        """All but its content. Most boxes have the same on every card."""
        face, node, look, element = self.face, box.node, box.look, ELEMENTS[box.node.kind]
        frame = frame_of(look, key[0], face, key[1])
        try:
            ground = background(look, frame, face, node.source, node.kind == "image")
        except BadValue as fault:
            file = look.background if isinstance(look.background, str) else ""
            face.report(fault, node.place, node.stated.varying.get("background"), file)
            ground = [_marker(box, frame.rect, fault)]
        if look.rotate or look.background:
            warn_of_idle_keys(box, frame, face)
        if element.takes_paint:
            look = look._replace(fill=(), stroke=None)
        surround = surround_of(look, frame, ground, node.source)
        made = key, element, look, frame, surround
        has_picture = look.background and isinstance(look.background, str)
        if face.problems.is_empty and not (face.strays or has_picture):
            self._known.frames[box.variant] = made
        return made

    def arranged(
        self, box: Box, room: Rect, arrange: Callable[[Box, Rect], Arrangement]
    ) -> Arrangement:
        key = room, box.variant, *[child.variant for child in box.children]
        if known := self._known.arrangements.get(key):
            return known
        self._saw_content = False
        arrangement = arrange(box, room)
        if not self._saw_content:
            self._known.arrangements[key] = arrangement
        return arrangement

    def width(self, box: Box, room: float, height: float) -> float:
        extent = box.look.width
        if extent.unit == "auto":
            return self.wanted_width(box, room, height)
        return room if extent.unit == "fr" else extent.of(room)

    def height(self, box: Box, width: float, room: float) -> float:
        """With no bound on the `room`, a share is as high as its content."""
        extent = box.look.height
        if extent.unit == "auto" or (room == math.inf and extent.unit != "mm"):
            return min(self._wanted_height(box, width), room)
        return room if extent.unit == "fr" else extent.of(room)

    def wanted_width(self, box: Box, room: float, height: float) -> float:
        look = box.look
        if look.width.unit == "mm":
            return look.width.amount
        self._saw_content = True
        if (key := (box, room, height)) not in self._wants:
            top, right, bottom, left = look.pad
            own = look.height.amount if look.height.unit == "mm" else height
            inner = room - left - right, own - top - bottom
            width = ELEMENTS[box.node.kind](self).width(box, *inner)
            self._wants[key] = min(room, width + left + right)
        return self._wants[key]

    def _wanted_height(self, box: Box, width: float) -> float:
        self._saw_content = True
        if (key := (box, width)) not in self._wants:
            top, right, bottom, left = box.look.pad
            height = ELEMENTS[box.node.kind](self).height(box, width - left - right)
            self._wants[key] = top + bottom + height
        return self._wants[key]


def _marker(box: Box, rect: Rect, fault: BadValue) -> Item:
    return Group((), clip=rectangle(rect), role="fault", source=Source(box.node.place, fault.code))
