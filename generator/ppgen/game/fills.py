"""Reads what fills a box: a color, the stops of a gradient, or the name of a picture."""

import re
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from ppgen.expr.expression import is_template
from ppgen.game.parsers import INK, Palette, number
from ppgen.model.lazy import lazy_pattern
from ppgen.model.paint import Color
from ppgen.model.problems import BadValue, quoted

_CLEAR = Color(0, 0, 0, 0)
_PLACED = lazy_pattern(r"(.*?\S)((?:\s+[-+]?[\d.]+%){1,2})")


class Stop(NamedTuple):
    at: float
    color: Color


# Nothing, one color, or the stops of a gradient.
Fill = tuple[Color, ...] | tuple[Stop, ...]


def fill(text: str, palette: Palette) -> Fill:
    places: list[float | None] = []
    colors: list[Color] = []
    for part in map(str.strip, re.split(r",(?![^(]*\))", text[:2000])):
        placed = None if part.lower() in (palette or ()) else _PLACED.fullmatch(part)
        name = placed[1] if placed else part
        is_clear = name.lower() == "transparent" or (placed and name.lower() == "none")
        if color := _CLEAR if is_clear else INK(name, palette):
            own = [number(word, 0, 1) for word in placed[2].split()] if placed else []
            places += own or [None]
            colors += [color] * max(1, len(own))
    if all(color is _CLEAR for color in colors):
        return ()
    if len(colors) == 1:
        return (colors[0],)
    offsets = _spaced(places)
    if offsets != sorted(offsets):
        hint = "list the colors in the order of their percentages: [red, gold 30%, navy 80%]"
        raise BadValue(f"the stops of {quoted(text)} go backward", hint)
    stops = []
    for index, (at, color) in enumerate(zip(offsets, colors, strict=True)):
        # A fade keeps the hue of each neighbor, or it would pass through gray.
        beside = colors[max(index - 1, 0) : index + 2]
        hues = [color] if color.alpha else [c._replace(alpha=0) for c in beside if c.alpha]
        stops += [Stop(at, hue) for hue in hues or [color]]
    return tuple(stops)


def has_idle_none(parts: Sequence[str]) -> bool:
    """Whether a list spells out `none`, which is only of use when it comes from an expression."""
    words = [word for part in parts for word in ([""] if is_template(part) else part.split(","))]
    return len(words) > 1 and any(word.strip().lower() == "none" for word in words)


def fill_or_picture(text: str, palette: Palette) -> Fill | str:
    is_file = re.search(r"\.[a-z]{3,4}(#\d+)?$|\.ai(#\d+)?$|[/\\]", text.strip(), re.IGNORECASE)
    return text.strip() if is_file else fill(text, palette)


def mask(text: str, palette: Palette) -> Fill | str:
    if len(found := fill_or_picture(text, palette)) == 1:
        hint = "write [black, transparent], or name a file; to fade it evenly, use opacity"
        raise BadValue(f"a mask is a gradient or a picture, and {quoted(text)} is one color", hint)
    return found


def _spaced(places: list[float | None]) -> list[float]:
    """Stops with no place lie evenly between those that have one."""
    known = {0: 0.0, len(places) - 1: 1.0}
    known |= {index: at for index, at in enumerate(places) if at is not None}
    return [known[0]] + [
        known[end]
        if index == end
        else known[start] + (known[end] - known[start]) * (index - start) / (end - start)
        for start, end in pairwise(sorted(known))
        for index in range(start + 1, end + 1)
    ]
