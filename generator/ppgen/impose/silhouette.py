"""The three marks that a Silhouette's sensor reads, and the room that they leave."""

from ppgen.impose.grid import Grid, grid_of
from ppgen.impose.settings import PrintSettings
from ppgen.impose.sheet import Label
from ppgen.model.face import Path
from ppgen.model.geometry import Contour, Rect, rectangle
from ppgen.model.paint import BLACK, Stroke
from ppgen.model.units import Size

# The machine's software must be given the same figures.
INSET, LENGTH, THICKNESS = 10.0, 20.0, 0.5
BLEED = 1.0  # a blade strays, so pieces get gutters unasked
_SQUARE = 5.0
_CORNER = INSET + LENGTH + 1  # no other ink comes within this of a marked corner, either way


def registration_marks(paper: Size) -> tuple[Path, ...]:
    """A square at the top left, and an L at the top right and the bottom left."""
    right, bottom = paper.width - INSET, paper.height - INSET
    corners = (
        Contour((right - LENGTH, INSET), ((right, INSET), (right, INSET + LENGTH)), False),
        Contour((INSET, bottom - LENGTH), ((INSET, bottom), (INSET + LENGTH, bottom)), False),
    )
    square = rectangle(Rect(INSET, INSET, _SQUARE, _SQUARE))
    return Path(square, BLACK), Path(corners, stroke=Stroke(BLACK, THICKNESS))


def clear_grid(size: Size, opening: float, settings: PrintSettings) -> Grid:
    """In the band across the sheet or the one down it, between the corners. It may hold none."""
    edge = max(INSET, settings.margin)
    corner, paper = max(_CORNER + opening, edge), Rect(0, 0, *settings.paper)
    bands = paper.inset(corner, edge, corner, edge), paper.inset(edge, corner, edge, corner)
    grids = (grid_of(size, band, 2 * opening, turned) for turned in (False, True) for band in bands)
    return max(grids, key=lambda grid: grid.capacity)


def clear_label(text: str, grid: Grid, paper: Size) -> Label:
    """At the foot if the band leaves that free, and else at the left."""
    width, height = paper
    edge, ends = INSET + _SQUARE, 2 * (_CORNER + _SQUARE)
    if grid.y >= _CORNER:
        return Label(text, width / 2, height - edge, width - ends)
    return Label(text, edge, height / 2, height - ends, turn=270)
