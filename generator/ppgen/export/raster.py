"""Pages to PNG files, on every core. Workers are handed PDF bytes, and nothing of the game."""

import io
import multiprocessing
import os
import signal
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from multiprocessing import resource_tracker
from multiprocessing.connection import Connection
from typing import NamedTuple

from ppgen.model import limits
from ppgen.model.face import Path
from ppgen.model.geometry import Outline, Rect, rectangle
from ppgen.model.page import Page
from ppgen.model.paint import BLACK, WHITE
from ppgen.model.problems import error, quoted
from ppgen.model.units import INCH
from ppgen.render.pdf import pdf_bytes
from ppgen.render.png import pdf_bitmaps

_BATCH_PIXELS = 20_000_000  # about half a second's work
_BATCH_PAGES = 100
_IN_PROCESS_BATCHES = 2  # less work than starting the workers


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
    workers = min(_cores(), len(groups))
    batches = map(_batch, groups)
    if workers < 2 or len(groups) <= _IN_PROCESS_BATCHES:
        for batch in batches:
            yield from _encoded(batch)
    else:
        yield from _in_parallel(batches, workers)


def _cores() -> int:
    affinity = getattr(os, "sched_getaffinity", None)
    return len(affinity(0)) if affinity else os.cpu_count() or 1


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


def _in_parallel(batches: Iterator[_Batch], workers: int) -> Iterator[bytes]:
    """Workers take turns, one batch each at a time, so memory does not grow with the deck.

    There are no threads or locks: with those, an ill-timed Ctrl-C leaves a pool deadlocked.
    """
    # Spawned on every system: a fork would copy the whole game, and PDFium's state with it.
    context = multiprocessing.get_context("spawn")
    busy: deque[Connection] = deque()
    try:
        with ExitStack() as stack:
            for _ in range(workers):
                ours, theirs = context.Pipe()
                process = context.Process(target=_work, args=(theirs,), daemon=True)
                with _interrupts_held(), theirs:
                    process.start()
                    stack.enter_context(ours)
                    stack.callback(process.join)
                    stack.callback(process.terminate)
                busy.append(ours)
            for worker in busy:
                worker.send(next(batches))
            while busy:
                worker, batch = busy.popleft(), next(batches, None)
                files = worker.recv()
                if batch:
                    worker.send(batch)
                    busy.append(worker)
                yield from files
    except (EOFError, OSError):
        message = "a process that was drawing pictures stopped; earlier output is unchanged"
        raise error("render-failed", message, None, "if memory ran out, lower --dpi") from None


@contextmanager
def _interrupts_held() -> Iterator[None]:
    """Puts off Ctrl-C. A worker started meanwhile inherits that, so it starts undisturbed."""
    if not hasattr(signal, "pthread_sigmask"):
        yield
        return
    resource_tracker.ensure_running()  # or starting it would lift the hold
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _work(parent: Connection) -> None:
    """Ends when the parent does. Ctrl-C, and reporting a failure, are the parent's business."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    with suppress(EOFError, OSError, MemoryError):
        while True:
            parent.send(_encoded(parent.recv()))
