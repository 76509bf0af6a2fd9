"""The grid of a sheet: as many cells as fit, in whichever orientation holds more."""

from typing import NamedTuple

from ppgen.model.geometry import Matrix, Rect, shift
from ppgen.model.units import Size


class Grid(NamedTuple):
    """`size` is the piece's own; a `turned` one lies with its top to the right.

    Rows lie a `gutter` apart too, unless there is a `row_gutter`.
    """

    size: Size
    turned: bool
    columns: int
    rows: int
    gutter: float
    x: float = 0
    y: float = 0
    row_gutter: float | None = None

    @property
    def gutters(self) -> tuple[float, float]:
        return self.gutter, self.gutter if self.row_gutter is None else self.row_gutter

    @property
    def capacity(self) -> int:
        return self.columns * self.rows

    @property
    def cell_size(self) -> Size:
        return self.size.turned() if self.turned else self.size

    @property
    def area(self) -> Rect:
        across, down = self.gutters
        width, height = self.cell_size.width + across, self.cell_size.height + down
        return Rect(self.x, self.y, self.columns * width - across, self.rows * height - down)

    def cell(self, index: int) -> Rect:
        """Cells are filled row by row."""
        row, column = divmod(index, self.columns)
        (width, height), (across, down) = self.cell_size, self.gutters
        x, y = self.x + column * (width + across), self.y + row * (height + down)
        return Rect(x, y, width, height)

    def matrix(self, index: int) -> Matrix:
        cell = self.cell(index)
        return Matrix(0, 1, -1, 0, cell.right, cell.y) if self.turned else shift(cell.x, cell.y)

    def reach(self, index: int, filled: int, bleed: float) -> Rect:
        """How far a cell may be inked: halfway to a neighbor, and by `bleed` where it has none."""
        row, column = divmod(index, self.columns)
        neighbors = (
            row > 0,
            column + 1 < self.columns and index + 1 < filled,
            index + self.columns < filled,
            column > 0,
        )
        sides = zip(neighbors, self.gutters[::-1] * 2, strict=True)
        return self.cell(index).inset(*(-min(gap / 2, bleed) if n else -bleed for n, gap in sides))


def grid_of(
    size: Size, room: Rect, gutter: float, turned: bool = False, most: int = 1_000_000
) -> Grid:
    """As many cells as fit, up to `most`, centered in `room`. Its capacity may be 0."""
    width, height = size.turned() if turned else size
    rows = min(most, max(0, int((room.height + gutter + 0.001) / (height + gutter))))
    columns = max(0, int((room.width + gutter + 0.001) / (width + gutter)))
    grid = Grid(size, turned, min(columns, most // max(rows, 1)), rows, gutter)
    area = room.centered(grid.area.width, grid.area.height)
    return grid._replace(x=area.x, y=area.y)


def best_grid(size: Size, room: Rect, gutter: float, most: int = 1_000_000) -> Grid:
    """Upright, unless turning fits more."""
    grids = (grid_of(size, room, gutter, turned, most) for turned in (False, True))
    return max(grids, key=lambda grid: grid.capacity)
