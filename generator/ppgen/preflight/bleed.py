"""Finds ink that stops at the cut, where a blade that strays would leave a white sliver."""

import math
from collections.abc import Iterator
from itertools import groupby

from ppgen.model.face import Face
from ppgen.model.fingerprint import Fingerprints
from ppgen.model.geometry import Point, Rect, around
from ppgen.preflight.appearance import drawn, page_on
from ppgen.preflight.edges import Shape, ShapeCache

_DPI = 127
_LONGEST_SIDE = 4000  # pixels
_INSIDE = 0.4  # millimeters within the cut, which is past a hairline drawn along it
_LEAST_BLEED = 1.0  # a narrower one cannot be sampled
_STEP = 1.0
_SHORTEST = 5  # steps; less may be a motif that happens to end there
_INKED, _BARE = 240, 250  # of a pixel's darkest channel


class BleedChecker:
    """Faces with the same things along their edges are rendered once."""

    def __init__(self, shapes: ShapeCache, prints: Fingerprints) -> None:
        self._shapes, self._prints = shapes, prints
        self._known: dict[tuple[str, float], list[Point]] = {}

    def bare(self, face: Face) -> tuple[float, Rect] | None:
        """How many millimeters of the cut have ink inside and none beyond, and where."""
        if face.bleed < _LEAST_BLEED:
            return None
        cut = self._shapes.of(face.outline)
        reaching = tuple(
            item
            for item in face.items
            if (extent := self._shapes.bounds.of(item))
            and (cut.crosses(extent.grown(_INSIDE)) or not cut.holds(extent.center))
        )
        if not reaching:
            return None
        rim = face._replace(items=reaching)
        key = self._prints.face(rim), face.bleed
        if key not in self._known:
            self._known[key] = _bare_points(rim, cut)
        points = self._known[key]
        return (len(points) * _STEP, around(points)) if points else None


def _bare_points(face: Face, cut: Shape) -> list[Point]:
    from PIL.ImageChops import darker

    from ppgen.render.png import face_bitmap

    if _is_painted_over(face):
        return []
    paper = face.trim.grown(face.bleed)
    dpi = min(_DPI, _LONGEST_SIDE * 25.4 / max(paper[2:]))
    page = page_on(face) and drawn(face, face.bleed, dpi / 25.4)
    red, green, blue = (page or face_bitmap(face, dpi, face.bleed)).split()
    levels, (columns, rows) = darker(darker(red, green), blue).tobytes(), red.size

    def level(at: Point, outward: Point, by: float) -> int:
        column = int((at[0] + outward[0] * by - paper.x) / paper.width * columns)
        row = int((at[1] + outward[1] * by - paper.y) / paper.height * rows)
        return levels[min(max(row, 0), rows - 1) * columns + min(max(column, 0), columns - 1)]

    def is_bare(step: tuple[Point, Point]) -> bool:
        beyond = (level(*step, share * min(face.bleed, 3)) for share in (0.35, 0.6, 0.85))
        return level(*step, -_INSIDE) < _INKED and all(each >= _BARE for each in beyond)

    runs = ([at for at, _ in run] for bare, run in groupby(_walk(cut), is_bare) if bare)
    return [at for run in runs if len(run) >= _SHORTEST for at in run]


def _is_painted_over(face: Face) -> bool:
    """A quick answer for a PDF's page with a picture all over it, which is slow to draw finely."""
    from PIL.ImageChops import darker

    page = None if face.cut else page_on(face)
    if not page or not any(each.area.contains(face.trim, 0.5) for each in page.pictures()):
        return False
    reach = 0.85 * min(face.bleed, 3)
    red, green, blue = drawn(face, reach, 3 / reach).split()
    rim = darker(darker(red, green), blue)
    rim.paste(0, (3, 3, rim.width - 3, rim.height - 3))
    return not any(rim.histogram()[_BARE:])


def _walk(cut: Shape) -> Iterator[tuple[Point, Point]]:
    """Points a step apart along the cut, each with the direction that leads out of the piece."""
    turning = math.copysign(1, sum(x1 * y2 - x2 * y1 for x1, y1, x2, y2 in cut.edges))
    along = _STEP / 2
    for x1, y1, x2, y2 in cut.edges:
        length = math.hypot(x2 - x1, y2 - y1)
        while along < length:
            u, v = (x2 - x1) / length, (y2 - y1) / length
            yield (x1 + u * along, y1 + v * along), (v * turning, -u * turning)
            along += _STEP
        along -= length
