"""Round corners, mirrored into the bleed, would leave a white star. These patches cover it."""

import math

from ppgen.model.face import Path
from ppgen.model.geometry import Matrix, Point, Rect, polygon, transformed
from ppgen.model.paint import Color
from ppgen.model.units import INCH, Size
from ppgen.outside.framing import Part
from ppgen.outside.sources import Sources
from ppgen.read.pdf.model import Original

_STEP = 0.15  # a pixel, on the card
_RADII = 1.0, 8.0
_LAP = 0.35  # over the pale rim of the curve


def corner_patches(
    job: Sources, original: Original, part: Part, size: Size, bleed: float
) -> tuple[Path, ...]:
    """One for each corner in the color of the edge beside it, if all four are round."""
    bitmap = job.bitmap(original, INCH / _STEP * part.matrix.scale)
    to_pixels = part.matrix.inverse().then(
        Matrix(bitmap.width / original.size.width, 0, 0, bitmap.height / original.size.height)
    )

    def color(corner: Matrix, x: float, y: float) -> Color:
        x, y = corner.then(to_pixels).apply(x, y)
        at = min(max(int(x), 0), bitmap.width - 1), min(max(int(y), 0), bitmap.height - 1)
        red, green, blue = bitmap.crop((*at, at[0] + 1, at[1] + 1)).tobytes()
        return Color(red / 255, green / 255, blue / 255)

    def is_paper(corner: Matrix, x: float, y: float) -> bool:
        return min(color(corner, x, y)[:3]) > 0.92

    patches = []
    for x, y in Rect(0, 0, *size).corners:
        corner = Matrix(-1 if x else 1, 0, 0, -1 if y else 1, x, y)
        steps = (n * _STEP / 2 for n in range(3, 40))
        depth = next((d for d in steps if not is_paper(corner, d, d)), math.inf)
        radius = depth / (1 - math.sqrt(0.5))
        if not _RADII[0] <= radius <= _RADII[1] or any(
            is_paper(corner, *at) for at in ((radius + 1, 0.5), (0.5, radius + 1))
        ):
            return ()
        outline = transformed(polygon(_beyond_curve(radius + _LAP, bleed)), corner)
        patches.append(Path(outline, color(corner, depth + _LAP, depth + _LAP)))
    return tuple(patches)


def _beyond_curve(radius: float, bleed: float) -> list[Point]:
    angles = (n * math.pi / 24 for n in range(13))
    reach = radius + _LAP
    curve = [(reach - radius * math.sin(a), reach - radius * math.cos(a)) for a in angles]
    return [(-bleed, -bleed), (reach, -bleed), *curve, (-bleed, reach)]
