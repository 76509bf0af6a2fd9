"""`track`: numbered spaces round an edge or a circle, snaking, or along a path."""

import math
from collections.abc import Callable, Collection
from functools import partial
from typing import NamedTuple

from ppgen.layout.cells.plan import Labels, MapCell, Plan, Settings, Spot, sector, spot_in
from ppgen.model import limits
from ppgen.model.curves import Polyline, heading, toward
from ppgen.model.geometry import Outline, Point, Rect, polygon, rectangle, transformed, turn
from ppgen.model.problems import BadValue
from ppgen.model.units import Size

_PATH_WIDTH = 10.0


class _Course(NamedTuple):
    """`spot` is that of a space by its index, turned to be read from inside the track."""

    spaces: int
    spot: Callable[[int, Rect], Spot]
    corners: Collection[int] = ()
    aspect: float = 1


def track(settings: Settings) -> Plan:
    values, data = settings.values, settings.rows.get("data", [])
    name = values.get("course", "path" if "path" in values else "edge")
    for key in {"edge": ["path"], "snake": ["path"], "circle": ["path", "columns", "rows"]}.get(
        name, ["columns", "rows"]
    ):
        if key in values:
            raise BadValue(f"{key} has no meaning for a track's {name}", "remove it")
    is_counted = "columns" in values and "rows" in values
    spaces = values.get("spaces", 0 if is_counted else len(data))
    if not (spaces or is_counted):
        raise BadValue("this track needs its number of spaces", "add spaces: 40", "missing-key")
    course = _COURSES[name](settings, spaces)
    if course.spaces > limits.BOXES:
        raise limits.exceeded("the track", limits.BOXES, "spaces")
    numbers = range(values["start"], values["start"] + course.spaces)
    if len(data) == course.spaces and "at" not in data[0].values:
        rows = dict(enumerate(data))
    else:
        hint = f"put {numbers[0]} to {numbers[-1]} under at, or give each space a row"
        rows = settings.named_rows(Labels([*map(str, numbers)], "space", hint))

    def spot(index: int, room: Rect) -> Spot:
        return _faced(course.spot(index, room), values["facing"])

    cells, blank = [], settings.blank()
    for index, number in enumerate(numbers):
        row, is_corner = rows.get(index), index in course.corners
        cell = {"label": str(number), "number": number, "corner": is_corner}
        part = "corner" if is_corner and "corner" in settings.parts else "space"
        cells.append(
            MapCell(
                part, (row.values if row else blank) | {"cell": cell}, row, partial(spot, index)
            )
        )

    def size(width: float, height: float) -> Size:
        width = min(width, height * course.aspect)
        return Size(width, width / course.aspect)

    return Plan(cells, size, name == "circle")


def _faced(spot: Spot, facing: str) -> Spot:
    by = {"in": 0, "out": 180, "up": -spot.turn}[facing]
    room, outline = spot.room, spot.outline
    if by % 90:  # the largest square that stays within the room
        across = abs(math.sin(math.radians(by))) + abs(math.cos(math.radians(by)))
        room = Size(*[min(min(room) / across * 1.1, *room)] * 2)
    elif by % 180:
        room = room.turned()
    return Spot(spot.center, room, transformed(outline, turn(-by)), spot.turn + by)


def _edge(settings: Settings, spaces: int) -> _Course:
    values = settings.values
    both = spaces // 2 + 2  # columns and rows together
    columns = values.get("columns", both - values.get("rows", both // 2))
    rows = values.get("rows", both - columns)
    count = 2 * (columns + rows) - 4
    if min(columns, rows) < 3 or spaces not in (0, count):
        hint = "state columns and rows, 3 or more of each; 11 by 11 gives 40 spaces"
        raise BadValue(f"{spaces or count} spaces do not go round this edge", hint)
    corners = [0, columns - 1, columns + rows - 2, 2 * columns + rows - 3]

    def spot(index: int, room: Rect) -> Spot:
        depth = _depth(values.get("size", min(room.width / columns, room.height / rows)), room)
        side = sum(index >= corner for corner in corners) - 1
        step, start = index - corners[side], room.grown(-depth / 2).corners[side]
        if not step:
            square = rectangle(Rect(*start, 0, 0).centered(depth, depth))
            if values["facing"] == "up":
                return Spot(start, Size(depth, depth))
            return spot_in(square, start, Size(0.7 * depth, 0.7 * depth), 90 * side - 45)
        length = (room[2 + side % 2] - 2 * depth) / ((rows if side % 2 else columns) - 2)
        center = toward(start, 90 * side + 90, depth / 2 + (step - 0.5) * length)
        return Spot(center, Size(length, depth), turn=90 * side)

    return _Course(count, spot, corners, columns / rows)


def _circle(settings: Settings, spaces: int) -> _Course:
    def spot(index: int, room: Rect) -> Spot:
        outer, step = min(room[2:]) / 2, 360 / spaces
        square = min(2 * math.pi * outer / (spaces + math.pi), 0.4 * outer)
        depth = _depth(settings.values.get("size", square), room)
        return sector(room, outer - depth, (index - 0.5) * step, (index + 0.5) * step)

    return _Course(spaces, spot)


def _snake(settings: Settings, spaces: int) -> _Course:
    """From the bottom left. If a `size` leaves room between the rows, the turns bridge it."""
    values = settings.values
    columns = values.get("columns") or math.ceil(spaces / values.get("rows", math.sqrt(spaces)))
    rows = values.get("rows") or math.ceil(spaces / columns)
    if (count := spaces or columns * rows) > columns * rows:
        raise BadValue(f"{count} spaces do not fit in {columns} by {rows}", "add a row")
    ends = range(columns - 1, count - 1, columns)

    def spot(index: int, room: Rect) -> Spot:
        width, depth = room.width / columns, values.get("size", room.height / rows)
        if depth * rows > room.height + 0.001:
            raise BadValue("the track's rows would overlap", "lower size", "box-overflow")
        gap = (room.height - depth * rows) / max(rows - 1, 1)
        row, step = divmod(index, columns)
        x = room.x + width * (columns - 1 - step if row % 2 else step)
        rect = Rect(x, room.bottom - depth - row * (depth + gap), width, depth)
        rect = rect.inset(-gap / 2 * (index in ends), 0, -gap / 2 * (index - 1 in ends), 0)
        return Spot(rect.center, Size(*rect[2:]))

    return _Course(count, spot, {*ends, *(end + 1 for end in ends)}, columns / rows)


def _path(settings: Settings, spaces: int) -> _Course:
    path: Outline = settings.values["path"]
    points, half = path[0].points(64), settings.values.get("size", _PATH_WIDTH) / 2
    line = Polyline(points + points[:1] * path[0].closed)
    if len(path) > 1 or not line.length:
        raise BadValue("a track follows one unbroken line", "use M only at the path's start")
    length = line.length / spaces

    def at(distance: float) -> Point:
        return line.at(distance % line.length if path[0].closed else distance)

    def beside(distance: float, by: float, room: Rect) -> Point:
        """The way across leans as a corner nears, so that the sides meet there in a miter."""
        onward = heading(at(distance - 2 * half), at(distance + 2 * half))
        lean = math.radians(onward - heading(at(distance), at(distance + 1e-4)))
        x, y = toward(at(distance), onward + 90, by / max(math.cos(lean), 0.4))
        return room.x + x, room.y + y

    def spot(index: int, room: Rect) -> Spot:
        start, middle, end = ((index + part) * length for part in (0, 0.5, 1))
        marks = [start, *(mark for mark in line.marks if start < mark < end), end]
        sides = [beside(mark, -half, room) for mark in marks]
        sides += [beside(mark, half, room) for mark in reversed(marks)]
        size, angle = Size(0.9 * length, 1.8 * half), line.heading(middle, length / 2) - 90
        return spot_in(polygon(sides), beside(middle, 0, room), size, angle)

    return _Course(spaces, spot)


def _depth(depth: float, room: Rect) -> float:
    if 2 * depth >= min(room[2:]):
        raise BadValue("the track is too wide for its box", "lower size", "box-overflow")
    return depth


_COURSES = {"edge": _edge, "circle": _circle, "snake": _snake, "path": _path}
