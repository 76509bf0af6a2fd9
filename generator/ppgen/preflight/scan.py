"""One walk over a face, which gives each check what it needs to know of an item."""

import math
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple, assert_never

from ppgen.model.face import Face, Group, Image, Item, Path, Text
from ppgen.model.geometry import IDENTITY, Matrix, Rect
from ppgen.preflight.edges import ShapeCache

# From a text's own group outward: each group, the text's bounds in it, and some of its items.
Stack = list[tuple[Group, Rect, list[Item]]]


class OpenGroup(NamedTuple):
    """A group, and what has been painted in it so far, each with its extent."""

    group: Group
    painted: list[tuple[Rect, Item]]


class PlacedItem(NamedTuple):
    """A text, an image or an icon. `extent` is in its own space, and `area` in the face's.

    `groups` run from the face inward, and grow as the walk goes on. `positions` say how much of
    each was painted before the item.
    """

    item: Text | Image | Group
    extent: Rect
    area: Rect
    matrix: Matrix
    groups: tuple[OpenGroup, ...]
    positions: tuple[int, ...]

    @property
    def opacity(self) -> float:
        """That of all the groups around it."""
        return math.prod([opened.group.opacity for opened in reversed(self.groups)])

    def overlapping(self, above: bool, counts: Callable[[Item], bool] = bool) -> Stack:
        """What is painted within its bounds: after it if `above`, and else before."""
        stack, area = [], self.extent
        for (group, painted), at in zip(self.groups[::-1], self.positions[::-1], strict=True):
            left, top, right, bottom = area.x, area.y, area.right, area.bottom
            items = [
                item
                for (x, y, width, height), item in (painted[at + 1 :] if above else painted[:at])
                if y + height > top and y < bottom and x < right and x + width > left
            ]
            stack.append((group, area, list(filter(counts, items))))
            area = group.matrix.bounds(area) if group.items else area
        return stack


def scan(face: Face, shapes: ShapeCache) -> Iterator[PlacedItem]:
    """In painting order. It looks into neither SVG art nor the pictures of other pieces."""
    return _scan(face.items, IDENTITY, (OpenGroup(Group(()), []),), shapes)


def _scan(
    items: Sequence[Item], matrix: Matrix, groups: tuple[OpenGroup, ...], shapes: ShapeCache
) -> Iterator[PlacedItem]:
    painted, outer = groups[-1].painted, [len(opened.painted) for opened in groups[:-1]]
    for item in items:
        if not (extent := item.ink if isinstance(item, Text) else shapes.bounds.of(item)):
            continue
        if isinstance(item, Group) and item.role in ("", "pattern"):
            inner = (*groups, OpenGroup(item, []))
            distinct = item.items[:1] if item.role else item.items
            yield from _scan(distinct, item.matrix.then(matrix), inner, shapes)
        elif isinstance(item, Text | Image) or (isinstance(item, Group) and item.role == "icon"):
            area = extent if matrix is IDENTITY else matrix.bounds(extent)
            yield PlacedItem(item, extent, area, matrix, groups, (*outer, len(painted)))
        elif not isinstance(item, Path | Group):
            assert_never(item)
        painted.append((extent, item))
