"""SVG: read and vetted once, then drawn as vectors if that is exact, and by resvg if not."""

from pathlib import Path

from ppgen.art.svg.document import Origin, SvgDocument
from ppgen.art.svg.links import read_svg
from ppgen.art.svg.pixels import DPI, pixel_size, rasterize
from ppgen.art.svg.values import NotVector
from ppgen.art.svg.vector import vectorize
from ppgen.model import face
from ppgen.model.face import Group, Image, Item, Source, leaves
from ppgen.model.geometry import Rect, bounds, onto, rectangle
from ppgen.model.paint import Color
from ppgen.model.problems import Place, Problems
from ppgen.read.folder import Folder


class VectorSvg:
    """Raises NotVector if the document needs resvg."""

    def __init__(self, document: SvgDocument) -> None:
        self._document = document
        self._viewport = Rect(0, 0, *document.size)
        self._clip = rectangle(self._viewport)
        self._items: dict[Color | None, tuple[Item, ...]] = {None: vectorize(document, None)}
        self.aspect = self._viewport.width / self._viewport.height
        self.follows_text = document.uses_current_color
        if not _reaches(self._items[None], self._viewport):
            document.origin.warn_blank()

    def draw(self, rect: Rect, tint: Color | None, source: Source | None) -> Item:
        if tint not in self._items:
            self._items[tint] = vectorize(self._document, tint)
        return Group(self._items[tint], onto(self._viewport, rect), self._clip, 1.0, "art", source)


def _reaches(items: tuple[Item, ...], viewport: Rect) -> bool:
    return any(
        matrix.bounds(bounds(path.outline).grown(path.stroke.width if path.stroke else 0)).overlap(
            viewport
        )
        for path, matrix, _ in leaves(items)
        if isinstance(path, face.Path)
    )


class RasterizedSvg:
    def __init__(self, document: SvgDocument) -> None:
        self._document = document
        self._viewport = Rect(0, 0, *document.size)
        self._items: dict[tuple[tuple[int, int], Color | None], tuple[Item, ...]] = {}
        self.aspect = self._viewport.width / self._viewport.height
        self.follows_text = document.uses_current_color

    def draw(self, rect: Rect, tint: Color | None, source: Source | None) -> Item:
        key = pixel_size(rect), tint
        if key not in self._items:
            self._items[key] = (Image(rasterize(self._document, *key), self._viewport),)
        return Group(self._items[key], onto(self._viewport, rect), None, 1.0, "art", source)


def load_svg(
    data: bytes, path: Path, folder: Folder, problems: Problems
) -> VectorSvg | RasterizedSvg:
    label = folder.label(path)
    document = read_svg(data, Origin(path, label, folder, problems))
    try:
        return VectorSvg(document)
    except NotVector as feature:
        message = f"{label} uses {feature}, so it is drawn as pixels, at up to {DPI} dpi"
        hint = "that prints well; to keep it as vectors, export it without that feature"
        problems.note("rasterized-svg", message, Place(label), hint)
        return RasterizedSvg(document)
