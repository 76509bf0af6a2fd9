"""The keys that say how a box looks. A line in `Look` is a key's whole declaration."""

import re
from functools import partial
from typing import Literal, NamedTuple, TypeVar, cast

from ppgen.expr.values import Flag
from ppgen.game import fills
from ppgen.game.keys import Key
from ppgen.game.parsers import (
    DISTANCE,
    FLAG,
    INK,
    TEMPLATE,
    Parser,
    Schema,
    between,
    choice,
    distance,
    either,
    enum,
    flag,
    number,
    one_of,
    one_or_more,
    parts,
)
from ppgen.model.geometry import Outline, Radius
from ppgen.model.paint import Color, parse_color
from ppgen.model.problems import BadValue, quoted
from ppgen.model.units import POINT, parse_length

T = TypeVar("T")

SHAPES = ("rectangle", "rounded", "circle", "hexagon")
BUNDLED_FONTS = (
    "Fira Sans", "Fira Sans Medium", "Fira Sans Black", "Fredoka One", "Zilla Slab", "Kalam",
    "Noto Sans",
)  # fmt: skip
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


class Extent(NamedTuple):
    """A width or height: millimeters, a share of what is left, a percentage, or as needed."""

    amount: float
    unit: Literal["mm", "fr", "%", "auto"]

    def of(self, whole: float) -> float:
        """In millimeters, for a length or a percentage."""
        return self.amount * whole / 100 if self.unit == "%" else self.amount


SHARE = Extent(1, "fr")


def _extent(text: str) -> Extent:
    text = text.strip().lower()
    if text == "auto":
        return Extent(0, "auto")
    if text.endswith("fr"):
        return Extent(number(text[:-2], 0.001, 10_000), "fr")
    if text.endswith("%"):
        return Extent(100 * number(text, 0, 10), "%")
    return Extent(distance(text), "mm")


def _pad(text: str) -> tuple[float, ...]:
    sides = [distance(word) for word in parts(text, (1, 2, 4), "2, [1, 2] or [1, 2, 1, 2]")]
    return tuple(sides * (4 // len(sides)))


def _gap(text: str) -> tuple[float, ...]:
    gaps = [distance(word) for word in parts(text, (1, 2), "2 or [1, 2]")]
    return gaps[0], gaps[-1]


def _offset(text: str) -> tuple[float, ...]:
    return tuple(map(parse_length, parts(text, (2,), "[2, -1]")))


def _at(text: str) -> str | tuple[Extent, ...]:
    if not re.search(r"\d", text):
        return str(choice(text, list(ANCHORS)))
    return tuple(
        Extent(100 * number(word, -10, 10), "%")
        if word.endswith("%")
        else Extent(parse_length(word), "mm")
        for word in parts(text, (2,), "top-right or [10, 20]")
    )


def _columns(text: str) -> tuple[Extent, ...]:
    if text.strip().isdecimal():
        return (SHARE,) * int(number(text, 1, 1000))
    return tuple(map(_extent, text.replace(",", " ").split() or [text]))


class RelativeSize(tuple[float, float]):
    """A `font_size` that is a share of that of the words around it."""

    @classmethod
    def of(cls, share: float) -> "RelativeSize":
        return cls((share, share))


def _font_size(text: str) -> tuple[float, float]:
    if text.strip().endswith("%"):
        return RelativeSize.of(number(text.strip(), 0.1, 10))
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
    lengths = tuple(map(distance, parts(text, (1, 2), "[2, 1]")))
    return lengths if sum(lengths) >= 0.05 else ()


def _radius(text: str) -> Radius:
    radii = tuple(map(distance, parts(text, (1, 4), "2 or [2, 2, 0, 0]")))
    return radii if len(set(radii)) > 1 else radii[0]


def _clearance(text: str) -> float | None:
    return None if text.strip().lower() == "none" else distance(text)


def _curve(text: str) -> float:
    return round(number(text, -360, 360), 1)


def _along(text: str) -> Outline:
    if text.strip().lower() == "none":
        return ()
    from ppgen.game.drawings import path_of

    if len(outline := path_of(text)) > 1:
        raise BadValue("the path is in several parts", "give it only one M")
    return outline


def _focus(text: str) -> tuple[float, ...] | None:
    if not re.search(r"\d", text):
        return ANCHORS.get(choice(text, [*ANCHORS, "none"]))
    return _shares(text, (2,), "[30%, 20%] or top-left")


def _slice(text: str) -> tuple[float, ...]:
    shares = _shares(text, (1, 2, 4), "25%, [30%, 10%] or [30%, 10%, 20%, 10%]")
    top, right, bottom, left = sides = shares * (4 // len(shares))
    if max(top + bottom, left + right) > 0.999:
        hint = "opposite sides must add up to less than 100%"
        raise BadValue(f"{quoted(text)} leaves no middle to stretch", hint)
    return sides


def _shares(text: str, counts: tuple[int, ...], example: str) -> tuple[float, ...]:
    words = [word.strip() for word in parts(text, counts, example)]
    if not all(word.endswith("%") or word == "0" for word in words):
        message = f"{quoted(text)} is not in percentages of the picture"
        raise BadValue(message, f"write it like {example}")
    return tuple(number(word, 0, 1) for word in words)


_PARTS = one_or_more()
_FIGURES: Schema = {"type": ["string", "number"], "pattern": r"\d"}
_EXTENT = Parser(_extent).offering("1fr", "auto")
_AT = Parser(_at, either(enum(ANCHORS), {"type": "array"}, _FIGURES))
_GRADIENT = Parser(_gradient, either(enum(("down", "up", "left", "right", "radial")), _FIGURES))
_BLEED = Parser(_bleed, either(FLAG.schema, one_or_more(either(enum(SIDES), TEMPLATE))))
_FOCUS = Parser(_focus, either(enum([*ANCHORS, "none"]), {"type": "array"}, _FIGURES))
_FONT = Parser(str.strip).offering(*BUNDLED_FONTS)

_DIVIDED = ("row", "column", "grid")
_PICTURED = ("image", "background")
_declared: list[Key] = []


def _key(topic: str, default: str, parser: Parser[T], help: str, kinds: tuple[str, ...] = ()) -> T:
    """Declares the next field of Look, and gives its default. A blank one leaves it unset."""
    _declared.append(Key(help, parser, default, kinds, topic))
    return parser(default, {}) if default else cast(T, "")


_place, _paint = partial(_key, "place"), partial(_key, "paint")


def _text(default: str, parser: Parser[T], help: str) -> T:
    return _key("text", default, parser, help, ("text",))


# fmt: off
class Look(NamedTuple):
    """Every setting of a box. Among its kinds, `background` stands for any box that has one."""

    width: Extent = _place("1fr", _EXTENT,
        "A length, a share of what is left (`2fr`), a percentage of the parent, or `auto` for what "
        "the content needs.")
    height: Extent = _place("1fr", _EXTENT,
        "The same. Boxes that need more than their parent has are an error.")
    pad: tuple[float, ...] = _place("0", Parser(_pad, _PARTS),
        "Space inside the edge: `2`, `[1, 2]` (top and bottom, sides) or `[top, right, bottom, "
        "left]`.")
    gap: tuple[float, ...] = _place("0", Parser(_gap, _PARTS),
        "Space between the boxes in it: `2`, or `[between rows, between columns]`.", _DIVIDED)
    columns: tuple[Extent, ...] = _place("1", Parser(_columns, _PARTS),
        "A number, or widths such as `[20, 1fr, auto]`.", ("grid",))
    at: str | tuple[Extent, ...] = _place("center", _AT,
        "Its place among layers: `center`, `top`, `top-left` and so on, or its top left corner as "
        "`[x, y]` in lengths or percentages. A layer may be larger than its parent.")
    keep_clear: float | None = _place("none", Parser(_clearance),
        "Text in the other layers [flows round](fitting.md#shapes) this one, so far away.")
    offset: tuple[float, ...] = _place("0, 0", Parser(_offset, _PARTS),
        "Moves the box by `[right, down]` after it is placed.")
    rotate: float = _place("0", between(-3600, 3600).offering(90, 180, 270),
        "Degrees clockwise. At 90 and 270 the box keeps its place, and its content is laid out "
        "sideways to fit it.")
    spin: float = _place("0", between(-3600, 3600),
        "Degrees clockwise. Turns the finished box about its center, at any angle.")
    origin: str = _place("", one_of("safe", "trim", "bleed"),
        "`safe`, `trim` or `bleed`: its layers are placed and sized in that area of the piece, and "
        "not in the box.", ("layers",))
    align: str = _place("", one_of("left", "center", "right", "justify"),
        "`left`, `center` or `right`: of text, of an image, or of boxes that leave room over. "
        "Text may also be `justify`.",
        ("text", "image", *_DIVIDED))
    valign: str = _place("", one_of("top", "middle", "bottom"),
        "`top`, `middle` or `bottom`, likewise.", ("text", "image", *_DIVIDED))

    background: fills.Fill | str = _paint("none", Parser(fills.fill_or_picture, _PARTS, True),
        "A color, gradient or image, always with square corners. It runs out through the bleed on "
        "each side where the box touches the safe area's edge.")
    fill: fills.Fill = _paint("none", Parser(fills.fill, _PARTS, True),
        "A color, or a list of colors for a gradient: `[red, gold 30%, transparent]`.")
    gradient: float | None = _paint("down", _GRADIENT,
        "The direction of the box's gradients: `down`, `up`, `left`, `right`, `radial`, or degrees "
        "clockwise from up.")
    bleed: tuple[str, ...] | bool = _paint("false", _BLEED,
        "Runs the fill, and an image that is not `contain`, out through the bleed: `true` for the "
        "sides at the safe area's edge, or a list such as `[left, right]`. Text and boxes stay "
        "put. A diagram in a rulebook has no bleed.")
    stroke: Color | None = _paint("none", INK, "The color of the edge.")
    stroke_width: float = _paint("0.25", DISTANCE, "The width of the edge.")
    lines: Color | None = _paint("none", INK, "The color of rules between the boxes in it.",
        _DIVIDED)
    line_width: float = _paint("0.2", DISTANCE, "The width of those rules.", _DIVIDED)
    dash: tuple[float, ...] = _paint("0", Parser(_dash, _PARTS),
        "Dashes the edge and the rules: `[dash, space]`.")
    shape: str = _paint("", one_of(*SHAPES),
        "`rectangle`, `rounded`, `circle` or `hexagon`. The content of the last two keeps to a "
        "rectangle inside them, and text is centered.")
    radius: Radius = _paint("0", Parser(_radius, _PARTS),
        "The radius of the corners, or `[top-left, top-right, bottom-right, bottom-left]`.")
    clip: bool = _paint("false", FLAG,
        "Cuts the boxes in it to its shape. An image is always cut to it.",
        (*_DIVIDED, "layers", "image", "hexes", "squares", "dots", "track", "map",
        "sectors"))
    opacity: float = _paint("1", between(0, 1), "From 0 to 1, for the box as a whole.")
    shadow: Color | None = _paint("none", INK,
        "The color of a [shadow](#shadows-fades-and-masks).")
    shadow_offset: tuple[float, ...] = _paint("0.4, 0.4", Parser(_offset, _PARTS),
        "How far it falls: `[right, down]`.")
    shadow_blur: float = _paint("0", DISTANCE, "How far its edge spreads. At 0 it is hard.")
    mask: fills.Fill | str = _paint("none", Parser(fills.mask, _PARTS, True),
        "A gradient or a picture, stretched over the box, which shows only where that is opaque.")

    arrow: str = _key("drawing", "none", one_of("none", "start", "end", "both"),
        "Arrowheads: `start`, `end` or `both`. They grow with `stroke_width`. They are for a "
        "`line`, `path` or `arc`, and for a map's roads, rivers and routes.")
    inner: Extent = _key("drawing", "auto", Parser(_extent),
        "The inner radius: a length, or a percentage of the outer one.",
        ("star", "wedge", "sectors"))

    font: str = _text("Fira Sans", _FONT,
        f"A [family](languages.md): {', '.join(BUNDLED_FONTS)}, or one of the game's.")
    font_size: tuple[float, float] = _text("10", Parser(_font_size).offering(10, "9..7"),
        "Points. `9..7` shrinks within that range. A style for [words](text.md) may say `80%`.")
    bold: bool = _text("false", FLAG, "Sets the text in bold.")
    italic: bool = _text("false", FLAG, "Sets the text in italics.")
    color: Color = _key("text", "black", Parser(parse_color, takes_palette=True),
        "The color of the text, and of icons that use `currentColor`.", ("text", "qr"))
    line_height: float = _text("1.2", between(0.5, 10), "In multiples of the size.")
    letter_spacing: float = _text("0", between(-0.2, 2),
        "In multiples of the size; 0.05 suits capitals.")
    outline: Color | None = _text("none", INK, "The color of a line around the letters.")
    outline_width: float = _text("0.4", DISTANCE, "The width of that line.")
    underline: bool = _text("false", FLAG, "Underlines the text.")
    strike: bool = _text("false", FLAG, "Strikes the text through.")
    script: str = _text("", one_of("super", "sub", "none"), "`super` or `sub`.")
    caps: str = _text("", one_of("small", "all", "none"),
        "`small` for small capitals, or `all` for capitals.")
    hyphenate: bool = _text("false", FLAG, "Divides words at line ends, by the game's `language`.")
    paragraph_gap: float = _text("0", DISTANCE, "Space added at each line break that is typed.")
    keywords: bool = _text("true", FLAG, "`false` leaves [keywords](text.md#keywords) plain here.")
    reminders: bool = _text("false", FLAG, "Prints the keywords' reminders in this box.")
    size_group: str = _text("", Parser(str.strip),
        "A name. A piece's texts of one group [shrink together](fitting.md) to one size.")
    size_scope: str = _text("piece", one_of("piece", "deck"),
        "`deck` gives this text, or its group, one size on every piece of the component.")
    follow_shape: bool = _text("false", FLAG,
        "The text fills its box's circle, hexagon or rounded outline.")
    overflow: str = _text("error", one_of("error", "back", "next"),
        "A text that is too long is an `error`, or [runs on](fitting.md#running-on) to the "
        "`back` or the `next` card.")
    curve: float = _text("0", Parser(_curve),
        "Sets the text on an [arc](fitting.md#curves) of so many degrees. A negative one smiles.")
    along: Outline = _text("none", Parser(_along),
        "SVG path data, in millimeters, for the text to stand on.")

    fit: str = _key("image", "contain", one_of("contain", "cover", "stretch", "tile", "frame"),
        "`contain`, `cover`, `stretch`, `tile` to repeat it, or `frame` to stretch all but its "
        "corners. A background covers its box, unless this is `tile` or `frame`.", _PICTURED)
    focus: tuple[float, ...] | None = _key("image", "none", _FOCUS,
        "The point of the picture to keep nearest the middle when it is cropped: `[30%, 20%]` from "
        "its top left, or `top`, `bottom-left` and so on.", _PICTURED)
    zoom: float = _key("image", "1", between(1, 50),
        "Enlarges the picture within its box: `1.5` or `150%`.", _PICTURED)
    flip: str = _key("image", "none", one_of("none", "horizontal", "vertical", "both"),
        "Mirrors the picture: `horizontal`, `vertical` or `both`.", _PICTURED)
    slice: tuple[float, ...] = _key("image", "25%", Parser(_slice, _PARTS),
        "How much of a `frame` is border, in percentages of the picture, listed as for `pad`.",
        _PICTURED)
    slice_width: float = _key("image", "0", DISTANCE,
        "How wide the widest of those borders prints. At 0 it is as wide as `contain` would make "
        "it.", _PICTURED)
    tile_size: float = _key("image", "15", Parser(lambda text: max(distance(text), 1)),
        "The width of one repeat, 1 mm at least.", ("image", "background"))
    tint: Color | None = _key("image", "none", INK,
        "[Recolors](art.md) the image, or the icons in a text.", ("image", "text"))


# fmt: on
LOOK = dict(zip(Look._fields, _declared, strict=True))
