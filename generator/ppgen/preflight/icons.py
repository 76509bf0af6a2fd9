"""The icons that are set in lines of text, and the colors that they show."""

import math
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from typing import assert_never

from ppgen.model.face import Group, Image, Item, Path, Text, colors_of, leaves
from ppgen.model.paint import Color
from ppgen.model.picture import Picture

_SIDE = 24  # pixels of a picture that are looked at, each way
_MOST_COLORS = 8  # of a picture


def is_icon(item: Item) -> bool:
    """A bare picture has no role, but only a text's box gives its source a type size."""
    if isinstance(item, Image):
        return bool(item.source and item.source.font_size)
    return isinstance(item, Group) and item.role == "icon"


def colors_within(
    items: tuple[Item, ...], pictured: Callable[[Picture], Iterable[Color]]
) -> Iterator[Color]:
    """In painting order, each faded by the groups around it. `pictured` gives a picture's."""
    for leaf, _, groups in leaves(items):
        if isinstance(leaf, Image):
            colors = pictured(leaf.picture)
        elif isinstance(leaf, Path | Text):
            colors = colors_of(leaf)
        else:
            assert_never(leaf)
        opacity = math.prod(group.opacity for group in groups)
        yield from (color._replace(alpha=color.alpha * opacity) for color in colors)


def drawn_colors(items: tuple[Item, ...]) -> tuple[Color, ...]:
    """Each with the opacity that it has within the icon."""
    return tuple(dict.fromkeys(colors_within(items, picture_colors)))


@lru_cache(maxsize=256)
def picture_colors(picture: Picture) -> tuple[Color, ...]:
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
