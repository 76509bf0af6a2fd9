"""`row`: boxes side by side. It is a grid of one line, whose boxes state the columns."""

from collections.abc import Sequence

from ppgen.game.look import Extent
from ppgen.layout.elements.grid import GridElement, Rows
from ppgen.layout.expand import Box


class RowElement(GridElement):
    def cells(self, box: Box) -> tuple[Rows, Sequence[Extent]]:
        return [box.children], [child.look.width for child in box.children]

    def row_heights(self, box: Box, rows: Rows, widths: list[float], room: float) -> list[float]:
        return [room]

    def cell_height(self, child: Box, width: float, row_height: float) -> float:
        return self.layout.height(child, width, row_height)
