"""Where an original lies in the piece that is made of it. Pure geometry."""

from typing import Literal, NamedTuple

from ppgen.model.geometry import Matrix, Rect, shift, turn
from ppgen.model.problems import error
from ppgen.model.units import Size, millimeters
from ppgen.read.pdf.model import Original

# What to cut off each edge: millimeters, or all that lies outside the TrimBox.
Trim = float | Literal["box"]
# Lengths this close are the same: PDFs round to points, and images to pixels.
SLACK = 0.5
# An edge's outermost pixels are often pale, and a joint that only abuts shows as a hairline.
_SEAM = 0.2


class Part(NamedTuple):
    """The area `clip` of an original, which `matrix` takes to the piece."""

    matrix: Matrix
    clip: Rect


def trimmed(original: Original, trim: Trim | None) -> Rect:
    """The finished page within the original. Raises InputError if nothing is left."""
    if trim == "box":
        return original.trim or original.whole
    area = original.whole.grown(-(trim or 0))
    if min(area.width, area.height) < 1:
        message = f"nothing is left of {original.size} with {millimeters(trim or 0)} mm trimmed off"
        raise error("bad-value", message, original.place, "--trim is the bleed on one edge, in mm")
    return area


def centered(area: Rect, size: Size, scale: float = 1, degrees: float = 0) -> Matrix:
    """Takes the middle of the area to the middle of a piece."""
    x, y = area.center
    scaled = shift(-x, -y).then(Matrix(scale, 0, 0, scale)).then(turn(degrees))
    return scaled.then(shift(size.width / 2, size.height / 2))


def scale_within(area: Rect, room: Size) -> float:
    return min(room.width / area.width, room.height / area.height)


def size_of(area: Rect) -> Size:
    return Size(area.width, area.height)


def same_size(one: Size, other: Size) -> bool:
    return all(abs(a - b) <= SLACK for a, b in zip(one, other, strict=True))


def percent(scale: float) -> str:
    return f"{scale:.1%}" if 0.99 < scale < 1.01 else f"{scale:.0%}"


def mirrored_edges(part: Part, wanted: Rect) -> list[Part]:
    """Reflections of the part in its edges and corners, as far as they are needed to fill `wanted`.

    They go under the part itself.
    """
    inner = part.clip.grown(-_SEAM / part.matrix.scale)
    needed = part.matrix.inverse().bounds(wanted)
    reflections = []
    for across, x in ((-1, 2 * inner.x), (1, 0.0), (-1, 2 * inner.right)):
        for down, y in ((-1, 2 * inner.y), (1, 0.0), (-1, 2 * inner.bottom)):
            mirror = Matrix(across, 0, 0, down, x, y)
            wide, high = part.clip if across > 0 else inner, part.clip if down > 0 else inner
            source = Rect(wide.x, high.y, wide.width, high.height)
            shown = mirror.bounds(source).overlap(needed)
            if shown and not part.clip.contains(shown, slack=0.02):
                reflections.append(Part(mirror.then(part.matrix), mirror.bounds(shown)))
    return reflections
