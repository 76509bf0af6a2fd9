"""Something larger than the paper, spread over sheets that overlap."""

import math
from collections.abc import Iterator
from typing import NamedTuple

from ppgen.impose import marks
from ppgen.impose.settings import PrintSettings
from ppgen.impose.sheet import Cutout, Imposition, Label, Placement, Printable, Sheet, Side
from ppgen.model.face import Path
from ppgen.model.geometry import Contour, Rect, line, onto, rectangle, shift, transformed, turn
from ppgen.model.paint import WHITE, Stroke, gray
from ppgen.model.problems import BadValue
from ppgen.model.units import Size, paper_name
from ppgen.model.words import listed, say

OVERLAP = 10.0
_MOST_TILES = 400
_LEAST_MARGIN = 7.0  # a tile that loses its edge leaves a gap
_CAPTION = 6.5  # the band above each tile, which is trimmed away
_LEAD = 1.5  # art beyond the trim, so that a loose cut leaves no white seam
_UNDER = 0.2  # how far a guide line lies into the waste, or under the next tile
_TICK = 1.2
_JOIN = Stroke(gray(0.45), 0.15)


class _Plan(NamedTuple):
    """`step` is the part of the piece that each tile leaves showing."""

    columns: int
    rows: int
    step: Size
    turned: bool

    def showing(self, row: int, column: int) -> Rect:
        return Rect(column * self.step.width, row * self.step.height, *self.step)


def impose_tiles(
    board: Cutout, label: str, settings: PrintSettings, overlap: float = OVERLAP
) -> Imposition:
    """A map, then the tiles row by row. Each is glued over those to its left and above."""
    room = Rect(0, 0, *settings.paper).grown(-max(settings.margin, _LEAST_MARGIN))
    plan = _plan(board.front.size, Size(room.width, room.height), overlap, settings)
    tiles = [
        _tile(board, plan, row, column, overlap, room, label)
        for row in range(plan.rows)
        for column in range(plan.columns)
    ]
    return Imposition((_map(board, plan, room, label, overlap), *tiles), "tiles")


def _plan(size: Size, room: Size, overlap: float, settings: PrintSettings) -> _Plan:
    def plan(turned: bool) -> _Plan:
        width, height = room.turned() if turned else room
        columns, rows = (
            1 if whole <= space else math.ceil(whole / max(space - overlap, 0.1) - 1e-9)
            for whole, space in zip(size, (width - _LEAD, height - _CAPTION), strict=True)
        )
        return _Plan(columns, rows, Size(size.width / columns, size.height / rows), turned)

    best = min(plan(False), plan(True), key=lambda candidate: candidate.columns * candidate.rows)
    if best.columns * best.rows > _MOST_TILES:
        message = f"{size} takes over {_MOST_TILES} sheets of {paper_name(settings.paper)} paper"
        raise BadValue(message, "use a larger --paper, or a smaller size", "too-large")
    return best


def _name(row: int, column: int) -> str:
    """2B, and not B2: the letter first would read as a paper size."""
    return f"{row + 1}{_letters(column)}"


def _letters(column: int) -> str:
    letters = ""
    while column >= 0:
        letters, column = chr(65 + column % 26) + letters, column // 26 - 1
    return letters


def _tile(
    board: Cutout, plan: _Plan, row: int, column: int, overlap: float, room: Rect, label: str
) -> Sheet:
    """Its marks lie in the waste or under the next tile, but for two small ticks on each joint."""
    whole, showing = Rect(0, 0, *board.front.size), plan.showing(row, column)
    kept = showing.inset(0, -overlap, -overlap, 0).overlap(whole) or showing
    inked = kept.inset(-_LEAD, 0, 0, -_LEAD).overlap(whole) or kept
    x, y = kept.inset(-_CAPTION, 0, 0, -_LEAD).center
    degrees = 90 if plan.turned else 0
    matrix = shift(-x, -y).then(turn(degrees)).then(shift(*room.center))
    lines = [(rectangle(kept.grown(_UNDER)), marks.OUTLINE)]
    lines += ((_within(part, inked), stroke) for part, stroke in _own_lines(board.front))
    lines.append((tuple(_ticks(plan, row, column, showing)), _JOIN))
    name = _name(row, column)
    neighbors = [_name(row, column - 1)] * (column > 0) + [_name(row - 1, column)] * (row > 0)
    key = "label.tile" if neighbors else "label.first-tile"
    text = say(key, tile=name, name=label, neighbors=listed(neighbors))
    where = matrix.apply(kept.center[0], kept.y - (_CAPTION + _LEAD) / 2)
    labels = [Label(text, *where, max(kept.width, min(room[2:])), 8, degrees)]
    strips = []
    plates = []
    if column + 1 < plan.columns:
        strip = Rect(showing.right, kept.y, kept.right - showing.right, showing.height)
        edge = line(strip.x + _UNDER, kept.y, strip.x + _UNDER, kept.bottom)
        strips.append((strip, edge, _name(row, column + 1), 270))
    if row + 1 < plan.rows:
        strip = Rect(kept.x, showing.bottom, showing.width, kept.bottom - showing.bottom)
        edge = line(kept.x, strip.y + _UNDER, kept.right, strip.y + _UNDER)
        strips.append((strip, edge, _name(row + 1, column), 0))
    for strip, edge, following, along in strips:
        lines.append((edge, marks.FOLD))
        if min(strip[2:]) >= 4:
            plate = strip.centered(
                *(min(side - 1, 46 if side == max(strip[2:]) else 4.5) for side in strip[2:])
            )
            plates.append(Path(transformed(rectangle(plate, 1), matrix), WHITE))
            note = say("label.overlap", tile=name, next=following)
            labels.append(
                Label(note, *matrix.apply(*strip.center), max(strip[2:]), 8, degrees + along)
            )
    paths = tuple(Path(transformed(part, matrix), stroke=stroke) for part, stroke in lines if part)
    return Sheet(
        Side(
            (Placement(board.front, matrix, rectangle(inked), board.piece),),
            (*plates, *paths),
            tuple(labels),
        )
    )


def _own_lines(content: Printable) -> list[tuple[tuple[Contour, ...], Stroke]]:
    return [
        (part, s) for part, s in ((content.cut, marks.CUT), (content.folds, marks.FOLD)) if part
    ]


def _within(outline: tuple[Contour, ...], window: Rect) -> tuple[Contour, ...]:
    """The parts of the outline that lie in the window."""
    parts: list[Contour] = []
    for contour in outline:
        points = contour.points(24)
        for (x1, y1), (x2, y2) in zip(
            points, points[1:] + points[:1] * contour.closed, strict=False
        ):
            start, end = 0.0, 1.0
            for at, delta, low, high in (
                (x1, x2 - x1, window.x, window.right),
                (y1, y2 - y1, window.y, window.bottom),
            ):
                if delta:
                    enters, leaves = sorted(((low - at) / delta, (high - at) / delta))
                    start, end = max(start, enters), min(end, leaves)
                elif not low <= at <= high:
                    end = -1
            if start < end:
                parts += line(
                    x1 + (x2 - x1) * start,
                    y1 + (y2 - y1) * start,
                    x1 + (x2 - x1) * end,
                    y1 + (y2 - y1) * end,
                )
    return tuple(parts)


def _ticks(plan: _Plan, row: int, column: int, showing: Rect) -> Iterator[Contour]:
    """Across each joint, on both of its tiles: they run straight when the tiles are in place."""
    xs = [showing.x] * (column > 0) + [showing.right] * (column + 1 < plan.columns)
    ys = [showing.y] * (row > 0) + [showing.bottom] * (row + 1 < plan.rows)
    for part in (0.1, 0.9):
        x, y = showing.x + showing.width * part, showing.y + showing.height * part
        yield from (line(joint - _TICK, y, joint + _TICK, y)[0] for joint in xs)
        yield from (line(x, joint - _TICK, x, joint + _TICK)[0] for joint in ys)


def _map(board: Cutout, plan: _Plan, room: Rect, label: str, overlap: float) -> Sheet:
    size = board.front.size
    whole, space = Rect(0, 0, *size), room.inset(50, 10, 8, 10)
    scale = min(1, max(space.width, 1) / whole.width, max(space.height, 1) / whole.height)
    matrix = onto(
        whole, space.centered(whole.width * scale, whole.height * scale)._replace(y=space.y)
    )
    x, top = room.center[0], room.y
    extent = say("label.map-size", size=size, count=plan.columns * plan.rows)
    steps = say("label.map-glued" if overlap else "label.map-taped").splitlines()
    labels = [Label(label, x, top + 12, room.width, 18), Label(extent, x, top + 22, room.width, 10)]
    labels += (Label(text, x, top + (29 + 5 * n), room.width, 10) for n, text in enumerate(steps))
    paths: list[Path] = []
    for row in range(plan.rows):
        for column in range(plan.columns):
            cell = matrix.bounds(plan.showing(row, column))
            paths += marks.haloed(rectangle(cell), marks.FOLD)
            # The names stand around the picture, where they hide none of it.
            points = min(14, 1.5 * min(cell[2:]))
            if not row:
                labels.append(
                    Label(_letters(column), cell.center[0], cell.y - 4, cell.width, points)
                )
            if not column:
                labels.append(Label(str(row + 1), cell.x - 5, cell.center[1], 10, points))
    return Sheet(
        Side(
            (Placement(board.front, matrix, rectangle(whole), board.piece),),
            tuple(paths),
            tuple(labels),
        )
    )
