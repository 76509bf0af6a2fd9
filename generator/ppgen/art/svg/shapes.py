"""The outline of a shape element."""

import math
from xml.etree.ElementTree import Element

from ppgen.art.svg.path_data import read_path
from ppgen.art.svg.values import NotVector, diagonal, length, numbers
from ppgen.model import geometry
from ppgen.model.geometry import Contour, Outline, Rect


def outline_of(shape: Element, viewport: tuple[float, float]) -> Outline:
    return tuple(map(_without_standstills, _outline(shape, viewport)))


def path_outline(data: str) -> Outline:
    """Of path data alone. Raises NotVector."""
    return tuple(map(_without_standstills, read_path(data.strip())))


def _without_standstills(contour: Contour) -> Contour:
    """A line of no length makes PDFium crop the stroke in a translucent group. A dot keeps one."""
    starts = (contour.start, *(segment[-2:] for segment in contour.segments))
    moving = tuple(
        segment
        for start, segment in zip(starts, contour.segments, strict=False)
        if len(segment) > 2 or math.dist(start, segment) > 1e-9
    )
    return contour._replace(segments=moving or contour.segments[:1])


def _outline(shape: Element, viewport: tuple[float, float]) -> Outline:
    """Each starts where SVG says and runs its way, since dashes show both."""

    def across(name: str, default: str = "0") -> float:
        return length(shape.get(name, default), viewport[0])

    def down(name: str, default: str = "0") -> float:
        return length(shape.get(name, default), viewport[1])

    if shape.tag == "path":
        return read_path(shape.get("d", "").strip())
    if shape.tag == "line":
        return geometry.polygon(
            [(across("x1"), down("y1")), (across("x2"), down("y2"))], closed=False
        )
    if shape.tag in ("polygon", "polyline"):
        flat = numbers(shape.get("points", ""))
        points = list(zip(flat[::2], flat[1::2], strict=False))
        return geometry.polygon(points, shape.tag == "polygon") if len(points) > 1 else ()
    if shape.tag == "circle":
        rx = ry = length(shape.get("r", "0"), diagonal(viewport))
    else:
        rx = across("rx") if "rx" in shape.attrib else down("ry")
        ry = down("ry") if "ry" in shape.attrib else rx
    if shape.tag == "rect":
        return _rectangle(Rect(across("x"), down("y"), across("width"), down("height")), rx, ry)
    if rx <= 0 or ry <= 0:
        return ()
    x, y = across("cx"), down("cy")
    return geometry.transformed(
        geometry.ellipse(Rect(x - ry, y - rx, 2 * ry, 2 * rx)), geometry.turn(90, (x, y))
    )


def _rectangle(rect: Rect, rx: float, ry: float) -> Outline:
    x, y, width, height = rect
    if width <= 0 or height <= 0:
        return ()
    if min(rx, ry) < 0:
        raise NotVector("a negative radius")
    if not rx or not ry:
        return geometry.polygon(rect.corners)
    rx, ry = min(rx, width / 2), min(ry, height / 2)
    arc, right, bottom = f"A{rx} {ry} 0 0 1", rect.right, rect.bottom
    return read_path(
        f"M{x + rx} {y}H{right - rx}{arc} {right} {y + ry}V{bottom - ry}{arc} {right - rx} {bottom}"
        f"H{x + rx}{arc} {x} {bottom - ry}V{y + ry}{arc} {x + rx} {y}Z"
    )
