"""SVG: read and vetted once, then drawn as vectors if that is exact, and by resvg if not."""

from collections.abc import Callable
from dataclasses import replace
from functools import cache, partial
from pathlib import Path

from ppgen.art.svg.document import Origin, SvgDocument
from ppgen.art.svg.links import read_svg
from ppgen.art.svg.values import NotVector
from ppgen.art.svg.vector import vectorize
from ppgen.model import face
from ppgen.model.face import Group, Image, Item, Source, leaves
from ppgen.model.geometry import Outline, Rect, bounds, onto, rectangle
from ppgen.model.inside import Inside
from ppgen.model.paint import Color
from ppgen.model.problems import Place, Problems
from ppgen.read.folder import Folder


class Svg:
    def __init__(self, document: SvgDocument) -> None:
        self._viewport = viewport = Rect(0, 0, *document.size)
        self.aspect = viewport.width / viewport.height
        self.follows_text = document.uses_current_color
        self._vectors = cache(lambda tint: vectorize(document, tint))
        self._clip: Outline | None = None  # which only vectors need
        origin = document.origin
        try:
            if not _reaches(self._vectors(None), viewport):
                origin.warn_blank()
            self._clip = rectangle(viewport)
        except NotVector as feature:
            from ppgen.art.svg.pixels import DPI

            self._pixels = _as_pixels(document, viewport)
            message = f"{origin.label} uses {feature}, so it is drawn as pixels, at up to {DPI} dpi"
            hint = "that prints well; to keep it as vectors, export it without that feature"
            origin.problems.note("rasterized-svg", message, Place(origin.label), hint)

    def draw(self, rect: Rect, tint: Color | None, source: Source | None) -> Item:
        items = self._vectors(tint) if self._clip else self._pixels(rect, tint)
        return Group(items, onto(self._viewport, rect), self._clip, 1.0, "art", source)


def _as_pixels(
    document: SvgDocument, viewport: Rect
) -> Callable[[Rect, Color | None], tuple[Item, ...]]:
    from ppgen.art.svg.pixels import pixel_size, rasterize
    from ppgen.art.svg.words import read_words

    inside = Inside(viewport, cache(partial(read_words, document))) if document.fonts else None
    drawn = cache(
        lambda size, tint: (
            Image(replace(rasterize(document, size, tint), inside=inside), viewport),
        )
    )
    return lambda rect, tint: drawn(pixel_size(rect), tint)


def _reaches(items: tuple[Item, ...], viewport: Rect) -> bool:
    return any(
        matrix.bounds(bounds(p.outline).grown(p.stroke.width if p.stroke else 0)).overlap(viewport)
        for p, matrix, _ in leaves(items)
        if isinstance(p, face.Path)
    )


def load_svg(
    data: bytes, path: Path, folder: Folder, problems: Problems, part: str = "", label: str = ""
) -> Svg:
    """`part` is the id of the one drawing to show. Raises BadValue."""
    return Svg(read_svg(data, Origin(path, label or folder.label(path), folder, problems), part))
