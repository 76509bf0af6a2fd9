"""Which row of a file names the columns, and the key that each column gets."""

from typing import NamedTuple

from ppgen.model.columns import column_key
from ppgen.model.lazy import lazy_pattern
from ppgen.model.problems import Place, Problems, error, plural, quoted
from ppgen.read.tables.numbers import is_number
from ppgen.read.tables.raw import RawRow, RawTable
from ppgen.read.tables.table import ReadOptions, column_letters

_SEARCHED = 40  # rows in which the header may stand
_USUAL = lazy_pattern(
    r"(card_?)?(name|title|id|text|type|number)|count|qty|quantity|copies|cost|description|image"
    r"|(card|word|question|prompt|term|label|front|back|rule|effect)s?|nom|titre|nombre|nome|titel|anzahl"
)
_COMMON = lazy_pattern(
    r"\d|(^|_)(name|title|text|type|id|word|answer|category|colou?r|suit|rank|value|level|class|kind"
    r"|faction|rarity|set|art|icon|note|hint|clue|country|english|power|attack|ability)s?(_|$)"
)
_VALUE = lazy_pattern(r"(?i).+\.(png|jpe?g|svg|webp)|#[0-9a-f]{6}|\d+[-/.]\d+[-/.]\d+")
_NAME_IN_COLUMNS = 'add its name to `columns`, or "" to skip it'
_NO_HEADER = "if there is no header, name the columns, as in `columns: [name, year]`"


class NamedColumn(NamedTuple):
    position: int
    key: str
    heading: str


def split_header(
    raw: RawTable, options: ReadOptions, problems: Problems
) -> tuple[RawRow | None, list[RawRow]]:
    """The header, if there is one, and the rows below it."""
    rows = raw.rows
    if options.header_row is not None:
        for index, row in enumerate(rows):
            if row.line == options.header_row:
                return row, rows[index + 1 :]
        message = f"{raw.file} has no header in row {options.header_row}"
        hint = f"rows count from 1; the first that is filled is {rows[0].line}" if rows else ""
        raise error("bad-header", message, options.place or Place(raw.file), hint)
    if not rows:
        return None, rows
    if options.columns is not None:
        _doubt_first_piece(raw, options.columns, problems)
        return None, rows
    index = _first_of_table(raw)
    first, below = rows[index], rows[index + 1 :]
    place, settle = raw.place(first.line), f"`header_row: {first.line}`"
    skipped = f"{plural(index, 'row')} above it left out"
    if value := _value_in(first, below):
        message = f"this row holds {quoted(value)}, so it was read as data, not as column names"
        hint = f"{_NO_HEADER}; if this is the header, state {settle}"
        problems.warn("guessed-header", message + f", with {skipped}" * bool(index), place, hint)
        return None, rows[index:]
    if index:
        message = f"this row was taken for the header, with {skipped}"
        hint = f"if that is right, state {settle}; if not, state the right row"
        problems.warn("guessed-header", message, place, hint)
    elif doubt := _doubt_about(first, below) or (not options.in_game and _like_rest(first, below)):
        message = f"this row was taken for the header, but {quoted(doubt)} may be data"
        problems.warn("guessed-header", message, place, f"{_NO_HEADER}; otherwise state {settle}")
    return first, below


def _doubt_first_piece(raw: RawTable, names: tuple[str, ...], problems: Problems) -> None:
    """With `columns` alone, a header of other names would be printed as a piece."""
    first = raw.rows[0]
    repeats = len(names) > 1 and all(
        column_key(name[:200]) in ("", column_key(cell[:200]))
        for name, cell in zip(names, first.cells, strict=False)
    )
    if not repeats and _names(first) >= min(first.filled, 2):
        message = "this row looks like a header, but `columns` makes it a piece"
        hint = f"to replace a header, state `header_row: {first.line}` as well"
        problems.warn("guessed-header", message, raw.place(first.line), hint)


def _first_of_table(raw: RawTable) -> int:
    """The index of the first row that is not a title. Titles are narrower than the header."""
    rows = raw.rows[:_SEARCHED]
    widths = sorted(row.filled for row in rows[len(rows) // 3 :])
    usual = widths[len(widths) // 2]
    best = next((index for index, row in enumerate(rows) if not _is_comment(row)), 0)
    for index, row in enumerate(rows[best + 1 :], best + 1):
        if row.filled > rows[best].filled and _displaces(row, rows[best:index], usual, raw):
            best = index
    return best


def _is_comment(row: RawRow) -> bool:
    first = row.cells[0]
    return first.startswith(("# ", "//")) and first.count(" ") > 2 and not _names(row)


def _displaces(row: RawRow, above: list[RawRow], usual: int, raw: RawTable) -> bool:
    """Whether `row` starts the table, rather than the first of those above it."""
    first = above[0]
    if all(up.filled == 1 for up in above):
        if _names(first) and len(first.cells) == 1 and raw.delimiter and not _names(row):
            return row.line > first.line + 1  # or else one column, and an unquoted comma
        return usual > 1 or _names(row) > _names(first)
    if not _names(row) and any(map(_is_value, row.cells)):
        return False
    if row.filled < usual or any(up.filled >= row.filled for up in above):
        return _names(row) > 1 and not _names(first)
    if first.line in raw.banners or _names(row) > _names(first):
        return True
    spaced = row.line > above[-1].line + 1
    return not _names(first) and first.filled < usual and (spaced or first.filled * 2 <= usual)


def _names(row: RawRow) -> int:
    """How many of the cells are the usual names of columns."""
    return sum(bool(_USUAL.fullmatch(column_key(cell[:20]))) for cell in row.cells[:50] if cell)


def _is_value(cell: str) -> bool:
    return len(cell) < 300 and (is_number(cell) or _VALUE.fullmatch(cell) is not None)


def _under(position: int, below: list[RawRow]) -> list[str]:
    cells = (row.cells[position] for row in below[:200] if position < len(row.cells))
    return [cell for cell in cells if cell]


def _value_in(first: RawRow, below: list[RawRow]) -> str | None:
    """A cell that shows the row to be data: a number or a picture, above more of the same."""
    if _names(first):
        return None
    for position, cell in enumerate(first.cells):
        if _is_value(cell):
            under = _under(position, below)
            if sum(map(_is_value, under)) * 2 >= len(under):
                return cell
    return None


def _doubt_about(first: RawRow, below: list[RawRow]) -> str | None:
    """A cell that hints at data: a sentence, a lone word, or one that recurs in its column."""
    if _names(first):
        return None
    if first.filled == 1 and all(row.filled == 1 for row in below[:200]):
        return max(first.cells)  # a list of words has nothing else to go by
    below = [row for row in below[:200] if row.cells != first.cells]
    for position, cell in enumerate(first.cells):
        sentence = cell.count(" ") > 1 and (cell.endswith((".", "!", "?")) or len(cell) > 50)
        if sentence or (cell and cell in _under(position, below)):
            return cell
    return None


def _like_rest(first: RawRow, below: list[RawRow]) -> str | None:
    """The first cell of a row in which nothing looks more like a name than the cells beneath it.

    A game needs no such doubt: its layouts find their columns, or fail.
    """
    if _names(first) or len(below) < 2 or not first.cells[0]:
        return None
    keys = [column_key(cell[:40]) for cell in first.cells]
    odd = sum(bool(_COMMON.search(key)) for key in keys)
    for position, cell in enumerate(first.cells):
        under = [_shape(text) for text in _under(position, below)]
        if cell and under.count(_shape(cell)) * 4 < max(len(under), 1):
            if sum(case == "value" or long for case, long in under) * 2 > len(under):
                return None
            odd += 1
    return first.cells[0] if odd <= _chance(first) else None


def _chance(row: RawRow) -> int:
    """How many cells of a row of data may look like names. A header has one letter case."""
    cases = {cell[0].isupper() for cell in row.cells if cell}
    return row.filled // 3 if len(cases) > 1 and row.filled > 3 else 0


def _shape(cell: str) -> tuple[str, bool]:
    """Its letter case, and whether it is long."""
    case = "upper" if cell.isupper() else "title" if cell[0].isupper() else "lower"
    return "value" if _is_value(cell) else case, len(cell) > 20


def name_columns(
    raw: RawTable,
    header: RawRow | None,
    body: list[RawRow],
    options: ReadOptions,
    problems: Problems,
) -> list[NamedColumn]:
    """The columns that have a name or hold something. Stated names replace the header's."""
    stated = options.columns is not None
    names = [name.strip() for name in options.columns or (header.cells if header else ())]
    width = max((len(row.cells) for row in body), default=0)
    names += [""] * (width - len(names))
    taken = {column_key(name[:200]) for name in names}
    columns: dict[str, NamedColumn] = {}
    for position, name in enumerate(names):
        key = column_key(name[:200])
        if not key and stated and position < len(options.columns or ()):
            continue
        if not key or key in columns:
            holder = next((row for row in body if any(row.cells[position : position + 1])), None)
            if holder is None:
                continue
            first, letters = columns.get(key), column_letters(position)
            key = _unused(key or f"column_{position + 1}", taken)
            taken.add(key)
            if first:
                both = f"columns {column_letters(first.position)} and {letters}"
                message = f"{both} are both named {quoted(first.key)}"
                if stated:
                    hint = "rename one in `columns`"
                    raise error("duplicate-column", message, options.place, hint)
                message += f"; the second is {quoted(key)}"
                hint = "rename one, or name them all with `columns` and `header_row`"
                place = raw.place(header.line, position) if header else None
                problems.warn("duplicate-column", message, place, hint)
            elif header or stated:
                held = quoted(holder.cells[position])
                message = f"column {letters} holds {held} but has no name; it is {quoted(key)}"
                hint = _NAME_IN_COLUMNS if stated else "name it in the header"
                problems.warn("unnamed-column", message, raw.place(holder.line, position), hint)
        columns[key] = NamedColumn(position, key, name or key)
    return list(columns.values())


def _unused(key: str, taken: set[str]) -> str:
    choices = (f"{key}_{number}" if number > 1 else key for number in range(1, len(taken) + 3))
    return next(choice for choice in choices if choice not in taken)
