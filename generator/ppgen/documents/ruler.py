"""A ruler at true size, by which a person confirms that nothing was scaled."""

from ppgen.documents.pen import FIGURE, INK, Pen
from ppgen.layout.blocks import Block
from ppgen.model.face import Item, Path
from ppgen.model.geometry import Contour, line
from ppgen.model.paint import Stroke
from ppgen.model.units import INCH
from ppgen.model.words import say

_AXIS = 5.6
_UNIT = 9.0  # room for the names of the units


def ruler(pen: Pen, room: float) -> tuple[Block, float]:
    """Millimeters above a line and inches below it, up to 100 and 4; and the width it takes."""
    length = min(4 * INCH, room - _UNIT)
    ticks: list[Contour] = []
    items: list[Item] = []
    millimeters, eighths = int(length // 10) * 10, int(length / INCH * 2 + 0.001) * 4
    for mm in range(millimeters + 1):
        ticks += line(mm, _AXIS, mm, _AXIS - (1.1 if mm % 5 else 1.8 if mm % 10 else 2.5))
        if mm % 10 == 0:
            items.append(pen.label(str(mm), mm, 1.4, align="center" if mm else "left"))
    for eighth in range(eighths + 1):
        x = eighth * INCH / 8
        ticks += line(x, _AXIS, x, _AXIS + (1.1 if eighth % 4 else 1.8 if eighth % 8 else 2.5))
        if eighth % 8 == 0:
            items.append(pen.label(str(eighth // 8), x, 9.8, align="center" if x else "left"))
    end = max(millimeters, eighths * INCH / 8)
    items += (
        Path((*ticks, *line(0, _AXIS, end, _AXIS)), stroke=Stroke(INK, 0.15)),
        pen.label(say("common.mm"), end + 2.4, 3.9, FIGURE, "left"),
        pen.label(say("common.inch"), end + 2.4, 7.3, FIGURE, "left"),
    )
    return Block(2 * _AXIS, tuple(items)), end + _UNIT - 1
