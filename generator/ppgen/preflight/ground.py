"""What lies beneath a text: its colors by geometry where that is exact, and else by rendering."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple, assert_never

from ppgen.model.face import Face, Group, Image, Item, Path, Text, colors_of, leaves
from ppgen.model.fingerprint import Fingerprints
from ppgen.model.geometry import Rect
from ppgen.model.identity import by_identity
from ppgen.model.paint import Color, Gradient, colors_in, fades
from ppgen.preflight.edges import ShapeCache
from ppgen.preflight.renderings import Rendering, Renderings
from ppgen.preflight.scan import Stack
from ppgen.preflight.vision import Rgb, mixed


class ColorRange(NamedTuple):
    """Bounds on each channel. When they are equal, the area has exactly that color."""

    low: Rgb
    high: Rgb

    def under(self, top: "ColorRange", opacity: float) -> "ColorRange":
        if opacity >= 1:
            return top
        return ColorRange(mixed(self.low, top.low, opacity), mixed(self.high, top.high, opacity))


PAPER = ColorRange((1, 1, 1), (1, 1, 1))
_ANY = ColorRange((0, 0, 0), (1, 1, 1))


def _spanning(colors: Iterable[Rgb]) -> ColorRange:
    channels = list(zip(*colors, strict=True))
    return ColorRange(tuple(map(min, channels)), tuple(map(max, channels)))


def _palette(items: tuple[Item, ...]) -> ColorRange:
    """Art is intricate and much used, so all its colors are taken to be everywhere in it."""
    colors: list[Rgb] = []
    for leaf, _, _ in leaves(items):
        if isinstance(leaf, Path):
            colors += [color[:3] for color in colors_of(leaf)]
        elif isinstance(leaf, Text | Image):
            colors += _ANY
        else:
            assert_never(leaf)
    return _spanning(colors or PAPER)


def stack_face(face: Face, stack: Stack, faded: bool) -> Face:
    """The face with nothing on it but the stack. Unless `faded`, its groups are made opaque."""
    inner: tuple[Item, ...] = ()
    for group, _, items in stack:
        if items or inner:
            opacity = group.opacity if faded else 1
            inner = (Group((*items, *inner), group.matrix, None, opacity, mask=group.mask),)
    return Face(face.size, inner)


class BackgroundSampler:
    def __init__(self, shapes: ShapeCache, prints: Fingerprints) -> None:
        self._shapes, self._renderings = shapes, Renderings(prints)
        self._palette = by_identity(_palette)

    def rendered(self, face: Face, area: Rect) -> Rendering:
        """The face within its trim, as far as the area needs."""
        return self._renderings.of(face, area)

    def range(self, items: Sequence[Item], area: Rect, ground: ColorRange = PAPER) -> ColorRange:
        """Holds every color within `area` once the items are painted on `ground`."""
        for item in items:
            if isinstance(item, Path):
                ground = self._path(item, area, ground)
            elif isinstance(item, Group):
                ground = self._group(item, area, ground)
            elif not isinstance(item, Text | Image):
                assert_never(item)
            elif (extent := self._shapes.bounds.of(item)) and extent.overlap(area):
                ground = _spanning([*ground, item.color[:3]]) if isinstance(item, Text) else _ANY
        return ground

    def _path(self, path: Path, area: Rect, ground: ColorRange) -> ColorRange:
        shape, fill, stroke = self._shapes.of(path.outline), path.fill, path.stroke
        if fill:
            if isinstance(fill, Color):
                painted = ground.under(ColorRange(fill[:3], fill[:3]), fill.alpha)
            elif isinstance(fill, Gradient):
                painted = _spanning(color[:3] for color in colors_in(fill))
                painted = _spanning([*ground, *painted]) if fades(fill) else painted
            else:
                assert_never(fill)
            if shape.crosses(area):
                ground = _spanning([*ground, *painted])
            elif shape.holds(area.center, path.even_odd):
                ground = painted
        if stroke and shape.crosses(area.grown(stroke.width / 2)):
            ground = _spanning([*ground, stroke.color[:3]])
        return ground

    def _group(self, group: Group, area: Rect, ground: ColorRange) -> ColorRange:
        extent = self._shapes.bounds.of(group)
        if not (extent and extent.overlap(area) and group.matrix.scale):
            return ground
        area = group.matrix.inverse().bounds(area)
        if group.role == "pattern" and isinstance(tile := group.items[0], Group):
            painted = _spanning([*ground, *self._palette(tile.items)])
        elif group.role:
            painted = _spanning([*ground, *self._palette(group.items)])
        else:
            painted = self.range(group.items, area, ground)
        painted = ground.under(painted, group.opacity)
        if group.mask:
            painted = _spanning([*ground, *painted])
        if not group.clip:
            return painted
        clip = self._shapes.of(group.clip)
        if clip.crosses(area):
            return _spanning([*ground, *painted])
        return painted if clip.holds(area.center) else ground
