"""What a run has done to files so far, so that one that stops early can say so truly."""

from contextvars import ContextVar
from pathlib import Path


class Outcome:
    """`written` are the folders that have their new files. `mixed` is one in mid-swap."""

    def __init__(self) -> None:
        self.written: list[Path] = []
        self.mixed: Path | None = None

    def __str__(self) -> str:
        done = ", ".join(map(str, dict.fromkeys(self.written)))
        said = [f"The new files in {done} are complete."] if done else []
        if self.mixed:
            said.append(f"{self.mixed} holds old and new files, until the next run there.")
        return " ".join(said) or "Earlier output is unchanged."


OUTCOME: ContextVar[Outcome | None] = ContextVar("outcome", default=None)
