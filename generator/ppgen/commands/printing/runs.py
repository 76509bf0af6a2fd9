"""A game or a PDF, divided wherever someone must change the paper or reload it."""

import io
import math
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Literal, NamedTuple

from ppgen.commands.recovery import recover
from ppgen.commands.result import BuildResult
from ppgen.model.problems import BadValue, Place, Problems, error
from ppgen.model.units import PAPERS, Size, paper_name, parse_paper
from ppgen.pipeline.options import Options
from ppgen.pipeline.printers import Printer
from ppgen.read.pdf.model import Original

_SAME_PAPER = 1.5  # mm; programs round a paper's size in their own ways
_IMPOSE = "ppgen impose puts pages on other paper, at their true size"


class Run(NamedTuple):
    """One print job. `pages` count from 1, and a page past the file's end is blank.

    `flip` is "long", "short" or "simplex". `stock` is "plain" or "card", or blank if unknown.
    By hand, a run of "fronts" is followed by one of "backs" on the same sheets.
    """

    file: Path
    pages: range
    paper: Size
    flip: str = "simplex"
    stock: str = ""
    side: Literal["", "fronts", "backs"] = ""

    @property
    def sheets(self) -> int:
        return len(self.pages) if self.flip == "simplex" else (len(self.pages) + 1) // 2

    @property
    def test_page(self) -> "Run":
        return Run(self.file, self.pages[:1], self.paper, stock="plain")

    def pdf(self) -> bytes:
        """Its pages alone, since drivers disagree about what a page range means."""
        from pypdf import PdfReader, PdfWriter

        data = self.file.read_bytes()
        reader = PdfReader(io.BytesIO(data))
        if self.pages == range(1, len(reader.pages) + 1) and not reader.is_encrypted:
            return data
        writer = PdfWriter(clone_from=reader)  # which keeps layers hidden, and forms filled
        pages = list(writer.pages)
        for index in reversed(range(len(pages))):
            writer.remove_page(index)
        for number in self.pages:
            if number <= len(pages):
                writer.add_page(pages[number - 1])
            else:
                writer.add_blank_page(pages[0].mediabox.width, pages[0].mediabox.height)
        writer.write(written := io.BytesIO())
        return written.getvalue()


def game_runs(result: BuildResult, paper: Size) -> list[Run]:
    """Of the whole game if it was built, or else of each component; plain paper comes first."""
    groups = [result.print_files] if result.print_files else []
    for component in () if groups else result.components:
        groups.append(tuple(file for file in component.files if file in result._flips))
        if not groups[-1]:
            message = f"{component.name} alone is a reading copy, which is not meant for paper"
            raise error("not-imposed", message, None, "add --booklet")
    runs: list[Run] = []
    for files in groups:
        for stocks in zip(*(result._stocks[file] for file in files), strict=True):
            some = [
                Run(file, pages, paper, result._flips[file], stock)
                for file, (stock, pages) in zip(files, stocks, strict=True)
            ]
            runs += _by_hand(*some) if len(some) == 2 else some
    return sorted(runs, key=lambda run: run.stock == "card")


def pdf_runs(
    path: Path, options: Options, printer: Printer | None, problems: Problems
) -> list[Run]:
    """With the flip that the file asks for. A -fronts.pdf brings the -backs.pdf beside it."""
    recover(path)
    pages, duplex = _pages(path, problems), options.get("duplex")
    whole = Run(path, range(1, len(pages) + 1), _paper(pages, options.get("paper")))
    backs = path.with_name(path.name.removesuffix("-fronts.pdf") + "-backs.pdf")
    if path.name.endswith("-fronts.pdf") and backs.is_file() and duplex != "none":
        behind = _pages(backs, problems)
        _paper([*pages, *behind], None)
        if len(behind) != len(pages):
            message = f"it has {len(behind)} pages, and {path.name} has {len(pages)}"
            raise error("bad-value", message, Place(str(backs)), "make both files again")
        if duplex not in (None, "manual") or options.get("backs_order"):
            raise BadValue(
                f"{path.name} and {backs.name} are already ordered for reloading by hand",
                "leave out --duplex and --backs-order, or make the files again with them",
            )
        return list(_by_hand(whole, whole._replace(file=backs)))
    own = pages[0].duplex
    if not duplex and own and printer and printer.duplex == "manual":
        duplex = "manual"
    if duplex == "fold":
        raise BadValue("a finished PDF cannot be folded", "use ppgen impose cards --duplex fold")
    if own and duplex not in (None, "none", own, "manual" if own == "long" else own):
        raise BadValue(
            f"{path.name} is laid out to flip on the {own} edge, so with --duplex {duplex} its "
            "backs would be upside down",
            f"make the file again with --duplex {duplex}",
        )
    if len(pages) == 1 or duplex == "none":
        return [whole]
    if duplex == "manual":
        even = range(2, len(pages) + 2, 2)
        order = options.get("backs_order") or (printer.backs_order if printer else "reverse")
        fronts, even = whole._replace(pages=whole.pages[::2]), even[:: 1 if order == "same" else -1]
        return list(_by_hand(fronts, whole._replace(pages=even)))
    if not (duplex or own):
        message = f"{path.name} asks for no flip, so it is printed on one side"
        problems.note("one-sided", message, None, "if it has backs, add --duplex long or manual")
    return [whole._replace(flip=duplex or own or "simplex")]


def _by_hand(fronts: Run, backs: Run) -> Iterator[Run]:
    yield fronts._replace(side="fronts")
    yield backs._replace(side="backs")


def _pages(path: Path, problems: Problems) -> list[Original]:
    from ppgen.read.pdf.pages import read_pdf

    data = path.read_bytes()
    if b"%PDF-" not in data[:1024]:
        raise error("bad-value", "this is not a PDF", Place(str(path)), "export it as one")
    return read_pdf(data, path, problems)


def _paper(pages: Sequence[Original], stated: str | None) -> Size:
    """The size that all the pages have, upright. Nothing is ever scaled to fit another."""
    sizes = [Size(*sorted(page.size)) for page in pages]
    known = (size for size in PAPERS.values() if math.dist(size, sizes[0]) < _SAME_PAPER)
    paper = Size(*sorted(parse_paper(stated))) if stated else next(known, sizes[0])
    for page, size in zip(pages, sizes, strict=True):
        if math.dist(size, paper) >= _SAME_PAPER:
            message = f"this page is {paper_name(size)}, and the paper is {paper_name(paper)}"
            raise error("wrong-paper", message, page.place, _IMPOSE)
    return paper
