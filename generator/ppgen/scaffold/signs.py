"""Signs that a column has one certain part to play."""

import re
from collections.abc import Sequence

from ppgen.model.paint import parse_color
from ppgen.model.problems import BadValue
from ppgen.scaffold.colors import COLORS, ink_of
from ppgen.scaffold.columns import WIDE, ColumnSample
from ppgen.scaffold.reading import Reading


def kind_column(tags: Sequence[ColumnSample]) -> ColumnSample | None:
    """The one that says what kind of card each is. It needs no label, and sets the color."""
    kinds = [
        tag
        for tag in tags
        if tag.is_kinds
        and tag.fill >= 0.4
        and 1 < len(set(tag.cells)) <= len(COLORS) - (tag.fill < 1)
        if tag.named("tag")
        or tag.share(lambda cell: len(cell) > 1 and not re.search(r"[\d,]", cell)) == 1
    ]
    return max(kinds, key=lambda tag: (tag.named("tag"), tag.fill, tag.variety < 0.5), default=None)


def is_peer(column: ColumnSample) -> bool:
    return column.named("peer") > 0 and not column.named("title")


def is_lore(text: ColumnSample, rules: ColumnSample) -> bool:
    """Rules have numbers and stock phrases, and what follows them here has neither."""
    has_digit = re.compile(r"\d").search
    openings = {" ".join(cell.split()[:2]) for cell in text.cells}
    is_free = len(openings) > 0.8 * len(text.cells) and text.share(has_digit) < 0.1
    is_akin = set(text.key.split("_")) & set(rules.key.split("_")) or text.named("text")
    is_many = len(text.cells) > 2 and text.is_prose
    return is_free and is_many and rules.share(has_digit) >= 0.4 and not is_akin


def quotes_title(text: ColumnSample, title: ColumnSample) -> bool:
    """Whether it shows a word in use."""
    pairs = zip(title.by_row, text.by_row, strict=True)
    uses = sum(
        word[: max(4, len(word) // 3)].lower() in cell.lower() for word, cell in pairs if cell
    )
    return uses >= 0.8 * len(text.cells) and (title.is_lowercase or title.is_wordy)


def is_color(cell: str) -> bool:
    try:
        return parse_color(ink_of(cell) or cell).alpha == 1
    except BadValue:
        return False


def is_hex(column: ColumnSample) -> bool:
    return column.share(lambda cell: re.fullmatch(r"#\w{6}", cell)) == 1


def numbers_rows(column: ColumnSample, reading: Reading) -> bool:
    """A plain 1, 2, 3 counts only in the first column: further on it may be a cost or a rank."""
    if reading.table.headings[column.key] == "#":
        return list(column.by_row) == [str(n + 1) for n in range(column.rows)]
    if reading.table.headings[column.key].endswith(" #") and column.named("title"):
        return column.is_figures
    if column.is_serial and column.key == "number" and len(reading.table.columns) > WIDE:
        return True
    if not column.is_serial or column.named("title") > 1 or column.named("number"):
        return False
    is_first = column.key == reading.table.columns[0]
    return (is_first and " " not in column.cells[0]) or column.is_codes
