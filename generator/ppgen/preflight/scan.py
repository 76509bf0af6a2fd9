"""One walk over a face, which gives each check what it needs to know of an item."""

import math
from collections.abc import Callable, Iterator, Sequence
from typing import Generic, NamedTuple, TypeVar, assert_never

from ppgen.model.face import Face, Group, Image, Item, Path, Text
from ppgen.model.geometry import IDENTITY, Matrix, Rect, around
from ppgen.preflight.edges import ShapeCache

# From a text's own group outward: each group, the text's bounds in it, and some of its items.
Stack = list[tuple[Group, Rect, list[Item]]]
T = TypeVar("T")

_RUN = 24


class Extents(Generic[T]):
    """Things in painting order, each with its extent.

    What is painted in turn mostly lies together, so a search skips whole runs by their bounds.
    """

    def __init__(self) -> None:
        self._all: list[tuple[Rect, T]] = []
        self._runs: list[Rect] = []

    def __len__(self) -> int:
        return len(self._all)

    def add(self, extent: Rect, thing: T) -> None:
        self._all.append((extent, thing))
        if len(self._all) % _RUN == 0:
            self._runs.append(around(p for each, _ in self._all[-_RUN:] for p in each.corners))

    def within(self, area: Rect, start: int = 0, stop: int | None = None) -> list[T]:
        """Those from `start` up to `stop` that overlap the area."""
        left, top, width, height = area
        right, bottom = left + width, top + height
        near = self._in_runs(area, start, stop) if self._runs else self._all[start:stop]
        return [
            thing
            for (x, y, width, height), thing in near
            if y + height > top and y < bottom and x < right and x + width > left
        ]

    def _in_runs(self, area: Rect, start: int, stop: int | None) -> list[tuple[Rect, T]]:
        """Those from `start` up to `stop` whose run reaches the area."""
        left, top, right, bottom = area.x, area.y, area.right, area.bottom
        stop = len(self._all) if stop is None else stop
        found = []
        for run in range(start // _RUN, math.ceil(stop / _RUN)):
            x, y, width, height = self._runs[run] if run < len(self._runs) else area
            if y + height >= top and y <= bottom and x <= right and x + width >= left:
                found += self._all[max(start, run * _RUN) : min(stop, (run + 1) * _RUN)]
        return found


class OpenGroup(NamedTuple):
    """A group, and what has been painted in it so far."""

    group: Group
    painted: Extents[Item]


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
        for depth in range(len(self.groups) - 1, -1, -1):
            (group, painted), at = self.groups[depth], self.positions[depth]
            items = painted.within(area, at + 1) if above else painted.within(area, 0, at)
            stack.append((group, area, list(filter(counts, items))))
            area = group.matrix.bounds(area) if group.items else area
        return stack


def scan(face: Face, shapes: ShapeCache) -> Iterator[PlacedItem]:
    """In painting order. It looks into neither SVG art nor the pictures of other pieces."""
    return _scan(face.items, IDENTITY, (OpenGroup(Group(()), Extents()),), shapes)


def _scan(
    items: Sequence[Item], matrix: Matrix, groups: tuple[OpenGroup, ...], shapes: ShapeCache
) -> Iterator[PlacedItem]:
    painted, outer = groups[-1].painted, [len(opened.painted) for opened in groups[:-1]]
    for item in items:
        if not (extent := item.ink if isinstance(item, Text) else shapes.bounds.of(item)):
            continue
        if isinstance(item, Group) and item.role in ("", "pattern"):
            inner = (*groups, OpenGroup(item, Extents()))
            distinct = item.items[:1] if item.role else item.items
            yield from _scan(distinct, item.matrix.then(matrix), inner, shapes)
        elif isinstance(item, Text | Image) or (isinstance(item, Group) and item.role == "icon"):
            area = extent if matrix is IDENTITY else matrix.bounds(extent)
            yield PlacedItem(item, extent, area, matrix, groups, (*outer, len(painted)))
        elif not isinstance(item, Path | Group):
            assert_never(item)
        painted.add(extent, item)
