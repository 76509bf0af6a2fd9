"""What a layout needs of a picture, whether it is pixels, an SVG or another piece."""

from typing import Protocol

from ppgen.model.face import Item, Source
from ppgen.model.geometry import Rect
from ppgen.model.paint import Color


class Art(Protocol):
    @property
    def aspect(self) -> float:
        """Width divided by height."""

    @property
    def follows_text(self) -> bool:
        """Whether it uses currentColor, and so takes the color of the text around it."""

    def __hash__(self) -> int: ...

    def draw(self, rect: Rect, tint: Color | None, source: Source | None) -> Item:
        """The whole picture, stretched over `rect`.

        Only the first call for a tint or a size is costly, and only that can raise BadValue.
        """
