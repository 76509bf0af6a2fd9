"""Follows a game's files, and keeps the records up to date."""

import math
import time
import traceback
from collections.abc import Collection, Sequence
from itertools import chain, count
from pathlib import Path

from ppgen.game.loader import find_game
from ppgen.model.garbage import collect_now
from ppgen.model.problems import InputError, Problem, Problems
from ppgen.pipeline.job import open_job
from ppgen.pipeline.options import Options, StrPath, print_settings
from ppgen.preview.entries import follow
from ppgen.preview.files import Files
from ppgen.preview.records import problem_record
from ppgen.preview.renderings import Renderings
from ppgen.preview.store import Record, RecordStore
from ppgen.preview.update import EntriesByComponent, PageUpdate, sort_errors
from ppgen.preview.worker import Worker

VIEWS = ("pieces", "sheets", "booklet")

_TICK = 0.01  # seconds, as are the next two
_BROWSER_TIME = 0.12  # left to the browser, to fetch and show an edit before the long work starts
_RETRY_AFTER = 1.0  # for a file that another program holds, as Excel does on Windows


class _Superseded(Exception):
    """A file has changed, or the session is to stop."""


class Session:
    """`run` is the engine's thread. Others may read `store`, set `on_screen` and call `worker`.

    Raises InputError if there is no such game, or an option is bad.
    """

    def __init__(self, game: StrPath, options: Options) -> None:
        self.file: Path = find_game(game).absolute()
        self.options = options
        print_settings(options, Problems())
        self.store, self.worker = RecordStore(), Worker()
        self.renderings = Renderings(self.store.run, bool(options.get("grayscale")))
        self.on_screen: Collection[str] = ()
        self._files = Files()
        self._by_component: EntriesByComponent = {}
        self._keys = (f"pieces:{number}" for number in count())
        self._stopping = self._was_sound = False

    def run(self) -> None:
        """Returns after `stop`."""
        while not self._stopping:
            try:
                is_held = any(problem.code == "unreadable-file" for problem in self._update())
                self._rest(_RETRY_AFTER if is_held else math.inf)
            except _Superseded:
                self._files.settle()

    def stop(self) -> None:
        self._stopping = True

    def _pause(self) -> None:
        """Draws the pictures that are asked for."""
        while True:
            if self._stopping or self._files.changed():
                raise _Superseded
            if not self.worker.serve():
                return

    def _rest(self, seconds: float) -> None:
        end = time.monotonic() + seconds
        while time.monotonic() < end:
            self._pause()
            self.worker.serve(_TICK)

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
        self._files.begin(self.file)
        job = open_job(self.file, self.options, self._files)
        earlier = {component.name: entries for component, entries in self._by_component.items()}
        entries = {c: follow(c, earlier.get(c.name, ()), self._keys) for c in job.pieces}
        broken = sort_errors(job, entries)[1]
        if broken and self._was_sound:
            raise InputError(*job.problems)
        self._by_component, self._was_sound = entries, not broken
        update = PageUpdate(job, entries, self.store, self.renderings, self._pause)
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
        keys |= {side["shape"] for side in sides}
        self.store.keep(lambda name: name in keys or ":" not in name)
        self.renderings.keep({side["picture"] for side in sides})
