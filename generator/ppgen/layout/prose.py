"""The parts of a rules file become Blocks of a page."""

import math
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from itertools import groupby, takewhile

from ppgen.game.look import Look
from ppgen.game.rules.parts import (
    Command,
    Divider,
    Figures,
    Listing,
    ListingLine,
    MarkdownTable,
    Note,
    Paragraph,
    RulesPart,
)
from ppgen.layout.blocks import Block, height_of, paginate, stacked
from ppgen.layout.figures import FigureSetter
from ppgen.layout.frame import framed_block
from ppgen.layout.page_text import Tag
from ppgen.layout.tables import table_blocks
from ppgen.model.face import Group, Path, Source
from ppgen.model.geometry import Rect, line, shift
from ppgen.model.paint import Stroke
from ppgen.model.problems import BadValue, Place, quoted
from ppgen.model.span import Span
from ppgen.model.units import POINT, millimeters
from ppgen.text.flowing import FlowArea, Obstacle, flow
from ppgen.text.typesetter import TextLines

_TALLEST_PARAGRAPH = 10_000.0


class RulesSetter:
    """`looks` are the rulebook's styles without their `rules-`.

    Text beside a picture keeps its indent below it, unless the setter `wraps` it round.
    """

    def __init__(self, looks: Mapping[str, Look], figures: FigureSetter, has_columns: bool) -> None:
        self.has_columns = self.wraps = has_columns
        self.looks, self._figures = looks, partial(figures.row, caption=looks["caption"])
        self.maker, _, self.page_height, _, self.problems = figures
        self.em = looks["body"].font_size[0] * POINT
        self.rtl = self.maker.library.rtl

    def blocks(
        self,
        parts: Sequence[RulesPart],
        column: float,
        body: Look,
        tight: bool = False,
        across: float = 0,
    ) -> list[Block]:
        """`across` is the width of what spans the columns, where there are several."""
        blocks: list[Block] = []
        index, after_heading = 0, False
        while index < len(parts):
            part = parts[index]
            is_wide = bool(across) and _spans_columns(parts, index, column)
            width = across if is_wide else column
            made: list[Block] = []
            with self.problems.collecting(part.place):
                if width < 3 * self.em:
                    message = f"only {millimeters(max(width, 0))} mm of width is left for this"
                    raise BadValue(message, "use a larger page, or nest less", "text-overflow")
                if isinstance(part, Figures) and part.figures[0].side:
                    beside = _beside(parts[index + 1 :])
                    index += len(beside)
                    made = self._floated(part, beside, width, body)
                else:
                    made = self._part(part, width, body)
            if made:
                gap = body.paragraph_gap or 0.6 * self.em
                usual = gap / 2 if tight or after_heading else gap
                above = usual if after_heading else max(made[0].above, usual)
                if isinstance(part, ListingLine) and not after_heading:
                    above = made[0].above
                if is_wide:
                    made = [block._replace(wide=True) for block in made]
                    above = max(above, 0.7 * self.em) if after_heading else above
                blocks += [made[0]._replace(above=above), *made[1:]]
            after_heading = isinstance(part, Paragraph) and part.level > 0
            index += 1
        return blocks

    def _part(self, part: RulesPart, width: float, body: Look) -> list[Block]:
        match part:
            case Paragraph(level=0):
                return self._paragraph(part, width, body)
            case Paragraph():
                return self._heading(part, width)
            case Listing():
                return self._listing(part, width, body)
            case MarkdownTable():
                return table_blocks(part, width, self.looks, self.maker.context(self.problems))
            case Figures():
                return [self._figures(part, width)[0]._replace(above=0.8 * self.em)]
            case Note():
                return self._note(part, width)
            case ListingLine():
                return self._entry(part, width)
            case Command(name="columnbreak"):
                if not self.has_columns:
                    raise BadValue(
                        "this book has one column", "write \\pagebreak, or add columns: 2"
                    )
                return [Block(0, new_column=True)]
            case Command():
                return []
            case Divider():
                color = self.looks["table"].lines or body.color
                rule = Path(
                    line(0, self.em / 4, width, self.em / 4),
                    stroke=Stroke(color, 0.25),
                    source=Source(part.place),
                )
                return [Block(self.em / 2, (rule,), part.place, new_page=part.new_page)]

    def _paragraph(self, part: Paragraph, width: float, look: Look) -> list[Block]:
        typesetter = self.maker.typesetter
        lines = typesetter.flow(part.spans, look, width)
        if not lines.fits(width, lines.height):
            raise BadValue("a word is wider than the page", "break it up", "text-overflow")
        longest = max(part.words.split(), key=len, default="")
        if len(lines.lines) > 1 and longest.isalpha() and len(longest) * lines.size * POINT > width:
            whole = look._replace(font_size=(lines.size, lines.size))
            if typesetter.fit(part.spans, whole, width, math.inf).width > width + 0.01:
                message = f"{quoted(longest)} is wider than its line, and is broken with no hyphen"
                hint = "use smaller type, or put a soft hyphen (&shy;) where it may break"
                self.problems.warn("broken-word", message, part.place, hint)
        return self._lines(
            part, [(lines._replace(lines=[one]), 0, width) for one in lines.lines], look
        )

    def _lines(
        self, part: Paragraph, lines: Sequence[tuple[TextLines, float, float]], look: Look
    ) -> list[Block]:
        """Each has its x and its width. No page ends after the first, or before the last."""
        source, count = Tag.of(part.place, part.anchor), len(lines)
        introduces = (
            bool(part.spans) and part.spans[-1].text.endswith(":") and not part.spans[-1].icon
        )
        blocks = []
        for number, (one, x, width) in enumerate(lines, 1):
            items = self.maker.typesetter.draw(one, look, Rect(x, 0, width, one.height), source)
            keep = introduces if number == count else number in (1, count - 1)
            blocks.append(Block(one.height, tuple(items), part.place, keep=keep))
        return blocks

    def _entry(self, part: ListingLine, width: float) -> list[Block]:
        """Its words, a dotted leader, and its page numbers at the far side."""
        typesetter, look = self.maker.typesetter, self.looks[part.style]
        near, far = ("right", "left") if self.rtl else ("left", "right")
        top, _, _, indent = look.pad
        numbers = typesetter.flow([Span(_page_list(part.pages))], look, 0.6 * width)
        words = typesetter.flow(part.spans, look, width - indent - numbers.width - self.em)
        last = words.height - words.leading
        room = Rect(0 if self.rtl else indent, 0, width - indent, last + numbers.height)
        to_page, to_each = Tag.of(part.place, page=part.pages[0]), Tag.of(part.place, page=0)
        items = typesetter.draw(words, look._replace(align=near), room, to_page)
        items += typesetter.draw(
            numbers, look._replace(align=far), room.inset(last, 0, 0, 0), to_each
        )
        start = indent + words.lines[-1].width * words.size * POINT + 0.4 * self.em
        end = width - numbers.lines[0].width * words.size * POINT - 0.4 * self.em
        if look.lines and end > start:
            y = last + words.leading / 2 + 0.3 * words.size * POINT
            leader = line(width - end, y, width - start, y) if self.rtl else line(end, y, start, y)
            dots = Stroke(look.lines, 0.3, (0.01, 1.2), cap=1)
            items.append(Path(leader, stroke=dots, source=Source(part.place)))
        return [Block(room.height, tuple(items), part.place, top)]

    def _heading(self, part: Paragraph, width: float) -> list[Block]:
        look = self.looks[f"h{min(part.level, 3)}"]
        blocks = self._framed(lambda room: self._paragraph(part, room, look), look, width)
        above = (1.3, 1.15, 0.85)[min(part.level, 3) - 1] * self.em
        return [s._replace(keep=True, above=0 if n else above) for n, s in enumerate(blocks)]

    def _note(self, part: Note, width: float) -> list[Block]:
        look = self.looks["note"]
        blocks = self._framed(lambda room: self.blocks(part.blocks, room, look, True), look, width)
        return [s if n else s._replace(above=0.8 * self.em) for n, s in enumerate(blocks)]

    def _framed(
        self, content: Callable[[float], list[Block]], look: Look, width: float
    ) -> list[Block]:
        """The content in the style's box, as one block; in several if no page could hold that."""
        top, right, bottom, left = look.pad
        inner = content(width - left - right)
        if not (inner and (place := inner[0].place)):
            return inner
        room = self.page_height - top - bottom
        most = room - 10 * self.em  # which leaves room for headings above it
        if height_of(inner) <= (most if self.has_columns else room):
            return [self._boxed(inner, look, width, place)]
        if (tallest := max(block.height for block in inner)) > room:
            message = "this is too tall for its box to fit a page, so it is printed without one"
            self.problems.warn("box-dropped", message, place, "make what is in it smaller")
            return [block.moved(left) for block in inner]
        parts = paginate(inner, max(tallest, most))
        return [self._boxed(part, look, width, place)._replace(above=self.em) for part in parts]

    def _boxed(self, inner: list[Block], look: Look, width: float, place: Place) -> Block:
        top, _, bottom, left = look.pad
        rect = Rect(0, 0, width, height_of(inner) + top + bottom)
        source, items = Source(place), stacked(inner, left, top)
        if look.lines:
            rule = line(0, rect.height, width, rect.height)
            items.insert(0, Path(rule, stroke=Stroke(look.lines, look.line_width), source=source))
        items = framed_block(look, rect, items, self.maker.context(self.problems), source)
        return Block(rect.height, tuple(items), place)

    def _listing(self, part: Listing, width: float, body: Look) -> list[Block]:
        typesetter = self.maker.typesetter
        look = self.looks["bullet"]._replace(font_size=body.font_size, line_height=body.line_height)
        numbers = range(part.start or 0, (part.start or 0) + len(part.items))
        labels = ["•" if part.start is None else f"{number}." for number in numbers]
        if self.rtl:  # the dot follows its number, leftward
            labels = [f".{label[:-1]}" if label[-1] == "." else label for label in labels]
        markers = [typesetter.flow([Span(label)], look, width) for label in labels]
        room = max(marker.width for marker in markers)
        indent = room + 0.5 * self.em
        blocks: list[Block] = []
        for marker, parts in zip(markers, part.items, strict=True):
            rtl = self.rtl or (bool(parts) and self._runs_leftward(parts[0], body))
            inner = self.blocks(parts, width - indent, body, tight=True)
            first, *rest = [s.moved(0 if rtl else indent) for s in inner] or [
                Block(marker.height, (), part.place)
            ]
            rect = Rect(width - room if rtl else 0, 0, room, marker.height)
            drawn = typesetter.draw(
                marker,
                look._replace(align="left" if self.rtl else "right"),
                rect,
                Source(part.place),
            )
            blocks += [first._replace(items=(*drawn, *first.items), above=0.3 * self.em), *rest]
        return blocks

    def _runs_leftward(self, part: RulesPart, look: Look) -> bool:
        if not isinstance(part, Paragraph) or all(span.text.isascii() for span in part.spans):
            return False
        return self.maker.typesetter.shaper.paragraphs(part.spans, look)[0].rtl

    def _floated(
        self, part: Figures, beside: Sequence[RulesPart], width: float, body: Look
    ) -> list[Block]:
        """A picture at one side, with the blocks that follow it in a column at the other."""
        figure, used = self._figures(part, width / 2)
        indent = used + self.em
        on_left = part.figures[0].side == "left"
        picture = Group(figure.items, shift(0 if on_left else width - used, 0))
        text = [
            s.moved(indent if on_left else 0) for s in self.blocks(beside, width - indent, body)
        ]
        if self.wraps and height_of(text) > figure.height:
            taken = Rect(0 if on_left else width - indent, 0, indent, figure.height + self.em / 4)
            text = self._wrapped(beside, width, body, taken)
        level = 1
        while level < len(text) and height_of(text[:level]) < figure.height:
            level += 1
        head, tall = text[:level], height_of(text[:level])
        items = (picture, *stacked(head, 0, max(0, (figure.height - tall) / 2)))
        keep = bool(text[level:]) and head[-1].keep
        rest = [block._replace(indented=True) for block in text[level:]]
        return [Block(max(tall, figure.height), items, part.place, self.em, keep), *rest]

    def _wrapped(
        self, parts: Sequence[RulesPart], width: float, body: Look, taken: Rect
    ) -> list[Block]:
        """Narrow as far down as a picture has `taken` room, and of full width below that."""
        x, narrow = 0 if taken.x else taken.width, width - taken.width
        blocks: list[Block] = []
        for index, part in enumerate(parts):
            # Set after what comes before it, a part has the right space above it.
            before = parts[max(index - 1, 0) : index]
            is_below = height_of(blocks) >= taken.height
            room = width if is_below else narrow
            made = self.blocks([*before, part], room, body)[len(self.blocks(before, room, body)) :]
            if not made or is_below:
                blocks += made
                continue
            above, made = made[0].above, [block.moved(x) for block in made]
            left = taken.height - (height_of(blocks) + above if blocks else 0)
            if height_of(made) > left:
                made = self._astride(part, width, body, taken._replace(height=left)) or made
            blocks += [made[0]._replace(above=above), *made[1:]]
        return blocks

    def _astride(self, part: RulesPart, width: float, body: Look, taken: Rect) -> list[Block]:
        """A paragraph or a list that starts beside a picture and ends below it; else nothing."""
        x, narrow = 0 if taken.x else taken.width, width - taken.width
        if isinstance(part, Listing):
            count = 1
            while True:
                first = self._listing(part._replace(items=part.items[:count]), narrow, body)
                if count == len(part.items) or height_of(first) >= taken.height:
                    break
                count += 1
            start = None if part.start is None else part.start + count
            rest = part._replace(items=part.items[count:], start=start)
            after = self._listing(rest, width, body) if rest.items else []
            return [*(block.moved(x) for block in first), *after]
        if not isinstance(part, Paragraph) or part.level:
            return []
        typesetter = self.maker.typesetter
        area = FlowArea(
            Rect(0, 0, width, _TALLEST_PARAGRAPH), obstacles=(Obstacle(taken.corners, 0),)
        )
        text, look = typesetter.shaper.paragraphs(part.spans, body), body._replace(valign="top")
        plain = typesetter.set(text, look, body.font_size[0], width)
        lines, left_over = flow(typesetter, text, look, plain, area)
        if left_over or lines[-1][1].bottom > sum(one.height for one, _ in lines) + 0.01:
            return []  # a word is too wide to stand beside the picture
        return self._lines(part, [(one, rect.x, rect.width) for one, rect in lines], body)


def _page_list(pages: Sequence[int]) -> str:
    """Three or more in a row are written as a range."""
    runs = (
        [page for _, page in run] for _, run in groupby(enumerate(pages), lambda e: e[1] - e[0])
    )
    return ", ".join(f"{r[0]}–{r[-1]}" if len(r) > 2 else ", ".join(map(str, r)) for r in runs)


def _spans_columns(parts: Sequence[RulesPart], index: int, column: float) -> bool:
    """As it asks to; else a first-level heading, a wide picture, or the heading over one."""
    part, before = parts[index], parts[index - 1] if index else None
    if isinstance(before, Command) and before.name == "span":
        return True
    if isinstance(part, Paragraph):
        if part.wide is not None or not part.level:
            return bool(part.wide)
        for later, after in enumerate(parts[index + 1 : index + 6], index + 1):
            if not (isinstance(after, Paragraph) and after.level):
                is_asked = isinstance(after, Command) and after.name == "span"
                return part.level == 1 or is_asked or _spans_columns(parts, later, column)
        return part.level == 1
    if not isinstance(part, Figures):
        return False
    stated = [figure.wide for figure in part.figures if figure.wide is not None]
    widths = (figure.width[0] for figure in part.figures if figure.width and not figure.width[1])
    return any(stated) if stated else sum(widths) > column


def _beside(parts: Sequence[RulesPart]) -> list[RulesPart]:
    """What runs beside a picture: up to the next picture, divider or heading after the first."""

    def goes_on(entry: tuple[int, RulesPart]) -> bool:
        index, part = entry
        is_heading = isinstance(part, Paragraph) and part.level > 0
        return not isinstance(part, Figures | Divider | Note | Command | ListingLine) and not (
            index and is_heading
        )

    return [part for _, part in takewhile(goes_on, enumerate(parts))]
