"""The blocks of a rules file become Blocks."""

from collections.abc import Callable, Mapping, Sequence
from itertools import takewhile

from ppgen.expr.expression import Scope
from ppgen.game.look import Look
from ppgen.game.rules import (
    Divider,
    Figures,
    Listing,
    MarkdownBlock,
    MarkdownTable,
    Note,
    Paragraph,
)
from ppgen.layout.blocks import Block, height_of, stacked
from ppgen.layout.faces import FaceMaker
from ppgen.layout.figures import figure_row
from ppgen.layout.tables import table_strips
from ppgen.model.face import Group, Item, Path, Source
from ppgen.model.geometry import Rect, line, rectangle, shift
from ppgen.model.paint import Stroke
from ppgen.model.problems import BadValue, Problems
from ppgen.model.span import Span
from ppgen.model.units import POINT, millimeters


class Prose:
    """`looks` are the rulebook's styles without their `rules-`; `scale` applies to pictures."""

    def __init__(
        self,
        maker: FaceMaker,
        looks: Mapping[str, Look],
        scope: Scope,
        page_height: float,
        scale: float,
        problems: Problems,
    ) -> None:
        self.maker, self.looks, self.scope = maker, looks, scope
        self.page_height, self.scale, self.problems = page_height, scale, problems
        self.em = looks["body"].font_size[0] * POINT

    def strips(
        self, blocks: Sequence[MarkdownBlock], width: float, body: Look, tight: bool = False
    ) -> list[Block]:
        strips: list[Block] = []
        index, after_heading = 0, False
        while index < len(blocks):
            block = blocks[index]
            made: list[Block] = []
            with self.problems.collecting(block.place):
                if width < 3 * self.em:
                    message = f"only {millimeters(max(width, 0))} mm of width is left for this"
                    raise BadValue(message, "use a larger page, or nest less", "text-overflow")
                if isinstance(block, Figures) and block.figures[0].side:
                    beside = _beside(blocks[index + 1 :])
                    index += len(beside)
                    made = self._floated(block, beside, width, body)
                else:
                    made = self._block(block, width, body)
            if made:
                usual = (0.3 if tight or after_heading else 0.6) * self.em
                above = usual if after_heading else max(made[0].above, usual)
                strips += [made[0]._replace(above=above), *made[1:]]
            after_heading = isinstance(block, Paragraph) and block.level > 0
            index += 1
        return strips

    def _block(self, block: MarkdownBlock, width: float, body: Look) -> list[Block]:
        match block:
            case Paragraph(level=0):
                return self._paragraph(block, width, body)
            case Paragraph():
                return self._heading(block, width)
            case Listing():
                return self._listing(block, width, body)
            case MarkdownTable():
                return table_strips(block, width, self.looks, self.maker.typesetter)
            case Figures():
                return [self._figures(block, width)[0]._replace(above=0.8 * self.em)]
            case Note():
                return self._note(block, width)
            case Divider():
                color = self.looks["table"].lines or body.color
                rule = Path(line(0, self.em / 4, width, self.em / 4), stroke=Stroke(color, 0.25))
                return [Block(self.em / 2, (rule,), block.place, new_page=block.new_page)]

    def _figures(self, block: Figures, width: float) -> tuple[Block, float]:
        return figure_row(
            block,
            width,
            self.page_height,
            self.scale,
            self.looks["caption"],
            self.maker,
            self.scope,
        )

    def _paragraph(self, block: Paragraph, width: float, look: Look) -> list[Block]:
        """A line to a strip. No page ends after the first line, or before the last."""
        typesetter = self.maker.typesetter
        setting = typesetter.flow(block.spans, look, width)
        if not setting.fits(width, setting.height):
            raise BadValue("a word is wider than the page", "break it up", "text-overflow")
        source, count = Source(block.place), len(setting.lines)
        introduces = (
            bool(block.spans) and block.spans[-1].text.endswith(":") and not block.spans[-1].icon
        )
        strips = []
        for number, text in enumerate(setting.lines, 1):
            rect = Rect(0, 0, width, setting.leading)
            items = typesetter.draw(setting._replace(lines=[text]), look, rect, source)
            keep = introduces if number == count else number in (1, count - 1)
            strips.append(Block(setting.leading, tuple(items), block.place, keep=keep))
        return strips

    def _heading(self, block: Paragraph, width: float) -> list[Block]:
        look = self.looks[f"h{min(block.level, 3)}"]
        strips = self._framed(lambda room: self._paragraph(block, room, look), look, width)
        above = (1.3, 1.15, 0.85)[min(block.level, 3) - 1] * self.em
        return [s._replace(keep=True, above=0 if n else above) for n, s in enumerate(strips)]

    def _note(self, block: Note, width: float) -> list[Block]:
        look = self.looks["note"]
        strips = self._framed(lambda room: self.strips(block.blocks, room, look, True), look, width)
        return [s if n else s._replace(above=0.8 * self.em) for n, s in enumerate(strips)]

    def _framed(
        self, content: Callable[[float], list[Block]], look: Look, width: float
    ) -> list[Block]:
        """The content in the style's box, as one strip; unboxed if no page could hold that."""
        top, right, bottom, left = look.pad
        inner = content(width - left - right)
        rect = Rect(0, 0, width, height_of(inner) + top + bottom)
        if not inner or rect.height > self.page_height:
            return [strip.moved(left) for strip in inner]
        stroke = look.stroke and Stroke(look.stroke, look.stroke_width, look.dash)
        items: list[Item] = []
        if look.fill or stroke:
            items.append(
                Path(rectangle(rect, look.radius), look.fill[0] if look.fill else None, stroke)
            )
        if look.lines:
            items.append(
                Path(
                    line(0, rect.height, width, rect.height),
                    stroke=Stroke(look.lines, look.line_width),
                )
            )
        return [Block(rect.height, (*items, *stacked(inner, left, top)), inner[0].place)]

    def _listing(self, block: Listing, width: float, body: Look) -> list[Block]:
        typesetter = self.maker.typesetter
        look = self.looks["bullet"]._replace(font_size=body.font_size, line_height=body.line_height)
        numbers = range(block.start or 0, (block.start or 0) + len(block.items))
        labels = ["•" if block.start is None else f"{number}." for number in numbers]
        markers = [typesetter.flow([Span(label)], look, width) for label in labels]
        room = max(marker.width for marker in markers)
        indent = room + 0.5 * self.em
        strips: list[Block] = []
        for marker, blocks in zip(markers, block.items, strict=True):
            rtl = bool(blocks) and self._runs_leftward(blocks[0], body)
            inner = self.strips(blocks, width - indent, body, tight=True)
            first, *rest = [s.moved(0 if rtl else indent) for s in inner] or [
                Block(marker.height, (), block.place)
            ]
            rect = Rect(width - room if rtl else 0, 0, room, marker.height)
            drawn = typesetter.draw(marker, look._replace(align="right"), rect, Source(block.place))
            strips += [first._replace(items=(*drawn, *first.items), above=0.3 * self.em), *rest]
        return strips

    def _runs_leftward(self, block: MarkdownBlock, look: Look) -> bool:
        if not isinstance(block, Paragraph) or all(span.text.isascii() for span in block.spans):
            return False
        return self.maker.typesetter.shaper.paragraphs(block.spans, look)[0].rtl

    def _floated(
        self, block: Figures, beside: Sequence[MarkdownBlock], width: float, body: Look
    ) -> list[Block]:
        """A picture at one side, with the blocks that follow it in a column at the other."""
        figure, used = self._figures(block, width / 2)
        indent = used + self.em
        on_left = block.figures[0].side == "left"
        picture = Group(figure.items, shift(0 if on_left else width - used, 0))
        text = [
            s.moved(indent if on_left else 0) for s in self.strips(beside, width - indent, body)
        ]
        level = 1
        while level < len(text) and height_of(text[:level]) < figure.height:
            level += 1
        head, tall = text[:level], height_of(text[:level])
        items = (picture, *stacked(head, 0, max(0, (figure.height - tall) / 2)))
        keep = bool(text[level:]) and head[-1].keep
        return [Block(max(tall, figure.height), items, block.place, self.em, keep), *text[level:]]


def _beside(blocks: Sequence[MarkdownBlock]) -> list[MarkdownBlock]:
    """What runs beside a picture: up to the next picture, divider or heading after the first."""

    def goes_on(entry: tuple[int, MarkdownBlock]) -> bool:
        index, block = entry
        is_heading = isinstance(block, Paragraph) and block.level > 0
        return not isinstance(block, Figures | Divider | Note) and not (index and is_heading)

    return [block for _, block in takewhile(goes_on, enumerate(blocks))]
