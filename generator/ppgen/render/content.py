"""Items as PDF content streams."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import count
from typing import assert_never

from ppgen.model.bounds import Bounds
from ppgen.model.face import Group, Image, Item, Path, Text
from ppgen.model.font import Font
from ppgen.model.geometry import IDENTITY, Matrix, Outline, Rect, bounds, rectangle
from ppgen.model.identity import by_identity
from ppgen.model.paint import Color, Gradient, Stroke, fades, gray, recolored
from ppgen.model.units import POINT
from ppgen.render.curved import traced
from ppgen.render.document import Object
from ppgen.render.fonts import EmbeddedFont
from ppgen.render.resources import Resource, Resources

# A form costs more than a second copy of a face, and less than a third.
_REPEATS_FOR_A_FORM = 3
# A form's box only has to hold its content; the group that draws it does the clipping.
_FORM_REACH = 32_000


@dataclass(slots=True)
class _Shared:
    """What one PDF knows of a tuple of items: its forms, by whether they are translucent."""

    uses: int = 0
    copy: "_Stream | None" = None
    forms: dict[bool, Resource] = field(default_factory=dict)


class ContentWriter:
    """Writes the streams of one PDF, and makes forms of what repeats across its pages.

    With `overprint`, text in solid black ink leaves the other inks beneath it in place.
    """

    def __init__(
        self, resources: Resources, pages: Iterable[Sequence[Item]], overprint: bool = False
    ) -> None:
        self.resources, self.overprint = resources, overprint
        self._shared = by_identity(lambda items: _Shared())
        self.outline = by_identity(_outline)  # a deck's boxes share theirs, which are slow to hash
        self._form_numbers = count()
        self._masks: dict[tuple[Item, ...], Resource] = {}
        for items in pages:
            self._count(items)

    def _count(self, items: Sequence[Item]) -> None:
        for item in items:
            if type(item) is Group:
                shared = self._shared(item.items)
                shared.uses += 1
                if shared.uses == 1:
                    self._count(item.items)

    def paint(self, items: Sequence[Item], start: str = "") -> tuple[bytes, Object]:
        """A content stream that opens with `start`, and its resource dictionary."""
        stream = _Stream(self)
        stream.code.append(start)
        stream.items(items)
        return "\n".join(stream.code).encode("ascii"), stream.used

    def stored(self, group: Group) -> "Resource | _Stream | None":
        """A form of the group's items; or if they are drawn just twice, their code; else None."""
        shared, is_translucent = self._shared(group.items), group.is_translucent
        if group.role or is_translucent or shared.uses >= _REPEATS_FOR_A_FORM:
            if is_translucent not in shared.forms:
                shared.forms[is_translucent] = self._form(group)
            return shared.forms[is_translucent]
        stream, shared.copy = shared.copy, None
        if shared.uses == 2 and stream is None:
            stream = shared.copy = _Stream(self)
            stream.items(group.items)
        return stream

    def mask(self, items: tuple[Item, ...]) -> Resource:
        """The graphics state in which things show only as far as the items are light."""
        if items not in self._masks:
            content, used = self.paint(items)
            area = (Bounds().of(Group(items)) or Rect(0, 0, 0, 0)).grown(1)
            entries = {
                "Type": "/XObject",
                "Subtype": "/Form",
                "BBox": [area.x, area.y, area.right, area.bottom],
                "Resources": used,
                "Group": {"S": "/Transparency", "CS": "/DeviceRGB"},
            }
            document = self.resources.document
            mask = {"S": "/Luminosity", "G": document.add_stream(content, entries)}
            state = document.add({"SMask": mask})
            self._masks[items] = "ExtGState", f"M{len(self._masks)}", state
        return self._masks[items]

    def _form(self, group: Group) -> Resource:
        content, used = self.paint(group.items)
        area = bounds(group.clip) if group.clip else ()
        reach = round(max(_FORM_REACH, 2 * max(map(abs, area), default=0)))
        entries = {
            "Type": "/XObject",
            "Subtype": "/Form",
            "BBox": [-reach, -reach, reach, reach],
            "Resources": used,
            "Group": {"S": "/Transparency"} if group.is_translucent else None,
        }
        form = self.resources.document.add_stream(content, entries)
        return "XObject", f"X{next(self._form_numbers)}", form


class _Stream:
    """Each item sets all the state that it needs, because a form inherits its caller's."""

    def __init__(self, writer: ContentWriter) -> None:
        self.writer, self.resources = writer, writer.resources
        self.code: list[str] = []
        self.used: dict[str, dict[str, Object]] = {}
        self._fonts: dict[tuple[Font, float], tuple[str, str, EmbeddedFont]] = {}

    def items(self, items: Sequence[Item]) -> None:
        run: list[Text] = []
        overprint = self.writer.overprint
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

    def _use(self, resource: Resource) -> str:
        category, name, value = resource
        self.used.setdefault(category, {})[name] = value
        return f"/{name}"

    def _with_opacity(self, code: str, fill: float, stroke: float) -> None:
        if fill < 1 or stroke < 1:
            code = f"q {self._use(self.resources.opacity(fill, stroke))} gs {code} Q"
        self.code.append(code)

    def _group(self, group: Group) -> None:
        if not group.items:
            return
        start = "q" if group.matrix == IDENTITY else f"q {_matrix(group.matrix)}"
        self.code.append(f"{start} {_outline(group.clip)} W n" if group.clip else start)
        if group.mask:
            self.code.append(f"{self._use(self.writer.mask(group.mask))} gs")
        stored = None if group.reading else self.writer.stored(group)
        if group.reading:
            letters, reading = traced(group)
            self.items(letters)
            self.code.append(f"3 Tr {self._text_object(reading)}")
        elif isinstance(stored, tuple):
            draw = f"{self._use(stored)} Do"
            self._with_opacity(draw, group.opacity, group.opacity)
        elif stored:
            self.code += stored.code
            for category, names in stored.used.items():
                self.used.setdefault(category, {}).update(names)
        else:
            self.items(group.items)
        self.code.append("Q")

    def _path(self, path: Path) -> None:
        fill, stroke = path.fill, path.stroke
        if not path.outline:
            return
        shape, rule = self.writer.outline(path.outline), "*" if path.even_odd else ""
        if isinstance(fill, Gradient):
            shading = self._use(self.resources.shading(fill))
            start = f"q {shape} W{rule} n"
            if fades(fill):
                levels = recolored(fill, lambda color: gray(color.alpha))
                mask = self.writer.mask((Path(rectangle(bounds(path.outline).grown(1)), levels),))
                start += f" {self._use(mask)} gs"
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
        name = self._use(self.resources.image(image.picture))
        self.code.append(f"q {_matrix(Matrix(width, 0, 0, -height, x, y + height))} {name} Do Q")

    def _styled_text(self, text: Text) -> None:
        if text.outline:  # as a path, so that the words are found once and not twice
            self._path(Path(text.contours, stroke=text.outline))
        code = self._text_object([text])
        if text.font.embolden:
            stroke = Stroke(text.color, text.font.embolden * text.size * POINT, join=1)
            code = f"q {_stroke(stroke)} 2 Tr {code} Q"
        if self._overprints(text):
            code = f"q {self._use(self.resources.overprint())} gs {code} Q"
        self._with_opacity(code, text.color.alpha, text.color.alpha)

    def _overprints(self, text: Text) -> bool:
        return self.writer.overprint and text.color.inks == (0, 0, 0, 1)

    def _text_object(self, texts: Sequence[Text]) -> str:
        """States only what changes from one text to the next. Text is most of a deck's bytes."""
        code = ["BT"]
        last_font, last_size, last_color, last_y = None, 0.0, None, None
        for text in texts:
            font, size, color = text.font, text.size, text.color
            if color is not last_color:
                code.append(_color(color))
                last_color = color
            if font is not last_font or size != last_size:
                select, place, embedded = self._fonts.get((font, size)) or self._font(font, size)
                code.append(select)
                last_font, last_size = font, size
            if text.y is not last_y:
                last_y, baseline = text.y, f"{text.y:.3f}"
            code.append(f"{place} {text.x:.3f} {baseline} Tm{embedded.show(text.words, size)}")
        code.append("ET")
        return " ".join(code)

    def _font(self, font: Font, size: float) -> tuple[str, str, EmbeddedFont]:
        """The operator that selects it, and the start of the matrix that places it."""
        embedded = self.resources.font(font)
        name = self._use(("Font", embedded.name, embedded.reference))
        place = f"{POINT:.5f} 0 {font.slant * POINT:.3g} {-POINT:.5f}"
        self._fonts[font, size] = f"{name} {size:g} Tf", place, embedded
        return self._fonts[font, size]


@lru_cache(maxsize=512)
def _matrix(matrix: Matrix) -> str:
    return "{:.7f} {:.7f} {:.7f} {:.7f} {:.4f} {:.4f} cm".format(*matrix).replace(".0000000", "")


@lru_cache(maxsize=512)
def _outline(outline: Outline) -> str:
    code = []
    for start, segments, closed in outline:
        code.append("{:.4f} {:.4f} m".format(*start))
        for segment in segments:
            numbers = " ".join([f"{number:.4f}" for number in segment])
            code.append(f"{numbers} {'l' if len(segment) == 2 else 'c'}")
        if closed:
            code.append("h")
    return " ".join(code).replace(".0000", "").replace("-0 ", "0 ")


@lru_cache(maxsize=512)
def _color(color: Color) -> str:
    if color.inks:
        return "{:.4f} {:.4f} {:.4f} {:.4f} k".format(*color.inks)
    if color.red == color.green == color.blue:  # as gray, a printer uses its black ink alone
        return f"{color.red:.4f} g"
    return "{:.4f} {:.4f} {:.4f} rg".format(*color[:3])


@lru_cache(maxsize=512)
def _stroke(stroke: Stroke) -> str:
    dash = " ".join(f"{length:.4f}" for length in stroke.dash)
    return (
        f"{_color(stroke.color).upper()} {stroke.width:.4f} w {stroke.cap} J {stroke.join} j "
        f"{stroke.miter:.2f} M [{dash}] {stroke.dash_offset:.4f} d"
    )
