"""The print plan: each component's pieces on sheets, by the scheme that suits it."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

from ppgen.game.game_keys import IN_PARTS, NETS, OUTLINED
from ppgen.game.model import Component
from ppgen.impose.cards import CutSpec, Cutter, impose_cards, sheet_capacity
from ppgen.impose.losses import off_page, shows_its_edge
from ppgen.impose.sheet import Cutout, Imposition, Sheet
from ppgen.model.face import Face, Piece
from ppgen.model.page import reading_copy
from ppgen.model.problems import BadValue, quoted
from ppgen.model.words import say, speaking
from ppgen.pipeline.job import Job
from ppgen.pipeline.print_files import (
    WHOLE_GAME,
    PrintFile,
    Stock,
    StockRun,
    pages_of_run,
    print_files,
)
from ppgen.text.lettering import Letterer

if TYPE_CHECKING:
    from ppgen.impose.sharing import Shared


class Section(NamedTuple):
    """A component, imposed alone. `rtl` says that a rulebook is bound on the right.

    `cutouts` are what was imposed, if it lies in a grid that others could share.
    """

    component: Component
    pieces: tuple[Piece, ...]
    imposition: Imposition
    rtl: bool = False
    cutouts: Sequence[Cutout] = ()
    cutter: Cutter = "hand"

    @property
    def total(self) -> int:
        """Copies of pieces, or the pages of a rulebook. A box in two parts counts as two."""
        return sum(piece.copies for piece in self.pieces)

    @property
    def stock(self) -> Stock:
        """Pieces that are handled want card; what is read, written on or laid flat does not."""
        is_plain = _is_plain(self.component) or self.imposition.assembly == "tiles"
        return "plain" if is_plain else "card"


class GameSheet(NamedTuple):
    """A sheet of the whole game, and the sections that have pieces on it."""

    shared: "Shared"
    sections: tuple[Section, ...]


@dataclass(frozen=True, eq=False, repr=False)
class PrintPlan:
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

    @cached_property
    def game_sheets(self) -> list[GameSheet]:
        """All that is not optional, as it follows the guide: plain paper first, then card."""
        from ppgen.impose.sharing import Lot, share_sheets

        sections = [section for section in self.sections if not section.component.optional]
        owners = {piece: n for n, section in enumerate(sections) for piece in section.pieces}
        sheets: list[GameSheet] = []
        for stock in ("plain", "card"):
            lots = [
                Lot(
                    s.imposition,
                    s.cutouts,
                    _spec(self.job, s.component, s.cutter),
                    s.component.hidden,
                )
                for s in sections
                if s.stock == stock
            ]
            for shared in share_sheets(lots, self.job.settings):
                placed = (p for side in shared.sheet if side for p in side.placements)
                own = tuple(
                    sections[n] for n in sorted({owners[p.piece] for p in placed if p.piece})
                )
                # A sheet of backs is empty if none of the fronts before it has one.
                sheets.append(GameSheet(shared, own or sheets[-1].sections))
        return sheets

    def sheet_numbers(self, guide: int) -> dict[Component, list[int]]:
        """In the whole game, which opens with the `guide`'s sheets; in order of appearance."""
        numbers: dict[Component, list[int]] = {}
        for number, (_, sections) in enumerate(self.game_sheets, guide + 1):
            for section in sections:
                numbers.setdefault(section.component, []).append(number)
        return numbers

    def stock_runs(self, guide: int) -> list[StockRun]:
        """The whole game's plain sheets, the `guide`'s among them, and then its card stock."""
        end = guide + len(self.game_sheets) + 1
        card = end - sum(sheet.sections[0].stock == "card" for sheet in self.game_sheets)
        runs = StockRun("plain", range(1, card)), StockRun("card", range(card, end))
        return [run for run in runs if run.sheets]

    def numbered_sheets(self, guide: int) -> dict[int, Sheet]:
        """The `game_sheets` as they are printed, by the numbers that they bear."""
        total, sheets = guide + len(self.game_sheets), enumerate(self.game_sheets, guide + 1)
        with speaking(self.job.words):
            return {number: self._numbered(sheet, number, total) for number, sheet in sheets}

    def whole_game(self, guide: Sequence[Sheet]) -> tuple[list[PrintFile], int]:
        """The guide and all that is not optional, each with a bookmark; and the sheets it takes."""
        sheets = [*guide, *self.numbered_sheets(len(guide)).values()]
        total = len(sheets)
        with speaking(self.job.words):
            titles = {0: [say("guide.bookmark")]}
        for component, numbers in self.sheet_numbers(len(guide)).items():
            titles.setdefault(numbers[0] - 1, []).append(component.title)
        files = self._files(WHOLE_GAME, sheets, {n: ", ".join(some) for n, some in titles.items()})
        runs = self.stock_runs(len(guide))
        pages = [(run.stock, pages_of_run(run.sheets, total, self.job.settings)) for run in runs]
        return [
            file._replace(stocks=[(stock, ranges[n]) for stock, ranges in pages])
            for n, file in enumerate(files)
        ], total

    def _numbered(self, game_sheet: GameSheet, number: int, total: int) -> Sheet:
        (sheet, assembly, _), sections = game_sheet
        name = f"{self.job.game.title} · " + ", ".join(s.component.title for s in sections)
        if sheet.front.labels and sections[0].cutter == "silhouette":
            own = next(n for n, s in enumerate(sections[0].imposition.sheets, 1) if s is sheet)
            name += " · " + say("label.cut-file", number=own)
        is_secret = assembly == "glue" and any(
            section.component.hidden and placed.piece and placed.content is placed.piece.back
            for section in sections
            for placed in sheet.front.placements
        )
        label = say("label.number", number=number, total=total)
        from ppgen.impose.numbering import numbered

        return numbered(sheet, assembly, name, label, self.job.settings, is_secret)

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
            with job.problems.collecting(component.place), speaking(job.words):
                sections.append(_section(job, component, pieces))
    _warn_of_losses(job, sections)
    _note_cutters(job, sections)
    _note_tick_gap(job, sections)
    return PrintPlan(job, tuple(sections))


def _warn_of_losses(job: Job, sections: Sequence[Section]) -> None:
    settings = job.settings
    if warning := off_page({s.component.name: s.imposition.sheets for s in sections}, settings):
        job.problems.add(warning)
    unmarked = [
        section.component.name
        for section in sections
        if settings.marks == "none"
        and section.cutter == "hand"
        and section.imposition.assembly in ("cut", "fold", "glue")
        and section.component.size != "page"
        and not all(
            (p.front.folds and p.front.cut) or shows_its_edge(p.front) for p in section.pieces
        )
    ]
    if unmarked:
        message = f"with --marks none, nothing shows where to cut: {', '.join(unmarked)}"
        hint = "leave out --marks, unless a machine will cut them"
        job.problems.warn("no-cut-marks", message, None, hint)


def _note_tick_gap(job: Job, sections: Sequence[Section]) -> None:
    if job.settings.tick_gap is None:
        return
    cut = (s.component for s in sections if s.cutter == "hand" and not s.component.rules)
    if names := [c.name for c in cut if (job.settings.marks or _spec(job, c).marks) != "ticks"]:
        message = "--tick-gap leaves no room around these, which have other marks"
        job.problems.note("no-ticks", f"{message}: {', '.join(names)}", None, "use --marks ticks")


def _note_cutters(job: Job, sections: Sequence[Section]) -> None:
    settings = job.settings
    if not (settings.silhouette or settings.precut):
        return
    if settings.silhouette:
        message = "the figures for Silhouette's marks are second-hand, and no machine has read them"
        job.problems.note("unconfirmed", message, None, "print and cut one sheet first")
    elif settings.precut and settings.precut.brand:
        message = f"the figures for {settings.precut.brand} are second-hand"
        hint = "print one sheet on plain paper, and hold it against the stock"
        job.problems.note("unconfirmed", message, None, hint)
    if names := ", ".join(s.component.name for s in sections if s.cutter == "hand"):
        why = "go on plain paper" if settings.precut else "have no room or no use for its marks"
        flag = "--stock" if settings.precut else "--marks silhouette"
        job.problems.note("cut-by-hand", f"with {flag}, these {why}, and are made by hand: {names}")


def _is_plain(component: Component) -> bool:
    is_sheet = component.throwaway or (component.divides_paper and not component.hidden)
    return bool(component.rules) or is_sheet


def _cutter(job: Job, component: Component, face: Face) -> Cutter:
    """Raises BadValue for a piece that wants card, and cannot be had from pre-cut sheets."""
    settings, spec = job.settings, _spec(job, component)
    if settings.silhouette and not spec.to_edge:
        fits = sheet_capacity(face, spec._replace(cutter="silhouette"), settings, False)
        return "silhouette" if fits else "hand"
    is_tiled = component.tile and not sheet_capacity(face, spec, settings, False)
    if not settings.precut or is_tiled or _is_plain(component):
        return "hand"
    if spec.shaped:
        message = f"{quoted(component.name)} is no rectangle, as the cards of --stock are"
        raise BadValue(
            message, "leave it out with --skip, and print it without --stock", "stock-size"
        )
    return "precut"


def _section(job: Job, component: Component, pieces: Sequence[Piece]) -> Section:
    """Raises BadValue if the pieces do not fit the paper."""
    settings = job.settings
    if component.rules:
        from ppgen.impose.booklet import impose_booklet, impose_leaves

        rtl = (job.options.get("binding") or component.rules.binding) == "right"
        pages = [Cutout(page.front, piece=page) for page in pieces]
        if job.options.get("booklet"):
            booklet = impose_booklet(pages, settings, rtl, bool(component.rules.back_cover))
            return Section(component, tuple(pieces), booklet, rtl)
        leaves = impose_leaves(pages, component.divides_paper, settings, rtl)
        return Section(component, tuple(pieces), leaves, rtl)
    cutouts = [c for p in pieces for c in _cutouts(p, component, settings.prints_both_sides)]
    spec = _spec(job, component, _cutter(job, component, pieces[0].front))
    try:
        imposition = impose_cards(cutouts, spec, settings)
    except BadValue as fault:
        if not component.tile or spec.cutter == "precut":
            if fault.code == "too-large":
                fault.hint = _how_to_fit(component)
            raise
        from ppgen.impose.tiles import impose_tiles

        sheets: list[Sheet] = []
        for number, cutout in enumerate(cutouts, 1):
            label = f"{spec.label} {number}" if len(cutouts) > 1 else spec.label
            sheets += impose_tiles(cutout, label, settings, on_folds=bool(component.fold)).sheets
        return Section(component, tuple(pieces), Imposition(tuple(sheets), "tiles"))
    # A sheet that a machine cuts stays as its cut file has it.
    shared = () if spec.cutter == "silhouette" else cutouts
    return Section(component, tuple(pieces), imposition, cutouts=shared, cutter=spec.cutter)


def _how_to_fit(component: Component) -> str:
    """Only such cures as this component can take."""
    tiling = "add tile: true to spread it over several sheets"
    if component.back:
        tiling = (
            "remove back so that it is tiled" if component.fold else f"remove back and {tiling}"
        )
    if component.shape in (*NETS, *IN_PARTS, "standee", "cut") or component.fold:
        smaller = "make it smaller"
    else:
        smaller = "use size: page"
    return f"use a larger --paper or a smaller --margin, {tiling}, or {smaller}"


def seams_in(job: Job, component: Component, face: Face) -> list[tuple[float, ...]]:
    """Where its tiles meet, from the left and from the top; nowhere if it is not tiled."""
    if component.tile and not sheet_capacity(face, _spec(job, component), job.settings, False):
        from ppgen.impose.tiles import tile_seams

        with suppress(BadValue):  # it is reported when the piece is imposed
            return tile_seams(Cutout(face), job.settings, bool(component.fold))
    return [(), ()]


def _cutouts(piece: Piece, component: Component, both_sides: bool) -> list[Cutout]:
    """What is thrown away is not worth gluing, so a back that matters becomes a piece itself."""
    if component.throwaway and not both_sides:
        sides = [piece.front, *([piece.back] if piece.back and component.two_sided else [])]
        return [Cutout(side, None, piece) for side in sides] * piece.copies
    return [Cutout(piece.front, piece.back, piece)] * piece.copies


def _spec(job: Job, component: Component, cutter: Cutter = "hand") -> CutSpec:
    return CutSpec(
        label=f"{job.game.title} · {component.title}",
        to_edge=component.divides_paper and component.shape in ("rectangle", "rounded"),
        shaped=component.shape not in ("rectangle", "rounded"),
        two_sided=component.two_sided,
        cutter=cutter,
        marks=component.marks,
        outlined=component.shape in OUTLINED,
    )
