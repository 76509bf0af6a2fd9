"""A face as a flat stack of layers, each with the area that it may touch."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ppgen.model.face import Group, Image, Item, Text
from ppgen.model.geometry import Rect, around, bounds, union
from ppgen.model.paint import Color
from ppgen.model.units import POINT

_WHOLE = ("art", "icon", "pattern")  # these have many parts, and are stored once


class Layer(NamedTuple):
    """`item` is `core` inside its groups, so it stands alone on the face."""

    item: Item
    core: Item
    area: Rect
    translucent: bool


class Surveyor:
    """Measures shared art once."""

    def __init__(self) -> None:
        # Each entry holds what it describes too, so that the id cannot be reused.
        self._areas: dict[int, tuple[object, Rect | None]] = {}
        self._translucent: dict[int, tuple[object, bool]] = {}

    def layers(self, items: Sequence[Item], within: tuple[Group, ...] = ()) -> Iterator[Layer]:
        """In painting order. What touches nothing is left out."""
        for core in items:
            if isinstance(core, Group) and core.opacity == 1 and core.role not in _WHOLE:
                yield from self.layers(core.items, (core, *within))
                continue
            item, area = core, self._area(core)
            for group in within:
                item = Group((item,), group.matrix, group.clip)
                area = _placed(area, group)
            if area:
                yield Layer(item, core, area, self.is_translucent(core))

    def is_translucent(self, item: Item) -> bool:
        if isinstance(item, Image):
            return item.picture.alpha is not None
        if isinstance(item, Group):
            key = id(item.items)
            if key not in self._translucent:
                self._translucent[key] = item.items, any(map(self.is_translucent, item.items))
            return item.opacity < 1 or self._translucent[key][1]
        fill, line = (item.color, item.outline) if isinstance(item, Text) else item[1:3]
        return (isinstance(fill, Color) and fill.alpha < 1) or bool(line and line.color.alpha < 1)

    def _area(self, item: Item) -> Rect | None:
        if isinstance(item, Image):
            return around(item.rect.corners)
        if isinstance(item, Text):
            ink, line = item.ink, item.outline.width if item.outline else 0
            faked = abs(item.font.slant) + item.font.embolden
            return ink and ink.grown(line + (faked + 0.02) * item.size * POINT)
        if isinstance(item, Group):
            key = id(item.items)
            if key not in self._areas:
                parts = list(filter(None, map(self._area, item.items)))
                self._areas[key] = item.items, union(parts) if parts else None
            return _placed(self._areas[key][1], item)
        if not item.outline:
            return None
        area, stroke = bounds(item.outline), item.stroke
        reach = stroke.width / 2 * (1.5 if stroke.join else stroke.miter) if stroke else 0
        # `bounds` samples curves, so it may fall a little short.
        is_curved = any(len(s) > 2 for contour in item.outline for s in contour.segments)
        return area.grown(reach + is_curved * 0.01 * max(area[2:]))


def _placed(area: Rect | None, group: Group) -> Rect | None:
    if area and group.clip:
        area = area.overlap(bounds(group.clip).grown(0.01 * max(area[2:])))
    return area and group.matrix.bounds(area)
