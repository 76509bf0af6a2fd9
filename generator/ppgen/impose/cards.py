"""Pieces of one size on sheets, each back behind its front."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from ppgen.impose import marks, silhouette
from ppgen.impose.grid import Grid, best_grid, grid_of
from ppgen.impose.settings import Marks, PrintSettings, mirror
from ppgen.impose.sheet import Assembly, Cutout, Imposition, Placement, Printable, Sheet, Side
from ppgen.model import regions
from ppgen.model.face import Path
from ppgen.model.geometry import Matrix, Outline, Rect, line, onto, rectangle, transformed
from ppgen.model.problems import BadValue
from ppgen.model.units import Size, millimeters, paper_name
from ppgen.model.words import say

_FOLD_GAP = 2.0  # from the fold to the trim, beyond any bleed
_NET_CUT = marks.CUT._replace(width=0.25, join=1)
_SHAPED_BLEED = 1.5  # shapes share no cuts, so they get gutters unasked

Cutter = Literal["hand", "silhouette", "precut"]


class CutSpec(NamedTuple):
    """What imposition must know of a component.

    `to_edge` pieces divide the paper with no margin; `shaped` ones are cut along their outline;
    and the backs of `two_sided` ones are printed in every mode. A sheet that is folded may fold
    either way, unless it `folds_down` its length.
    """

    label: str = ""
    to_edge: bool = False
    shaped: bool = False
    two_sided: bool = False
    marks: Marks = "ticks"
    folds_down: bool = False
    outlined: bool = False  # each piece has its own outline, which its bleed follows
    cutter: Cutter = "hand"


class _Form(NamedTuple):
    """A sheet with so many pieces on it: the matrix and clip of each side, and the marks."""

    fronts: list[tuple[Matrix, Outline]]
    backs: list[tuple[Matrix, Outline]]
    cells: list[Rect]
    marks: tuple[Path, ...]


def impose_cards(cutouts: Sequence[Cutout], spec: CutSpec, settings: PrintSettings) -> Imposition:
    """Raises BadValue if a piece does not fit the paper."""
    if not cutouts:
        return Imposition((), "cut")
    sample = cutouts[0].front
    has_backs = any(cutout.back for cutout in cutouts) and (
        settings.duplex != "none" or spec.two_sided
    )
    room, opening = _spacing(sample, spec, settings)
    bleed = min(opening or sample.bleed, sample.bleed)
    grid, by_hand = _grid(sample, spec, settings), spec.cutter == "hand"
    if not grid.capacity:
        raise _too_large(sample.size, Size(*room[2:]), settings)
    upright = grid_of(sample.size, room, 2 * opening)
    if by_hand and grid.turned and len(cutouts) <= upright.capacity:
        grid = upright  # turning would save no paper
    flip = settings.flip.then(settings.correction) if settings.prints_both_sides else settings.flip
    assembly: Assembly = "net" if sample.folds and spec.shaped else "cut"
    if spec.to_edge and grid.capacity == 1:
        assembly = "whole"
    fold: Outline = ()
    if has_backs and not settings.prints_both_sides:
        assembly = "glue"
        if folded := by_hand and _folded(sample.size, room, opening, spec, settings):
            assembly, (grid, flip, fold) = "fold", folded
        elif spec.cutter == "precut" and abs(grid.area.center[0] - settings.paper.width / 2) > 0.1:
            message = "the grid is off center, so two such sheets do not match back to back"
            raise BadValue(message, "print both sides, with --duplex long or manual", "stock-size")
    batches = [cutouts[n : n + grid.capacity] for n in range(0, len(cutouts), grid.capacity)]
    forms = {
        n: _form(grid, n, sample, bleed, flip, fold, spec, settings) for n in {*map(len, batches)}
    }
    sheets: list[Sheet] = []
    for number, batch in enumerate(batches, 1):
        form = forms[len(batch)]
        slots = list(zip(batch, form.fronts, form.backs, strict=True))
        if spec.outlined:
            slots = [
                (c, (front, _bled(c.front, bleed)), (back, _bled(c.back or c.front, bleed)))
                for c, (front, _), (back, _) in slots
            ]
        fronts = tuple([Placement(c.front, *slot, c.piece) for c, slot, _ in slots])
        backs = tuple(
            Placement(c.back, *slot, c.next_page or c.piece) for c, _, slot in slots if c.back
        )
        outlines = outline_marks(fronts, by_hand and (settings.marks or spec.marks) != "none")
        text = spec.label and say("label.sheet", name=spec.label, number=number, total=len(batches))
        text += " · " + say("label.folds") if sample.folds or fold else ""
        inked = form.cells + ([flip.bounds(cell) for cell in form.cells] if fold else [])
        labels = marks.sheet_label(text, inked if by_hand else [grid.area], bleed, settings)
        if spec.cutter == "silhouette":
            text += " · " + say("label.cut-file", number=len(sheets) + 1)
            labels = (silhouette.clear_label(text, grid, settings.paper),)
        if fold:
            labels = tuple(marks.beside_fold(label, settings.paper, fold) for label in labels)
        front = Side(fronts, form.marks + outlines, labels)
        if assembly == "fold":
            sheets.append(Sheet(front._replace(placements=fronts + backs)))
        elif assembly == "glue":
            sheets += Sheet(front), Sheet(Side(backs))
        else:
            sheets.append(Sheet(front, Side(backs) if has_backs else None))
    return Imposition(tuple(sheets), assembly)


def _bled(content: Printable, bleed: float) -> Outline:
    return regions.grown(content.cut or rectangle(Rect(0, 0, *content.size)), bleed)


def sheet_capacity(sample: Printable, spec: CutSpec, settings: PrintSettings, folds: bool) -> int:
    """The most such pieces that `impose_cards` puts on a sheet."""
    room, opening = _spacing(sample, spec, settings)
    folded = _folded(sample.size, room, opening, spec, settings) if folds else None
    return (folded[0] if folded else _grid(sample, spec, settings)).capacity


def _grid(sample: Printable, spec: CutSpec, settings: PrintSettings) -> Grid:
    room, opening = _spacing(sample, spec, settings)
    if spec.cutter == "precut" and settings.precut:
        return settings.precut.grid_for(sample.size)
    if spec.cutter == "silhouette":
        return silhouette.clear_grid(sample.size, opening, settings)
    return best_grid(sample.size, room, 2 * opening)


def _tick_gap(spec: CutSpec, settings: PrintSettings) -> float | None:
    """The gap that was asked for, if these pieces have ticks."""
    has_ticks = (settings.marks or spec.marks) == "ticks" and not (spec.shaped or spec.to_edge)
    return settings.tick_gap if has_ticks else None


def _spacing(sample: Printable, spec: CutSpec, settings: PrintSettings) -> tuple[Rect, float]:
    """The room for pieces, and half the gutter between them."""
    opening = 0 if spec.to_edge else settings.bleed
    if spec.shaped and not opening:
        opening = min(sample.bleed, _SHAPED_BLEED)
    if spec.cutter != "hand":  # pre-cut cards have their own gutters
        opening = (opening or silhouette.BLEED) * (spec.cutter == "silhouette")
    margin = 0 if spec.to_edge else settings.margin
    if _tick_gap(spec, settings) is not None:
        margin = max(margin, marks.tick_margin(settings) + 0.01)
    return Rect(0, 0, *settings.paper).grown(-margin), opening


def _too_large(size: Size, room: Size, settings: PrintSettings) -> BadValue:
    margin = millimeters(settings.margin)
    within = f" inside its {margin} mm margins" if room != settings.paper else ""
    within += " and the room that --tick-gap takes" * (settings.tick_gap is not None)
    return BadValue(
        f"a piece is {size}, and {paper_name(settings.paper)} paper has {room}{within}",
        "use a larger --paper or a smaller --margin, add tile: true to spread it over several "
        "sheets, or use size: page",
        "too-large",
    )


def _folded(
    size: Size, room: Rect, opening: float, spec: CutSpec, settings: PrintSettings
) -> tuple[Grid, Matrix, Outline] | None:
    """Fronts on one half of the sheet, against its center line; backs mirror them on the other."""
    gap = 0 if spec.to_edge else _FOLD_GAP + max(opening, _tick_gap(spec, settings) or 0)
    x, y = room.center
    left = best_grid(size, room._replace(width=room.width / 2 - gap), 2 * opening)
    upper = best_grid(size, room._replace(height=room.height / 2 - gap), 2 * opening)
    if upper.capacity > left.capacity and not spec.folds_down:
        flip = Matrix(1, 0, 0, -1, 0, 2 * y)
        return upper._replace(y=y - gap - upper.area.height), flip, line(0, y, 2 * x, y)
    if left.capacity:
        return left._replace(x=x - gap - left.area.width), mirror(2 * x), line(x, 0, x, 2 * y)
    return None


def _form(
    grid: Grid,
    filled: int,
    sample: Printable,
    bleed: float,
    flip: Matrix,
    fold: Outline,
    spec: CutSpec,
    settings: PrintSettings,
) -> _Form:
    trim, turn_over = Rect(0, 0, *sample.size), mirror(sample.size.width)
    half = Rect(0, 0, *fold[0].segments[0]) if fold else None  # a fold ends at this half's corner
    fronts, backs = [], []
    for index in range(filled):
        matrix, reach = grid.matrix(index), grid.reach(index, filled, bleed)
        clip = rectangle(matrix.inverse().bounds((half and reach.overlap(half)) or reach))
        if spec.shaped and sample.cut and not sample.folds:
            clip = transformed(sample.cut, onto(trim, trim.grown(bleed)))
        fronts.append((matrix, clip))
        backs.append((turn_over.then(matrix).then(flip), transformed(clip, turn_over)))
    cells = [grid.cell(index) for index in range(filled)]
    if spec.cutter != "hand":
        sensed = silhouette.registration_marks(settings.paper)
        return _Form(fronts, backs, cells, sensed if spec.cutter == "silhouette" else ())
    style = "none" if spec.shaped else settings.marks or spec.marks
    if spec.to_edge and style == "ticks":  # there is no margin to put them in
        style = "lines"
    # Where the fold is also a cut, leaving it out keeps the dashes readable.
    paper = Size(*half[2:]) if half and spec.to_edge else settings.paper
    on_paper = PrintSettings(paper, margin=settings.margin, tick_gap=settings.tick_gap)
    cuts = marks.cut_marks(cells, bleed, style, on_paper, Size(*half[2:]) if half else None)
    return _Form(fronts, backs, cells, cuts + marks.haloed(fold, marks.FOLD))


def outline_marks(fronts: Sequence[Placement], wanted: bool) -> tuple[Path, ...]:
    """Cut lines for shaped pieces. A net cannot be made without them, so it always has them."""
    paths: list[Path] = []
    for content, matrix, *_ in fronts:
        if content.folds:
            paths += marks.haloed(transformed(content.folds, matrix), marks.FOLD)
        if content.folds and content.cut:
            paths += marks.haloed(transformed(content.cut, matrix), _NET_CUT)
        elif content.cut and wanted:
            paths += marks.haloed(transformed(content.cut, matrix), marks.OUTLINE)
    return tuple(paths)
