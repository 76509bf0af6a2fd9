"""One layout, one scope and one size make a Face."""

import math
from collections.abc import Callable
from functools import lru_cache, partial
from typing import NamedTuple

from ppgen.expr.expression import BUDGET, Budget, Scope
from ppgen.game.library import Library
from ppgen.game.markup import Markup
from ppgen.game.model import Row
from ppgen.game.nodes import Node
from ppgen.layout import shapes
from ppgen.layout.boxes import BoxLayout, KnownLayout
from ppgen.layout.context import FaceContext
from ppgen.layout.expand import Box, Expander
from ppgen.layout.fitting import Fitting, fitted
from ppgen.layout.icons import icon_size
from ppgen.layout.silhouettes import Silhouettes
from ppgen.model import limits
from ppgen.model.art import Art
from ppgen.model.face import PICTURED, Face, Item, Text, leaves
from ppgen.model.geometry import Edge, Outline, Rect, around, bounds, edges_of, rectangle, winding
from ppgen.model.problems import BadValue, InputError, Place, Problem, Problems, quoted
from ppgen.model.units import Size, millimeters
from ppgen.text.typesetter import Typesetter


class Blank(NamedTuple):
    """A piece before anything is on it. `added` is the part of `bleed` that is not its own."""

    size: Size
    safe: float
    bleed: float
    shape: str = "rectangle"
    radius: float = 0
    added: float = 0
    room: Rect | None = None  # for the layout, in a piece that has an outline of its own
    fold: str = ""

    @property
    def safe_rect(self) -> Rect:
        """The bounds of the safe area, which has the piece's own shape."""
        return self.room or shapes.inset(self.shape, Rect(0, 0, *self.size), self.safe)

    def face(self, items: tuple[Item, ...]) -> Face:
        return Face(self.size, items, self.bleed, *_cut_and_folds(self))


@lru_cache(maxsize=64)
def _cut_and_folds(blank: Blank) -> tuple[Outline | None, Outline]:
    trim = Rect(0, 0, *blank.size)
    is_plain = blank.shape == "rectangle" and not blank.radius
    cut = None if is_plain else shapes.outline_of(blank.shape, trim, blank.radius)
    return cut, shapes.board_folds(blank.fold, trim)


@lru_cache(maxsize=64)
def _areas(blank: Blank) -> tuple[Rect, Rect, Rect]:
    """The safe area, the outside of the piece's own bleed, and that of all its bleed."""
    trim = Rect(0, 0, *blank.size)
    return blank.safe_rect, trim.grown(blank.bleed - blank.added), trim.grown(blank.bleed)


class Expansion(NamedTuple):
    """A face's boxes, how many of them count against its limit, and its expressions' steps."""

    boxes: list[Box]
    spent: int
    steps: int


class FaceMaker:
    """Holds what is worth keeping between faces: shaped words, and boxes that never change.

    Nothing that had a problem is kept, so each face hears of all its own.
    """

    def __init__(
        self, library: Library, art: Callable[[str, Problems], Art], markup: Markup | None = None
    ) -> None:
        self.library, self.expander, self.typesetter = (
            library,
            Expander(library),
            Typesetter(library, markup, lambda name: art(name, library.problems)),
        )
        self.context = partial(
            FaceContext, self.typesetter, art, silhouettes=Silhouettes(), frames={}
        )
        self._known = KnownLayout()
        self.spent = 0  # of the whole game's budget

    def face(
        self, node: Node, scope: Scope, blank: Blank, problems: Problems, row: Row | None = None
    ) -> Face:
        """Faults go to `problems`. Raises InputError only when a limit is passed."""
        return fitted(partial(self.attempt, node, scope, blank, row), problems)

    def attempt(
        self,
        node: Node,
        scope: Scope,
        blank: Blank,
        row: Row | None,
        fitting: Fitting | None,
        problems: Problems,
    ) -> Face:
        """One try at a face of a piece whose sides are fitted together. May raise NeedsFitting."""
        safe, edge, reach = _areas(blank)
        if min(safe.width, safe.height) <= 0:
            message = f"a safe area of {millimeters(blank.safe)} mm leaves no room on {blank.size}"
            raise InputError(BadValue(message, "lower safe", "box-overflow").at(node.place))
        context = self.context(problems, row, safe, edge, reach, fitting=fitting)
        uses = fitting and fitting.uses
        layout, boxes = self._expanded(node, scope, context)
        shape = blank.shape if blank.shape in shapes.ROUND else ""
        face = blank.face(tuple([item for box in boxes for item in layout.paint(box, safe, shape)]))
        # A face that did not use the Fitting may be kept, and so is never a draft.
        if context.strays and not (fitting and fitting.is_draft and fitting.uses != uses):
            check_text_is_whole(face, row, problems)
        return face

    def panel(
        self, node: Node, scope: Scope, width: float, height: float | None, problems: Problems
    ) -> Face:
        """A layout as a picture within a page. With no `height`, it is as high as it needs."""

        def size(layout: BoxLayout, boxes: list[Box]) -> Size:
            needed = (layout.height(box, width, math.inf) for box in boxes)
            return Size(width, max(needed, default=0) if height is None else height)

        return fitted(partial(self._picture, node, scope, size), problems)

    def icon(self, node: Node, scope: Scope, problems: Problems) -> Face:
        """A layout at the size that it states, which is square if it states one side or none."""
        return fitted(partial(self._picture, node, scope, icon_size), problems)

    def _picture(
        self,
        node: Node,
        scope: Scope,
        size_of: Callable[[BoxLayout, list[Box]], Size],
        fitting: Fitting | None,
        problems: Problems,
    ) -> Face:
        layout, boxes = self._expanded(node, scope, self.context(problems, fitting=fitting))
        size = size_of(layout, boxes)
        items = (item for box in boxes for item in layout.paint(box, Rect(0, 0, *size)))
        return Face(size, tuple(items))

    def _expanded(self, node: Node, scope: Scope, face: FaceContext) -> tuple[BoxLayout, list[Box]]:
        """The boxes are the same at every try, so the Fitting keeps those that had no problem."""
        known, key = (face.fitting.expanded, (node, face.fitting.part)) if face.fitting else ({}, 0)
        if key in known:
            boxes, face.boxes, steps = known[key]
        else:
            boxes = self.expander.expand(node, {**scope, BUDGET: (budget := Budget())}, face)
            budget.report(face.problems)
            steps = limits.EXPRESSION_STEPS - budget.steps
            if face.problems.is_empty:
                known[key] = Expansion(boxes, face.boxes, steps)
        if (excess := face.boxes + steps // limits.STEPS_TO_A_BOX - limits.ORDINARY_BOXES) > 0:
            self.spend(excess, node.place)
        return BoxLayout(face, self._known), boxes

    def spend(self, boxes: int, place: Place) -> None:
        """Raises InputError once the whole game's budget is used up."""
        self.spent += boxes
        if boxes and self.spent > limits.GAME_BOXES:
            fault = limits.exceeded("the work of the whole game", limits.GAME_BOXES, "boxes")
            fault.hint = "shorten this layout's loops, or split the game up"
            raise InputError(fault.at(place))


@lru_cache(maxsize=16)
def _cut_edges(cut: Outline | None, trim: Rect) -> tuple[list[Edge], list[Rect], Rect | None]:
    """The edges, their ends, and a large rectangle that none of them comes near, within them."""
    edges = list(edges_of(cut or rectangle(trim)))
    points = [Rect(x, y, 0, 0) for x, y, _, _ in edges]
    if cut is None:
        return edges, points, trim
    near = [around([edge[:2], edge[2:]]).grown(0.1) for edge in edges]
    tried = (trim.grown(-min(trim[2:]) / share) for share in (64, 32, 16, 8, 6, 4))
    clear = (rect for rect in tried if not any(map(rect.overlap, near)))
    return edges, points, next(clear, None) if winding(edges, trim.center) % 2 else None


def check_text_is_whole(face: Face, row: Row | None, problems: Problems) -> None:
    """Text is never clipped: not by the scissors, nor by a box."""
    edges, points, inner = _cut_edges(face.cut, face.trim)
    for item, matrix, groups in leaves(face.items, skip=PICTURED):
        if not (isinstance(item, Text) and item.source and (ink := item.ink)):
            continue
        area = matrix.bounds(ink) if groups else ink
        if not (whole := inner is not None and inner.contains(area)):
            corners = [matrix.apply(*corner) for corner in ink.grown(-0.05).corners]
            whole = all(winding(edges, corner) % 2 for corner in corners)
            whole = whole and not any(area.contains(point, -0.05) for point in points)
        for group in reversed(groups):
            whole = whole and (not group.clip or bounds(group.clip).contains(ink, 0.05))
            ink = group.matrix.bounds(ink)
        if not whole:
            box = item.source.box
            place = row.place if row and row.values else box
            message = f"{quoted(item.string)} would be cut off at the edge"
            hint = "move its box inward, or make the text smaller"
            problems.add(Problem("error", "text-overflow", message, place, hint, box), box)
