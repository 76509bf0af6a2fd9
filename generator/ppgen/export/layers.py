"""A face as a flat stack of layers, each with the area that it may touch."""

from collections.abc import Sequence
from typing import NamedTuple, assert_never

from ppgen.model.bounds import Bounds
from ppgen.model.face import DRAWINGS, Group, Image, Item, Path, Text, colors_of
from ppgen.model.geometry import Rect
from ppgen.model.identity import by_identity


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

    def of(self, items: Sequence[Item]) -> list[Layer]:
        """In painting order. A drawing stays whole, so that it is still stored once."""
        parts = self._bounds.parts(
            items, lambda group: group.is_translucent or group.role in DRAWINGS
        )
        return [Layer(item, core, area, self.is_translucent(core)) for item, core, area in parts]

    def is_translucent(self, item: Item) -> bool:
        if isinstance(item, Image):
            return item.picture.alpha is not None
        if isinstance(item, Group):
            return item.is_translucent or self._any_translucent(item.items)
        if isinstance(item, Path | Text):
            return any(color.alpha < 1 for color in colors_of(item))
        assert_never(item)
