"""`ppgen impose poster`"""

from collections.abc import Sequence
from typing import Unpack

from ppgen.commands.impose.advice import how_to_join
from ppgen.commands.impose.job import Imposed, OutsideJob
from ppgen.impose.sheet import Cutout, Printable, Sheet
from ppgen.impose.tiles import OVERLAP, impose_tiles
from ppgen.model.problems import BadValue, error, plural
from ppgen.model.units import Size, millimeters
from ppgen.outside import framing
from ppgen.outside.framing import Part, Trim
from ppgen.pipeline.options import Options, StrPath
from ppgen.read.pdf.model import Original


def poster(
    files: Sequence[StrPath],
    output: StrPath | None = None,
    pages: str | None = None,
    trim: Trim | None = None,
    size: Size | None = None,
    overlap: float = OVERLAP,
    **options: Unpack[Options],
) -> Imposed:
    """Each page or image on tiles, as large as fits `size` either way up. Raises InputError."""
    job = OutsideJob(files, output, pages, options)
    most = (job.settings.paper.width - 2 * job.settings.margin) / 3
    if not 0 <= overlap <= most:
        message = f"an overlap of {millimeters(overlap)} mm does not suit this paper"
        raise error("bad-value", message, None, f"use 0 to {int(most)} mm")
    sheets: list[Sheet] = []
    made, joined = plural(len(job.originals), "poster"), False
    for original in job.originals:
        with job.problems.collecting(original.place):
            whole = _poster(job, original, trim, size)
            label = original.path.stem
            label += f" {original.number}" if original.number and len(job.originals) > 1 else ""
            key, *tiles = impose_tiles(Cutout(whole), label, job.settings, overlap).sheets
            sheets += [key, *tiles] if len(tiles) > 1 else tiles
            joined = joined or len(tiles) > 1
            made += f" of {whole.size}" if len(job.originals) == 1 else ""
    return job.finish("poster", made, sheets, how_to_join(joined, overlap))


def _poster(job: OutsideJob, original: Original, trim: Trim | None, size: Size | None) -> Printable:
    area, scale = framing.trimmed(original, trim), 1.0
    if size:
        scale = max(framing.scale_within(area, size), framing.scale_within(area, size.turned()))
    elif not original.measured:
        hint = "give the size to print it at, such as --size 500x500 or --size a2"
        raise BadValue("the image states no size", hint, "unknown-size")
    printed = Size(area.width * scale, area.height * scale)
    if size and not (framing.same_size(printed, size) or framing.same_size(printed, size.turned())):
        message = f"its shape is not that of {size}, so it prints at {printed}"
        hint = "to fill the size, crop the picture to its shape"
        job.warn("wrong-shape", message, original, hint)
    elif original.measured and not framing.same_size(printed, framing.size_of(area)):
        message = f"{framing.size_of(area)} is scaled to {framing.percent(scale)}"
        job.note("scaled", message, original)
    return job.printable(original, printed, [Part(framing.centered(area, printed, scale), area)])
