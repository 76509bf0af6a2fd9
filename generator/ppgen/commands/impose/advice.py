"""What to do with the files: how to print them, and how to put the sheets together."""

from collections.abc import Sequence
from pathlib import Path

from ppgen.impose.grid import Grid
from ppgen.impose.settings import PrintSettings
from ppgen.impose.sheet import Assembly
from ppgen.model.units import paper_name
from ppgen.render.pdf import Flip


def how_to_print(files: Sequence[Path], flip: Flip | None, settings: PrintSettings) -> list[str]:
    how = f"on {paper_name(settings.paper)} paper at actual size (100%)"
    if len(files) == 1:
        sides = "one-sided" if flip == "simplex" else f"two-sided, flipping on the {flip} edge"
        return [f"Print {files[0]} {how}, {sides}."]
    same = settings.backs_order == "same"
    return [
        f"Print {files[0]} {how}, one-sided.",
        "Put the stack back in the tray, unshuffled, to print on its blank sides with the same "
        "edge going in first.",
        f"Print {files[1]} the same way. Its order suits a stack that {'is' if same else 'is not'} "
        "turned over on its way back to the tray; otherwise use --backs-order "
        f"{'reverse' if same else 'same'}.",
    ]


def how_to_bind(assembly: Assembly, grid: Grid, settings: PrintSettings, rtl: bool) -> list[str]:
    halves = "left, then right" if grid.columns == 2 else "upper, then lower"
    spine = "right" if rtl else "left"
    steps = []
    if grid.capacity == 2:
        steps.append(f"Cut each sheet in half between its two pairs of pages: {halves}.")
    width, height = settings.paper
    if width - grid.area.width > 2 or height - grid.area.height > 2:
        steps.append("Trim away the waste around each pair of pages.")
    leaf = "half" if grid.capacity == 2 else "sheet"
    if assembly == "pouches":
        return [
            *steps,
            f"Fold each {leaf} between its pages, with the print outside.",
            f"Stack them in page order, and staple through the open edges, on the {spine}.",
        ]
    return [
        *steps,
        f"Lay the {leaf} with page 1 on the table, page 1 down, and each next {leaf} on top of "
        "it, front down and the same way up.",
        f"Fold the pile shut, with the spine on the {spine} of page 1, and staple in the fold.",
    ]


def how_to_cut(assemblies: Sequence[Assembly], settings: PrintSettings) -> list[str]:
    steps = []
    if "fold" in assemblies:
        steps.append(
            "Fold each sheet on its dashed line, with the print outside, and glue it shut."
        )
    if "glue" in assemblies:
        steps.append(
            "Glue each sheet of fronts to the sheet of backs that follows it, tops together."
        )
    guide = "their edges" if settings.marks == "none" else "the marks on the fronts"
    return [*steps, f"Cut out the cards along {guide}."]


def how_to_join(tiled: bool, overlap: float) -> list[str]:
    if not tiled:
        return ["Cut it out along its outline."]
    joint = (
        "glue each over the last, up to its dashed line" if overlap else "tape them edge to edge"
    )
    return [
        "Cut out each sheet along its outline, except the map that comes first.",
        f"Lay them out row by row as the map shows, and {joint}.",
    ]
