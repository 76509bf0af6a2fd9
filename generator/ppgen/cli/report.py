"""What every command shows: problems, progress, and what was written."""

import sys
import time
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

import click

if TYPE_CHECKING:
    from ppgen.model.problems import Problem

_COLORS = {"error": "red", "warning": "yellow", "note": "cyan"}
_QUIET_FOR = 1.0  # seconds before a progress bar appears
_BAR = 24


def echo(text: str, err: bool = False) -> None:
    """Prints a line. Any of it may come from a stranger's game, so none of it is obeyed."""
    click.echo(_inert(text), err=err)


def _inert(text: str) -> str:
    from ppgen.model.problems import inert

    return inert(text)


def headline(title: str, text: str) -> None:
    click.echo(f"{click.style(_inert(title), bold=True)}: {_inert(text)}")


def from_here(file: Path) -> Path:
    """Relative to the working folder, if it lies within it."""
    here = Path.cwd()
    return file.relative_to(here) if file.is_relative_to(here) else file


def plural(count: int, noun: str) -> str:
    """The model's own, imported late so that `ppgen --help` does without it."""
    from ppgen.model import problems

    return problems.plural(count, noun)


def show_problems(problems: Iterable["Problem"], most: int | None = 25, err: bool = True) -> None:
    """Prints at most `most` problems of each code, and counts the rest."""
    seen: Counter[str] = Counter()
    for problem in problems:
        seen[problem.code] += 1
        if most is None or seen[problem.code] <= most:
            tag = f"{problem.severity}[{problem.code}]"
            colored = click.style(tag, fg=_COLORS[problem.severity], bold=True)
            click.echo(str(problem).replace(tag, colored, 1), err=err)
    for code, count in seen.items():
        if most is not None and count > most:
            click.echo(f"… and {count - most:,} more of {code}", err=err)


@contextmanager
def progress_bar() -> Iterator[Callable[[str, int, int], None] | None]:
    """A `Progress` that draws once the work has taken a second; None unless on a terminal."""
    if not (sys.stderr and sys.stderr.isatty()):
        yield None
        return
    due, drawn = time.monotonic() + _QUIET_FOR, 0

    def show(what: str, done: int, total: int) -> None:
        nonlocal due, drawn
        if (now := time.monotonic()) >= due:
            filled = _BAR * min(done, total) // max(total, 1)
            text = f"{_inert(what)[:36]} [{'#' * filled}{'-' * (_BAR - filled)}] {done:,}/{total:,}"
            click.echo(f"\r{text.ljust(drawn)}", err=True, nl=False)
            due, drawn = now + 0.1, max(drawn, len(text))

    try:
        yield show
    finally:
        if drawn:
            click.echo(f"\r{' ' * drawn}\r", err=True, nl=False)
