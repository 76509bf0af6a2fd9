"""The command line: a thin shell over `commands`, which it imports only when one is run."""

import sys
from typing import Any

import click

from ppgen import __version__
from ppgen.cli.build import build
from ppgen.cli.calibrate import calibrate
from ppgen.cli.check import check
from ppgen.cli.export import export
from ppgen.cli.games import list_games
from ppgen.cli.impose import impose
from ppgen.cli.new import new
from ppgen.cli.preview import preview
from ppgen.cli.proof import proof
from ppgen.cli.pull import pull
from ppgen.cli.report import show_problems
from ppgen.model.garbage import collect_seldom


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(self.commands)

    def invoke(self, ctx: click.Context) -> Any:
        """Turns bad input and Ctrl-C into a message and an exit status."""
        from ppgen.commands.outcome import OUTCOME, Outcome
        from ppgen.model.problems import InputError

        collect_seldom()
        OUTCOME.set(outcome := Outcome())
        for stream in (sys.stdout, sys.stderr):
            if hasattr(stream, "reconfigure"):  # a Windows pipe cannot carry every character
                stream.reconfigure(errors="replace")
        try:
            return super().invoke(ctx)
        except InputError as failure:
            show_problems(failure.problems)
            ctx.exit(1)
        except KeyboardInterrupt:
            click.echo(f"\nInterrupted. {outcome}", err=True)
            ctx.exit(130)


@click.group(
    cls=_Commands,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
    commands=[list_games, build, new, pull, check, proof, export, impose, calibrate, preview],
)
@click.version_option(__version__, prog_name="ppgen", message="%(prog)s %(version)s")
def main() -> None:
    """Print-and-play games, ready for a home printer.

    \b
    Print a game:   ppgen build scooped --booklet
    Make your own:  ppgen new mygame --from cards.xlsx && ppgen build mygame

    GAME is a folder, a YAML file, or the name of a bundled game.
    """
