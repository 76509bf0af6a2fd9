"""Files dropped on the page. Each lies in a temporary folder until the next one, or the end."""

import io
import re
import tempfile
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from hashlib import sha256
from pathlib import Path
from statistics import median
from typing import TYPE_CHECKING, Any, cast, get_args

from ppgen.model.picture import Bitmap
from ppgen.model.problems import InputError, Place, Problem, Problems, error, placed, plural, quoted
from ppgen.model.units import INCH, Size, parse_size
from ppgen.outside.backs import BackPages
from ppgen.outside.flags import CardFlags, Flip
from ppgen.pipeline.options import Options, print_settings
from ppgen.preview.boxes import rounded
from ppgen.preview.choices import as_flags, command_line
from ppgen.preview.download import Download, packed
from ppgen.preview.records import problem_record
from ppgen.preview.shelf import ShelvedGame
from ppgen.preview.store import Record

if TYPE_CHECKING:
    from ppgen.commands.impose.job import Imposed
    from ppgen.outside.sheets import CardSheet

MOST_MEGABYTES = 50
TABLES = (".csv", ".tsv", ".xlsx", ".ods")

_MOST_PIXELS = 2400
_NO_GAP = 0.1  # millimeters: as near as a scan can tell
_OF_A_PRINTER = ("paper", "duplex", "backs_order", "printer", "offset", "margin", "marks")
_CHOICES = {"back_pages": get_args(BackPages), "grid_flip": get_args(Flip)}


class Dropped:
    """Of the name that the browser gave, only plain characters are kept."""

    def __init__(self, name: str, data: bytes) -> None:
        self._folder = tempfile.TemporaryDirectory(prefix="ppgen-preview-")
        self.folder = Path(self._folder.name).resolve()
        stem, suffix = Path(name).stem, Path(name).suffix.lower()
        self.stem = re.sub(r"[^\w -]", "-", stem)[:50].strip(" -") or "cards"
        self.file = self.folder / "dropped" / f"{self.stem}{suffix}"
        self.file.parent.mkdir()
        self.file.write_bytes(data)

    def close(self) -> None:
        self._folder.cleanup()

    def plain(self, problems: Iterable[Problem]) -> list[Problem]:
        """Without the temporary folder, which means nothing to the user."""

        def bare(text: str) -> str:
            return re.sub(rf"[^\s\"]*{re.escape(self.folder.name)}[/\\]\w+[/\\]", "", text)

        def place(at: Place | None) -> Place | None:
            return at and Place(Path(at.file).name, at.line, at.cell)

        return [
            replace(p, message=bare(p.message), hint=bare(p.hint), place=place(p.place))
            for p in problems
        ]


class DroppedTable(Dropped):
    """A spreadsheet, made into a game as by `ppgen new --from`. Raises InputError."""

    def __init__(self, name: str, data: bytes) -> None:
        from ppgen.commands.new import new

        if Path(name).suffix.lower() not in TABLES:
            hint = f"drop a PDF, or a spreadsheet that ends in one of {', '.join(TABLES)}"
            raise error("bad-value", f"{quoted(name)} is no spreadsheet or PDF", None, hint)
        super().__init__(name, data)
        try:
            self._made = new(self.folder / "game" / self.stem, self.file)
        except InputError as failure:
            self.close()
            raise InputError(*self.plain(failure.problems)) from None
        first = "ppgen", "new", self.stem, "--from", self.file.name
        self.listed = ShelvedGame(self._made.folder / "game.yaml", self.stem, "", first)

    def record(self) -> Record:
        left_out = [
            Problem("note", "", f"the column {quoted(column)} is not printed", None, reason)
            for choices in self._made.choices
            for column, reason in choices.left_out
        ]
        problems = [*self.plain(self._made.problems), *left_out]
        return {"name": self.file.name, "problems": [problem_record(p) for p in problems]}

    def download(self) -> Download:
        folder = self._made.folder
        files = {f"{self.stem}/{name}": (folder / name).read_bytes() for name in self._made.files}
        return packed(self.stem, files)


class DroppedPdf(Dropped):
    """`asked` has a `kind`, booklet or cards, and flags of `ppgen impose` by their names."""

    def __init__(self, name: str, data: bytes) -> None:
        from ppgen.outside.sources import Sources

        super().__init__(name, data)
        self._pictures: dict[str, tuple[Callable[[float], Bitmap], Size]] = {}
        try:
            self.pages = len(Sources([self.file], None, Problems()).originals)
        except InputError as failure:
            self.close()
            raise InputError(*self.plain(failure.problems)) from None

    def look(self, asked: Mapping[str, Any], options: Options) -> Record:
        """The booklet's sheets, or the file's own pages with the cards that are found on them."""
        is_booklet, self._pictures = asked.get("kind") == "booklet", {}
        result: Record = {"pages": [], "summary": "", "steps": [], "grid": None}
        problems = Problems()
        with problems.collecting():
            (self._booklet if is_booklet else self._cards)(asked, options, result, problems)
        flags = as_flags({**_stated(asked), **_printing(options)})
        kind = "booklet" if is_booklet else "cards"
        result["command"] = command_line(["ppgen", "impose", kind, self.file.name, *flags])
        return result | {"problems": [problem_record(p) for p in self.plain(problems)]}

    def download(self, asked: Mapping[str, Any], options: Options) -> Download:
        try:
            return packed(self.stem, self._impose(asked, options)[1])
        except InputError as failure:
            raise InputError(*self.plain(failure.problems)) from None

    def png(self, name: str, width: int) -> bytes | None:
        if name not in self._pictures:
            return None
        draw, size = self._pictures[name]
        scale = min(width / size.width, _MOST_PIXELS / max(size))
        draw(scale * INCH).save(file := io.BytesIO(), "PNG", compress_level=1)
        return file.getvalue()

    def _impose(
        self, asked: Mapping[str, Any], options: Options
    ) -> tuple["Imposed", dict[str, bytes]]:
        from ppgen.commands.impose.booklet import booklet
        from ppgen.commands.impose.cards import cards

        pages = _stated(asked).get("pages")
        with tempfile.TemporaryDirectory(dir=self.folder) as out:
            own: Options = {**_printing(options), "out": out}
            if asked.get("kind") == "booklet":
                made = booklet([self.file], None, pages, **own)
            else:
                made = cards([self.file], _card_flags(asked), None, pages, **own)
            steps = tuple(re.sub(rf"{re.escape(out)}[/\\]", "", step) for step in made.steps)
            return made._replace(steps=steps), {file.name: file.read_bytes() for file in made.files}

    def _booklet(
        self, asked: Mapping[str, Any], options: Options, result: Record, problems: Problems
    ) -> None:
        from ppgen.render.png import pdf_bitmaps

        def draw(data: bytes, index: int, dpi: float) -> Bitmap:
            [bitmap] = pdf_bitmaps(data, dpi, [index])
            return bitmap

        made, files = self._impose(asked, options)
        for problem in made.problems:
            problems.add(problem)
        result |= {"summary": made.summary, "steps": made.steps}
        paper = print_settings(options, Problems()).paper
        for name, data in files.items():
            digest = sha256(data).digest()
            for index, _ in enumerate(pdf_bitmaps(data, 1)):
                title = f"{name}, page {index + 1}" if len(files) > 1 else f"Side {index + 1}"
                result["pages"].append(self._page(title, partial(draw, data, index), paper, digest))

    def _cards(
        self, asked: Mapping[str, Any], options: Options, result: Record, problems: Problems
    ) -> None:
        from ppgen.outside.cards import read_cards
        from ppgen.outside.sources import Sources

        job, found = (
            Sources([self.file], _stated(asked).get("pages"), problems),
            list["CardSheet"](),
        )
        with problems.collecting():
            deck = read_cards(job, _card_flags(asked), 0, options.get("duplex") != "none", found)
            count, backs = sum(c.copies for c in deck), sum(c.copies for c in deck if c.back)
            sizes = " and ".join(dict.fromkeys(str(card.size) for card in deck))
            result["summary"] = f"{plural(count, 'card')} of {sizes}, {backs:,} with a back"
        sheets = {sheet.page.number: sheet for sheet in found}
        for original in job.originals:
            sheet = sheets.get(original.number)
            page = sheet.page if sheet else original
            record = self._page(
                f"Page {page.number}", partial(job.bitmap, page), page.size, bool(sheet)
            )
            if sheet:
                record["cells"] = [[*rounded(c), sheet.labels.get(c, "")] for c in sheet.cells]
            result["pages"].append(record)
        result["grid"] = _grid(found)

    def _page(self, title: str, draw: Callable[[float], Bitmap], size: Size, of: object) -> Record:
        """`of` is all else that the picture depends on, so that one name is one picture."""
        name = sha256(ascii((self.folder, title, of)).encode()).hexdigest()[:20]
        self._pictures[name] = draw, size
        return {"title": title, "picture": name, "size": list(size), "cells": []}


def _printing(options: Options) -> Options:
    return cast(Options, {k: v for k, v in options.items() if k in _OF_A_PRINTER})


def _stated(asked: Mapping[str, Any]) -> dict[str, str]:
    """The flags as they would be typed."""
    names = ["pages"]
    if asked.get("kind") != "booklet":
        names += ["grid", "size", "grid_start", "grid_gap", *_CHOICES]
    return {name: str(asked[name]) for name in names if asked.get(name)}


def _card_flags(asked: Mapping[str, Any]) -> CardFlags:
    flags: dict[str, Any] = {}
    for name, text in _stated(asked).items():
        if name == "size":
            with placed():
                flags[name] = parse_size(text)
        elif name in ("grid_start", "grid_gap"):
            with suppress(ValueError):
                x, y = map(float, text.split(","))
                flags |= {name: (x, y)} if abs(x) + abs(y) < 10_000 else {}
        elif name == "grid" or text in _CHOICES.get(name, ()):
            flags[name] = text
        if name not in ("pages", *flags):
            raise error("bad-value", f"{name} cannot be {quoted(text)}", None, "check the grid")
    return CardFlags(**flags)


def _grid(sheets: Sequence["CardSheet"]) -> Record | None:
    """That of the first sheet with the most cards, in the numbers that would state it."""
    cells = max((sheet.cells for sheet in sheets), key=len, default=[])
    if not cells:
        return None
    grid: Record = {}
    for axis, names in enumerate(
        [("columns", "left", "width", "across"), ("rows", "top", "height", "down")]
    ):
        length = median(cell[axis + 2] for cell in cells)
        starts: list[float] = []
        for start in sorted(cell[axis] for cell in cells):
            starts += [start] if not starts or start - starts[-1] > length / 2 else []
        gap = (starts[-1] - starts[0]) / (len(starts) - 1) - length if starts[1:] else 0
        numbers = len(starts), starts[0], length, gap if gap > _NO_GAP else 0
        grid |= {name: round(number, 2) for name, number in zip(names, numbers, strict=True)}
    return grid
