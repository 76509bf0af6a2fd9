"""What a choice of settings costs on paper, though everything still fits."""

from collections.abc import Mapping, Sequence

from ppgen.impose.settings import PrintSettings
from ppgen.impose.sheet import Sheet
from ppgen.model.bounds import Bounds
from ppgen.model.face import Face, Path, Text, colors_of, leaves
from ppgen.model.geometry import Rect
from ppgen.model.paint import WHITE
from ppgen.model.problems import Problem

_MOST_UNPRINTED = 6.35  # a wider margin than this is a choice, and the printer still reaches it
_FORGIVEN = 1.0
_FORGIVEN_AT_EDGE = 3.0  # a piece that reaches the paper's edge keeps its content further in


def off_page(sheets: Mapping[str, Sequence[Sheet]], settings: PrintSettings) -> Problem | None:
    """A warning that names the runs of sheets whose backs the offset pushes too far."""
    losses = {name: _lost_to_offset(some, settings) for name, some in sheets.items()}
    names = ", ".join(name for name, lost in losses.items() if lost)
    if not names:
        return None
    x, y = settings.offset
    message = (
        f"the offset {x:g},{y:g} runs backs up to {max(losses.values()):.1f} mm off the "
        f"printable page: {names}"
    )
    hint = "an offset is in mm, so check it; a larger --margin gives cards more room"
    return Problem("warning", "off-page", message, None, hint)


def _lost_to_offset(sheets: Sequence[Sheet], settings: PrintSettings) -> float:
    """How far the correction pushes backs out of the printable page; 0 if too little to matter."""
    if not settings.prints_both_sides or not (any(settings.offset) or settings.skew):
        return 0
    page = Rect(0, 0, *settings.paper).grown(-min(settings.margin, _MOST_UNPRINTED))
    undo, worst = settings.correction.inverse(), 0.0
    places = {
        (placement.content.size, placement.matrix)
        for sheet in sheets
        if sheet.back
        for placement in sheet.back.placements
    }
    for size, matrix in places:
        before, after = (
            _beyond(m.bounds(Rect(0, 0, *size)), page) for m in (matrix.then(undo), matrix)
        )
        for was, now in zip(before, after, strict=True):
            if now - was > (_FORGIVEN_AT_EDGE if was > 0.01 else _FORGIVEN):
                worst = max(worst, now - was)
    return worst


def _beyond(rect: Rect, page: Rect) -> list[float]:
    sides = page.x - rect.x, page.y - rect.y, rect.right - page.right, rect.bottom - page.bottom
    return [max(0, side) for side in sides]


def shows_its_edge(face: Face) -> bool:
    """Whether any ink reaches the trim, for scissors to follow where there are no marks."""
    bounds = Bounds()
    for leaf, _, groups in leaves(face.items):
        if isinstance(leaf, Text) or set(colors_of(leaf)) == {WHITE}:
            continue
        # Scissors follow the middle of a line, however far its corners reach.
        area = bounds.of(leaf._replace(stroke=None) if isinstance(leaf, Path) else leaf)
        for group in reversed(groups):
            area = bounds.placed(area, group)
        if area and not face.trim.grown(-1).contains(area):
            return True
    return False
