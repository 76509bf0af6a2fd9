"""Excel workbooks.

Read straight from the XML: one pass gives values, formats, merged cells and hidden rows, and
a million formatted but empty rows are passed over without being parsed.
"""

import posixpath
import re
from collections.abc import Iterator
from functools import cached_property

from ppgen.model.problems import Place, Problem, quoted
from ppgen.read.tables.formatting import PLAIN, CellFont
from ppgen.read.tables.number_format import BUILT_IN, REGIONAL, NumberFormat
from ppgen.read.tables.raw import RawTable
from ppgen.read.tables.table import ROWS, too_large
from ppgen.read.tables.workbook import Archive, Attributes, Merge, SheetBuilder, Worksheet, local
from ppgen.read.tables.xlsx_fonts import FONT_TAGS, amended, theme_colors

_ESCAPE = re.compile(r"_x([0-9A-Fa-f]{4})_")
_CELL = re.compile(r"\$?([A-Za-z]{1,3})\$?(\d{1,7})")
_VALUE_END = re.compile(rb"</(?:\w{1,9}:)?(?:v|is|f)>")
_FILLED = re.compile(rb"</[vt]>(?<![>\s]</[vt]>)")
_UNSIGNED = re.compile(r"\s*[$€£¥]?\s*[\d.,]*[1-9][\d.,]*\s*[$€£¥%]?\s*")
_ROW = b'<row r="'
_TRUE = ("1", "true")
_FORMATS = 1_000
_SECTIONS = ("fonts", "fills", "borders", "cellStyleXfs", "cellXfs", "dxfs")

_OwnRun = tuple[str, CellFont | None]  # with no font, a run has that of its cell


class Xlsx:
    def __init__(self, archive: Archive, decimal: str | None = None) -> None:
        self.archive, self.decimal = archive, decimal or "."
        main = _links(archive, "").get("officeDocument", "xl/workbook.xml")
        self._links = _links(archive, main)
        elements = archive.elements(main, "sheet", "workbookPr", "calcPr")
        settings = {k: text for tag, own in elements if tag != "sheet" for k, text in own.items()}
        self.from_1904 = settings.get("date1904") in _TRUE
        self.recalculates = settings.get("fullCalcOnLoad") in _TRUE
        self.sheets = [
            Worksheet(own["name"], own.get("state", "visible") == "visible", self._links[own["id"]])
            for tag, own in elements
            if tag == "sheet" and own.get("id")
        ]

    def raw(self, sheet: Worksheet) -> RawTable:
        reader = _SheetReader(self, SheetBuilder(self.archive.file, sheet.name))
        chunks = self.archive.load(_without_blank_rows(self.archive.chunks(sheet.source)))
        if _surely_too_long(chunks):
            raise too_large(ROWS, "rows", Place(self.archive.file))
        self.archive.parse(chunks, reader.start, reader.end, reader.pieces.append)
        raw = reader.finish()
        raw.pictures += (raw.place(*corner) for corner in _pictures(self.archive, sheet.source))
        return raw

    def is_filled(self, sheet: Worksheet) -> bool:
        tail = b""
        for chunk in self.archive.chunks(sheet.source):
            if _VALUE_END.search(tail + chunk):
                return True
            tail = chunk[-20:]
        return False

    @cached_property
    def shared(self) -> "_TextReader":
        reader = _TextReader(self.theme)
        if (part := self._links.get("sharedStrings", "")) in self.archive:
            chunks = self.archive.load(self.archive.chunks(part))
            self.archive.parse(chunks, reader.start, reader.end, reader.pieces.append)
        return reader

    @cached_property
    def _styles(self) -> list[tuple[str, Attributes]]:
        tags = "numFmt", "font", "xf", *FONT_TAGS, *_SECTIONS
        return self.archive.elements(self._links.get("styles", ""), *tags)

    @cached_property
    def theme(self) -> list[str]:
        return theme_colors(self.archive, self._links.get("theme", ""))

    @cached_property
    def fonts(self) -> dict[str, CellFont]:
        """By the `s` of a cell."""
        fonts: list[CellFont] = []
        used, section = [], ""
        for tag, own in self._styles:
            if tag in _SECTIONS:
                section = tag
            elif (section, tag) == ("fonts", "font"):
                fonts.append(PLAIN)
            elif section == "fonts" and tag in FONT_TAGS and fonts:
                fonts[-1] = amended(fonts[-1], tag, own, self.theme)
            elif (section, tag) == ("cellXfs", "xf"):
                used.append(own.get("fontId", "0"))
        by_id = {str(number): font for number, font in enumerate(fonts)}
        return {str(style): by_id.get(font, PLAIN) for style, font in enumerate(used)}

    @cached_property
    def formats(self) -> dict[str, NumberFormat]:
        """By the `s` of a cell."""
        codes, section = dict(BUILT_IN), ""
        used: list[int] = []
        for tag, own in self._styles:
            if tag == "numFmt" and section != "dxfs":
                codes[int(own["numFmtId"])] = own.get("formatCode", "General")
            elif tag == "xf" and section == "cellXfs":
                used.append(int(own.get("numFmtId", 0)))
            elif tag in _SECTIONS:
                section = tag
        if len(set(used)) > _FORMATS:
            raise too_large(_FORMATS, "number formats", Place(self.archive.file))
        formats = {}
        for number in {0, *used}:
            code = codes.get(number) or REGIONAL.get(number, "General")
            regional = number not in codes and number in REGIONAL
            formats[number] = NumberFormat(code, self.decimal, self.from_1904, regional)
        return {"": formats[0]} | {str(style): formats[n] for style, n in enumerate(used)}


def _links(archive: Archive, part: str) -> dict[str, str]:
    """The parts that `part` refers to, by their ids and by their kinds."""
    folder, name = posixpath.split(part)
    links = {}
    for _, own in archive.elements(posixpath.join(folder, "_rels", f"{name}.rels"), "Relationship"):
        target = posixpath.normpath(posixpath.join(folder, own["Target"])).lstrip("/")
        links[own["Id"]] = links[own["Type"].rpartition("/")[2]] = target
    return links


def _pictures(archive: Archive, sheet: str) -> Iterator[tuple[int, int]]:
    """The line and position of the top left corner of each picture that floats on the sheet."""
    if (part := _links(archive, sheet).get("drawing", "")) not in archive:
        return
    pieces: list[str] = []
    ends: dict[str, int] = {}
    corners = []

    def start(tag: str, attributes: Attributes) -> None:
        pieces.clear()
        if tag.endswith("Anchor"):
            ends.clear()
        elif local(tag) == "pic":
            corners.append((ends.get("row", 0) + 1, ends.get("col", 0)))

    def end(tag: str) -> None:
        if local(tag) in ("row", "col"):  # `from` comes before `to`
            ends.setdefault(local(tag), abs(int("".join(pieces).strip()[:7])))

    archive.parse(archive.load(archive.chunks(part)), start, end, pieces.append)
    yield from corners


def _without_blank_rows(chunks: Iterator[bytes]) -> Iterator[bytes]:
    """Cuts out long runs of numbered rows that hold no value."""
    for chunk in chunks:
        first, last = chunk.find(_ROW), chunk.rfind(_ROW)
        rows = chunk[first:last]
        has_content = b"<v" in rows or b"<is" in rows or b"<f" in rows
        yield chunk if has_content else chunk[:first] + chunk[last:]


def _surely_too_long(chunks: list[bytes]) -> bool:
    """Counts filled rows without the cost of parsing them."""
    if sum(chunk.count(b"</row>") for chunk in chunks) <= ROWS:
        return False
    rows = (row for chunk in chunks for row in chunk.split(b"</row>"))
    return sum(_FILLED.search(row) is not None for row in rows) > ROWS + 100


def _unescaped(text: str) -> str:
    if "_x" not in text:
        return text
    text = _ESCAPE.sub(lambda match: chr(int(match[1], 16)), text).replace("\0", "")
    return text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")


def _position(letters: str) -> int:
    position = 0
    for letter in letters.upper():
        position = position * 26 + ord(letter) - ord("A") + 1
    return position - 1


class _TextReader:
    """Joins the runs of each string, leaving out the pronunciation guides of Japanese."""

    def __init__(self, theme: list[str]) -> None:
        self.theme = theme
        self.pieces: list[str] = []
        self.runs: list[_OwnRun] = []
        self.strings: list[str] = []
        self.guide = 0  # the run at which it starts
        self.formatted: dict[int, list[_OwnRun]] = {}  # by a string's index, if a run has a font
        self.font: CellFont | None = None

    def start(self, tag: str, attributes: Attributes) -> None:
        self.pieces.clear()
        if tag.endswith("rPh"):
            self.guide = len(self.runs)
        elif tag.endswith("rPr"):
            self.font = PLAIN
        elif self.font and local(tag) in FONT_TAGS:
            self.font = amended(self.font, local(tag), attributes, self.theme)

    def end(self, tag: str) -> None:
        tag = local(tag)
        if tag == "t":
            self.runs.append((_unescaped("".join(self.pieces)), self.font))
            self.font = None
        elif tag == "rPh":
            del self.runs[self.guide :]
        elif tag in ("si", "is"):
            if any(font for _, font in self.runs):
                self.formatted[len(self.strings)] = self.runs
            self.strings.append("".join([text for text, _ in self.runs]))
            self.runs = []


class _SheetReader(_TextReader):
    def __init__(self, book: Xlsx, builder: SheetBuilder) -> None:
        super().__init__(book.theme)
        self.builder, self.recalculates = builder, book.recalculates
        self.shared, self.formats = book.shared, book.formats
        self.fonts = book.fonts
        self.positions: dict[str, int] = {}
        self.line, self.position = 0, -1
        self.cell: Attributes = {}
        self.value: str | None = None
        self.formula = False
        self.zeros: list[tuple[int, int]] = []

    def start(self, tag: str, attributes: Attributes) -> None:
        if ":" in tag:
            tag = local(tag)
        if tag == "c":
            self.cell, self.value, self.formula = attributes, None, False
            self.formatted.clear()
        elif tag == "v":
            self.pieces.clear()
        elif tag == "row":
            self.line, self.position = int(attributes.get("r") or self.line + 1), -1
            if attributes.get("hidden") in _TRUE:
                self.builder.raw.hidden.add(self.line)
        elif tag == "col":
            if attributes.get("hidden") in _TRUE or attributes.get("width") == "0":
                positions = range(int(attributes["min"]) - 1, int(attributes["max"]))
                self.builder.hide_columns(positions)
        elif tag == "f":
            self.formula = True
        elif tag == "mergeCell" and len(ends := _CELL.findall(attributes["ref"])) == 2:
            (left, top), (right, bottom) = ends
            merge = Merge(int(top), _position(left), int(bottom), _position(right))
            self.builder.merges.append(merge)
            if len(self.builder.merges) > 3 * ROWS:
                raise too_large(3 * ROWS, "merged cells", Place(self.builder.raw.file))
        else:
            super().start(tag, attributes)

    def end(self, tag: str) -> None:
        if ":" in tag:
            tag = local(tag)
        if tag == "v":
            self.value = "".join(self.pieces)
        elif tag == "c":
            self._advance(self.cell.get("r", "").rstrip("0123456789"))
            if self.value or self.formula:
                self._store(self.cell.get("t", "n"), self.value)
        elif tag != "row":
            super().end(tag)
            if self.strings:
                self.value, self.cell["t"] = self.strings.pop(), "inlineStr"

    def _advance(self, letters: str) -> None:
        if letters not in self.positions and letters:
            if not re.fullmatch("[A-Za-z]{1,3}", letters):
                raise ValueError(letters)
            self.positions[letters] = _position(letters)
        self.position = self.positions.get(letters, self.position + 1)

    def _store(self, kind: str, value: str | None) -> None:
        builder, line, position = self.builder, self.line, self.position
        if self.formula:
            if value not in ("0", None):
                self.recalculates = False
            elif value:
                self.zeros.append((line, position))
        if value is None or (not value and kind not in ("str", "inlineStr")):
            builder.uncalculated(line, position)
        elif kind == "e" and "vm" in self.cell:  # how Excel stores a picture within a cell
            builder.raw.pictures.append(builder.raw.place(line, position))
        elif kind == "e":
            builder.error_value(line, position, value)
        elif kind == "b":
            self._put("TRUE" if value in _TRUE else "FALSE")
        else:
            form = self.formats.get(self.cell.get("s", "0")) or self.formats[""]
            if kind in ("n", "d"):
                self._store_number(form.serial(value) if kind == "d" else value, form)
            else:
                text = self.shared.strings[int(value)] if kind == "s" else value
                shown = form.text(_unescaped(text) if kind == "str" else text)
                runs = (
                    self.shared.formatted.get(int(value)) if kind == "s" else self.formatted.get(0)
                )
                self._put(shown, runs if shown == text else None)

    def _put(self, text: str, runs: list[_OwnRun] | None = None) -> None:
        self.builder.put(self.line, self.position, text)
        font = self.fonts.get(self.cell.get("s", "0"), PLAIN)
        if runs or font != PLAIN:
            shown = [(words, own or font) for words, own in runs or [(text, font)]]
            self.builder.format(self.line, self.position, shown)

    def _store_number(self, value: str, form: NumberFormat) -> None:
        text, sure = form.number(value)
        if sure and value.startswith("-") and _UNSIGNED.fullmatch(text):
            message = f"this cell is negative, but its format prints it as {quoted(text)}"
            fault = Problem(
                "warning", "lost-formatting", message, None, "use a format with a minus"
            )
            self.builder.doubt(self.line, self.position, text, fault)
            return
        if sure:
            self._put(text)
            return
        message = f"how this cell looks depends on the computer; it was read as {quoted(text)}"
        hint = "give it a custom format such as yyyy-mm-dd, or format it as text and retype it"
        fault = Problem("warning", "guessed-format", message, None, hint)
        self.builder.doubt(self.line, self.position, text, fault)

    def finish(self) -> RawTable:
        # Scripts store 0 for every formula, and ask that the workbook be calculated on opening.
        for line, position in self.zeros if self.recalculates else ():
            self.builder.uncalculated(line, position)
        return self.builder.finish()
