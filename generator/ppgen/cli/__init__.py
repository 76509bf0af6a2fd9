"""The command line: a thin shell over `commands`, which it imports only when one is run."""

import errno
import os
import sys
from contextlib import suppress
from typing import Any, NoReturn, cast

import click

from ppgen import __version__
from ppgen.cli.report import echo, show_problems
from ppgen.model.lazy import Registry

_COMMANDS = Registry[click.Command](
    __name__,
    {
        "list": "games.list_games",
        "build": "build.build",
        "print": "printing.print_",
        "new": "new.new",
        "pull": "pull.pull",
        "check": "check.check",
        "proof": "proof.proof",
        "comments": "comments.comments",
        "approve": "approve.approve",
        "export": "export.export",
        "impose": "impose.impose",
        "calibrate": "calibrate.calibrate",
        "preview": "preview.preview",
        "stats": "stats.stats",
    },
)
_LESS_MEMORY = "close other programs, use smaller pictures, or take one component with --only"


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(self.commands)

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        from ppgen.cli.headings import write_commands

        write_commands(self.commands, formatter)

    def main(self, *args: Any, **settings: Any) -> Any:
        """Turns what the system refuses into a message and an exit status."""
        for stream in (sys.stdout, sys.stderr):
            if hasattr(stream, "reconfigure"):  # a Windows pipe cannot carry every character
                stream.reconfigure(errors="replace")
        try:
            return super().main(*args, **settings)
        except UnicodeEncodeError as failure:
            if failure.encoding == "utf-8":
                raise
            message = f"this system's locale cannot spell the file name {failure.object!a}"
            fault = "cannot-write", message, "set PYTHONUTF8=1, or a UTF-8 locale"
        except Exception as failure:
            if _is_lack_of_memory(failure):
                fault = "out-of-memory", "the memory ran out", _LESS_MEMORY
            elif isinstance(failure, OSError):
                what = failure.filename or "a file or the standard output"
                message = f"cannot use {what}: {failure.strerror or failure}"
                fault = "system-error", message, "check that it is open to you, and has room"
            else:
                raise
        _stop(*fault)  # only here, where the failed work's memory is free again

    def invoke(self, ctx: click.Context) -> Any:
        """Turns bad input and Ctrl-C into a message and an exit status."""
        from ppgen.model.outcome import OUTCOME, Outcome
        from ppgen.model.problems import InputError

        OUTCOME.set(Outcome())
        try:
            return super().invoke(ctx)
        except InputError as failure:
            show_problems(failure.problems)
            ctx.exit(1)
        except KeyboardInterrupt:
            echo(f"\nInterrupted. {OUTCOME.get()}", err=True)
            ctx.exit(130)


def _is_lack_of_memory(failure: Exception) -> bool:
    if isinstance(failure, ImportError | RuntimeError | OSError) and any(
        words in str(failure) for words in ("failed to map", "can't start new thread")
    ):
        return True
    return isinstance(failure, MemoryError) or getattr(failure, "errno", 0) == errno.ENOMEM


def _stop(code: str, message: str, hint: str) -> NoReturn:
    from ppgen.model.outcome import OUTCOME, Outcome

    with suppress(OSError):
        echo(f"error[{code}]: {message}\n  hint: {hint}\n{OUTCOME.get() or Outcome()}", err=True)
    for stream in filter(None, (sys.stdout, sys.stderr)):
        try:
            stream.flush()
        except OSError:  # or Python would try again as it exits, and complain
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
    sys.exit(1)


@click.group(
    cls=_Commands,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
    commands=cast(dict[str, click.Command], _COMMANDS),  # click only reads it
)
@click.version_option(__version__, prog_name="ppgen", message="%(prog)s %(version)s")
def main() -> None:
    """Print-and-play games, ready for a home printer.

    Most commands take a GAME, which is a folder, a YAML file, or the name of a bundled game. Add
    --help to a command to see its flags.

    \b
    Examples:
      ppgen build scooped --booklet
      ppgen new mygame --from cards.xlsx
      ppgen preview mygame
    """
