"""A Markdown table as Blocks, a row to each."""

import math
from collections.abc import Mapping

from ppgen.game.look import Look
from ppgen.game.rules.parts import MarkdownTable, Spans
from ppgen.layout.blocks import Block
from ppgen.layout.context import FaceContext
from ppgen.layout.frame import framed_block
from ppgen.layout.page_text import Tag
from ppgen.model.face import Item, Path, Source
from ppgen.model.geometry import Rect, line
from ppgen.model.paint import Stroke
from ppgen.model.problems import BadValue
from ppgen.model.units import POINT, millimeters

_SHORT = 6  # rows; a table this short is never split
_LONG_WORD = 9  # ems


def table_blocks(
    table: MarkdownTable, width: float, looks: Mapping[str, Look], face: FaceContext
) -> list[Block]:
    """As wide as the text. Its type shrinks, within the style's range, to keep words whole."""
    head, body = looks["table-head"], looks["table"]
    size, least = body.font_size
    while True:
        ratio = size / body.font_size[0]
        styles = [
            look._replace(font_size=(look.font_size[0] * ratio,) * 2) for look in (head, body)
        ]
        narrowest = _columns(table, styles, face, 0)
        if sum(narrowest) <= width:
            break
        if size <= least:
            need = f"{millimeters(sum(narrowest))} mm at {size:g} pt"
            message = f"the table needs {need}; the page has {millimeters(width)} mm"
            raise BadValue(
                message,
                "use fewer columns or shorter words, a larger page, or \\span",
                "text-overflow",
            )
        size = max(least, size - 0.25)
    widths = _widths(table, styles, face, narrowest, width)
    header = _row(table, table.rows[0], widths, styles[0], True, face)._replace(keep=True)
    shown = [header] if any(table.rows[0]) else []
    rows = table.rows[1:]
    return shown + [
        _row(table, cells, widths, styles[1], number % 2 == 0, face)._replace(
            keep=number < len(rows) and (len(rows) <= _SHORT or number in (1, len(rows) - 1)),
            header=header if shown else None,
        )
        for number, cells in enumerate(rows, 1)
    ]


def _columns(
    table: MarkdownTable, styles: list[Look], face: FaceContext, room: float
) -> list[float]:
    """Each column's width when its text wraps at `room`."""

    def cell(spans: Spans, look: Look) -> float:
        return face.typesetter.fit(spans, look, room, math.inf).width + look.pad[1] + look.pad[3]

    return [
        max(cell(spans, styles[min(index, 1)]) for index, spans in enumerate(column))
        for column in zip(*table.rows, strict=True)
    ]


def _widths(
    table: MarkdownTable,
    styles: list[Look],
    face: FaceContext,
    narrowest: list[float],
    width: float,
) -> list[float]:
    """Words stay whole, unless a file name or an address would starve the other columns."""

    def height(widths: list[float]) -> float:
        return sum(_row(table, r, widths, styles[1], False, face).height for r in table.rows)

    widest = _columns(table, styles, face, math.inf)
    longest = _LONG_WORD * styles[1].font_size[0] * POINT + styles[1].pad[1] + styles[1].pad[3]
    whole = _shared_out(narrowest, widest, width)
    broken = _shared_out([min(low, longest) for low in narrowest], widest, width)
    return broken if broken != whole and height(broken) < 0.75 * height(whole) else whole


def _shared_out(narrowest: list[float], widest: list[float], width: float) -> list[float]:
    if sum(widest) <= width:
        return [wide + (width - sum(widest)) / len(widest) for wide in widest]
    part = (width - sum(narrowest)) / (sum(widest) - sum(narrowest))
    return [low + (high - low) * part for low, high in zip(narrowest, widest, strict=True)]


def _row(
    table: MarkdownTable,
    cells: tuple[Spans, ...],
    widths: list[float],
    look: Look,
    filled: bool,
    face: FaceContext,
) -> Block:
    top, right, bottom, left = look.pad
    texts = [
        face.typesetter.flow(spans, look, w - left - right)
        for spans, w in zip(cells, widths, strict=True)
    ]
    whole = Rect(0, 0, sum(widths), max(lines.height for lines in texts) + top + bottom)
    items: list[Item] = []
    x, source = 0.0, Source(table.place)
    for lines, width, align in zip(texts, widths, table.aligns, strict=True):
        start = whole.width - x - width if face.typesetter.library.rtl else x
        room, aligned = (
            Rect(start, 0, width, whole.height),
            look._replace(align=align or look.align),
        )
        items += face.typesetter.draw(lines, aligned, room.inset(*look.pad), Tag.of(table.place))
        x += width
    if look.lines:
        y = whole.height - look.line_width / 2
        items.append(
            Path(
                line(0, y, whole.width, y),
                stroke=Stroke(look.lines, look.line_width),
                source=source,
            )
        )
    items = framed_block(look if filled else look._replace(fill=()), whole, items, face, source)
    return Block(whole.height, tuple(items), table.place)
