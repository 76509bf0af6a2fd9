"""What can be said about files of cards."""

from collections.abc import Mapping
from typing import Literal, NamedTuple

from ppgen.model.geometry import Point
from ppgen.model.units import Size
from ppgen.outside.backs import BackPages
from ppgen.outside.framing import Trim
from ppgen.outside.sources import StrPath

# The edge that a sheet turns over to show its backs. With "none", they lie where their fronts do.
Flip = Literal["side", "top", "none"]


class CardFlags(NamedTuple):
    """Each is the flag of `ppgen impose cards` that has its name."""

    trim: Trim | None = None
    size: Size | None = None
    crop: bool = False
    back: StrPath | None = None
    back_pages: BackPages | None = None
    copies: str | None = None
    grid: str | None = None
    grid_start: Point | None = None
    grid_gap: Point | None = None
    grid_flip: Flip | None = None


def clash(flags: Mapping[str, object]) -> str:
    """What is wrong with stating these together, if anything is."""
    given = {name for name, value in flags.items() if value is not None}
    if "back" in given and flags.get("back_pages") not in (None, "none"):
        return "use --back or --back-pages, not both"
    if "grid" not in given and (rest := sorted(n for n in given if n.startswith("grid_"))):
        return f"--{rest[0].replace('_', '-')} needs --grid"
    if {"grid", "trim"} <= given:
        return "use --grid or --trim, not both; --size gives the finished card"
    return ""
