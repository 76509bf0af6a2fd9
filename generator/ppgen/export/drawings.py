"""Cuts and folds as SVG and DXF, in millimeters, each kind on a layer of its own."""

import math
from collections.abc import Iterator
from typing import NamedTuple

from ppgen.model.geometry import Contour, Outline, Rect, bounds, rectangle
from ppgen.model.units import Size

# Each layer's name, its color in SVG, and the number of that color in DXF.
_LAYERS = (("cut", "#ff0000", 1), ("fold", "#0000ff", 5))
_FRAME = ("frame", "", 3)
_SAG = 0.01  # how far a DXF polyline may stray from its curve


class Drawing(NamedTuple):
    size: Size
    cuts: Outline
    folds: Outline = ()


def svg_bytes(drawing: Drawing) -> bytes:
    width, height = map(_number, drawing.size)
    lines = [
        '<?xml version="1.0" encoding="UTF-8"?>',
        '<svg xmlns="http://www.w3.org/2000/svg"'
        ' xmlns:inkscape="http://www.inkscape.org/namespaces/inkscape"'
        f' width="{width}mm" height="{height}mm" viewBox="0 0 {width} {height}">',
    ]
    for (name, color, _), outline in zip(_LAYERS, (drawing.cuts, drawing.folds), strict=True):
        if outline:
            lines.append(
                f'<g id="{name}" inkscape:groupmode="layer" inkscape:label="{name}"'
                f' fill="none" stroke="{color}" stroke-width="0.1">'
            )
            lines += (f'<path d="{_path(contour)}"/>' for contour in outline)
            lines.append("</g>")
    return "\n".join([*lines, "</svg>", ""]).encode()


def _path(contour: Contour) -> str:
    steps = [("M", contour.start), *(("L" if len(s) == 2 else "C", s) for s in contour.segments)]
    parts = [f"{command}{' '.join(map(_number, numbers))}" for command, numbers in steps]
    return " ".join(parts) + " Z" * contour.closed


def dxf_bytes(drawing: Drawing) -> bytes:
    """Release 12, which every cutter reads. The origin is the sheet's bottom left corner.

    A frame of the sheet's size keeps scale and position in programs that fit a drawing to the page.
    """
    width, height = map(_number, drawing.size)
    tags: list[object] = [0, "SECTION", 2, "HEADER", 9, "$ACADVER", 1, "AC1009"]
    tags += [9, "$INSUNITS", 70, 4]  # millimeters
    tags += [9, "$LIMMIN", 10, 0, 20, 0, 9, "$LIMMAX", 10, width, 20, height, 0, "ENDSEC"]
    tags += [0, "SECTION", 2, "TABLES", 0, "TABLE", 2, "LTYPE", 70, 1]
    tags += [0, "LTYPE", 2, "CONTINUOUS", 70, 0, 3, "Solid", 72, 65, 73, 0, 40, 0, 0, "ENDTAB"]
    tags += [0, "TABLE", 2, "LAYER", 70, len(_LAYERS) + 1]
    for name, _, color in (*_LAYERS, _FRAME):
        tags += [0, "LAYER", 2, name.upper(), 70, 0, 62, color, 6, "CONTINUOUS"]
    tags += [0, "ENDTAB", 0, "ENDSEC", 0, "SECTION", 2, "ENTITIES"]
    for (name, _, _), outline in zip(_LAYERS, (drawing.cuts, drawing.folds), strict=True):
        for contour in outline:
            tags += _polyline(contour, name.upper(), drawing.size.height)
    tags += _polyline(rectangle(Rect(0, 0, *drawing.size))[0], "FRAME", drawing.size.height)
    tags += [0, "ENDSEC", 0, "EOF"]
    return "".join(f"{tag}\r\n" for tag in tags).encode()


def _polyline(contour: Contour, layer: str, height: float) -> Iterator[object]:
    # A quarter circle of radius r, in n chords, sags by about r (π / 2n)² / 8.
    radius = max(bounds((contour,))[2:]) / 2
    points = contour.points(math.ceil(math.pi / 2 * math.sqrt(radius / (8 * _SAG))) + 1)
    if contour.closed and math.dist(points[0], points[-1]) < 1e-6:
        points.pop()
    yield from (0, "POLYLINE", 8, layer, 66, 1, 10, 0, 20, 0, 30, 0, 70, int(contour.closed))
    for x, y in points:
        yield from (0, "VERTEX", 8, layer, 10, _number(x), 20, _number(height - y), 30, 0)
    yield from (0, "SEQEND", 8, layer)


def _number(value: float) -> str:
    return f"{round(value, 4) + 0.0:.4f}".rstrip("0").rstrip(".")
