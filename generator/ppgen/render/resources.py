"""The fonts, forms, images, shadings and graphics states of one PDF, each stored once."""

import zlib
from functools import cache, cached_property, lru_cache
from itertools import pairwise
from typing import TYPE_CHECKING, assert_never

from ppgen.model.font import Font
from ppgen.model.packing import packed
from ppgen.model.paint import Color, Gradient
from ppgen.model.picture import Picture
from ppgen.render.content import Form, Mask, Stream, Use
from ppgen.render.document import Document, Object, source
from ppgen.render.fonts import EmbeddedFont
from ppgen.render.glyph_codes import OPEN, read_open_code

if TYPE_CHECKING:
    from ppgen.render.page_forms import PageForms

_SPACES = {"L": "/DeviceGray", "RGB": "/DeviceRGB", "CMYK": "/DeviceCMYK"}
_OVERRUN = 0.02  # of a gradient's length; PDFium samples it in 256 steps


class Resources:
    def __init__(self, document: Document) -> None:
        self.document = document
        self._fonts: dict[str, EmbeddedFont] = {}
        self._stored: dict[str, tuple[str, str]] = {}  # by name: its category, and its entry there
        self._dictionaries: dict[tuple[str, ...], str] = {}
        self._code = cache(self._new_code)

    def take(self, stream: Stream) -> tuple[bytes, str]:
        """Stores what the stream uses. Gives its data for this PDF, and its resource dictionary."""
        if (names := tuple(stream.uses)) not in self._dictionaries:
            categories: dict[str, str] = {}
            for name, use in stream.uses.items():
                if name not in self._stored:
                    category, value = self._store(name, use)
                    self._stored[name] = category, f"/{name} {value}"
                category, entry = self._stored[name]
                categories[category] = f"{categories.get(category, '')}{entry} "
            listed = [f"/{category} <<{entries}>>" for category, entries in categories.items()]
            self._dictionaries[names] = f"<<{' '.join(listed)}>>"
        for name, letters in stream.letters.items():
            self._fonts[name].letters.append(letters)
        if not stream.is_open:
            return stream.data, self._dictionaries[names]
        parts = zlib.decompress(stream.data).decode("ascii").split(OPEN)
        parts[1::2] = map(self._code, parts[1::2])
        return packed("".join(parts).encode("ascii")), self._dictionaries[names]

    def finish(self) -> None:
        for font in self._fonts.values():
            font.finish()

    def _new_code(self, spelled: str) -> str:
        font, shape, text, width = read_open_code(spelled)
        return self._fonts[font].allot(shape, text, width)

    def _store(self, name: str, use: Use) -> tuple[str, Object]:
        match use:
            case Form():
                return "XObject", self._form(use)
            case Picture():
                return "XObject", self._image(use)
            case Font():
                self._fonts[name] = EmbeddedFont(use, self.document)
                return "Font", self._fonts[name].reference
            case Gradient():
                return "Shading", self.document.add(_shading(_run_on(use)))
            case Mask():
                mask = {"S": "/Luminosity", "G": self._form(use.form)}
                return "ExtGState", self.document.add({"SMask": mask})
            case str():
                return "ExtGState", self.document.add(use)
            case _:
                assert_never(use)

    def _form(self, form: Form) -> Object:
        data, used = self.take(form.stream)
        return self.document.add(_form_head(form.box, form.group, used), data)

    @cached_property
    def _page_forms(self) -> "PageForms":
        from ppgen.render.page_forms import PageForms

        return PageForms(self.document)

    def _image(self, picture: Picture) -> Object:
        if picture.original:
            return self._page_forms.form(picture.original)
        common = {
            "Type": "/XObject",
            "Subtype": "/Image",
            "Width": picture.width,
            "Height": picture.height,
            "BitsPerComponent": 8,
            "Filter": "/FlateDecode",
        }
        entries: dict[str, Object] = {**common, "ColorSpace": _SPACES[picture.mode]}
        if picture.encoding == "jpeg":
            entries["Filter"] = "/DCTDecode"
        elif picture.encoding == "png":
            colors = len(picture.mode)
            entries["DecodeParms"] = {"Predictor": 15, "Colors": colors, "Columns": picture.width}
        if picture.alpha is not None:
            mask = {**common, "ColorSpace": "/DeviceGray"}
            entries["SMask"] = self.document.add(mask, picture.alpha)
        return self.document.add(entries, picture.data)


@lru_cache(maxsize=256)
def _form_head(box: tuple[float, ...], group: str, used: str) -> str:
    entries = {"Type": "/XObject", "Subtype": "/Form", "BBox": box, "Resources": used}
    return source(entries | {"Group": f"<<{group}>>" if group else None, "Filter": "/FlateDecode"})


def _run_on(gradient: Gradient) -> Gradient:
    """Gives length to a color that has none at either end, since a PDF carries on only that."""
    coords, stops, half = gradient.coords, gradient.stops, len(gradient.coords) // 2
    before = _OVERRUN * (half == 2 and len({color for at, color in stops if at <= 0}) > 1)
    after = _OVERRUN * (len({color for at, color in stops if at >= 1}) > 1)
    if not before and not after:
        return gradient
    ends = list(zip(coords[:half], coords[half:], strict=True))
    return gradient._replace(
        coords=tuple(a + (b - a) * t for t in (-before, 1 + after) for a, b in ends),
        stops=tuple(((at + before) / (1 + before + after), color) for at, color in stops),
    )


def _shading(gradient: Gradient) -> Object:
    def channels(color: Color) -> list[float]:
        return list(color.inks or color[:3])

    first, last = gradient.stops[0][1], gradient.stops[-1][1]
    stops = [(0.0, first), *gradient.stops, (1.0, last)]
    spans = [(start, end) for start, end in pairwise(stops) if end[0] > start[0]]
    return {
        "ShadingType": 2 if len(gradient.coords) == 4 else 3,
        "ColorSpace": "/DeviceCMYK" if first.inks else "/DeviceRGB",
        "Coords": [f"{coord:.5f}" for coord in gradient.coords],
        "Extend": ["true", "true"],
        "Function": {
            "FunctionType": 3,
            "Domain": [0, 1],
            "Bounds": [end[0] for _, end in spans[:-1]],
            "Encode": [0, 1] * len(spans),
            "Functions": [
                {"FunctionType": 2, "Domain": [0, 1], "N": 1}
                | {"C0": channels(start[1]), "C1": channels(end[1])}
                for start, end in spans
            ],
        },
    }
