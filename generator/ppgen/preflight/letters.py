"""Points on the edges of letters: where a reader needs contrast, and the cut must keep away."""

from collections.abc import Iterator

from ppgen.model.face import Text
from ppgen.model.font import Font
from ppgen.model.geometry import Point, Rect
from ppgen.model.units import POINT

_SAMPLES = 12


def spots_of(area: Rect) -> list[Point]:
    """Points over an icon, which stand in for those around a letter."""
    shares = (0.2, 0.5, 0.8)
    return [(area.x + u * area.width, area.y + v * area.height) for u in shares for v in shares]


class LetterPoints:
    def __init__(self) -> None:
        self._known: dict[tuple[Font, int], list[Point]] = {}

    def outlines(self, text: Text) -> Iterator[list[Point]]:
        """Each letter's contours as points, finely enough to measure it by."""
        return self._placed(text, every=True)

    def samples(self, text: Text) -> Iterator[list[Point]]:
        """A few points around each letter. Punctuation counts only where there is nothing else."""
        return self._placed(text, every=False)

    def _placed(self, text: Text, every: bool) -> Iterator[list[Point]]:
        em, pen = text.size * POINT, 0.0
        wordless = every or not any(map(str.isalnum, text.string))
        for word in text.words:
            x = pen
            for glyph in word.glyphs:
                points = self._points(text.font, glyph.id)
                if points and (wordless or glyph.text.isalnum()):
                    left, top = text.x + (x + glyph.shift) * em, text.y - glyph.rise * em
                    step = 1 if every else max(1, len(points) // _SAMPLES)
                    yield [(left + u * em, top + v * em) for u, v in points[::step]]
                x += glyph.advance
            pen += word.width

    def _points(self, font: Font, glyph: int) -> list[Point]:
        """In ems, y down, and at most a twentieth of an em apart."""
        if (font, glyph) not in self._known:
            points: list[Point] = []
            for contour in font.outline(glyph):
                corners = [(x / font.units, -y / font.units) for x, y in contour.points(2)]
                for (x1, y1), (x2, y2) in zip(corners, corners[1:] + corners[:1], strict=True):
                    steps = 1 + min(40, int(20 * max(abs(x2 - x1), abs(y2 - y1))))
                    points += [
                        (x1 + (x2 - x1) * n / steps, y1 + (y2 - y1) * n / steps)
                        for n in range(steps)
                    ]
            self._known[font, glyph] = points
        return self._known[font, glyph]
