"""A layout as an icon: laid out at its own size, then scaled like any drawing."""

from collections.abc import Callable
from typing import NamedTuple

from ppgen.expr.expression import Scope, seeded
from ppgen.expr.values import Cell
from ppgen.game.icons import LayoutIcon
from ppgen.game.model import Game
from ppgen.game.nodes import Node
from ppgen.layout.boxes import BoxLayout
from ppgen.layout.expand import Box
from ppgen.model.face import Face, Group, Item, Source
from ppgen.model.geometry import Rect, onto
from ppgen.model.paint import Color
from ppgen.model.problems import BadValue, Problems, quoted
from ppgen.model.units import Size

_SIDE = 10.0  # of one that states no size, in millimeters
_LONGEST = 20  # times its height
_DEEPEST = 4  # icons within icons


class DrawnIcon(NamedTuple):
    """It keeps its own colors, and its text stays text."""

    face: Face
    follows_text: bool = False

    @property
    def aspect(self) -> float:
        return self.face.size.width / self.face.size.height

    def draw(self, rect: Rect, tint: Color | None, source: Source | None) -> Item:
        return Group(self.face.items, onto(self.face.trim, rect), source=source)


class LayoutIcons:
    """Lays out each once. `lay_out` makes a face of a layout."""

    def __init__(self, game: Game, lay_out: Callable[[Node, Scope, Problems], Face]) -> None:
        self._game, self._lay_out = game, lay_out
        self._drawn: dict[LayoutIcon, DrawnIcon] = {}
        self._depth = 0

    def art(self, token: str, icon: LayoutIcon) -> DrawnIcon:
        """Raises BadValue for its first error, which is then that of whatever shows it."""
        if icon in self._drawn:
            return self._drawn[icon]
        if self._depth >= _DEEPEST:
            hint = "an icon cannot show itself"
            raise BadValue(f"icons are nested more than {_DEEPEST} deep", hint, "bad-layout")
        scope = {**seeded(self._game.scope, icon.value), "value": Cell(icon.value)}
        self._depth += 1
        try:
            face = self._lay_out(icon.layout, scope, problems := Problems())
        finally:
            self._depth -= 1
        for fault in problems.errors:
            where = "" if self._depth else f"in the icon {quoted(token)} ({fault.place}), "
            raise BadValue(where + fault.message, fault.hint, fault.code)
        self._game.library.problems.merge(problems)
        return self._drawn.setdefault(icon, DrawnIcon(face))


def icon_size(layout: BoxLayout, boxes: list[Box]) -> Size:
    """`width: auto` is what the content needs, and at least the height."""
    if not boxes:
        return Size(_SIDE, _SIDE)
    width, height = boxes[0].look.width, boxes[0].look.height
    stated = [side.amount for side in (height, width) if side.unit == "mm" and side.amount]
    high, wide = (stated[0], stated[-1]) if stated else (_SIDE, _SIDE)
    if width.unit == "auto":
        wide = max(high, layout.wanted_width(boxes[0], _LONGEST * high, high))
    return Size(wide, high)
