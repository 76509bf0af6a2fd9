"""The keys that say how a box looks. A line in `Look` is a key's whole declaration."""

import re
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
_FONT_NAMES = f"{', '.join(BUNDLED_FONTS[:-1])} and {BUNDLED_FONTS[-1]}"

_DIVIDED = ("row", "column", "grid")
_PICTURED = ("image", "background")
_declared: list[Key] = []


def _key(default: str, parser: Parser[T], help: str, kinds: tuple[str, ...] = ()) -> T:
    """Declares the next field of Look, and gives its default. A blank one leaves it unset."""
    _declared.append(Key(help, parser, default, kinds))
    return parser(default, {}) if default else cast(T, "")


def _text(default: str, parser: Parser[T], help: str) -> T:
    return _key(default, parser, help, ("text",))


# fmt: off
class Look(NamedTuple):
    """Every setting of a box. Among its kinds, `background` stands for any box that has one."""

    width: Extent = _key("1fr", _EXTENT,
        "`width` sets how wide the box is. Give a length, a percentage of the parent, `auto` for "
        "what the content needs, or a share of the room that is left, such as `2fr`.")
    height: Extent = _key("1fr", _EXTENT,
        "`height` sets how high the box is. Give a length, a percentage of the parent, `auto` for "
        "what the content needs, or a share of the room that is left, such as `2fr`.")
    pad: tuple[float, ...] = _key("0", Parser(_pad, _PARTS),
        "`pad` leaves space between the edge of the box and its content. Give one length for all "
        "sides, `[top and bottom, left and right]`, or `[top, right, bottom, left]`.")
    gap: tuple[float, ...] = _key("0", Parser(_gap, _PARTS),
        "`gap` leaves space between the boxes that this box holds. Give one length, or `[between "
        "rows, between columns]`.", _DIVIDED)
    columns: tuple[Extent, ...] = _key("1", Parser(_columns, _PARTS),
        "`columns` divides a grid into columns. Give a number of equal columns, or a list of "
        "widths such as `[20, 1fr, auto]`.", ("grid",))
    at: str | tuple[Extent, ...] = _key("center", _AT,
        "`at` places a box within `layers`. Give `center`, a side such as `top`, or a corner such "
        "as `top-left`. Or give the box's top left corner as `[x, y]`, in lengths or percentages.")
    keep_clear: float | None = _key("none", Parser(_clearance),
        "On a layer, `keep_clear` makes the text of the other layers [flow "
        "round](fitting.md#shapes) this one. The value is the distance that the text keeps.")
    offset: tuple[float, ...] = _key("0, 0", Parser(_offset, _PARTS),
        "`offset` moves the box by `[right, down]` after it has been placed. The boxes around it "
        "stay where they are.")
    rotate: float = _key("0", between(-3600, 3600).offering(90, 180, 270),
        "`rotate` turns the box clockwise by this many degrees. At 90 and 270 the box keeps its "
        "place and its size, and its content is laid out sideways to fit.")
    spin: float = _key("0", between(-3600, 3600),
        "`spin` turns the finished box clockwise about its center by this many degrees. The box "
        "is laid out upright first, so its outline turns too.")
    origin: str = _key("", one_of("safe", "trim", "bleed"),
        "`origin` places and sizes the box's layers within an area of the whole piece, and not "
        "within the box. The area is `safe`, `trim` or `bleed`.", ("layers",))
    align: str = _key("", one_of("left", "center", "right", "justify"),
        "`align` moves the content to the `left`, `center` or `right` of the box. It moves text, "
        "a picture, or boxes that leave room over. Text may also be `justify`, which fills each "
        "line.",
        ("text", "image", *_DIVIDED))
    valign: str = _key("", one_of("top", "middle", "bottom"),
        "`valign` moves the content to the `top`, `middle` or `bottom` of the box. It moves text, "
        "a picture, or boxes that leave room over.", ("text", "image", *_DIVIDED))

    background: fills.Fill | str = _key("none", Parser(fills.fill_or_picture, _PARTS, True),
        "`background` puts a color, a gradient or a picture behind the box. Wherever the box "
        "touches the edge of the safe area, its background runs on past the cut and through the "
        "bleed.")
    fill: fills.Fill = _key("none", Parser(fills.fill, _PARTS, True),
        "`fill` paints the inside of the box's shape with a color. A list of colors makes a "
        "gradient.")
    gradient: float | None = _key("down", _GRADIENT,
        "`gradient` sets the direction of the box's gradients. Give `down`, `up`, `left`, "
        "`right`, `radial`, or degrees clockwise from up.")
    bleed: tuple[str, ...] | bool = _key("false", _BLEED,
        "`bleed` runs the box's fill past the cut and through the bleed, so that no white edge "
        "shows. `true` does so on each side that touches the edge of the safe area. A list such "
        "as `[left, right]` names the sides.")
    stroke: Color | None = _key("none", INK,
        "`stroke` draws the edge of the box in this color.")
    stroke_width: float = _key("0.25", DISTANCE,
        "`stroke_width` sets how thick the edge is.")
    lines: Color | None = _key("none", INK,
        "`lines` draws lines of this color between the boxes that this box holds.",
        _DIVIDED)
    line_width: float = _key("0.2", DISTANCE,
        "`line_width` sets how thick the `lines` between the boxes are.", _DIVIDED)
    dash: tuple[float, ...] = _key("0", Parser(_dash, _PARTS),
        "`dash` breaks the edge and the `lines` into dashes. Give `[dash, space]`, or one length "
        "for both.")
    shape: str = _key("", one_of(*SHAPES),
        "`shape` makes the box a `rectangle`, a `rounded` rectangle, a `circle` or a `hexagon`. "
        "In a circle or a hexagon, the content keeps to a rectangle inside the shape, and text is "
        "centered.")
    radius: Radius = _key("0", Parser(_radius, _PARTS),
        "`radius` rounds the corners of the box. Give one radius, or `[top-left, top-right, "
        "bottom-right, bottom-left]`.")
    clip: bool = _key("false", FLAG,
        "`clip` cuts off whatever the box holds at the edge of its shape. A picture is always cut "
        "to the shape of its own box.",
        (*_DIVIDED, "layers", "image", "hexes", "squares", "dots", "track", "map",
        "sectors"))
    opacity: float = _key("1", between(0, 1),
        "`opacity` lets what lies behind the box show through it. At 1 the box is solid, and at 0 "
        "it is invisible. The box and its content fade as a whole.")
    shadow: Color | None = _key("none", INK,
        "`shadow` gives the box a shadow of this color.")
    shadow_offset: tuple[float, ...] = _key("0.4, 0.4", Parser(_offset, _PARTS),
        "`shadow_offset` sets how far the shadow falls from the box, as `[right, down]`.")
    shadow_blur: float = _key("0", DISTANCE,
        "`shadow_blur` softens the shadow by spreading its edge this far. At 0 the edge is hard.")
    mask: fills.Fill | str = _key("none", Parser(fills.mask, _PARTS, True),
        "`mask` stretches a gradient or a picture over the box, and shows the box only where that "
        "is opaque.")

    arrow: str = _key("none", one_of("none", "start", "end", "both"),
        "`arrow` puts an arrowhead at the `start` of a line, at its `end`, or at `both`. It works "
        "on a `line`, a `path` or an `arc`, and on the roads, rivers and routes of a map. The "
        "head grows with `stroke_width`.")
    inner: Extent = _key("auto", Parser(_extent),
        "`inner` sets the inner radius of a star, or the radius of the hole in a wedge or in "
        "sectors. Give a length, or a percentage of the outer radius.",
        ("star", "wedge", "sectors"))

    font: str = _text("Fira Sans", _FONT,
        f"`font` names the font family. ppgen comes with {_FONT_NAMES}. A game can add [its own "
        "fonts](languages.md).")
    font_size: tuple[float, float] = _text("10", Parser(_font_size).offering(10, "9..7"),
        "`font_size` sets the size of the text in points. With a range such as `9..7`, the text "
        "takes the largest size in the range at which it fits.")
    bold: bool = _text("false", FLAG,
        "`bold` sets the whole text in bold.")
    italic: bool = _text("false", FLAG,
        "`italic` sets the whole text in italics.")
    color: Color = _key("black", Parser(parse_color, takes_palette=True),
        "`color` sets the color of the text or of a QR code. Icons that are drawn in "
        "`currentColor` take it too.", ("text", "qr"))
    line_height: float = _text("1.2", between(0.5, 10),
        "`line_height` sets the distance from one line to the next, as a multiple of the font "
        "size.")
    letter_spacing: float = _text("0", between(-0.2, 2),
        "`letter_spacing` adds space between the letters, as a multiple of the font size. A value "
        "of 0.05 suits capitals.")
    outline: Color | None = _text("none", INK,
        "`outline` draws a line of this color around the letters. It keeps text readable over a "
        "picture.")
    outline_width: float = _text("0.4", DISTANCE,
        "`outline_width` sets how thick the `outline` of the letters is.")
    underline: bool = _text("false", FLAG,
        "`underline` underlines the whole text.")
    strike: bool = _text("false", FLAG,
        "`strike` draws a line through the whole text.")
    script: str = _text("", one_of("super", "sub", "none"),
        "`script` makes the text smaller, and raises it with `super` or lowers it with `sub`.")
    caps: str = _text("", one_of("small", "all", "none"),
        "`caps` sets the text in small capitals with `small`, or in full capitals with `all`.")
    hyphenate: bool = _text("false", FLAG,
        "`hyphenate` divides long words at the ends of lines, by the rules of the game's "
        "`language`.")
    paragraph_gap: float = _text("0", DISTANCE,
        "`paragraph_gap` adds this much space at each line break that you type. Lines that wrap "
        "by themselves get none.")
    keywords: bool = _text("true", FLAG,
        "With `false`, the game's [keywords](text.md#keywords) stay plain in this box. That suits "
        "a title.")
    reminders: bool = _text("false", FLAG,
        "`reminders` prints the reminder of each keyword after its first use in this box.")
    size_group: str = _text("", Parser(str.strip),
        "`size_group` names a group of texts. The texts of a piece that are in the same group "
        "[shrink together](fitting.md), to the largest size at which they all fit.")
    size_scope: str = _text("piece", one_of("piece", "deck"),
        "With `deck`, this text or its group has one size on every piece of the component. With "
        "`piece`, each piece is fitted by itself.")
    follow_shape: bool = _text("false", FLAG,
        "`follow_shape` lets the text fill the box's circle, hexagon or rounded outline, and not "
        "just a rectangle inside it.")
    overflow: str = _text("error", one_of("error", "back", "next"),
        "`overflow` says what happens to a text that is too long for its box. It is an `error`, "
        "or it [runs on](fitting.md#running-on) to the `back` of the card or to the `next` card.")
    curve: float = _text("0", Parser(_curve),
        "`curve` sets one line of text on an [arc](fitting.md#curves) of this many degrees. A "
        "positive arc bends like a rainbow, and a negative arc bends like a smile.")
    along: Outline = _text("none", Parser(_along),
        "`along` stands the text on a path. Give the path as SVG path data, in millimeters from "
        "the top left of the box.")

    fit: str = _key("contain", one_of("contain", "cover", "stretch", "tile", "frame"),
        "`fit` says how the picture fills the box. `contain` shows all of it, `cover` crops it to "
        "fill the box, and `stretch` distorts it. `tile` repeats it, and `frame` stretches all "
        "but its corners.", _PICTURED)
    focus: tuple[float, ...] | None = _key("none", _FOCUS,
        "`focus` names the point of the picture to keep nearest the middle when the picture is "
        "cropped. Give percentages from its top left, such as `[30%, 20%]`, or a side or a "
        "corner, such as `top` or `bottom-left`.", _PICTURED)
    zoom: float = _key("1", between(1, 50),
        "`zoom` enlarges the picture within its box. Give a factor such as `1.5`, or a percentage "
        "such as `150%`.", _PICTURED)
    flip: str = _key("none", one_of("none", "horizontal", "vertical", "both"),
        "`flip` mirrors the picture. Give `horizontal`, `vertical` or `both`.", _PICTURED)
    slice: tuple[float, ...] = _key("25%", Parser(_slice, _PARTS),
        "With `fit: frame`, `slice` says how much of the picture is its border, in percentages. "
        "Give one value, two or four, in the same order as for `pad`.",
        _PICTURED)
    slice_width: float = _key("0", DISTANCE,
        "With `fit: frame`, `slice_width` sets how wide the widest border prints. At 0 it is as "
        "wide as `fit: contain` would make it.", _PICTURED)
    tile_size: float = _key("15", Parser(lambda text: max(distance(text), 1)),
        "With `fit: tile`, `tile_size` sets how wide one repeat of the picture is. It is never "
        "less than 1 mm.", ("image", "background"))
    tint: Color | None = _key("none", INK,
        "`tint` [recolors](art.md#tint) the picture, or the icons in a text.", ("image", "text"))


# fmt: on
LOOK = dict(zip(Look._fields, _declared, strict=True))
