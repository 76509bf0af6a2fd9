"""The keys that say how a box looks, and how the text of each is read."""

import re
from collections.abc import Callable, Mapping, Sequence
from typing import Literal, NamedTuple

from ppgen.expr.values import Flag, Value
from ppgen.model.paint import BLACK, Color, parse_color
from ppgen.model.problems import BadValue, quoted, suggest
from ppgen.model.units import POINT, parse_length

Palette = Mapping[str, Color]
SHAPES = ("rectangle", "rounded", "circle", "hexagon")
SIDES = ("top", "right", "bottom", "left")
ANCHORS = {
    "top-left": (0.0, 0.0),
    "top": (0.5, 0.0),
    "top-right": (1.0, 0.0),
    "left": (0.0, 0.5),
    "center": (0.5, 0.5),
    "right": (1.0, 0.5),
    "bottom-left": (0.0, 1.0),
    "bottom": (0.5, 1.0),
    "bottom-right": (1.0, 1.0),
}
_SYNONYMS = {
    "centre": "center",
    "middle": "center",
    "round": "circle",
    "hex": "hexagon",
    "rect": "rectangle",
    "square": "rectangle",
    "top-center": "top",
    "bottom-center": "bottom",
}


class Extent(NamedTuple):
    """A width or height: millimeters, a share of what is left, a percentage, or as needed."""

    amount: float
    unit: Literal["mm", "fr", "%", "auto"]

    def of(self, whole: float) -> float:
        """In millimeters, for a length or a percentage."""
        return self.amount * whole / 100 if self.unit == "%" else self.amount


SHARE = Extent(1, "fr")


class Look(NamedTuple):
    """Every setting of a box; docs/layouts.md describes them."""

    width: Extent = SHARE
    height: Extent = SHARE
    at: str | tuple[Extent, Extent] = "center"
    offset: tuple[float, float] = (0, 0)
    pad: tuple[float, float, float, float] = (0, 0, 0, 0)
    gap: tuple[float, float] = (0, 0)  # between rows, between columns
    columns: tuple[Extent, ...] = (SHARE,)
    lines: Color | None = None
    line_width: float = 0.2
    background: tuple[Color, ...] | str = ()
    fill: tuple[Color, ...] = ()
    gradient: float | None = 180  # degrees clockwise from up; None is radial
    stroke: Color | None = None
    stroke_width: float = 0.25
    dash: tuple[float, ...] = ()
    radius: float = 0
    shape: str = ""
    rotate: float = 0
    opacity: float = 1
    bleed: tuple[str, ...] | bool = False
    clip: bool = False
    font: str = "Fira Sans"
    font_size: tuple[float, float] = (10, 10)  # wanted, least
    bold: bool = False
    italic: bool = False
    color: Color = BLACK
    align: str = ""
    valign: str = ""
    line_height: float = 1.2
    letter_spacing: float = 0
    outline: Color | None = None
    outline_width: float = 0.4
    fit: str = "contain"
    tile_size: float = 15
    tint: Color | None = None


def number(text: str, least: float, most: float) -> float:
    try:
        value = float(text[:-1]) / 100 if text.endswith("%") else float(text)
    except ValueError:
        raise BadValue(f"{quoted(text)} is not a number", "write a number such as 1.5") from None
    if not least <= value <= most:
        raise BadValue(f"{quoted(text)} is out of range", f"use {least:g} to {most:g}")
    return value


def distance(text: str) -> float:
    if (length := parse_length(text)) < 0:
        raise BadValue(f"{quoted(text)} is negative", "use a length of 0 or more")
    return length


def flag(text: str) -> bool:
    if text.strip().casefold() not in Flag.TRUE + Flag.FALSE:
        raise BadValue(f"{quoted(text)} is neither true nor false", "write true or false")
    return bool(Flag(text.strip()))


def choice(text: str, choices: Sequence[str]) -> Value:
    word = text.strip().lower().replace("_", "-").replace(" ", "-")
    for candidate in (word, _SYNONYMS.get(word), "middle" if word == "center" else None):
        if candidate and candidate in choices:
            return candidate
    raise BadValue(f"{quoted(text)} is not one of {', '.join(choices)}", suggest(word, choices))


def _extent(text: str) -> Extent:
    text = text.strip().lower()
    if text == "auto":
        return Extent(0, "auto")
    if text.endswith("fr"):
        return Extent(number(text[:-2], 0.001, 10_000), "fr")
    if text.endswith("%"):
        return Extent(100 * number(text, 0, 10), "%")
    return Extent(distance(text), "mm")


def _words(text: str, counts: Sequence[int], example: str) -> list[str]:
    words = re.split(r"\s*,\s+|\s+(?![a-z])|,(?=.*,)", text.strip(), flags=re.IGNORECASE)
    if len(words) == 1 and 1 not in counts:
        words = text.split(",")
    if len(words) not in counts:
        raise BadValue(f"{quoted(text)} has the wrong number of parts", f"write it like {example}")
    return words


def _pad(text: str) -> tuple[float, ...]:
    sides = [distance(word) for word in _words(text, (1, 2, 4), "2, [1, 2] or [1, 2, 1, 2]")]
    return tuple(sides * (4 // len(sides)))


def _gap(text: str) -> tuple[float, ...]:
    gaps = [distance(word) for word in _words(text, (1, 2), "2 or [1, 2]")]
    return gaps[0], gaps[-1]


def _at(text: str) -> str | tuple[Extent, ...]:
    if not re.search(r"\d", text):
        return str(choice(text, list(ANCHORS)))
    return tuple(
        Extent(100 * number(word, -10, 10), "%")
        if word.endswith("%")
        else Extent(parse_length(word), "mm")
        for word in _words(text, (2,), "top-right or [10, 20]")
    )


def _columns(text: str) -> tuple[Extent, ...]:
    if text.strip().isdecimal():
        return (SHARE,) * int(number(text, 1, 1000))
    return tuple(map(_extent, text.replace(",", " ").split() or [text]))


def _font_size(text: str) -> tuple[float, float]:
    sizes = [round(parse_length(end, "pt") / POINT, 2) for end in text.split("..", 1)]
    if not 1 <= min(sizes) <= max(sizes) <= 2000:
        raise BadValue(f"{quoted(text)} is not a usable font size", "write points: 9, or 9..7")
    return max(sizes), min(sizes)


def _gradient(text: str) -> float | None:
    named = {"up": 0.0, "right": 90.0, "down": 180.0, "left": 270.0, "radial": None}
    return number(text, -360, 360) if re.search(r"\d", text) else named[choice(text, list(named))]


def _bleed(text: str) -> tuple[str, ...] | bool:
    if text.strip().casefold() in Flag.TRUE + Flag.FALSE:
        return flag(text)
    return tuple(choice(side, SIDES) for side in text.replace(",", " ").split())


def _dash(text: str) -> tuple[float, ...]:
    lengths = tuple(map(distance, _words(text, (1, 2), "[2, 1]")))
    return lengths if sum(lengths) >= 0.05 else ()


def _ink(text: str, palette: Palette) -> Color | None:
    return None if text.strip().lower() in ("none", "transparent") else parse_color(text, palette)


def _fill(text: str, palette: Palette) -> tuple[Color, ...]:
    inks = [_ink(part, palette) for part in re.split(r",(?![^(]*\))", text[:2000])]
    colors = tuple(ink for ink in inks if ink)
    if len(colors) > 1 and any(color.alpha < 1 for color in colors):
        raise BadValue("a gradient's colors must be opaque", "set opacity on the box instead")
    return colors


def _background(text: str, palette: Palette) -> tuple[Color, ...] | str:
    is_file = re.search(r"\.[a-z]{3,4}$|[/\\]", text.strip(), re.IGNORECASE)
    return text.strip() if is_file else _fill(text, palette)


def _plainly(read: Callable[[str], Value]) -> Callable[[str, Palette], Value]:
    return lambda text, palette: read(text)


CHOICES = {
    "shape": SHAPES,
    "align": ("left", "center", "right"),
    "valign": ("top", "middle", "bottom"),
    "fit": ("contain", "cover", "stretch", "tile"),
}
_PLAIN_READERS: dict[str, Callable[[str], Value]] = {
    "width": _extent,
    "height": _extent,
    "at": _at,
    "offset": lambda text: tuple(map(parse_length, _words(text, (2,), "[2, -1]"))),
    "pad": _pad,
    "gap": _gap,
    "columns": _columns,
    "gradient": _gradient,
    "dash": _dash,
    "rotate": lambda text: number(text, -3600, 3600),
    "opacity": lambda text: number(text, 0, 1),
    "bleed": _bleed,
    "font": str.strip,
    "font_size": _font_size,
    "line_height": lambda text: number(text, 0.5, 10),
    "letter_spacing": lambda text: number(text, -0.2, 2),
    "tile_size": lambda text: max(distance(text), 1),
    **dict.fromkeys(("line_width", "stroke_width", "radius", "outline_width"), distance),
    **dict.fromkeys(("clip", "bold", "italic"), flag),
    **{key: lambda text, key=key: choice(text, CHOICES[key]) for key in CHOICES},
}
# A list in the YAML arrives as its items joined by ", ".
READERS: dict[str, Callable[[str, Palette], Value]] = {
    **{key: _plainly(read) for key, read in _PLAIN_READERS.items()},
    **dict.fromkeys(("lines", "stroke", "outline", "tint"), _ink),
    "color": parse_color,
    "fill": _fill,
    "background": _background,
}
