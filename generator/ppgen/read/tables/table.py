"""The forms that every data reader takes and gives."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from types import MappingProxyType
from typing import NamedTuple

from ppgen.model import limits
from ppgen.model.problems import InputError, Place
from ppgen.model.tree import Map, Scalar, Seq

ROWS = limits.PIECES
COLUMNS = 1_000
CELLS = 3_000_000  # rows times columns


@dataclass(frozen=True, eq=False, repr=False)
class ReadOptions:
    """What a component states about its data file, at `place`. The rest is found or guessed.

    `read` has the names that the layouts read, or None if they may read any. These settle some
    guesses, for data that is `in_game`. `formatting` asks for each Record's `html`.
    """

    sheet: str | None = None
    encoding: str | None = None
    delimiter: str | None = None
    header_row: int | None = None
    columns: tuple[str, ...] | None = None
    decimal: str | None = None
    place: Place | None = None
    groups: tuple[str, ...] | None = None
    formatting: bool = False
    read: frozenset[str] | None = frozenset()
    in_game: bool = False


class Record(NamedTuple):
    """One row. Every column is in `cells`, as "" if blank; only YAML gives a Seq or a Map.

    `html` has the cells of a workbook that are formatted, by column.
    """

    cells: dict[str, str | Seq | Map]
    place: Place
    html: Mapping[str, str] = MappingProxyType({})


@dataclass(frozen=True, eq=False, repr=False)
class Table:
    """Rows under named columns. Cells stay as typed or shown; `decimal` says how to add them."""

    columns: tuple[str, ...] = ()
    headings: dict[str, str] = field(default_factory=dict)
    records: tuple[Record, ...] = ()
    decimal: str = "."
    sheet: str | None = None
    positions: Mapping[str, int] = field(default_factory=dict)  # in the sheet, from 0
    hidden_columns: frozenset[str] = frozenset()
    is_hidden: bool = False  # whether its sheet is
    groups: tuple[str, ...] = ()  # the columns that name each row's groups, the outermost first

    def place(self, record: Record, column: str) -> Place:
        """Where one cell is."""
        value = record.cells.get(column)
        if isinstance(value, Scalar | Seq | Map):
            return value.place
        file, line, _ = record.place
        if self.sheet is None or line is None or column not in self.positions:
            return record.place
        return Place(file, line, f"{self.sheet}!{column_letters(self.positions[column])}{line}")


def column_letters(position: int) -> str:
    """A spreadsheet's name for the column at `position`: 0 is A, and 26 is AA."""
    before, last = divmod(position, 26)
    return (column_letters(before - 1) if before else "") + chr(ord("A") + last)


def check_size(rows: int, columns: int, place: Place) -> None:
    """Raises InputError for a table that is past the limits."""
    sizes = (rows, ROWS, "rows"), (columns, COLUMNS, "columns"), (rows * columns, CELLS, "cells")
    for size, limit, unit in sizes:
        if size > limit:
            raise too_large(limit, unit, place)


def too_large(limit: int, unit: str, place: Place) -> InputError:
    return InputError(limits.exceeded("the table", limit, unit).at(place))
