"""A file's rows as they stand, before any is taken for the header."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from ppgen.model.problems import Place, Problem
from ppgen.read.tables.formatting import Run
from ppgen.read.tables.table import column_letters


class RawRow(NamedTuple):
    """Its cells are stripped, and at least one is filled."""

    line: int
    cells: list[str]

    @property
    def filled(self) -> int:
        return len(self.cells) - self.cells.count("")


@dataclass(slots=True, eq=False, repr=False)
class RawTable:
    """Text files have a `delimiter`, and workbooks a `sheet`."""

    file: str
    rows: list[RawRow] = field(default_factory=list)
    delimiter: str | None = None
    sheet: str | None = None
    decimal: str | None = None  # the sign that the format suggests
    hidden: set[int] = field(default_factory=set)  # lines
    banners: set[int] = field(default_factory=set)  # lines with a cell merged sideways
    # By line and position. They count only if the cell becomes part of the table.
    faults: dict[tuple[int, int], Problem] = field(default_factory=dict)
    runs: dict[tuple[int, int], Sequence[Run]] = field(default_factory=dict)  # of formatted cells
    hidden_columns: list[range] = field(default_factory=list)  # positions
    is_hidden: bool = False
    pictures: list[Place] = field(default_factory=list)  # with no line, if tied to no cell

    def place(self, line: int, position: int = 0) -> Place:
        if self.sheet is None:
            return Place(self.file, line)
        return Place(self.file, line, f"{self.sheet}!{column_letters(position)}{line}")
