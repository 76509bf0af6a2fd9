"""Grids, tracks and maps. Each is a function from its options to a Plan of cells."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from ppgen.model.lazy import Registry

if TYPE_CHECKING:
    from ppgen.layout.cells.plan import Plan, Settings

PLANS: Registry[Callable[["Settings"], "Plan"]] = Registry(
    __name__,
    {
        "hexes": "grids.hexes",
        "squares": "grids.squares",
        "dots": "grids.squares",
        "track": "tracks.track",
        "map": "routes.places_and_routes",
    },
)
