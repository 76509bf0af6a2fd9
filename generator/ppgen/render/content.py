"""Items as PDF content streams, which belong to no file and can go into any number of them.

A stream knows each thing that it uses by a name made from the thing's content. So faces can be
painted in any order and in any process, and what is alike is stored once. No number is
spelled as minus zero: a cache takes that for zero, so it would depend on what was painted first.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cache, lru_cache
from hashlib import sha256
from itertools import groupby
from typing import NamedTuple, assert_never, cast

from ppgen.model.bounds import Bounds
from ppgen.model.face import Group, Image, Item, Path, Text
from ppgen.model.font import Font
from ppgen.model.geometry import IDENTITY, Matrix, Outline, Rect, bounds, rectangle
from ppgen.model.identity import by_identity
from ppgen.model.packing import packed
from ppgen.model.paint import Color, Gradient, Stroke, fades, gray, recolored
from ppgen.model.painted import Painted
from ppgen.model.picture import Picture
from ppgen.model.units import POINT
from ppgen.render.curved import traced
from ppgen.render.glyph_codes import OPEN, GlyphCodes, letters_in, with_rises

# A form's box only has to hold its content; the group that draws it does the clipping.
_REACH = 32_000


class Stream(NamedTuple):
    """`data` is compressed. With it go the things that it `uses`, and the `letters` of each font.

    It `is_open` if some of its glyphs still need a code.
    """

    name: str
    data: bytes
    uses: dict[str, "Use"]
    letters: dict[str, str]
    is_open: bool


class Form(NamedTuple):
    """`group` holds the entries of its transparency group, if it is blended as a whole."""

    stream: Stream
    box: tuple[float, ...]
    group: str = ""


class Mask(NamedTuple):
    """The graphics state in which things show only as far as the form is light."""

    form: Form


# A string is the source of a graphics state.
Use = Font | Picture | Gradient | Form | Mask | str


class Painter:
    """Paints each shared tuple of items once, for all the files that it serves.

    With `overprint`, text in solid black ink leaves the other inks beneath it in place.
    """

    def __init__(self, overprint: bool = False) -> None:
        self.overprint = overprint
        self.codes = cache(GlyphCodes)
        self.pen = cache(self._pen)
        self.forget()

    def forget(self) -> None:
        """Lets go of the items that it has painted."""
        self.shared = by_identity(lambda items: self.paint(items))
        self.outline = by_identity(_outline)  # a deck's boxes share theirs, which are slow to hash
        self.clip = by_identity(_clip)
        self.mask = cache(self._mask)

    def paint(self, items: Sequence[Item], start: str = "") -> Stream:
        """A stream that opens with `start`."""
        if type(items) is Painted and not (start or self.overprint):
            stream: Stream = items.stream
            return stream
        writer = _Writer(self)
        writer.code.append(start)
        writer.items(items)
        code = "\n".join(writer.code).encode("ascii")
        letters: dict[str, str] = {}
        for font, text in writer.shown.items():  # two of them may be alike, and so have one name
            writer.uses[name := self.codes(font).name] = font
            letters[name] = letters_in(letters.get(name, "") + text)
        return Stream(_name(code), packed(code), writer.uses, letters, OPEN.encode() in code)

    def overprints(self, color: Color) -> bool:
        return self.overprint and color.inks == (0, 0, 0, 1)

    def _pen(self, font: Font, size: float, color: Color) -> tuple[str, bool]:
        """A text's code up to its place, and whether that is all the state that it needs."""
        axes = f"{POINT:z.5f} 0 {font.slant * POINT:z.3g} {-POINT:z.5f}"
        is_plain = not (font.embolden or color.alpha < 1 or self.overprints(color))
        return f"{_color(color)} /{self.codes(font).name} {size:g} Tf {axes}", is_plain

    def _mask(self, items: tuple[Item, ...]) -> tuple[str, Mask]:
        area = (Bounds().of(Group(items)) or Rect(0, 0, 0, 0)).grown(1)
        box, stream = (area.x, area.y, area.right, area.bottom), self.paint(items)
        return f"M{stream.name}", Mask(Form(stream, box, "/S /Transparency /CS /DeviceRGB"))


def _is_worth_a_form(items: Sequence[Item]) -> bool:
    """A lone picture or drawing is stored once as it is."""
    if type(items) is Painted:
        return True
    first = items[0] if len(items) == 1 else None
    return not (isinstance(first, Image) or (isinstance(first, Group) and first.role))


class _Writer:
    """Each item sets all the state that it needs, because a form inherits its caller's."""

    def __init__(self, painter: Painter) -> None:
        self.painter = painter
        self.code: list[str] = []
        self.uses: dict[str, Use] = {}
        self.shown: dict[Font, str] = defaultdict(str)

    def items(self, items: Sequence[Item]) -> None:
        for kind, run in groupby(items, type):
            if kind is Text:
                self._texts(cast(Iterator[Text], run))
                continue
            for item in run:
                if isinstance(item, Path):
                    self._path(item)
                elif isinstance(item, Group):
                    self._group(item)
                elif isinstance(item, Image):
                    self._image(item)
                elif not isinstance(item, Text):
                    assert_never(item)

    def _use(self, name: str, use: Use) -> str:
        self.uses[name] = use
        return f"/{name}"

    def _state(self, entries: str) -> str:
        return f"{self._use(f'G{_name(entries.encode())}', entries)} gs"

    def _with_opacity(self, code: str, fill: float, stroke: float) -> None:
        if fill < 1 or stroke < 1:
            code = f"q {self._state(f'<</ca {fill:z.6f} /CA {stroke:z.6f}>>')} {code} Q"
        self.code.append(code)

    def _group(self, group: Group) -> None:
        painter, items, clip = self.painter, group.items, group.clip
        if not items:
            return
        outline, reach = painter.clip(clip)
        self.code.append(f"q{_moved(group.matrix)}{outline}")
        if group.mask:
            self.code.append(f"{self._use(*painter.mask(group.mask))} gs")
        is_translucent = group.is_translucent
        if group.reading:
            letters, reading = traced(group)
            self.items(letters)
            self.code.append("3 Tr")
            self._texts(reading, is_hidden=True)
        elif group.role or is_translucent or (clip and _is_worth_a_form(items)):
            stream = painter.shared(items)
            name = f"X{stream.name}{'t' * is_translucent}{reach if reach > _REACH else ''}"
            form = Form(stream, (-reach, -reach, reach, reach), "/S /Transparency" * is_translucent)
            self.uses[name] = form
            self._with_opacity(f"/{name} Do", group.opacity, group.opacity)
        else:
            self.items(items)
        self.code.append("Q")

    def _path(self, path: Path) -> None:
        fill, stroke = path.fill, path.stroke
        if not path.outline:
            return
        shape, rule = self.painter.outline(path.outline), "*" if path.even_odd else ""
        if isinstance(fill, Gradient):
            shading = self._use(_shading_name(fill), fill)
            start = f"q {shape} W{rule} n"
            if fades(fill):
                levels = recolored(fill, lambda color: gray(color.alpha))
                mask = (Path(rectangle(bounds(path.outline).grown(1)), levels),)
                start += f" {self._use(*self.painter.mask(mask))} gs"
            self.code.append(f"{start} {_matrix(fill.matrix)} {shading} sh Q")
        elif isinstance(fill, Color):
            if stroke and fill.alpha == stroke.color.alpha == 1:
                self.code.append(f"{_color(fill)} {_stroke(stroke)} {shape} B{rule}")
                return
            self._with_opacity(f"{_color(fill)} {shape} f{rule}", fill.alpha, 1)
        elif fill is not None:
            assert_never(fill)
        if stroke:
            self._with_opacity(f"{_stroke(stroke)} {shape} S", 1, stroke.color.alpha)

    def _image(self, image: Image) -> None:
        x, y, width, height = image.rect
        picture = image.picture
        if picture.inside:  # of no use in a PDF, and a worker could not send it
            picture = replace(picture, inside=None)
        name = self._use(f"I{_name(picture.digest.encode())}", picture)
        self.code.append(f"q {_matrix(Matrix(width, 0, 0, -height, x, y + height))} {name} Do Q")

    def _texts(self, texts: Iterable[Text], is_hidden: bool = False) -> None:
        """Neighbors that need no graphics state share a text object. This is most of a deck."""
        run: list[str] = []
        pen, shown = self.painter.pen, self.shown
        for text in texts:
            x, y, font, size, words, color, outline = text[:7]
            start, is_plain = pen(font, size, color)
            glyphs = letters = ""
            for word in words:
                glyphs += word.code or self.painter.codes(font).of_word(word)
                letters += word.text
            shown[font] += letters
            if "{" in glyphs:
                glyphs = with_rises(glyphs, size)
            code = f"{start} {x:z.3f} {_number(y)} Tm[<{glyphs}>]TJ"
            if (is_plain and not outline) or is_hidden:
                run.append(code)
                continue
            if run:
                self.code.append(_text_object(run))
                run = []
            self._styled_text(text, _text_object([code]))
        if run:
            self.code.append(_text_object(run))

    def _styled_text(self, text: Text, code: str) -> None:
        if text.outline:  # as a path, so that the words are found once and not twice
            self._path(Path(text.contours, stroke=text.outline))
        if text.font.embolden:
            stroke = Stroke(text.color, text.font.embolden * text.size * POINT, join=1)
            code = f"q {_stroke(stroke)} 2 Tr {code} Q"
        if self.painter.overprints(text.color):
            code = f"q {self._state('<</OP true /op true /OPM 1>>')} {code} Q"
        self._with_opacity(code, text.color.alpha, text.color.alpha)


def _text_object(texts: list[str]) -> str:
    """PDFium would lose the kerning around an empty string."""
    return f"BT {' '.join(texts)} ET".replace("<>", " ")


@lru_cache(maxsize=512)
def _number(number: float) -> str:
    return f"{number:z.3f}"


def _name(content: bytes) -> str:
    return sha256(content).hexdigest()[:16]


@lru_cache(maxsize=512)
def _shading_name(gradient: Gradient) -> str:
    stops = (n for at, color in gradient.stops for n in (at, *(color.inks or color[:3])))
    spelled = ([f"{n:z.6f}" for n in numbers] for numbers in (gradient.coords, stops))
    return f"S{_name(repr([*spelled]).encode())}"


def _clip(clip: Outline | None) -> tuple[str, int]:
    """Its code, and how far a form within it must reach."""
    if not clip:
        return "", _REACH
    return f" {_outline(clip)} W n", round(max(_REACH, 2 * max(map(abs, bounds(clip)))))


@lru_cache(maxsize=512)
def _moved(matrix: Matrix) -> str:
    return "" if matrix == IDENTITY else f" {_matrix(matrix)}"


@lru_cache(maxsize=512)
def _matrix(matrix: Matrix) -> str:
    return "{:z.7f} {:z.7f} {:z.7f} {:z.7f} {:z.4f} {:z.4f} cm".format(*matrix).replace(
        ".0000000", ""
    )


@lru_cache(maxsize=512)
def _outline(outline: Outline) -> str:
    code = []
    for start, segments, closed in outline:
        code.append("{:z.4f} {:z.4f} m".format(*start))
        for segment in segments:
            numbers = " ".join([f"{number:z.4f}" for number in segment])
            code.append(f"{numbers} {'l' if len(segment) == 2 else 'c'}")
        if closed:
            code.append("h")
    return " ".join(code).replace(".0000", "")


@lru_cache(maxsize=512)
def _color(color: Color) -> str:
    if color.inks:
        return "{:z.4f} {:z.4f} {:z.4f} {:z.4f} k".format(*color.inks)
    if color.red == color.green == color.blue:  # as gray, a printer uses its black ink alone
        return f"{color.red:z.4f} g"
    return "{:z.4f} {:z.4f} {:z.4f} rg".format(*color[:3])


@lru_cache(maxsize=512)
def _stroke(stroke: Stroke) -> str:
    dash = " ".join(f"{length:z.4f}" for length in stroke.dash)
    return (
        f"{_color(stroke.color).upper()} {stroke.width:z.4f} w {stroke.cap} J {stroke.join} j "
        f"{stroke.miter:z.2f} M [{dash}] {stroke.dash_offset:z.4f} d"
    )
