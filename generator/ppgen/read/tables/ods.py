"""OpenDocument spreadsheets, which store each cell's text as it is shown."""

import re
from bisect import bisect_right
from collections.abc import Callable
from typing import Any, NamedTuple

from ppgen.model import limits
from ppgen.model.problems import Place, error
from ppgen.read.tables.formatting import PLAIN, CellFont, Run, draws_symbols
from ppgen.read.tables.raw import RawTable
from ppgen.read.tables.table import CELLS, ROWS, check_size, too_large
from ppgen.read.tables.workbook import Archive, Attributes, Merge, SheetBuilder, Worksheet, local

_CELLS = ("table:table-cell", "table:covered-table-cell")
_PARAGRAPHS = ("text:p", "text:h")
_SPACES = {"text:s": " ", "text:tab": "\t", "text:line-break": "\n"}
_ASIDES = ("office:annotation", "draw:", "table:shapes", "text:ruby-text", "table:dde-link")
_VALUES = ("string-value", "value", "date-value", "time-value", "boolean-value")
_ERROR = re.compile(r"#[A-Z/0]+[!?]|#N/A|Err:\d+")


class Ods:
    def __init__(self, archive: Archive) -> None:
        if archive.elements("META-INF/manifest.xml", "encryption-data"):
            hint = "save a copy without the password"
            raise error("unreadable-file", "the workbook has a password", Place(archive.file), hint)
        self._reader = reader = _Reader(archive.file)
        for tag, own in archive.elements("styles.xml", "style", "text-properties"):
            reader.fonts.note(tag, own)
        chunks = archive.load(archive.chunks("content.xml"))
        archive.parse(chunks, reader.start, reader.end, reader.text)
        self.sheets = reader.sheets

    def raw(self, sheet: Worksheet) -> RawTable:
        return self._reader.raw(int(sheet.source))

    def is_filled(self, sheet: Worksheet) -> bool:
        return bool(self._reader.rows[int(sheet.source)])


class _Cell(NamedTuple):
    """A filled cell, which stands for one at each of `positions`."""

    positions: range
    text: str
    fault: str
    runs: list[Run]
    down: int  # how many more rows it is merged with
    right: int


def _count(attributes: Attributes, name: str) -> int:
    return max(int(attributes[name][:12]), 1) if name in attributes else 1


class _Fonts:
    """What each style says of its text."""

    def __init__(self) -> None:
        self._styles: dict[str, dict[str, Any]] = {}
        self._current = ""

    def note(self, tag: str, own: Attributes) -> None:
        """Takes an element of a style, without its prefixes."""
        if tag == "style":
            self._current = own.get("name", "")
            self._styles[self._current] = dict(
                self._styles.get(own.get("parent-style-name", ""), {})
            )
        elif self._current:
            said = {field: read(own[key]) for key, (field, read) in _FONT.items() if key in own}
            if own.get("use-window-font-color") == "true":  # the color "Automatic"
                said["color"] = ""
            self._styles[self._current] |= said

    def of(self, style: str | None, otherwise: CellFont = PLAIN) -> CellFont:
        said = self._styles.get(style or "")
        return otherwise._replace(**said) if said else otherwise


def _script(position: str) -> str:
    if position.startswith(("sub", "-")):
        return "sub"
    return "" if position.startswith(("0%", "0 ")) else "sup"


def _color(code: str) -> str:
    return code.lower() if re.fullmatch("#(?!0{6})[0-9A-Fa-f]{6}", code) else ""


_FONT: dict[str, tuple[str, Callable[[str], object]]] = {
    "font-weight": ("bold", lambda weight: weight in ("bold", "600", "700", "800", "900")),
    "font-style": ("italic", lambda style: style != "normal"),
    # LibreOffice may state a line by its type alone. Later entries win.
    "text-line-through-type": ("strike", lambda line: line != "none"),
    "text-underline-type": ("underline", lambda line: line != "none"),
    "text-line-through-style": ("strike", lambda line: line != "none"),
    "text-underline-style": ("underline", lambda line: line != "none"),
    "text-position": ("script", _script),
    "color": ("color", _color),
    "font-name": ("symbols", draws_symbols),
}


class _Reader:
    """Notes every sheet's filled rows. Their repeats are spelled out only for the one in use."""

    def __init__(self, file: str) -> None:
        self.file = file
        self.sheets: list[Worksheet] = []
        self.rows: list[list[tuple[range, bool, list[_Cell]]]] = []  # lines, hidden, cells
        self.hidden_styles: set[str] = set()
        self.style = ""
        self.line = self.position = self.asides = self.spaces = self.spelled = 0
        self.row: Attributes = {}
        self.cell: Attributes = {}
        self.cells: list[_Cell] = []
        self.pieces: list[Run] = []
        self.in_paragraph = self.in_cell = False
        self.fonts = _Fonts()
        self.spans = [PLAIN]  # the font of the cell, and of each span that is open in it
        self.hidden_columns: list[list[range]] = []  # of each sheet
        self.column_ends: list[int] = []
        self.column_styles: list[str | None] = []
        self.pictures: list[list[tuple[int, int] | None]] = []  # of each sheet: line and position

    def start(self, tag: str, attributes: Attributes) -> None:
        if self.asides or tag.startswith(_ASIDES):
            self.asides += 1
            is_chart = "ObjectReplacements" in attributes.get("xlink:href", "")
            if tag == "draw:image" and self.pictures and not is_chart:
                self.pictures[-1].append((self.line, self.position) if self.in_cell else None)
        elif tag in _CELLS:
            self.cell, self.pieces, self.in_cell = attributes, [], True
            self.spans = [self.fonts.of(self._cell_style())]
        elif tag == "text:span":
            self.spans.append(self.fonts.of(attributes.get("text:style-name"), self.spans[-1]))
        elif tag in _PARAGRAPHS:
            self.pieces.append(("\n", PLAIN))
            self.in_paragraph = True
        elif tag in _SPACES:
            self.spaces += (count := _count(attributes, "text:c"))
            if self.spaces > limits.DATA_BYTES:
                raise too_large(limits.DATA_BYTES, "characters", Place(self.file))
            self.pieces.append((_SPACES[tag] * count, self.spans[-1]))
        elif tag == "table:table-row":
            self.row, self.cells, self.position = attributes, [], 0
        elif tag == "table:table":
            visible = attributes.get("table:style-name") not in self.hidden_styles
            name = attributes.get("table:name") or f"Sheet{len(self.sheets) + 1}"
            self.sheets.append(Worksheet(name, visible, str(len(self.sheets))))
            self.rows.append([])
            self.pictures.append([])
            self.hidden_columns.append([])
            self.line, self.column_ends, self.column_styles = 1, [], []
        elif tag == "table:table-column":
            repeats = _count(attributes, "table:number-columns-repeated")
            self.column_ends.append(sum(self.column_ends[-1:]) + repeats)
            if attributes.get("table:visibility", "visible") != "visible":
                end = self.column_ends[-1]
                self.hidden_columns[-1].append(range(end - repeats, end))
            self.column_styles.append(attributes.get("table:default-cell-style-name"))
        elif tag in ("style:style", "style:text-properties"):
            self.style = attributes.get("style:name", self.style)
            self.fonts.note(local(tag), {local(key): text for key, text in attributes.items()})
        elif tag == "style:table-properties" and attributes.get("table:display") == "false":
            self.hidden_styles.add(self.style)

    def _cell_style(self) -> str | None:
        style = self.cell.get("table:style-name") or self.row.get("table:default-cell-style-name")
        column = bisect_right(self.column_ends, self.position)
        return style or next(iter(self.column_styles[column : column + 1]), None)

    def text(self, text: str) -> None:
        if self.in_paragraph and not self.asides:
            self.pieces.append((text, self.spans[-1]))

    def end(self, tag: str) -> None:
        if self.asides:
            self.asides -= 1
        elif tag in _PARAGRAPHS:
            self.in_paragraph = False
        elif tag == "text:span":
            self.spans.pop()
        elif tag in _CELLS:
            self.in_cell = False
            if tag == _CELLS[0] and (self.pieces or self.cell):
                self._keep_cell()
            self.position += _count(self.cell, "table:number-columns-repeated")
        elif tag == "table:table-row":
            lines = range(self.line, self.line + _count(self.row, "table:number-rows-repeated"))
            self.line = lines.stop
            if self.cells:
                hidden = self.row.get("table:visibility", "visible") != "visible"
                self.rows[-1].append((lines, hidden, self.cells))
                if len(self.rows[-1]) > ROWS + 50:
                    raise too_large(ROWS, "rows", Place(self.file))

    def _keep_cell(self) -> None:
        own, text = self.cell, "".join([words for words, _ in self.pieces]).strip()
        if not self.pieces and "office:value-type" in own:
            text = next((own[f"office:{key}"] for key in _VALUES if f"office:{key}" in own), "")
        fault = ""
        if "table:formula" in own:
            if own.get("calcext:value-type") == "error" or _ERROR.fullmatch(text):
                fault = "error"
            elif not (text or self.pieces or "office:string-value" in own):
                fault = "uncalculated"
        if text or fault:
            repeats = _count(own, "table:number-columns-repeated")
            down = _count(own, "table:number-rows-spanned") - 1
            right = _count(own, "table:number-columns-spanned") - 1
            positions = range(self.position, self.position + repeats)
            runs = self.pieces if any(font != PLAIN for _, font in self.pieces) else []
            self.cells.append(_Cell(positions, text, fault, runs, down, right))

    def raw(self, index: int) -> RawTable:
        builder = SheetBuilder(self.file, self.sheets[index].name)
        for lines, hidden, cells in self.rows[index]:
            width = sum(len(cell.positions) for cell in cells)
            self.spelled += len(lines) * width
            check_size(len(lines), width, Place(self.file))
            if self.spelled > CELLS:
                raise too_large(CELLS, "cells", Place(self.file))
            builder.raw.hidden.update(lines if hidden else ())
            for line in lines:
                for cell in cells:
                    _put(cell, line, builder)
        for positions in self.hidden_columns[index]:
            builder.hide_columns(positions)
        raw = builder.finish()
        loose = Place(self.file, None, raw.sheet)
        raw.pictures += (raw.place(*at) if at else loose for at in self.pictures[index])
        return raw


def _put(cell: _Cell, line: int, builder: SheetBuilder) -> None:
    for position in cell.positions:
        if cell.runs:
            builder.format(line, position, cell.runs)
        if cell.fault == "error":
            builder.error_value(line, position, cell.text or "an error")
        elif cell.fault:
            builder.uncalculated(line, position)
        else:
            builder.put(line, position, cell.text)
    if cell.down or cell.right:
        left = cell.positions.start
        builder.merges.append(Merge(line, left, line + cell.down, left + cell.right))
