"""The print plan: each component's pieces on sheets, by the scheme that suits it."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from ppgen.game.model import Component
from ppgen.impose.booklet import impose_booklet, impose_leaves
from ppgen.impose.cards import CutSpec, impose_cards
from ppgen.impose.losses import off_page, shows_its_edge
from ppgen.impose.sheet import Cutout, Imposition, Sheet
from ppgen.impose.tiles import impose_tiles
from ppgen.model.face import Piece
from ppgen.model.page import reading_copy
from ppgen.model.problems import BadValue
from ppgen.pipeline.job import Job
from ppgen.pipeline.print_files import WHOLE_GAME, PrintFile, print_files
from ppgen.text.lettering import Letterer


class Section(NamedTuple):
    """A component, imposed. `rtl` says that a rulebook is bound on the right."""

    component: Component
    pieces: tuple[Piece, ...]
    imposition: Imposition
    rtl: bool = False

    @property
    def total(self) -> int:
        """Copies of pieces, or the pages of a rulebook. A box in two parts counts as two."""
        return sum(piece.copies for piece in self.pieces)


class PrintPlan(NamedTuple):
    """What goes on paper. Every placement on its sheets knows its piece."""

    job: Job
    sections: tuple[Section, ...]

    def files(self, section: Section, suffix: str = "") -> list[PrintFile]:
        """The component's own. A rulebook has a reading copy, unless a `suffix` names a reprint."""
        stem, files = section.component.name + suffix, []
        if section.component.rules and not suffix:
            files.append(PrintFile(f"{stem}.pdf", reading_copy(section.pieces), None))
            if not self.job.options.get("booklet"):
                return files
            stem += "-booklet"
        return files + self._files(stem, section.imposition.sheets)

    def whole_game(self, guide: Sequence[Sheet], title: str) -> tuple[list[PrintFile], int]:
        """The guide and all that is not optional, each with a bookmark; and the sheets it takes."""
        sheets, bookmarks = [*guide], {0: title}
        for section in self.sections:
            if not section.component.optional:
                bookmarks[len(sheets)] = section.component.title
                sheets += section.imposition.sheets
        return self._files(WHOLE_GAME, sheets, bookmarks), len(sheets)

    def _files(
        self, stem: str, sheets: Sequence[Sheet], bookmarks: Mapping[int, str] | None = None
    ) -> list[PrintFile]:
        letterer = Letterer(self.job.composer.maker.typesetter)
        return print_files(stem, sheets, self.job.settings, letterer, bookmarks)


def plan_printing(job: Job, chosen: Mapping[Component, Sequence[Piece]] | None = None) -> PrintPlan:
    """Of the job's pieces, or those `chosen` from them, in low ink if the job asks for that.

    What cannot be imposed is reported and left out, as is a component with no pieces.
    """
    sections = []
    for component, pieces in (job.pieces if chosen is None else chosen).items():
        if pieces and job.options.get("low_ink"):
            from ppgen.ink.low_ink import low_ink

            pieces = low_ink(pieces, among=job.pieces[component])
        if pieces:
            with job.problems.collecting(component.place):
                sections.append(_section(job, component, pieces))
    _warn_of_losses(job, sections)
    return PrintPlan(job, tuple(sections))


def sheet_numbers(sections: Sequence[Section], guide: int) -> dict[Component, range]:
    """In the whole game, which has the `guide`'s sheets and then all that is not optional."""
    numbers, first = {}, guide + 1
    for section in sections:
        if not section.component.optional:
            numbers[section.component] = range(first, first + len(section.imposition.sheets))
            first += len(section.imposition.sheets)
    return numbers


def _warn_of_losses(job: Job, sections: Sequence[Section]) -> None:
    settings = job.settings
    if warning := off_page({s.component.name: s.imposition.sheets for s in sections}, settings):
        job.problems.add(warning)
    unmarked = [
        section.component.name
        for section in sections
        if settings.marks == "none"
        and section.imposition.assembly in ("cut", "fold", "glue")
        and section.component.size != "page"
        and not all(p.front.folds or shows_its_edge(p.front) for p in section.pieces)
    ]
    if unmarked:
        message = f"with --marks none, nothing shows where to cut: {', '.join(unmarked)}"
        hint = "leave out --marks, unless a machine will cut them"
        job.problems.warn("no-cut-marks", message, None, hint)


def _section(job: Job, component: Component, pieces: Sequence[Piece]) -> Section:
    """Raises BadValue if the pieces do not fit the paper."""
    settings = job.settings
    if component.rules:
        rtl = (job.options.get("binding") or component.rules.binding) == "right"
        pages = [Cutout(page.front, piece=page) for page in pieces]
        if job.options.get("booklet"):
            booklet = impose_booklet(pages, settings, rtl, bool(component.rules.back_cover))
            return Section(component, tuple(pieces), booklet, rtl)
        leaves = impose_leaves(pages, component.divides_paper, settings, rtl)
        return Section(component, tuple(pieces), leaves, rtl)
    cutouts = [c for p in pieces for c in [Cutout(p.front, p.back, p)] * p.copies]
    spec = CutSpec(
        label=f"{job.game.title} · {component.title}",
        to_edge=component.divides_paper and component.shape in ("rectangle", "rounded"),
        shaped=component.shape not in ("rectangle", "rounded"),
        two_sided=component.two_sided,
        marks=component.marks,
    )
    try:
        imposition = impose_cards(cutouts, spec, settings)
    except BadValue:
        if not component.tile:
            raise
        sheets: list[Sheet] = []
        for number, cutout in enumerate(cutouts, 1):
            label = f"{spec.label} {number}" if len(cutouts) > 1 else spec.label
            sheets += impose_tiles(cutout, label, settings).sheets
        imposition = Imposition(tuple(sheets), "tiles")
    return Section(component, tuple(pieces), imposition)
