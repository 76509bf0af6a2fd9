"""The one painter of boxes: background, fill, edge, mask, shadow, turn and opacity."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from ppgen.game.look import SIDES, Look
from ppgen.layout import shapes
from ppgen.layout.context import FaceContext
from ppgen.layout.images import fitted
from ppgen.model.face import Group, Item, Path, Source
from ppgen.model.geometry import IDENTITY, Rect, polygon, rectangle, shift, turn
from ppgen.model.paint import BLACK, Stroke, colors_in, fades, gray, recolored


class Frame(NamedTuple):
    """Where a box lies. Its content has `room`.

    With `bleed`, its `area` runs out to the piece's own bleed, and what is `filled` to all the
    bleed that is asked for. Otherwise both are the very `rect`.
    """

    shape: shapes.Shape
    rect: Rect
    room: Rect
    area: Rect
    filled: Rect


def frame_of(look: Look, rect: Rect, face: FaceContext, shape: shapes.Shape = "") -> Frame:
    """For a box that is given `rect`. `shape` is the piece's, which its outermost box takes on."""
    if look.offset != (0, 0):
        rect = rect._replace(x=rect.x + look.offset[0], y=rect.y + look.offset[1])
        face.strays = True
    if look.rotate % 180 == 90:
        rect = rect.centered(rect.height, rect.width)
    elif look.rotate % 180:
        face.strays = True
    if look.spin:
        face.strays = True
    if look.shape in shapes.ROUND:
        rect = shapes.regular(look.shape, rect)
    shape, area, filled = look.shape or shape, rect, rect
    if look.bleed:
        area, filled = _reaches(rect, look.bleed, look.rotate + look.spin, face)
        radius = max(look.radius) if isinstance(look.radius, tuple) else look.radius
        if look.shape in shapes.ROUND or radius > -face.edge.x:
            filled = area  # an outline that curves into the trim cannot grow into more bleed
    return Frame(shape, rect, shapes.inscribed(shape, rect).inset(*look.pad), area, filled)


def background(
    look: Look, frame: Frame, face: FaceContext, source: Source, is_image: bool = False
) -> list[Item]:
    """Raises BadValue for a picture that cannot be used.

    In a box that `is_image`, the keys that crop and flip a picture are not the background's.
    """
    if not look.background:
        return []
    area, reach = _reaches(frame.rect, True, look.rotate + look.spin, face)
    if not isinstance(look.background, str):
        paint = shapes.paint_of(look.background, look.gradient, area)
        return [Path(shapes.outline_of("", reach, 0), paint, source=source)]
    cover = _of_background(look, is_image)
    if cover.fit == "frame":  # its border must not be cut off, unless it is asked to bleed
        area, reach = frame.area, frame.filled
    art, source = face.art(look.background), Source(source.box, look.background)
    return [fitted(art, cover, area, reach, rectangle(reach), source, face)]


@lru_cache(maxsize=64)
def _of_background(look: Look, is_image: bool) -> Look:
    """The keys that fit a box's background to it."""
    cover = Look(fit="tile" if look.fit == "tile" else "cover", tile_size=look.tile_size)
    if not is_image:
        cover = cover._replace(focus=look.focus, zoom=look.zoom, flip=look.flip)
        if look.fit == "frame":
            cover = cover._replace(fit="frame", slice=look.slice, slice_width=look.slice_width)
    return cover


def mask_of(look: Look, frame: Frame, face: FaceContext, source: Source) -> tuple[Item, ...]:
    """Raises BadValue for a picture that cannot be used."""
    if not look.mask or min(frame.area[2:]) <= 0:
        return ()
    area, reach = frame.area, frame.filled
    if look.background and look.fit != "frame":
        area, reach = _reaches(area, True, look.rotate + look.spin, face)
    if isinstance(look.mask, str):
        art, stretch = face.art(look.mask), Look(fit="stretch")
        drawn = fitted(art, stretch, area, reach, rectangle(reach), source, face)
        return face.silhouettes.mask(drawn, area)
    paint = shapes.paint_of(look.mask, look.gradient, area)
    if fades(paint):
        paint = recolored(paint, lambda color: gray(color.alpha))
    return (Path(rectangle(reach.grown(look.stroke_width + 1)), paint),)


class Surround(NamedTuple):
    """What lies `under` a box's content and `over` it. The first `grounds` are its background."""

    under: list[Item]
    over: list[Item]
    grounds: int


def surround_of(
    look: Look, frame: Frame, ground: Sequence[Item], source: Source, edge_on_top: bool = True
) -> Surround:
    """In running text nothing reaches the edge, and it is one with the fill."""
    shape, rect, _, area, filled = frame
    under, over, edge = [*ground], list[Item](), None
    if ground and isinstance(shape, shapes.CellShape):
        under = [Group(tuple(ground), clip=shapes.outline_of(shape, rect, 0))]
    if look.stroke and look.stroke_width:
        edge = Stroke(look.stroke, look.stroke_width, look.dash)
        if isinstance(shape, shapes.CellShape) and shape.outline:  # a sector's tip would be a spike
            edge = edge._replace(join=1)
    if look.fill or (edge and not edge_on_top):
        outline = shapes.outline_of(shape if filled is rect else "", filled, look.radius)
        fill = shapes.paint_of(look.fill, look.gradient, area) if look.fill else None
        under.append(Path(outline, fill, None if edge_on_top else edge, source=source))
    if edge and edge_on_top:
        outline = shapes.outline_of(shape if area is rect else "", area, look.radius)
        over.append(Path(outline, stroke=edge, source=source))
    return Surround(under, over, len(ground))


def framed(
    look: Look,
    frame: Frame,
    face: FaceContext,
    surround: Surround,
    content: Sequence[Item],
    source: Source,
    mask: tuple[Item, ...] = (),
) -> list[Item]:
    """The box as a whole."""
    items = [*surround.under, *content, *surround.over]
    if mask:
        items = [Group(tuple(items), source=source, mask=mask)]
    if look.shadow and items:
        items = _shadowed(look, frame, face, items, 0 if mask else surround.grounds)
    if (angle := look.rotate + look.spin) or look.opacity < 1:
        matrix = turn(angle, frame.rect.center) if angle else IDENTITY
        return [Group(tuple(items), matrix, opacity=look.opacity, source=source)]
    return items


def _shadowed(
    look: Look, frame: Frame, face: FaceContext, items: list[Item], grounds: int
) -> list[Item]:
    """The first `grounds` items are the background. That of a whole piece takes the shadow."""
    assert look.shadow
    under = grounds if frame.rect.contains(face.safe) else 0
    casting, clip = items[under:], None
    edge = look.stroke_width if look.stroke else 0
    if (look.fill or edge) and not look.mask:
        shape = frame.shape if frame.filled is frame.rect else ""
        outline = shapes.outline_of(shape, frame.filled, look.radius)
        casting = [Path(outline, BLACK, Stroke(BLACK, edge) if edge else None)]
        fill = colors_in(shapes.paint_of(look.fill, None, frame.area)) if look.fill else []
        if not fill or any(color.alpha < 1 for color in fill):  # it must not show through the box
            reach = edge + 2 * look.shadow_blur + max(map(abs, look.shadow_offset)) + 1
            clip = polygon(frame.filled.grown(reach).corners[::-1]) + outline
    elif grounds > under:
        casting = items[:grounds]
    shadow = face.silhouettes.shadow(tuple(casting), look.shadow, look.shadow_blur)
    shadow = shadow._replace(matrix=shift(*look.shadow_offset))
    if clip:
        shadow = Group((shadow,), clip=clip, role="shadow")
    return [*items[:under], shadow, *items[under:]]


def framed_block(
    look: Look, rect: Rect, content: Sequence[Item], face: FaceContext, source: Source
) -> list[Item]:
    """A box in running text, which stays upright in its place and has no bleed."""
    shape = "" if look.shape in shapes.ROUND else look.shape
    look, frame = look._replace(rotate=0, spin=0), Frame(shape, rect, rect, rect, rect)
    ground, mask = background(look, frame, face, source), mask_of(look, frame, face, source)
    surround = surround_of(look, frame, ground, source, edge_on_top=False)
    return framed(look, frame, face, surround, content, source, mask)


def _reaches(
    rect: Rect, sides: tuple[str, ...] | bool, rotate: float, face: FaceContext
) -> tuple[Rect, Rect]:
    """The rectangle out to the piece's own bleed, and out to all that is asked for."""
    if not face.is_piece:
        return rect, rect
    area = _bled(rect, sides, rotate, face.safe, face.edge)
    reach = _bled(rect, sides, rotate, face.safe, face.reach)
    return rect if area == rect else area, rect if reach == rect else reach


@lru_cache(maxsize=256)
def _bled(rect: Rect, sides: tuple[str, ...] | bool, rotate: float, safe: Rect, edge: Rect) -> Rect:
    """The rectangle with sides pushed out to the bleed; True means those at the safe edge."""
    back = turn(-rotate, rect.center)
    safe, edge = back.bounds(safe), back.bounds(edge)
    if not isinstance(sides, tuple):
        gaps = (
            rect.y - safe.y,
            safe.right - rect.right,
            safe.bottom - rect.bottom,
            rect.x - safe.x,
        )
        sides = tuple(side for side, gap in zip(SIDES, gaps, strict=True) if gap < 0.01)
    reach = edge.y - rect.y, rect.right - edge.right, rect.bottom - edge.bottom, edge.x - rect.x
    grow = [min(by, 0) if side in sides else 0 for side, by in zip(SIDES, reach, strict=True)]
    return rect.inset(*grow) if any(grow) else rect
