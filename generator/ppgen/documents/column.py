"""The guide's column of type, and the arrangements that fill it at any width."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from ppgen.documents.pen import ACCENT, BODY, HEADING, RULE, Pen
from ppgen.documents.sketch import Sketch
from ppgen.game.look import Look
from ppgen.layout.blocks import Block, beside, joined
from ppgen.model.face import Path
from ppgen.model.geometry import line

GUTTER = 5.0
_LEAST_TEXT = 28.0  # beside a picture

# Draws on an empty sketch.
Drawing = Callable[[Sketch], None]


class Step(NamedTuple):
    drawing: Drawing
    text: str
    staples: bool = False


class Column(NamedTuple):
    """`height` is a page's. `scale` shrinks pictures and gaps, but never type."""

    pen: Pen
    width: float
    height: float
    scale: float = 1.0

    def text(self, text: str, look: Look = BODY) -> list[Block]:
        return self.pen.lines(text, look, self.width)

    def gap(self, height: float) -> Block:
        return Block(height * self.scale)

    def heading(self, text: str, number: int = 0) -> list[Block]:
        """With a rule that runs on to the column's edge."""
        indent = self.pen.width(str(number), HEADING) + 2.2 if number else 0
        lines = self.pen.lines(text, HEADING, self.width - indent)
        blocks = [Block(part.height, (part.at(indent, 0),), keep=True) for part in lines]
        items, y = list(blocks[0].items), blocks[0].height / 2
        if number:
            items.append(self.pen.label(str(number), 0, y, HEADING._replace(color=ACCENT), "left"))
        if (x := indent + self.pen.width(text, HEADING) + 3) < self.width:
            items.append(Path(line(x, y, self.width, y), stroke=RULE))
        blocks[0] = blocks[0]._replace(items=tuple(items))
        return [self.gap(4), *blocks, self.gap(2)._replace(keep=True)]

    def split(self, least: float, most: int) -> "Column":
        """One of as many columns as fit, up to `most`."""
        count = max(1, min(most, int((self.width + GUTTER) / (least + GUTTER))))
        return self._replace(width=(self.width + GUTTER) / count - GUTTER)

    def row(self, cells: Sequence[Sequence[Block]], pitch: float) -> list[Block]:
        """Side by side as one block; or one after another, if that is higher than a page."""
        row = beside([joined(cell) for cell in cells], pitch)
        return [row] if row.height <= self.height else [block for cell in cells for block in cell]

    def grid(self, cell: "Column", cells: Sequence[Sequence[Block]]) -> list[Block]:
        pitch = cell.width + GUTTER
        count = round((self.width + GUTTER) / pitch)
        blocks: list[Block] = []
        for first in range(0, len(cells), count):
            blocks += [self.gap(2.5)] * bool(first) + self.row(cells[first:][:count], pitch)
        return blocks

    def illustrated(
        self, picture: Block, width: float, words: Callable[["Column"], list[Block]]
    ) -> list[Block]:
        """A picture with words to its right; or above them, or left out, as room demands."""
        indent = width + 3
        if self.width - indent >= _LEAST_TEXT:
            text = words(self._replace(width=self.width - indent))
            return self.row([[picture], text], indent)
        fits = width <= self.width and picture.height <= self.height
        return [picture, Block(1)] * fits + words(self)

    def steps(self, steps: Sequence[Step]) -> list[Block]:
        """Pictures with captions, in as few rows as suit their number."""
        cell = self.split(56, 2 if len(steps) == 4 else min(3, len(steps)))
        if cell.width < 70:  # the words need the room more
            cell = cell._replace(scale=min(1, cell.scale))
        return self.grid(cell, [cell._step(step) for step in steps])

    def _step(self, step: Step) -> list[Block]:
        sketch = Sketch(self.pen, self.scale)
        step.drawing(sketch)
        return self.illustrated(sketch.block, sketch.width, lambda words: words.text(step.text))

    def strip(self, steps: Sequence[Step]) -> list[Block]:
        """Steps that follow one another: pictures in a row, with captions beneath."""
        cell = self.split(40, max(3, len(steps)))
        cells = []
        for step in steps:
            sketch = Sketch(self.pen, self.scale)
            step.drawing(sketch)
            fits = sketch.width <= cell.width and sketch.block.height <= self.height
            cells.append([sketch.block, Block(1.2)] * fits + cell.text(step.text))
        return self.grid(cell, cells)
