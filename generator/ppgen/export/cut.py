"""`--to cut`: for each printed sheet, where to cut and fold it, as seen on its front."""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import pairwise

from ppgen.export.drawings import Drawing, dxf_bytes, svg_bytes
from ppgen.export.request import File, Request
from ppgen.impose import marks
from ppgen.impose.booklet import spread_grid
from ppgen.impose.sheet import Placement, Side
from ppgen.model import geometry
from ppgen.model.geometry import Contour, Outline, Point, Rect, Segment
from ppgen.model.units import Size
from ppgen.pipeline.plan import Section, plan_printing

_NEAR = 0.01
_BOOKLETS = ("two-up", "four-up", "pouches")


def files(request: Request) -> Iterator[File]:
    sections = plan_printing(request.job).sections
    request.job.problems.raise_if_failed()
    for section in sections:
        component, sheets = section.component, section.imposition.sheets
        if section.imposition.assembly == "tiles":
            request.skip(component, "its tiles are trimmed one by one, then joined")
            continue
        if section.cutter == "precut":
            request.skip(component, "its stock is cut already")
            continue
        if request.job.settings.silhouette and section.cutter == "hand":
            request.skip(component, "its sheets have no registration marks")
            continue
        drawings = dict(_drawings(section, request.job.settings.paper))
        if not drawings:
            request.skip(component, "it fills whole sheets, so there is nothing to cut")
        for number, drawing in drawings.items():
            sheet = f"/sheet-{number:0{max(2, len(str(len(sheets))))}}"
            yield request.file(component, f"{sheet}.svg", svg_bytes(drawing))
            yield request.file(component, f"{sheet}.dxf", dxf_bytes(drawing))


def _drawings(section: Section, paper: Size) -> Iterator[tuple[int, Drawing]]:
    assembly = section.imposition.assembly
    for number, sheet in enumerate(section.imposition.sheets, 1):
        if assembly == "glue" and number % 2 == 0:  # backs, which are glued behind the sheet before
            continue
        if assembly in _BOOKLETS:
            cuts, folds = _spreads(section, sheet.front, paper)
        else:
            cuts, folds = _pieces(sheet.front, assembly == "fold")
        if (cuts := _without_repeats(cuts, paper)) or folds:
            yield number, Drawing(paper, cuts, folds)


def _pieces(side: Side, is_folded: bool) -> tuple[Outline, Outline]:
    """A sheet that is folded first is cut through both halves, so only the fronts are drawn."""
    placements = side.placements
    folds = [c for p in placements for c in geometry.transformed(p.content.folds, p.matrix)]
    if is_folded:
        (crease,) = (c for mark in side.marks if mark.stroke == marks.FOLD for c in mark.outline)
        half = Rect(0, 0, *crease.segments[0])  # the crease ends at the corner of the fronts' half
        placements = tuple(p for p in placements if half.contains(_center(p)))
        folds.append(crease)
    cuts = (
        geometry.transformed(content.cut or geometry.rectangle(Rect(0, 0, *content.size)), matrix)
        for content, matrix, *_ in placements
    )
    return tuple(contour for cut in cuts for contour in cut), tuple(folds)


def _spreads(section: Section, side: Side, paper: Size) -> tuple[Outline, Outline]:
    """A booklet is cut into pairs of pages. Blank pairs count too, except among pouches."""
    grid = spread_grid(section.pieces[0].front.size, paper)
    spine = geometry.line(grid.size.width / 2, 0, grid.size.width / 2, grid.size.height)
    cells = [
        cell
        for cell in range(grid.capacity)
        if section.imposition.assembly != "pouches"
        or any(grid.cell(cell).contains(_center(page)) for page in side.placements)
    ]
    return (
        tuple(geometry.rectangle(grid.cell(cell))[0] for cell in cells),
        tuple(geometry.transformed(spine, grid.matrix(cell))[0] for cell in cells),
    )


def _center(placement: Placement) -> Rect:
    return Rect(*placement.matrix.apply(*Rect(0, 0, *placement.content.size).center), 0, 0)


def _without_repeats(cuts: Outline, paper: Size) -> Outline:
    """No stretch is cut twice, nor the paper's own edge. What touches nothing stays closed."""
    edges = [[_rounded(*edge) for edge in _straight_edges(contour)] for contour in cuts]
    uses = Counter(edge for own in edges for edge in own)
    apart, lines = [], set()
    for contour, own in zip(cuts, edges, strict=True):
        if not any(uses[edge] > 1 or _on_border(edge, paper) for edge in own):
            apart.append(contour)
            continue
        lines |= {edge for edge in own if not _on_border(edge, paper)}
        apart += (
            Contour(start, (segment,), False)
            for start, segment in _segments(contour)
            if len(segment) > 2
        )
    return (*apart, *_joined(lines))


def _segments(contour: Contour) -> Iterator[tuple[Point, Segment]]:
    """Each segment with the point that it starts from; the closing line too."""
    segments = (contour.start, *contour.segments, *[contour.start] * contour.closed)
    for before, segment in pairwise(segments):
        yield (before[-2], before[-1]), segment


def _straight_edges(contour: Contour) -> Iterator[tuple[Point, Point]]:
    for start, segment in _segments(contour):
        if len(segment) == 2 and abs(start[0] - segment[0]) + abs(start[1] - segment[1]) > _NEAR:
            yield start, (segment[0], segment[1])


def _rounded(start: Point, end: Point) -> tuple[Point, Point]:
    """The same for an edge drawn either way. The nudge keeps round lengths off the ties."""
    first, last = sorted((round(x + 1e-7, 3), round(y + 1e-7, 3)) for x, y in (start, end))
    return first, last


def _on_border(edge: tuple[Point, Point], paper: Size) -> bool:
    return any(
        all(abs(point[axis] - border) < _NEAR for point in edge)
        for axis in (0, 1)
        for border in (0, paper[axis])
    )


def _joined(edges: Iterable[tuple[Point, Point]]) -> Iterator[Contour]:
    """Edges that continue one another, across or down the sheet, become one stroke."""
    strokes: dict[tuple[Point, object], Point] = {}  # from where each ends and its direction
    for start, end in sorted(edges):
        way = "down" if start[0] == end[0] else "across" if start[1] == end[1] else (start, end)
        strokes[end, way] = strokes.pop((start, way), start)
    for (end, _), start in strokes.items():
        yield Contour(start, (end,), False)
