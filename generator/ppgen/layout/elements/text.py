"""`text`: marked-up words, shrunk to fit if they may be, and never clipped."""

import math
from functools import lru_cache

from ppgen.game.look import Look
from ppgen.game.nodes import Node
from ppgen.layout.elements.base import ValueElement
from ppgen.layout.expand import Box
from ppgen.layout.frame import Frame
from ppgen.layout.shapes import ROUND
from ppgen.model.face import Item, Source
from ppgen.model.geometry import Rect
from ppgen.model.problems import BadValue, quoted
from ppgen.model.units import Size, millimeters
from ppgen.text.markup import read_text
from ppgen.text.typesetter import TextLines


class TextElement(ValueElement):
    def size(self, box: Box, width: float, height: float) -> Size:
        lines = self._set(box, width, math.inf)
        return Size(lines.width, lines.height)

    def content(self, box: Box, frame: Frame) -> list[Item]:
        look, room = _centered(box.look) if frame.shape in ROUND else box.look, frame.room
        lines = self._set(box, room.width, room.height)
        if not lines.fits(room.width, room.height):
            raise self._overflow(box, lines, room)
        return self.face.typesetter.draw(lines, look, room, _source(box.node, look.font_size[0]))

    def _set(self, box: Box, width: float, height: float) -> TextLines:
        typesetter = self.face.typesetter
        spans = read_text(box.value, typesetter.markup, typesetter.library)
        return typesetter.fit(spans, box.look, width, height)

    def _overflow(self, box: Box, lines: TextLines, room: Rect) -> BadValue:
        row, column = self.face.row, self.face.column(box.node.value)
        subject = quoted(column or box.value)
        if row and row.name and box.node.value and box.node.value.names:
            subject += f" of {quoted(row.name)}"
        size = f"{lines.size:g} pt"
        hint, cause = "shorten the text, or lower font_size", box.value
        if lines.width > room.width + 0.001 and lines.leading <= room.height:
            longest = max(lines.lines, key=lambda line: line.width)
            word = quoted("".join(word.text for word in longest.words if word.font))
            need = f"{millimeters(lines.width)} mm of width for {word} at {size}"
            have = room.width
        else:
            need, have = f"{millimeters(lines.height)} mm at {size}", room.height
            if lines.leading > room.height:
                hint, cause = (
                    "the box is too low for even one line: make it higher, or lower font_size",
                    "box",
                )
        message = f"{subject} needs {need}; its box has {millimeters(max(have, 0))} mm"
        return BadValue(message, hint, "text-overflow", cause)


@lru_cache(maxsize=256)
def _centered(look: Look) -> Look:
    return look._replace(align=look.align or "center", valign=look.valign or "middle")


@lru_cache(maxsize=256)
def _source(node: Node, font_size: float) -> Source:
    names = sorted(node.value.names) if node.value else []
    return Source(node.place, names[0] if len(names) == 1 else "", font_size)
