"""`--to cricut`: pictures for Print Then Cut, which adds its own marks and cuts round the ink."""

from collections.abc import Iterator, Sequence

from ppgen.export.images import png_files
from ppgen.export.raster import PngPage
from ppgen.export.request import File, Request
from ppgen.game.game_keys import NETS
from ppgen.impose.grid import Grid, best_grid
from ppgen.model.face import Face, Group
from ppgen.model.geometry import Rect, bounds, rectangle, shift, transformed
from ppgen.model.page import Page
from ppgen.model.problems import error
from ppgen.model.units import INCH, PAPERS, Size, paper_name

_DPI = 300
_MOST = {PAPERS["letter"]: (7.44, 9.94), PAPERS["a4"]: (7.2, 10.62)}  # inches; second-hand
_GUTTER = 3.0  # for the bleed that Design Space adds


def files(request: Request) -> Iterator[File]:
    paper = request.job.settings.paper
    if paper not in _MOST:
        message = f"the size that Cricut takes on {paper_name(paper)} paper is not known"
        raise error("bad-value", message, None, "use --paper letter or --paper a4")
    width, height = _MOST[paper]
    room, rasters = Rect(0, 0, width * INCH, height * INCH), []
    for component, pieces in request.decks.items():
        grid = best_grid(pieces[0].front.size, room, _GUTTER)
        if component.rules or component.shape in NETS:
            request.skip(component, "a picture cannot hold its folds", "--to cut takes it")
            continue
        if not grid.capacity:
            request.skip(component, f"it is larger than {width:g} × {height:g} in")
            continue
        fronts = [piece.front for piece in pieces for _ in range(piece.copies)]
        backs = [piece.back for piece in pieces for _ in range(piece.copies) if piece.back]
        for side, faces in (("fronts", fronts), ("backs", backs)):
            for number, first in enumerate(range(0, len(faces), grid.capacity), 1):
                stem = f"{request.stem(component)}/{side}-{number:02}"
                batch = faces[first : first + grid.capacity]
                rasters.append((component.name, _picture(stem, batch, grid, request.dpi or _DPI)))
    message = f"the limit of {width:g} × {height:g} in is second-hand, and older machines take less"
    request.job.problems.note("unconfirmed", message, None, "never shrink a picture to fit")
    return png_files(request, rasters)


def _picture(stem: str, faces: Sequence[Face], grid: Grid, dpi: float) -> PngPage:
    """With no clear border, as Design Space crops that away before it is given the size."""
    cuts = [c for n, face in enumerate(faces) for c in transformed(face.outline, grid.matrix(n))]
    area = bounds(tuple(cuts))
    move = shift(-area.x, -area.y)
    items = tuple(
        Group(face.items, grid.matrix(n).then(move), rectangle(face.trim.grown(_GUTTER / 2)))
        for n, face in enumerate(faces)
    )
    name = f"{stem}-{area.width / INCH:.3f}x{area.height / INCH:.3f}in.png"
    return PngPage(name, Page(Size(*area[2:]), items), dpi, transformed(tuple(cuts), move))
