"""`map`: places, and the routes between them."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import partial
from typing import NamedTuple

from ppgen.game.data import Cells
from ppgen.game.drawings import coordinate, count_of, point_in
from ppgen.game.look import Extent
from ppgen.game.parsers import number
from ppgen.layout.cells.plan import Labels, MapCell, Plan, Settings, Spot, spot_in
from ppgen.model import limits
from ppgen.model.curves import Polyline, arc, heading, toward
from ppgen.model.geometry import Point, Rect, ellipse, polygon
from ppgen.model.problems import BadValue, quoted
from ppgen.model.units import Size, millimeters

_MOST_SPACES = 100


class _Place(NamedTuple):
    name: str
    at: Sequence[Extent]

    def point(self, room: Rect) -> Point:
        return point_in(room, *self.at)


class _Route(NamedTuple):
    """`lane` is how far it lies to the left of the line between its ends."""

    ends: Sequence[_Place]
    curve: float
    spaces: int
    lane: float = 0

    @property
    def way(self) -> tuple[str, str, float]:
        """The same for routes that would lie on one another, whichever way they run."""
        one, other = (end.name for end in self.ends)
        return min((one, other, self.curve), (other, one, -self.curve))

    def line(self, room: Rect) -> Polyline:
        start, end = (place.point(room) for place in self.ends)
        angle, half = heading(start, end), math.dist(start, end) / 2
        if abs(self.curve) < 1:
            return Polyline([toward(point, angle - 90, self.lane) for point in (start, end)])
        radius = half / math.sin(math.radians(self.curve / 2))  # negative if it bows right
        center = toward(start, angle + 90 - self.curve / 2, radius)
        first = angle - 90 - self.curve / 2
        return Polyline(arc(center, radius + self.lane, first, first + self.curve).points(16))


def places_and_routes(settings: Settings) -> Plan:
    places = dict(_places(settings))
    lengths = [at for place in places for at in place.at]
    if len(places) > 1 and all(at.unit == "mm" and 0 <= at.of(0) <= 1 for at in lengths):
        hint = "x and y are lengths; for a part of the map, write 25% in place of 0.25"
        raise BadValue("all the places lie within 1 mm of the map's corner", hint)
    cells = []
    for route, row in _routes(settings, places):
        for index in range(route.spaces):
            names = row.values | {"cell": {"label": str(index + 1), "number": index + 1}}
            cells.append(MapCell("space", names, row, partial(_space, settings, route, index)))
        if not route.spaces:
            cells.append(MapCell("route", row.values, row, partial(_line, settings, route)))
        if len(cells) > limits.BOXES:
            raise limits.exceeded("the map", limits.BOXES, "spaces")
    for part in ("place", "over") if "over" in settings.parts else ("place",):
        for count, (place, row) in enumerate(places.items(), 1):
            names = row.values | {"cell": {"label": place.name, "number": count}}
            cells.append(MapCell(part, names, row, partial(_spot, settings.values["size"], place)))
    return Plan(cells)


def _places(settings: Settings) -> Iterator[tuple[_Place, Cells]]:
    """A faulty coordinate is reported, and stands at 0 so that routes still find the place."""
    seen, taken = set(), dict[tuple[object, ...], str]()
    for row in _having(settings, "places", "name", "x", "y"):
        at, spot = [Extent(0, "mm")] * 2, list[object]()
        for axis, column in enumerate("xy"):
            with settings.reading(row, column) as text:
                at[axis] = coordinate(text)
                spot.append(at[axis])
        with settings.reading(row, "name") as name:
            if name.casefold() in seen:
                raise BadValue(f"two places are named {quoted(name)}", "rename one")
            seen.add(name.casefold())
            yield _Place(name, tuple(at)), row
            if len(spot) == 2 and (other := taken.setdefault(tuple(spot), name)) != name:
                message = f"{quoted(name)} has the same x and y as {quoted(other)}"
                raise BadValue(message, "move one of them")


def _routes(settings: Settings, places: dict[_Place, Cells]) -> Iterator[tuple[_Route, Cells]]:
    known = list(places)
    labels, routes = Labels([place.name for place in known], "place"), []
    for row in _having(settings, "routes", "from", "to"):
        ends, curve, spaces = [], 0.0, 0
        for column in ("from", "to"):
            with settings.reading(row, column) as name:
                ends.append(known[labels.find(name)])
        with settings.reading(row, "curve") as text:
            curve = number(text or "0", -270, 270)
        with settings.reading(row, "spaces") as text:
            spaces = count_of(text or "0", 0, _MOST_SPACES)
        if len(ends) == 2:
            routes.append((_Route(ends, curve, spaces), row))
    lanes, taken = Counter(route.way for route, _ in routes), Counter[object]()
    pitch = settings.values["route_width"] + settings.values["gap"] / 2
    for route, row in routes:
        lane = ((lanes[route.way] - 1) / 2 - taken[route.way]) * pitch
        taken[route.way] += 1
        yield route._replace(lane=lane if route.ends[0].name == route.way[0] else -lane), row


def _having(settings: Settings, option: str, *columns: str) -> list[Cells]:
    rows = settings.rows.get(option, [])
    if lacking := [column for column in columns if rows and column not in rows[0].values]:
        message = f"the {option} have no column {quoted(lacking[0])}"
        raise BadValue(message, f"they need {', '.join(columns)}", "unknown-field")
    return rows


def _spot(size: float, place: _Place, room: Rect) -> Spot:
    if not room.contains(Rect(*(center := place.point(room)), 0, 0)):
        hint = f"x runs from 0 to {millimeters(room.width)}, and y to {millimeters(room.height)}"
        raise BadValue(f"{quoted(place.name)} lies outside the map", hint)
    return Spot(
        center, Size(0.7 * size, 0.7 * size), ellipse(Rect(-size / 2, -size / 2, size, size))
    )


def _span(route: _Route, room: Rect, margin: float, least: float) -> tuple[Polyline, float]:
    """The route's line, and its length without a margin at each end."""
    line = route.line(room)
    if line.length - 2 * margin < least:
        one, other = (quoted(end.name) for end in route.ends)
        hint = "move the places apart, or give the route a curve or fewer spaces"
        raise BadValue(f"there is no room for a route from {one} to {other}", hint, "box-overflow")
    return line, line.length - 2 * margin


def _line(settings: Settings, route: _Route, room: Rect) -> Spot:
    """It ends on the places' edges, where an arrowhead shows."""
    size = settings.values["size"]
    margin = math.sqrt(max(size**2 / 4 - route.lane**2, 0))
    line, length = _span(route, room, margin, 0.1)
    outline = polygon(line.between(margin, margin + length), closed=False)
    return spot_in(outline, line.at(line.length / 2), Size(3 * size, size))


def _space(settings: Settings, route: _Route, index: int, room: Rect) -> Spot:
    size, gap, width = (settings.values[key] for key in ("size", "gap", "route_width"))
    margin = size / 2 + gap / 2
    line, length = _span(route, room, margin, route.spaces * (gap + 1))
    step = length / route.spaces
    middle = margin + (index + 0.5) * step
    upright = line.heading(middle, step / 2) % 180 - 90
    return Spot(line.at(middle), Size(step - gap, width), turn=upright)
