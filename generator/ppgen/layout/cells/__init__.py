"""Grids, tracks and maps. Each is a function from its options to a Plan of cells."""

from collections.abc import Callable

from ppgen.layout.cells.grids import hexes, squares
from ppgen.layout.cells.plan import Plan, Settings
from ppgen.layout.cells.routes import places_and_routes
from ppgen.layout.cells.tracks import track

PLANS: dict[str, Callable[[Settings], Plan]] = {
    "hexes": hexes,
    "squares": squares,
    "dots": squares,
    "track": track,
    "map": places_and_routes,
}
