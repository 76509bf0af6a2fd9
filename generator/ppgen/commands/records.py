"""The files in which a game keeps its comments and its approvals."""

import json
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import Generic, NamedTuple, TypeVar

from ppgen.commands.output import writing
from ppgen.model import limits
from ppgen.model.problems import InputError, Place, error, placed
from ppgen.model.review import Comment
from ppgen.model.series import series_of
from ppgen.model.stored import restored, stored
from ppgen.pipeline.job import Job
from ppgen.preflight.approvals import Approval
from ppgen.read.bundled import CONTENT
from ppgen.read.folder import read_bytes

FORMAT = 1
T = TypeVar("T")


class RecordFile(NamedTuple, Generic[T]):
    name: str
    kind: type[T]

    def path(self, job: Job) -> Path:
        """Beside the game's file. A bundled game is not the user's, and uses its output folder."""
        file, name = job.game.file, f"ppgen-{self.name}.json"
        if job.game.is_deck:
            return self.of_deck(file)
        if file.resolve().is_relative_to(CONTENT):
            return job.folder / name
        return file.with_name(name if file.stem == "game" else f"{file.stem}.{name}")

    def of_deck(self, deck: Path) -> Path:
        """The versions of a deck share one, unless a version has its own."""
        name = deck.name if deck.is_dir() else deck.stem
        own, shared = (
            deck.with_name(f"{stem}.ppgen-{self.name}.json") for stem in (name, series_of(name))
        )
        return own if own.exists() else shared

    def of_others(self, job: Job) -> Iterator[tuple[Path, list[T]]]:
        """Those that can be read beside an outside deck, which may have had another name."""
        own = self.path(job)
        for path in sorted(
            own.parent.glob(f"*.ppgen-{self.name}.json") if job.game.is_deck else ()
        ):
            with suppress(InputError):
                if path != own:
                    yield path, self.read_file(path)

    def read(self, job: Job) -> list[T]:
        return self.read_file(self.path(job))

    def read_file(self, path: Path) -> list[T]:
        """Raises InputError for a file that is damaged, which is therefore never replaced."""
        if not path.exists():
            return []
        try:
            with placed(place := Place(str(path))):
                stated = json.loads(read_bytes(path, limits.DATA_BYTES))
            if stated["format"] > FORMAT:
                raise error("newer-format", "a newer ppgen wrote this", place, "upgrade ppgen")
            return [restored(self.kind, entry) for entry in stated[self.name]]
        except (ValueError, KeyError, TypeError, RecursionError):
            hint = "restore it from version control, or move it away to start again"
            raise error("unreadable-file", f"these {self.name} are damaged", place, hint) from None

    def update(self, job: Job, change: Callable[[list[T]], list[T]]) -> Path:
        """Holds the folder's lock from reading to writing."""
        path = self.path(job)
        with writing(path.parent) as output:
            earlier = self.read(job)
            if (entries := change(earlier)) != earlier:
                stated = {"format": FORMAT, self.name: stored(entries)}
                text = json.dumps(stated, indent=1, ensure_ascii=False) + "\n"
                output.write(path.name, text.encode("utf-8", "replace"))
        return path


COMMENTS, APPROVALS = RecordFile("comments", Comment), RecordFile("approvals", Approval)
