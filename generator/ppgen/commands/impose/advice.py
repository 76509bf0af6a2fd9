"""What to do with the files: how to print them, and how to put the sheets together."""

from collections.abc import Sequence
from pathlib import Path

from ppgen.impose.grid import Grid
from ppgen.impose.settings import PrintSettings
from ppgen.impose.sheet import Assembly
from ppgen.model.page import Flip
from ppgen.model.units import paper_name
from ppgen.model.words import say


def how_to_print(files: Sequence[Path], flip: Flip | None, settings: PrintSettings) -> list[str]:
    paper = paper_name(settings.paper)
    if len(files) == 1:
        return [say(f"advice.print-{flip}", file=files[0], paper=paper)]
    return [
        say("advice.print-simplex", file=files[0], paper=paper),
        say("advice.reload"),
        say(f"advice.backs-{settings.backs_order}", file=files[1]),
    ]


def how_to_bind(assembly: Assembly, grid: Grid, settings: PrintSettings, spine: str) -> list[str]:
    steps = []
    if grid.capacity == 2:
        steps.append(say("advice.halve-down" if grid.columns == 2 else "advice.halve-across"))
    width, height = settings.paper
    if width - grid.area.width > 2 or height - grid.area.height > 2:
        steps.append(say("advice.trim"))
    leaf = "half" if grid.capacity == 2 else "sheet"
    if assembly == "pouches":
        return [*steps, say(f"advice.pouch-{leaf}"), say(f"advice.staple-{spine}")]
    return [*steps, say(f"advice.nest-{leaf}"), say(f"advice.spine-{spine}")]


def how_to_cut(assemblies: Sequence[Assembly], settings: PrintSettings) -> list[str]:
    steps = [say(f"advice.double-{way}") for way in ("fold", "glue") if way in assemblies]
    return [*steps, say("advice.cut-edges" if settings.marks == "none" else "advice.cut-marks")]


def how_to_join(tiled: bool, overlap: float) -> list[str]:
    if not tiled:
        return [say("advice.cut-whole")]
    return [say("advice.cut-tiles"), say("advice.glue-tiles" if overlap else "advice.tape-tiles")]
