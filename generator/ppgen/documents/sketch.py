"""Line drawings, with the few marks that all the guide's diagrams share."""

import math
from collections.abc import Sequence

from ppgen.documents.pen import ACCENT, FIGURE, INK, Pen
from ppgen.game.look import Look
from ppgen.layout.blocks import Block
from ppgen.model import geometry
from ppgen.model.face import Item, Path
from ppgen.model.geometry import Contour, Matrix, Outline, Point, Rect
from ppgen.model.paint import WHITE, Color, Stroke, gray

HEIGHT = 23.0
EDGE = Stroke(gray(0.2), 0.25, join=1)
FAINT = Stroke(gray(0.6), 0.15, join=1)
CUT = Stroke(ACCENT, 0.4, cap=1, join=1)
FOLD = Stroke(gray(0.2), 0.25, (0.9, 0.7))
STAPLE = Stroke(ACCENT, 0.7, cap=1)
SHADE = gray(0.92)
NUMBER = FIGURE._replace(font_size=(8, 8), bold=True)


class Sketch:
    """Drawn HEIGHT high and as wide as needed. `scale` spares the type and the lines' weight."""

    def __init__(self, pen: Pen, scale: float) -> None:
        self.pen, self.scale = pen, scale
        self.width = 0.0
        self._items: list[Item] = []

    @property
    def block(self) -> Block:
        return Block(HEIGHT * self.scale, tuple(self._items))

    def draw(
        self, outline: Outline, stroke: Stroke | None = EDGE, fill: Color | None = None
    ) -> None:
        if outline := geometry.transformed(outline, Matrix(self.scale, 0, 0, self.scale)):
            self._items.append(Path(outline, fill, stroke))
            self.width = max(self.width, *(x for part in outline for x, _ in part.points(2)))

    def paper(self, corners: Sequence[Point], fill: Color = WHITE) -> None:
        self.draw(geometry.polygon(corners), EDGE, fill)

    def label(self, text: str, x: float, y: float, look: Look = NUMBER) -> None:
        if text:
            self._items.append(self.pen.label(text, x * self.scale, y * self.scale, look))
            self.width = max(self.width, x * self.scale + self.pen.width(text, look) / 2)

    def arrow(self, start: Point, via: Point, end: Point) -> None:
        """A curve that bends toward `via`."""
        self.draw((Contour(start, ((*via, *via, *end),), False),), Stroke(ACCENT, 0.35))
        heading = math.degrees(math.atan2(end[1] - via[1], end[0] - via[0]))
        head = geometry.polygon([(0.7, 0), (-1.1, 0.85), (-1.1, -0.85)])
        place = geometry.turn(heading).then(geometry.shift(*end))
        self.draw(geometry.transformed(head, place), None, ACCENT)

    def scissors(self, x: float, y: float) -> None:
        """Its open blades meet a point, and cut to the right."""
        place = geometry.shift(x, y)
        for side in (1, -1):
            ring = geometry.ellipse(Rect(-4.1, 1.05 * side, 0, 0).grown(0.7))
            blade = geometry.line(-3.5, 0.7 * side, 0, -0.9 * side)
            self.draw(geometry.transformed(ring + blade, place), Stroke(INK, 0.3, cap=1))
