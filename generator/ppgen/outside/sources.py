"""The pages and images that a command was given, and what is said about them."""

import os
import re
from collections.abc import Sequence
from functools import cache, cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from ppgen.art.originals import Inputs
from ppgen.model.face import Face
from ppgen.model.picture import Bitmap
from ppgen.model.problems import Problem, Problems, error, placed, plural, quoted
from ppgen.model.units import INCH
from ppgen.read.long_bytes import check_unchanged, for_pdfium
from ppgen.read.pdf.model import Original, PdfPage
from ppgen.render.png import face_bitmap, pdf_bitmaps

if TYPE_CHECKING:
    from ppgen.read.pdf.digest import PageDigests
    from ppgen.read.pdf.reading import PdfReader

StrPath = str | os.PathLike[str]


class Sources:
    """`originals` are the pages and images of `files`, or those of them that `pages` names."""

    def __init__(
        self,
        files: Sequence[StrPath],
        pages: str | None,
        problems: Problems,
        snapshot: bool = False,
    ) -> None:
        self.problems, self.inputs = problems, Inputs(problems, snapshot)
        self._first = Path(os.path.abspath(files[0]))
        self.reader = cache(self._reader)
        self.originals = self.all_pages = self.inputs.read(map(Path, files))
        if pages is not None:
            self.originals = [self.all_pages[n - 1] for n in _numbers(pages, len(self.all_pages))]

    @property
    def name(self) -> str:
        return self._first.name if self._first.is_dir() else self._first.stem

    def _reader(self, path: Path) -> "PdfReader":
        from ppgen.read.pdf.reading import PdfReader

        return PdfReader(self.inputs.pdf(path))

    @cached_property
    def _digests(self) -> "PageDigests":
        from ppgen.read.pdf.digest import PageDigests

        return PageDigests()

    def digest(self, page: Original) -> str:
        from ppgen.read.pdf.objects import reading

        assert isinstance(page.content, PdfPage)
        with reading(page.place):
            return self._digests.of(page.content)

    def warn(self, code: str, message: str, original: Original, hint: str) -> None:
        """Once for all the pages of which the same can be said."""
        self.problems.add(Problem("warning", code, message, original.place, hint), (code, message))

    def note(self, code: str, message: str, original: Original, hint: str = "") -> None:
        self.problems.add(Problem("note", code, message, original.place, hint), (code, message))

    def bitmap(self, original: Original, dpi: float) -> Bitmap:
        """The whole original, as it would print."""
        with placed(original.place):
            if isinstance(content := original.content, PdfPage):
                # PDFium takes no notice of a page's user unit, which is part of its matrix.
                dpi *= content.matrix.scale * 72 / INCH
                data = self.inputs.pdf(original.path)
                try:
                    [bitmap] = pdf_bitmaps(for_pdfium(data), dpi, [original.number - 1])
                finally:
                    check_unchanged(data)
                return bitmap
            return face_bitmap(
                Face(original.size, (content.draw(original.whole, None, None),)), dpi
            )


def listed(names: Sequence[object]) -> str:
    more = f" and {len(names) - 5} more" if len(names) > 5 else ""
    return ", ".join(map(str, names[:5])) + more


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
