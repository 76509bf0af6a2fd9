"""Cut marks, fold marks, and the place for a sheet's label."""

from collections.abc import Iterator, Sequence

from ppgen.impose.settings import Marks, PrintSettings
from ppgen.impose.sheet import Label
from ppgen.model.face import Path
from ppgen.model.geometry import Contour, Outline, Rect, around, line
from ppgen.model.paint import WHITE, Stroke, gray
from ppgen.model.units import Size

CUT = Stroke(gray(0.1), 0.15)
OUTLINE = Stroke(gray(0.35), 0.15, join=1)
FOLD = Stroke(gray(0.25), 0.2, (1.6, 1.2))
_FAINT = Stroke(gray(0.55), 0.1)  # shows on white and on dark ink, so it needs no halo
_HALO = Stroke(WHITE, 0.45)  # under a mark that may lie on dark ink

LOST = 6.35  # the strip that common printers lose, whatever margin was asked for
_MOST_LOST = 12.7  # a wider margin than this is a choice, and marks may lie in it
_TICK = 4.0
STUB = 2.0  # the least of a tick that is of use
_ARM = 1.5
_CLEAR = 0.5  # between the bleed and a tick
_LABEL = 3.0

# A stretch of one cut: where the cut lies across the sheet, then from where to where along it.
_Stretch = tuple[float, float, float]


def haloed(outline: Outline, stroke: Stroke = CUT) -> tuple[Path, ...]:
    if not outline:
        return ()
    return Path(outline, stroke=_HALO._replace(dash=stroke.dash)), Path(outline, stroke=stroke)


def tick_margin(settings: PrintSettings) -> float:
    """How far pieces must lie from the paper's edge, for their ticks to print."""
    return _lost(settings) + STUB + (settings.tick_gap or 0)


def _lost(settings: PrintSettings) -> float:
    return min(max(settings.margin, LOST), _MOST_LOST)


def _gap(bleed: float, settings: PrintSettings) -> float:
    return bleed + _CLEAR if settings.tick_gap is None else settings.tick_gap


def cut_marks(
    cells: Sequence[Rect],
    bleed: float,
    style: Marks,
    settings: PrintSettings,
    half: Size | None = None,
) -> tuple[Path, ...]:
    """Marks for the filled cells of a grid, whose ink reaches `bleed` beyond them.

    On a folded sheet they keep to the fronts' `half`, as past it they would lie on the backs.
    """
    if style == "none":
        return ()
    if style == "faint":
        lines = cut_marks(cells, bleed, "lines", settings, half)
        faint = tuple(Path(path.outline, stroke=_FAINT) for path in lines[:1])
        return faint + cut_marks(cells, bleed, "crosses", settings, half)
    used = around(corner for cell in cells for corner in cell.corners)
    if style == "ticks" and not Rect(0, 0, *settings.paper).grown(-tick_margin(settings)).contains(
        used
    ):
        style = "crosses"  # a tick would fall in the lost strip, so the corners show the cuts
    sideways = [Rect(cell.y, cell.x, cell.height, cell.width) for cell in cells]
    right, bottom = half or settings.paper
    down = _stretches(cells, settings.paper, bottom, bleed, style, settings)
    across = _stretches(sideways, settings.paper.turned(), right, bleed, style, settings)
    contours: list[Contour] = [line(x, start, x, end)[0] for x, start, end in down]
    contours += (line(start, y, end, y)[0] for y, start, end in across)
    return haloed(tuple(contours), OUTLINE if style == "lines" else CUT)


def _stretches(
    cells: Sequence[Rect],
    paper: Size,
    end: float,
    bleed: float,
    style: Marks,
    settings: PrintSettings,
) -> Iterator[_Stretch]:
    """The marks of the cuts that run down the sheet, as far as `end`."""
    (width, height), lost, gap = paper, _lost(settings), _gap(bleed, settings)
    ends: dict[float, set[float]] = {}
    for cell in cells:
        for x in (cell.x, cell.right):
            if 0.01 < x < width - 0.01:  # the paper's own edge needs no cut
                ends.setdefault(round(x, 4), set()).update(
                    (round(cell.y, 4), round(cell.bottom, 4))
                )
    tops, bottoms = {round(c.y, 4) for c in cells}, {round(c.bottom, 4) for c in cells}
    touching = bool(tops & bottoms) or len(tops) == 1  # else the arms keep to the gutters
    for x, corners in sorted(ends.items()):
        first, last = min(corners), max(corners)
        if style == "lines":
            yield x, max(0, first - bleed - _TICK), min(end, last + bleed + _TICK)
            continue
        # A tick stays off the bleed if enough of it will still print, and else lies over it.
        rooms = first - lost, height - lost - last
        near = [gap if room >= gap + STUB else 0 for room in rooms]
        if end < height:
            near[1] = max(0, min(gap, end - last - STUB))
        if first > 0.01:
            yield x, max(0, first - near[0] - _TICK - (0 if near[0] else bleed)), first - near[0]
        if last < height - 0.01:
            yield x, last + near[1], min(end, last + near[1] + _TICK + (0 if near[1] else bleed))
        if style == "crosses":
            for y in sorted(corners):
                edge = lost + _TICK if y < 0.01 or y > height - 0.01 else _ARM
                up = edge if y in tops or touching else 0
                down = edge if y in bottoms or touching else 0
                yield x, max(0, y - up), min(end, y + down)


def beside_fold(label: Label, paper: Size, fold: Outline) -> Label:
    """A label that would cross the sheet's center fold moves to the half with the fronts."""
    half = label._replace(width=label.width / 2 - _LABEL)
    is_upright = fold[0].start[0] > 0
    if is_upright and not label.turn and label.x == paper.width / 2:
        return half._replace(x=label.x - label.width / 4)
    if not is_upright and label.turn and label.y == paper.height / 2:
        return half._replace(y=label.y - label.width / 4)
    return label


def sheet_label(
    text: str, cells: Sequence[Rect], bleed: float, settings: PrintSettings
) -> tuple[Label, ...]:
    """A label in the waste at the foot or the left side, clear of the ticks, if there is room."""
    left, bottom = min([cell.x for cell in cells]), max([cell.bottom for cell in cells])
    width, height = settings.paper
    edge, ticks = max(settings.margin, LOST), max(bleed, _gap(bleed, settings)) + _TICK
    middle = edge + _LABEL / 2
    if not text:
        return ()
    if height - bottom >= edge + _LABEL + ticks:
        return (Label(text, width / 2, height - middle, width - 2 * edge),)
    if left >= edge + _LABEL + ticks:
        return (Label(text, middle, height / 2, height - 2 * edge, turn=270),)
    cell = cells[0]
    if left >= edge + _LABEL + bleed and cell.height >= 50:
        return (Label(text, middle, cell.center[1], cell.height - 3, turn=270),)
    if height - bottom >= edge + _LABEL + bleed and cell.width >= 50:
        return (Label(text, cell.center[0], height - middle, cell.width - 3),)
    return ()
