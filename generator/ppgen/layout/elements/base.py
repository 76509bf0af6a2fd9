"""What every element can do, and what those with a value or with boxes in them have in common."""

import math
from abc import ABC, abstractmethod
from typing import TYPE_CHECKING

from ppgen.layout.expand import Box
from ppgen.layout.frame import Frame
from ppgen.layout.shapes import outline_of
from ppgen.model.face import Group, Item, Path
from ppgen.model.geometry import Outline, Rect
from ppgen.model.paint import Stroke
from ppgen.model.problems import BadValue
from ppgen.model.units import Size

if TYPE_CHECKING:
    from ppgen.layout.boxes import BoxLayout

# A rectangle for each child, and the rules that run between them.
Arrangement = tuple[list[Rect], Outline]


class Element:
    """An empty box. Lengths are those inside the box's pad, and each method may raise BadValue."""

    takes_paint = False  # whether the fill and the stroke are its own, and not its box's

    def __init__(self, layout: "BoxLayout") -> None:
        self.layout, self.face = layout, layout.face

    def width(self, box: Box, room: float, height: float) -> float:
        """What its content needs, given at most so much room each way."""
        return 0

    def height(self, box: Box, width: float) -> float:
        """What its content needs at that width."""
        return 0

    def paint(self, box: Box, frame: Frame) -> list[Item]:
        return []


class ValueElement(Element, ABC):
    """Shows the box's value. A blank one, as from an empty cell, has no size and shows nothing."""

    @abstractmethod
    def size(self, box: Box, width: float, height: float) -> Size: ...

    @abstractmethod
    def content(self, box: Box, frame: Frame) -> list[Item]: ...

    def width(self, box: Box, room: float, height: float) -> float:
        return self._size(box, room, height).width

    def height(self, box: Box, width: float) -> float:
        return self._size(box, width, math.inf).height

    def paint(self, box: Box, frame: Frame) -> list[Item]:
        return self.content(box, frame) if box.value.strip() else []

    def _size(self, box: Box, width: float, height: float) -> Size:
        try:
            return self.size(box, width, height) if box.value.strip() else Size(0, 0)
        except BadValue as fault:
            self.face.report(fault, box.node.place, box.node.value, box.value)
            return Size(0, 0)


class Container(Element, ABC):
    may_stray = False  # whether it lets a box reach beyond it

    @abstractmethod
    def arrange(self, box: Box, room: Rect) -> Arrangement: ...

    def width(self, box: Box, room: float, height: float) -> float:
        return max((self.layout.wanted_width(c, room, height) for c in box.children), default=0)

    def heights(self, box: Box, width: float) -> list[float]:
        """Those that its boxes need, when each may be so wide."""
        layout = self.layout
        return [layout.height(c, layout.width(c, width, math.inf), math.inf) for c in box.children]

    def paint_boxes(self, boxes: list[Box], rects: list[Rect], room: Rect) -> list[Item]:
        items: list[Item] = []
        for child, rect in zip(boxes, rects, strict=True):
            if self.may_stray and not room.contains(rect):
                self.face.strays = True
            items += self.layout.paint(child, rect)
        return items

    def paint(self, box: Box, frame: Frame) -> list[Item]:
        if not box.children:
            return []
        look, source = box.look, box.node.source
        rects, rules = self.layout.arranged(box, frame.room, self.arrange)
        items = self.paint_boxes(box.children, rects, frame.room)
        if rules and look.lines:
            stroke = Stroke(look.lines, look.line_width, look.dash)
            items.append(Path(rules, stroke=stroke, source=source))
        if not look.clip:
            return items
        self.face.strays = True
        clip = outline_of(frame.shape, frame.filled, look.radius)
        return [Group(tuple(items), clip=clip, source=source)]
