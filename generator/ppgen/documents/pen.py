"""The pen that sets ppgen's own pages, and the guide's type and colors."""

import math
import re
from collections.abc import Sequence

from ppgen.game.look import Look
from ppgen.layout.blocks import Block
from ppgen.model.face import Group, Item
from ppgen.model.geometry import Rect
from ppgen.model.paint import Color, Stroke, gray
from ppgen.model.problems import BadValue
from ppgen.model.span import Span
from ppgen.text.lettering import Letterer, plain_library
from ppgen.text.markup import parse_markup
from ppgen.text.typesetter import TextLines, Typesetter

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

Words = str | Sequence[Span]


def literal(text: str, most: int = 80) -> str:
    """Someone else's words, on one line, safe to put within markup."""
    text = " ".join(text.split())
    return re.sub(r"[\\*:]", r"\\\g<0>", text if len(text) <= most else text[: most - 1] + "…")


class Pen:
    """Sets text as blocks through a Letterer, and so never fails.

    A `game` lends its icons and its rarer letters. Without `markup`, text is set as it is, and in
    the game's own default font.
    """

    def __init__(self, game: Typesetter | None = None, markup: bool = True) -> None:
        self._letterer, self._markup = Letterer(game), markup
        self._plain = self._game = self._letterer.typesetter
        if game and markup:
            plain = Typesetter(plain_library())
            # Sharing the game's typesetter embeds each font once, unless it has redefined ours.
            if plain.library.fonts.family(BODY.font) != game.library.fonts.family(BODY.font):
                self._plain = plain
        self._lines: dict[tuple[str, Look, float], list[Block]] = {}

    def paragraph(self, text: Words, look: Look, width: float) -> Block:
        typesetter, setting = self._set(text, look, width)
        return _drawn(typesetter, setting, look, Rect(0, 0, width, setting.height))

    def lines(self, text: str, look: Look, width: float) -> list[Block]:
        """A block for each line, so that a page may end anywhere."""
        if (text, look, width) not in self._lines:
            typesetter, setting = self._set(text, look, width)
            rect = Rect(0, 0, width, setting.leading)
            singles = (setting._replace(lines=[line]) for line in setting.lines)
            self._lines[text, look, width] = [_drawn(typesetter, s, look, rect) for s in singles]
        return list(self._lines[text, look, width])

    def line(self, text: str, look: Look, width: float, keep_end: bool = False) -> Block:
        """One line, cut short if it is too long."""
        text = " ".join(text.split())
        shown, length = text, len(text)
        while (needed := self.width(shown, look)) > width and length > 1:
            length = max(1, min(length - 1, int(length * width / needed)))
            shown = "…" + text[-length:] if keep_end else text[:length].rstrip() + "…"
        typesetter, setting = self._set(shown, look)
        return _drawn(typesetter, setting, look, Rect(0, 0, width, setting.height))

    def label(self, text: str, x: float, y: float, look: Look = FIGURE, align: str = "") -> Item:
        """Unwrapped text whose middle, or whose `align` end, is at a point."""
        look = look._replace(align=align or "center", valign="middle")
        return Group(_drawn(*self._set(text, look), look, Rect(x, y, 0, 0)).items)

    def width(self, text: str, look: Look) -> float:
        return self._set(text, look)[1].width

    def _set(
        self, text: Words, look: Look, width: float = math.inf
    ) -> tuple[Typesetter, TextLines]:
        typesetter, spans = self._spans(text)
        return typesetter, typesetter.flow(spans, look, width)

    def _spans(self, text: Words) -> tuple[Typesetter, list[Span]]:
        printable = self._letterer.printable
        if not (self._markup and isinstance(text, str)):
            spans = [Span(text)] if isinstance(text, str) else text
            return self._game, [span._replace(text=printable(span.text)) for span in spans]
        font = self._plain.shaper.font(BODY)
        is_plain = text.isascii() or all(map(font.has, text.replace("\n", "")))
        text = "\n".join(map(printable, text.split("\n")))
        try:
            icons = self._game.library.icons
            spans = parse_markup(text, icons, icons.pattern)
            if is_plain and not any(span.icon for span in spans):
                return self._plain, spans
            self._game.shaper.paragraphs(spans, BODY)
        except BadValue:
            return self._game, [Span(text)]
        return self._game, spans


def _drawn(typesetter: Typesetter, setting: TextLines, look: Look, rect: Rect) -> Block:
    return Block(rect.height, tuple(typesetter.draw(setting, look, rect, None)))
