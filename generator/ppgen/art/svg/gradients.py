"""An SVG gradient as a Gradient, where a PDF can show it exactly."""

from collections.abc import Callable
from xml.etree.ElementTree import Element

from ppgen.art.svg.allowed import check
from ppgen.art.svg.references import GRADIENTS
from ppgen.art.svg.values import NotVector, diagonal, fraction, length, transform
from ppgen.model.geometry import Outline, Rect, around, onto
from ppgen.model.paint import Color, Gradient, Paint

Stops = list[tuple[float, Color]]


def gradient_paint(
    element: Element,
    by_id: dict[str, Element],
    outline: Outline,
    viewport: tuple[float, float],
    stop_color: Callable[[str], Color],
) -> tuple[Paint, float] | None:
    """An opaque paint and its opacity; None if it paints nothing."""
    attributes, stop_elements = _inherited(element, by_id)
    stops = _stops(stop_elements, stop_color)
    if not stops:
        return None
    opacity = stops[0][1].alpha
    if any(color.alpha != opacity for _, color in stops):
        raise NotVector("a gradient that fades to transparent")
    stops = [(offset, color._replace(alpha=1.0)) for offset, color in stops]
    if len({color for _, color in stops}) == 1:
        return stops[0][1], opacity
    if attributes.get("spreadMethod", "pad") != "pad":
        raise NotVector("a repeating gradient")
    matrix = transform(attributes.get("gradientTransform", ""))
    if attributes.get("gradientUnits") != "userSpaceOnUse":
        box = around(point for contour in outline for point in contour.points(32))
        matrix, viewport = matrix.then(onto(Rect(0, 0, 1, 1), box)), (1, 1)
    coords = (_line if element.tag == "linearGradient" else _circles)(attributes, viewport)
    if not matrix.scale:
        raise NotVector("a gradient without extent")
    padded = [(0.0, stops[0][1])] * (stops[0][0] > 0) + stops
    padded += [(1.0, stops[-1][1])] * (stops[-1][0] < 1)
    return Gradient(coords, tuple(padded), matrix), opacity


def _inherited(element: Element, by_id: dict[str, Element]) -> tuple[dict[str, str], list[Element]]:
    """What the gradient says, and what it takes from the one that its href names."""
    if element.tag not in GRADIENTS:
        raise NotVector(f"<{element.tag}>")
    check(element)
    parent = by_id.get(element.get("href", "")[1:])
    attributes, stops = ({}, []) if parent is None else _inherited(parent, by_id)
    return attributes | element.attrib, element.findall("stop") or stops


def _stops(elements: list[Element], stop_color: Callable[[str], Color]) -> Stops:
    if len(elements) > 256:
        raise NotVector("a gradient of more than 256 colors")
    stops: Stops = []
    for stop in elements:
        check(stop)
        offset = max(fraction(stop.get("offset", "0")), stops[-1][0] if stops else 0)
        color = stop_color(stop.get("stop-color", "black"))
        alpha = color.alpha * fraction(stop.get("stop-opacity", "1"))
        stops.append((offset, color._replace(alpha=alpha)))
    return stops


def _line(given: dict[str, str], viewport: tuple[float, float]) -> tuple[float, ...]:
    ends = {"x1": "0", "y1": "0", "x2": "100%", "y2": "0"}
    coords = tuple(length(given.get(end, ends[end]), viewport[end[0] == "y"]) for end in ends)
    if coords[:2] == coords[2:]:
        raise NotVector("a gradient without extent")
    return coords


def _circles(given: dict[str, str], viewport: tuple[float, float]) -> tuple[float, ...]:
    cx, cy = given.get("cx", "50%"), given.get("cy", "50%")
    x, focus_x = (length(text, viewport[0]) for text in (cx, given.get("fx", cx)))
    y, focus_y = (length(text, viewport[1]) for text in (cy, given.get("fy", cy)))
    radius = length(given.get("r", "50%"), diagonal(viewport))
    if abs(complex(focus_x - x, focus_y - y)) >= radius:
        raise NotVector("a radial gradient with its focus outside")
    return focus_x, focus_y, 0, x, y, radius
