"""The spread of each column, as small bar charts."""

from ppgen.documents.proof.book import ACCENT, QUIET, RULE, Book, look, rule
from ppgen.layout.blocks import Block, beside, joined
from ppgen.model.face import Item, Path
from ppgen.model.geometry import Rect, rectangle
from ppgen.model.words import say
from ppgen.preflight.contents import Contents
from ppgen.preflight.distribution import Distribution, distributions

_ACROSS, _GAP, _BAR = 3, 7.0, 3.5
_TEXT = look(7.5)


def add_charts(book: Book, contents: Contents) -> None:
    width = (book.width + _GAP) / _ACROSS - _GAP
    for component in contents:
        found = sorted(distributions(component), key=lambda spread: -len(spread.bars))
        charts = [_chart(book, spread, width) for spread in found]
        if not charts:
            continue
        book.standard_section("values", charts[0].height + 7)
        title = f"{component.title} · {say('common.pieces', count=component.count)}"
        book.need(charts[0].height + 7)
        book.add(book.line(title, look(9, bold=True), book.width), gap=1.5)
        for index in range(0, len(charts), _ACROSS):
            book.add(beside(charts[index : index + _ACROSS], width + _GAP), gap=4)


def _chart(book: Book, spread: Distribution, width: float) -> Block:
    parts = [
        Block(1, (rule(0, 0, width),)),
        book.line(spread.heading, look(8.5, ACCENT, True), width),
        book.line(spread.summary, look(7, QUIET), width),
    ]
    if not spread.bars:
        return joined(parts)
    labels = min(max(book.measure(label, _TEXT) for label, _ in spread.bars) + 0.1, width / 2)
    most = max(count for _, count in spread.bars)
    room = width - labels - book.measure(f"{most:,}", _TEXT) - 3
    items: list[Item] = []
    for index, (label, count) in enumerate(spread.bars):
        y, length = 1 + index * _BAR, room * count / most
        bar = Rect(labels + 1.5, y + 0.5, length, _BAR - 1)
        items += [
            book.line(label, _TEXT._replace(align="right"), labels).at(0, y),
            Path(
                rectangle(bar), RULE if spread.blank and index == len(spread.bars) - 1 else ACCENT
            ),
            book.line(f"{count:,}", _TEXT, 20).at(bar.right + 1, y),
        ]
    return joined([*parts, Block(1 + len(spread.bars) * _BAR, tuple(items))])
