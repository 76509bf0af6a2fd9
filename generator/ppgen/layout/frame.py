"""The one painter of boxes: background, fill, edge, turn and opacity, around any content."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from ppgen.game.look import SIDES, Look
from ppgen.layout import shapes
from ppgen.layout.context import FaceContext
from ppgen.layout.images import fitted
from ppgen.model.face import Group, Item, Path, Source
from ppgen.model.geometry import IDENTITY, Rect, rectangle, turn
from ppgen.model.paint import Stroke


class Frame(NamedTuple):
    """Where a box lies. Its content has `room`.

    With `bleed`, its `area` runs out to the piece's own bleed, and what is `filled` to all the
    bleed that is asked for. Otherwise both are the very `rect`.
    """

    shape: str
    rect: Rect
    room: Rect
    area: Rect
    filled: Rect


def frame_of(look: Look, rect: Rect, face: FaceContext, shape: str = "") -> Frame:
    """For a box that is given `rect`. `shape` is the piece's, which its outermost box takes on."""
    if look.offset != (0, 0):
        rect = rect._replace(x=rect.x + look.offset[0], y=rect.y + look.offset[1])
        face.strays = True
    if look.rotate % 180 == 90:
        rect = rect.centered(rect.height, rect.width)
    elif look.rotate % 180:
        face.strays = True
    if look.shape in shapes.ROUND:
        rect = shapes.regular(look.shape, rect)
    shape, area, filled = look.shape or shape, rect, rect
    if look.bleed:
        area, filled = _reaches(rect, look.bleed, look.rotate, face)
        if look.shape in shapes.ROUND or look.radius > -face.edge.x:
            filled = area  # an outline that curves into the trim cannot grow into more bleed
    return Frame(shape, rect, shapes.inscribed(shape, rect).inset(*look.pad), area, filled)


def background(look: Look, frame: Frame, face: FaceContext, source: Source) -> list[Item]:
    """Raises BadValue for a picture that cannot be used."""
    if not look.background:
        return []
    area, reach = _reaches(frame.rect, True, look.rotate, face)
    if not isinstance(look.background, str):
        paint = shapes.paint_of(look.background, look.gradient, area)
        return [Path(shapes.outline_of("", reach, 0), paint, source=source)]
    cover = Look(fit="tile" if look.fit == "tile" else "cover", tile_size=look.tile_size)
    art, source = face.art(look.background), Source(source.box, look.background)
    return [fitted(art, cover, area, reach, rectangle(reach), source, face.spend)]


def framed(
    look: Look,
    frame: Frame,
    ground: Sequence[Item],
    content: Sequence[Item],
    source: Source,
    edge_on_top: bool = True,
) -> list[Item]:
    """The box as a whole. In running text nothing reaches the edge, and it is one with the fill."""
    shape, rect, _, area, filled = frame
    items, edge = [*ground], None
    if look.stroke and look.stroke_width:
        edge = Stroke(look.stroke, look.stroke_width, look.dash)
    if look.fill or (edge and not edge_on_top):
        outline = shapes.outline_of(shape if filled is rect else "", filled, look.radius)
        fill = shapes.paint_of(look.fill, look.gradient, area) if look.fill else None
        items.append(Path(outline, fill, None if edge_on_top else edge, source=source))
    items += content
    if edge and edge_on_top:
        outline = shapes.outline_of(shape if area is rect else "", area, look.radius)
        items.append(Path(outline, stroke=edge, source=source))
    if look.rotate or look.opacity < 1:
        matrix = turn(look.rotate, rect.center) if look.rotate else IDENTITY
        return [Group(tuple(items), matrix, opacity=look.opacity, source=source)]
    return items


def framed_block(
    look: Look, rect: Rect, content: Sequence[Item], face: FaceContext, source: Source
) -> list[Item]:
    """A box in running text, which stays upright in its place and has no bleed."""
    shape = "" if look.shape in shapes.ROUND else look.shape
    look, frame = look._replace(rotate=0), Frame(shape, rect, rect, rect, rect)
    return framed(look, frame, background(look, frame, face, source), content, source, False)


def _reaches(
    rect: Rect, sides: tuple[str, ...] | bool, rotate: float, face: FaceContext
) -> tuple[Rect, Rect]:
    """The rectangle out to the piece's own bleed, and out to all that is asked for."""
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
