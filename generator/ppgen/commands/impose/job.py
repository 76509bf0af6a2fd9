"""What the three kinds of `ppgen impose` share: reading, framing and writing."""

import os
import re
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from ppgen.art.originals import Inputs
from ppgen.commands.impose.advice import how_to_print
from ppgen.commands.impose.framing import Part
from ppgen.commands.output import writing
from ppgen.commands.own_files import write_own_pdf
from ppgen.impose.losses import off_page
from ppgen.impose.sheet import OutsidePage, Printable, Sheet, Side
from ppgen.model.face import Face, Group
from ppgen.model.geometry import Matrix, bounds, rectangle
from ppgen.model.problems import Problem, Problems, error, placed, plural, quoted
from ppgen.model.units import INCH, Size
from ppgen.pipeline.options import Options, StrPath, print_settings
from ppgen.pipeline.print_files import PrintFile, print_files
from ppgen.read.pdf.model import Original, PdfPage, place_of
from ppgen.render.pdf import pdf_bytes
from ppgen.text.lettering import Letterer

if TYPE_CHECKING:
    from ppgen.render.outside import PlacedPage

_LEAST_DPI = 200


class Imposed(NamedTuple):
    """`summary` says what was made, and `steps` how to print and assemble it."""

    files: tuple[Path, ...]
    summary: str
    steps: tuple[str, ...]
    problems: tuple[Problem, ...]


class OutsideJob:
    """`originals` are the pages and images of `files`, or those of them that `pages` names."""

    def __init__(
        self, files: Sequence[StrPath], output: StrPath | None, pages: str | None, options: Options
    ) -> None:
        self.options, self._output, self.problems = options, output, Problems()
        self.settings = print_settings(options, self.problems)
        self.inputs = Inputs(self.problems)
        self._first = Path(os.path.abspath(files[0]))
        self._framed: list[tuple[PdfPage, Sequence[Part]]] = []
        self.originals = self.all_pages = self.inputs.read(map(Path, files))
        if pages is not None:
            self.originals = [self.all_pages[n - 1] for n in _numbers(pages, len(self.all_pages))]

    @property
    def name(self) -> str:
        return self._first.name if self._first.is_dir() else self._first.stem

    def printable(
        self, original: Original, size: Size, parts: Sequence[Part], bleed: float = 0
    ) -> Printable:
        """A piece of `size` that shows the parts. The last of them is the piece proper."""
        content = original.content
        if isinstance(content, PdfPage):
            self._framed.append((content, parts))
            return OutsidePage(size, len(self._framed) - 1, bleed)
        matrix = parts[-1].matrix
        self._check_resolution(original, matrix.scale)
        # Drawn at its printed size, since that sets the pixels of an SVG that needs them.
        scale = Matrix(matrix.scale, 0, 0, matrix.scale)
        with placed(original.place):
            items = (content.draw(scale.bounds(original.whole), None, None),)
        groups = (
            Group(items, scale.inverse().then(part.matrix), rectangle(scale.bounds(part.clip)))
            for part in parts
        )
        return Face(size, tuple(groups), bleed)

    def warn(self, code: str, message: str, original: Original, hint: str) -> None:
        """Once for all the pages of which the same can be said."""
        self.problems.add(Problem("warning", code, message, original.place, hint), (code, message))

    def note(self, code: str, message: str, original: Original, hint: str = "") -> None:
        self.problems.add(Problem("note", code, message, original.place, hint), (code, message))

    def finish(self, kind: str, made: str, sheets: Sequence[Sheet], steps: list[str]) -> Imposed:
        """Writes the sheets. `made` says what is on them, and `steps` what to do with them."""
        self.problems.raise_if_failed()
        if warning := off_page({self.name: sheets}, self.settings):
            self.problems.add(warning)
        target = self._target(kind)
        files = print_files(target.stem, sheets, self.settings, Letterer())
        names = [target.name] if len(files) == 1 else [file.name for file in files]
        paths = tuple(target.parent / name for name in names)
        # A file system that ignores letter case has more than one name for an input.
        inputs = self.inputs.paths
        for path in filter(os.path.exists, paths):
            if any(os.path.samefile(path, source) for source in inputs):
                inputs.add(Path(os.path.realpath(path)))
        with writing(target.parent, inputs) as folder:
            for name, file in zip(names, files, strict=True):
                data = self._rendered(file, f"{self.name}: {kind}")
                if self._output and Path(self._output) == folder.folder / name:  # asked for by name
                    folder.write(name, data)
                else:
                    write_own_pdf(folder, name, data)
        steps = how_to_print(paths, files[0].flip, self.settings) + steps
        summary = f"{made} on {plural(len(sheets), 'sheet')}"
        return Imposed(paths, summary, tuple(steps), tuple(self.problems))

    def _target(self, kind: str) -> Path:
        name, output = f"{self.name}-{kind}.pdf", self._output
        if output is None:
            return Path(self.options.get("out") or "output", name)
        if os.path.isdir(output) or os.fspath(output).endswith(("/", os.sep)):
            return Path(output, name)
        path = Path(output)
        if path.suffix.lower() != ".pdf":
            hint = "end the name with .pdf, or name a folder with --out"
            raise error("bad-value", "the output is a PDF", place_of(path), hint)
        return path

    def _rendered(self, file: PrintFile, title: str) -> bytes:
        pdf = pdf_bytes(file.pages, title, file.flip)
        if not self._framed:
            return pdf
        from ppgen.read.pdf.objects import reading
        from ppgen.render.outside import with_outside_pages

        placed = [self._placed_pages(side or Side()) for side in file.sides]
        with reading(place_of(self.originals[0].path) if len(self.inputs.paths) == 1 else None):
            return with_outside_pages(pdf, placed)

    def _placed_pages(self, side: Side) -> list["PlacedPage"]:
        from ppgen.render.outside import PlacedPage

        placed = []
        for content, matrix, outline, _ in side.placements:
            if isinstance(content, OutsidePage):
                page, parts = self._framed[content.number]
                reach = bounds(outline)
                for part in parts:
                    if clip := part.matrix.inverse().bounds(reach).overlap(part.clip):
                        placed.append(PlacedPage(page, part.matrix.then(matrix), clip))
        return placed

    def _check_resolution(self, original: Original, scale: float) -> None:
        dpi = round(original.pixels * INCH / (original.size.width * scale))
        if original.pixels and dpi < _LEAST_DPI:
            needed = round(original.size.width * scale / INCH * 300)
            message = f"the image prints at {dpi} dpi, and may look blurred"
            hint = f"export it {needed:,} pixels wide for 300 dpi, or print it smaller"
            problem = Problem("warning", "low-resolution", message, original.place, hint)
            self.problems.add(problem, (problem.code, dpi))


def _numbers(pages: str, total: int) -> list[int]:
    """`1-3,7,9-`, in the order written."""
    numbers: list[int] = []
    for part in pages.split(","):
        match = re.fullmatch(r"\s*([0-9]{1,9})\s*(-\s*([0-9]{1,9})?)?\s*", part)
        if not match:
            message = f"{quoted(pages)} is not a list of pages"
            raise error("bad-value", message, None, "write numbers and ranges, such as 1-3,7,9-")
        first = int(match[1])
        last = int(match[3] or total) if match[2] else first
        if not 1 <= first <= last <= total:
            message = f"--pages asks for {part.strip()}, and the input has {plural(total, 'page')}"
            raise error("bad-value", message, None, f"use numbers from 1 to {total}, low to high")
        numbers += range(first, last + 1)
    return numbers
