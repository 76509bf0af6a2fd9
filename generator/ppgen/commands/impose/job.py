"""What the three kinds of `ppgen impose` share: reading, framing and writing."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, BinaryIO, NamedTuple

from ppgen.commands.impose.advice import how_to_print
from ppgen.commands.output import writing
from ppgen.commands.own_files import refuse_others_pdf
from ppgen.commands.recovery import recover
from ppgen.impose.losses import off_page
from ppgen.impose.sheet import OutsidePage, Printable, Sheet, Side
from ppgen.ink.resolution import within_dpi
from ppgen.model.face import Face, Group
from ppgen.model.face import Path as Patch
from ppgen.model.geometry import Matrix, bounds, rectangle, transformed
from ppgen.model.problems import Problem, Problems, error, placed, plural
from ppgen.model.units import INCH, Size
from ppgen.outside.framing import Part
from ppgen.outside.sources import Sources
from ppgen.pipeline.options import Options, StrPath, print_settings
from ppgen.pipeline.print_files import PrintFile, print_files
from ppgen.read.pdf.model import Original, PdfPage, place_of
from ppgen.render.pdf import pdf_document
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


class OutsideJob(Sources):
    def __init__(
        self, files: Sequence[StrPath], output: StrPath | None, pages: str | None, options: Options
    ) -> None:
        self.options, self._output, problems = options, output, Problems()
        self.settings = print_settings(options, problems)
        if self.settings.silhouette or self.settings.precut:
            message = "--marks silhouette and --stock are for ppgen build"
            raise error("bad-value", message, None, "make the cards a game's component")
        self._framed: list[tuple[PdfPage, Sequence[Part], Sequence[Patch]]] = []
        recover(*files)
        super().__init__(files, pages, problems)

    def printable(
        self,
        original: Original,
        size: Size,
        parts: Sequence[Part],
        bleed: float = 0,
        patches: Sequence[Patch] = (),
    ) -> Printable:
        """A piece of `size` that shows the parts, under the patches. The last is its own."""
        content = original.content
        if isinstance(content, PdfPage):
            self._framed.append((content, parts, patches))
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
        return Face(size, (*groups, *patches), bleed)

    def finish(self, kind: str, made: str, sheets: Sequence[Sheet], steps: list[str]) -> Imposed:
        """Writes the sheets. `made` says what is on them, and `steps` what to do with them."""
        self.problems.raise_if_failed()
        if warning := off_page({self.name: sheets}, self.settings):
            self.problems.add(warning)
        target = self._target(kind)
        sheets = [Sheet(self._patched(s.front), s.back and self._patched(s.back)) for s in sheets]
        files = print_files(target.stem, sheets, self.settings, Letterer())
        names = [target.name] if len(files) == 1 else [file.name for file in files]
        paths = tuple(target.parent / name for name in names)
        with writing(target.parent, self._kept(paths)) as folder:
            for name, file in zip(names, files, strict=True):
                with folder.path(name).open("wb") as staged:
                    self._write(file, f"{self.name}: {kind}", staged)
                is_asked_for = self._output and Path(self._output) == folder.folder / name
                if not is_asked_for:
                    refuse_others_pdf(folder, name)
        steps = how_to_print(paths, files[0].flip, self.settings) + steps
        summary = f"{made} on {plural(len(sheets), 'sheet')}"
        return Imposed(paths, summary, tuple(steps), tuple(self.problems))

    def write_beside(self, kind: str, ending: str, data: bytes) -> Path:
        """Writes a file that is named after the PDF."""
        target = self._target(kind)
        path = target.with_name(target.stem + ending)
        with writing(path.parent, self._kept([path])) as folder:
            folder.write(path.name, data)
        return path

    def _kept(self, outputs: Sequence[Path]) -> set[Path]:
        """The inputs. A file system that ignores letter case has more than one name for each."""
        inputs = self.inputs.paths
        for path in filter(os.path.exists, outputs):
            if any(os.path.samefile(path, source) for source in inputs):
                inputs.add(Path(os.path.realpath(path)))
        return inputs

    def _patched(self, side: Side) -> Side:
        """A PDF's page lies under all that ppgen draws, so its patches go with the marks."""
        patches = (
            patch._replace(outline=transformed(patch.outline, matrix))
            for content, matrix, *_ in side.placements
            if isinstance(content, OutsidePage)
            for patch in self._framed[content.number][2]
        )
        return side._replace(marks=(*patches, *side.marks))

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

    def _write(self, file: PrintFile, title: str, staged: BinaryIO) -> None:
        dpi = self.settings.max_dpi
        own = pdf_document(within_dpi(file.pages, dpi), title, file.flip, None)
        if not self._framed:
            return staged.writelines(own.parts())
        from ppgen.read.pdf.objects import reading
        from ppgen.render.outside import with_outside_pages
        from ppgen.render.outside_pictures import reduce_pictures

        placed = [self._placed_pages(side or Side()) for side in file.sides]
        with reading(place_of(self.originals[0].path) if len(self.inputs.paths) == 1 else None):
            writer = with_outside_pages(own, placed)
            left = reduce_pictures(writer, dpi) if dpi else 0
            writer.write(staged)
        if left:
            message = f"--max-dpi leaves {plural(left, 'finer picture')} unreduced"
            hint = "a few kinds, such as palettes, one-bit pictures and JPEG 2000, stay as they are"
            self.warn("max-dpi", message, self.originals[0], hint)

    def _placed_pages(self, side: Side) -> list["PlacedPage"]:
        from ppgen.render.outside import PlacedPage

        placed = []
        for content, matrix, outline, _ in side.placements:
            if isinstance(content, OutsidePage):
                page, parts, _ = self._framed[content.number]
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
