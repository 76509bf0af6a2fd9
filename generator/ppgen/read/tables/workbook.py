"""What xlsx and ods files share: a zip of XML parts, and sheets of cells."""

import io
import zipfile
import zlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from typing import NamedTuple
from xml.parsers import expat

from ppgen.model import limits
from ppgen.model.problems import InputError, Place, Problem, error, quoted
from ppgen.read.decoding import composed
from ppgen.read.tables.formatting import PLAIN, Run
from ppgen.read.tables.raw import RawRow, RawTable
from ppgen.read.tables.table import CELLS, COLUMNS, ROWS, too_large

_CHUNK = 1 << 20
_BLANK_BYTES = 10 * limits.DATA_BYTES  # of rows that are formatted but empty, and never parsed
_ELEMENTS = 3_000_000
_TAG_BYTES = 4 * _CHUNK

Attributes = dict[str, str]


class Worksheet(NamedTuple):
    name: str
    visible: bool
    source: str  # how its reader finds it


class Merge(NamedTuple):
    """Merged cells: lines count from 1 and positions from 0, and both ends are included."""

    top: int
    left: int
    bottom: int
    right: int


class Archive:
    """A workbook's zip, with one budget for everything that is unpacked from it."""

    def __init__(self, data: bytes, file: str) -> None:
        self.file = file
        self._zip = zipfile.ZipFile(io.BytesIO(data))
        self._parts = {p.filename.replace("\\", "/").lower(): p for p in self._zip.filelist}
        self._unpacked = self._parsed = self._elements = 0

    def __contains__(self, name: str) -> bool:
        return name.lower() in self._parts

    def chunks(self, name: str) -> Iterator[bytes]:
        part = self._parts[name.lower()]
        if part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise damaged(self.file)  # other methods unpack without a bound
        with self._zip.open(part) as stream:
            while chunk := stream.read(_CHUNK):
                self._unpacked += len(chunk)
                if self._unpacked > _BLANK_BYTES:
                    raise self._too_large()
                yield chunk

    def load(self, chunks: Iterable[bytes]) -> list[bytes]:
        """Measures a part before it is parsed, so that a refusal comes at once."""
        kept = []
        for chunk in chunks:
            kept.append(chunk)
            self._parsed += len(chunk)
            self._elements += chunk.count(b"<") - chunk.count(b"</")
            if self._parsed > limits.DATA_BYTES:
                raise self._too_large()
            if self._elements > _ELEMENTS:
                raise too_large(_ELEMENTS, "XML elements", Place(self.file))
        return kept

    def parse(
        self,
        chunks: list[bytes],
        start: Callable[[str, Attributes], None],
        end: Callable[[str], None] | None = None,
        text: Callable[[str], None] | None = None,
    ) -> None:
        """Feeds loaded XML to the handlers. Names keep their prefixes."""
        parser = expat.ParserCreate()
        parser.buffer_text = True
        parser.StartElementHandler = start
        parser.EndElementHandler = end
        parser.CharacterDataHandler = text
        parser.EntityDeclHandler = parser.AttlistDeclHandler = self._refuse_entities
        fed = 0
        for chunk in chunks:
            fed += len(chunk)
            parser.Parse(chunk, False)
            if fed - parser.CurrentByteIndex > _TAG_BYTES:
                raise damaged(self.file)
        parser.Parse(b"", True)

    def elements(self, name: str, *tags: str) -> list[tuple[str, Attributes]]:
        """The elements with these tags, in order and without prefixes; none for an absent part."""
        found: list[tuple[str, Attributes]] = []

        def start(tag: str, attributes: Attributes) -> None:
            if local(tag) in tags:
                found.append((local(tag), {local(key): text for key, text in attributes.items()}))
                if len(found) > 2 * ROWS:
                    raise damaged(self.file)

        if name in self:
            self.parse(self.load(self.chunks(name)), start)
        return found

    def _refuse_entities(self, *_: object) -> None:
        message = "the workbook declares XML entities, which are over the limit of 0"
        raise error("limit-exceeded", message, Place(self.file), _SAVE_AGAIN)

    def _too_large(self) -> InputError:
        fault = limits.exceeded("the unpacked workbook", limits.DATA_BYTES // 1_000_000, "MB")
        return InputError(fault.at(Place(self.file)))


_SAVE_AGAIN = "open it in a spreadsheet program, and save it again as .xlsx, .ods or .csv"


def local(name: str) -> str:
    return name.rpartition(":")[2]


def damaged(file: str) -> InputError:
    return error("unreadable-file", "the workbook is damaged", Place(file), _SAVE_AGAIN)


@contextmanager
def unpacking(file: str) -> Iterator[None]:
    """Turns the many ways in which a zip, its XML or the numbers in it can be broken into one."""
    try:
        yield
    except (
        zipfile.BadZipFile,
        zlib.error,
        expat.ExpatError,
        ArithmeticError,
        EOFError,
        LookupError,
        OSError,
        RuntimeError,
        ValueError,
    ):
        raise damaged(file) from None


class SheetBuilder:
    """Gathers one sheet's filled cells into a RawTable, within the limits."""

    def __init__(self, file: str, sheet: str) -> None:
        self.raw = RawTable(file, sheet=sheet)
        self.merges: list[Merge] = []
        self._rows: dict[int, list[str]] = {}
        self._cells = self._runs = self._characters = 0

    def put(self, line: int, position: int, text: str) -> None:
        self._characters += len(text)  # one stored text can fill any number of cells
        if self._characters > limits.DATA_BYTES:
            raise too_large(limits.DATA_BYTES, "characters", Place(self.raw.file))
        if not (text := text.strip()):
            return
        if "\r" in text:
            text = text.replace("\r\n", "\n").replace("\r", "\n")
        if not text.isascii():
            text = composed(text, Place(self.raw.file, line))
        cells = self._rows.get(line)
        if cells is None:
            cells = self._rows[line] = []
            if len(self._rows) > ROWS + 50:
                raise too_large(ROWS, "rows", Place(self.raw.file))
        if (missing := position + 1 - len(cells)) > 0:
            self._cells += missing
            if position >= COLUMNS:
                raise too_large(COLUMNS, "columns", self.raw.place(line, position))
            if self._cells > CELLS:
                raise too_large(CELLS, "cells", Place(self.raw.file))
            cells += [""] * missing
        cells[position] = text

    def format(self, line: int, position: int, runs: Sequence[Run]) -> None:
        self._runs += len(runs)
        if self._runs > CELLS:
            raise too_large(CELLS, "runs of formatted text", Place(self.raw.file))
        if any(font != PLAIN for _, font in runs):
            self.raw.runs[line, position] = runs

    def hide_columns(self, positions: range) -> None:
        if len(self.raw.hidden_columns) < COLUMNS:
            self.raw.hidden_columns.append(positions)

    def error_value(self, line: int, position: int, text: str) -> None:
        hint = "mend the formula; to start text with +, - or =, type an apostrophe first"
        message = f"the cell's formula gives {quoted(text)}, and the cell was left blank"
        self.doubt(line, position, text, Problem("warning", "formula-error", message, None, hint))

    def uncalculated(self, line: int, position: int) -> None:
        message = "the cell's formula was saved without its result"
        hint = "open the workbook in a spreadsheet program, recalculate it, and save it"
        self.doubt(line, position, "=", Problem("error", "formula-error", message, None, hint))

    def doubt(self, line: int, position: int, text: str, fault: Problem) -> None:
        """Fills a cell whose text is wrong or unsure."""
        self.put(line, position, text)
        if len(self.raw.faults) < 2 * ROWS or fault.code == "formula-error":
            self.raw.faults[line, position] = replace(fault, place=self.raw.place(line, position))
        if len(self.raw.faults) > 4 * ROWS:
            raise too_large(2 * ROWS, "cells with errors", Place(self.raw.file))

    def finish(self) -> RawTable:
        """A cell merged downward belongs to each of its rows; one merged sideways, to its first."""
        budget = CELLS
        for top, left, bottom, right in self.merges:
            cells = self._rows.get(top, [])
            if left >= len(cells) or not cells[left]:
                continue
            if right > left:
                self.raw.banners.add(top)
            if (budget := budget - max(bottom - top, 0)) < 0:
                raise too_large(CELLS, "merged cells", Place(self.raw.file))
            for line in range(top + 1, bottom + 1):
                if line in self._rows:
                    self.put(line, left, cells[left])
                    if runs := self.raw.runs.get((top, left)):
                        self.raw.runs[line, left] = runs
                    if fault := self.raw.faults.get((top, left)):
                        self.raw.faults[line, left] = fault
        self.raw.rows = [RawRow(line, self._rows[line]) for line in sorted(self._rows)]
        return self.raw
