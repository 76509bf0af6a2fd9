"""The icons that are set in lines of text, and the colors that they show."""

import math
from functools import lru_cache

from ppgen.model.face import Group, Image, Item, Text, leaves
from ppgen.model.paint import Color, Gradient
from ppgen.model.picture import Picture

_SIDE = 24  # pixels of a picture that are looked at, each way
_MOST_COLORS = 8  # of a picture


def is_icon(item: Item) -> bool:
    """A bare picture has no role, but only a text's box gives its source a type size."""
    if isinstance(item, Image):
        return bool(item.source and item.source.font_size)
    return isinstance(item, Group) and item.role == "icon"


class Palettes:
    def __init__(self) -> None:
        # Each entry holds what it describes too, so that the id cannot be reused.
        self._known: dict[int, tuple[object, tuple[Color, ...]]] = {}

    def of(self, icon: Image | Group) -> tuple[Color, ...]:
        """Each with the opacity that it has within the icon."""
        if isinstance(icon, Image):
            return _pictured(icon.picture)
        if id(icon.items) not in self._known:
            self._known[id(icon.items)] = icon.items, _drawn(icon.items)
        return self._known[id(icon.items)][1]


def _drawn(items: tuple[Item, ...]) -> tuple[Color, ...]:
    found: dict[Color, None] = {}
    for leaf, _, groups in leaves(items):
        if isinstance(leaf, Image):
            colors = [*_pictured(leaf.picture)]
        else:
            fill, stroke = (leaf.color, leaf.outline) if isinstance(leaf, Text) else leaf[1:3]
            colors = [stroke.color] if stroke else []
            if isinstance(fill, Gradient):
                colors += [color for _, color in fill.stops]
            elif fill:
                colors.append(fill)
        opacity = math.prod(group.opacity for group in groups)
        found |= {color._replace(alpha=color.alpha * opacity): None for color in colors}
    return tuple(found)


@lru_cache(maxsize=256)
def _pictured(picture: Picture) -> tuple[Color, ...]:
    """The main colors of the part that is not transparent."""
    from PIL import Image as Bitmaps

    try:
        small = picture.bitmap().convert("RGBA").resize((_SIDE, _SIDE), Bitmaps.Resampling.NEAREST)
    except (OSError, ValueError):
        return ()
    data = small.tobytes()
    solid = b"".join(data[at : at + 3] for at in range(0, len(data), 4) if data[at + 3] >= 128)
    if not solid:
        return ()
    reduced = Bitmaps.frombytes("RGB", (len(solid) // 3, 1), solid).quantize(_MOST_COLORS)
    data = reduced.convert("RGB").tobytes()
    pixels = dict.fromkeys(zip(data[::3], data[1::3], data[2::3], strict=True))
    return tuple(Color(red / 255, green / 255, blue / 255) for red, green, blue in pixels)
