"""One walk over a face, which gives each check what it needs to know of an item."""

import math
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple, assert_never

from ppgen.model.face import Face, Group, Image, Item, Path, Text
from ppgen.model.geometry import IDENTITY, Matrix, Rect
from ppgen.preflight.edges import Shapes

# From a text's own group outward: each group, the text's bounds in it, and some of its items.
Stack = list[tuple[Group, Rect, list[Item]]]


class Level(NamedTuple):
    """A group, and what has been painted in it so far, each with its extent."""

    group: Group
    painted: list[tuple[Rect, Item]]


class Seen(NamedTuple):
    """A text, an image or an icon. `extent` is in its own space, and `area` in the face's.

    `levels` run from the face inward, and grow as the walk goes on. `ranks` say how much of each
    was painted before the item.
    """

    item: Text | Image | Group
    extent: Rect
    area: Rect
    matrix: Matrix
    levels: tuple[Level, ...]
    ranks: tuple[int, ...]

    @property
    def opacity(self) -> float:
        """That of all the groups around it."""
        return math.prod([level.group.opacity for level in reversed(self.levels)])

    def overlapping(self, above: bool, counts: Callable[[Item], bool] = bool) -> Stack:
        """What is painted within its bounds: after it if `above`, and else before."""
        stack, area = [], self.extent
        for (group, painted), rank in zip(self.levels[::-1], self.ranks[::-1], strict=True):
            left, top, right, bottom = area.x, area.y, area.right, area.bottom
            items = [
                item
                for (x, y, width, height), item in (
                    painted[rank + 1 :] if above else painted[:rank]
                )
                if y + height > top and y < bottom and x < right and x + width > left
            ]
            stack.append((group, area, list(filter(counts, items))))
            area = group.matrix.bounds(area) if group.items else area
        return stack


def scan(face: Face, shapes: Shapes) -> Iterator[Seen]:
    """In painting order. It looks into neither SVG art nor the pictures of other pieces."""
    return _scan(face.items, IDENTITY, (Level(Group(()), []),), shapes)


def _scan(
    items: Sequence[Item], matrix: Matrix, levels: tuple[Level, ...], shapes: Shapes
) -> Iterator[Seen]:
    painted, outer = levels[-1].painted, [len(level.painted) for level in levels[:-1]]
    for item in items:
        if not (extent := item.ink if isinstance(item, Text) else shapes.bounds.of(item)):
            continue
        if isinstance(item, Group) and item.role in ("", "pattern"):
            inner = (*levels, Level(item, []))
            distinct = item.items[:1] if item.role else item.items
            yield from _scan(distinct, item.matrix.then(matrix), inner, shapes)
        elif isinstance(item, Text | Image) or (isinstance(item, Group) and item.role == "icon"):
            area = extent if matrix is IDENTITY else matrix.bounds(extent)
            yield Seen(item, extent, area, matrix, levels, (*outer, len(painted)))
        elif not isinstance(item, Path | Group):
            assert_never(item)
        painted.append((extent, item))
