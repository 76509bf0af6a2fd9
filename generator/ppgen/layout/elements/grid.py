"""`grid`: boxes that fill columns, row by row."""

import math
from collections.abc import Sequence

from ppgen.game.look import Extent
from ppgen.layout.elements.base import Arrangement, Container
from ppgen.layout.elements.dividing import check_room, divide, rules, starts_of
from ppgen.layout.expand import Box
from ppgen.model.geometry import Rect
from ppgen.text.typesetter import ALIGN

Rows = list[list[Box]]


class GridElement(Container):
    def cells(self, box: Box) -> tuple[Rows, Sequence[Extent]]:
        """Its boxes row by row, and the width that each column states."""
        children, count = box.children, len(box.look.columns)
        return [children[n : n + count] for n in range(0, len(children), count)], box.look.columns

    def row_heights(self, box: Box, rows: Rows, widths: list[float], room: float) -> list[float]:
        extents, gap = [row[0].look.height for row in rows], box.look.gap[0]
        return divide(extents, lambda n: self._tallest(rows[n], widths), room, gap, "height")

    def cell_height(self, child: Box, width: float, row_height: float) -> float:
        return row_height

    def width(self, box: Box, room: float, height: float) -> float:
        widths = [self.layout.wanted_width(child, room, height) for child in box.children]
        count = len(self.cells(box)[1])
        width = sum(max(widths[n::count], default=0) for n in range(count))
        return width + box.look.gap[1] * max(count - 1, 0)

    def height(self, box: Box, width: float) -> float:
        rows, widths = self._columns(box, width, math.inf)
        gaps = box.look.gap[0] * max(len(rows) - 1, 0)
        return sum(self._tallest(row, widths) for row in rows) + gaps

    def arrange(self, box: Box, room: Rect) -> Arrangement:
        look = box.look
        rows, widths = self._columns(box, room.width, room.height)
        heights = self.row_heights(box, rows, widths, room.height)
        order, align = (
            (-1, look.align or "right") if self.face.typesetter.library.rtl else (1, look.align)
        )
        lefts = starts_of(widths[::order], look.gap[1], room.x, room.width, align)
        tops = starts_of(heights, look.gap[0], room.y, room.height, look.valign)
        rects, down = [], ALIGN[look.valign or "top"]
        for row, top, full in zip(rows, tops, heights, strict=False):
            for child, left, width in zip(row, lefts[::order], widths, strict=False):
                check_room(height := self.cell_height(child, width, full), full, "height")
                rects.append(Rect(left, top + (full - height) * down, width, height))
        if not (look.lines and rects):
            return rects, ()
        width, height = lefts[-1] + widths[::order][-1] - lefts[0], tops[-1] + heights[-1] - tops[0]
        return rects, rules(look, lefts, tops, Rect(lefts[0], tops[0], width, height))

    def _columns(self, box: Box, width: float, height: float) -> tuple[Rows, list[float]]:
        rows, extents = self.cells(box)

        def widest(index: int) -> float:
            cells = (row[index] for row in rows if index < len(row))
            return max((self.layout.wanted_width(c, width, height) for c in cells), default=0)

        return rows, divide(extents, widest, width, box.look.gap[1], "width")

    def _tallest(self, row: Sequence[Box], widths: Sequence[float]) -> float:
        cells = zip(row, widths, strict=False)
        return max((self.layout.height(cell, width, math.inf) for cell, width in cells), default=0)
