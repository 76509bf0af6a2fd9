"""How a parent divides its space among its boxes, and how large an `auto` box wants to be."""

import math
from collections.abc import Callable, Sequence

from ppgen.game.look import ANCHORS, Extent
from ppgen.layout.expand import Box
from ppgen.model.geometry import Outline, Rect, line
from ppgen.model.problems import BadValue
from ppgen.model.units import Size, millimeters
from ppgen.text.typesetter import ALIGN

_SLACK = 0.01

Arrangement = tuple[list[Rect], Outline]
# By a box's node and room, and the ids of its own and its children's Looks.
Arrangements = dict[tuple[object, ...], Arrangement]


class Arranger:
    """`measure` gives the natural size of a text or an image that may be this wide and high.

    `known` outlives the face. It keeps the arrangements that did not depend on any content.
    """

    def __init__(self, measure: Callable[[Box, float, float], Size], known: Arrangements) -> None:
        self._measure, self._known = measure, known
        self._saw_content = False
        self._wants: dict[tuple[Box, bool, float, float], float] = {}

    def places(self, box: Box, room: Rect) -> Arrangement:
        """A rectangle for each child, and the lines that run between them. Raises BadValue."""
        key = box.node, room, id(box.look), *[id(child.look) for child in box.children]
        if known := self._known.get(key):
            return known
        self._saw_content = False
        arrangement = self._arranged(box, room)
        if not self._saw_content:
            self._known[key] = arrangement
        return arrangement

    def _arranged(self, box: Box, room: Rect) -> Arrangement:
        if box.node.kind == "layers":
            return [self._layer(child, room) for child in box.children], ()
        if box.node.kind == "column":
            return self._column(box, room)
        return self._grid(box, room)

    def _layer(self, child: Box, room: Rect) -> Rect:
        width = self._width(child, room.width, room.height)
        height = self._height(child, width, room.height)
        if isinstance(at := child.look.at, str):
            across, down = ANCHORS[at]
            x, y = (room.width - width) * across, (room.height - height) * down
            return Rect(room.x + x, room.y + y, width, height)
        x, y = at[0].of(room.width), at[1].of(room.height)
        width -= x if child.look.width.unit == "fr" else 0  # a share takes what is left
        height -= y if child.look.height.unit == "fr" else 0
        return Rect(room.x + x, room.y + y, width, height)

    def _column(self, box: Box, room: Rect) -> Arrangement:
        look, children = box.look, box.children
        widths = [self._width(child, room.width, room.height) for child in children]
        _check(max(widths, default=0), room.width, "width")
        heights = _divide(
            [child.look.height for child in children],
            lambda index: self._height(children[index], widths[index], math.inf),
            room.height,
            look.gap[0],
            "height",
        )
        tops = _starts(heights, look.gap[0], room.y, room.height, look.valign)
        across = ALIGN[look.align or "left"]
        rects = [
            Rect(room.x + (room.width - width) * across, top, width, height)
            for top, width, height in zip(tops, widths, heights, strict=True)
        ]
        return rects, _rules(box, [], tops, room) if look.lines else ()

    def _grid(self, box: Box, room: Rect) -> Arrangement:
        """A row is a grid of one line, whose children state the columns."""
        look = box.look
        rows, widths = self._columns(box, room.width, room.height)
        heights = [room.height]
        if box.node.kind == "grid":
            heights = _divide(
                [row[0].look.height for row in rows],
                lambda index: self._tallest(rows[index], widths),
                room.height,
                look.gap[0],
                "height",
            )
        lefts = _starts(widths, look.gap[1], room.x, room.width, look.align)
        tops = _starts(heights, look.gap[0], room.y, room.height, look.valign)
        rects = []
        for row, top, full in zip(rows, tops, heights, strict=False):
            for child, left, width in zip(row, lefts, widths, strict=False):
                height = full if box.node.kind == "grid" else self._height(child, width, full)
                _check(height, full, "height")
                rects.append(
                    Rect(left, top + (full - height) * ALIGN[look.valign or "top"], width, height)
                )
        if not (look.lines and rects):
            return rects, ()
        used = Rect(
            lefts[0], tops[0], lefts[-1] + widths[-1] - lefts[0], tops[-1] + heights[-1] - tops[0]
        )
        return rects, _rules(box, lefts, tops, used)

    def _columns(
        self, box: Box, width: float, height: float
    ) -> tuple[list[list[Box]], list[float]]:
        rows, extents = _rows(box)

        def widest(index: int) -> float:
            cells = (row[index] for row in rows if index < len(row))
            return max((self._wanted_width(cell, width, height) for cell in cells), default=0)

        return rows, _divide(extents, widest, width, box.look.gap[1], "width")

    def _tallest(self, row: Sequence[Box], widths: Sequence[float]) -> float:
        heights = (self._height(cell, w, math.inf) for cell, w in zip(row, widths, strict=False))
        return max(heights, default=0)

    def _width(self, box: Box, room: float, height: float) -> float:
        extent = box.look.width
        if extent.unit == "auto":
            return self._wanted_width(box, room, height)
        return room if extent.unit == "fr" else extent.of(room)

    def _height(self, box: Box, width: float, room: float) -> float:
        """With no bound on the `room`, a share is as high as its content."""
        extent = box.look.height
        if extent.unit == "auto" or (room == math.inf and extent.unit != "mm"):
            return min(self.wanted_height(box, width), room)
        return room if extent.unit == "fr" else extent.of(room)

    def _wanted_width(self, box: Box, room: float, height: float) -> float:
        look = box.look
        if look.width.unit == "mm":
            return look.width.amount
        self._saw_content = True
        if (box, False, room, height) not in self._wants:
            top, right, bottom, left = look.pad
            own = look.height.amount if look.height.unit == "mm" else height
            inner = room - left - right, own - top - bottom
            widths = [self._wanted_width(child, *inner) for child in box.children]
            if box.node.kind in ("text", "image"):
                width = self._measure(box, *inner).width
            elif box.node.kind in ("row", "grid"):
                count = len(_rows(box)[1])
                width = sum(max(widths[n::count], default=0) for n in range(count))
                width += look.gap[1] * max(count - 1, 0)
            else:
                width = max(widths, default=0)
            self._wants[box, False, room, height] = min(room, width + left + right)
        return self._wants[box, False, room, height]

    def wanted_height(self, box: Box, width: float) -> float:
        self._saw_content = True
        if (box, True, width, 0) not in self._wants:
            top, right, bottom, left = box.look.pad
            self._wants[box, True, width, 0] = (
                top + bottom + self._content_height(box, width - left - right)
            )
        return self._wants[box, True, width, 0]

    def _content_height(self, box: Box, width: float) -> float:
        if box.node.kind in ("text", "image"):
            return self._measure(box, width, math.inf).height
        if box.node.kind in ("row", "grid"):
            rows, widths = self._columns(box, width, math.inf)
            heights = [self._tallest(row, widths) for row in rows]
        else:
            heights = [
                self._height(c, self._width(c, width, math.inf), math.inf) for c in box.children
            ]
        if box.node.kind == "layers":
            return max(heights, default=0)
        return sum(heights) + box.look.gap[0] * max(len(heights) - 1, 0)


def _rows(box: Box) -> tuple[list[list[Box]], Sequence[Extent]]:
    if box.node.kind == "row":
        return [box.children], [child.look.width for child in box.children]
    count = len(box.look.columns)
    return [
        box.children[n : n + count] for n in range(0, len(box.children), count)
    ], box.look.columns


def _divide(
    extents: Sequence[Extent], wanted: Callable[[int], float], room: float, gap: float, what: str
) -> list[float]:
    """Lengths first; then `auto` boxes, squeezed if they must be; and shares take the rest."""
    lengths, shares, autos = [], 0.0, 0.0
    for index, (amount, unit) in enumerate(extents):
        if unit == "fr":
            shares += amount
            lengths.append(0.0)
        elif unit == "auto":
            lengths.append(wanted(index))
            autos += lengths[-1]
        else:
            lengths.append(amount if unit == "mm" else amount * room / 100)
    free = room - sum(lengths) - gap * (len(extents) - 1)
    _check(room - free - autos, room, what)
    squeeze = max(0, 1 + free / autos) if free < 0 and autos else 1
    return [
        max(free, 0) * amount / shares
        if unit == "fr"
        else length * (squeeze if unit == "auto" else 1)
        for (amount, unit), length in zip(extents, lengths, strict=True)
    ]


def _check(needed: float, room: float, what: str) -> None:
    if needed > room + _SLACK:
        raise BadValue(
            f"the boxes in this one need {millimeters(needed)} mm of {what}; "
            f"it has {millimeters(room)} mm",
            f"lower a {what} or the gap, or let one box take what is left with {what}: 1fr",
            "box-overflow",
        )


def _starts(
    lengths: Sequence[float], gap: float, start: float, room: float, align: str
) -> list[float]:
    if align:
        start += (room - sum(lengths) - gap * (len(lengths) - 1)) * ALIGN[align]
    starts = []
    for length in lengths:
        starts.append(start)
        start += length + gap
    return starts


def _rules(box: Box, lefts: Sequence[float], tops: Sequence[float], area: Rect) -> Outline:
    down, across = (gap / 2 for gap in box.look.gap)
    return (
        *(line(x - across, area.y, x - across, area.bottom)[0] for x in lefts[1:]),
        *(line(area.x, y - down, area.right, y - down)[0] for y in tops[1:]),
    )
