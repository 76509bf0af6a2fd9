"""A shape's fill and stroke, as Paths."""

from collections.abc import Mapping
from typing import NamedTuple

from ppgen.art.svg.document import SvgDocument
from ppgen.art.svg.values import NotVector, color, diagonal, fraction, length, reference, unusual
from ppgen.model.face import Group, Item, Path
from ppgen.model.geometry import Contour, Outline
from ppgen.model.paint import Color, Gradient, Stroke


class Context(NamedTuple):
    """What an element takes from those around it."""

    style: Mapping[str, str]
    viewport: tuple[float, float]


class ShapePainter:
    """`tint` is opaque unless the document uses currentColor."""

    def __init__(self, document: SvgDocument, tint: Color | None) -> None:
        self._by_id = document.by_id
        self._tint = tint
        self._silhouette = None if document.uses_current_color else tint

    def paint(self, outline: Outline, context: Context) -> list[Item]:
        style = context.style
        if not outline or style["visibility"] in ("hidden", "collapse"):
            return []
        fill, stroke = self._fill(outline, context), self._stroke(context)
        if stroke is None:
            return [fill] if fill else []
        if fill is None:
            return [Path(outline, None, stroke)]
        order = [*style["paint-order"].split(), "fill", "stroke"]
        if order.index("stroke") < order.index("fill"):
            return [Path(outline, None, stroke), fill]
        # In one PDF path, a translucent stroke would hide the fill under it.
        if isinstance(fill, Path) and fill.outline == outline and stroke.color.alpha == 1:
            return [fill._replace(stroke=stroke)]
        return [fill, Path(outline, None, stroke)]

    def _fill(self, outline: Outline, context: Context) -> Item | None:
        style = context.style
        # A PDF viewer shows a fill without area as a hairline.
        outline = tuple(filter(_has_area, outline)) if style["fill"] != "none" else ()
        found = self._paint("fill", outline, context) if outline else None
        if found is None:
            return None
        paint, opacity = found
        even_odd = _choice(style["fill-rule"], "nonzero", "evenodd") == 1
        if isinstance(paint, Color):
            return Path(outline, paint._replace(alpha=opacity), None, even_odd)
        path = Path(outline, paint, None, even_odd)
        return path if opacity == 1 else Group((path,), opacity=opacity)

    def _stroke(self, context: Context) -> Stroke | None:
        style, whole = context.style, diagonal(context.viewport)
        if style["stroke"] == "none" or (width := length(style["stroke-width"], whole)) <= 0:
            return None
        if reference(style["stroke"]) in self._by_id:
            raise NotVector("a gradient or pattern on a stroke")
        found = self._paint("stroke", (), context)
        if found is None or isinstance(found[0], Gradient):
            return None
        dash = _dash(style["stroke-dasharray"], whole)
        return Stroke(
            found[0]._replace(alpha=found[1]),
            width,
            dash,
            _choice(style["stroke-linecap"], "butt", "round", "square"),
            _choice(style["stroke-linejoin"], "miter", "round", "bevel"),
            max(length(style["stroke-miterlimit"]), 1),
            length(style["stroke-dashoffset"], whole) % sum(dash) if dash else 0,
        )

    def _paint(
        self, part: str, outline: Outline, context: Context
    ) -> tuple[Color | Gradient, float] | None:
        """The paint of the fill or the stroke, and its opacity; None if it does not show."""
        value, current = context.style[part], context.style["color"]
        found: tuple[Color | Gradient, float] | None = None
        if (key := reference(value)) in self._by_id:
            server = self._by_id[key]
            from ppgen.art.svg.gradients import gradient_paint

            found = gradient_paint(server, self._by_id, outline, context.viewport, self._stop_color)
        elif (value := value.rpartition(")")[2].strip()) not in ("", "none"):
            flat = self._color(value, current)
            found = flat, flat.alpha
        opacity = found[1] * fraction(context.style[f"{part}-opacity"]) if found else 0
        return (found[0], opacity) if found and opacity else None

    def _stop_color(self, value: str) -> Color:
        if value == "currentColor":
            raise NotVector("currentColor in a gradient")
        return self._color(value, "black")

    def _color(self, value: str, current: str) -> Color:
        found = color(current if value == "currentColor" else value)
        if found is None:
            raise unusual(value)
        if self._silhouette:
            return self._silhouette._replace(alpha=found.alpha)
        return self._tint if self._tint and value == "currentColor" else found


def _has_area(contour: Contour) -> bool:
    x0, y0 = contour.start
    dx = dy = 0.0
    for segment in contour.segments:
        for x, y in zip(segment[::2], segment[1::2], strict=True):
            if not (dx or dy):
                dx, dy = x - x0, y - y0
            elif abs(dx * (y - y0) - dy * (x - x0)) > 1e-9 * (dx * dx + dy * dy):
                return True
    return False


def _choice(value: str, *choices: str) -> int:
    if value not in choices:
        raise unusual(value)
    return choices.index(value)


def _dash(text: str, whole: float) -> tuple[float, ...]:
    parts = [] if text == "none" else text.replace(",", " ").split()
    dash = tuple(length(part, whole) for part in parts)
    if not any(dash) or min(dash) < 0:
        return ()
    if sum(dash) < whole / 10_000:
        raise NotVector("dashes too fine to print")
    return dash * 2 if len(dash) % 2 else dash
