"""Several components on as few sheets as straight cuts allow.

Pieces that are cut alike run on in one grid. Then sheets that are partly empty become bands of one
sheet, which a cut across it separates. Nothing is shared unless that saves a sheet.
"""

import math
from collections.abc import Hashable, Iterator, Sequence
from typing import NamedTuple

from ppgen.impose import marks
from ppgen.impose.cards import CutSpec, impose_cards, sheet_capacity
from ppgen.impose.nesting import nested_sheets
from ppgen.impose.settings import PrintSettings
from ppgen.impose.sheet import Assembly, Cutout, Imposition, Placement, Sheet, Side
from ppgen.model.face import Path
from ppgen.model.geometry import Matrix, Rect, bounds, line, shift, transformed, union

_BETWEEN = 2.0  # one band's marks and the next's


class Lot(NamedTuple):
    """A component as imposed alone. One with no `cutouts` shares nothing."""

    imposition: Imposition
    cutouts: Sequence[Cutout] = ()
    spec: CutSpec = CutSpec()
    hidden: bool = False


class Shared(NamedTuple):
    """A `banded` sheet is first cut apart between its components."""

    sheet: Sheet
    assembly: Assembly
    banded: bool = False


class _Band(NamedTuple):
    """All that is printed on a sheet, but for its label and its center fold."""

    position: int
    sheet: Sheet
    top: float
    height: float
    fold: tuple[Path, ...]


def share_sheets(lots: Sequence[Lot], settings: PrintSettings) -> list[Shared]:
    """Lots keep their order, except that one which joins another follows it."""
    sheets: list[Shared] = []
    bands = []
    for lot in _pooled(lots, settings):
        own, assembly = lot.imposition.sheets, lot.imposition.assembly
        outlines = {cutout.front.cut for cutout in lot.cutouts} if assembly == "net" else ()
        if len(outlines) == 1 and len(own) > 1 and own[0].back is None:
            own = min(own, tuple(nested_sheets(lot.cutouts, settings)) or own, key=len)
        sheets += (Shared(sheet, assembly) for sheet in own)
        can_move = lot.cutouts and not lot.spec.to_edge and lot.spec.cutter == "hand"
        if can_move and assembly in ("cut", "net", "fold"):
            last = _folded_down(lot, settings) if assembly == "fold" else own[-1]
            bands += [_band(len(sheets) - 1, last, settings)] if last else []
    spent = set()
    for group in _stacked(bands, settings):
        if len(group) > 1:
            first, *rest = (band.position for band in group)
            sheets[first] = _banded(group, settings)
            spent.update(rest)
    return [sheet for position, sheet in enumerate(sheets) if position not in spent]


def _kind(lot: Lot, settings: PrintSettings) -> Hashable:
    """Lots of one kind have the same grid and the same marks."""
    face, spec, assembly = lot.cutouts[0].front, lot.spec, lot.imposition.assembly
    shape = spec.shaped and (face.cut, face.folds)
    return face.size, face.bleed, shape, spec.to_edge, settings.marks or spec.marks, assembly


def _pooled(lots: Sequence[Lot], settings: PrintSettings) -> Iterator[Lot]:
    kinds: dict[Hashable, list[int]] = {}
    for index, lot in enumerate(lots):
        if lot.cutouts:
            kinds.setdefault(_kind(lot, settings), []).append(index)
    pools: dict[int, list[int]] = {}
    for kind in kinds.values():
        pool = _pool(lots, kind, settings)
        pools |= dict.fromkeys(pool, pool)
    for index, lot in enumerate(lots):
        if index not in pools:
            yield lot
        elif index == pools[index][0]:
            cutouts = [cutout for member in pools[index] for cutout in lots[member].cutouts]
            yield Lot(impose_cards(cutouts, lot.spec, settings), cutouts, lot.spec)


def _pool(lots: Sequence[Lot], kind: Sequence[int], settings: PrintSettings) -> list[int]:
    """Those of a kind that save paper by running on.

    Hidden decks are the first to stay apart, as a drifting neighbor could show on their backs.
    """
    imposition, cutouts, spec, _ = lots[kind[0]]
    capacity = sheet_capacity(cutouts[0].front, spec, settings, imposition.assembly == "fold")
    total, apart = sum(len(lots[index].cutouts) for index in kind), set()
    for index in sorted(kind, key=lambda index: not lots[index].hidden):
        own = len(lots[index].cutouts)
        alone, rest, together = (math.ceil(n / capacity) for n in (own, total - own, total))
        if alone + rest == together:
            total -= own
            apart.add(index)
    return [index for index in kind if index not in apart]


def _folded_down(lot: Lot, settings: PrintSettings) -> Sheet | None:
    """The lot's last sheet, folded down its length so that its pieces can move up and down."""
    capacity = sheet_capacity(lot.cutouts[0].front, lot.spec, settings, True)
    rest = lot.cutouts[(len(lot.cutouts) - 1) // capacity * capacity :]
    sheets, _ = impose_cards(rest, lot.spec._replace(folds_down=True), settings)
    return sheets[0] if len(sheets) == 1 and any(c.back for c in rest) else None


def _band(position: int, sheet: Sheet, settings: PrintSettings) -> _Band:
    middle = Rect(settings.paper.width / 2, 0, 0, settings.paper.height)
    fold = tuple(
        mark
        for mark in sheet.front.marks
        if bounds(mark.outline).contains(middle) and not bounds(mark.outline).width
    )
    areas = [placed.matrix.bounds(bounds(placed.clip)) for placed in sheet.front.placements]
    area = union(areas + [bounds(mark.outline) for mark in sheet.front.marks if mark not in fold])
    return _Band(position, sheet, area.y, area.height, fold)


def _room(settings: PrintSettings) -> Rect:
    return Rect(0, 0, *settings.paper).grown(-max(settings.margin, marks.LOST))


def _stacked(bands: Sequence[_Band], settings: PrintSettings) -> list[list[_Band]]:
    """The tallest first, each on the first sheet that has room for it."""
    groups: list[list[_Band]] = []
    for band in sorted(bands, key=lambda band: -round(band.height, 3)):
        for group in groups:
            used = sum(other.height + _BETWEEN for other in group)
            if group[0].fold == band.fold and used + band.height <= _room(settings).height:
                group.append(band)
                break
        else:
            groups.append([band])
    return [sorted(group, key=lambda band: band.position) for group in groups]


def _banded(bands: Sequence[_Band], settings: PrintSettings) -> Shared:
    flip, y = settings.flip.then(settings.correction), _room(settings).y
    fronts: list[Placement] = []
    backs: list[Placement] = []
    paths = list(bands[0].fold)
    for band in bands:
        (front, back), down = band.sheet, shift(0, y - band.top)
        if fronts:
            between = y - _BETWEEN / 2
            paths.append(Path(line(0, between, settings.paper.width, between), stroke=marks.CUT))
        fronts += _moved(front, down)
        backs += _moved(back or Side(), flip.inverse().then(down).then(flip))
        own = (mark for mark in front.marks if mark not in band.fold)
        paths += (mark._replace(outline=transformed(mark.outline, down)) for mark in own)
        y += band.height + _BETWEEN
    sheet = Sheet(Side(tuple(fronts), tuple(paths)), Side(tuple(backs)) if backs else None)
    return Shared(sheet, "fold" if bands[0].fold else "cut", banded=True)


def _moved(side: Side, matrix: Matrix) -> list[Placement]:
    return [placed._replace(matrix=placed.matrix.then(matrix)) for placed in side.placements]
