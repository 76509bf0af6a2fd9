"""A text that shares its size, keeps to a shape, runs on to another side, or follows a curve."""

import math
from collections.abc import Callable, Hashable, Sequence
from functools import lru_cache, partial
from typing import NamedTuple

from ppgen.game.look import Look
from ppgen.layout.context import FaceContext
from ppgen.layout.expand import Box
from ppgen.layout.fitting import Fitting, NeedsFitting, Rest
from ppgen.layout.frame import Frame
from ppgen.layout.shapes import ROUND, CellShape, outline_of
from ppgen.model import regions
from ppgen.model.face import Item, Source
from ppgen.model.geometry import Outline, Rect, around, bounds
from ppgen.model.problems import BadValue, quoted
from ppgen.model.span import Span
from ppgen.model.units import Size, millimeters
from ppgen.text.curves import curved, draw_curved
from ppgen.text.flowing import FlowArea, Flowed, flow
from ppgen.text.shaping import ShapedParagraph
from ppgen.text.typesetter import SHRINK_STEP, SLACK, TextLines, largest

_SHORTEN = "shorten the text, or lower font_size"
_LEAST_GROWTH, _MOST_GROWTH = 0.25, 300.0  # millimeters, at one try


class _Setting(NamedTuple):
    """The text at one size. `lack` says what it lacks, if it does not fit."""

    size: float
    draw: Callable[[Source], list[Item]]
    lack: str = ""
    rest: Sequence[ShapedParagraph] = ()  # what another side could go on with


class _Tried(NamedTuple):
    """The ways in which a text has been set: by size and width, and by size and area."""

    lines: dict[tuple[float, float], TextLines]
    settings: dict[Hashable, _Setting]


@lru_cache(maxsize=64)
def _tried(box: Box) -> _Tried:
    """Each try at a piece, and each of its copies, asks for much the same again."""
    return _Tried({}, {})


class FittedText:
    """Raises NeedsFitting if it depends on other boxes, and the face has no Fitting."""

    def __init__(self, box: Box, spans: list[Span], face: FaceContext) -> None:
        self._box, self._face, self._typesetter = box, face, face.typesetter
        look, face.strays, face.is_fitted = box.look, True, True
        self._group: Hashable = look.size_group or (look.size_scope == "deck" and box.node)
        self._fitting = fitting = face.fitting or Fitting()
        if self._group or look.overflow != "error":
            if not face.fitting:
                raise NeedsFitting
            fitting.uses += 1
        self._most, self._least = look.font_size
        if self._group:
            self._most = max(self._least, min(self._most, self._group_size(fitting)))
        if box.shaped is None:
            box.shaped = self._typesetter.shaper.paragraphs(spans, look)
        self._text, self._tried = box.shaped, _tried(box)
        if look.overflow != "error" and box.value in fitting.given:
            self._text, self._most = list(fitting.given[box.value].text), self._least
            self._tried = _Tried({}, {})
        if look.curve and look.along:
            raise BadValue("a text has both curve and along", "keep one", "bad-layout")
        if (look.curve or look.along) and len(self._text) > 1:
            raise BadValue("a curved text has a line break", "give each line a box of its own")

    def _group_size(self, fitting: Fitting) -> float:
        size = fitting.sizes.get(self._group, math.inf)
        if self._box.look.size_scope == "deck":
            fitting.shared.add(self._group)
            if (shared := fitting.deck().get(self._group, math.inf)) < size:
                fitting.lower(self._group, size := shared)
        return size

    def size(self, width: float) -> Size:
        look, measured = self._box.look, self._fitting.measured
        if self._group and self._most > self._least:
            measured[self._group] = max(self._most, measured.get(self._group, 0))
        if not self._text:
            return Size(0, 0)
        if look.along:
            area = around(look.along[0].points())
            return Size(area.right, area.bottom)
        if look.curve:
            lines = self._set(self._most, math.inf)
            room = Rect(0, 0, width, math.inf)
            height = curved(self._typesetter, lines, look, room, False).height
            return Size(width, height or lines.height)
        lines = largest(
            self._most,
            self._most if self._group else self._least,
            lambda size: self._set(size, width),
            lambda lines: lines.fits(width, math.inf),
        )
        asked = self._fitting.heights.get(self._key) if self._fitting.heights else None
        return Size(lines.width, max(lines.height, asked or 0))

    def _set(self, size: float, width: float) -> TextLines:
        if (key := (size, width)) not in (known := self._tried.lines):
            known[key] = self._typesetter.set(self._text, self._box.look, size, width)
        return known[key]

    @property
    def _key(self) -> Hashable:
        return self._box.node, self._most, _words(self._text)

    def _asks_for_height(self, look: Look, area: FlowArea) -> bool:
        """It was measured before its place was known, and so without the obstacles there.

        Returns whether the face must be laid out again: with more height, or as it was before.
        """
        fitting = self._fitting
        if look.height.unit == "mm" or not (area.obstacles or fitting.heights) or area.outline:
            return False
        fitting.uses += 1
        room, asked = area.rect, fitting.heights.get(self._key, 0)
        if asked is None:
            return False
        if room.height < asked - SLACK:
            fitting.heights[self._key], fitting.is_stale = None, True
            return True
        if not (area.obstacles and self._flowed(look, area, self._most).lack):
            return False
        tall = area._replace(rect=room._replace(height=room.height + _MOST_GROWTH))
        plain = self._set(self._most, room.width)
        lines, rest = flow(self._typesetter, self._text, look._replace(valign="top"), plain, tall)
        if rest or not lines:
            return False
        if not self._face.fitting:
            raise NeedsFitting
        needed = max(lines[-1][1].bottom - room.y, room.height + _LEAST_GROWTH)
        fitting.heights[self._key], fitting.is_stale = needed, True
        return True

    def items(
        self, look: Look, frame: Frame, source: Source, subject: Callable[[], str]
    ) -> list[Item]:
        """`subject` names the text in a message. Raises BadValue if any of it would be lost."""
        box, fitting = self._box, self._fitting
        if look.overflow != "error":
            fitting.taken.add(box.value)
        if not self._text:
            return []
        if look.curve or look.along:
            set_at = partial(self._curved, look, frame)
        elif self._asks_for_height(look, area := self._area(look, frame)):
            return []
        else:
            set_at = partial(self._flowed, look, area)
        setting = largest(self._most, self._least, set_at, lambda setting: not setting.lack)
        needed = setting.size if setting.size < self._most else 0
        # Where a size moves the boxes, the next smaller one may already leave room enough.
        roomier = fitting.measured.get(self._group, 0) - SHRINK_STEP
        if self._group and (needed or (setting.lack and roomier > 0)):
            fitting.lower(self._group, max(needed, roomier))
            return []
        if setting.lack and not (setting.rest and look.overflow != "error"):
            raise BadValue(f"{subject()} {setting.lack}", _SHORTEN, "text-overflow", box.value)
        if setting.lack and fitting.left is None:
            message = f"{subject()} {setting.lack}, and only the front of a flat piece can run on"
            hint = f"{_SHORTEN}; overflow: next takes as many cards as a text needs"
            raise BadValue(message, hint, "text-overflow", box.value)
        if look.overflow != "error" and fitting.left is not None:
            self._leave(setting, subject(), fitting.left)
        return setting.draw(source)

    def _leave(self, setting: _Setting, subject: str, left: dict[str, Rest]) -> None:
        box, row = self._box, self._face.row
        place = row.place if row and row.values else box.node.place
        fault = BadValue(f"{subject} {setting.lack}", _SHORTEN, "text-overflow")
        rest = Rest(setting.rest, box.look.overflow, fault.at(place, box.node.place))
        if _words(left.setdefault(box.value, rest).text) != _words(rest.text):
            message = f"{subject} is in two boxes that would break off at different places"
            raise BadValue(message, "let only one of them overflow", "text-overflow")

    def _flowed(self, look: Look, area: FlowArea, size: float) -> _Setting:
        """`look` is the box's own, but for the alignment that a round shape gives it."""
        if (key := (size, area, look.align, look.valign)) not in (known := self._tried.settings):
            known[key] = self._flow(look, area, size)
        return known[key]

    def _flow(self, look: Look, area: FlowArea, size: float) -> _Setting:
        typesetter, room = self._typesetter, area.rect
        whole = self._set(size, room.width)
        if not (area.outline or area.obstacles) and whole.fits(room.width, room.height):
            lines, rest = Flowed([(whole, room)], ())
        else:
            lines, rest = flow(typesetter, self._text, look, whole, area)

        drawn: dict[Source, list[Item]] = {}

        def draw(source: Source) -> list[Item]:
            if source not in drawn:
                parts = (typesetter.draw(one, look, at, source) for one, at in lines)
                drawn[source] = [item for part in parts for item in part]
            return drawn[source]

        lack = f"has no room at {size:g} pt for {quoted(_words(rest))}" if rest else ""
        moves_on = any(line.words for one, _ in lines for line in one.lines)
        return _Setting(size, draw, lack, rest if moves_on else ())

    def _area(self, look: Look, frame: Frame) -> FlowArea:
        room = frame.room
        outline: Outline = ()
        if look.follow_shape:
            room = frame.rect.inset(*look.pad)
            outline = outline_of(frame.shape, room, look.radius)
            if (
                isinstance(frame.shape, CellShape) and frame.shape.outline
            ):  # a cell has no four sides
                outline = regions.grown(outline_of(frame.shape, frame.rect, 0), -max(look.pad))
                room = bounds(outline) if outline else room.centered(0, 0)
        near = (obstacle for obstacle in self._face.obstacles if obstacle.reaches(room))
        return FlowArea(room, tuple(tuple(contour.points(16)) for contour in outline), tuple(near))

    def _curved(self, look: Look, frame: Frame, size: float) -> _Setting:
        is_round = frame.shape in ROUND
        room = frame.rect.inset(*look.pad) if is_round else frame.room
        lines = self._set(size, math.inf)
        curve = curved(self._typesetter, lines, look, room, is_round)
        lack = ""
        if curve.is_too_long:
            has = millimeters(curve.track.length)
            lack = f"needs {millimeters(curve.length)} mm at {size:g} pt; its curve has {has} mm"
        elif curve.height > room.height + SLACK:
            need, has = millimeters(curve.height), millimeters(max(room.height, 0))
            lack = f"needs {need} mm of height for its curve at {size:g} pt; its box has {has} mm"
        return _Setting(size, lambda at: [draw_curved(self._typesetter, curve, look, at)], lack)


def _words(text: Sequence[ShapedParagraph]) -> str:
    return " ".join("".join(word.text for word in paragraph.words) for paragraph in text)
