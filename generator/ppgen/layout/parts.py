"""The outlines of dividers, dials and spinners."""

import math

from ppgen.model import regions
from ppgen.model.geometry import Outline, Point, Rect, ellipse, polygon, rectangle
from ppgen.model.units import Size

_PIVOT = 3.0  # the hole for a paper fastener
_WINDOW = 0.52  # where a dial's window starts, as a share of the radius
_RIM = 2.5  # the least that holds a cover together outside its window


def tab_of(body: Size, height: float, positions: int, index: int) -> Rect:
    """Tabs step from left to right, and then start again."""
    width = body.width / positions
    return Rect(index % positions * width, 0, width, height)


def divider(body: Rect, tab: Rect) -> Outline:
    radius = min(2.0, tab.height / 2, tab.width / 4)
    return regions.joined([rectangle(body), rectangle(tab.inset(0, 0, -radius - 1, 0), radius)])


def _pivot(trim: Rect) -> Outline:
    return ellipse(trim.centered(_PIVOT, _PIVOT))


def disc(trim: Rect) -> Outline:
    return regions.without(ellipse(trim), _pivot(trim))


def cover(trim: Rect, positions: int, safe: float) -> Outline:
    """Its window shows one position, at the top. A notch at the foot lets a thumb turn the disc."""
    (x, y), radius = trim.center, trim.width / 2
    rim = max(safe - 0.5, _RIM)

    def arc(reach: float) -> list[Point]:
        angles = (math.pi / positions * (step / 12 - 1) for step in range(25))
        return [(x + reach * math.sin(angle), y - reach * math.cos(angle)) for angle in angles]

    window = polygon([*arc(radius - rim), *reversed(arc(_WINDOW * radius))])
    notch = ellipse(Rect(x - radius / 2, trim.bottom - rim, radius, radius))
    return regions.without(disc(trim), window, notch)


def pointer(trim: Rect) -> Outline:
    """An arrow that points up. Its tail weighs about as much as its head."""
    (x, y), radius = trim.center, trim.width / 2
    half = [(0, -0.62), (0.15, -0.34), (0.05, -0.36), (0.05, 0.24), (0.13, 0.34), (0.13, 0.52)]
    points = [*half, (0, 0.44), *((-u, v) for u, v in reversed(half[1:]))]
    arrow = polygon([(x + u * radius, y + v * radius) for u, v in points])
    hub = max(_PIVOT + 5, radius / 4)
    return regions.without(regions.joined([arrow, ellipse(trim.centered(hub, hub))]), _pivot(trim))
