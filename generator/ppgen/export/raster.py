"""Pages to PNG files, on every core. Workers are handed PDF bytes, and nothing of the game."""

import io
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from ppgen.model import limits
from ppgen.model.face import Path
from ppgen.model.geometry import Outline, Rect, rectangle
from ppgen.model.page import Page
from ppgen.model.paint import BLACK, WHITE
from ppgen.model.problems import error, quoted
from ppgen.model.units import INCH
from ppgen.model.workers import in_order, processes_for
from ppgen.render.pdf import pdf_bytes
from ppgen.render.png import pdf_bitmaps

_PIXELS_A_SECOND = 40_000_000
_BATCH_PIXELS = 20_000_000
_BATCH_PAGES = 100


class PngPage(NamedTuple):
    """A page to draw as the PNG file `name`. It is transparent outside `mask`."""

    name: str
    page: Page
    dpi: float
    mask: Outline | None = None

    @property
    def pixels(self) -> float:
        return self.page.size.width * self.page.size.height * (self.dpi / INCH) ** 2


class _Batch(NamedTuple):
    """In `pdf`, a raster's mask is the page after it."""

    pdf: bytes
    rasters: list[tuple[float, bool]]  # the dpi of each, and whether it has a mask


def pngs(rasters: Sequence[PngPage]) -> Iterator[bytes]:
    """The files, in order. Raises InputError if one would be too large."""
    for raster in rasters:
        if raster.pixels > limits.IMAGE_PIXELS:
            message = (
                f"{quoted(raster.name, 100)} at {raster.dpi:g} dpi is over the limit of "
                f"{limits.IMAGE_PIXELS // 1_000_000} megapixels"
            )
            hint = "lower --dpi, or export the other components with --only"
            raise error("limit-exceeded", message, None, hint)
    groups = list(_grouped(rasters))
    processes = min(processes_for(sum(r.pixels for r in rasters) / _PIXELS_A_SECOND), len(groups))
    for files in in_order(_encoded, map(_batch, groups), processes):
        yield from files


def _grouped(rasters: Iterable[PngPage]) -> Iterator[list[PngPage]]:
    group: list[PngPage] = []
    pixels = 0.0
    for raster in rasters:
        if group and (pixels + raster.pixels > _BATCH_PIXELS or len(group) == _BATCH_PAGES):
            yield group
            group, pixels = [], 0
        group.append(raster)
        pixels += raster.pixels
    if group:
        yield group


def _batch(rasters: Sequence[PngPage]) -> _Batch:
    pages = []
    for raster in rasters:
        pages.append(raster.page)
        if raster.mask:
            outside = Path(rectangle(Rect(0, 0, *raster.page.size).grown(1)), BLACK)
            pages.append(Page(raster.page.size, (outside, Path(raster.mask, WHITE))))
    return _Batch(pdf_bytes(pages), [(raster.dpi, bool(raster.mask)) for raster in rasters])


def _encoded(batch: _Batch) -> list[bytes]:
    files, page = [], 0
    for dpi, masked in batch.rasters:
        bitmap, *masks = pdf_bitmaps(batch.pdf, dpi, range(page, page + 1 + masked))
        for mask in masks:
            bitmap.putalpha(mask.getchannel(0))
        file = io.BytesIO()
        bitmap.save(file, "PNG", dpi=(dpi, dpi), compress_level=3)
        files.append(file.getvalue())
        page += 1 + masked
    return files
