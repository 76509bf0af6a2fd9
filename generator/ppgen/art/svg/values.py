"""Attribute values, read strictly: what is in doubt raises NotVector, and resvg decides."""

import math
import re
from functools import lru_cache
from xml.etree.ElementTree import Element

from ppgen.model.geometry import IDENTITY, Matrix, Rect, onto, shift, turn
from ppgen.model.lazy import lazy_pattern
from ppgen.model.paint import Color, parse_color
from ppgen.model.problems import quoted

NUMBER = r"[-+]?+(?:\d++\.?+\d*+|\.\d++)(?:[eE][-+]?+\d++)?+"
LARGEST = 1e9  # PDF viewers lose their way among larger numbers

_PIXELS = {"": 1, "px": 1, "in": 96, "mm": 96 / 25.4, "cm": 96 / 2.54, "pt": 96 / 72, "pc": 16}
_LENGTH = lazy_pattern(rf"\s*({NUMBER})([a-z%]*)\s*")
_NUMBERS = lazy_pattern(rf"(?:[\s,]*+{NUMBER})*+[\s,]*+")
_FUNCTION = lazy_pattern(r"[\s,]*+(\w++)\s*+\(([^()]*+)\)[\s,]*+")
_ALIGNMENT = lazy_pattern(r"(?:defer )?x(Min|Mid|Max)Y(Min|Mid|Max)(?: (meet|slice))?")
_REFERENCE = lazy_pattern(r"url\(#([^)]*)\)")


class NotVector(Exception):
    """The argument names a feature that cannot be drawn exactly as vectors."""


def unusual(text: str) -> NotVector:
    return NotVector(f"the value {quoted(text)}")


def length(text: str, whole: float = 1) -> float:
    """In user units; a percentage is of `whole`."""
    found = _LENGTH.fullmatch(text)
    unit = found and (whole / 100 if found[2] == "%" else _PIXELS.get(found[2]))
    if not found or unit is None or abs(float(found[1])) > LARGEST:
        raise unusual(text)
    return float(found[1]) * unit


def fraction(text: str) -> float:
    return min(max(length(text), 0), 1)


def numbers(text: str) -> list[float]:
    found = [float(number) for number in re.findall(NUMBER, text)]
    if not _NUMBERS.fullmatch(text) or any(abs(number) > LARGEST for number in found):
        raise unusual(text)
    return found


def diagonal(size: tuple[float, float]) -> float:
    """What a percentage is of, when it is neither across nor down."""
    return math.hypot(*size) / math.sqrt(2)


def reference(text: str) -> str | None:
    """The id in `url(#id)`."""
    found = _REFERENCE.match(text)
    return found[1] if found else None


def transform(text: str) -> Matrix:
    matrix, at = IDENTITY, 0
    while at < len(text) and text != "none":
        found = _FUNCTION.match(text, at)
        if not found:
            raise unusual(text)
        matrix, at = _step(found[1], numbers(found[2])).then(matrix), found.end()
    if not all(abs(number) <= LARGEST for number in matrix):
        raise unusual(text)
    return matrix


def _step(name: str, arguments: list[float]) -> Matrix:
    match name, arguments:
        case "matrix", [_, _, _, _, _, _]:
            return Matrix(*arguments)
        case "translate", [_] | [_, _]:
            return shift(*[*arguments, 0][:2])
        case "scale", [_] | [_, _]:
            return Matrix(arguments[0], 0, 0, arguments[-1])
        case "rotate", [angle]:
            return turn(angle)
        case "rotate", [angle, x, y]:
            return turn(angle, (x, y))
        case "skewX", [angle]:
            return Matrix(c=math.tan(math.radians(angle)))
        case "skewY", [angle]:
            return Matrix(b=math.tan(math.radians(angle)))
    raise NotVector(f"the transform {quoted(name)}")


def view_box(element: Element) -> Rect | None:
    if "viewBox" not in element.attrib:
        return None
    box = numbers(element.attrib["viewBox"])
    if len(box) != 4 or min(box[2:]) < 1 / LARGEST:
        raise unusual(element.attrib["viewBox"])
    return Rect(*box)


def fitted(box: Rect, viewport: Rect, how: str) -> Matrix:
    """The map from a viewBox into its viewport; `how` is a preserveAspectRatio."""
    if how.startswith("none"):
        return onto(box, viewport)
    found = _ALIGNMENT.fullmatch(" ".join(how.split()) or "xMidYMid")
    if not found:
        raise unusual(how)
    pick = max if found[3] == "slice" else min
    scale = pick(viewport.width / box.width, viewport.height / box.height)
    width, height = box.width * scale, box.height * scale
    share = {"Min": 0, "Mid": 0.5, "Max": 1}
    x = viewport.x + (viewport.width - width) * share[found[1]]
    y = viewport.y + (viewport.height - height) * share[found[2]]
    return onto(box, Rect(x, y, width, height))


@lru_cache(maxsize=1024)
def color(text: str) -> Color | None:
    """None unless it is an sRGB color in CSS's notation."""
    if re.fullmatch(r"#([0-9a-fA-F]{3,4}|[0-9a-fA-F]{6}|[0-9a-fA-F]{8})|black|white", text):
        return parse_color(text)
    from tinycss2 import color4  # type: ignore[import-untyped, unused-ignore]

    found = color4.parse_color(text) if len(text) < 100 else None
    if not isinstance(found, color4.Color) or found.space not in ("srgb", "hsl", "hwb"):
        return None
    red, green, blue = (min(max(part or 0, 0), 1) for part in found.to("srgb").coordinates)
    return Color(red, green, blue, found.alpha)


def hexadecimal(paint: Color) -> str:
    return "#" + bytes(round(channel * 255) for channel in paint[:4]).hex()
