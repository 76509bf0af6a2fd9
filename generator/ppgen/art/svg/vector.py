"""An SVG as the items of a Face, in CSS pixels.

svglib is not used: its Drawing has already lost group opacity, miter limits and the focus of a
gradient, and importing it takes longer than laying out a hundred cards.
"""

from functools import cache
from itertools import combinations
from xml.etree.ElementTree import Element

from ppgen.art.svg import values
from ppgen.art.svg.allowed import INHERITED, check
from ppgen.art.svg.document import SvgDocument
from ppgen.art.svg.painting import Context, ShapePainter
from ppgen.art.svg.references import DEFINITIONS, SHAPES, shown_children
from ppgen.art.svg.shapes import outline_of
from ppgen.art.svg.values import NotVector, length
from ppgen.model import geometry
from ppgen.model.face import Group, Item
from ppgen.model.geometry import Matrix, Outline, Rect
from ppgen.model.paint import Color


def vectorize(document: SvgDocument, tint: Color | None) -> tuple[Item, ...]:
    """Raises NotVector if the result would not be exact; that never depends on the tint."""
    items = _Vectorizer(document, tint).element(document.root, Context(INHERITED, document.size))
    if tint and not document.uses_current_color:
        items = _grouped(items, opacity=tint.alpha)
    return tuple(items)


class _Vectorizer:
    def __init__(self, document: SvgDocument, tint: Color | None) -> None:
        self._root, self._by_id = document.root, document.by_id
        self._painter = ShapePainter(document, tint)
        self._outline = cache(outline_of)
        self._even_odd_clips = any(
            each.get("clip-rule") == "evenodd" and each.find(".//clipPath") is not None
            for each in document.root.iter()
        )

    def element(self, element: Element, outer: Context, user: Element | None = None) -> list[Item]:
        """`user` is the <use> that refers to the element, if one does."""
        if element.get("display") == "none":
            return []
        check(element)
        own = {
            k: v for k, v in element.attrib.items() if k in INHERITED and v not in ("inherit", "")
        }
        context = outer._replace(style={**outer.style, **own}) if own else outer
        if element.tag in SHAPES:
            items = self._painter.paint(self._outline(element, context.viewport), context)
        elif element.tag == "use":
            items = self._used(element, context)
        elif element.tag in ("svg", "symbol"):
            items = self._viewport(element, context, user)
        else:
            items = self._children(element, context)
        clip = self._clip(element, context)
        opacity = values.fraction(element.get("opacity", "1"))
        return _grouped(items, _matrix(element, context), clip, opacity)

    def _children(self, element: Element, context: Context) -> list[Item]:
        return [item for child in shown_children(element) for item in self.element(child, context)]

    def _used(self, use: Element, context: Context) -> list[Item]:
        target = self._by_id.get(use.get("href", "")[1:])
        if target is None or (target.tag in DEFINITIONS and target.tag != "symbol"):
            return []
        return self.element(target, context, use)

    def _viewport(self, element: Element, context: Context, user: Element | None) -> list[Item]:
        if element is not self._root and "clip-path" in element.attrib:
            raise NotVector(f"a clip on <{element.tag}>")
        given = element.attrib
        if element.tag == "symbol" and given.keys() & {"x", "y", "width", "height"}:
            raise NotVector("a <symbol> with a box of its own")
        sized = given if user is None else given | user.attrib
        across, down = context.viewport
        rect = Rect(
            length(given.get("x", "0"), across),
            length(given.get("y", "0"), down),
            length(sized.get("width", "100%"), across),
            length(sized.get("height", "100%"), down),
        )
        if rect.width <= 0 or rect.height <= 0:
            return []
        box = values.view_box(element) or Rect(0, 0, rect.width, rect.height)
        inner = self._children(element, context._replace(viewport=(box.width, box.height)))
        items = _grouped(inner, values.fitted(box, rect, given.get("preserveAspectRatio", "")))
        if element is self._root or given.get("overflow") in ("visible", "auto"):
            return items
        return _grouped(items, clip=geometry.rectangle(rect))

    def _clip(self, element: Element, context: Context) -> Outline | None:
        """None if there is no clip; an empty outline hides everything."""
        value = element.get("clip-path", "none")
        if value == "none":
            return None
        clip = self._by_id.get(values.reference(value) or "")
        if clip is None or clip.tag != "clipPath" or element is self._root:
            raise values.unusual(value)
        if clip.get("clipPathUnits") == "objectBoundingBox":
            raise NotVector("a clip in objectBoundingBox units")
        even_odd = self._even_odd_clips
        parts = self._clip_parts(clip, context, even_odd)
        # Overlapping outlines that run opposite ways would cancel, where SVG unites them.
        boxes = [geometry.bounds(part) for part in parts] if len(parts) > 1 else []
        if len(boxes) > 100 or any(a.overlap(b) for a, b in combinations(boxes, 2)):
            raise NotVector("a clip of overlapping shapes")
        return tuple(contour for part in parts for contour in part)

    def _clip_parts(self, element: Element, context: Context, even_odd: bool) -> list[Outline]:
        check(element)
        if element.get("clip-path", "none") != "none":
            raise NotVector("a clip on a clip")
        if element.get("display") == "none" or element.get("visibility", "visible") != "visible":
            raise NotVector("a hidden part of a clip")
        even_odd = element.get("clip-rule", "evenodd" if even_odd else "") == "evenodd"
        if element.tag in SHAPES:
            parts = [self._outline(element, context.viewport)]
            if even_odd and element.tag in ("path", "polygon", "polyline"):
                raise NotVector("an even-odd clip")
        elif element.tag in ("clipPath", "use"):
            used = self._by_id.get(element.get("href", "")[1:])
            children = shown_children(element) if used is None else [used]
            parts = [
                part for each in children for part in self._clip_parts(each, context, even_odd)
            ]
        else:
            raise NotVector(f"<{element.tag}> in a clip")
        matrix = _matrix(element, context)
        return [
            part if matrix == geometry.IDENTITY else geometry.transformed(part, matrix)
            for part in parts
            if part
        ]


def _matrix(element: Element, context: Context) -> Matrix:
    matrix = values.transform(element.get("transform", ""))
    if element.tag != "use":
        return matrix
    across, down = context.viewport
    x, y = length(element.get("x", "0"), across), length(element.get("y", "0"), down)
    return geometry.shift(x, y).then(matrix)


def _grouped(
    items: list[Item],
    matrix: Matrix = geometry.IDENTITY,
    clip: Outline | None = None,
    opacity: float = 1.0,
) -> list[Item]:
    if not items or clip == () or not opacity or not matrix.scale:
        return []
    if matrix == geometry.IDENTITY and clip is None and opacity == 1:
        return items
    return [Group(tuple(items), matrix, clip, opacity)]
