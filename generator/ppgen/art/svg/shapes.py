"""The outline of a shape element. fontTools turns path data, arcs included, into curves."""

import math
import re
from collections.abc import Iterator
from functools import lru_cache
from xml.etree.ElementTree import Element

from ppgen.art.svg.values import LARGEST, NUMBER, NotVector, diagonal, length, numbers
from ppgen.model import geometry
from ppgen.model.geometry import Contour, Outline, OutlinePen, Rect
from ppgen.model.lazy import lazy_pattern, postponing

with postponing("fontTools.misc", "etree"):  # 3 ms, and only for reading whole files
    from fontTools.svgLib.path import parse_path

_NEXT = rf"\s*+,?+\s*+{NUMBER}"
_FLAG = r"\s*+,?+\s*+[01]"
_COMMANDS = (
    rf"[MmLlTt](?:(?:{_NEXT}){{2}})++",
    rf"[HhVv](?:{_NEXT})++",
    rf"[Cc](?:(?:{_NEXT}){{6}})++",
    rf"[SsQq](?:(?:{_NEXT}){{4}})++",
    rf"[Aa](?:(?:{_NEXT}){{3}}{_FLAG}{_FLAG}(?:{_NEXT}){{2}})++",
    "[Zz]",
)
_PATH_DATA = re.compile(rf"(?=[Mm])(?:(?:{'|'.join(_COMMANDS)})\s*+)++", re.ASCII)
_COMMAND = re.compile(r"([A-DF-Za-df-z])([^A-DF-Za-df-z]*)")
_NUMBER = re.compile(NUMBER)
_ARC = lazy_pattern(
    r"[\s,]*+".join(f"({part})" for part in [NUMBER] * 3 + ["[01]"] * 2 + [NUMBER] * 2)
)


def outline_of(shape: Element, viewport: tuple[float, float]) -> Outline:
    return tuple(map(_without_standstills, _outline(shape, viewport)))


def path_outline(data: str) -> Outline:
    """Of path data alone. Raises NotVector."""
    return tuple(map(_without_standstills, _path(data.strip())))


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
        return _path(shape.get("d", "").strip())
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
    return _path(
        f"M{x + rx} {y}H{right - rx}{arc} {right} {y + ry}V{bottom - ry}{arc} {right - rx} {bottom}"
        f"H{x + rx}{arc} {x} {bottom - ry}V{y + ry}{arc} {x + rx} {y}Z"
    )


def _path(data: str) -> Outline:
    if data in ("", "none"):
        return ()
    if not _PATH_DATA.fullmatch(data):
        raise NotVector("path data with a mistake in it")
    pen = OutlinePen()
    try:
        parse_path(" ".join(_spelled_out(data)), pen)
    except (ArithmeticError, ValueError):
        raise NotVector("path data with extreme numbers") from None
    outline = pen.outline
    points = (point for start, segments, _ in outline for point in (start, *segments))
    if not all(abs(number) <= LARGEST for point in points for number in point):
        raise NotVector("path data with extreme numbers")
    return outline


def _spelled_out(data: str) -> Iterator[str]:
    """Path data as fontTools reads it right.

    It misreads `01`, `1.e3` and line breaks, and drops an arc with no radius, which is a line.
    """
    for command, arguments in _COMMAND.findall(data):
        if command not in "Aa":
            yield from (command, *map(_plain, _NUMBER.findall(arguments)))
            continue
        for arc in _ARC.findall(arguments):
            if float(arc[0]) and float(arc[1]):
                yield from (command, *map(_plain, arc))
            else:
                yield from ("L" if command == "A" else "l", *map(_plain, arc[5:]))


@lru_cache(maxsize=4096)
def _plain(number: str) -> str:
    if not abs(value := float(number)) <= LARGEST:
        raise ValueError(number)
    return number if number in ("0", "1") else repr(value)
