"""The rows below the header become records, without those that are not pieces."""

import math
from collections import Counter
from operator import itemgetter

from ppgen.model.columns import column_key
from ppgen.model.lazy import lazy_pattern
from ppgen.model.problems import InputError, Place, Problem, Problems, plural, quoted
from ppgen.read.tables.formatting import as_html, lost_meaning
from ppgen.read.tables.header import NamedColumn, name_columns, split_header
from ppgen.read.tables.numbers import find_decimal, is_number, value_of
from ppgen.read.tables.raw import RawRow, RawTable
from ppgen.read.tables.table import ReadOptions, Record, Table, check_size

_TOTAL = lazy_pattern(
    r"(?i)(grand |sub-?)?(totals?|sum|summe|gesamt|totaal|totale|totaux|suma|razem|итого|合計)"
    r"( \w+)?:?"
)
_LISTED = 20  # faults named one by one; the rest are counted


def tabulate(raw: RawTable, options: ReadOptions, problems: Problems) -> Table:
    """Raises InputError if any cell may be wrong."""
    width = max((len(row.cells) for row in raw.rows), default=0)
    check_size(len(raw.rows) - 50, width, Place(raw.file))
    header, body = split_header(raw, options, problems)
    names = header.cells if header else list(options.columns or ())
    body = _without_headers(raw, names, body, problems)
    if raw.delimiter:
        _check_lengths(raw, names, header is not None, body, problems)
    columns = name_columns(raw, header, body, options, problems)
    check_size(len(body), len(columns), Place(raw.file))
    body = _narrowed(body, columns)
    body = _without_remarks(raw, body, problems)
    if header and _is_second_header(body):
        message = "this row looks like units or a second header, but was read as a piece"
        hint = "delete the row; if it is a piece, move it down"
        problems.warn("doubtful-row", message, raw.place(body[0].line), hint)
    _report_cells(raw, [header, *body] if header else body, columns, problems)
    body = _without_error_values(raw, body, columns)
    _report_formatting(raw, body, columns, options.formatting, problems)
    _report_pictures(raw, header.line if header else 0, problems)
    keys = tuple(column.key for column in columns)
    records = tuple(
        Record(dict(zip(keys, row.cells, strict=True)), raw.place(row.line)) for row in body
    )
    if options.formatting and raw.runs:
        records = tuple(record._replace(html=_html(raw, record, columns)) for record in records)
    cells = zip(*(row.cells for row in body), strict=True)
    return Table(
        keys,
        {column.key: column.heading for column in columns},
        records,
        options.decimal or find_decimal(cells, records, raw.decimal, problems),
        raw.sheet,
        {column.key: column.position for column in columns},
        frozenset(c.key for c in columns if any(c.position in own for own in raw.hidden_columns)),
        raw.is_hidden,
    )


def _without_headers(
    raw: RawTable, names: list[str], body: list[RawRow], problems: Problems
) -> list[RawRow]:
    """Drops the copies of the header that joining files or paging a printout leaves."""
    named = [(position, name) for position, name in enumerate(names) if name]
    if len(named) < 2:
        return body
    keys = {position: column_key(name[:200]) for position, name in named}
    start, first = named[0]
    spellings = {first, first.lower(), first.upper(), first.title(), f"\ufeff{first}"}
    kept = []
    for row in body:
        cells = row.cells
        if (
            len(cells) > named[-1][0]
            and cells[start] in spellings
            and all(column_key(cells[position][:200]) == key for position, key in keys.items())
        ):
            message = "this row repeats the column names, and was left out"
            problem = Problem("note", "repeated-header", message, raw.place(row.line))
            problems.add(problem, ("repeated-header", raw.file, raw.sheet))
        else:
            kept.append(row)
    return kept


def _check_lengths(
    raw: RawTable, names: list[str], headed: bool, body: list[RawRow], problems: Problems
) -> None:
    """A stray or missing delimiter moves every later cell of its row to another column."""
    lengths = Counter(len(row.cells) for row in body)
    if not lengths:
        return
    usual = max(lengths, key=lambda length: (lengths[length], -length))
    width = len(names) or usual
    if lengths.keys() == {width}:
        return
    if not headed and len(lengths) > 1 and max(lengths) <= (len(names) or max(lengths)):
        # With no header, rows of any length are lists, unless one odd row points to a stray comma.
        odd = len(body) - lengths[usual]
        if raw.delimiter == "\t" or odd * 4 >= len(body) or (names and usual < width):
            return
    if usual > width and not headed and len(lengths) == 1:
        width = usual  # columns that `columns` leaves out, reported as unnamed
    named = max((n for n, name in enumerate(names, 1) if name), default=0) if names else width
    padded = usual > width and not any(any(row.cells[width:]) for row in body)
    sign = "a tab" if raw.delimiter == "\t" else f'"{raw.delimiter}"'
    quoting = f'put "double quotes" around a cell that holds {sign}'
    faults = []
    for row in body:
        length = len(row.cells)
        if named <= length <= width or (padded and length == usual):
            continue
        message = f"this row has {plural(length, 'cell')}, but the table has "
        message += plural(width, "column")
        place = raw.place(row.line)
        if any(row.cells[width:]):
            cure = "give the extra column a name"
            if width == 1:
                cure = "if each line is one piece, rename the file to end in .tsv; if the header "
                cure += "is further down, delete the lines above it or state `header_row`"
            hint = f"{quoting}, or {cure}"
            faults.append(Problem("error", "ragged-row", message, place, hint))
        elif length > width and row.cells[width - 1] and width in lengths:
            hint = f"{quoting}, or remove {sign} from the end of the row"
            faults.append(Problem("error", "ragged-row", message, place, hint))
        elif length < named:
            message += "; the last ones were left blank"
            hint = f"look for a cell that is missing; end the row with {sign} for each blank one"
            problems.add(Problem("warning", "ragged-row", message, place, hint), (raw.file, hint))
    _raise_all(faults)


def _narrowed(body: list[RawRow], columns: list[NamedColumn]) -> list[RawRow]:
    """The rows with one cell for each column, and none that this leaves blank."""
    if not columns:
        return []
    width = columns[-1].position + 1
    if width == len(columns) and all(len(row.cells) == width for row in body):
        return body
    pick = itemgetter(*(column.position for column in columns), 0)
    padded = ((line, cells + [""] * (width - len(cells))) for line, cells in body)
    return [RawRow(line, kept) for line, cells in padded if any(kept := list(pick(cells))[:-1])]


def _without_remarks(raw: RawTable, body: list[RawRow], problems: Problems) -> list[RawRow]:
    """Drops totals and headings merged across the table; doubts a note at the foot."""
    dropped = set()
    if raw.banners and body and len(body[0].cells) > 2:
        for row in body:
            if row.line in raw.banners and row.filled == 1:
                message = f"{quoted(max(row.cells))} was taken for a heading, and left out"
                hint = "if it is a piece, unmerge its cells; if not, delete the row"
                problem = Problem("warning", "skipped-row", message, raw.place(row.line), hint)
                problems.add(problem, (raw.file, raw.sheet, hint))
                dropped.add(row.line)
    for index in range(max(len(body) - 3, 1), len(body)):
        row, above = body[index], [row for row in body[:index] if row.line not in dropped]
        place = raw.place(row.line)
        if _is_total(row, above):
            hint = "delete the row; if it is a piece, move it up or fill in its other cells"
            problems.warn("skipped-row", "this row holds totals, and was left out", place, hint)
            dropped.add(row.line)
        elif _is_footnote(row, above):
            text = next(cell for cell in row.cells if cell)
            message = f"{quoted(text)} looks like a remark below the table, but was read as a piece"
            hint = "delete the row; if it is a piece, move it up"
            problems.warn("doubtful-row", message, place, hint)
    return [row for row in body if row.line not in dropped] if dropped else body


def _is_second_header(body: list[RawRow]) -> bool:
    """Whether the first row has no number, and words atop two or more columns of numbers."""
    if len(body) < 4 or any(map(is_number, body[0].cells)):
        return False
    columns = zip(*(row.cells for row in body[:50]), strict=True)
    worded = [cells[0] for cells in columns if cells[0] and all(map(is_number, cells[1:]))]
    return len(worded) > 1 and any(cell not in "-–—Xx*?" for cell in worded)


def _is_total(row: RawRow, above: list[RawRow]) -> bool:
    """Whether it adds up a column, and has the word for that or no words where others have."""
    words = [cell for cell in row.cells if cell and not is_number(cell)]
    if len(words) > 1 or (words and not _TOTAL.fullmatch(words[0])):
        return False
    if not words and (len(above) < 2 or row.cells[0] or not all(up.cells[0] for up in above)):
        return False
    for position, cell in enumerate(row.cells[:50]):
        for decimal in ".," if is_number(cell) else "":
            counts = Counter(up.cells[position] for up in above)
            total = sum((value_of(text, decimal) or 0) * count for text, count in counts.items())
            if total and math.isclose(total, value_of(cell, decimal) or 0, abs_tol=0.011):
                return True
    return False


def _is_footnote(row: RawRow, above: list[RawRow]) -> bool:
    words = [cell for cell in row.cells if cell and not is_number(cell)]
    if len(words) == 1 and _TOTAL.fullmatch(words[0]) and len(row.cells) > 1:
        return True
    if row.filled > 1 or not above or not all(up.filled > 1 for up in above):
        return False
    return row.line > above[-1].line + 1 + "".join(above[-1].cells).count("\n")


def _report_cells(
    raw: RawTable, rows: list[RawRow], columns: list[NamedColumn], problems: Problems
) -> None:
    if not raw.faults and not raw.hidden:
        return
    lines = {row.line for row in rows}
    positions = {column.position for column in columns}
    if hidden := sorted(raw.hidden & lines):
        message = f"hidden or filtered rows are printed too ({plural(len(hidden), 'row')})"
        hint = "unhide them; to leave a row out, give it a count of 0"
        problems.warn("hidden-row", message, raw.place(hidden[0]), hint)
    faults = [
        fault
        for (line, position), fault in raw.faults.items()
        if line in lines and position in positions
    ]
    for fault in faults:
        if fault.severity != "error":
            problems.add(fault, (raw.file, raw.sheet, fault.code))
    _raise_all([fault for fault in faults if fault.severity == "error"])


def _without_error_values(
    raw: RawTable, body: list[RawRow], columns: list[NamedColumn]
) -> list[RawRow]:
    failed = {at for at, fault in raw.faults.items() if fault.code == "formula-error"}
    if not failed:
        return body
    for line, cells in body:
        for index, column in enumerate(columns):
            if (line, column.position) in failed:
                cells[index] = ""
    return [row for row in body if row.filled]


def _html(raw: RawTable, record: Record, columns: list[NamedColumn]) -> dict[str, str]:
    line = record.place.line or 0
    found = ((c.key, raw.runs.get((line, c.position))) for c in columns if record.cells[c.key])
    return {key: as_html(runs, record.place) for key, runs in found if runs}


def _report_formatting(
    raw: RawTable, body: list[RawRow], columns: list[NamedColumn], is_read: bool, problems: Problems
) -> None:
    """Once for each row, as a whole row is often struck out."""
    told = 0
    for row in body if raw.runs else ():
        for column, text in zip(columns, row.cells, strict=True):
            runs = raw.runs.get((row.line, column.position))
            if text and runs and (lost := lost_meaning(runs, text, is_read)):
                code, message, hint = lost
                problem = Problem(
                    "warning", code, message, raw.place(row.line, column.position), hint
                )
                problems.add(problem, (raw.file, raw.sheet, hint, min(told, _LISTED)))
                told += 1
                break


def _report_pictures(raw: RawTable, header: int, problems: Problems) -> None:
    """One above the header is taken for a logo."""
    message = "a picture that is placed on the sheet is not printed"
    hint = "save it as a file in the game's folder, and type the file's name in a column"
    for place in sorted(raw.pictures, key=lambda place: (not place.line, place.line)):
        if place.line is None or place.line >= header:
            problem = Problem("warning", "skipped-picture", message, place, hint)
            problems.add(problem, (raw.file, raw.sheet, hint))


def _raise_all(faults: list[Problem]) -> None:
    found = Problems()
    for index, fault in enumerate(faults):
        found.add(fault, min(index, _LISTED))
    if faults:
        raise InputError(*found)
