"""`column`: boxes one above another."""

import math

from ppgen.layout.elements.base import Arrangement, Container
from ppgen.layout.elements.dividing import check_room, divide, rules, starts_of
from ppgen.layout.expand import Box
from ppgen.model.geometry import Rect
from ppgen.text.typesetter import ALIGN


class ColumnElement(Container):
    def height(self, box: Box, width: float) -> float:
        return sum(self.heights(box, width)) + box.look.gap[0] * max(len(box.children) - 1, 0)

    def arrange(self, box: Box, room: Rect) -> Arrangement:
        look, children = box.look, box.children
        widths = [self.layout.width(child, room.width, room.height) for child in children]
        check_room(max(widths, default=0), room.width, "width")
        heights = divide(
            [child.look.height for child in children],
            lambda index: self.layout.height(children[index], widths[index], math.inf),
            room.height,
            look.gap[0],
            "height",
        )
        tops = starts_of(heights, look.gap[0], room.y, room.height, look.valign)
        across = ALIGN[look.align or "left"]
        rects = [
            Rect(room.x + (room.width - width) * across, top, width, height)
            for top, width, height in zip(tops, widths, heights, strict=True)
        ]
        return rects, rules(look, [], tops, room) if look.lines else ()
