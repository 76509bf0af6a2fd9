"""What marks are painted with: colors, gradients and strokes."""

import re
from collections.abc import Callable, Mapping
from typing import NamedTuple, assert_never

from ppgen.model.geometry import IDENTITY, Matrix
from ppgen.model.problems import BadValue, quoted, suggest


class Color(NamedTuple):
    """sRGB and opacity, each from 0 to 1. `inks` is a CMYK separation to print in its place."""

    red: float
    green: float
    blue: float
    alpha: float = 1.0
    inks: tuple[float, float, float, float] | None = None

    @property
    def luminance(self) -> float:
        """Relative luminance, as WCAG defines it."""
        return 0.2126 * linear(self.red) + 0.7152 * linear(self.green) + 0.0722 * linear(self.blue)


BLACK = Color(0, 0, 0)
WHITE = Color(1, 1, 1)


def gray(level: float) -> Color:
    return Color(level, level, level)


def linear(channel: float) -> float:
    """An sRGB channel as linear light."""
    return channel / 12.92 if channel <= 0.04045 else float(((channel + 0.055) / 1.055) ** 2.4)


class Gradient(NamedTuple):
    """Colors at rising offsets from 0 to 1; the end colors carry on beyond them.

    `coords` are PDF's: (x0, y0, x1, y1) along a line, or (x0, y0, r0, x1, y1, r1) between two
    circles. `matrix` takes them into the space of the path.
    """

    coords: tuple[float, ...]
    stops: tuple[tuple[float, Color], ...]
    matrix: Matrix = IDENTITY


Paint = Color | Gradient


def recolored(paint: Paint, change: Callable[[Color], Color]) -> Paint:
    """The one map over paints: the same paint, with each of its colors changed."""
    match paint:
        case Color():
            return change(paint)
        case Gradient():
            return paint._replace(stops=tuple((at, change(color)) for at, color in paint.stops))
        case _:
            assert_never(paint)


def colors_in(paint: Paint) -> list[Color]:
    return [paint] if isinstance(paint, Color) else [color for _, color in paint.stops]


def fades(paint: Paint | None) -> bool:
    """Whether it is a gradient that lets what is beneath it show."""
    return isinstance(paint, Gradient) and any(color.alpha < 1 for _, color in paint.stops)


class Stroke(NamedTuple):
    """`cap` and `join` are PDF's: 0 butt or miter, 1 round, 2 square or bevel."""

    color: Color
    width: float
    dash: tuple[float, ...] = ()
    cap: int = 0
    join: int = 0
    miter: float = 10
    dash_offset: float = 0


def parse_color(text: str, palette: Mapping[str, Color] | None = None) -> Color:
    """A name from the game's palette, `#rgb`, `#rrggbb`, `#rrggbbaa`, `rgb(…)` or a CSS name."""
    name = text.strip().lower()
    if known := (palette or {}).get(name) or {"black": BLACK, "white": WHITE}.get(name):
        return known
    if re.fullmatch(r"#([0-9a-f]{3,4}|[0-9a-f]{6}|[0-9a-f]{8})", name):
        digits = name[1:] if len(name) > 5 else "".join(digit * 2 for digit in name[1:])
        channels: tuple[int, ...] = tuple(bytes.fromhex(digits))
    else:
        from PIL import ImageColor

        try:
            channels = ImageColor.getrgb(name)
        except ValueError:
            hint = 'write a name such as navy, or "#0b4f6c" with its quotes'
            names = [*(palette or ()), *ImageColor.colormap]
            raise BadValue(f"{quoted(text)} is not a color", suggest(name, names, hint)) from None
    red, green, blue, alpha = (min(channel, 255) / 255 for channel in (*channels, 255)[:4])
    return Color(red, green, blue, alpha)
