"""Where things lie on a face: the box behind each item, and the place of each problem."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ppgen.game.model import Row
from ppgen.model.bounds import Bounds
from ppgen.model.columns import column_key
from ppgen.model.face import Face, Group, Image, Item, Piece, Source, Text
from ppgen.model.geometry import IDENTITY, Matrix, Rect, bounds, union
from ppgen.model.problems import Problem
from ppgen.preview.store import Record


class ProblemSpot(NamedTuple):
    """A problem, on the `tile`th piece of an entry. `side` is 1 for the back."""

    problem: Problem
    tile: int = 0
    side: int = 0
    area: Rect | None = None


class PicturedFace(NamedTuple):
    """A face within a picture, and the row that filled it."""

    face: Face
    row: Row | None
    matrix: Matrix = IDENTITY


class _Part(NamedTuple):
    kind: str
    source: Source
    area: Rect


def _parts(items: Sequence[Item], measure: Bounds) -> Iterator[_Part]:
    """The items that know their box, in painting order. A drawing counts as one."""
    for item in items:
        if isinstance(item, Group) and item.role == "fault":
            if item.source and item.clip:
                yield _Part("Fault", item.source, bounds(item.clip))
        elif isinstance(item, Group) and not (item.role and item.source):
            inner = list(_parts(item.items, measure))
            if item.source and not inner and (area := measure.of(item)):
                yield _Part("Picture", item.source, area)
            for part in inner:
                if area := measure.placed(part.area, item):
                    yield part._replace(area=area)
        elif item.source and (area := measure.of(item)):
            kind = "Picture" if isinstance(item, Image | Group) else "Box"
            yield _Part("Text" if isinstance(item, Text) else kind, item.source, area)


def box_records(shown: Sequence[PicturedFace]) -> list[Record]:
    """The lines of one text make one record."""
    records, measure = [], Bounds()
    for face, row, matrix in shown:
        merged: list[_Part] = []
        for part in _parts(face.items, measure):
            if merged and part.kind == "Text" and merged[-1][:2] == part[:2]:
                part = part._replace(area=union([merged.pop().area, part.area]))
            merged.append(part)
        for kind, source, area in merged:
            if kind != "Fault" and (within := area.overlap(face.trim)):
                record = {
                    "kind": kind,
                    "area": rounded(matrix.bounds(within)),
                    "file": source.box.file,
                    "line": source.box.line,
                    "column": source.box.column,
                    "art": source.field if kind == "Picture" else "",
                }
                records.append(record | _cell(source, row))
    return records


def _cell(source: Source, row: Row | None) -> Record:
    """A text knows its column, and a picture only the name of its file."""
    if not (row and source.field):
        return {}
    holding = (c for c, v in row.values.items() if isinstance(v, str) and v == source.field)
    own = column_key(source.field)
    column = own if own in row.values else next(holding, None)
    return {"field": column, "cell": str(row.locate(column))} if column else {}


def rounded(area: Rect) -> list[float]:
    return [round(length, 2) for length in area]


class Locator:
    """Finds problems on some pieces, which it measures once."""

    def __init__(self, pieces: Sequence[Piece]) -> None:
        measure = Bounds()
        self._parts = [
            (tile, side, part)
            for tile, piece in enumerate(pieces)
            for side, face in enumerate((piece.front, piece.back))
            for part in _parts(face.items if face else (), measure)
        ]

    def at_box(self, problem: Problem) -> ProblemSpot | None:
        """At the box that failed, else at what that box or that file has drawn."""
        box, file = problem.box or problem.place, problem.place and problem.place.file
        faults = [
            (tile, side, part)
            for tile, side, part in self._parts
            if part.kind == "Fault" and part.source.field == problem.code
        ]
        found = (
            [each for each in faults if each[2].source.box == box]
            or faults
            or [each for each in self._parts if each[2].source.box == box]
            or [each for each in self._parts if each[2].source.field == file]
        )
        if not found:
            return None
        tile, side, _ = found[0]
        return ProblemSpot(
            problem, tile, side, union([p.area for *at, p in found if at == [tile, side]])
        )

    def near_line(self, problem: Problem) -> ProblemSpot | None:
        """On the page of a rulebook that has the last text before the problem's line."""
        place = problem.place
        before = [
            (part.source.box.line or 0, tile)
            for tile, _, part in self._parts
            if place and part.source.box.file == place.file
            if (part.source.box.line or 0) <= (place.line or 0)
        ]
        return ProblemSpot(problem, max(before)[1]) if before else None
