"""One layout, one scope and one size make a Face."""

from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

from ppgen.expr.expression import BUDGET, Budget, Scope
from ppgen.game.library import Library
from ppgen.game.model import Row
from ppgen.game.nodes import Node
from ppgen.layout import shapes
from ppgen.layout.arrange import Arrangements
from ppgen.layout.boxes import BoxPainter
from ppgen.layout.expand import Expander, Work
from ppgen.model.art import Art
from ppgen.model.face import PICTURED, Face, Item, Text, leaves
from ppgen.model.geometry import Rect, bounds, encloses
from ppgen.model.problems import BadValue, InputError, Problem, quoted
from ppgen.model.units import Size, millimeters
from ppgen.text.typesetter import Typesetter

_NOWHERE = Rect(-1e6, -1e6, 2e6, 2e6)


class Blank(NamedTuple):
    """A piece before anything is on it. `added` is the part of `bleed` that is not its own."""

    size: Size
    safe: float
    bleed: float
    shape: str = "rectangle"
    radius: float = 0
    added: float = 0

    @property
    def safe_rect(self) -> Rect:
        """The bounds of the safe area, which has the piece's own shape."""
        return shapes.inset(self.shape, Rect(0, 0, *self.size), self.safe)

    def face(self, items: tuple[Item, ...]) -> Face:
        trim = Rect(0, 0, *self.size)
        is_plain = self.shape == "rectangle" and not self.radius
        cut = None if is_plain else shapes.outline_of(self.shape, trim, self.radius)
        return Face(self.size, items, self.bleed, cut)


@lru_cache(maxsize=64)
def _areas(blank: Blank) -> tuple[Rect, Rect, Rect]:
    """The safe area, the outside of the piece's own bleed, and that of all its bleed."""
    trim = Rect(0, 0, *blank.size)
    return blank.safe_rect, trim.grown(blank.bleed - blank.added), trim.grown(blank.bleed)


class FaceMaker:
    """Holds what is worth keeping between faces: shaped words, and boxes that never change."""

    def __init__(self, library: Library, art: Callable[[str], Art]) -> None:
        self.library, self.art = library, art
        self.expander = Expander(library)
        self.typesetter = Typesetter(library)
        self._arrangements: Arrangements = {}

    def face(self, node: Node, scope: Scope, blank: Blank, row: Row | None = None) -> Face:
        """Faults go to the library's problems. Raises InputError only when a limit is passed."""
        safe, edge, reach = _areas(blank)
        if min(safe.width, safe.height) <= 0:
            message = f"a safe area of {millimeters(blank.safe)} mm leaves no room on {blank.size}"
            raise InputError(BadValue(message, "lower safe", "box-overflow").at(node.place))
        work = Work(self.library, row, safe, edge, reach)
        painter = BoxPainter(work, self.typesetter, self.art, self._arrangements)
        shape = blank.shape if blank.shape in ("circle", "hexagon") else ""
        items: list[Item] = []
        for box in self.expander.expand(node, {**scope, BUDGET: Budget()}, work):
            items += painter.paint(box, safe, shape)
        face = blank.face(tuple(items))
        if work.strays:
            self.check_text_is_whole(face, row)
        return face

    def panel(self, node: Node, scope: Scope, width: float, height: float | None) -> Face:
        """A layout as a picture within a page. With no `height`, it is as high as it needs."""
        work = Work(self.library, None, _NOWHERE, _NOWHERE)
        painter = BoxPainter(work, self.typesetter, self.art, self._arrangements)
        boxes = self.expander.expand(node, {**scope, BUDGET: Budget()}, work)
        if height is None:
            wanted = (
                box.look.height.amount
                if box.look.height.unit == "mm"
                else painter.arranger.wanted_height(box, width)
                for box in boxes
            )
            height = max(wanted, default=0)
        rect = Rect(0, 0, width, height)
        return Face(
            Size(width, height), tuple(i for box in boxes for i in painter.paint(box, rect))
        )

    def check_text_is_whole(self, face: Face, row: Row | None) -> None:
        """Text is never clipped: not by the scissors, nor by a box."""
        edge = face.outline[0].points()
        for item, matrix, groups in leaves(face.items, skip=PICTURED):
            if not (isinstance(item, Text) and item.source and (ink := item.ink)):
                continue
            corners = [matrix.apply(*corner) for corner in ink.grown(-0.05).corners]
            whole = all(encloses(face.outline, corner) for corner in corners)
            area = matrix.bounds(ink)
            whole = whole and not any(area.contains(Rect(*p, 0, 0), -0.05) for p in edge)
            for group in reversed(groups):
                whole = whole and (not group.clip or bounds(group.clip).contains(ink, 0.05))
                ink = group.matrix.bounds(ink)
            if not whole:
                box = item.source.box
                place = row.place if row and row.values else box
                message = f"{quoted(item.string)} would be cut off at the edge"
                hint = "move its box inward, or make the text smaller"
                self.library.problems.add(
                    Problem("error", "text-overflow", message, place, hint, box), box
                )
