"""Opens a workbook of either kind, and picks its sheet."""

import unicodedata
from collections.abc import Iterator

from ppgen.model.problems import Place, Problems, error, quoted, suggest
from ppgen.read.tables.ods import Ods
from ppgen.read.tables.raw import RawTable
from ppgen.read.tables.table import ReadOptions
from ppgen.read.tables.workbook import Archive, Worksheet, unpacking
from ppgen.read.tables.xlsx import Xlsx


def read_sheet(data: bytes, file: str, options: ReadOptions, problems: Problems) -> RawTable:
    """The stated sheet, or else the first visible one with a table. Raises InputError."""
    with unpacking(file):
        book = _open(data, file, options.decimal)
        if options.sheet is None:
            raw = _first(book, file, problems)
        else:
            sheet = _named(book.sheets, options.sheet, file, options.place)
            raw = book.raw(sheet)
            raw.is_hidden = not sheet.visible
    raw.decimal = "." if isinstance(book, Xlsx) else None
    return raw


def filled_sheets(data: bytes, file: str, visible: bool = True) -> list[str]:
    with unpacking(file):
        return [sheet.name for sheet in _filled(_open(data, file, None), visible)]


def _open(data: bytes, file: str, decimal: str | None) -> Xlsx | Ods:
    archive = Archive(data, file)
    if "content.xml" in archive or "encrypted-package" in archive:
        return Ods(archive)
    if "xl/workbook.bin" not in archive and (book := Xlsx(archive, decimal)).sheets:
        return book
    hint = "export it from its program as .xlsx, .ods or .csv"
    raise error("unreadable-file", "this is not an xlsx or ods workbook", Place(file), hint)


def _filled(book: Xlsx | Ods, visible: bool = True) -> Iterator[Worksheet]:
    return (sheet for sheet in book.sheets if sheet.visible == visible and book.is_filled(sheet))


def _first(book: Xlsx | Ods, file: str, problems: Problems) -> RawTable:
    sheets = list(_filled(book))
    if not sheets:
        return RawTable(file)
    if len(sheets) == 1:
        return book.raw(sheets[0])
    # A cover or a read-me often comes first: a column of remarks, and no table.
    grids = map(book.raw, sheets[:3])
    tables = (raw for raw in grids if sum(row.filled > 1 for row in raw.rows[:50]) > 1)
    raw = next(tables, None) or book.raw(sheets[0])
    others = ", ".join(quoted(sheet.name) for sheet in sheets[:9] if sheet.name != raw.sheet)
    message = f"the sheet {quoted(raw.sheet)} was read, and not {others}"
    hint = f"state the one to use, as in `sheet: {raw.sheet}`"
    problems.warn("guessed-sheet", message, Place(file), hint)
    return raw


def _named(sheets: list[Worksheet], name: str, file: str, place: Place | None) -> Worksheet:
    alike = [sheet for sheet in sheets if sheet.name == name]
    alike = alike or [sheet for sheet in sheets if _loose(sheet.name) == _loose(name)]
    if len(alike) == 1:
        return alike[0]
    hint = suggest(name, [sheet.name for sheet in sheets[:200]])
    raise error("missing-sheet", f"{file} has no sheet {quoted(name)}", place or Place(file), hint)


def _loose(name: str) -> str:
    return unicodedata.normalize("NFC", name[:200]).strip().casefold()
