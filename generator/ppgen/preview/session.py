"""Follows a game's files, and keeps the records up to date."""

import math
import time
import traceback
from collections.abc import Collection, Mapping, Sequence
from itertools import chain, count
from pathlib import Path
from typing import Any

from ppgen.commands.recovery import recover
from ppgen.game.loader import find_game
from ppgen.model.garbage import collect_now
from ppgen.model.problems import InputError, Problem, Problems, error
from ppgen.pipeline.job import Job, open_job
from ppgen.pipeline.options import Options, StrPath, print_settings
from ppgen.preview import choices
from ppgen.preview.drops import MOST_MEGABYTES, DroppedPdf, DroppedTable
from ppgen.preview.entries import follow
from ppgen.preview.files import Files
from ppgen.preview.numbers import numbers
from ppgen.preview.records import problem_record
from ppgen.preview.renderings import Renderings
from ppgen.preview.shelf import ShelvedGame, shelf
from ppgen.preview.store import Record, RecordStore
from ppgen.preview.update import EntriesByComponent, PageUpdate, sort_errors
from ppgen.preview.worker import Worker

VIEWS = ("pieces", "sheets", "booklet")

_TICK = 0.01  # seconds, as are the next two
_BROWSER_TIME = 0.12  # left to the browser, to fetch and show an edit before the long work starts
_RETRY_AFTER = 1.0  # for a file that another program holds, as Excel does on Windows


class _Superseded(Exception):
    """A file or a choice has changed, or the session is to stop."""


class Session:
    """`run` is the engine's thread. Others may read `store`, set `on_screen` and call `worker`.

    With no `game`, it waits for one to be opened.
    Raises InputError if there is no such game, or an option is bad.
    """

    def __init__(self, game: StrPath | None, options: Options) -> None:
        self._first = None if game is None else ShelvedGame(find_game(game).absolute(), str(game))
        self._listed: ShelvedGame | None = None
        self.options = self._first_options = options
        print_settings(options, Problems())
        self.store, self.worker = RecordStore(), Worker()
        self.renderings = Renderings(self.store.run, bool(options.get("grayscale")))
        self.on_screen: Collection[str] = ()
        self.table: DroppedTable | None = None
        self.pdf: DroppedPdf | None = None
        self._keys = (f"pieces:{number}" for number in count())
        self._stopping = False
        self.open(self._first)

    @property
    def file(self) -> Path:
        if self._listed is None:
            raise error("unknown-game", "no game is open", None, "choose one from the shelf")
        return self._listed.file

    def shelf(self) -> dict[str, ShelvedGame]:
        return shelf(self._first)

    def on_shelf(self, key: str) -> ShelvedGame:
        if listed := self.shelf().get(key):
            return listed
        raise error("unknown-game", "that game is not on the shelf", None, "reload the page")

    def open(self, listed: ShelvedGame | None) -> None:
        """The paper and the printer stay as they were chosen."""
        own = self._first_options
        if not (listed is None or self._first is None or listed.key == self._first.key):
            own = {}
        if self._listed or self._first is None:
            self.options = {**own, **choices.for_any_game(self.options)}
        self._listed, self._files = listed, Files()
        self._job: Job | None = None
        self._by_component: EntriesByComponent = {}
        self._was_sound, self._is_outdated = False, True
        self.store.begin_again()
        self._post_choices()

    def choose(self, changes: Mapping[str, Any]) -> Record:
        """Says which news will have the choice."""
        self.options, self._is_outdated = choices.changed(self.options, changes), True
        self._post_choices()
        return {"run": self.store.run, "version": self.store.version}

    def drop(self, name: str, data: bytes) -> Record:
        """A spreadsheet becomes the game that is open. Raises InputError."""
        if name.lower().endswith(".pdf"):
            earlier: DroppedPdf | DroppedTable | None = self.pdf
            self.pdf = DroppedPdf(name, data)
            self._post_choices()
        else:
            earlier, self.table = self.table, DroppedTable(name, data)
            self.open(self.table.listed)
        if earlier:
            earlier.close()
        return {"is_pdf": name.lower().endswith(".pdf")}

    def close(self) -> None:
        for dropped in filter(None, (self.table, self.pdf)):
            dropped.close()

    def png(self, name: str, width: int) -> bytes | None:
        return self.renderings.png(name, width) or (self.pdf.png(name, width) if self.pdf else None)

    def numbers(self, asked: Mapping[str, str]) -> Record:
        return numbers(self._job, self._by_component, asked) if self._job else {"decks": []}

    def _post_choices(self) -> None:
        listed, table, pdf = self._listed, self.table, self.pdf
        own = listed and choices.game_record(listed, self.options, self._job and self._job.game)
        session = {
            "game": listed and listed.key,
            "table": table.record() if table and table.listed == listed else None,
            "pdf": pdf and {"name": pdf.file.name, "pages": pdf.pages, "key": pdf.folder.name},
            "most_megabytes": MOST_MEGABYTES,
        }
        printer = choices.printer_record(self.options)
        self.store.post({"session": session, "choices": printer | (own or {})})

    def run(self) -> None:
        """Returns after `stop`."""
        while not self._stopping:
            try:
                self._is_outdated = False
                problems = self._update() if self._listed else ()
                is_held = any(problem.code == "unreadable-file" for problem in problems)
                self._rest(_RETRY_AFTER if is_held else math.inf)
            except _Superseded:
                self._files.settle()

    def stop(self) -> None:
        self._stopping = True

    def _pause(self) -> None:
        """Draws the pictures that are asked for."""
        while True:
            if self._stopping or self._is_outdated or self._files.changed():
                raise _Superseded
            if not self.worker.serve():
                return

    def _rest(self, seconds: float) -> None:
        end = time.monotonic() + seconds
        while time.monotonic() < end:
            self.worker.serve(_TICK)
            self._pause()

    def _update(self) -> Sequence[Problem]:
        try:
            return self._load()
        except _Superseded:
            raise
        except InputError as failure:
            problems = failure.problems
        except Exception as failure:  # the next save may well get past it, so the preview stays
            traceback.print_exc()
            hint = "this is a fault in ppgen; the terminal has the details"
            problems = (Problem("error", "internal-error", repr(failure), None, hint),)
        errors = [problem_record(problem) for problem in problems if problem.severity == "error"]
        status: Record = {"busy": False, "frozen": self._was_sound, "errors": [], "others": []}
        counts = {"error": len(errors), "warning": 0}
        self.store.post({"status": status | {"broken": errors, "counts": counts}})
        return problems

    def _load(self) -> Sequence[Problem]:
        """Raises InputError to leave the page as it was."""
        assert self._listed
        recover(self.file)  # `pull` writes in the game's own folder
        self._files.begin(self.file)
        self.renderings.gray = bool(self.options.get("grayscale"))
        job = open_job(self.file, self.options, self._files)
        earlier = {component.name: entries for component, entries in self._by_component.items()}
        entries = {c: follow(c, earlier.get(c.name, ()), self._keys) for c in job.pieces}
        broken = sort_errors(job, entries)[1]
        if broken and self._was_sound:
            raise InputError(*job.problems)
        self._by_component, self._was_sound = entries, not broken
        self._job = job
        self._post_choices()
        command = choices.build_command(self._listed, self.options)
        update = PageUpdate(job, entries, self.store, self.renderings, self._pause, command)
        update.show_edits(self.on_screen)
        if any(entry.edited and entry.pieces for entry in chain(*entries.values())):
            self._rest(_BROWSER_TIME)
        update.lay_out(lambda: self.on_screen)
        update.impose()
        self._pause()
        collect_now()
        update.check(self._files.finish())
        self._tidy()
        return list(job.problems)

    def _tidy(self) -> None:
        """Lets go of the records and pictures that no view leads to."""
        groups = [group for view in VIEWS for group in (self.store.get(view) or {})["groups"]]
        keys = {key for group in groups for key in group["entries"]}
        tiles = [tile for key in keys for tile in (self.store.get(key) or {})["tiles"]]
        sides = [side for tile in tiles for side in tile["sides"]]
        shapes = {side["shape"] for side in sides}
        placed = [(self.store.get(shape) or {}).get("pieces", ()) for shape in shapes]
        keys |= shapes | {shape for shape, _ in chain(*placed)}
        self.store.keep(lambda name: name in keys or ":" not in name)
        self.renderings.keep({side["picture"] for side in sides}, keys)
