"""ppgen's own words on a page, such as a sheet's label, set by the same engine as a game's."""

import math
from contextlib import suppress
from functools import cache, lru_cache

from ppgen.game.library import Library
from ppgen.game.look import Look
from ppgen.model.face import Group
from ppgen.model.geometry import Matrix, Rect, shift, turn
from ppgen.model.paint import gray
from ppgen.model.problems import BadValue, Problems
from ppgen.model.span import Span
from ppgen.read import bundled
from ppgen.read.folder import Folder
from ppgen.text.typesetter import Typesetter


def plain_library() -> Library:
    """The bundled fonts and common layouts, with no game behind them."""
    return Library(Folder(bundled.COMMON), {}, {}, lambda text: text, Problems())


class Letterer:
    """Pass a game's typesetter, so that its fonts can supply the letters of its title."""

    def __init__(self, typesetter: Typesetter | None = None) -> None:
        self.typesetter = typesetter or Typesetter(plain_library())
        self._shown = cache(self._shown_as)

    def line(
        self, text: str, x: float, y: float, width: float, size: float, degrees: float
    ) -> Group:
        """One line centered on a point. If it is too long, it loses its first words."""
        look, words = _look(size), self.printable(text).split()
        while True:
            setting = self.typesetter.fit([Span(" ".join(words))], look, math.inf, math.inf)
            if setting.width <= width or len(words) <= 1:
                break
            words = words[2:] if words[1] == "·" else words[1:]
        items = self.typesetter.draw(setting, look, Rect(0, 0, 0, 0), None)
        return Group(tuple(items), _placing(x, y, degrees))

    def printable(self, text: str) -> str:
        """The text, with ? for each character that no font has: a label never stops a job."""
        text = text[:2000]
        if text.isascii() and text.isprintable():
            return text
        return "".join(map(self._shown, text))

    def _shown_as(self, char: str) -> str:
        if char.isascii() and char.isprintable():
            return char
        with suppress(BadValue):
            self.typesetter.shaper.paragraphs([Span(char)], Look())
            return char
        return "?"


@cache
def _look(size: float) -> Look:
    return Look(font_size=(size, size), color=gray(0.3), align="center", valign="middle")


@lru_cache(maxsize=16)
def _placing(x: float, y: float, degrees: float) -> Matrix:
    return turn(degrees).then(shift(x, y))
