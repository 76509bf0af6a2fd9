"""The shapes of boxes and pieces, and what fills them."""

import math
from functools import lru_cache
from typing import NamedTuple

from ppgen.game.fills import Fill, Stop
from ppgen.model.geometry import (
    Matrix,
    Outline,
    Point,
    Radius,
    Rect,
    ellipse,
    hexagon,
    line,
    onto,
    rectangle,
    shift,
    transformed,
)
from ppgen.model.paint import Color, Gradient, Paint

ROUND = ("circle", "hexagon")
_ROUNDED = 2.0  # the radius of `shape: rounded` when none is stated


class CellShape(NamedTuple):
    """The shape of a cell, and the `room` in it, when its box has that `center`.

    With no outline it is the box's own rectangle.
    """

    outline: Outline = ()
    center: Point = (0, 0)
    room: Rect | None = None

    def moved(self, rect: Rect) -> Matrix:
        return shift(rect.center[0] - self.center[0], rect.center[1] - self.center[1])


Shape = str | CellShape


def centers_text(shape: Shape) -> bool:
    return shape in ROUND or isinstance(shape, CellShape)


@lru_cache(maxsize=256)
def outline_of(shape: Shape, rect: Rect, radius: Radius) -> Outline:
    if isinstance(shape, CellShape) and shape.outline:
        return transformed(shape.outline, shape.moved(rect))
    if shape == "circle":
        return ellipse(rect)
    if shape == "hexagon":
        return hexagon(rect)
    return rectangle(rect, radius or (_ROUNDED if shape == "rounded" else 0))


def board_folds(fold: str, trim: Rect) -> Outline:
    """A `half` fold halves the longer side, and a `quad` fold both."""
    if not fold:
        return ()
    x, y = trim.center
    down, across = line(x, trim.y, x, trim.bottom), line(trim.x, y, trim.right, y)
    return down + across if fold == "quad" else down if trim.width >= trim.height else across


def regular(shape: str, rect: Rect) -> Rect:
    """The largest true circle or regular hexagon in the rectangle."""
    if shape == "circle":
        return rect.centered(min(rect[2:]), min(rect[2:]))
    if shape == "hexagon":
        ratio = 2 / math.sqrt(3) if rect.width > rect.height else math.sqrt(3) / 2
        width = min(rect.width, rect.height * ratio)
        return rect.centered(width, width / ratio)
    return rect


def inscribed(shape: Shape, rect: Rect) -> Rect:
    """A large upright rectangle that lies wholly inside the shape."""
    if isinstance(shape, CellShape) and shape.room:
        return shape.moved(rect).bounds(shape.room)
    if shape == "circle":
        return rect.centered(rect.width / math.sqrt(2), rect.height / math.sqrt(2))
    if shape == "hexagon":
        across, down = (0.65, 0.7) if rect.width >= rect.height else (0.7, 0.65)
        return rect.centered(rect.width * across, rect.height * down)
    return rect


def inset(shape: str, rect: Rect, by: float) -> Rect:
    """The rectangle of the same shape, `by` further in all round."""
    if shape != "hexagon":
        return rect.grown(-by)
    factor = 1 - 2 * by / min(rect.width, rect.height)
    return rect.centered(rect.width * factor, rect.height * factor)


def paint_of(fill: Fill, angle: float | None, rect: Rect) -> Paint:
    """One color, or a gradient across the rectangle: radial, or toward `angle`."""
    if isinstance(fill[0], Color):
        return fill[0]
    stops = tuple((stop.at, stop.color) for stop in fill if isinstance(stop, Stop))
    if rect.width <= 0 or rect.height <= 0:
        return stops[0][1]
    if angle is None:
        return Gradient((0, 0, 0, 0, 0, 1), stops, onto(Rect(-1, -1, 2, 2), rect))
    dx, dy = math.sin(math.radians(angle)), -math.cos(math.radians(angle))
    reach = (abs(dx) * rect.width + abs(dy) * rect.height) / 2
    x, y = rect.center
    return Gradient((x - dx * reach, y - dy * reach, x + dx * reach, y + dy * reach), stops)
