"""ppgen export"""

from typing import Any

import click

from ppgen.cli.deck_flags import deck_flags
from ppgen.cli.flags import GAME, Command, flag, flags, stated
from ppgen.cli.report import echo, headline, plural, progress_bar, show_problems
from ppgen.export.targets import MOST_DPI, SHEET_FLAGS, TARGETS

_ALWAYS = (*GAME, "out", "margin", "printer")
_GUARDS = ("approved", "strict")
_LIST = "\n".join(f"  {name:<6}  {target.help}" for name, target in TARGETS.items())
_HELP = f"""Make files for a card printer, a press, a simulator or a cutting machine.

\b
Targets:
{_LIST}

\b
Examples:
  ppgen export mygame --to png --dpi 600 --bleed 1/8in
  ppgen export mygame --to press --profile coated.icc
"""


def _takers(name: str, joint: str = " and ") -> str:
    return joint.join(to for to, target in TARGETS.items() if name in target.flags)


@click.command(
    help=_HELP,
    cls=Command,
    headings={
        "Target": "--to --dpi --bleed --profile --overprint --base-url",
        "Sign-off": "--approved --strict",
        "For --to cut, as you gave them to build": " ".join(map(flag, SHEET_FLAGS)),
    },
)
@click.argument("game")
@click.option(
    "--to",
    required=True,
    type=click.Choice(list(TARGETS), case_sensitive=False),
    help="Choose one of the targets above.",
)
@click.option(
    "--dpi",
    type=click.FloatRange(1, MOST_DPI),
    metavar="N",
    help="Set the resolution for png and cricut (300 by default) and for tts. For dtc and press, "
    "set that of the art that is flattened (600 by default).",
)
@click.option(
    "--profile", metavar="FILE.icc", help=f"For {_takers('profile')}, use this CMYK profile."
)
@click.option(
    "--base-url",
    metavar="URL",
    help=f"For {_takers('base_url')}, say where you will put the files to share.",
)
@click.option("--overprint", is_flag=True, help="For press, overprint black text.")
@click.option("--approved", is_flag=True, help="Refuse what ppgen approve has not recorded.")
@click.option("--strict", is_flag=True, help="Refuse on a warning too.")
@flags(*_ALWAYS, *SHEET_FLAGS)
@deck_flags
def export(game: str, to: str, **options: Any) -> None:
    for name in stated(options):
        if name != "deck" and name not in _ALWAYS + _GUARDS + TARGETS[to].flags:
            takers = _takers(name, ", ")
            raise click.UsageError(f"{flag(name)} has no effect with --to {to}; it is for {takers}")
    from ppgen.commands.export import export as export_game

    with progress_bar() as progress:
        result = export_game(game, to, progress=progress, **options)
    show_problems(result.problems)
    total = sum(map(len, result.files.values()))
    headline(result.title, f"{plural(total, 'file')} in {result.folder}")
    width = max(map(len, result.files))
    for owner, files in result.files.items():
        names = [file.relative_to(result.folder).as_posix() for file in files]
        listed = ", ".join(names if len(names) <= 3 else [*names[:2], "…"])
        echo(f"  {owner.ljust(width)}  {plural(len(files), 'file'):>11}  {listed}")
    echo(f"Content hash: {result.content_hash}")
    if advice := TARGETS[to].advice:
        echo(advice)
