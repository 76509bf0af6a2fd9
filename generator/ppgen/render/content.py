"""Items as PDF content streams, which belong to no file and can go into any number of them.

A stream knows each thing that it uses by a name made from the thing's content. So faces can be
painted in any order and in any process, and what is alike is stored once. No number is
spelled as minus zero: a cache takes that for zero, so it would depend on what was painted first.
"""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache, lru_cache
from hashlib import sha256
from operator import itemgetter
from typing import NamedTuple, assert_never

from ppgen.model.bounds import Bounds
from ppgen.model.face import Group, Image, Item, Path, Text
from ppgen.model.font import Font, Word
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
_printed_of = itemgetter(slice(6))  # a text's first fields, in a third of the time of their names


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
        self.font = cache(self._font)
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
        letters = {
            name: letters_in("".join([word.text for word in words]))
            for name, words in writer.words.items()
        }
        return Stream(_name(code), packed(code), writer.uses, letters, OPEN.encode() in code)

    def _font(self, font: Font, size: float) -> tuple[str, str, GlyphCodes]:
        """The operator that selects it, and the start of the matrix that places it."""
        codes = self.codes(font)
        place = f"{POINT:z.5f} 0 {font.slant * POINT:z.3g} {-POINT:z.5f}"
        return f"/{codes.name} {size:g} Tf", place, codes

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
        self.words: dict[str, list[Word]] = {}

    def items(self, items: Sequence[Item]) -> None:
        run: list[Text] = []
        overprint = self.painter.overprint
        for item in items:
            if type(item) is Text and not (
                item.outline
                or item.font.embolden
                or item.color.alpha < 1
                or (overprint and self._overprints(item))
            ):
                run.append(item)
                continue
            if run:
                self.code.append(self._text_object(run))
                run = []
            if isinstance(item, Group):
                self._group(item)
            elif isinstance(item, Path):
                self._path(item)
            elif isinstance(item, Text):
                self._styled_text(item)
            elif isinstance(item, Image):
                self._image(item)
            else:
                assert_never(item)
        if run:
            self.code.append(self._text_object(run))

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
            self.code.append(f"3 Tr {self._text_object(reading)}")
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

    def _styled_text(self, text: Text) -> None:
        if text.outline:  # as a path, so that the words are found once and not twice
            self._path(Path(text.contours, stroke=text.outline))
        code = self._text_object([text])
        if text.font.embolden:
            stroke = Stroke(text.color, text.font.embolden * text.size * POINT, join=1)
            code = f"q {_stroke(stroke)} 2 Tr {code} Q"
        if self._overprints(text):
            code = f"q {self._state('<</OP true /op true /OPM 1>>')} {code} Q"
        self._with_opacity(code, text.color.alpha, text.color.alpha)

    def _overprints(self, text: Text) -> bool:
        return self.painter.overprint and text.color.inks == (0, 0, 0, 1)

    def _text_object(self, texts: Sequence[Text]) -> str:
        """States only what changes from one text to the next. Text is most of a deck's bytes."""
        code = ["BT"]
        last_font, last_size, last_color, last_y = None, 0.0, None, None
        for x, y, font, size, words, color in map(_printed_of, texts):
            if color is not last_color:
                code.append(_color(last_color := color))
            if font is not last_font or size != last_size:
                select, place, codes = self.painter.font(last_font := font, last_size := size)
                if (shown := self.words.get(codes.name)) is None:
                    self.uses[codes.name], shown = font, self.words.setdefault(codes.name, [])
                code.append(select)
            if y is not last_y:
                baseline = _number(last_y := y)
            shown += words
            body = "".join([word.code or codes.of_word(word) for word in words])
            if "{" in body:
                body = with_rises(body, size)
            code.append(f"{place} {x:z.3f} {baseline} Tm[<{body}>]TJ")
        code.append("ET")
        return " ".join(code).replace("<>", " ")  # PDFium loses the kerning around an empty string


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
