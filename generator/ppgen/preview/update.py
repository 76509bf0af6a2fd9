"""One load of the game, worked through in the order that someone watching needs it.

Every row is laid out afresh, so nothing can be left stale by a dependency that was overlooked.
What makes it quick is the order: edited rows, rows on screen, and then the rest.
"""

import time
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from functools import cache
from itertools import chain

from ppgen.game.game_keys import NETS
from ppgen.game.model import Component
from ppgen.layout.pieces import LaidOut
from ppgen.model.face import Piece
from ppgen.model.problems import Place, Problem, Problems
from ppgen.pipeline.job import Job, to_print
from ppgen.pipeline.plan import PrintPlan, plan_printing
from ppgen.preview.boxes import Locator, ProblemSpot
from ppgen.preview.entries import Entry
from ppgen.preview.records import Recorder, problem_record, spot_record
from ppgen.preview.renderings import Renderings
from ppgen.preview.sheets import guide_of, paper_needed, sheets_by_component
from ppgen.preview.store import Record, RecordStore

EntriesByComponent = Mapping[Component, Sequence[Entry]]

_FEW = 24  # more edited rows than this are no hint of where the designer is looking
_BATCH = 0.1  # seconds of work between posts
_MOST_LISTED = 200
_MOST_SEARCHED = 300  # rows, for one that shows a faulty picture


def sort_errors(
    job: Job, by_component: EntriesByComponent
) -> tuple[dict[str, list[Problem]], list[Problem]]:
    """The errors of loading: those in a row, by its entry's key, and those that break the game."""
    errors = job.problems.errors
    owners: dict[Place | None, list[str]] = {}
    for entry in chain(*by_component.values()) if errors else ():
        for place in entry.places:
            owners.setdefault(place, []).append(entry.key)
    in_rows: dict[str, list[Problem]] = {}
    for problem in errors:
        for key in owners.get(problem.place, ()):
            in_rows.setdefault(key, []).append(problem)
    return in_rows, [problem for problem in errors if problem.place not in owners]


class PageUpdate:
    """`pause` is called often, and raises when a newer save has made this load pointless.

    `command` is the build that the sheets are of.
    """

    def __init__(
        self,
        job: Job,
        by_component: EntriesByComponent,
        store: RecordStore,
        renderings: Renderings,
        pause: Callable[[], None],
        command: str,
    ) -> None:
        self._command = command
        self._pages = cache(lambda book: Locator(book.shown))
        self._job, self._by_component, self._store, self._pause = job, by_component, store, pause
        self._entries = {entry.key: entry for entry in chain(*by_component.values())}
        self._waiting = dict(self._entries)
        self._in_rows, self._broken = sort_errors(job, by_component)
        self._recorder = Recorder(job, renderings)
        self._stopped: dict[Component, LaidOut] = {}
        self._leads: dict[tuple[str, Place | None], Record] = {}

    def show_edits(self, on_screen: Collection[str]) -> None:
        """Posts the edited rows, and the spreads or the sheets if those are on screen."""
        views = {key.partition(":")[0] for key in on_screen}
        edited = [entry for entry in self._entries.values() if entry.edited]
        for entry in edited:
            if self._store.get(entry.key) is None:
                self._recorder.entry(entry)
        for entry in edited if len(edited) <= _FEW else ():
            self._lay_out(entry)
        if "booklet" in views and not self._job.options.get("low_ink"):
            for book in [entry for entry in self._waiting.values() if entry.component.rules]:
                self._lay_out(book)
            self._spreads(self._pieces(_printable))
        self._post()
        earlier = self._store.get("sheets")
        if earlier and earlier["command"] != self._command:
            self._show_choice()
        elif edited and "sheets" in views:
            self._draft_sheets()

    def _show_choice(self) -> None:
        """Posts the sheets and their count as soon as the rows that a choice reshapes are ready."""
        for entry in list(self._waiting.values()):
            if entry.edited or entry.laid_for != self._shaping(entry.component):
                self._pause()
                self._lay_out(entry)
        if self._waiting and self._can_draft():
            self._impose(Problems())

    def _shaping(self, component: Component) -> object:
        """The choices that can change the size or the number of its pieces."""
        settings, is_net = self._job.settings, component.shape in NETS
        paper = (component.divides_paper or is_net) and settings.paper
        duplex = is_net and settings.duplex
        return self._job.game.players, settings.margin, settings.bleed, paper, duplex

    def _can_draft(self) -> bool:
        """Whether every row has pieces, of the size of the rest of its deck."""
        decks = self._to_print().values()
        even = all(len({piece.front.size for piece in some}) <= 1 for some in decks)
        return even and all(entry.shown for entry in self._entries.values())

    def lay_out(self, on_screen: Callable[[], Collection[str]]) -> None:
        while self._waiting:
            due = time.monotonic() + _BATCH
            wanted = [entry for key in on_screen() if (entry := self._waiting.get(key))]
            for entry in wanted or list(self._waiting.values()):
                self._pause()
                self._lay_out(entry)
                if time.monotonic() > due:
                    break
            self._post()

    def _lay_out(self, entry: Entry) -> None:
        component = entry.component
        laid = self._stopped.get(component) or self._job.composer.lay_out(component, entry.row)
        pieces, problems, stops = laid
        if stops:  # every other row would take as long to fail
            self._stopped[component] = laid
        for problem in problems:
            self._job.problems.add(problem, (problem.code, problem.message, problem.box))
        errors = [problem for problem in problems if problem.severity == "error"]
        if entry.row and errors:  # or the checks would judge the blank that is left of it
            self._job.composer.errors_met[component, entry.row.number] = errors
        entry.take(pieces, [*self._in_rows.get(entry.key, ()), *errors], not self._broken)
        entry.laid_for = self._shaping(component)
        if entry.edited:
            entry.warnings = ()
        del self._waiting[entry.key]
        self._recorder.entry(entry)

    def _draft_sheets(self) -> None:
        """The sheets as they will be if only the edited rows have changed."""
        earlier = self._store.get("sheets")
        if earlier and not self._job.options.get("low_ink") and self._can_draft():
            plan = plan_printing(self._job._replace(problems=Problems()), self._to_print())
            guide = [group for group in earlier["groups"] if not group["name"]]
            own = sum(len(group["entries"]) for group in guide)
            self._recorder.records["sheets"] = earlier | {
                "groups": [*guide, *self._sheets(plan, own)]
            }
            self._post()

    def impose(self) -> None:
        """Posts the sheets and the spreads."""
        self._impose(self._job.problems)

    def _impose(self, problems: Problems) -> None:
        job = self._job._replace(pieces=self._to_print(), problems=problems)
        recorder = self._recorder
        plan = plan_printing(job)
        sections = plan.sections
        self._spreads({**job.pieces, **{section.component: section.pieces for section in sections}})
        self._pause()
        guide = guide_of(plan)
        groups = [recorder.sheets(None, dict(enumerate(guide, 1)))] if guide else []
        recorder.records["sheets"] = {
            "groups": [*groups, *self._sheets(plan, len(guide))],
            "paper": paper_needed(plan, len(guide)),
            "command": self._command,
        }
        self._post()

    def _spreads(self, pieces: Mapping[Component, Sequence[Piece]]) -> None:
        books = [
            self._recorder.spreads(c, pages) for c, pages in pieces.items() if c.rules and pages
        ]
        self._recorder.records["booklet"] = {"groups": books}

    def _sheets(self, plan: PrintPlan, guide: int) -> Iterator[Record]:
        for component, sheets in sheets_by_component(plan, guide).items():
            yield self._recorder.sheets(component, sheets)

    def _to_print(self) -> dict[Component, tuple[Piece, ...]]:
        every = self._pieces(_printable).items()
        return {c: to_print(c, pieces, self._job.options) for c, pieces in every}

    def _pieces(self, of: Callable[[Entry], Sequence[Piece]]) -> dict[Component, tuple[Piece, ...]]:
        return {c: tuple(chain(*map(of, entries))) for c, entries in self._by_component.items()}

    def check(self, of_art: Sequence[Problem]) -> None:
        """Adds the warnings of `ppgen check`, and posts the end of the work."""
        from ppgen.preflight.checks import preflight

        job = self._job._replace(
            pieces=self._pieces(lambda entry: entry.pieces or ()),
            options={**self._job.options, "progress": lambda *_: self._pause()},
        )
        for problem in of_art:
            job.problems.add(problem)
        entries = self._entries.values()
        owners = {piece: (e, n) for e in entries for n, piece in enumerate(e.pieces or ())}
        warnings: dict[str, dict[ProblemSpot, None]] = {}
        for finding in () if self._broken else preflight(job):
            problem = finding.problem
            if problem.severity == "error" or finding.waiver:
                continue
            lead: Record = {"component": finding.component.name}
            if finding.piece and finding.piece in owners:
                entry, tile = owners[finding.piece]
                if entry.errors and entry.good:  # its picture is not the one that was checked
                    tile = min(tile, len(entry.shown) - 1)
                spot = ProblemSpot(problem, tile, int(finding.side == "back"), finding.area)
                warnings.setdefault(entry.key, {})[spot] = None
                lead = {"entry": entry.key, "tile": spot.tile, "side": spot.side}
            self._leads.setdefault((problem.code, problem.place), lead)
        for key, spot in self._on_pieces(of_art):
            warnings.setdefault(key, {})[spot] = None
            lead = {"entry": key, "tile": spot.tile, "side": spot.side}
            self._leads.setdefault((spot.problem.code, spot.problem.place), lead)
        for key, entry in self._entries.items():
            if entry.warnings != (found := tuple(warnings.get(key, ()))):
                entry.warnings = found
                self._recorder.entry(entry)
        self._post(done=True)

    def _on_pieces(self, problems: Sequence[Problem]) -> Iterator[tuple[str, ProblemSpot]]:
        """The first piece that shows the file of each."""
        lost = list(problems[:_MOST_LISTED])
        for entry in list(self._entries.values())[:_MOST_SEARCHED]:
            if lost:
                self._pause()
                for spot in list(filter(None, map(Locator(entry.shown).at_box, lost))):
                    lost.remove(spot.problem)
                    yield entry.key, spot

    def _listed(self, problem: Problem) -> Record:
        """With the piece or the component that it leads to, if it has one."""
        lead = self._leads.get((problem.code, problem.place))
        for component, entries in self._by_component.items() if lead is None else ():
            if problem.place == component.place:
                lead = {"component": component.name}
            for entry in entries if not lead else ():
                spot = None if entry.row else self._pages(entry).near_line(problem)
                if spot or (
                    entry.row and problem.place and entry.row.place[:2] == problem.place[:2]
                ):
                    lead = lead or {"entry": entry.key, "tile": spot.tile if spot else 0, "side": 0}
        return problem_record(problem) | (lead or {})

    def _post(self, done: bool = False) -> None:
        recorder, game = self._recorder, self._job.game
        groups = [recorder.component(*member) for member in self._by_component.items()]
        status = {"busy": not done, "frozen": False, **self._problems(done)}
        records, recorder.records = recorder.records, {}
        records |= {"game": {"title": game.title}, "pieces": {"groups": groups}, "status": status}
        self._store.post(records)

    def _problems(self, done: bool) -> Record:
        """Until the work is done, what was known before stands in for what is yet to be found."""
        errors = Problems()
        owners: dict[tuple[str, Place | None], tuple[ProblemSpot, str]] = {}
        for entry in self._entries.values():
            for spot in entry.errors:
                problem = spot.problem
                errors.add(problem, (problem.code, problem.message, problem.box))
                owners.setdefault((problem.code, problem.place), (spot, entry.key))
        listed = [spot_record(*owners[p.code, p.place]) | {"message": p.message} for p in errors]
        others = (self._store.get("status") or {}).get("others", [])
        broken = self._broken
        if done:
            rest = [p for p in self._job.problems if p.severity != "error"]
            others = [
                self._listed(p) if n < _MOST_LISTED else problem_record(p)
                for n, p in enumerate(rest)
            ]
            broken = [p for p in self._job.problems.errors if (p.code, p.place) not in owners]
        return {
            "broken": [problem_record(problem) for problem in broken[:_MOST_LISTED]],
            "errors": listed[:_MOST_LISTED],
            "others": others[:_MOST_LISTED],
            "counts": {
                "error": len(listed) + len(broken),
                "warning": sum(other["severity"] == "warning" for other in others),
            },
        }


def _printable(entry: Entry) -> Sequence[Piece]:
    """What is shown, unless that is a last good picture in a size that the deck no longer has."""
    if entry.pieces is None or not entry.shown:
        return entry.shown
    same = entry.pieces and entry.pieces[0].front.size == entry.shown[0].front.size
    return entry.shown if same else entry.pieces
