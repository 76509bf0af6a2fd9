"""Gives every color and picture of a face its inks."""

from collections.abc import Callable, Iterator
from functools import cache
from itertools import pairwise
from typing import Literal, assert_never

from ppgen.export.inks import Separator, is_neutral
from ppgen.model.face import Face, Group, Image, Item, Path, Text
from ppgen.model.geometry import bounds
from ppgen.model.item_map import ItemMap
from ppgen.model.paint import Color, Gradient, Paint, Stroke
from ppgen.model.picture import Picture

# Black and gray are in black ink alone where plates out of register would show: all through an
# icon, nowhere in art, and in the layout's own text, lines and pale fills.
_Where = Literal["layout", "art", "icon"]
_Stops = tuple[tuple[float, Color], ...]
_PALE = 0.3
_RULE = 1.0  # millimeters; a fill this thin is a line
_GRADIENT_STEPS = 8


class Separations(ItemMap[_Where]):
    def __init__(self, separator: Separator, picture: Callable[[Picture], Picture]) -> None:
        super().__init__()
        self._separator = separator
        self._process = cache(lambda color: separator.process([color])[0])
        self._black_only, self._stops = cache(separator.black_only), cache(self._inked_stops)
        self._picture = picture

    def face(self, face: Face) -> Face:
        return face._replace(items=self.shared(face.items, "layout"))

    def group(self, group: Group, where: _Where) -> Item:
        if where == "layout" and group.role in ("art", "icon"):
            where = "icon" if group.role == "icon" else "art"
        return super().group(group, where)

    def image(self, image: Image, where: _Where) -> Item:
        return image._replace(picture=self._picture(image.picture))

    def text(self, text: Text, where: _Where) -> Item:
        outline = self._stroke(text.outline, True)
        return text._replace(color=self._color(text.color, True), outline=outline)

    def path(self, path: Path, where: _Where) -> Item:
        is_rule = where == "layout" and path.outline and min(bounds(path.outline)[2:]) <= _RULE
        fill = path.fill and self._fill(path.fill, "icon" if is_rule else where)
        return path._replace(fill=fill, stroke=self._stroke(path.stroke, where != "art"))

    def _fill(self, fill: Paint, where: _Where) -> Paint:
        if isinstance(fill, Color):
            return self._color(fill, where == "icon" or (where == "layout" and fill.red > _PALE))
        if isinstance(fill, Gradient):
            return fill._replace(stops=self._stops(fill.stops))
        assert_never(fill)

    def _inked_stops(self, stops: _Stops) -> _Stops:
        offsets, colors = zip(*_subdivided(stops), strict=True)
        return tuple(zip(offsets, self._separator.process(colors), strict=True))

    def _stroke(self, stroke: Stroke | None, crisp: bool) -> Stroke | None:
        return stroke and stroke._replace(color=self._color(stroke.color, crisp))

    def _color(self, color: Color, crisp: bool) -> Color:
        return self._black_only(color) if crisp and is_neutral(color) else self._process(color)


def _subdivided(stops: _Stops) -> Iterator[tuple[float, Color]]:
    """More stops, because halfway between two separations is not the color halfway between."""
    first, *rest = stops
    yield first
    for (start, before), (end, after) in pairwise([first, *rest]):
        for step in range(1, _GRADIENT_STEPS if end - start > 0.01 else 1):
            t = step / _GRADIENT_STEPS
            pairs = zip(before[:4], after[:4], strict=True)
            red, green, blue, alpha = (a + (b - a) * t for a, b in pairs)
            yield start + (end - start) * t, Color(red, green, blue, alpha)
        yield end, after
