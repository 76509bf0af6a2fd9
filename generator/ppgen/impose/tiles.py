"""Something larger than the paper, spread over sheets that overlap."""

import math
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from ppgen.impose import marks, seams
from ppgen.impose.settings import PrintSettings
from ppgen.impose.sheet import Cutout, Imposition, Label, Placement, Sheet, Side
from ppgen.model.face import Path
from ppgen.model.geometry import (
    Contour,
    Outline,
    Rect,
    line,
    onto,
    rectangle,
    shift,
    transformed,
    turn,
)
from ppgen.model.paint import WHITE, Stroke, gray
from ppgen.model.problems import BadValue
from ppgen.model.units import paper_name
from ppgen.model.words import listed, say

OVERLAP = 10.0
_MOST_TILES = 400
_LEAST_MARGIN = 7.0  # a tile that loses its edge leaves a gap
_CAPTION = 6.5  # the band above each tile, which is trimmed away
_LEAD = 1.5  # art beyond the trim, so that a loose cut leaves no white seam
_UNDER = 0.2  # how far a guide line lies into the waste, or under the next tile
_TICK = 1.2
_BOARD_FOLD = Stroke(gray(0), 0.7, (4, 1.6))
_JOIN = Stroke(gray(0.45), 0.15)


def impose_tiles(
    cutout: Cutout,
    label: str,
    settings: PrintSettings,
    overlap: float = OVERLAP,
    on_folds: bool = False,
) -> Imposition:
    """A map, then the tiles row by row. Each is glued over those to its left and above.

    The tiles of a board break `on_folds`.
    """
    best = _tiling(cutout, label, settings, overlap, on_folds)
    tiles = [best.tile(row, column) for row in range(best.rows) for column in range(best.columns)]
    return Imposition((best.map(), *tiles), "tiles")


def tile_seams(cutout: Cutout, settings: PrintSettings, on_folds: bool) -> list[tuple[float, ...]]:
    """Where the tiles of `impose_tiles` meet: from the left, and from the top."""
    tiling = _tiling(cutout, "", settings, OVERLAP, on_folds)
    return [tiling.xs[1:-1], tiling.ys[1:-1]]


def _tiling(
    cutout: Cutout, label: str, settings: PrintSettings, overlap: float, on_folds: bool
) -> "_Tiling":
    content, size = cutout.front, cutout.front.size
    room = Rect(0, 0, *settings.paper).grown(-max(settings.margin, _LEAST_MARGIN))

    def sides(turned: bool) -> list[tuple[float, float, float, list[float]]]:
        width, height = (room.height, room.width) if turned else room[2:]
        return [
            (size[axis], space, overlap, seams.folds_across(content, axis) if on_folds else [])
            for axis, space in enumerate((width - _LEAD, height - _CAPTION))
        ]

    count, turned = min(
        (math.prod(seams.tile_count(*side) for side in sides(way)), way) for way in (False, True)
    )
    if count > _MOST_TILES:
        message = f"{size} takes over {_MOST_TILES} sheets of {paper_name(settings.paper)} paper"
        raise BadValue(message, "use a larger --paper, or a smaller size", "too-large")
    texts = [area for _, area in seams.small_texts(content)]
    across, down = sides(turned)
    xs = seams.breaks(*across, [(area.x, area.right) for area in texts])
    ys = seams.breaks(*down, [(area.y, area.bottom) for area in texts])
    return _Tiling(cutout, label, overlap, room, xs, ys, turned, on_folds)


class _Tiling(NamedTuple):
    """`room` is what a sheet has for a tile. `xs` and `ys` are the tiles' edges on the piece."""

    cutout: Cutout
    label: str
    overlap: float
    room: Rect
    xs: tuple[float, ...]
    ys: tuple[float, ...]
    turned: bool
    on_folds: bool

    @property
    def columns(self) -> int:
        return len(self.xs) - 1

    @property
    def rows(self) -> int:
        return len(self.ys) - 1

    def _showing(self, row: int, column: int) -> Rect:
        """The part of the piece that the tiles after this one leave uncovered."""
        (left, right), (top, bottom) = self.xs[column : column + 2], self.ys[row : row + 2]
        return Rect(left, top, right - left, bottom - top)

    def tile(self, row: int, column: int) -> Sheet:
        """Its marks lie in the waste or under the next tile, but for two ticks on each joint."""
        content, overlap, room = self.cutout.front, self.overlap, self.room
        whole, showing = Rect(0, 0, *content.size), self._showing(row, column)
        kept = showing.inset(0, -overlap, -overlap, 0).overlap(whole) or showing
        inked = kept.inset(-_LEAD, 0, 0, -_LEAD).overlap(whole) or kept
        x, y = kept.inset(-_CAPTION, 0, 0, -_LEAD).center
        degrees = 90 if self.turned else 0
        matrix = shift(-x, -y).then(turn(degrees)).then(shift(*room.center))
        lines = [(rectangle(kept.grown(_UNDER)), marks.OUTLINE)]
        lines.append((_within(content.cut or (), inked), marks.CUT))
        lines.append((() if self.on_folds else _within(content.folds, inked), marks.FOLD))
        lines.append((tuple(self._ticks(row, column, showing)), _JOIN))
        name = _name(row, column)
        neighbors = [_name(row, column - 1)] * (column > 0) + [_name(row - 1, column)] * (row > 0)
        key = "label.tile" if neighbors else "label.first-tile"
        text = say(key, tile=name, name=self.label, neighbors=listed(neighbors))
        where = matrix.apply(kept.center[0], kept.y - (_CAPTION + _LEAD) / 2)
        labels = [Label(text, *where, max(kept.width, min(room[2:])), 8, degrees)]
        strips = []
        patches = []
        if column + 1 < self.columns:
            strip = Rect(showing.right, kept.y, kept.right - showing.right, showing.height)
            edge = line(strip.x + _UNDER, kept.y, strip.x + _UNDER, kept.bottom)
            strips.append((strip, edge, _name(row, column + 1), 270))
        if row + 1 < self.rows:
            strip = Rect(kept.x, showing.bottom, showing.width, kept.bottom - showing.bottom)
            edge = line(kept.x, strip.y + _UNDER, kept.right, strip.y + _UNDER)
            strips.append((strip, edge, _name(row + 1, column), 0))
        for strip, edge, following, along in strips:
            lines.append((edge, marks.FOLD))
            breadth, length = sorted(strip[2:])
            if breadth >= 4:
                patch = strip.centered(*(min(s - 1, 46 if s == length else 4.5) for s in strip[2:]))
                patches.append(Path(transformed(rectangle(patch, 1), matrix), WHITE))
                note = say("label.overlap", tile=name, next=following)
                labels.append(Label(note, *matrix.apply(*strip.center), length, 8, degrees + along))
        paths = tuple(Path(transformed(part, matrix), stroke=pen) for part, pen in lines if part)
        placement = Placement(content, matrix, rectangle(inked), self.cutout.piece)
        return Sheet(Side((placement,), (*patches, *paths), tuple(labels)))

    def _ticks(self, row: int, column: int, showing: Rect) -> Iterator[Contour]:
        """Across each joint, on both of its tiles: they line up when the tiles are in place."""
        xs = [showing.x] * (column > 0) + [showing.right] * (column + 1 < self.columns)
        ys = [showing.y] * (row > 0) + [showing.bottom] * (row + 1 < self.rows)
        for part in (0.1, 0.9):
            x, y = showing.x + showing.width * part, showing.y + showing.height * part
            yield from (line(joint - _TICK, y, joint + _TICK, y)[0] for joint in xs)
            yield from (line(x, joint - _TICK, x, joint + _TICK)[0] for joint in ys)

    def map(self) -> Sheet:
        size, room, label = self.cutout.front.size, self.room, self.label
        whole, space = Rect(0, 0, *size), room.inset(50, 10, 8, 10)
        scale = min(1, max(space.width, 1) / whole.width, max(space.height, 1) / whole.height)
        picture = space.centered(whole.width * scale, whole.height * scale)
        matrix = onto(whole, picture._replace(y=space.y))
        x, top = room.center[0], room.y
        extent = say("label.map-size", size=size, count=self.columns * self.rows)
        steps = say("label.map-glued" if self.overlap else "label.map-taped").splitlines()
        texts = [(label, 12, 18), (extent, 22, 10)]
        texts += ((text, 29 + 5 * n, 10) for n, text in enumerate(steps))
        labels = [Label(text, x, top + down, room.width, points) for text, down, points in texts]
        paths: list[Path] = []
        for row in range(self.rows):
            for column in range(self.columns):
                cell = matrix.bounds(self._showing(row, column))
                paths += marks.haloed(rectangle(cell), marks.FOLD)
                # The names stand around the picture, where they hide none of it.
                (x, y), type_size = cell.center, min(14, 1.5 * min(cell[2:]))
                if not row:
                    labels.append(Label(_letters(column), x, cell.y - 4, cell.width, type_size))
                if not column:
                    labels.append(Label(str(row + 1), cell.x - 5, y, 10, type_size))
        for fold in transformed(self.cutout.front.folds, matrix) if self.on_folds else ():
            paths += marks.haloed((fold,), _BOARD_FOLD)
            x, y = fold.segments[0]
            is_upright = x == fold.start[0]
            where = (x, y + 4) if is_upright else (x + 4, y)
            labels.append(Label(say("label.fold"), *where, 30, 10, 0 if is_upright else 90))
        placement = Placement(self.cutout.front, matrix, rectangle(whole), self.cutout.piece)
        return Sheet(Side((placement,), tuple(paths), tuple(labels)))


def _name(row: int, column: int) -> str:
    """2B, and not B2: the letter first would read as a paper size."""
    return f"{row + 1}{_letters(column)}"


def _letters(column: int) -> str:
    letters = ""
    while column >= 0:
        letters, column = chr(65 + column % 26) + letters, column // 26 - 1
    return letters


def _within(outline: Outline, window: Rect) -> Outline:
    """The parts of the outline that lie in the window."""
    parts: list[Contour] = []
    for contour in outline:
        points = contour.points(24)
        for (x1, y1), (x2, y2) in pairwise(points + points[:1] * contour.closed):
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
                ends = [(x1 + (x2 - x1) * share, y1 + (y2 - y1) * share) for share in (start, end)]
                parts += line(*ends[0], *ends[1])
    return tuple(parts)
