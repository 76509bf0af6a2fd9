"""A cell has a scope, which is known at once, and a spot, which waits for the room."""

import math
import re
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import NamedTuple

from ppgen.expr.expression import Listed, Scope
from ppgen.expr.values import Cell as Text
from ppgen.expr.values import Value, items_of, printed
from ppgen.game.data import Cells, Data
from ppgen.game.model import Row
from ppgen.layout.context import FaceContext
from ppgen.model.columns import column_key
from ppgen.model.curves import wedge
from ppgen.model.geometry import Outline, Point, Rect, shift, transformed, turn
from ppgen.model.problems import BadValue, Place, Problems, quoted, suggest
from ppgen.model.units import Size


class Spot(NamedTuple):
    """Where a cell lies. Its `outline` is about its own center, before it is turned.

    Its content has `room`. With no outline it is that rectangle; with an open one it is a line.
    """

    center: Point
    room: Size
    outline: Outline = ()
    turn: float = 0


def spot_in(outline: Outline, center: Point, room: Size, angle: float = 0) -> Spot:
    """From the outline as it lies on the face."""
    own = transformed(outline, shift(-center[0], -center[1]).then(turn(-angle)))
    return Spot(center, room, own, angle)


def sector(room: Rect, inner: float, start: float, end: float) -> Spot:
    """Of the largest circle in the room. Its top is outward."""
    outer, half = min(room[2:]) / 2, math.radians(min(end - start, 90)) / 2
    near = max(inner, outer * (0.55 if half < 0.3 else 0.4)) if inner < 0.6 * outer else inner
    width = min(2 * near * math.tan(half), math.sqrt(outer**2 - near**2))
    far = math.sqrt(outer**2 - width**2 / 4)
    angle = (start + end) / 2
    center = turn(angle, room.center).apply(room.center[0], room.center[1] - (near + far) / 2)
    outline = wedge(room.center, inner, outer, start, end)
    return spot_in(outline, center, Size(width, far - near), angle)


class MapCell(NamedTuple):
    """`part` is the option whose box fills it. `spot` raises BadValue."""

    part: str
    names: Scope
    row: Cells | None
    spot: Callable[[Rect], Spot]


class Plan(NamedTuple):
    """Cells in painting order. `size` is what they need, given at most a width and a height."""

    cells: Sequence[MapCell]
    size: Callable[[float, float], Size] = lambda width, height: Size(*[min(width, height)] * 2)
    is_round: bool = False


class Settings(NamedTuple):
    """An element's options: read, or for rows, located. `parts` are those that have a box."""

    values: Mapping[str, Value]
    rows: Mapping[str, list[Cells]]
    parts: Collection[str]
    problems: Problems
    spend: Callable[[int], None]  # so many boxes of the face's budget

    @contextmanager
    def reading(self, row: Cells, column: str) -> Iterator[str]:
        """Gives the row's text in that column, and reports a BadValue there."""
        try:
            yield printed(row.values.get(column, "")).strip()
        except BadValue as fault:
            if fault.code == "limit-exceeded":
                raise
            self.problems.add(fault.at(row.locate(column) if column in row.values else row.place))

    def named_rows(self, labels: "Labels") -> dict[int, Cells]:
        """The rows of `data`, by the index of each cell that they name."""
        found: dict[int, Cells] = {}
        for row in self.rows.get("data", ()):
            with self.reading(row, "at" if "at" in row.values else next(iter(row.values))) as text:
                for label in words(text) or [""]:
                    if (other := found.setdefault(labels.find(label), row)) is not row:
                        hint = f"its other row is at {other.place}"
                        raise BadValue(f"{quoted(label)} has two rows", hint)
        return found

    def blank(self) -> Scope:
        """The columns of `data`, for a cell that has no row."""
        return {key: Text() for row in self.rows.get("data", ())[:1] for key in row.values}


class Labels:
    """Finds a name in any letter case, and without the zeros that a spreadsheet drops."""

    def __init__(self, names: Sequence[str], what: str, hint: str = "") -> None:
        self.names, self._what, self._hint = names, what, hint
        self._indexes = {self._key(name): index for index, name in enumerate(names)}

    def find(self, name: str) -> int:
        if (index := self._indexes.get(self._key(name))) is None:
            message = f"there is no {self._what} {quoted(name)}"
            message = message if name else f"this row names no {self._what}"
            raise BadValue(message, self._hint or suggest(name, self.names), "unknown-place")
        return index

    @staticmethod
    def _key(name: str) -> str:
        return re.sub(r"^0+(?=\d)", "", name.casefold())


def words(text: str) -> list[str]:
    return re.findall(r"[^\s,;]+", re.sub(r"\s*/\s*", "/", text))


def located(found: Value, place: Place, tables: Mapping[str, Data]) -> list[Cells]:
    """What an expression gave, as rows. Those that come from a table keep their places in it."""
    records = [item if isinstance(item, dict) else {"name": item} for item in items_of(found)]
    if not all(records):
        raise BadValue("a row is empty", "remove it")
    known = {id(row.values): row for table in tables.values() for row in table.rows}
    places = found.places if isinstance(found, Listed) else [place] * len(records)
    headings = dict.fromkeys(name for record in records for name in record)
    keys = {name: column_key(str(name)) for name in headings}

    def row(record: Scope, place: Place) -> Cells:
        values = dict.fromkeys(keys.values(), Text()) | {keys[k]: v for k, v in record.items()}
        own = known.get(id(record))  # the tables outlive this call, so no id is used again
        return own._replace(values=values) if own else Cells(values, place, lambda column: place)

    return list(map(row, records, places))


@contextmanager
def at_row(face: FaceContext, row: Cells | None) -> Iterator[None]:
    """Meanwhile, a fault in one of the row's values is reported at that row."""
    outer = face.row
    if row:
        values = (outer.values if outer else {}) | row.values

        def locate(column: str) -> Place:
            return (outer if outer and column not in row.values else row).locate(column)

        face.row = Row(values, 1, "", 1, row.place, locate)
    try:
        yield
    finally:
        face.row = outer
