"""What imposition takes and gives."""

from typing import Literal, NamedTuple

from ppgen.model.face import Face, Path, Piece
from ppgen.model.geometry import Matrix, Outline
from ppgen.model.units import Size


class OutsidePage(NamedTuple):
    """A page of someone's PDF, as imposition sees it. `number` means something to the caller."""

    size: Size
    number: int
    bleed: float = 0
    cut: None = None
    folds: Outline = ()


Printable = Face | OutsidePage


class Cutout(NamedTuple):
    """One physical thing. Its back is upright when it is turned over from left to right."""

    front: Printable
    back: Printable | None = None
    piece: Piece | None = None
    next_page: Piece | None = None  # of a book, whose back is a piece of its own


class Placement(NamedTuple):
    """`matrix` takes the content to the sheet; `clip` is in the content's own space.

    `piece` is the one that the content is a side of, unless it is no part of a game.
    """

    content: Printable
    matrix: Matrix
    clip: Outline
    piece: Piece | None = None


class Label(NamedTuple):
    """A line of text, centered on a point and turned clockwise. It is cut short at `width`."""

    text: str
    x: float
    y: float
    width: float
    size: float = 7
    turn: float = 0


class Side(NamedTuple):
    placements: tuple[Placement, ...] = ()
    marks: tuple[Path, ...] = ()
    labels: tuple[Label, ...] = ()


class Sheet(NamedTuple):
    front: Side
    back: Side | None = None


# What a person does with the sheets:
#   whole    nothing; each sheet is a piece
#   cut      cuts the pieces out
#   fold     folds each sheet on its dashed line, glues it, then cuts
#   glue     glues each sheet to the next, back to back, then cuts
#   net      cuts out, folds up and glues
#   tiles    joins them, by the map on the first
#   leaves   cuts out pages printed on both sides (or one), and staples them at the spine
#   pouches  cuts out pairs of pages, folds each with the print outside, and staples the open edges
#   four-up  cuts each across the middle, stacks the halves in order, folds and staples
#   two-up   stacks them, folds and staples
Assembly = Literal[
    "whole", "cut", "fold", "glue", "net", "tiles", "leaves", "pouches", "four-up", "two-up"
]


class Imposition(NamedTuple):
    sheets: tuple[Sheet, ...]
    assembly: Assembly
