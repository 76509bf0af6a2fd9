"""A tree of Boxes becomes the items of a Face."""

import math
from collections.abc import Callable
from functools import lru_cache, partial

from ppgen.game.look import SIDES, Look
from ppgen.game.nodes import Node
from ppgen.layout import shapes
from ppgen.layout.arrange import Arrangements, Arranger
from ppgen.layout.expand import Box, Work
from ppgen.layout.images import fitted
from ppgen.model.art import Art
from ppgen.model.face import Group, Item, Path, Source
from ppgen.model.geometry import IDENTITY, Rect, rectangle, turn
from ppgen.model.paint import Stroke
from ppgen.model.problems import BadValue, quoted
from ppgen.model.units import Size, millimeters
from ppgen.text.markup import parse_markup
from ppgen.text.typesetter import TextLines, Typesetter

_ROUND = ("circle", "hexagon")


class BoxPainter:
    """Paints the boxes of one face. `art` finds an image by the name that a layout gives it."""

    def __init__(
        self, work: Work, typesetter: Typesetter, art: Callable[[str], Art], known: Arrangements
    ) -> None:
        self.work, self.typesetter, self.art = work, typesetter, art
        self.arranger = Arranger(partial(_measure, work, typesetter, art), known)

    def paint(self, box: Box, rect: Rect, shape: str = "") -> list[Item]:
        """`shape` is the piece's, which its outermost box takes on."""
        work = self.work
        key = rect, shape, work.safe, work.edge, work.reach
        if box.painted and box.painted[0] == key and not work.strays:
            return box.painted[1]
        try:
            items = self._placed(box, rect, shape)
        except BadValue as fault:
            work.report(fault, box.node.place, box.node.value)
            return [_marker(box, rect, fault)]
        if not work.failed and not work.strays:
            box.painted = key, items
        return items

    def _placed(self, box: Box, rect: Rect, shape: str) -> list[Item]:
        look = box.look
        if look.offset != (0, 0):
            rect = rect._replace(x=rect.x + look.offset[0], y=rect.y + look.offset[1])
            self.work.strays = True
        if look.rotate % 180 == 90:
            rect = rect.centered(rect.height, rect.width)
        elif look.rotate % 180:
            self.work.strays = True
        if look.shape in _ROUND:
            rect = shapes.regular(look.shape, rect)
        items = self._contents(box, rect, look.shape or shape)
        if look.rotate or look.opacity < 1:
            matrix = turn(look.rotate, rect.center) if look.rotate else IDENTITY
            return [Group(tuple(items), matrix, opacity=look.opacity)]
        return items

    def _contents(self, box: Box, rect: Rect, shape: str) -> list[Item]:
        look, kind = box.look, box.node.kind
        area = reach = rect
        if look.bleed:
            area, reach = self._bled(rect, look.bleed, look.rotate)
        items = self._background(box, rect) if look.background else []
        if look.fill:
            filled = area if self._shows_corners(look) else reach
            outline = shapes.outline_of(shape if filled is rect else "", filled, look.radius)
            items.append(Path(outline, shapes.paint_of(look.fill, look.gradient, area)))
        room = shapes.inscribed(shape, rect).inset(*look.pad)
        if kind == "text":
            items += self._text(box, room, shape)
        elif kind == "image":
            if look.fit == "contain":
                items += self._image(box, room, room, shape)
            else:
                items += self._image(box, area.inset(*look.pad), reach.inset(*look.pad), shape)
        elif box.children:
            inside = self._children(box, room)
            if look.clip:
                self.work.strays = True
                within = area if self._shows_corners(look) else reach
                inside = [Group(tuple(inside), clip=shapes.outline_of(shape, within, look.radius))]
            items += inside
        if look.stroke and look.stroke_width:
            outline = shapes.outline_of(shape if area is rect else "", area, look.radius)
            items.append(Path(outline, stroke=Stroke(look.stroke, look.stroke_width, look.dash)))
        return items

    def _bled(self, rect: Rect, sides: tuple[str, ...] | bool, rotate: float) -> tuple[Rect, Rect]:
        """The rectangle out to the piece's own bleed, and out to all that is asked for."""
        work = self.work
        area = _bled(rect, sides, rotate, work.safe, work.edge)
        reach = _bled(rect, sides, rotate, work.safe, work.reach)
        return rect if area == rect else area, rect if reach == rect else reach

    def _shows_corners(self, look: Look) -> bool:
        """Whether its outline curves into the trim, so that it cannot grow into more bleed."""
        return look.shape in _ROUND or look.radius > -self.work.edge.x

    def _background(self, box: Box, rect: Rect) -> list[Item]:
        look, work = box.look, self.work
        area, reach = self._bled(rect, True, look.rotate)
        if not isinstance(look.background, str):
            return [
                Path(
                    shapes.outline_of("", reach, 0),
                    shapes.paint_of(look.background, look.gradient, area),
                )
            ]
        try:
            art = self.art(look.background)
        except BadValue as fault:
            work.report(fault, box.node.place, box.node.settings.varying.get("background"))
            return [_marker(box, rect, fault)]
        cover = Look(fit="tile" if look.fit == "tile" else "cover", tile_size=look.tile_size)
        source = Source(box.node.place, look.background)
        return [fitted(art, cover, area, reach, rectangle(reach), source, work.spend)]

    def _children(self, box: Box, room: Rect) -> list[Item]:
        rects, rules = self.arranger.places(box, room)
        items: list[Item] = []
        for child, rect in zip(box.children, rects, strict=True):
            if box.node.kind == "layers" and not room.contains(rect):
                self.work.strays = True
            items += self.paint(child, rect)
        if rules and box.look.lines:
            items.append(
                Path(rules, stroke=Stroke(box.look.lines, box.look.line_width, box.look.dash))
            )
        return items

    def _image(self, box: Box, room: Rect, reach: Rect, shape: str) -> list[Item]:
        if not box.value.strip():  # a blank cell: this card has no picture
            return []
        art = self.art(box.value)
        if min(room.width, room.height) < 0.01:
            hint = "give it a height, or make the boxes around it smaller"
            raise BadValue("there is no room left for this image", hint, "box-overflow")
        if self._shows_corners(box.look):
            reach = room
        clip = shapes.outline_of(shape, reach, box.look.radius)
        source = Source(box.node.place, box.value)
        return [fitted(art, box.look, room, reach, clip, source, self.work.spend)]

    def _text(self, box: Box, room: Rect, shape: str) -> list[Item]:
        look = box.look
        if not box.value.strip():
            return []
        if shape in _ROUND:
            look = _centered(look)
        setting = _set(self.typesetter, box, room.width, room.height)
        if not setting.fits(room.width, room.height):
            raise self._overflow(box, setting, room)
        return self.typesetter.draw(setting, look, room, _source(box.node, look.font_size[0]))

    def _overflow(self, box: Box, setting: TextLines, room: Rect) -> BadValue:
        row, column = self.work.row, self.work.column(box.node.value)
        subject = quoted(column or box.value)
        if row and row.name and box.node.value and box.node.value.names:
            subject += f" of {quoted(row.name)}"
        size = f"{setting.size:g} pt"
        hint, cause = "shorten the text, or lower font_size", box.value
        if setting.width > room.width + 0.001 and setting.leading <= room.height:
            longest = max(setting.lines, key=lambda line: line.width)
            word = quoted("".join(word.text for word in longest.words if word.font))
            need = f"{millimeters(setting.width)} mm of width for {word} at {size}"
            have = room.width
        else:
            need, have = f"{millimeters(setting.height)} mm at {size}", room.height
            if setting.leading > room.height:
                hint, cause = (
                    "the box is too low for even one line: make it higher, or lower font_size",
                    "box",
                )
        message = f"{subject} needs {need}; its box has {millimeters(max(have, 0))} mm"
        return BadValue(message, hint, "text-overflow", cause)


def _set(typesetter: Typesetter, box: Box, width: float, height: float) -> TextLines:
    spans = parse_markup(box.value.strip("\n"), typesetter.library.icons)
    return typesetter.fit(spans, box.look, width, height)


def _measure(
    work: Work,
    typesetter: Typesetter,
    art: Callable[[str], Art],
    box: Box,
    width: float,
    height: float,
) -> Size:
    if not box.value.strip():
        return Size(0, 0)
    try:
        if box.node.kind == "text":
            setting = _set(typesetter, box, width, math.inf)
            return Size(setting.width, setting.height)
        aspect = art(box.value).aspect
    except BadValue as fault:
        work.report(fault, box.node.place, box.node.value)
        return Size(0, 0)
    width = min(width, height * aspect)
    return Size(width, width / aspect)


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


@lru_cache(maxsize=256)
def _centered(look: Look) -> Look:
    return look._replace(align=look.align or "center", valign=look.valign or "middle")


def _marker(box: Box, rect: Rect, fault: BadValue) -> Item:
    return Group((), clip=rectangle(rect), role="fault", source=Source(box.node.place, fault.code))


@lru_cache(maxsize=256)
def _source(node: Node, font_size: float) -> Source:
    names = sorted(node.value.names) if node.value else []
    return Source(node.place, names[0] if len(names) == 1 else "", font_size)
