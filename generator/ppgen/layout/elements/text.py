"""`text`: marked-up words, shrunk to fit if they may be, and never clipped."""

import math
import re
from functools import lru_cache, partial
from operator import attrgetter

from ppgen.game.look import Look
from ppgen.game.nodes import Node
from ppgen.layout.elements.base import ValueElement
from ppgen.layout.expand import Box
from ppgen.layout.frame import Frame
from ppgen.layout.shapes import centers_text
from ppgen.model.face import Item, Source
from ppgen.model.geometry import Rect
from ppgen.model.problems import BadValue, Problem, quoted
from ppgen.model.span import Span
from ppgen.model.units import POINT, Size, millimeters
from ppgen.text.foreign import SUSPECT, foreign_markup
from ppgen.text.markup import read_text
from ppgen.text.typesetter import TextLines

_text_of = attrgetter("text")
_fitting_keys = attrgetter("size_group", "size_scope", "follow_shape", "overflow", "curve", "along")
_PLAIN = _fitting_keys(Look())


class TextElement(ValueElement):
    def size(self, box: Box, width: float, height: float) -> Size:
        fitting = self.face.fitting
        if _fitting_keys(box.look) != _PLAIN or (fitting and fitting.heights):
            from ppgen.layout.elements.fitted_text import FittedText

            return FittedText(box, self._spans(box), self.face).size(width)
        lines = self.face.typesetter.fit(self._spans(box), box.look, width, math.inf)
        return Size(lines.width, lines.height)

    def content(self, box: Box, frame: Frame) -> list[Item]:
        look, room = _centered(box.look) if centers_text(frame.shape) else box.look, frame.room
        spans = self._spans(box)
        if any(map(SUSPECT.search, map(_text_of, spans))):
            self._warn_of_foreign(box, spans)
        if self.face.obstacles or _fitting_keys(look) != _PLAIN:
            from ppgen.layout.elements.fitted_text import FittedText

            source, subject = _source(box.node, look.font_size[0]), partial(self._subject, box)
            return FittedText(box, spans, self.face).items(look, frame, source, subject)
        lines = self.face.typesetter.fit(spans, box.look, room.width, room.height)
        if not lines.fits(room.width, room.height):
            if fault := self._wide_icon(spans, lines, room):
                self.face.report(fault, box.node.place)
                return []
            raise self._overflow(box, lines, room)
        return self.face.typesetter.draw(lines, look, room, _source(box.node, look.font_size[0]))

    def _spans(self, box: Box) -> list[Span]:
        """A text may be measured many times before it is set."""
        if box.spans is not None:
            return box.spans
        spans = self._read(box)
        if self.face.problems.is_empty:
            box.spans = spans
        return spans

    def _read(self, box: Box) -> list[Span]:
        markup, library = self.face.typesetter.markup, self.face.typesetter.library
        if not box.look.keywords:
            markup = markup._replace(keywords={})

        def skip(attribute: str) -> None:
            hint = "remove it, or use a style: [words]{style} with markup: [spans]"
            value = re.split("[:=] ?", attribute, maxsplit=1)[-1]
            self._warn(box, value, f"the HTML {quoted(attribute)} has no effect", hint)

        if markup.kinds and "<" in box.value and markup.reads_html:
            self._warn_of_lost_tags(box, markup.replaced(box.value))
        return read_text(box.value, markup, library, box.look.reminders, skip)

    def _warn_of_lost_tags(self, box: Box, text: str) -> None:
        from ppgen.game.html import mentioned_tags

        for tag in mentioned_tags(text):
            hint = "to print it, write &lt; for its <; else remove it"
            self._warn(box, tag, f"{quoted(tag)} is read as HTML, and does not print", hint)

    def _warn_of_foreign(self, box: Box, spans: list[Span]) -> None:
        kinds = self.face.typesetter.markup.kinds
        if not (box.node.value and box.node.value.names):  # braces that a layout prints are meant
            kinds |= {"values"}
        text = "".join("\ufffc" if span.icon or span.kind else span.text for span in spans)
        for foreign in foreign_markup(text, self.face.typesetter.library.icons):
            is_escaped = foreign.code[0] == "*" and "\\*" in box.value
            if foreign.kind not in kinds and not is_escaped:
                message = f"{quoted(foreign.code)} prints as it is typed"
                self._warn(box, foreign.code, message, foreign.hint)

    def _warn(self, box: Box, code: str, message: str, hint: str) -> None:
        """At the cell that holds the code, or else at the box."""
        row, place = self.face.row, box.node.place
        if row and box.node.value and box.node.value.names:
            cells = [(name, cell) for name, cell in row.values.items() if code in str(cell)]
            cells.sort(key=lambda entry: str(entry[1]).strip() not in box.value)
            place = row.locate(cells[0][0]) if cells else place
        problem = Problem("warning", "raw-markup", message, place, hint, box.node.place)
        self.face.problems.add(problem, (problem.code, hint, place.file))

    def _wide_icon(self, spans: list[Span], lines: TextLines, room: Rect) -> BadValue | None:
        """An icon that no line could hold is no fault of the words around it."""
        for word in (word for line in lines.lines for word in line.words if not word.font):
            if (width := word.width * lines.size * POINT) > room.width:
                name = next(span.text for span in spans if span.icon == word.text)
                message = (
                    f"the icon {quoted(name if name[0] == ':' else word.text)} needs "
                    f"{millimeters(width)} mm of width at {lines.size:g} pt; its box has "
                    f"{millimeters(max(room.width, 0))} mm"
                )
                hint = "an icon is as high as a letter: show a wide picture in an image box"
                return BadValue(message, hint, "text-overflow")
        return None

    def _subject(self, box: Box) -> str:
        row, column = self.face.row, self.face.column(box.node.value)
        subject = quoted(column or box.value)
        is_shared = self.face.written_at(box.node.value, box.value)
        if row and row.name and box.node.value and box.node.value.names and not is_shared:
            subject += f" of {quoted(row.name)}"
        return subject

    def _overflow(self, box: Box, lines: TextLines, room: Rect) -> BadValue:
        subject, size = self._subject(box), f"{lines.size:g} pt"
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
