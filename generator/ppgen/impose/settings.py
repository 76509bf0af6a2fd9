"""How a job is to be printed."""

from dataclasses import dataclass
from typing import Literal

from ppgen.impose.precut import Precut
from ppgen.model.geometry import Matrix, shift, turn
from ppgen.model.units import PAPERS, Size

Duplex = Literal["long", "short", "manual", "fold", "none"]
Marks = Literal["ticks", "lines", "crosses", "faint", "none"]


@dataclass(frozen=True)
class PrintSettings:
    """`bleed` opens gutters between pieces. With no `marks`, each component chooses.

    `offset` moves backs right and up, and `skew` turns them clockwise by so many degrees about
    the sheet's center, both as seen on the back. `creep` is the thickness of a booklet's paper.
    `tick_gap` is from the trim to a tick. `silhouette` and `precut` are for the pieces that suit
    them, and the others are still cut by their marks.
    """

    paper: Size = PAPERS["letter"]
    duplex: Duplex = "long"
    margin: float = 5.0
    bleed: float = 0.0
    marks: Marks | None = None
    offset: tuple[float, float] = (0.0, 0.0)
    skew: float = 0.0
    backs_order: Literal["reverse", "same"] = "reverse"
    creep: float = 0.0
    printer: str = ""  # the saved printer that these came from
    max_dpi: float | None = None
    tick_gap: float | None = None
    silhouette: bool = False
    precut: Precut | None = None

    @property
    def prints_both_sides(self) -> bool:
        return self.duplex in ("long", "short", "manual")

    @property
    def flip(self) -> Matrix:
        """From a point on the front to the point behind it. Manual duplex flips like `long`."""
        width, height = self.paper
        return Matrix(1, 0, 0, -1, 0, height) if self.duplex == "short" else mirror(width)

    @property
    def correction(self) -> Matrix:
        center = self.paper.width / 2, self.paper.height / 2
        return turn(self.skew, center).then(shift(self.offset[0], -self.offset[1]))


def mirror(width: float) -> Matrix:
    """Swaps left and right within a width."""
    return Matrix(-1, 0, 0, 1, width, 0)
