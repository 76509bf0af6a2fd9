"""The fonts, images, shadings and opacities of one PDF, each stored once."""

from collections.abc import Callable
from functools import cached_property
from itertools import pairwise
from typing import TYPE_CHECKING

from ppgen.model.font import Font
from ppgen.model.paint import Color, Gradient
from ppgen.model.picture import Picture
from ppgen.render.document import Document, Object
from ppgen.render.fonts import EmbeddedFont

if TYPE_CHECKING:
    from ppgen.render.page_forms import PageForms

# A resource's category, its name in content streams, and its object.
Resource = tuple[str, str, Object]

_SPACES = {"L": "/DeviceGray", "RGB": "/DeviceRGB", "CMYK": "/DeviceCMYK"}
_OVERRUN = 0.02  # of a gradient's length; PDFium samples it in 256 steps


class Resources:
    def __init__(self, document: Document) -> None:
        self.document = document
        self._fonts: dict[Font, EmbeddedFont] = {}
        self._stored: dict[object, Resource] = {}

    def font(self, font: Font) -> EmbeddedFont:
        if font not in self._fonts:
            self._fonts[font] = EmbeddedFont(font, f"F{len(self._fonts)}", self.document)
        return self._fonts[font]

    def opacity(self, fill: float, stroke: float) -> Resource:
        entries = {"ca": fill, "CA": stroke}
        return self._once("ExtGState", (fill, stroke), lambda: self.document.add(entries))

    def overprint(self) -> Resource:
        entries = {"OP": "true", "op": "true", "OPM": 1}
        return self._once("ExtGState", "overprint", lambda: self.document.add(entries))

    def image(self, picture: Picture) -> Resource:
        return self._once("XObject", picture.digest, lambda: self._image(picture))

    def shading(self, gradient: Gradient) -> Resource:
        key = gradient.coords, gradient.stops
        return self._once("Shading", key, lambda: self.document.add(_shading(_run_on(gradient))))

    def finish(self) -> None:
        for font in self._fonts.values():
            font.finish()

    def _once(self, category: str, key: object, add: Callable[[], Object]) -> Resource:
        if key not in self._stored:
            self._stored[key] = category, f"R{len(self._stored)}", add()
        return self._stored[key]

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
            entries["SMask"] = self.document.add_deferred(picture.alpha, mask)
        return self.document.add_deferred(picture.data, entries)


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
