"""CSV, TSV and their kin."""

import csv
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

from ppgen.model.lazy import lazy_pattern
from ppgen.model.problems import InputError, Place, Problem, Problems, error, quoted
from ppgen.read.tables.raw import RawRow, RawTable
from ppgen.read.tables.table import CELLS, COLUMNS, ROWS, ReadOptions, too_large

_NAMED = {"comma": ",", "semicolon": ";", "tab": "\t", "pipe": "|"}
_SEP_LINE = lazy_pattern(r'(?i)"?sep=([^\w"\n])"?[,;\t ]*(?=\n|$)')
_ERROR_VALUE = lazy_pattern(
    r"#(REF!|NAME\?|VALUE!|DIV/0!|N/A|NUM!|NULL!|SPILL!|ERROR!|CALC!"
    # A spreadsheet exports them in its own language.
    r"|BEZUG!|WERT!|ZAHL!|NV|NOM\?|VALEUR!|NOMBRE!|¡(REF|VALOR|DIV/0|NUM)!|¿NOMBRE\?|N/[DB]"
    r"|VALORE?!|NOME\?|RIF!|WAARDE!|NAAM\?|VERW!|DEEL/0!|ЗНАЧ!|ССЫЛКА!|ИМЯ\?|ДЕЛ/0!|Н/Д)"
    r"|Err:5\d\d"
)
_FENCED = lazy_pattern(r"(?s)```\w*(\n.*)\n```\s*")  # copied out of Markdown
_SNIFFED = 300  # lines
_LINES = 2_000_000
_LONGEST = 131_072  # characters in a cell: the csv module's own limit


def read_delimited(text: str, file: str, options: ReadOptions, problems: Problems) -> RawTable:
    """Raises InputError."""
    delimiter = _stated(options, file)
    if declared := _SEP_LINE.match(text):
        delimiter, text = delimiter or declared[1], text[declared.end() :]
    elif fenced := _FENCED.fullmatch(text):
        text = fenced[1]
    start = max((options.header_row or 1) - 1, 0)
    head = text.split("\n", min(start, _LINES) + _SNIFFED)[start : start + _SNIFFED]
    delimiter = delimiter or _sniff(head, Place(file, start + 1), problems)
    text = _without_blank_end(text, delimiter)
    if text.count("\n") > _LINES:
        raise too_large(ROWS, "rows", Place(file))
    if text.count(delimiter) > CELLS:
        raise too_large(CELLS, "cells", Place(file))
    lines = text.split("\n")
    raw = RawTable(file, delimiter=delimiter, decimal={",": ".", ";": ","}.get(delimiter))
    raw.rows = list(islice(_rows(lines, start, delimiter, file), ROWS + 100))
    if start and not (raw.rows and raw.rows[0].line == start + 1):
        raw.rows = list(islice(_rows(lines, 0, delimiter, file), 1))  # for the message
    _check_swallowed(raw, lines, problems)
    if ("#" in text or "Err:" in text) and _ERROR_VALUE.search(text):
        _mark_error_values(raw)
    return raw


def _stated(options: ReadOptions, file: str) -> str | None:
    if options.delimiter is None:
        return None
    names = _NAMED | {"\\t": "\t"}
    delimiter = names.get(options.delimiter.strip().lower(), options.delimiter)
    if len(delimiter) != 1 or delimiter in '"\r\n\0 ':
        message = f"{quoted(options.delimiter)} cannot be a delimiter"
        hint = "use comma, semicolon, tab, or one character in quotes"
        raise error("bad-value", message, options.place or Place(file), hint)
    return delimiter


def _without_blank_end(text: str, delimiter: str) -> str:
    """Spreadsheets save every row that was ever formatted, up to a million of them."""
    end = text.find("\n", len(text.rstrip(f'{delimiter}\t \n"')))
    blank = end >= 0 and '"""' not in text[end:] and '"' not in text[end:].replace('""', "")
    return text[:end] if blank else text


def _sniff(lines: list[str], place: Place, problems: Problems) -> str:
    """The delimiter that cuts the most rows, the header among them, to one length."""
    tabbed = place.file.lower().endswith(".tsv")
    head = [line[:5_000] for line in lines]
    fits = {sign: _fit(head, sign) for sign in "\t;,|" if any(sign in line for line in head)}
    ranked = sorted((sign for sign in fits if fits[sign][0]), key=fits.__getitem__, reverse=True)
    if tabbed and ("\t" in ranked or not ranked or fits[ranked[0]][0] < 1):
        return "\t"
    if not ranked:
        return ","
    tied = [sign for sign in ranked if fits[sign][0] == fits[ranked[0]][0]]
    if len(tied) > 1:
        # Commas turn up inside cells, in prose and in numbers; tabs and semicolons seldom do.
        best = min(tied, key="\t;,|".index)
        names = {sign: name for name, sign in _NAMED.items()}
        either = " or at each ".join(names[sign] for sign in tied)
        message = f"the rows can be cut at each {either}; they were cut at each {names[best]}"
        hint = f"if that is right, state `delimiter: {names[best]}`; if not, state the other"
        problems.warn("guessed-delimiter", message, place, hint)
        return best
    return ranked[0]


def _fit(lines: list[str], delimiter: str) -> tuple[float, int]:
    """The share of the rows that have the usual length, and that length."""
    rows: list[RawRow] = []
    with suppress(InputError):
        for row in _rows(lines, 0, delimiter, ""):
            rows.append(row)
    lengths = Counter(len(row.cells) for row in rows if len(row.cells) > 1)
    if not lengths:
        return 0, 0
    usual, count = lengths.most_common(1)[0]
    first = next(row for row in rows if len(row.cells) > 1)
    if first is not rows[0]:
        # A title above a table, or one column of prose with commas in it?
        prose = f"{delimiter} " in lines[first.line - 1] or delimiter == "|"
        if count < 2 or (prose and count < len(rows) - rows.index(first)):
            return 0, 0
    return (count + (len(rows[0].cells) > 1) * len(rows)) / (2 * len(rows)), usual


def _rows(lines: list[str], start: int, delimiter: str, file: str) -> Iterator[RawRow]:
    """The filled rows, from `lines[start]` on."""
    index = start
    while index < len(lines):
        start = index
        feed = (lines[at] + "\n" for at in range(start, len(lines)))
        reader = csv.reader(feed, delimiter=delimiter, skipinitialspace=True, strict=True)
        try:
            for raw in reader:
                cells = list(map(str.strip, raw))
                if any(cells):
                    yield RawRow(index + 1, cells)
                index = start + reader.line_num
        except csv.Error:
            cells, used = _loosely(lines, index, delimiter, file)
            if any(cells):
                yield RawRow(index + 1, cells)
            index += used


def _loosely(lines: list[str], index: int, delimiter: str, file: str) -> tuple[list[str], int]:
    """One row typed by hand, in which `"Go," she said` keeps its quotes; and its line count."""
    sign = re.escape(delimiter)
    enclosed = re.compile(rf' *"((?:[^"]++|"")*+)" *(?={sign}|\n|\Z)')
    literal = re.compile(rf' *"[^"\n]*"[^{sign}\n]*|(?! *")[^{sign}\n]*')
    text = lines[index]
    if text.count('"') % 2:
        text = "\n".join(line[:_LONGEST] for line in lines[index : index + 50])
    cells: list[str] = []
    at = 0
    while True:
        match = enclosed.match(text, at) or literal.match(text, at)
        if not match or len(match[0]) > _LONGEST:
            place = Place(file, index + 1 + text.count("\n", 0, at))
            if match or len(lines[index]) > _LONGEST:
                raise too_large(_LONGEST, "characters in a cell", place)
            message = f"the quote that opens {quoted(text[at:].lstrip()[1:], 20)} is not closed"
            hint = 'close it, and double any quote inside the cell: "Say ""go"", then draw"'
            raise error("unclosed-quote", message, place, hint)
        cells.append((match[1].replace('""', '"') if match.groups() else match[0]).strip())
        if len(cells) > COLUMNS:
            raise too_large(COLUMNS, "columns", Place(file, index + 1))
        at = match.end() + 1
        if text[match.end() : at] != delimiter:
            return cells, text.count("\n", 0, match.end()) + 1


def _check_swallowed(raw: RawTable, lines: list[str], problems: Problems) -> None:
    """An unclosed quote can pair with a later inch mark, making one cell of several rows."""
    if len(raw.rows) == len(lines) or not raw.delimiter:
        return
    bare = re.compile(rf"{re.escape(raw.delimiter)}(?! )")
    for row in raw.rows:
        breaks, gaps = "".join(row.cells).count("\n"), len(row.cells) - 1
        own = lines[row.line - 1 : row.line + breaks] if breaks and gaps else ()
        if own and all(len(bare.findall(line)) == gaps for line in own):
            message = "a quoted cell starts here and takes in lines that look like rows"
            hint = 'check that its quote is closed; a quote inside a cell is typed twice: ""'
            problem = Problem("warning", "unclosed-quote", message, raw.place(row.line), hint)
            problems.add(problem, (raw.file, hint))


def _mark_error_values(raw: RawTable) -> None:
    hint = "mend the formula in the spreadsheet, and export it again"
    for line, cells in raw.rows:
        for position, cell in enumerate(cells):
            if cell.startswith(("#", "Err:")) and _ERROR_VALUE.fullmatch(cell):
                message = f"{quoted(cell)} is a spreadsheet's error value, and was left blank"
                fault = Problem("warning", "formula-error", message, raw.place(line), hint)
                raw.faults[line, position] = fault
