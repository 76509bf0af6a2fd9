"""The type and the colors of ppgen's own pages."""

import math
import re
from collections.abc import Sequence

from ppgen.documents.flow import Block
from ppgen.game.look import Look
from ppgen.model.face import Group, Item
from ppgen.model.geometry import Rect
from ppgen.model.paint import Color, Stroke, gray
from ppgen.model.problems import BadValue
from ppgen.model.span import Span
from ppgen.text.lettering import Letterer, plain_library
from ppgen.text.markup import parse_markup
from ppgen.text.typesetter import Typesetter

INK = gray(0.1)
MUTED = gray(0.36)
ACCENT = Color(0.72, 0.22, 0.12)  # dark enough for a printer without color
RULE = Stroke(gray(0.7), 0.2)


def style(size: float, bold: bool = False, color: Color = INK, align: str = "left") -> Look:
    return Look(font_size=(size, size), bold=bold, color=color, align=align, line_height=1.25)


TITLE = style(26, bold=True)
HEADING = style(12, bold=True)
BODY = style(9)
SMALL = style(8, color=MUTED)
FIGURE = style(7)


def literal(text: str, most: int = 80) -> str:
    """Someone else's words, on one line, safe to put within markup."""
    text = " ".join(text.split())
    return re.sub(r"[\\*:]", r"\\\g<0>", text if len(text) <= most else text[: most - 1] + "…")


def listed(words: Sequence[str]) -> str:
    return " and ".join(filter(None, (", ".join(words[:-1]), *words[-1:])))


class Pen:
    """Sets marked-up text, and never fails. A `game` lends its icons and its rarer letters."""

    def __init__(self, game: Typesetter | None = None) -> None:
        plain = Typesetter(plain_library())
        self._game = game or plain
        ours, theirs = (t.library.fonts.family(BODY.font) for t in (plain, self._game))
        # Sharing the game's typesetter embeds each font once, unless it has redefined ours.
        self._plain = self._game if ours == theirs else plain
        self._lines: dict[tuple[str, Look, float], list[Block]] = {}

    def lines(self, text: str, look: Look, width: float) -> list[Block]:
        """A block for each line, so that a page may end anywhere."""
        if (text, look, width) not in self._lines:
            self._lines[text, look, width] = self._set(text, look, width)
        return list(self._lines[text, look, width])

    def _set(self, text: str, look: Look, width: float) -> list[Block]:
        typesetter, spans = self._spans(text)
        setting = typesetter.flow(spans, look, width)
        rect = Rect(0, 0, width, setting.leading)
        singles = (setting._replace(lines=[line]) for line in setting.lines)
        return [Block(rect.height, tuple(typesetter.draw(s, look, rect, None))) for s in singles]

    def label(self, text: str, x: float, y: float, look: Look = FIGURE, align: str = "") -> Item:
        """Unwrapped text whose middle, or whose `align` end, is at a point."""
        typesetter, spans = self._spans(text)
        look = look._replace(align=align or "center", valign="middle")
        setting = typesetter.flow(spans, look, math.inf)
        return Group(tuple(typesetter.draw(setting, look, Rect(x, y, 0, 0), None)))

    def width(self, text: str, look: Look) -> float:
        typesetter, spans = self._spans(text)
        return typesetter.flow(spans, look, math.inf).width

    def _spans(self, text: str) -> tuple[Typesetter, list[Span]]:
        font = self._plain.shaper.font(BODY)
        is_plain = text.isascii() or all(map(font.has, text.replace("\n", "")))
        printable = Letterer(self._game).printable
        text = "\n".join(map(printable, text.split("\n")))
        try:
            spans = parse_markup(text, self._game.library.icons)
            if is_plain and not any(span.icon for span in spans):
                return self._plain, spans
            self._game.shaper.paragraphs(spans, BODY)
        except BadValue:
            return self._game, [Span(text)]
        return self._game, spans
