"""One load of the game, worked through in the order that someone watching needs it.

Every row is laid out afresh, so nothing can be left stale by a dependency that was overlooked.
What makes it quick is the order: edited rows, rows on screen, and then the rest.
"""

import time
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from itertools import chain

from ppgen.game.model import Component
from ppgen.impose.sheet import Sheet
from ppgen.layout.pieces import LaidOut
from ppgen.model.face import Piece
from ppgen.model.problems import Place, Problem, Problems
from ppgen.pipeline.job import Job
from ppgen.pipeline.plan import PrintPlan, plan_printing
from ppgen.preview.entries import Entry
from ppgen.preview.records import Recorder, problem_record
from ppgen.preview.renderings import Renderings
from ppgen.preview.store import Record, RecordStore

EntriesByComponent = Mapping[Component, Sequence[Entry]]

_FEW = 24  # more edited rows than this are no hint of where the designer is looking
_BATCH = 0.1  # seconds of work between posts
_MOST_LISTED = 200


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
    """`pause` is called often, and raises when a newer save has made this load pointless."""

    def __init__(
        self,
        job: Job,
        by_component: EntriesByComponent,
        store: RecordStore,
        renderings: Renderings,
        pause: Callable[[], None],
    ) -> None:
        self._job, self._by_component, self._store, self._pause = job, by_component, store, pause
        self._entries = {entry.key: entry for entry in chain(*by_component.values())}
        self._waiting = dict(self._entries)
        self._in_rows, self._broken = sort_errors(job, by_component)
        self._recorder = Recorder(job, renderings)
        self._stopped: dict[Component, LaidOut] = {}
        self._owners: dict[Place | None, str] = {}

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
        if edited and "sheets" in views:
            self._draft_sheets()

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
        entry.take(pieces, [*self._in_rows.get(entry.key, ()), *errors], not self._broken)
        if entry.edited:
            entry.warnings = ()
        del self._waiting[entry.key]
        self._recorder.entry(entry)

    def _draft_sheets(self) -> None:
        """The sheets as they will be if only the edited rows have changed."""
        pieces = self._pieces(_printable)
        whole = all(entry.shown for entry in self._entries.values())
        even = all(len({piece.front.size for piece in some}) <= 1 for some in pieces.values())
        earlier = self._store.get("sheets")
        if whole and even and earlier and not self._job.options.get("low_ink"):
            plan = plan_printing(self._job._replace(problems=Problems()), pieces)
            guide = [group for group in earlier["groups"] if not group["name"]]
            own = sum(len(group["entries"]) for group in guide)
            self._recorder.records["sheets"] = {"groups": [*guide, *self._sheets(plan, own)]}
            self._post()

    def impose(self) -> None:
        """Posts the sheets and the spreads."""
        from ppgen.documents.guide import guide_sheets

        job, recorder = self._job._replace(pieces=self._pieces(_printable)), self._recorder
        plan = plan_printing(job)
        sections = plan.sections
        self._spreads({**job.pieces, **{section.component: section.pieces for section in sections}})
        self._pause()
        guide: Sequence[Sheet] = ()
        if sections and not job.options.get("only"):
            with job.problems.collecting():
                guide = guide_sheets(plan)
        groups = [recorder.sheets("", "Guide", dict(enumerate(guide, 1)))] if guide else []
        recorder.records["sheets"] = {"groups": [*groups, *self._sheets(plan, len(guide))]}
        self._post()

    def _spreads(self, pieces: Mapping[Component, Sequence[Piece]]) -> None:
        books = [
            self._recorder.spreads(c, pages) for c, pages in pieces.items() if c.rules and pages
        ]
        self._recorder.records["booklet"] = {"groups": books}

    def _sheets(self, plan: PrintPlan, guide: int) -> Iterator[Record]:
        """Those of the whole game, if it has a guide; a shared one is shown with each component."""
        whole = plan.numbered_sheets(guide) if guide else {}
        numbers = plan.sheet_numbers(guide) if guide else {}
        for section in plan.sections:
            component = section.component
            sheets = {number: whole[number] for number in numbers.get(component, ())}
            sheets = sheets or dict(enumerate(section.imposition.sheets, 1))
            yield self._recorder.sheets(component.name, component.title, sheets)

    def _pieces(self, of: Callable[[Entry], Sequence[Piece]]) -> dict[Component, tuple[Piece, ...]]:
        return {c: tuple(chain(*map(of, entries))) for c, entries in self._by_component.items()}

    def check(self, of_art: Iterable[Problem]) -> None:
        """Adds the warnings of `ppgen check`, and posts the end of the work."""
        from ppgen.preflight.checks import preflight

        job = self._job._replace(
            pieces=self._pieces(lambda entry: entry.pieces or ()),
            options={**self._job.options, "progress": lambda *_: self._pause()},
        )
        for problem in of_art:
            job.problems.add(problem)
        owners = {piece: e.key for e in self._entries.values() for piece in e.pieces or ()}
        warnings: dict[str, dict[Problem, None]] = {}
        for finding in () if self._broken else preflight(job):
            key, problem = finding.piece and owners.get(finding.piece), finding.problem
            if key and problem.severity != "error" and not finding.waiver:
                warnings.setdefault(key, {})[problem] = None
                self._owners.setdefault(problem.place, key)
        for key, entry in self._entries.items():
            if entry.warnings != (found := tuple(warnings.get(key, ()))):
                entry.warnings = found
                self._recorder.entry(entry)
        self._post(done=True)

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
        owners: dict[Place | None, str] = {}
        for entry in self._entries.values():
            for problem in entry.errors:
                errors.add(problem, (problem.code, problem.message, problem.box))
                owners.setdefault(problem.place, entry.key)
        listed = [problem_record(problem, owners[problem.place]) for problem in errors]
        others = (self._store.get("status") or {}).get("others", [])
        broken = self._broken
        if done:
            rest = [p for p in self._job.problems if p.severity != "error"]
            others = [problem_record(p, self._owners.get(p.place)) for p in rest]
            broken = [p for p in self._job.problems.errors if p.place not in owners]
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
