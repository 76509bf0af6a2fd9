"""A face as a flat stack of layers, each with the area that it may touch."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ppgen.model.bounds import Bounds
from ppgen.model.face import Group, Image, Item, colors_of
from ppgen.model.geometry import Rect
from ppgen.model.identity import by_identity

_WHOLE = ("art", "icon", "pattern")  # these have many parts, and are stored once


class Layer(NamedTuple):
    """`item` is `core` inside its groups, so it stands alone on the face."""

    item: Item
    core: Item
    area: Rect
    translucent: bool


class Layers:
    def __init__(self) -> None:
        self._bounds = Bounds()
        self._any_translucent = by_identity(lambda items: any(map(self.is_translucent, items)))

    def of(self, items: Sequence[Item], within: tuple[Group, ...] = ()) -> Iterator[Layer]:
        """In painting order. What touches nothing is left out."""
        for core in items:
            if isinstance(core, Group) and core.opacity == 1 and core.role not in _WHOLE:
                yield from self.of(core.items, (core, *within))
                continue
            item, area = core, self._bounds.of(core)
            for group in within:
                item = Group((item,), group.matrix, group.clip)
                area = self._bounds.placed(area, group)
            if area:
                yield Layer(item, core, area, self.is_translucent(core))

    def is_translucent(self, item: Item) -> bool:
        if isinstance(item, Image):
            return item.picture.alpha is not None
        if isinstance(item, Group):
            return item.opacity < 1 or self._any_translucent(item.items)
        return any(color.alpha < 1 for color in colors_of(item))
