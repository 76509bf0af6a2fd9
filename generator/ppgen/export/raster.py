"""Pages to PNG files, on every core that memory allows."""

import io
from collections.abc import Generator, Iterator, Sequence
from typing import NamedTuple

from ppgen.export.png_bands import png_of_bands
from ppgen.model import limits, workers
from ppgen.model.face import Item, Path
from ppgen.model.geometry import Outline, Rect, rectangle
from ppgen.model.page import Page
from ppgen.model.paint import BLACK, WHITE
from ppgen.model.picture import Bitmap, Picture
from ppgen.model.problems import error, quoted
from ppgen.model.units import INCH
from ppgen.model.workers import in_order, processes_for, processes_within
from ppgen.render.pdf import pdf_bytes
from ppgen.render.png import page_band, page_bitmap, pdf_bitmaps
from ppgen.render.weight import HEAVY, pictures_in, stored_bytes, weight_of

_PIXELS_A_SECOND = 40_000_000
_BATCH_PIXELS = 20_000_000
_BATCH_PAGES = 100
_BATCH_BYTES = 5_000_000  # of pictures, as they are stored
_DECODED_A_SECOND = 300_000_000  # bytes
_COMPRESSION = 3


class PngPage(NamedTuple):
    """A page to draw as the PNG file `name`. It is transparent outside `mask`.

    A page with no mask may have `bands`: its items again, sorted into stripes of one height, from
    the top down. Each stripe is a whole number of pixels, and no item paints outside its own.
    """

    name: str
    page: Page
    dpi: float
    mask: Outline | None = None
    bands: tuple[tuple[Item, ...], ...] = ()

    @property
    def pixels(self) -> float:
        return self.page.size.width * self.page.size.height * (self.dpi / INCH) ** 2


class _Batch(NamedTuple):
    """In `pdf`, a raster's mask is the page after it."""

    pdf: bytes
    rasters: list[tuple[float, bool]]  # the dpi of each, and whether it has a mask


def pngs(rasters: Sequence[PngPage]) -> Generator[bytes, None, None]:
    """The files, in order. Raises InputError if one would be too large."""
    for raster in rasters:
        if raster.pixels > limits.IMAGE_PIXELS:
            message = (
                f"{quoted(raster.name, 100)} at {raster.dpi:g} dpi is over the limit of "
                f"{limits.IMAGE_PIXELS // 1_000_000} megapixels"
            )
            hint = "lower --dpi, or export the other components with --only"
            raise error("limit-exceeded", message, None, hint)
    pictures = [pictures_in(raster.page.items) for raster in rasters]
    groups = list(_grouped(rasters, pictures))
    costs = [(r.pixels, weight_of(own)) for r, own in zip(rasters, pictures, strict=True)]
    seconds = sum(
        pixels / _PIXELS_A_SECOND + weight / _DECODED_A_SECOND for pixels, weight in costs
    )
    # A page drawn by bands counts whole too, so that more such pages bring no more memory.
    memory = max((7 * pixels + min(weight, HEAVY) for pixels, weight in costs), default=0)
    processes = min(processes_for(seconds), processes_within(memory), len(groups))
    if workers.can_fork():  # a fork has the pages already, and can make its own PDFs
        made = in_order(lambda n: _encoded(_task(groups[n])), range(len(groups)), processes)
    else:
        made = in_order(_encoded, map(_task, groups), processes)
    for files in made:
        while files:
            yield files.pop(0)  # so that it is not held while the next is drawn


def _grouped(
    rasters: Sequence[PngPage], pictures: Sequence[dict[str, Picture]]
) -> Iterator[list[PngPage] | PngPage]:
    """A page whose pictures are too much for one PDF comes alone."""
    group: list[PngPage] = []
    pixels, lengths = 0.0, dict[str, int]()
    for raster, own in zip(rasters, pictures, strict=True):
        is_heavy = weight_of(own) > HEAVY
        added = {
            digest: stored_bytes(each) for digest, each in own.items() if digest not in lengths
        }
        is_full = pixels + raster.pixels > _BATCH_PIXELS or len(group) == _BATCH_PAGES
        is_large = added and sum(lengths.values()) + sum(added.values()) > _BATCH_BYTES
        if group and (is_heavy or is_full or is_large):
            yield group
            group, pixels, lengths = [], 0, {}
        if is_heavy:
            yield raster
        else:
            group.append(raster)
            pixels += raster.pixels
            lengths |= {digest: stored_bytes(each) for digest, each in own.items()}
    if group:
        yield group


def _pages(raster: PngPage) -> list[Page]:
    """Its own, and its mask's."""
    if not raster.mask:
        return [raster.page]
    outside = Path(rectangle(Rect(0, 0, *raster.page.size).grown(1)), BLACK)
    return [raster.page, Page(raster.page.size, (outside, Path(raster.mask, WHITE)))]


def _task(group: list[PngPage] | PngPage) -> _Batch | PngPage:
    if isinstance(group, PngPage):
        return group
    pages = [page for raster in group for page in _pages(raster)]
    return _Batch(pdf_bytes(pages), [(raster.dpi, bool(raster.mask)) for raster in group])


def _encoded(task: _Batch | PngPage) -> list[bytes]:
    if isinstance(task, PngPage):
        if task.bands:
            return [_png_by_bands(task)]
        return [_png(task.dpi, *(page_bitmap(page, task.dpi) for page in _pages(task)))]
    files, page = [], 0
    for dpi, masked in task.rasters:
        files.append(_png(dpi, *pdf_bitmaps(task.pdf, dpi, range(page, page + 1 + masked))))
        page += 1 + masked
    return files


def _png(dpi: float, bitmap: Bitmap, mask: Bitmap | None = None) -> bytes:
    if mask:
        bitmap.putalpha(mask.getchannel(0))
    bitmap.save(file := io.BytesIO(), "PNG", dpi=(dpi, dpi), compress_level=_COMPRESSION)
    return file.getvalue()


def _png_by_bands(raster: PngPage) -> bytes:
    """Only one band's pixels are in memory at a time."""
    size, dpi = raster.page.size, raster.dpi
    width, height = (round(side * dpi / INCH) for side in size)
    each = height // len(raster.bands)
    bands = (
        page_band(Page(size, items), dpi, (width, height), range(n * each, (n + 1) * each))
        for n, items in enumerate(raster.bands)
    )
    return png_of_bands(bands, (width, height), dpi, _COMPRESSION)
