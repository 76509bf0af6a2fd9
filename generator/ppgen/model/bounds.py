"""The one measure of where an item may leave ink."""

from collections.abc import Callable, Iterator, Sequence
from typing import assert_never

from ppgen.model.face import Group, Image, Item, Path, Text
from ppgen.model.geometry import Outline, Rect, around, bounds, union
from ppgen.model.identity import by_identity
from ppgen.model.units import POINT

_CURVE_SLACK = 0.01  # of an outline's size: `geometry.bounds` samples curves, and may fall short


class Bounds:
    """Never too small: it allows for miters, outlines and made-up bold and italics."""

    def __init__(self) -> None:
        self._outline = by_identity(_of_outline)
        self._inside = by_identity(self._union)

    def of(self, item: Item) -> Rect | None:
        """In the space of the item's parent. None if it paints nothing."""
        match item:
            case Text():
                ink, line = item.ink, item.outline.width if item.outline else 0
                faked = abs(item.font.slant) + item.font.embolden
                return ink and ink.grown(line + (faked + 0.02) * item.size * POINT)
            case Path():
                if not item.outline:
                    return None
                (area, slack), stroke = self._outline(item.outline), item.stroke
                reach = stroke.width / 2 * (1.5 if stroke.join else stroke.miter) if stroke else 0
                return area.grown(reach + slack)
            case Image():
                return around(item.rect.corners)
            case Group():
                return self.placed(self._inside(item.items), item)
            case _:
                assert_never(item)

    def placed(self, area: Rect | None, group: Group) -> Rect | None:
        """An area among a group's items, as it comes out of the group: clipped, and then moved."""
        if area and group.clip:
            area = area.overlap(self._outline(group.clip)[0].grown(_CURVE_SLACK * max(area[2:])))
        return area and group.matrix.bounds(area)

    def parts(
        self, items: Sequence[Item], is_whole: Callable[[Group], bool]
    ) -> Iterator[tuple[Item, Item, Rect]]:
        """Each leaf or whole group that leaves ink: alone in its groups, bare, and its area."""
        for item in items:
            if isinstance(item, Group) and not is_whole(item):
                for alone, bare, inner in self.parts(item.items, is_whole):
                    if area := self.placed(inner, item):
                        yield (
                            item._replace(items=(alone,), role="", source=None, reading=()),
                            bare,
                            area,
                        )
            elif area := self.of(item):
                yield item, item, area

    def _union(self, items: tuple[Item, ...]) -> Rect | None:
        parts = list(filter(None, map(self.of, items)))
        return union(parts) if parts else None


def _of_outline(outline: Outline) -> tuple[Rect, float]:
    area = bounds(outline)
    is_curved = any(len(segment) > 2 for contour in outline for segment in contour.segments)
    return area, is_curved * _CURVE_SLACK * max(area[2:])
