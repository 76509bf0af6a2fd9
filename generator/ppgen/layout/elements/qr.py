"""`qr`: a QR code, with the quiet zone that scanners need around it."""

import re
from functools import lru_cache

from ppgen.layout.elements.base import ValueElement
from ppgen.layout.expand import Box
from ppgen.layout.frame import Frame
from ppgen.layout.shapes import regular
from ppgen.model.face import Group, Item, Path
from ppgen.model.geometry import Outline, Rect, onto, rectangle
from ppgen.model.paint import WHITE, Color
from ppgen.model.problems import BadValue, Problem
from ppgen.model.units import Size

_QUIET = 4  # modules on each side
_LEAST_MODULE = 0.25  # millimeters
_LEAST_CONTRAST = 0.4  # in luminance: grade C of ISO 15415


class QrElement(ValueElement):
    takes_paint = True

    def size(self, box: Box, width: float, height: float) -> Size:
        return Size(min(width, height), min(width, height))

    def content(self, box: Box, frame: Frame) -> list[Item]:
        count, modules = _modules(box.value.strip())
        area, whole = regular("circle", frame.room), Rect(0, 0, count, count)
        if area.width < count * _LEAST_MODULE:
            message = f"this QR code needs {count * _LEAST_MODULE:g} mm each way to be scanned"
            raise BadValue(message, "enlarge its box, or shorten the text", "box-overflow")
        fill, ink = box.look.fill, box.look.color
        ground = fill[0] if fill and isinstance(fill[0], Color) else WHITE
        if (ground.luminance - ink.luminance) * ink.alpha < _LEAST_CONTRAST:
            message, hint = "this QR code may not scan", "give it a dark color on a light fill"
            problem = Problem("warning", "faint-code", message, box.node.place, hint)
            self.face.problems.add(problem, (problem.code, box.node.place))
        items = Path(rectangle(whole), ground), Path(modules, ink)
        return [Group(items, onto(whole, area), role="code", source=box.node.source)]


@lru_cache(maxsize=64)
def _modules(text: str) -> tuple[int, Outline]:
    """How many there are to a side, and each run of dark ones."""
    import segno

    try:
        code = segno.make_qr(text, error="m", encoding="utf-8", eci=not text.isascii())
    except ValueError:
        raise BadValue("the text is too long for a QR code", "link to it instead") from None
    runs = (
        rectangle(Rect(run.start() + _QUIET, y, len(run[0]), 1))[0]
        for y, row in enumerate(code.matrix, _QUIET)
        for run in re.finditer(b"\1+", row)
    )
    return len(code.matrix) + 2 * _QUIET, tuple(runs)
