"""The state of laying out one face: whose it is, its problems, and what it has used up."""

from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from ppgen.expr.expression import Formula
from ppgen.game.model import Row
from ppgen.layout.fitting import Fitting
from ppgen.layout.silhouettes import Silhouettes
from ppgen.model import limits
from ppgen.model.art import Art
from ppgen.model.columns import column_key
from ppgen.model.face import Item
from ppgen.model.geometry import Rect
from ppgen.model.problems import BadValue, InputError, Place, Problems
from ppgen.text.typesetter import Typesetter

if TYPE_CHECKING:
    from ppgen.text.flowing import Obstacle

_NOWHERE = Rect(-1e6, -1e6, 2e6, 2e6)
# Faults of the layout itself, whichever row meets them first.
_OF_THE_LAYOUT = ("unknown-field", "bad-expression", "box-overflow")


@dataclass(slots=True, eq=False, repr=False)
class FaceContext:
    """Art is fitted to `edge`, the outside of the piece's own bleed. When more is asked for, it is
    carried on to `reach`, so that nothing within the trim moves. A part of a page has neither.
    """

    typesetter: Typesetter
    find_art: Callable[[str, Problems], Art]
    problems: Problems
    row: Row | None = None
    safe: Rect = _NOWHERE
    edge: Rect = _NOWHERE
    reach: Rect = _NOWHERE
    boxes: int = 0
    strays: bool = False  # whether a box was put where it may leave its parent
    is_fitted: bool = False  # whether a text depended on others, and so is for this face alone
    layouts: list[str] = field(default_factory=list)  # those being expanded, outermost first
    silhouettes: Silhouettes = field(default_factory=Silhouettes)
    frames: dict[Hashable, tuple[Item, ...]] = field(default_factory=dict)  # stretched already
    fitting: Fitting | None = None
    obstacles: tuple["Obstacle", ...] = ()  # to text, in the space of the box being painted

    @property
    def is_piece(self) -> bool:
        return self.edge is not _NOWHERE

    @contextmanager
    def apart(self) -> Iterator[None]:
        """For boxes that are laid out in a space of their own, where there is no bleed."""
        areas = self.safe, self.edge, self.reach
        self.safe = self.edge = self.reach = _NOWHERE
        try:
            yield
        finally:
            self.safe, self.edge, self.reach = areas

    def art(self, name: str) -> Art:
        return self.find_art(name, self.problems)

    def spend(self, boxes: int) -> None:
        self.boxes += boxes
        if self.boxes > limits.BOXES:
            raise limits.exceeded("the face", limits.BOXES, "boxes")

    def column(self, formula: Formula | None) -> str:
        """The row's column that the formula shows, if there is one."""
        values = self.row.values if self.row else {}
        keys = (column_key(name) for name in sorted(formula.names if formula else ()))
        return next((key for key in keys if key in values), "")

    def written_at(self, formula: Formula | None, text: str) -> Place | None:
        """Where to edit a value that the game states for all rows; None if it is the row's own."""
        if not formula or not formula.names:
            return None
        written = self.typesetter.library.written
        cells = self.row.values.values() if self.row else ()
        if text and text in written and text not in cells:
            return written[text]
        if formula.names != {"game"}:
            return None
        held = (part for part in written if len(part) * 2 > len(text) and part.strip() in text)
        return written.get(max(held, key=len, default=""), formula.place) if text else formula.place

    def report(
        self, fault: BadValue, box: Place, formula: Formula | None = None, text: str = ""
    ) -> None:
        """Blames the row's cell or game.yaml if the value, `text`, is from there; else the box.

        A limit ends the component's layout with InputError, as every row would run into it.
        """
        place = formula.place if formula else box
        problem = fault.at(place)
        from_row = self.row and self.row.values and formula and formula.names
        written = self.written_at(formula, text or fault.cause)
        if written and fault.code not in _OF_THE_LAYOUT:
            problem = fault.at(written, place)
        elif self.row and from_row and fault.code not in _OF_THE_LAYOUT:
            column = self.column(formula)
            problem = fault.at(self.row.locate(column) if column else self.row.place, place)
        if fault.code == "limit-exceeded":
            raise InputError(problem)
        self.problems.add(problem, (fault.code, fault.cause or fault.message, place))
