"""Appearances for the highlights and drawings that leave theirs to the viewer."""

from pypdf.generic import ArrayObject, DictionaryObject, FloatObject, NameObject, StreamObject

from ppgen.model.geometry import Outline, Point, Rect, ellipse, polygon, rectangle
from ppgen.read.pdf.model import PdfObject
from ppgen.read.pdf.objects import entry, members, numbers, rect_of

_COLOR = {1: "g", 3: "rg", 4: "k"}
_LINE_HEIGHT = {"/Underline": 0.07, "/Squiggly": 0.07, "/StrikeOut": 0.45}
_REACH = 32_000


def drawn(annotation: PdfObject) -> StreamObject | None:
    """A form in the page's own space; None for a kind that cannot be drawn from its numbers."""
    kind = entry(annotation, "/Subtype")
    border = numbers(entry(annotation, "/Border"))[2:]
    width = entry(annotation, "/BS", "/W")
    width = float(next(iter(border), 1) if width is None else width)
    endings = [name for name in members(entry(annotation, "/LE")) if name != "/None"]
    if endings or not (outline := _outline(annotation, kind, width)):
        return None
    color, inside = _color(entry(annotation, "/C")), _color(entry(annotation, "/IC"))
    if kind == "/Highlight":
        start, paint = color or "1 1 0 rg", "f"
    else:
        width = 1 if kind in _LINE_HEIGHT else width
        dash = " ".join(f"{length:f}" for length in numbers(entry(annotation, "/BS", "/D")))
        start = f"{color.upper()} {inside} {width:f} w [{dash}] 0 d"
        start += " 1 J 1 j" if kind == "/Ink" else ""
        filled = bool(inside) and outline[0].closed
        paint = ("B" if filled else "S") if width else ("f" if filled else "n")
    opacity = entry(annotation, "/CA")
    blend = "/Multiply" if kind == "/Highlight" else "/Normal"
    return _form(f"{start} {_path(outline)} {paint}", 1 if opacity is None else opacity, blend)


def _outline(annotation: PdfObject, kind: str, width: float) -> Outline:
    if kind == "/Highlight" or kind in _LINE_HEIGHT:
        corners = _points(entry(annotation, "/QuadPoints"))
        quads = [corners[n : n + 4] for n in range(0, len(corners) - 3, 4)]
        return tuple(contour for quad in quads for contour in _over_text(quad, kind))
    if kind in ("/Square", "/Circle") and (rect := rect_of(entry(annotation, "/Rect"))):
        inner: Rect = rect.grown(-width / 2)
        return rectangle(inner) if kind == "/Square" else ellipse(inner)
    strokes = {
        "/Ink": members(entry(annotation, "/InkList")),
        "/Line": [entry(annotation, "/L")],
        "/PolyLine": [entry(annotation, "/Vertices")],
        "/Polygon": [entry(annotation, "/Vertices")],
    }
    lines = filter(None, map(_points, strokes.get(kind, [])))
    return tuple(polygon(points, closed=kind == "/Polygon")[0] for points in lines)


def _over_text(quad: list[Point], kind: str) -> Outline:
    """The corners run along the top and then the bottom, or, more rarely, all the way round."""
    a, b, c, d = (complex(*corner) for corner in quad)
    if ((b - a) * (d - c).conjugate()).real < 0:
        a, b, c, d = d, c, a, b
    if kind == "/Highlight":
        points = [a, b, d, c]
    else:
        points = [low + (high - low) * _LINE_HEIGHT[kind] for high, low in ((a, c), (b, d))]
    return polygon([(point.real, point.imag) for point in points], closed=kind == "/Highlight")


def _points(array: PdfObject) -> list[Point]:
    values = numbers(array)
    return list(zip(values[::2], values[1::2], strict=False))


def _color(array: PdfObject) -> str:
    values = numbers(array)
    operator = _COLOR.get(len(values))
    return " ".join([*(f"{value:f}" for value in values), operator]) if operator else ""


def _path(outline: Outline) -> str:
    code = []
    for start, segments, closed in outline:
        code.append("{:f} {:f} m".format(*start))
        for segment in segments:
            code += (*(f"{value:f}" for value in segment), "l" if len(segment) == 2 else "c")
        code += ["h"] * closed
    return " ".join(code)


def _form(code: str, opacity: float, blend: str) -> StreamObject:
    def named(**entries: PdfObject) -> DictionaryObject:
        return DictionaryObject({NameObject(f"/{key}"): item for key, item in entries.items()})

    state = named(CA=FloatObject(opacity), ca=FloatObject(opacity), BM=NameObject(blend))
    box = ArrayObject(map(FloatObject, (-_REACH, -_REACH, _REACH, _REACH)))
    form = StreamObject()
    form.update(named(BBox=box, Resources=named(ExtGState=named(G=state))))
    form.set_data(f"/G gs {code}".encode())
    return form
