"""The spread of each column, as small bar charts."""

from ppgen.documents.proof.book import ACCENT, QUIET, RULE, Block, Book, look, rule, stacked
from ppgen.model.face import Item, Path
from ppgen.model.geometry import Rect, rectangle
from ppgen.model.problems import plural
from ppgen.preflight.contents import Contents
from ppgen.preflight.distribution import BLANK, Distribution, distributions

_ACROSS, _GAP, _BAR = 3, 7.0, 3.5
_TEXT = look(7.5)


def add_charts(book: Book, contents: Contents) -> int:
    """Returns the page where the section starts, or 0 if no component has data to chart."""
    start, width = 0, (book.width + _GAP) / _ACROSS - _GAP
    for component in contents:
        found = sorted(distributions(component), key=lambda spread: -len(spread.bars))
        charts = [_chart(book, spread, width) for spread in found]
        if not charts:
            continue
        if not start:
            note = "The spread of each column of the data. Bars count pieces, copies included."
            book.section("Values", book.heading("Values", note), charts[0].height + 7)
            start = book.page
        title = f"{component.title} · {plural(component.count, 'piece')}"
        book.need(charts[0].height + 7)
        book.add(book.line(title, look(9, bold=True), book.width), 1.5)
        for index in range(0, len(charts), _ACROSS):
            book.row(charts[index : index + _ACROSS], width + _GAP, 4)
    return start


def _chart(book: Book, spread: Distribution, width: float) -> Block:
    parts = [
        Block((rule(0, 0, width),), 1),
        book.line(spread.heading, look(8.5, ACCENT, True), width),
        book.line(spread.summary, look(7, QUIET), width),
    ]
    if not spread.bars:
        return stacked(parts)
    labels = min(max(book.measure(label, _TEXT) for label, _ in spread.bars) + 0.1, width / 2)
    most = max(count for _, count in spread.bars)
    room = width - labels - book.measure(f"{most:,}", _TEXT) - 3
    items: list[Item] = []
    for index, (label, count) in enumerate(spread.bars):
        y, length = 1 + index * _BAR, room * count / most
        bar = Rect(labels + 1.5, y + 0.5, length, _BAR - 1)
        items += [
            book.line(label, _TEXT._replace(align="right"), labels).at(0, y),
            Path(rectangle(bar), RULE if label == BLANK else ACCENT),
            book.line(f"{count:,}", _TEXT, 20).at(bar.right + 1, y),
        ]
    return stacked([*parts, Block(tuple(items), 1 + len(spread.bars) * _BAR)])
