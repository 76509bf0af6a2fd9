"""A row of pictures in a rulebook, with their captions."""

from typing import NamedTuple

from ppgen.expr.expression import Scope
from ppgen.game.look import Look
from ppgen.game.rules.parts import Figure, Figures
from ppgen.layout.blocks import Block
from ppgen.layout.faces import FaceMaker
from ppgen.layout.page_text import Tag
from ppgen.model.face import Group, Item, Source
from ppgen.model.geometry import Rect, onto
from ppgen.model.problems import BadValue, Problems
from ppgen.model.units import Size, millimeters

LAYOUT = "layout:"
_GAP = 3.0
_CAPTION_GAP = 1.0
_TALLEST = 0.4  # of the page, for a picture that states no size


class FigureSetter(NamedTuple):
    """`scale` is how far the book has shrunk, which pictures follow."""

    maker: FaceMaker
    scope: Scope
    page_height: float
    scale: float
    problems: Problems

    def row(self, row: Figures, width: float, caption: Look) -> tuple[Block, float]:
        """The block, and the width that its pictures take. A floated row starts at the left."""
        count = len(row.figures)
        share = (width - _GAP * (count - 1)) / count
        if share < 1:
            raise BadValue(
                "there are too many pictures in this row", "leave a blank line between some"
            )
        floats = bool(row.figures[0].side)
        measure = width * (2 if floats else 1)
        drawn = [self._draw(f, share, measure, Source(row.place, f.source)) for f in row.figures]
        used = sum(size.width for _, size in drawn) + _GAP * (count - 1)
        if used > width * (1.5 if floats else 1) + 0.01:
            need, have = millimeters(used), millimeters(width)
            message = f"this needs {need} mm of width; there is {have} mm"
            raise BadValue(message, "lower its width or height", "box-overflow")
        tallest = max(size.height for _, size in drawn)
        captioned = any(figure.caption for figure in row.figures) and not floats
        spare = (width - used) / count if captioned else 0  # captions need all the room there is
        x = 0 if floats or captioned else (width - used) / 2
        items: list[Item] = []
        height = tallest
        order = -1 if self.maker.library.rtl else 1
        for figure, (picture, size) in zip(row.figures[::order], drawn[::order], strict=True):
            target = Rect(x + spare / 2, tallest - size.height, *size)
            items.append(Group(picture, onto(Rect(0, 0, *size), target)))
            if figure.caption:
                lines = self.maker.typesetter.flow(figure.caption, caption, size.width + spare)
                below = Rect(x, tallest + _CAPTION_GAP, size.width + spare, lines.height)
                items += self.maker.typesetter.draw(lines, caption, below, Tag.of(row.place))
                height = max(height, below.bottom)
            x += size.width + spare + _GAP
        return Block(height, tuple(items), row.place), used

    def _draw(
        self, figure: Figure, room: float, measure: float, source: Source
    ) -> tuple[tuple[Item, ...], Size]:
        """The picture from the origin, and its size. `measure` is what a percentage is of."""
        maker, scope, page_height, scale, problems = self
        width = figure.width and figure.width[0] * (measure if figure.width[1] else scale)
        height = figure.height and figure.height * scale
        if figure.source.startswith(LAYOUT):
            node = maker.library.layout(figure.source.removeprefix(LAYOUT), problems)
            # A layout holds text, which does not shrink with the pictures.
            face = maker.panel(node, scope | figure.values, width or room, figure.height, problems)
            if face.size.height <= 0:
                raise BadValue("this layout has no height of its own", "add {height=30} after it")
            return face.items, face.size
        art = maker.context(problems).art(figure.source)
        if not width and not height:
            height = page_height * _TALLEST * scale
        width = min(width or room, height * art.aspect) if height else width or room
        size = Size(width, width / art.aspect)
        return (art.draw(Rect(0, 0, *size), None, source),), size
